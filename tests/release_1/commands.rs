//! Every command, option and form of reply. `dialogue.txt` is in the form of protocol.md's samples.

use crate::common::{Engine, assert_replays};

#[test]
fn the_dialogue_replays() {
    assert_replays(include_str!("dialogue.txt"));
}

#[test]
fn the_handshake_lists_every_command_and_option_and_each_value_is_taken() {
    let commands = "newgame rules place fleet fire go stop result position history undo heatmap show opponent \
        reveal profile setoption ubi isready help quit";
    let options = [
        ("Level", "int default 9 min 1 max 9", "1 9"),
        (
            "Seed",
            "text default random",
            "0 18446744073709551615 random",
        ),
        ("Threads", "int default 1 min 1 max 65536", "65536 1"),
        (
            "Placement",
            "choice default auto",
            "auto uniform hidden human border central packed apart",
        ),
        (
            "Prior",
            "choice default auto",
            "uniform human robust hidden",
        ),
        ("Notation", "choice default numbers", "letters numbers"),
        ("Verbose", "bool default false", "true false"),
    ];
    let mut engine = Engine::new();
    assert_eq!(engine.ask("ubi"), "ubiok 1");
    let handshake = engine.infos.clone();
    let after = |start: &str| {
        handshake
            .iter()
            .find_map(|line| line.strip_prefix(start))
            .expect(start)
    };
    assert_eq!(after("info name "), "Dreadfish");
    assert_eq!(after("info version "), env!("CARGO_PKG_VERSION"));
    for command in commands.split_whitespace() {
        assert!(
            after("info commands ")
                .split(' ')
                .any(|word| word == command),
            "{command}"
        );
    }
    for (name, kind, values) in options {
        let choices = after(&format!("info option name {name} type {kind}"));
        for value in values.split(' ') {
            assert!(
                !kind.starts_with("choice") || choices.contains(&format!(" var {value}")),
                "{value}"
            );
            engine.tell(&format!("setoption name {name} value {value}"));
        }
    }
}
