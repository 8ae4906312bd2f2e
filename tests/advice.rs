//! `advise`, and `play` with a game that was broken off.
#![cfg(feature = "tools")]

use std::io::{BufRead, BufReader, Write};

use crate::common;

use common::{Engine, Scratch, command, finish, output, replies, resaved, tool};

/// The output, and what the engine says to `question` after reading the saved file.
fn advise(flags: &str, typed: &str, question: &str) -> (String, String) {
    let scratch = Scratch::new();
    let run = tool(
        &format!("advise {} {flags}", scratch.word("game")),
        &format!("{typed}\nsave\n"),
    );
    assert_eq!(run.code, Some(0), "{run:?}");
    let answer = replies(format!(
        "{}setoption Notation letters\n{question}",
        scratch.read("game")
    ));
    (run.out, answer[2].clone())
}

fn history(flags: &str, typed: &str) -> String {
    advise(flags, typed, "history")
        .1
        .replacen("history", "", 1)
        .trim()
        .into()
}

#[test]
fn following_the_advice_sinks_a_fleet_under_every_way_to_play() {
    let ways = [
        "",
        "touch~none",
        "tell~wreck",
        "hasbro",
        "tell~sunk",
        "tell~hits",
        "salvo~2",
        "salvo",
        "advancedsalvo",
    ];
    for way in ways {
        let scratch = Scratch::new();
        let rules = format!("5x5~fleet~3~2~{way}");
        let mut defender = Engine::new();
        defender.tell(&format!(
            "setoption Seed 1; setoption Notation letters; newgame {}; place",
            rules.replace('~', " ")
        ));
        // Each answer goes to a new process, which resumes the game.
        let answer = |typed: &str| {
            tool(
                &format!("advise --rules {rules} {}", scratch.word("game")),
                typed,
            )
            .out
        };
        let mut screen = answer("");
        for _ in 0..25 {
            if screen.contains("Every ship has sunk") {
                break;
            }
            let mut prompts = screen.lines().filter_map(|line| line.strip_suffix("> "));
            let reply = defender.ask(&format!("fire {}", prompts.next_back().unwrap()));
            screen = answer(reply.trim_start_matches("volley "));
        }
        assert_eq!(
            defender.ask("state"),
            "state winner opponent",
            "{way}: {screen}"
        );
        assert!(screen.contains("Every ship has sunk"), "{screen}");
    }
}

#[test]
fn the_map_shows_the_engines_chances_within_80_columns() {
    let (screen, _) = advise("--rules 2x3~fleet~2", "A1 miss", "rules");
    let map = [
        "     1   2   3",
        " A   O  40  40",
        " B  20 *60  40",
        "",
        "Afloat: 2",
        "Best shot: B2, with a 60%",
    ];
    assert!(screen.contains(&map.join("\n")), "{screen}");
    for flags in [
        "--rules 26x26",
        "--rules 19x19 --lang es",
        "--rules advancedsalvo --lang ru",
        "--rules hasbro --lang ru",
    ] {
        let screen = tool(&format!("advise --no-save {flags}"), "help\nnonsense\n").out;
        assert!(
            screen.lines().all(|line| line.chars().count() <= 80),
            "{screen}"
        );
    }
    let coloured = finish(
        command(&["advise", "--no-save"]).env("CLICOLOR_FORCE", "1"),
        "",
    );
    assert!(coloured.out.contains("\x1b[48;5;") && !screen.contains('\x1b'));
}

#[test]
fn the_screen_in_the_manual_is_the_real_one() {
    let manual = include_str!("../docs/playing.md").replace('\r', "");
    let (_, from_screen) = manual.split_once("```text\n").unwrap();
    let (screen, _) = from_screen.split_once("miss\n```").unwrap();
    assert!(output("advise --no-save --rules size~5x5~fleet~3,2").contains(screen));
}

/// Moving the correction to the end would leave 953,555 layouts.
#[test]
fn a_correction_keeps_its_place_and_can_be_undone() {
    let shots = "E5 hit\nE6 hit\nE7 hit\nF6 hit\nA1 B2 C3 G7 H8 B8 H3 F2 miss";
    let (screen, _) = advise("", "A1 hit\nA1 miss", "rules");
    assert!(screen.contains("It was: A1 hit. Now: A1 miss."), "{screen}");
    let layouts = |typed: &str| advise("", typed, "heatmap").1;
    assert_eq!(
        layouts(&format!("{shots}\nE6 sunk 2")),
        "heatmap exact layouts 238914"
    );
    assert_eq!(
        layouts(&format!("{shots}\nE6 sunk 2\nundo")),
        layouts(shots)
    );
    assert_eq!(
        history("", "A1 hit\nB5 miss\nA2 sunk\nerase B5"),
        "A1 hit, A2 sunk 2"
    );
    assert_eq!(
        history("", "A1 miss\nA2 hit\nA3 sunk\nA1 hit, A3 sunk 3"),
        "A1 hit, A2 hit, A3 sunk 3"
    );
}

#[test]
fn a_shot_is_moved_in_its_place_and_what_was_undone_is_redone() {
    let moved = "A1 hit\nJ1 miss\nB5 miss\nmove J1 A2";
    assert_eq!(history("", moved), "A1 hit, A2 miss, B5 miss");
    assert_eq!(
        history("", &format!("{moved}\nundo")),
        "A1 hit, J1 miss, B5 miss"
    );
    assert_eq!(
        history("", &format!("{moved}\nundo\nundo\nredo\nredo")),
        history("", moved)
    );
    assert_eq!(history("", "A1 hit\nundo\nB1 miss\nredo"), "B1 miss");
    for refused in ["move B5 A1", "move C7 C8", "move B5 B1"] {
        assert_eq!(
            history("", &format!("{moved}\n{refused}")),
            history("", moved)
        );
    }
}

#[test]
fn what_is_refused_changes_nothing_and_names_its_cells() {
    let (screen, results) = advise(
        "--letters columns",
        "B1 miss\nA2 miss\nJ9 miss, A1 hit\nK1 hit\nerase C3",
        "history",
    );
    assert_eq!(results, "history A2 miss, B1 miss");
    for words in [
        "can cover the hit at A1",
        "cells: A1 B1 A2.",
        "Check A1. If the answer there was “miss”",
        "\"K1\" is neither",
        "C3 has not been shot",
    ] {
        assert!(screen.contains(words), "{screen}");
    }
    let typed = "б2 ранен\nб3 попал\nб5 ранен\nб4 убит 3\nб4 убит 3 от Б2 в";
    let (screen, results) = advise("--lang ru --rules tell~wreck", typed, "history");
    assert!(
        screen.contains("убит 3 от Б3 в; убит 3 от Б2 в"),
        "{screen}"
    );
    assert!(results.ends_with("D2 sunk 3 at B2 v"), "{results}");
}

#[test]
fn volleys_are_told_and_corrected_as_people_say_them() {
    let volley = "--rules salvo~3~answers~volley";
    let plain = "A1, B2, C3 found miss, hit, miss";
    for typed in [
        "A1 B2 C3 miss hit miss",
        "A1 miss, B2 hit, C3 miss",
        "A1 B2 C3\nm h m",
        "A1 B2 C3\nmiss\nB2 hit",
    ] {
        assert_eq!(history(volley, typed), plain, "{typed}");
    }
    assert_eq!(history(volley, "hit\nA1 hit\nmiss, hit"), "");

    let totals = "--rules advancedsalvo";
    let typed = "A1 B2 C3 D4 E5 2 hits\nA1 miss\nshots 2\nJ1 J2 miss\nvolley 1 hit";
    assert_eq!(
        history(totals, typed),
        "A1, B2, C3, D4, E5 found hit, miss, miss, miss, miss; J1, J2 found miss, miss"
    );
}

#[test]
fn answers_are_read_as_people_say_them() {
    let cases = [
        (
            "",
            "B3 h\nB4 s 2\nh3 m\n3 4 M.",
            "B3 hit, B4 sunk 2, H3 miss, D5 miss",
        ),
        ("", "hit at B3!\nB4: hit and sunk", "B3 hit, B4 sunk 2"),
        (
            "--lang es",
            "B3 ¡tocado!\nB4 tocado y hundido",
            "B3 hit, B4 sunk 2",
        ),
        ("", "h 3\nm\n7 h\nh", "H3 miss, H7 hit"),
        (
            "--rules hasbro",
            "B3 hit my carrier\nC1 h ship 2",
            "B3 hit ship 1, C1 hit ship 2",
        ),
        (
            "--rules tell~wreck",
            "B3 h\nB4 s 2 at B3 h",
            "B3 hit, B4 sunk 2 at B3 h",
        ),
        (
            "--rules salvo~3~answers~volley",
            "A1 A2 A3 h s 2 m",
            "A1, A2, A3 found hit, sunk 2, miss",
        ),
        (
            "--rules salvo~3~answers~totals",
            "A1 A2 A3 no hits",
            "A1, A2, A3 found miss, miss, miss",
        ),
        (
            "--rules salvo~3~answers~totals",
            "A1 A2 A3 hit ×2; miss",
            "A1, A2, A3 found hit, hit, miss",
        ),
        // These would have to be guessed at.
        (
            "--rules salvo~3~answers~totals",
            "2 misses\n1 miss\n1 hit, 1 miss",
            "",
        ),
        ("--rules salvo~3~answers~volley", "2 misses 1 hit", ""),
    ];
    for (flags, typed, results) in cases {
        assert_eq!(history(flags, typed), results, "{typed}");
    }
    assert!(
        advise("--rules hasbro", "", "rules")
            .0
            .contains("2 battleship (4)")
    );
}

#[test]
fn a_file_keeps_the_lettering_and_the_size_of_a_volley_and_is_not_saved_over() {
    let scratch = Scratch::new();
    let file = scratch.word("game");
    let first = tool(
        &format!("advise {file} --rules salvo --letters columns"),
        "shots 2",
    )
    .out;
    let resume = format!(
        "dreadfish advise --resume '{}' --letters columns",
        scratch.path("game").display()
    );
    assert!(first.contains(&resume), "{first}");
    let prompt_of = |screen: &str| {
        screen
            .lines()
            .rfind(|line| line.ends_with("> "))
            .unwrap()
            .to_owned()
    };
    let saved = scratch.read("game");
    assert_eq!(
        prompt_of(&tool(&format!("advise {file}"), "").out),
        prompt_of(&first)
    );

    let other = tool(
        "advise --no-save",
        &format!("save {}", scratch.path("game").display()),
    );
    assert!(other.out.contains("left as it is") && scratch.read("game") == saved);
}

#[test]
fn a_board_is_pasted_on_one_line_or_row_by_row() {
    let ways = [
        "board x..o/..../ss..",
        "x..o/..../ss..",
        "board\nx..o\n....\nss..",
        "X . . O\n~ ~ ~ ~\nS S . .",
        "х..о/..../##..",
        "   1 2 3 4\nA  x . . o\nB  . . . .\nC  s s . .",
        "board x..o/..o./ss..\nerase B3",
        "board o..o/..../ss..\nA1 hit",
    ];
    for typed in ways {
        let (_, board) = advise("--rules 3x4~fleet~3~2", typed, "board");
        assert_eq!(board, "board x..o/..../ss..", "{typed}");
    }
    let (screen, board) = advise(
        "--rules 3x4~fleet~3~2",
        "board\nx..\n....\n....\nboard ../..",
        "board",
    );
    assert!(screen.contains("\"x..\" does not fit") && screen.contains("\"../..\" does not fit"));
    assert_eq!(board, "board ..../..../....");
    let typed = "board\n....\nundo\n  A B C D\n1 x . . .\n2 . . . .\n3 . . . .\nA4 miss";
    let (screen, board) = advise("--rules 3x4~fleet~3~2", typed, "board");
    assert!(
        screen.contains("letters name the columns") && screen.contains("\"A4\" is neither"),
        "{screen}"
    );
    assert_eq!(board, "board x.../..../....");
}

#[test]
fn a_board_is_read_as_other_programs_draw_it_and_never_as_answers() {
    let ways = [
        "  0 1 2 3\n0 x . . o\n1 . . . .\n2 s s . .",
        "```\n+-+-+-+-+\n|x| | |o|\n+-+-+-+-+\n| | | | |\n+-+-+-+-+\n|s|s| | |\n+-+-+-+-+\n```",
        "| | 1 | 2 | 3 | 4 |\n|-|-|-|-|-|\n| A | x | | | o |\n| B | | | | |\n| C | s | s | | |",
        "a: x..o\nb: ....\nc: ss..\n   1234",
        "board\nMy game\n* w w @\nw w w w\nK K w w\nhit\nwhat?\n.\no\nsunk",
    ];
    for typed in ways {
        let (screen, board) = advise("--rules 3x4~fleet~3~2", typed, "board");
        assert_eq!(board, "board x..o/..../ss..", "{screen}");
    }
    let too_large = "o o o o o\n".repeat(5);
    assert_eq!(
        history(
            "--rules 3x4~fleet~3~2",
            &format!("board\n{too_large}B2 miss")
        ),
        "B2 miss"
    );

    let paste = |text: &str| text.replace("quit\n", "");
    let table = paste(include_str!("faults/paste-of-a-table.txt"));
    let (screen, board) = advise("", &format!("{table}.\nmiss\n?"), "board");
    assert!(screen.contains("What does \"💥\" stand for?"), "{screen}");
    assert!(board.starts_with("board .........o/.o..?????o/"), "{board}");
    let (_, board) = advise(
        "--rules russian",
        &paste(include_str!("faults/paste-with-bars.txt")),
        "board",
    );
    assert!(board.starts_with("board .ooo....../.oso..ooo./"), "{board}");
}

#[test]
fn a_shot_comes_last_after_an_erasure_and_the_order_can_be_changed() {
    let shots = "E4 hit\nE5 hit\nE6 hit\nE7 sunk 3\nA1 miss\nerase E4";
    let layouts = |more: &str| advise("", &format!("{shots}\n{more}"), "heatmap").1;
    assert_eq!(layouts("E8 hit"), "heatmap exact layouts 19668558");
    assert_eq!(
        layouts("E8 hit\norder E8 1"),
        "heatmap exact layouts 41189507"
    );
    let said = advise(
        "--rules advancedsalvo",
        "A1 A2 A3 A4 A5 hit\nerase A2",
        "rules",
    )
    .0;
    crate::common::assert_says(&said, "The whole volley is erased: A1 A2 A3 A4 A5");
    let said = advise("", "E5 hit\nE6 hit\nE7 miss\nE8 sunk", "rules").0;
    crate::common::assert_says(&said, "Check E7.");
    assert!(history("", &format!("{shots}\nmiss")).starts_with("E5 hit"));
    let sizes = advise("--rules salvo", "shots 2\nshots 1\nundo", "rules").0;
    assert_eq!(
        sizes
            .lines()
            .rfind(|line| line.ends_with("> "))
            .unwrap()
            .split(' ')
            .count(),
        3,
        "{sizes}"
    );
}

#[test]
fn a_question_is_answered_by_a_number_and_the_end_offers_a_new_game() {
    for answer in ["3", "sunk 3", "s 3"] {
        assert_eq!(
            history("", &format!("A1 x\nA2 X\nB1 o\nA3 sunk\n{answer}")),
            "A1 hit, A2 hit, B1 miss, A3 sunk 3"
        );
    }
    assert_eq!(history("--rules hasbro", "A1 hit\n2"), "A1 hit ship 2");
    let screen = tool(
        "advise --no-save --rules 2x2~fleet~2",
        "B1 o\nA1 x\nA2 s\nnew\nB1 x",
    )
    .out;
    let (_, after) = screen.split_once("Shots: 3. Type new").expect(&screen);
    assert_eq!(after.matches("Best shot").count(), 2, "{screen}");
    let refused = tool(
        "advise --no-save --letters columns",
        "A1 hit\nA2 sunk\nC1 hit\nC2 sunk 2",
    )
    .out;
    assert!(
        refused.contains("There is only one ship of 2.\nNo fleet could give these answers: at C2"),
        "{refused}"
    );
}

#[test]
fn no_adviser_overwrites_the_game_of_another_and_a_resume_keeps_the_prior() {
    let scratch = Scratch::new();
    let adviser = |arguments: &[&str]| {
        let mut advise = command(&[&["advise"], arguments].concat());
        advise.env("XDG_DATA_HOME", scratch.0.path());
        advise
    };
    let kept = |name: &str| scratch.read(&format!("dreadfish/{name}.txt"));
    finish(&mut adviser(&["--prior", "auto"]), "A1 miss");
    let first = kept("advice");
    assert!(
        finish(&mut adviser(&[]), "B1 miss")
            .out
            .contains("An earlier game is not over")
    );
    assert!(kept("advice") == first && kept("advice-2").contains("result 1 0"));

    let path = scratch.path("dreadfish/advice.txt").display().to_string();
    let mut slow = adviser(&[&path]).spawn().unwrap();
    let mut screen = BufReader::new(slow.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    screen
        .find(|line| line.starts_with("What happened?"))
        .unwrap();
    finish(&mut adviser(&[&path]), "C1 miss");
    slow.stdin.take().unwrap().write_all(b"D1 miss\n").unwrap();
    assert!(
        screen
            .collect::<String>()
            .contains("changed from elsewhere")
    );
    assert!(slow.wait().unwrap().success());
    let settings = first.split_once("# prior auto").unwrap().1;
    for (name, shot) in [("advice", "result 2 0"), ("advice-3", "result 3 0")] {
        assert!(
            kept(name).contains(shot) && kept(name).ends_with(&format!("# prior auto{settings}"))
        );
    }
}

#[test]
fn the_last_game_resumes_and_no_other_file_is_overwritten() {
    let scratch = Scratch::new();
    let run = |arguments: &[&str], typed: &str| {
        let mut advise = command(&[&["advise"], arguments].concat());
        finish(
            advise
                .env("XDG_DATA_HOME", scratch.0.path())
                .env("HOME", scratch.0.path()),
            typed,
        )
    };
    assert_eq!(run(&["--resume"], "").code, Some(1));
    assert!(
        run(&["--rules", "compact"], "A1 miss\nA2 miss")
            .out
            .contains("advise --resume")
    );
    assert!(
        run(&["--resume"], "undo\nhistory")
            .out
            .contains("  1: A1 miss\n")
    );
    assert!(
        run(&["--resume", "--rules", "russian"], "")
            .err
            .contains("other rules")
    );

    run(&["--resume"], "A5 miss\nsave as ~/kept");
    assert!(scratch.read("kept").contains("result 0 4 found miss"));
    assert!(run(&["--resume"], "").err.contains("no game to resume"));

    let notes = scratch.write("notes", "my notes\n");
    assert_eq!(tool(&format!("advise {notes}"), "miss").code, Some(1));
    let typed = format!("save {}", scratch.path("notes").display());
    assert!(run(&[], &typed).out.contains("left as it is"));
    assert_eq!(scratch.read("notes"), "my notes\n");

    let edited = scratch.write("edited", &resaved(include_str!("stored/game-1.txt")));
    assert!(
        tool(&format!("advise {edited}"), "history")
            .out
            .contains("board .../.x./...\n  1: A2 miss")
    );
}

#[test]
fn play_resumes_the_game_that_it_saved() {
    let cells: Vec<String> = (0..16)
        .map(|at| format!("{} {}\n", at / 4, at % 4))
        .collect();
    for (flags, again) in [
        ("--level 3", ""),
        ("--two-players --lang es", ""),
        ("--engine name=Other", ""),
        (
            &format!(
                "--engine name=Other cmd={}",
                common::BINARY.replace(' ', "~")
            ),
            "--engine name=Other",
        ),
    ] {
        let scratch = Scratch::new();
        let file = scratch.word("games");
        let started = tool(
            &format!("play --rules 4x4~fleet~3~3 --seed 1 --record {file} {flags}"),
            &cells[..2].concat(),
        );
        assert!(
            started.out.contains("dreadfish play --resume"),
            "{started:?}"
        );
        let first: serde_json::Value = serde_json::from_str(&scratch.read("games")).unwrap();
        if !again.is_empty() {
            assert!(
                tool(&format!("play --resume {file}"), "")
                    .err
                    .contains("against \"Other\"")
            );
        }

        let resumed = tool(
            &format!("play --resume {file} {again}"),
            &cells.concat().repeat(40),
        );
        assert!(
            resumed.code == Some(0) && resumed.out.contains(" wins. Moves"),
            "{resumed:?}"
        );
        let last: serde_json::Value =
            serde_json::from_str(scratch.read("games").lines().last().unwrap()).unwrap();
        assert!(
            ["fleets", "names"]
                .iter()
                .all(|key| first[key] == last[key])
                && last["forfeit"].is_null()
        );
        assert!(
            last["moves"]
                .as_array()
                .unwrap()
                .starts_with(first["moves"].as_array().unwrap())
        );
        assert!(output(&format!("replay {file}")).contains(" wins."));
        assert!(
            tool(&format!("play --resume {file}"), "")
                .err
                .contains("no unfinished game")
        );
        assert!(
            tool(&format!("play --resume {file} --game 2"), "")
                .err
                .contains("is over")
        );
    }
}

#[test]
fn language_comes_before_the_locale_unless_that_is_plain() {
    let cases = [
        ("es", "en_US.UTF-8", "un motor"),
        ("de:ru_RU:es", "en_US.UTF-8", "движок"),
        ("de", "es_MX", "un motor"),
        ("", "ru_RU.UTF-8", "движок"),
        ("es", "C", "engine"),
    ];
    for (wishes, locale, word) in cases {
        let mut play = command(&["play", "--no-record"]);
        play.env_remove("LC_ALL")
            .env_remove("LC_MESSAGES")
            .env("LANGUAGE", wishes)
            .env("LANG", locale);
        assert!(
            finish(&mut play, "").out.contains(word),
            "{wishes} {locale}"
        );
    }
}

#[test]
fn boards_from_programs_and_chats_are_read_after_asking_what_their_marks_mean() {
    let grid = |marks: [&str; 3], row: &dyn Fn(Vec<&str>) -> String, between: &str| {
        let mark = |symbol| marks[".ox".find(symbol).unwrap()];
        let rows = [".....", ".o...", "..x..", ".....", "....o"];
        format!(
            "board\n{}\n",
            rows.map(|cells| row(cells.chars().map(mark).collect()))
                .join(between)
        )
    };
    let numbers = ["0", "-1", "1"];
    let in_a_list = |cells: Vec<&str>| format!("[{}]", cells.join(", "));
    let pastes = [
        (
            include_str!("faults/paste-array.txt").to_owned(),
            &["0", "-1", "1"][..],
            ".\no\nx",
        ),
        (
            include_str!("faults/paste-emoji-labels.txt").into(),
            &["🌊", "⚫", "🔴"],
            ".\nmiss\nhit",
        ),
        (
            include_str!("faults/paste-question-marks.txt").into(),
            &["?"],
            ".",
        ),
        (grid(numbers, &in_a_list, ",\n"), &numbers, ".\no\nx"),
        (
            grid(numbers, &in_a_list, ", ").replace("board\n", "board ["),
            &numbers,
            ".\no\nx",
        ),
        (
            grid(["0", "1", "2"], &|cells| cells.concat(), "\n"),
            &["0", "1", "2"],
            ".\no\nx",
        ),
        (grid(["' '", "'o'", "'x'"], &in_a_list, "\n"), &[], ""),
        (
            grid(["[ ]", "[o]", "[x]"], &|cells| cells.concat(), "\n"),
            &[],
            "",
        ),
        // Known marks in other senses.
        (
            grid(["O", "X", "H"], &|cells| cells.join(" "), "\n"),
            &["o", "x"],
            ".\no",
        ),
        (
            grid(["?", ".", "x"], &|cells| cells.join(" "), "\n"),
            &["?", "."],
            ".\no",
        ),
    ];
    for (paste, asked, meanings) in pastes {
        let (out, board) = advise(
            "--rules size~5x5~fleet~3,2",
            &format!("{paste}{meanings}"),
            "board",
        );
        assert_eq!(board, "board ...../.o.../..x../...../....o", "{paste}{out}");
        let questions = out
            .split("What does \"")
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap());
        assert_eq!(Vec::from_iter(questions), asked, "{paste}{out}");
        assert!(out.contains("40%"), "{out}");
    }
}

#[test]
fn a_hit_in_a_picture_may_have_sunk_its_ship_where_sinkings_are_not_told() {
    let script = include_str!("faults/picture-under-silent-sinkings.txt");
    let counts = replies(script)
        .into_iter()
        .filter(|line| line.starts_with("heatmap"));
    let exactly = |layouts| format!("heatmap exact layouts {layouts}");
    assert_eq!(Vec::from_iter(counts), [103, 103, 2].map(exactly));
    let picture = "board ...../...../.xx../...../.....";
    let (out, _) = advise("--rules size~5x5~fleet~3,2~tell~hits", picture, "board");
    let (by_shots, _) = advise(
        "--rules size~5x5~fleet~3,2~tell~hits",
        "C2 hit, C3 hit",
        "board",
    );
    let row_c = |out: &str| {
        out.lines()
            .rfind(|line| line.starts_with(" C "))
            .unwrap()
            .to_owned()
    };
    assert_eq!(row_c(&out), row_c(&by_shots));
}
