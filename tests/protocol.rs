//! The line protocol, through the real binary.

use crate::common;

use std::io::{BufRead, BufReader, Write};

use common::{Engine, assert_replays, command, replies, resaved};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

#[test]
fn the_samples_in_the_docs_replay() {
    let pages = [
        include_str!("../protocol.md"),
        include_str!("../docs/solver.md"),
        include_str!("../docs/strategy.md"),
    ];
    let reference = pages.concat().replace('\r', "");
    let samples: Vec<&str> = reference
        .split("```ubi\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    assert!(samples.len() >= 5);
    for sample in samples {
        assert_replays(sample);
    }
}

#[test]
fn each_mistake_has_its_code() {
    let mistakes = [
        (
            "unknown",
            "shoot 1 1|newgame french|setoption name Hash value 1|,",
        ),
        (
            "syntax",
            "fire|fire 3|fire 3 4 5|fire x y|fire Б5|fire 1.5 2|isready now|newgame size 10x|newgame classic touch some",
        ),
        (
            "syntax",
            "place 0 0 d 5|place 0 0 h 5,|result 1 1|go movetime|go fast|undo all|setoption Level|B7|opponent\
                |profile",
        ),
        (
            "syntax",
            "newgame size 3x3 size 4x4|position 0 0 hit, 0 1 hit, 0 2 sunk|setoption name Level value high",
        ),
        (
            "range",
            "fire 10 0|fire -1 0|fire K1|fire A0|fire 99999999999999999999999999999999999999999999 1|go cells 0 10",
        ),
        (
            "range",
            "newgame size 27x1|newgame size 0x5|newgame fleet 0|setoption name Level value 10\
                |setoption name Threads value 0",
        ),
        (
            "range",
            "setoption name Seed value 18446744073709551616|setoption name Prior value psychic|result 0 0 sunk 0",
        ),
        ("repeat", "position 0 0 miss, A1 hit"),
        (
            "placement",
            "place 0 6 h 5|place 0 0 h 6|place 0 0 h 99|place 0 0 h 0|place 0 0 h 5, 0 4 v 4|place 0 0 h 2, 2 2 h 2",
        ),
        ("state", "fire 0 0|hit|undo|undo fire|profile save x"),
        (
            "impossible",
            "0 0 sunk 2|0 0 sunk|0 0 sunk 7|position 0 1 miss, 1 0 miss, 0 0 hit",
        ),
        (
            "rules",
            "newgame size 5x5 fleet 3,3,3,3,3 touch none|newgame size 3x3 fleet 4\
                |newgame size 6x6 fleet 4,4,4,4,4,4,4,4,4",
        ),
        ("file", "profile load no such file|profile load ."),
    ];
    let mut engine = Engine::new();
    for (code, line) in mistakes
        .iter()
        .flat_map(|(code, lines)| lines.split('|').map(move |line| (code, line)))
    {
        let reply = engine.ask(line);
        assert!(
            reply.starts_with(&format!("error {code} ")),
            "{line}: {reply}"
        );
    }
    assert!(engine.ask("fire В5").contains("Cyrillic"));
    engine.tell("newgame size 1x5 fleet 3,2");
    assert!(engine.ask("place 0 1 h 3").starts_with("error placement"));
    engine.tell("setoption name Notation value letters; A2 hit");
    assert_eq!(
        engine.ask("0 1 hit"),
        "error repeat A2 has already been fired at"
    );
}

#[test]
fn a_script_means_the_same_however_it_was_saved() {
    let script = "setoption name Seed value 3\nnewgame size 6x7 fleet 3, 2\n# a comment\nplace\nfleet\nfire 3 4\ngo\n\
        miss\nhistory\nheatmap";
    let clean = replies(script);
    assert_eq!(clean.len(), 9);
    for saved in [
        resaved(script),
        script.to_uppercase(),
        script.replace(' ', " \t\u{a0}"),
        script.replace("3 4", "3,4"),
    ] {
        assert_eq!(replies(saved), clean);
    }
}

#[test]
fn bad_bytes_and_long_lines_are_refused_one_by_one() {
    let padded = |length: usize| format!("isready{}\r\n", " ".repeat(length - 7)).into_bytes();
    let lines = [
        &padded(65_536)[..],
        &padded(65_537),
        &padded(3_000_000),
        b"fire \xff\n",
        b"\xff\xfeg\0o\0\n",
        b"# caf\xe9\n",
        b"\x1b[2J\n",
        b"quit\nisready",
    ];
    let found = replies(lines.concat());
    let expected = [
        "readyok",
        "error toolong",
        "error toolong",
        "error encoding",
        "error encoding byte 1 of the line is 0xff; expected UTF-8, not UTF-16",
        "error unknown \"\\u{1b}",
        "bye",
    ];
    assert!(
        found.len() == expected.len()
            && found
                .iter()
                .zip(expected)
                .all(|(line, start)| line.starts_with(start)),
        "{found:?}"
    );
}

#[test]
fn an_endless_search_answers_before_whatever_ends_it() {
    for (script, after) in [
        ("go infinite", None),
        ("go infinite\nisready", Some("readyok")),
        ("go movetime 9999999999\nstop", Some("ok")),
    ] {
        let found = replies(format!("newgame size 6x6 fleet 3,2\n{script}"));
        assert!(found[1].starts_with("bestshot"));
        assert_eq!(found.get(2).map(String::as_str), after);
    }
}

#[test]
fn an_endless_search_keeps_its_answer_until_it_is_stopped() {
    let mut child = command(&[]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        output
            .lines()
            .try_for_each(|line| sender.send(line.unwrap()))
    });
    input
        .write_all(b"newgame size 1x1 fleet 1\ngo infinite\n")
        .unwrap();
    assert_eq!(lines.recv().unwrap(), "ok");
    assert!(
        lines
            .recv_timeout(std::time::Duration::from_millis(200))
            .is_err()
    );
    input.write_all(b"stop\nquit\n").unwrap();
    assert_eq!(
        lines.iter().collect::<Vec<_>>(),
        ["bestshot 0 0", "ok", "bye"]
    );
    assert!(child.wait().unwrap().success());
}

#[test]
fn show_draws_shots_and_no_unhit_ship() {
    let shown = |ship: &str| {
        let mut engine = Engine::new();
        engine.tell(&format!(
            "newgame size 3x3 fleet 2; place {ship}; result 2 2 miss"
        ));
        assert_eq!(engine.ask("fire 0 0"), "hit");
        engine.tell("show");
        engine.infos.join("\n")
    };
    assert_eq!(shown("0 0 h 2"), shown("0 0 v 2"));
    assert!(
        ["0  X  ~  ~", "2  ~  ~  O"]
            .iter()
            .all(|row| shown("0 0 h 2").contains(row))
    );
}

#[test]
fn the_script_in_the_readme_is_accepted() {
    let script = include_str!("../README.md")
        .split("printf '")
        .nth(1)
        .unwrap()
        .split('\'')
        .next()
        .unwrap();
    let found = replies(script.replace("\\n", "\n"));
    assert!(
        found.len() == 7 && found.iter().all(|line| !line.starts_with("error")),
        "{found:?}"
    );
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    let mut child = command(&[]).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    while input.write_all(b"help\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn looking_never_changes_play() {
    let play = |verbose: bool, looks: &[&str], level: u8| {
        let mut engine = Engine::new();
        engine.tell(&format!("setoption name Verbose value {verbose}"));
        engine.tell(&format!("setoption name Level value {level}"));
        engine.tell("setoption name Seed value 11; newgame pigeon8; place");
        engine.sink_own_fleet_after(looks, "go")
    };
    for level in [1, 5, 9] {
        assert_eq!(
            play(false, &[], level),
            play(true, &["heatmap", "show"], level)
        );
    }
}

/// Of all counted work only the sampler runs on several threads, so this needs a position that is
/// sampled.
#[test]
fn threads_never_change_play() {
    let think = |threads: usize| {
        let mut engine = Engine::new();
        engine.tell(&format!("setoption name Threads value {threads}"));
        engine.tell("setoption name Seed value 11; setoption name Verbose value true");
        engine.tell("newgame size 20x20 fleet 6,5,5,4,4,3,3,2,2");
        engine.tell("position C3 hit, F6 hit, I9 hit, L12 hit, O15 hit, R18 hit");
        let shot = engine.ask("go");
        let candidates = engine.infos.clone();
        let (precision, chances) = engine.heat();
        assert!(precision.starts_with("heatmap sampled"), "{precision}");
        (shot, candidates, precision, chances)
    };
    assert_eq!(think(1), think(3));
}

#[test]
fn threads_never_change_an_exact_count() {
    for game in [
        "newgame russian; position B3 miss",
        "newgame size 12x12 fleet 5,4,3,3,2,2; position B3 miss, F6 hit",
        "newgame advancedsalvo; A1, B3, E5, F6, H8 found hit, hit, hit, hit, hit",
    ] {
        let count = |threads: usize| {
            let mut engine = Engine::new();
            engine.tell(&format!("setoption name Threads value {threads}; {game}"));
            engine.heat()
        };
        let alone = count(1);
        assert!(alone.0.starts_with("heatmap exact"), "{game}");
        assert_eq!(alone, count(2));
    }
}

#[test]
fn a_message_names_its_cells_in_the_notation_in_force_and_changes_nothing_else() {
    let mut engine = Engine::new();
    engine.tell("setoption name Notation value letters; newgame size 12x12 touch none; 1 1 hit");
    let refusals = [
        ("1 1 miss", "B2 has already been fired at"),
        (
            "0 0 hit",
            "A1 hit cannot be: no ship afloat could cover the hit at A1",
        ),
        (
            "place 11 11 h 5",
            "L12 h 5 leaves the board; rows are 0 to 11",
        ),
        (
            "place 0 0 h 5, 1 1 v 2",
            "B2 v 2 touches a ship of length 5",
        ),
        ("5 5 sunk", "F6 sunk cannot be"),
    ];
    for (command, message) in refusals {
        let reply = engine.ask(command);
        assert!(reply.contains(message), "{reply}");
    }
}

fn random_command(random: &mut Xoshiro256PlusPlus) -> String {
    let forms = "fire C|fire C|C R|C R|result R|go|go nodes 9 cells C, C|place|place C D N|place C D N, C D N\
        |place clear|undo|undo fire|position C R, C R, C R|newgame size NxN fleet N,N touch none\
        |newgame size 4x4 fleet 2,2,1|newgame size 4x5 fleet 3,2|newgame tictactoe|setoption name level value N\
        |setoption name prior value robust|setoption name placement value packed|opponent N|reveal C D N|heatmap|show";
    let form = *forms.split('|').collect::<Vec<_>>().choose(random).unwrap();
    let expand = |symbol| match symbol {
        'C' => format!(
            "{} {}",
            random.random_range(0..5),
            random.random_range(0..5)
        ),
        'R' => ["miss", "miss", "hit", "sunk", "sunk 2"]
            .choose(random)
            .unwrap()
            .to_string(),
        'D' => ["h", "v"].choose(random).unwrap().to_string(),
        'N' => random.random_range(0..5).to_string(),
        other => other.to_string(),
    };
    form.chars().map(expand).collect()
}

#[test]
fn every_command_gets_one_reply_and_a_refused_one_changes_nothing() {
    for seed in 0..4 {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut script = vec![format!("setoption name Seed value {seed}")];
        for _ in 0..2000 {
            script.push(random_command(random));
            script.extend(
                ["fleet", "history"]
                    .choose(random)
                    .map(|line| line.to_string()),
            );
        }
        let all = replies(script.join("\n"));
        assert_eq!(all.len(), script.len());
        let (accepted, expected): (Vec<String>, Vec<String>) = script
            .into_iter()
            .zip(all)
            .filter(|(_, reply)| !reply.starts_with("error"))
            .unzip();
        assert!((2000..3500).contains(&accepted.len()), "{}", accepted.len());
        assert_eq!(replies(accepted.join("\n")), expected);
    }
}

/// Tries every mark of the opponent and, by seed, the engine's different best replies.
fn never_loses(engine: &mut Engine, engine_moves: bool) -> usize {
    let ended = |reply: &str| {
        assert!(!reply.ends_with("loss"));
        reply.ends_with("win") || reply.ends_with("draw")
    };
    let mut games = 0;
    let mut tried = Vec::new();
    for choice in 0..if engine_moves { 6 } else { 9 } {
        let reply = engine.ask(&if engine_moves {
            "go".into()
        } else {
            format!("fire {} {}", choice / 3, choice % 3)
        });
        if !reply.starts_with("error repeat") {
            if !(engine_moves && tried.contains(&reply)) {
                games += if ended(&reply) {
                    1
                } else {
                    never_loses(engine, !engine_moves)
                };
                tried.push(reply);
            }
            engine.tell("undo");
        }
    }
    games
}

#[test]
fn tic_tac_toe_is_never_lost_at_level_9_and_can_be_at_level_1() {
    let mut engine = Engine::new();
    engine.tell("setoption name Seed value 1; newgame tictactoe");
    assert!(never_loses(&mut engine, true) + never_loses(&mut engine, false) > 1000);
    let game = "newgame tictactoe\nfire 0 0\ngo\nfire 0 1\ngo\nfire 0 2\n".repeat(20);
    assert!(
        replies(format!(
            "setoption name Seed value 1\nsetoption name Level value 1\n{game}"
        ))
        .contains(&"ok loss".into())
    );
}
