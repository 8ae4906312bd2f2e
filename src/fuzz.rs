//! What the targets in `.ci/fuzz` assert. It is here because the parsers are private.

use crate::engine::protocol::{Command, Go, LineReader, Reply, Session, parse, profile_file};
use crate::engine::rules::Fleet;
use crate::hosts::client::EngineSpec;
use crate::hosts::referee::record::Record;
use crate::hosts::referee::statistics::Sprt;

/// No parser panics, and whatever one accepts prints as something that it reads back the same.
pub fn parsers(input: &[u8]) {
    let _ = profile_file::read(input);
    let mut lines = LineReader::new(input);
    while let Ok(Some((line, _))) = lines.next() {
        let Ok(line) = line else { continue };
        if let Ok(command) = parse::command(&line) {
            assert_eq!(parse::command(&command.to_string()), Ok(command));
        }
        if let Ok(reply) = parse::reply(&line).map(|reply| reply.to_string()) {
            assert!(parse::reply(&reply).is_ok(), "{reply}");
        }
        if let Ok(record) = Record::from_line(&line) {
            assert_eq!(
                Record::from_line(&record.to_line()).map(|copy| copy.moves),
                Ok(record.moves)
            );
        }
        let (rules, ships) = line.split_once('|').unwrap_or(("", &line));
        if let (Ok(rules), Ok(ships)) = (parse::rules(rules), parse::ships(ships)) {
            let _ = Fleet::complete(rules, &ships);
        }
        let words: Vec<String> = line.split(' ').map(str::to_owned).collect();
        let _ = (
            parse::info(&line),
            Sprt::parse(&words),
            EngineSpec::parse_all(&[words]),
        );
    }
}

/// Every command gets one final line, and an engine that skips the refused ones answers the same.
pub fn session(input: &[u8]) {
    const LARGEST_BOARD: usize = 36;
    let mut sessions = [Session::default(), Session::default()];
    let opening = b"setoption name Seed value 1\nnewgame size 4x4 fleet 2,2,1\n";
    let mut lines = LineReader::new(std::io::Read::chain(&opening[..], input));
    while let Ok(Some((line, _))) = lines.next() {
        let command = match sessions[0].read(line) {
            // These touch files, cannot be repeated, or are too slow to fuzz.
            Ok(
                Command::ProfileSave(_)
                | Command::ProfileLoad(_)
                | Command::Set(crate::engine::player::Setting::Seed(None)),
            ) => continue,
            Ok(Command::NewGame(rules)) if rules.area() > LARGEST_BOARD => continue,
            Ok(Command::Go(go)) => Ok(Command::Go(Go {
                cells: go.cells,
                ..Go::default()
            })),
            other => other,
        };
        let ((infos, reply), mut text) =
            (sessions[0].respond(command.clone(), &|| false), Vec::new());
        assert!(sessions[0].write(&infos, &reply, &mut text).is_ok());
        assert_eq!(
            String::from_utf8_lossy(&text)
                .lines()
                .filter(|line| !line.starts_with("info"))
                .count(),
            1
        );
        if !matches!(reply, Reply::Error { .. }) {
            assert_eq!(sessions[1].respond(command, &|| false), (infos, reply));
        }
    }
}

#[test]
fn the_seed_corpus_passes() {
    for seed in std::fs::read_dir("tests/stored")
        .unwrap()
        .map(|entry| std::fs::read(entry.unwrap().path()).unwrap())
    {
        parsers(&seed);
        session(&seed);
    }
}
