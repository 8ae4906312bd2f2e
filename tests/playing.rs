//! How the engine shoots, hides and learns. Strength itself is measured in docs/figures.md.

use crate::common;

use std::collections::HashSet;

use common::{Engine, Scratch, resaved};

const FLEET: &str = "0 0 h 5, 2 9 v 4, 9 3 h 3, 4 4 v 3, 7 0 v 2";

#[test]
fn no_level_repeats_a_shot_or_fires_beside_a_sunk_ship() {
    let mut engine = Engine::new();
    for (level, seed) in (1..=9).flat_map(|level| (0..4).map(move |seed| (level, seed))) {
        engine.tell(&format!(
            "setoption name Level value {level}; setoption name Seed value {seed}; newgame russian; place"
        ));
        let mut hits = Vec::new();
        let mut sunk = Vec::new();
        for shot in engine.sink_own_fleet("go") {
            let words: Vec<&str> = shot.split(' ').collect();
            let cell = (words[0].parse().unwrap(), words[1].parse().unwrap());
            let beside = |cells: &[(i32, i32)], (row, col): (i32, i32)| {
                cells
                    .iter()
                    .any(|other| (other.0 - row).abs() <= 1 && (other.1 - col).abs() <= 1)
            };
            assert!(!beside(&sunk, cell), "level {level}: {shot}");
            match words[2] {
                "hit" => hits.push(cell),
                "sunk" => sunk.push(cell),
                _ => {}
            }
            while let Some(index) = hits.iter().position(|&hit| beside(&sunk, hit)) {
                sunk.push(hits.remove(index));
            }
        }
    }
}

/// The totals of optimal play come from Mayflower, a public Battleship bot.
#[test]
fn with_enough_nodes_small_boards_are_played_optimally() {
    for (side, fleet, optimal) in [(3, &[2][..], 54), (4, &[3], 90), (4, &[2, 2], 1942)] {
        let placements = |length| {
            (0..side * side).flat_map(move |cell| {
                ["h", "v"].map(|way| format!("{} {} {way} {length}", cell / side, cell % side))
            })
        };
        let layouts: Vec<String> = match *fleet {
            [one, other] => placements(one)
                .flat_map(|a| {
                    placements(other)
                        .filter(|b| one != other || a < *b)
                        .map(|b| format!("{a}, {b}"))
                        .collect::<Vec<_>>()
                })
                .collect(),
            _ => placements(fleet[0]).collect(),
        };
        let rules = format!(
            "newgame size {side}x{side} fleet {}",
            fleet
                .iter()
                .map(i32::to_string)
                .collect::<Vec<_>>()
                .join(",")
        );
        // One answer for each position, so that the games form one strategy.
        let mut engine = Engine::new();
        engine.tell("setoption Prior uniform");
        let mut strategy = std::collections::HashMap::new();
        let mut total = 0;
        for layout in layouts {
            engine.tell(&rules);
            let mut afloat = if engine.ask(&format!("place {layout}")) == "ok" {
                fleet.len()
            } else {
                0
            };
            while afloat > 0 {
                let cell = strategy
                    .entry(engine.ask("history"))
                    .or_insert_with(|| {
                        engine.ask("go nodes 100000000")["bestshot ".len()..].to_owned()
                    })
                    .clone();
                let answer = engine.ask(&format!("fire {cell}"));
                engine.tell(&format!("{cell} {answer}"));
                afloat -= usize::from(answer.starts_with("sunk"));
                total += 1;
            }
        }
        assert_eq!(total, optimal, "{rules}");
    }
}

#[test]
fn openings_vary() {
    let mut engine = Engine::new();
    engine.tell("setoption name Seed value 1");
    assert!(
        (0..40)
            .map(|_| engine.ask("go"))
            .collect::<HashSet<_>>()
            .len()
            >= 4
    );
}

#[test]
fn every_placement_and_prior_plays_under_odd_rules() {
    let mut engine = Engine::new();
    engine.tell("setoption name Seed value 1");
    for rules in [
        "classic",
        "size 1x1 fleet 1",
        "size 9x14 fleet 4,2,1 touch corners",
        "size 26x2 fleet 7,1 touch none",
    ] {
        let placements = [
            "auto", "uniform", "hidden", "human", "border", "central", "packed", "apart",
        ];
        for (placement, prior) in placements
            .into_iter()
            .zip(["uniform", "human", "robust", "hidden"].into_iter().cycle())
        {
            engine.tell(&format!(
                "setoption name Placement value {placement}; setoption name Prior value {prior}; newgame {rules}; place"
            ));
            let decks: usize = engine
                .ask("fleet")
                .split(", ")
                .map(|ship| ship.rsplit(' ').next().unwrap().parse::<usize>().unwrap())
                .sum();
            assert!((engine.heat().1.iter().sum::<f64>() - decks as f64).abs() < 1e-3);
            assert_eq!(
                engine
                    .sink_own_fleet("go")
                    .iter()
                    .filter(|shot| !shot.ends_with("miss"))
                    .count(),
                decks
            );
        }
    }
}

#[test]
fn the_human_prior_covers_each_cell_as_people_do() {
    let table = include_str!("../src/hosts/lab/fit/human-occupancy.csv")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let shares: Vec<f64> = table
        .flat_map(|line| line.split(','))
        .map(|share| share.parse().unwrap())
        .collect();
    let mut engine = Engine::new();
    engine.tell("setoption name Prior value human");
    let (reply, chances) = engine.heat();
    assert_eq!(
        (reply.as_str(), shares.len()),
        ("heatmap exact layouts 15046987768", 100)
    );
    assert!(
        chances
            .iter()
            .zip(shares)
            .all(|(chance, share)| (chance - share).abs() < 0.001)
    );
}

#[test]
fn the_robust_prior_follows_ships_that_crowd_together() {
    let mut engine = Engine::new();
    engine.tell("position B2 hit, B3 sunk 2, C2 hit, C3 hit, C4 sunk 3, D3 hit, D4 hit, D5 sunk 3");
    let mut decks_in_that_quarter = |prior| {
        engine.tell(&format!("setoption name Prior value {prior}"));
        engine
            .heat()
            .1
            .chunks(10)
            .take(5)
            .flat_map(|row| &row[..5])
            .sum::<f64>()
            - 8.0
    };
    assert!(decks_in_that_quarter("robust") > 2.0 * decks_in_that_quarter("uniform"));
}

fn shots_at_the_usual_fleet(engine: &mut Engine) -> usize {
    engine.tell(&format!("newgame; place {FLEET}"));
    engine.sink_own_fleet("go").len()
}

#[test]
fn a_fleet_is_remembered_only_for_its_own_opponent() {
    let mut engine = Engine::new();
    engine.tell("setoption name Seed value 1");
    let blank = engine.heat();
    assert!(
        (0..4)
            .map(|_| shots_at_the_usual_fleet(&mut engine))
            .all(|shots| shots > 25)
    );
    engine.tell("newgame");
    assert_eq!(engine.heat(), blank);
    engine.tell("opponent Ann");
    assert!(
        (0..5)
            .map(|_| shots_at_the_usual_fleet(&mut engine))
            .collect::<Vec<_>>()[4]
            <= 20
    );
    engine.tell("opponent Bob");
    assert!(shots_at_the_usual_fleet(&mut engine) > 20);
}

#[test]
fn a_profile_survives_saving_and_a_damaged_one_is_left_alone() {
    let scratch = Scratch::new();
    let mut engine = Engine::new();
    let mut fresh = Engine::new();
    let path = scratch.path("ann's profile").display().to_string();
    engine.tell(&format!(
        "opponent Ann Ñ; reveal {FLEET}; newgame; reveal {FLEET}; profile save {path}; newgame"
    ));
    let saved = scratch.read("ann's profile");
    scratch.write("ann's profile", &resaved(&saved));
    fresh.tell(&format!("profile load {path}"));
    assert_eq!(fresh.heat(), engine.heat());
    assert!(fresh.heat().1[0] > 0.5);
    engine.tell("opponent Bob");
    assert!(
        engine
            .ask(&format!("profile save {path}"))
            .contains("profile of \"Ann")
    );
    for damaged in [
        saved.replacen("0 0 h 5", "0 1 h 5", 1),
        saved[..saved.len() / 2].into(),
        saved.replace("profile 2", "profile 3"),
        "notes".into(),
    ] {
        scratch.write("ann's profile", &damaged);
        for verb in ["load", "save"] {
            let reply = fresh.ask(&format!("profile {verb} {path}"));
            assert!(
                reply.starts_with("error file") && reply.contains("line "),
                "{reply}"
            );
        }
        assert_eq!(scratch.read("ann's profile"), damaged);
    }
    assert!(
        engine
            .ask(&format!("profile save {path}/nowhere"))
            .starts_with("error file")
    );
    assert_eq!(std::fs::read_dir(scratch.0.path()).unwrap().count(), 1);
}

#[test]
fn a_revealed_fleet_is_filed_once_and_under_its_own_opponent() {
    let scratch = Scratch::new();
    let mut engine = Engine::new();
    let [ann, bob] = ["ann", "bob"].map(|name| scratch.path(name).display().to_string());
    engine.tell(&format!(
        "opponent Ann; reveal {FLEET}; opponent Bob; newgame; profile save {bob}"
    ));
    engine.tell(&format!(
        "opponent Ann; reveal {FLEET}; profile save {ann}; profile load {ann}; profile save {ann}"
    ));
    assert_eq!(
        ["ann", "bob"].map(|name| scratch.read(name).matches(FLEET).count()),
        [2, 0]
    );
}

#[test]
fn a_profile_of_version_1_opens_whole_however_its_commas_are_spaced() {
    let stored = include_str!("stored/profile-1.txt").replace('\r', "");
    let (games, _) = stored.split_once("end ").unwrap();
    let expected = with_checksum(&games.replace("profile 1", "profile 2"));
    for comma in [", ", ",", " , ", ",\t"] {
        let scratch = Scratch::new();
        let respaced = stored.replace(", ", ",").replace(',', comma);
        scratch.write("profile", if comma == ", " { &stored } else { &respaced });
        let [profile, copy] =
            ["profile", "copy"].map(|name| scratch.path(name).display().to_string());
        Engine::new().tell(&format!("profile load {profile}; profile save {copy}"));
        assert_eq!(scratch.read("copy"), expected, "{comma:?}");
    }
}

/// FNV-1a as protocol.md gives it, added as the last line.
fn with_checksum(lines: &str) -> String {
    let mut sum: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in lines.bytes() {
        sum = (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("{lines}end {sum:016x}\n")
}

#[test]
fn a_profiles_checksum_is_of_its_text_however_that_spells_the_games() {
    let scratch = Scratch::new();
    let mut engine = Engine::new();
    let mut load = |text: &str| {
        scratch.write("profile", text);
        engine.ask(&format!(
            "profile load {}",
            scratch.path("profile").display()
        ))
    };
    let plain = with_checksum(
        "dreadfish-profile 1\nopponent Ann  B\ngame classic\nresults 0 0 hit\nrevealed\nfired\n",
    );
    let loose = with_checksum(
        "dreadfish-profile 1\n# mine\nopponent Ann\nGame  Russian\nresults A1 hit\nrevealed\nfired \n",
    );
    let edited = plain.replace("results 0 0 hit", "RESULTS \t0  0 Hit");
    for text in [
        &plain,
        &resaved(&plain),
        &edited,
        &loose,
        &loose.replace('\n', "\r\n"),
    ] {
        assert_eq!(load(text), "ok", "{text}");
    }
    for text in [
        plain.replace("hit", "miss"),
        plain.replace("Ann  B", "Ann B"),
        loose.replace("A1", "A2"),
    ] {
        assert!(
            load(&text).contains("the checksum does not match"),
            "{text}"
        );
    }
}
