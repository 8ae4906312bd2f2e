//! Lines as people type them.

use crate::common;

use common::{Engine, replies};

/// Each way of typing must leave the game as the first one does.
fn assert_alike(before: &str, ways: &[&str]) {
    let outcome = |line: &str| replies(format!("setoption Seed 1\n{before}\n{line}\nsave"));
    let plain = outcome(ways[0]);
    assert!(
        plain.iter().all(|reply| !reply.starts_with("error")),
        "{plain:?}"
    );
    for way in &ways[1..] {
        assert_eq!(outcome(way), plain, "{way}");
    }
}

const CELLS: [&str; 15] = [
    "1 6", "B7", "b 7", "b-7", "B - 7", "B–7", "B,7", "7B", "7 b", "(1,6)", "( 1, 6 )", "[1 6]",
    "1-6", "1/6", "(B7)",
];

#[test]
fn a_cell_is_read_in_every_form_and_wherever_one_stands() {
    let lines = [
        "fire @",
        "fire @.",
        "@ hit",
        "result @: miss",
        "position A1 miss, @ hit, 9 9 miss",
        "go cells @",
        "checkfleet @ h 3",
        "position B8 hit, B7 sunk 2 at @ h",
    ];
    for line in lines {
        let ways = CELLS.map(|cell| line.replace('@', cell));
        assert_alike(
            "newgame tell wreck\nplace",
            &ways.each_ref().map(String::as_str),
        );
    }
}

#[cfg(feature = "tools")]
#[test]
fn play_reads_cells_as_the_protocol_does() {
    let play = |flags, cell| common::tool(&format!("play --no-record --seed 1 {flags}"), cell).out;
    for cell in CELLS {
        assert!(play("", cell).contains("Player: B7, "), "{cell}");
    }
    assert!(play("--letters columns", "1 6").contains("Player: G2, "));
    assert!(play("--letters columns", "g-2").contains("Player: G2, "));
    assert!(play("--lang ru --letters rows", "1 6").contains("Игрок: Б7, "));
}

#[test]
fn rules_are_read_in_any_order_and_spelling() {
    let ways = [
        "newgame russian size 8x8 fleet 3,2,2 again no",
        "newgame 8x8 fleet 3 2 2 again no russian",
        "newgame fleet 3 2 2 8 x 8 russian again off",
        "newgame Russian, size 8, fleet 2, 3, 2, again false",
        "new game size=8×8 fleet: 3 2 2 touch = none.",
        "newgame size 8 8 touch none fleet 3 2,2",
        "newgame touch none 8 by 8 fleet 3 2 2",
    ];
    assert_alike("", &ways);
    assert_alike("", &["newgame pigeon9", "newgame pigeon 9"]);
    assert_alike(
        "",
        &[
            "newgame salvo size 8x8",
            "newgame size 8x8 salvo",
            "newgame salvo 8x8",
        ],
    );
    assert_alike("", &["newgame salvo salvo 3", "newgame salvo 3 salvo"]);
    assert_alike(
        "",
        &[
            "newgame classic salvo 3",
            "newgame salvo 3",
            "newgame salvo 3 classic",
        ],
    );
}

#[test]
fn options_lists_and_answers_are_read_without_their_trimmings() {
    let level = [
        "name Level value 1",
        "Level 1",
        "level=1",
        "name Level 1",
        "Level value 1",
    ];
    let ways = level.map(|words| format!("setoption {words}\ngo"));
    assert_alike("", &ways.each_ref().map(String::as_str));
    assert_alike(
        "",
        &[
            "place A1 h 5, B1 v 4",
            "place A1 across 5 B1 down 4",
            "place A1 h 5; B1 vertical 4",
        ],
    );
    assert_alike(
        "",
        &[
            "position A1 hit, A2 sunk 2, C3 miss",
            "position A1 hit A2 sank C3 missed!",
        ],
    );
    assert_alike(
        "newgame salvo\nplace",
        &[
            "fire A1, B2, 3 4",
            "fire A1 B2 3 4",
            "fire at (0,0) (1,1) (3,4)",
        ],
    );
    assert_alike(
        "newgame 1x1 fleet 1",
        &["go movetime 1000", "go movetime 1s", "go movetime 1000 ms"],
    );
    assert_alike("", &["heatmap", "heat map"]);
}

#[test]
fn what_could_mean_two_things_or_none_is_refused() {
    let mut engine = Engine::new();
    engine.tell("place");
    let lines = "fire 34|fire 3.4|fire 3 4.5|fire B7x|fire B|fire (3,4|fire 3 -4|fire BB7|newgame 8 8|newgame classic russian\
        |newgame 8x8 size 9x9|newgame fleet 4, 3x2|newgame fleet 3 2 30|newgame fleet 3 2x3|heatmap 3|heatmap destroyer|go 100";
    for line in lines.split('|') {
        assert!(engine.ask(line).starts_with("error"), "{line}");
    }
}

#[test]
fn suggestions_go_by_meaning_and_are_commands() {
    let suggestions = [
        ("level 3", "setoption name Level value 3"),
        ("difficulty 3", "setoption name Level value 3"),
        ("set seed 7", "setoption name Seed value 7"),
        ("Verbose=on", "setoption name Verbose value true"),
        ("levle 3", "setoption name Level value 3"),
        ("size 10x10", "newgame size 10x10"),
        ("8x8", "newgame 8x8"),
        ("touch none", "newgame touch none"),
        ("russian", "newgame russian"),
        ("restart", "newgame"),
        ("random", "place"),
        ("shoot B7", "fire B7"),
        ("frie B8", "fire B8"),
        ("hint", "go"),
        ("mis", "miss"),
        ("back", "undo"),
        ("odds", "heatmap"),
        ("?", "help"),
        ("exit", "quit"),
    ];
    let mut engine = Engine::new();
    for (typed, meant) in suggestions {
        let reply = engine.ask(typed);
        assert!(
            reply.starts_with("error unknown")
                && reply.ends_with(&format!("did you mean {meant}?")),
            "{reply}"
        );
        assert!(!engine.ask(meant).starts_with("error"), "{meant}");
    }
    let mut engine = Engine::new();
    for unrelated in ["banana", "ship5x", "foo", "hello"] {
        assert!(
            engine.ask(unrelated).ends_with("help lists them"),
            "{unrelated}"
        );
    }
    assert!(
        engine
            .ask("fleet 5 4 3")
            .ends_with("send newgame fleet 5 4 3")
    );
    assert!(
        engine
            .ask("rules russian")
            .ends_with("send newgame russian")
    );
    assert!(
        engine
            .ask("newgame 8x8 rusian")
            .ends_with("did you mean russian?")
    );
}

#[test]
fn a_message_names_a_cell_as_it_was_typed() {
    let mut engine = Engine::new();
    engine.tell("B7 miss");
    let messages = [
        ("b-7 hit", "B7 has"),
        ("(1,6) hit", "1 6 has"),
        ("go nodes 5 cells B7", "B7 has"),
        ("K1 hit", "K1 is off"),
        ("10 0 hit", "10 0 is off"),
        ("place 0 8 h 5", "0 8 h 5 leaves"),
        ("place A9 h 5", "A9 h 5 leaves"),
    ];
    for (line, message) in messages {
        assert!(engine.ask(line).contains(message), "{line}");
    }
}

#[test]
fn help_fits_80_columns() {
    let help = common::tool("", "help\n").out;
    assert!(
        help.lines().count() > 40 && help.lines().all(|line| line.len() <= 80),
        "{help}"
    );
}

#[test]
#[cfg(feature = "tools")]
#[ignore = "needs tmux"]
fn at_a_terminal_a_line_can_be_edited_and_recalled() {
    let scratch = common::Scratch::new();
    let tmux = |arguments: &[&str]| {
        let mut tmux = std::process::Command::new("tmux");
        let output = tmux
            .arg("-S")
            .arg(scratch.path("tmux"))
            .args(arguments)
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let shows = |words: &str, times: usize| {
        (0..200).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            tmux(&["capture-pane", "-p"]).matches(words).count() >= times
        })
    };
    tmux(&["new-session", "-d", "env", common::BINARY]);
    assert!(shows("listening", 1));
    tmux(&["send-keys", "sready", "Home", "i", "Enter"]);
    let was_edited = shows("readyok", 1);
    tmux(&["send-keys", "Up", "Enter"]);
    let was_recalled = shows("readyok", 2);
    tmux(&["kill-server"]);
    assert!(was_edited && was_recalled);
}
