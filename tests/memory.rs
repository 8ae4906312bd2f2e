//! Nothing that a client sends makes the engine's memory grow.
#![cfg(target_os = "linux")]

use crate::common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

fn peak_kilobytes(child: &Child) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    status
        .lines()
        .find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim()
                .strip_suffix(" kB")?
                .parse()
                .ok()
        })
        .unwrap()
}

#[test]
fn a_hundred_thousand_commands_leave_memory_flat() {
    let round = "newgame size 5x5 fleet 3,2\nplace\nfire 1 1\ngo\nmiss\nundo\nposition 0 0 hit, 2 2 miss\nhistory\n\
        fleet\nfire 9 9\n";
    let rare = "setoption name Level value 9\nprofile off\ngo\nheatmap\nshow\nsetoption name Level value 8\n\
        opponent Ann\nubi\nrules\nnonsense\n";
    let mut engine = common::Engine::new();
    let block = rare.to_owned() + &round.repeat(99);
    let peak_after = |engine: &mut common::Engine, blocks: usize| {
        for _ in 0..blocks {
            engine.input.write_all(block.as_bytes()).unwrap();
            assert_eq!(
                (0..1000)
                    .filter(|_| engine.reply().starts_with("error"))
                    .count(),
                100
            );
        }
        peak_kilobytes(&engine.child)
    };
    let early = peak_after(&mut engine, 20);
    let late = peak_after(&mut engine, 80);
    assert!(late < early + 256, "{early} kB, then {late} kB");
}

#[test]
fn a_line_of_a_gigabyte_is_refused_under_a_memory_cap() {
    let mut capped = Command::new("sh");
    capped
        .args(["-c", "ulimit -v 262144; exec \"$0\"", common::BINARY])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = capped.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let megabyte = vec![b'x'; 1 << 20];
    for _ in 0..1024 {
        input.write_all(&megabyte).unwrap();
    }
    input.write_all(b"\nisready\nquit\n").unwrap();
    let replies: Vec<String> = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .collect();
    assert!(child.wait().unwrap().success() && replies[0].starts_with("error toolong"));
    assert_eq!(replies[1..], ["readyok", "bye"]);
}

#[test]
fn the_widest_sweeps_stay_within_256_megabytes() {
    let mut engine = common::Engine::new();
    engine.tell("newgame fleet 7,6,5,4,3,2,1 touch corners");
    engine.tell("B3 miss");
    assert!(engine.ask("heatmap").starts_with("heatmap"));
    let peak = peak_kilobytes(&engine.child);
    // With less than the lower bound, this position would no longer try the limit.
    assert!((32 << 10..256 << 10).contains(&peak), "{peak} kB");
}

#[test]
fn a_client_that_writes_faster_than_it_reads_is_held_back() {
    const REPLIES: usize = 20_000;
    const LINES_AT_ONCE: usize = 200;
    let mut child = common::command(&[]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let writer = std::thread::spawn(move || {
        let lines = b"help\n".repeat(LINES_AT_ONCE);
        (0..100_000)
            .take_while(|_| input.write_all(&lines).is_ok())
            .count()
            * LINES_AT_ONCE
    });
    // A reply is hundreds of times as long as its command, so the writer gets as far ahead as it may.
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    let replies = output
        .by_ref()
        .map(Result::unwrap)
        .filter(|line| line == "ok");
    assert_eq!(replies.take(REPLIES).count(), REPLIES);
    let peak = peak_kilobytes(&child);
    child.kill().and_then(|()| child.wait()).unwrap();

    // A full pipe alone holds 13,000 of these lines.
    let lines_ahead = writer.join().unwrap() - REPLIES;
    assert!((10_000..400_000).contains(&lines_ahead), "{lines_ahead}");
    assert!(peak < 32 << 10, "{peak} kB");
}
