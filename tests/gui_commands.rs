//! What a GUI asks for, through the real binary and against a player that knows the rules by itself.

use crate::common;

use std::collections::BTreeSet;

use common::{Engine, replies};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

type Cell = (usize, usize);

fn numbers(text: &str) -> Vec<usize> {
    let words = text.split([' ', ',']);
    words.filter_map(|word| word.parse().ok()).collect()
}

fn cells(text: &str) -> BTreeSet<Cell> {
    let numbers = numbers(text);
    numbers.chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

fn listed(cells: &[Cell]) -> String {
    let cells: Vec<String> = cells.iter().map(|(r, c)| format!("{r} {c}")).collect();
    cells.join(", ")
}

fn ships(text: &str) -> Vec<BTreeSet<Cell>> {
    let ship = |text: &str| {
        let [r, c, length] = numbers(text)[..] else {
            panic!("{text}")
        };
        let is_down = text.contains(" v ");
        let cell = |i| if is_down { (r + i, c) } else { (r, c + i) };
        (0..length).map(cell).collect()
    };
    text.split_terminator(',').map(ship).collect()
}

/// What follows `info START` in the last response.
fn info<'a>(engine: &'a Engine, start: &str) -> &'a str {
    let start = format!("info {start}");
    let mut found = engine
        .infos
        .iter()
        .filter_map(|line| line.strip_prefix(&start));
    found.next().expect(&start).trim()
}

/// Makes a move as protocol.md says that a GUI does.
fn shoot(shooter: &mut Engine, target: &mut Engine, volley: &[Cell]) {
    let reply = target.ask(&format!("fire {}", listed(volley)));
    let answers = reply.trim_start_matches("volley ");
    shooter.tell(&format!("result {} found {answers}", listed(volley)));
}

fn pair(rules: &str, seed: u64) -> [Engine; 2] {
    [seed, seed + 1000].map(|seed| {
        let mut engine = Engine::new();
        engine.tell(&format!(
            "setoption Seed {seed}; setoption Placement uniform"
        ));
        engine.tell(&format!("newgame {rules}; place"));
        engine
    })
}

fn shuffled(rows: usize, cols: usize, random: &mut Xoshiro256PlusPlus) -> Vec<Cell> {
    let mut all: Vec<Cell> = (0..rows * cols).map(|at| (at / cols, at % cols)).collect();
    all.shuffle(random);
    all
}

const WAYS_TO_PLAY: [&str; 9] = [
    "",
    "touch none again yes",
    "touch corners tell wreck",
    "tell sunk salvo 3",
    "tell name salvo afloat",
    "tell hits salvo afloat",
    "tell name salvo afloat answers volley",
    "salvo afloat answers totals",
    "tell hits touch none salvo 4 answers totals",
];

#[test]
fn state_follows_whole_games_and_survives_another_process() {
    for (seed, way) in (0..).zip(WAYS_TO_PLAY.repeat(3)) {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut engines = pair(&format!("size 5x6 fleet 3,2,2,1 {way}"), seed);
        let fleets = engines.each_mut().map(|engine| ships(&engine.ask("fleet")));
        let mut targets = [(); 2].map(|()| shuffled(5, 6, random));
        let mut fired_at = [BTreeSet::new(), BTreeSet::new()];
        let afloat = |side: usize, fired_at: &[BTreeSet<Cell>; 2]| {
            let is_afloat = |ship: &&BTreeSet<Cell>| !ship.is_subset(&fired_at[side]);
            fleets[side].iter().filter(is_afloat).count()
        };
        assert!(engines[0].ask("state").starts_with("state turn either"));

        let mut side = 0;
        let mut fired_in_turn = 0;
        while afloat(0, &fired_at) > 0 && afloat(1, &fired_at) > 0 {
            let salvo = match numbers(way)[..] {
                [shots] => shots,
                _ if way.contains("afloat") => afloat(side, &fired_at),
                _ => 1,
            };
            let shots = (salvo - fired_in_turn).min(targets[side].len());
            let call = if way.contains("answers") { shots } else { 1 };
            let due = format!("shots {shots} call {call}");
            // Under these rules an engine cannot know when the other's turn ends.
            let is_blind = way == "tell hits salvo afloat";
            assert!(
                is_blind && fired_in_turn == 0 || engines[side].ask("state").ends_with(&due),
                "{way}"
            );
            if !is_blind && !fired_at[1].is_empty() {
                assert_eq!(
                    engines[1 - side].ask("state"),
                    format!("state turn opponent {due}")
                );
            }

            let rest = targets[side].len() - call;
            let volley = targets[side].split_off(rest);
            let [shooter, target] = engines.get_disjoint_mut([side, 1 - side]).unwrap();
            shoot(shooter, target, &volley);
            fired_at[1 - side].extend(volley.iter().copied());
            check_boards(shooter, target, &fleets[1 - side], &fired_at[1 - side], way);

            let is_hit = fleets[1 - side]
                .iter()
                .any(|ship| ship.contains(&volley[0]));
            if !(is_hit && way.contains("again")) {
                fired_in_turn += call;
            }
            let status = shooter.ask("state");
            if afloat(1 - side, &fired_at) == 0 {
                assert_eq!(status, "state winner engine");
                assert_eq!(target.ask("state"), "state winner opponent");
            } else if fired_in_turn >= salvo {
                assert!(status.starts_with("state turn opponent"), "{way}: {status}");
                fired_in_turn = 0;
                side = 1 - side;
            } else {
                assert!(status.starts_with("state turn engine"), "{way}: {status}");
            }
            if random.random_bool(0.2) {
                engines[side] = moved_to_another_process(&mut engines[side]);
            }
        }
    }
}

/// Both engines describe the target's board alike, and say nothing that is not so.
fn check_boards(
    shooter: &mut Engine,
    target: &mut Engine,
    fleet: &[BTreeSet<Cell>],
    fired_at: &BTreeSet<Cell>,
    way: &str,
) {
    shooter.ask("state");
    target.ask("state");
    let line = |key: &str| {
        let line = info(shooter, &format!("opponent {key}"));
        assert_eq!(line, info(target, &format!("engine {key}")));
        line
    };
    let decks: BTreeSet<Cell> = fleet.iter().flatten().copied().collect();
    let (sunk, afloat): (Vec<_>, Vec<_>) = fleet.iter().partition(|ship| ship.is_subset(fired_at));
    let wrecks: BTreeSet<Cell> = sunk.iter().copied().flatten().copied().collect();
    let [misses, hits, doubt, closed] =
        ["misses", "hits", "doubt", "closed"].map(|key| cells(line(key)));

    assert_eq!(&(&misses | &hits) | &doubt, *fired_at);
    assert!(hits.is_subset(&decks) && misses.is_disjoint(&decks));
    assert!(doubt.is_empty() || way.contains("totals"));
    assert!(closed.is_disjoint(&decks) && closed.is_disjoint(fired_at));
    assert!(cells(line("wrecks")).is_subset(&wrecks));
    assert!(ships(line("sunk")).iter().all(|ship| sunk.contains(&ship)));
    assert_eq!(numbers(line("decks")), [(&decks - fired_at).len()]);
    let mut lengths: Vec<usize> = afloat.iter().map(|ship| ship.len()).collect();
    lengths.sort_by(|a, b| b.cmp(a));
    match line("afloat").strip_prefix("exactly") {
        Some(stated) => assert_eq!(numbers(stated), lengths),
        None => assert!(way.contains("tell hits") || way.contains("tell sunk")),
    }
    if way.starts_with("touch none") {
        let is_beside = |&(r, c): &Cell| {
            wrecks
                .iter()
                .any(|w| w.0.abs_diff(r) < 2 && w.1.abs_diff(c) < 2)
        };
        let around: BTreeSet<Cell> = (0..30)
            .map(|at| (at / 6, at % 6))
            .filter(is_beside)
            .collect();
        assert_eq!(closed, &around - fired_at);
        assert_eq!(ships(line("sunk")).len(), sunk.len());
    }
}

fn moved_to_another_process(old: &mut Engine) -> Engine {
    let saved = old.ask("save");
    let mut new = Engine::new();
    assert_eq!(new.ask(&saved.replacen("save", "restore", 1)), "ok");
    for command in ["save", "state", "fleet", "history", "heatmap"] {
        assert_eq!(new.ask(command), old.ask(command));
        assert_eq!(new.infos, old.infos);
    }
    new
}

#[test]
fn a_restored_game_is_undone_in_its_own_order_and_a_damaged_one_changes_nothing() {
    let mut engine = Engine::new();
    engine.tell("newgame size 3x3 fleet 2; place A1 h 2");
    engine.ask("fire A1");
    engine.tell("board .../.x./...; A2 miss");
    engine.ask("fire C1");
    engine.tell("reveal B2 h 2; setoption Notation letters");
    let saved = engine.ask("save").replacen("save", "restore", 1);
    assert_eq!(saved, include_str!("stored/game-1.txt").trim_end());

    let mut other = Engine::new();
    other.tell(&format!("setoption Notation letters; {saved}"));
    let damages = [
        ("syntax", " | end", ""),
        ("syntax", "restore 1", "restore 2"),
        ("syntax", "| fire C1", "| board .../.../..."),
        ("syntax", "| fire C1", "| quit"),
        ("syntax", "found miss", "found miss, miss"),
        ("repeat", "fire C1", "fire A1"),
        ("placement", "A1 h 2", "A3 h 2"),
        ("impossible", "A2 found miss", "A1 found hit"),
        ("impossible", "reveal B2", "reveal C2"),
        ("rules", "fleet 2", "fleet 4"),
    ];
    for (code, sound, damaged) in damages {
        let reply = other.ask(&saved.replace(sound, damaged));
        assert!(
            reply.starts_with(&format!("error {code}")),
            "{damaged}: {reply}"
        );
    }
    for _ in 0..5 {
        assert_eq!(other.ask("save"), engine.ask("save"));
        assert_eq!(other.ask("undo"), engine.ask("undo"));
    }
}

#[test]
fn a_game_that_is_restored_over_itself_is_learnt_from_once() {
    let scratch = common::Scratch::new();
    let mut engine = Engine::new();
    engine.tell("opponent Ann; A1 miss");
    let saved = engine.ask("save").replacen("save", "restore", 1);
    engine.tell(&format!(
        "{saved}; newgame; profile save {}",
        scratch.path("ann").display()
    ));
    assert_eq!(scratch.read("ann").matches("results 0 0 miss").count(), 1);

    engine.tell("newgame size 1x2 fleet 1; A2 sunk");
    let saved = engine.ask("save").replacen("save", "restore", 1);
    engine.tell(&format!(
        "{saved}; {saved}; newgame; profile save {}",
        scratch.path("ann").display()
    ));
    assert_eq!(scratch.read("ann").matches("results 0 1 sunk").count(), 1);
}

#[test]
fn results_that_are_sent_again_keep_their_turns_but_are_undone_first() {
    let mut engine = Engine::new();
    engine.tell("newgame 3x3 fleet 2; place A1 h 2; A1 hit");
    engine.ask("fire A1");
    engine.tell("position B1 hit");
    assert!(engine.ask("state").starts_with("state turn engine"));
    engine.tell("B2 sunk");
    engine.ask("fire A2");
    engine.tell("position A1 hit, A2 sunk");
    assert_eq!(engine.ask("state"), "state winner engine");
    engine.tell("undo");
    assert_eq!(engine.ask("state"), "state winner opponent");
}

#[test]
fn wrecks_are_pinned_down_by_the_whole_position() {
    let cases = [
        (
            "3x4 fleet 3,2; board sso./sss./....",
            "0 0 h 2, 1 0 h 3",
            "exactly",
        ),
        (
            "1x7 fleet 2,1 tell hits; position A1 hit, A3 miss, A5 hit, A4 miss, A6 miss",
            "0 4 h 1",
            "exactly 2",
        ),
        (
            "1x7 fleet 3,2 tell hits; position A1 hit, A2 hit",
            "",
            "among 3,2",
        ),
    ];
    for (lines, sunk, afloat) in cases {
        let mut engine = Engine::new();
        engine.tell(&format!("newgame {lines}"));
        engine.ask("state");
        let as_set = |text| BTreeSet::from_iter(ships(text));
        assert_eq!(
            as_set(info(&engine, "opponent sunk")),
            as_set(sunk),
            "{lines}"
        );
        assert_eq!(info(&engine, "opponent afloat"), afloat, "{lines}");
    }
}

/// Every numbered layout of 2, 2 and 1 on 3x4 that `reveal` could accept, by trying them all.
fn layouts_that_answer(rules: &str, volleys: &[Vec<Cell>], told: &[String]) -> Vec<String> {
    let mut longer = Vec::new();
    for (r, c) in (0..12).map(|at| (at / 4, at % 4)) {
        longer.extend((c < 3).then(|| format!("{r} {c} h 2")));
        longer.extend((r < 2).then(|| format!("{r} {c} v 2")));
    }
    let mut fleets = Vec::new();
    let mut script = String::new();
    for (first, second) in longer
        .iter()
        .flat_map(|a| longer.iter().map(move |b| (a, b)))
    {
        for at in 0..12 {
            let fleet = format!("{first}, {second}, {} {} h 1", at / 4, at % 4);
            script += &format!("newgame {rules}\nplace {fleet}\n");
            for volley in volleys {
                script += &format!("fire {}\n", listed(volley));
            }
            fleets.push(fleet);
        }
    }
    let all = replies(script);
    let outcomes = fleets.into_iter().zip(all.chunks(2 + volleys.len()));
    let fitting = outcomes.filter(|(_, replies)| replies[1] == "ok" && replies[2..] == *told);
    fitting.map(|(fleet, _)| fleet).collect()
}

#[test]
fn maps_of_one_ship_and_random_layouts_agree_with_every_layout_tried() {
    let ways = [
        "",
        "tell name",
        "tell hits",
        "tell name salvo 2 answers totals",
        "salvo 2 answers totals",
    ];
    for (seed, way) in (0..).zip(ways.repeat(2)) {
        let rules = format!("size 3x4 fleet 2,2,1 {way}");
        let [mut shooter, mut target] = pair(&rules, seed);
        let cells = shuffled(3, 4, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let size = if way.contains("salvo") { 2 } else { 1 };
        let volleys: Vec<Vec<Cell>> = cells[..4].chunks(size).map(<[_]>::to_vec).collect();
        let mut told = Vec::new();
        for volley in &volleys {
            told.push(target.ask(&format!("fire {}", listed(volley))));
            target.tell("undo");
            shoot(&mut shooter, &mut target, volley);
        }
        let fitting = layouts_that_answer(&rules, &volleys, &told);

        let share = |layouts: &[String], numbers: &[usize], at: usize| {
            let covers = |layout: &&String| {
                let ships = ships(layout);
                numbers
                    .iter()
                    .any(|&index| ships[index].contains(&(at / 4, at % 4)))
            };
            layouts.iter().filter(covers).count() as f64 / layouts.len() as f64
        };
        shooter.tell("layouts 4000");
        let drawn: Vec<String> = shooter
            .infos
            .iter()
            .map(|line| line["info layout ".len()..].into())
            .collect();
        assert!(
            drawn.len() == 4000 && drawn.iter().all(|layout| fitting.contains(layout)),
            "{way}"
        );
        for (which, numbers) in [
            ("ship 1", &[0][..]),
            ("ship 2", &[1]),
            ("ship 3", &[2]),
            ("length 2", &[0, 1]),
        ] {
            shooter.ask(&format!("heatmap {which}"));
            let words = shooter.infos.iter().flat_map(|row| row.split(' ').skip(3));
            for (at, chance) in words.map(|word| word.parse::<f64>().unwrap()).enumerate() {
                let truth = share(&fitting, numbers, at);
                assert!(
                    (chance - truth).abs() < 1e-6,
                    "{way}, {which}: {chance} for {truth}"
                );
                // Five standard errors.
                assert!(
                    (share(&drawn, numbers, at) - truth).abs() < 0.04,
                    "{way}, {which}"
                );
            }
        }
    }
}

#[test]
fn layouts_are_found_on_crowded_boards_and_at_the_end_and_never_change_play() {
    for rules in [
        "german",
        "pigeon9",
        "size 6x6 fleet 3,3,3,3,3,3,3,3,3,3,3,3",
        "size 1x1 fleet 1",
    ] {
        let mut engine = Engine::new();
        engine.tell(&format!("newgame {rules}; layouts 3"));
        for layout in engine.infos.clone() {
            assert_eq!(
                engine.ask(&layout.replace("info layout", "checkfleet")),
                "checkfleet complete"
            );
        }
    }
    let mut engine = Engine::new();
    engine.tell("newgame size 1x3 fleet 2; A1 hit; A2 sunk; layouts");
    assert_eq!(engine.infos, ["info layout 0 0 h 2"]);

    let play = |looks: &[&str], go: &str| {
        let mut engine = Engine::new();
        engine.tell("setoption Seed 5; newgame size 5x5 fleet 3,2; place");
        engine.sink_own_fleet_after(looks, go)
    };
    let looks = [
        "layouts 2",
        "state",
        "save",
        "why",
        "checkfleet",
        "heatmap ship 1",
    ];
    assert_eq!(play(&[], "go"), play(&looks, "go candidates 9"));
}

#[test]
fn why_gives_each_reason_with_just_the_cells_at_fault() {
    let cases = [
        (
            "",
            "position J9 miss, A2 miss, E5 hit, B1 miss, A1 hit",
            "stranded cells A1, A2, B1",
        ),
        (
            "",
            "board xo......../o........./........../....x...../........../.....o..../........../........../........../..........",
            "stranded cells A1, A2, B1",
        ),
        (
            "",
            "position J1 miss, A1 hit, A2 sunk 3",
            "line number 3 cells A2, A1",
        ),
        (
            "",
            "position A1 hit, A2 sunk 2, C1 hit, C2 sunk 2",
            "afloat number 2 cells C2, A2",
        ),
        (
            "russian",
            "position J9 miss, A1 hit, A2 hit, A3 sunk 2",
            "sinking number 2 cells A3, A1, A2",
        ),
        (
            "hasbro",
            "position A1 hit ship 2, J9 miss, C3 hit ship 2",
            "named number 2 cells C3, A1",
        ),
        ("", "position A1 sunk", "noship cells A1"),
        (
            "size 1x6 fleet 3",
            "position A1 miss, A3 miss, A5 miss",
            "room number 3 cells A5, A3",
        ),
        (
            "size 1x9 fleet 2",
            "board ?.?.?....",
            "hits number 2 cells A1, A3",
        ),
        (
            "size 1x6 fleet 3,2",
            "position A1 miss, A6 miss",
            "crowded cells A6, A1",
        ),
        (
            "size 1x2 fleet 1",
            "position A1 sunk, A2 miss",
            "over cells",
        ),
        (
            "size 1x4 fleet 2",
            "position A1 miss, A3 hit; reveal A1 h 2",
            "revealed cells A1, A3",
        ),
        ("", "position A1 hit, A2 hit, A3 sunk", "ambiguous cells A3"),
        ("", "A1 miss; A1 hit", "none"),
        ("", "A1 sunk; isready", "none"),
    ];
    let mut engine = Engine::new();
    engine.tell("setoption Notation letters");
    for (rules, lines, why) in cases {
        engine.tell(&format!("newgame {rules}"));
        for line in lines.split("; ") {
            engine.ask(line);
        }
        assert_eq!(engine.ask("why"), format!("why {why}"), "{lines}");
        if why.starts_with("ambiguous") {
            assert_eq!(engine.infos, ["info choice sunk 3", "info choice sunk 2"]);
        }
    }
    engine.tell("newgame size 1x6 fleet 2 salvo 2 answers totals; A1, A2 found hit");
    engine.ask("A5, A6 found hit");
    assert!(engine.ask("why").contains("cells A5, A6"));
}

/// The cells at fault are impossible by themselves, and no longer so without any one miss.
#[test]
fn the_cells_at_fault_are_enough_and_all_needed() {
    let mut narrowed = 0;
    for seed in 0..40 {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut engine = Engine::new();
        engine.tell("newgame size 6x6 fleet 4,3,2 touch none tell hits");
        let mut results = Vec::new();
        for cell in shuffled(6, 6, random) {
            results.push((
                cell,
                if random.random_bool(0.15) {
                    "hit"
                } else {
                    "miss"
                },
            ));
            let (_, answer) = results[results.len() - 1];
            if engine.ask(&format!("{} {answer}", listed(&[cell]))) != "ok" {
                break;
            }
        }
        let why = engine.ask("why");
        let at_fault = cells(why.split_once("cells").unwrap().1);
        let mut is_possible_with = |kept: &BTreeSet<Cell>| {
            let kept = results.iter().filter(|(cell, _)| kept.contains(cell));
            let kept: Vec<String> = kept
                .map(|(cell, answer)| format!("{} {answer}", listed(&[*cell])))
                .collect();
            engine.ask(&format!("position {}", kept.join(", "))) == "ok"
        };
        assert!(!is_possible_with(&at_fault), "{why}");
        for (miss, _) in results
            .iter()
            .filter(|(cell, answer)| *answer == "miss" && at_fault.contains(cell))
        {
            assert!(
                is_possible_with(&(&at_fault - &BTreeSet::from([*miss]))),
                "{why}"
            );
        }
        narrowed += usize::from(at_fault.len() < results.len());
    }
    assert!(narrowed > 30);
}

#[test]
fn a_fleet_is_judged_and_not_placed() {
    let mut engine = Engine::new();
    engine.tell("newgame size 3x3 fleet 2,1 touch none");
    let cases = [
        ("", "partial", "missing 2,1"),
        ("B2 h 1", "noroom", "missing 2"),
        ("A1 h 2, C3 h 1", "complete", "missing"),
        (
            "A1 h 2, A2 v 2",
            "illegal",
            "flaw surplus 0 1 v 2|flaw overlap 0 0 h 2, 0 1 v 2|missing 1",
        ),
        (
            "A3 h 2, B2 h 1",
            "illegal",
            "flaw offboard 0 2 h 2|flaw touch 0 2 h 2, 1 1 h 1|missing",
        ),
    ];
    for (ships, verdict, lines) in cases {
        assert_eq!(
            engine.ask(&format!("checkfleet {ships}")),
            format!("checkfleet {verdict}")
        );
        assert_eq!(engine.infos.join("|").replace("info ", ""), lines);
    }
    assert_eq!(engine.ask("fleet"), "fleet");
    let too_many = ["A1 h 1"; 51].join(", ");
    assert!(
        engine
            .ask(&format!("checkfleet {too_many}"))
            .starts_with("error range")
    );
}

#[test]
fn each_preset_is_listed_with_the_rules_that_it_gives() {
    let mut engine = Engine::new();
    engine.tell("presets");
    let (lines, titles): (Vec<_>, Vec<_>) = engine
        .infos
        .iter()
        .cloned()
        .partition(|line| line.starts_with("info preset "));
    assert_eq!([lines.len(), titles.len()], [14, 14]);
    assert_eq!(titles[9], "info title advancedsalvo Advanced Salvo");
    for line in lines {
        let (name, rules) = line["info preset ".len()..].split_once(' ').unwrap();
        engine.tell(&format!("newgame {name}"));
        assert_eq!(engine.ask("rules"), format!("rules {rules}"));
    }
}

#[test]
fn verbose_says_when_left_is_fitted() {
    let mut engine = Engine::new();
    engine.tell("newgame size 4x3 fleet 2; setoption Verbose true; setoption Prior uniform");
    engine.ask("go");
    assert!(
        engine
            .infos
            .iter()
            .all(|line| line.ends_with("basis fitted"))
    );
    engine.ask("go nodes 1000000");
    assert!(engine.infos[0].ends_with("left 5.118"));
}

#[test]
fn left_is_exact_once_every_ship_has_been_found() {
    let mut engine = Engine::new();
    engine.tell("newgame size 1x5 fleet 3; A1 hit");
    engine.ask("go candidates 1");
    assert!(
        engine.infos[0].ends_with("chance 1.000000 left 2.000 basis exact"),
        "{:?}",
        engine.infos
    );
}

/// The search could go on for hours, so the lines can only have come while it ran.
#[test]
fn a_long_search_reports_as_it_goes() {
    use std::io::{BufRead, BufReader, Write};

    let mut child = common::command(&[]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    writeln!(
        input,
        "setoption Verbose true\nnewgame size 6x6 fleet 3\ngo infinite"
    )
    .unwrap();
    let progress = lines.find(|line| line.contains(" depth ")).unwrap();
    let words: Vec<&str> = progress.split(' ').collect();
    assert!(matches!(
        words[..],
        [
            "info",
            "progress",
            "time",
            _,
            "depth",
            _,
            "left",
            _,
            "best",
            _,
            _
        ]
    ));
    writeln!(input, "stop\nquit").unwrap();
    let rest: Vec<String> = lines.filter(|line| !line.starts_with("info")).collect();
    assert!(rest[0].starts_with("bestshot") && rest[1..] == ["ok", "bye"]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn state_has_the_name_and_the_damage_of_each_named_ship() {
    let mut engine = Engine::new();
    let mut ships = |position: &str| {
        engine.tell(position);
        engine.ask("state");
        Vec::from_iter(
            engine
                .infos
                .iter()
                .filter_map(|line| line.strip_prefix("info opponent ship "))
                .map(str::to_owned),
        )
    };
    let hasbro = ships("newgame hasbro; position A1 hit ship 1, C1 hit ship 5, C2 sunk");
    assert_eq!(hasbro[0], "1 length 5 hits 1 name carrier");
    assert_eq!(hasbro[4], "5 length 2 hits 2 name patrol boat");
    assert_eq!(ships("newgame fleet 3 tell name"), ["1 length 3 hits 0"]);
    assert!(ships("newgame classic").is_empty());
}
