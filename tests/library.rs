//! The library beside the protocol: the same calls give the same replies.

use crate::common;

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use common::{Scratch, command, finish};
use dreadfish::{
    Answer, Answering, Cell, Direction, Engine, ErrorCode, FleetStyle, FleetVerdict, Limit, Party,
    Picture, Prior, Rules, Salvo, SavedGame, Session, Ship, Shot, ShotRequest, Status, Tell, Touch,
    Volley,
};

fn read<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

#[test]
fn every_value_reads_what_it_prints() {
    fn check<T: FromStr<Err: Debug> + Display + PartialEq + Debug>(text: &str) {
        let value: T = read(text);
        assert_eq!(value.to_string(), text);
        assert_eq!(read::<T>(&format!("{value:#}").to_uppercase()), value);
        assert!(format!("{text} ! more").parse::<T>().is_err(), "{text}");
    }
    check::<Cell>("1 6");
    check::<Ship>("1 6 v 3");
    check::<Direction>("v");
    check::<Answer>("sunk 3 at 4 4 h");
    check::<Shot>("1 6 hit ship 2");
    check::<Volley>("1 6, 2 2 found hit, miss");
    check::<Rules>("size 4x5 fleet 3,1 touch none again no tell name salvo 2 answers totals");
    check::<Touch>("corners");
    check::<Tell>("wreck");
    check::<Salvo>("afloat");
    check::<Answering>("totals");
    check::<Prior>("robust");
    check::<FleetStyle>("packed");
    check::<Party>("opponent");
    check::<ErrorCode>("toolong");
    check::<Picture>("x.o/ss?");
    check::<SavedGame>(
        "1 | newgame size 1x3 fleet 2 touch any again no | result 0 0 found hit | end",
    );
    for limit in ["", "nodes 5", "movetime 20", "infinite"] {
        check::<Limit>(limit);
    }
    assert_eq!("A0".parse::<Cell>().unwrap_err().code(), ErrorCode::Range);
}

#[test]
fn an_engine_does_what_the_lines_do() {
    let scratch = Scratch::new();
    let mut session = Session::new();
    let mut engine = Engine::new();
    let mut send = |lines: &str| {
        let replies = lines.split("; ").map(|line| session.send(line));
        replies.last().unwrap()
    };
    send(
        "setoption Seed 4; setoption Prior human; setoption Placement packed; setoption Threads 2; opponent Ann",
    );
    engine.set_seed(4);
    engine.set_prior(Prior::Human);
    engine.set_fleet_style(FleetStyle::Packed);
    engine.set_threads(2);
    engine.select_opponent(Some("Ann")).unwrap();

    send("place; place clear; place; fire A1; position E5 hit, E6 miss, A1 miss; undo result");
    engine.place().unwrap();
    engine.clear_ships().unwrap();
    engine.place().unwrap();
    engine.fire(read("A1")).unwrap();
    engine
        .set_position(&["E5 hit", "E6 miss", "A1 miss"].map(read))
        .unwrap();
    engine.undo(Some(Party::Engine)).unwrap();

    let cells = ["E4", "D5", "J9"].map(read);
    let request = ShotRequest::within(Limit::Default)
        .among(&cells)
        .with_candidates(2);
    let lines = engine
        .go(&request)
        .unwrap()
        .candidates
        .into_iter()
        .map(|it| {
            format!(
                "info candidate {} chance {:.6} left {:.3} basis {}",
                it.cell, it.chance, it.left, it.basis
            )
        });
    assert_eq!(
        lines.collect::<Vec<_>>(),
        send("go candidates 2 cells E4, D5, J9")[..2]
    );
    assert_eq!(send("save"), [format!("save {}", engine.save())]);
    assert!(matches!(
        engine.status(),
        Status::Playing {
            turn: Some(Party::Opponent),
            ..
        }
    ));

    let layout = engine.random_layouts(1).unwrap().remove(0);
    assert_eq!(
        engine.check_fleet(&layout).unwrap().verdict,
        FleetVerdict::Complete
    );
    engine.reveal(&layout).unwrap();
    let reveal = send("layouts")[0].replace("info layout", "reveal");
    send(&format!(
        "{reveal}; profile save {}",
        scratch.path("lines").display()
    ));
    engine.save_profile(scratch.path("types")).unwrap();
    assert_eq!(scratch.read("lines"), scratch.read("types"));
    Engine::new().load_profile(scratch.path("types")).unwrap();
    assert_eq!(
        Engine::new()
            .save_profile(scratch.path("none"))
            .unwrap_err()
            .code(),
        ErrorCode::State
    );
    assert!(engine.select_opponent(Some("Ann\nend")).is_err());
}

#[test]
fn a_clone_plays_the_same_game_by_itself_and_debug_shows_no_ship() {
    let play = |mut engine: Engine| {
        while engine.winner().is_none() {
            let cell = engine.best_shot(Limit::Default).unwrap();
            let answer = engine.fire(cell).unwrap();
            engine.record(cell, answer).unwrap();
        }
        engine.save()
    };
    let mut engine = Engine::new();
    engine.place().unwrap();
    let shown = format!("{engine:?}");
    assert!(
        shown.contains("ships_placed: 5") && !shown.contains("Ship"),
        "{shown}"
    );
    let by_the_clone = play(engine.clone());
    assert!(engine.history().is_empty());
    assert_eq!(play(engine), by_the_clone);
}

/// The search could go on for hours.
#[test]
fn a_search_is_stopped_by_its_own_progress() {
    let mut engine = Engine::new();
    engine.set_prior(Prior::Uniform);
    engine.new_game(read("size 6x6 fleet 3")).unwrap();
    let has_reported = AtomicBool::new(false);
    let stop = || has_reported.load(Ordering::Relaxed);
    let report = |_| has_reported.store(true, Ordering::Relaxed);
    let request = ShotRequest::within(Limit::Time(Duration::MAX));
    let advice = engine
        .go(&request.stopped_by(&stop).reporting_to(&report))
        .unwrap();
    assert!(advice.cells.len() == 1 && stop());

    let mut session = Session::new();
    session.send("newgame size 6x6 fleet 3");
    session.send("setoption Verbose true");
    assert!(session.send("go infinite")[0].starts_with("error state"));
    let printed = Mutex::new(Vec::new());
    let stop = || !printed.lock().unwrap().is_empty();
    let print = |line: &str| printed.lock().unwrap().push(line.to_owned());
    let lines = session.send_watched("go infinite", Some(&stop), &print);
    assert!(lines.last().unwrap().starts_with("bestshot"));
    assert!(printed.lock().unwrap()[0].starts_with("info progress time "));
}

#[test]
fn a_session_answers_as_the_binary_does_and_takes_one_line_at_a_time() {
    let long = "x".repeat(70_000);
    let script = format!(
        "\u{feff}setoption Seed 2\r\n# note\n\nnewgame hasbro\nplace\nfire A1\ngo\nmiss\nheatmap\nnonsense\n{long}\nshow\nquit\n"
    );
    let mut session = Session::new();
    let lines: Vec<String> = script
        .split_inclusive('\n')
        .flat_map(|line| session.send(line))
        .collect();
    assert_eq!(
        lines,
        finish(&mut command(&[]), script)
            .out
            .lines()
            .collect::<Vec<_>>()
    );

    assert!(session.send("opponent Ann\nnewgame")[0].starts_with("error syntax"));
    assert_eq!(session.engine().history().len(), 1);
}
