//! The terminal game, the command line, and the browser board's server.
#![cfg(feature = "tools")]

use crate::common;

use common::{Scratch, command, finish, output, tool};

const TINY: &str = "play --rules size~3x3~fleet~2,1~touch~none~again~yes --by-hand";

#[test]
fn a_seed_repeats_a_whole_game_which_is_saved_and_reviewed() {
    let scratch = Scratch::new();
    let cells: String = ('a'..='j')
        .flat_map(|row| (1..=10).map(move |col| format!("{row}{col}\n")))
        .collect();
    let play = || {
        tool(
            &format!("play --seed 4 --record {}", scratch.word("games")),
            &format!("K1\nrules\nhint\nA1\n{cells}"),
        )
    };
    let run = play();
    assert_eq!((run.code, &run), (Some(0), &play()));
    for expected in [
        "\"K1\" is not a cell",
        "Ships may lie side by side",
        "Hint: ",
        "A1 has been shot at already",
        "Dreadfish wins. Moves: ",
        "Decks left: 0",
    ] {
        assert!(run.out.contains(expected), "{expected}");
    }
    assert!(!run.out.contains('\x1b'));
    let review = output(&format!("review {}", scratch.word("games")));
    let sums: Vec<Vec<f64>> = review
        .lines()
        .filter(|line| line.starts_with("Aim cost"))
        .map(|line| {
            line.split(' ')
                .filter_map(|word| word.trim_end_matches(['.', ',']).parse().ok())
                .collect()
        })
        .collect();
    assert!(
        sums[0][0] > 3.0 * sums[1][0],
        "shooting in reading order loses more: {review}"
    );
}

/// A ship of 2 on a row of 4 cells has three places, so each figure can be worked out on paper.
///
/// A middle cell hits with chance 2/3 and leaves 1.5 shots, or else leaves 2: par is 8/3. An end
/// cell hits with chance 1/3 and leaves 1 shot, or else leaves 2.5: 3 in all, a loss of 1/3. A
/// sure miss loses a whole shot.
#[test]
fn a_review_has_the_losses_and_luck_worked_out_on_paper() {
    let record = serde_json::json!({
        "version": 1, "rules": "size 1x4 fleet 2", "names": ["Ann", "Bob"],
        "fleets": ["0 0 h 2", "0 2 h 2"], "first": 0, "winner": 1,
        "moves": [
            [0, 0, 1, "miss"], [1, 0, 0, "hit"],
            [0, 0, 0, "miss"], [1, 0, 3, "miss"],
            [0, 0, 2, "hit"], [1, 0, 1, "sunk 2"],
        ],
    });
    let scratch = Scratch::new();
    let file = scratch.write("game", &format!("{record}\n"));
    let review = output(&format!("review {file}"));
    let figures: Vec<String> = review
        .lines()
        .filter(|line| {
            line.starts_with(['1', '2', '3', 'T'])
                || line.starts_with("Best play")
                || line.starts_with("Aim")
        })
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        figures,
        [
            "1 A2 miss 67% A2 67% 0.00 -0.33 best",
            "2 A1 miss 0% A3 100% 1.00 +0.00 blunder",
            "3 A3 hit 100% A3 100% 0.00 +0.00 best",
            "Best play needs 2.7 shots on average.",
            "Aim cost 1.0, and bad luck cost 0.3.",
            "That makes 4.0: 3 fired, and about 1.0 still needed.",
            "1 A1 hit 33% A2 67% 0.33 +1.00 weak",
            "2 A4 miss 0% A2 100% 1.00 +0.00 blunder",
            "3 A2 sunk 2 100% A2 100% 0.00 +0.00 best",
            "Best play needs 2.7 shots on average.",
            "Aim cost 1.3, and good luck saved 1.0.",
            "That makes 3, as many as were fired.",
        ]
    );
}

#[test]
fn two_people_place_by_hand_and_see_no_ships_until_the_end() {
    let run = tool(
        &format!("{TINY} --two-players --no-record"),
        "A3 h\nB2 h\nA1 h\nB3\nC3\nB1 v\nundo\nA1 v\nC3\nA1\nB1\nC3\n",
    );
    let (placing, playing) = run.out.split_once("Type a cell").unwrap();
    assert!(
        ["leave the board", "no room", "too close"]
            .iter()
            .all(|objection| placing.contains(objection)),
        "{placing}"
    );
    let (before, end) = playing.split_once("C3, sunk 1").unwrap();
    assert!(
        !before.contains(" A  B")
            && before.contains("A1, hit. Another shot.")
            && before.contains(" C  .  .  ~"),
        "{before}"
    );
    assert!(
        end.contains(" A  B  B  ~") && end.contains("Player 1 wins. Moves: 3."),
        "{end}"
    );
}

#[test]
fn the_locale_picks_the_language_and_russian_letters_are_columns() {
    let play = |locale, input| {
        finish(
            command(&["play", "--no-record", "--seed", "1"]).env("LC_ALL", locale),
            input,
        )
        .out
    };
    let russian = play("ru_RU.UTF-8", "й1\nA1\nк 2\nвыход\n");
    assert!(
        russian.contains("А  Б  В  Г  Д  Е  Ж  З  И  К")
            && russian.matches("не клетка").count() == 2,
        "{russian}"
    );
    assert_eq!(russian, play("ru_RU.UTF-8", "й1\nA1\n1 9\nquit\n"));
    assert!(play("es_MX", "pista\n").contains("Pista: "));
}

#[test]
fn colour_yields_to_no_color() {
    let coloured = |no_color| {
        finish(
            command(&["play", "--no-record"])
                .env("CLICOLOR_FORCE", "1")
                .env("NO_COLOR", no_color),
            "",
        )
        .out
        .contains('\x1b')
    };
    assert_eq!([coloured(""), coloured("1")], [true, false]);
}

#[test]
fn tic_tac_toe_is_played_in_the_terminal() {
    let run = tool(
        "play --rules tictactoe --seed 1",
        "A1\nA1\nhint\nA2\nA3\nB1\nB3\nC1\nC2\n",
    );
    assert!(
        ["Dreadfish: B2", "A1 is taken", "Hint: ", "Dreadfish wins"]
            .iter()
            .all(|line| run.out.contains(line)),
        "{run:?}"
    );
}

#[test]
fn every_command_has_an_example_and_exit_codes_tell_usage_from_failure() {
    let help = output("--help");
    let names: Vec<&str> = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap()
        .lines()
        .filter_map(|line| line.split(' ').nth(2))
        .collect();
    assert!(names.len() >= 10);
    for name in names.into_iter().filter(|&name| name != "help") {
        assert!(
            output(&format!("{name} --help"))
                .split_once("\nExample")
                .is_some_and(|(_, example)| example.contains(&format!("dreadfish {name}"))),
            "{name}"
        );
    }
    assert_eq!(
        output("--version"),
        format!("dreadfish {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert!(output("completions bash").contains("--concurrency"));
    for (line, code) in [
        ("plya", 2),
        ("simulate --level 0", 2),
        ("simulate --rules fleet~11", 2),
        ("match", 2),
        ("match --engine x --engine", 2),
        ("report missing", 1),
    ] {
        assert_eq!(tool(line, "").code, Some(code), "{line}");
    }
}

#[test]
fn simulate_finds_the_known_mean_of_random_play_on_any_number_of_cores() {
    let run = |cores| {
        finish(
            command(&["simulate", "--level", "1", "--games", "1000", "--seed", "2"])
                .env("RAYON_NUM_THREADS", cores),
            "",
        )
        .out
    };
    let figure = |text: &str, name| {
        text.lines()
            .find_map(|line| line.strip_prefix(name)?.trim().parse::<f64>().ok())
            .unwrap()
    };
    let one = run("1");
    let three = run("3");
    assert!(
        (figure(&one, "mean") - 95.39).abs() < 3.0 * figure(&one, "standard error"),
        "{one}"
    );
    assert_eq!(figure(&one, "mean"), figure(&three, "mean"));
    assert!(
        output("simulate --exhaustive --rules size~4x4~fleet~3 --nodes 10000000")
            .contains("layouts 16 shots 90 ")
    );
}

#[test]
fn bench_has_its_signature_with_and_without_vector_code_and_checks_a_file() {
    for bench in [
        &mut command(&["bench"]),
        command(&["bench"]).env("DREADFISH_NO_AVX2", "1"),
    ] {
        assert_eq!(
            finish(bench, "").out.lines().last(),
            Some(include_str!("stored/signature.txt").trim())
        );
    }
    let scratch = Scratch::new();
    assert!(output("bench tests/positions/tricky.txt").starts_with("positions 150 "));
    assert!(
        tool(
            &format!("bench {}", scratch.write("wrong", "size 2x2 fleet 2 | | 5")),
            ""
        )
        .err
        .contains("line 1: counted 4 layouts")
    );
}

#[cfg(unix)]
#[test]
fn a_game_that_is_interrupted_is_kept() {
    use std::io::{BufRead, BufReader, Write};

    let scratch = Scratch::new();
    let mut game = command(&["play", "--level", "1", "--record"])
        .arg(scratch.path("games"))
        .spawn()
        .unwrap();
    let mut input = game.stdin.take().unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    input.write_all(b"A1\n").unwrap();
    assert!(lines.any(|line| line.unwrap().starts_with("Dreadfish 1: ")));
    finish(
        std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", game.id())]),
        "",
    );
    assert_eq!(game.wait().unwrap().code(), Some(130));
    assert!(output(&format!("replay {}", scratch.word("games"))).contains("broken off. Moves: 2."));
}

#[cfg(all(feature = "gui", target_os = "linux"))]
#[test]
fn the_browser_outlives_the_board() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    // It says who it is, and then lives for as long as the scratch folder does.
    let browser = "#!/bin/sh\necho $$ >\"$0.new\"; mv \"$0.new\" \"$0.pid\"; while [ -e \"$0\" ]; do sleep 1; done\n";
    scratch.write("xdg-open", browser);
    std::fs::set_permissions(scratch.path("xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut board = command(&[
        "gui",
        "--no-record",
        "--engine",
        &format!("cmd={}", common::BINARY),
    ])
    .env(
        "PATH",
        format!("{}:/usr/bin:/bin", scratch.0.path().display()),
    )
    .spawn()
    .unwrap();
    let opened = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        scratch.path("xdg-open.pid").exists()
    });
    finish(
        std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", board.id())]),
        "",
    );
    assert_eq!((board.wait().unwrap().code(), opened), (Some(130), true));
    let stat = std::fs::read_to_string(format!(
        "/proc/{}/stat",
        scratch.read("xdg-open.pid").trim()
    ));
    assert!(stat.is_ok_and(|stat| !stat.contains(") Z ")));
}
