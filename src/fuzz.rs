//! What the targets in `.ci/fuzz` assert. It is here because the parsers are private.

use std::io::Read;

use crate::engine::player::Limit;
use crate::engine::protocol::{
    Command, Info, LineReader, Reply, Session, Setting, Watcher, parse, profile_file,
};
use crate::engine::rules::{Fleet, Rules};
use crate::games::client::EngineSpec;
use crate::games::language::{Dialect, Language};
use crate::games::record::Record;
use crate::games::statistics::Sprt;

/// Larger boards are too slow to fuzz.
const LARGEST_AREA: usize = 36;

/// No parser panics, and whatever one accepts prints as something that it reads back the same.
pub fn parsers(input: &[u8]) {
    let _ = profile_file::read(input);
    let mut lines = LineReader::new(input);
    while let Ok(Some(line)) = lines.next() {
        let Ok(line) = line else { continue };
        if let Ok(command) = line.parse::<Command>() {
            assert_eq!(command.to_string().parse(), Ok(command));
        }
        if let Ok(reply) = line.parse::<Reply>() {
            assert!(reply.to_string().parse::<Reply>().is_ok(), "{reply}");
        }
        if let Ok(record) = Record::from_line(&line) {
            let copy = Record::from_line(&record.to_line()).unwrap();
            assert_eq!(copy.game.moves(), record.game.moves());
        }
        let (rules, ships) = line.split_once('|').unwrap_or(("", &line));
        if let (Ok(rules), Ok(ships)) = (parse::rules(rules), parse::ships(ships)) {
            let _ = Fleet::complete(rules, &ships);
        }
        let words: Vec<String> = line.split(' ').map(str::to_owned).collect();
        let _ = Info::read(&line);
        let _ = Dialect::from(Language::Russian).read_pieces(&line, &Rules::CLASSIC);
        let _ = Sprt::parse(&words);
        let _ = EngineSpec::parse(&[], &words);
    }
}

/// Every command gets one final line, and an engine that skips the refused ones answers the same.
pub fn session(input: &[u8]) {
    let mut hearing_all = Session::new();
    let mut hearing_accepted = Session::new();
    let opening = b"setoption name Seed value 1\nnewgame size 4x4 fleet 2,2,1\n";
    let mut lines = LineReader::new(opening.chain(input));
    while let Ok(Some(line)) = lines.next() {
        let mut read = hearing_all.read(line.clone());
        match &mut read.command {
            // These touch files, or cannot be repeated.
            Ok(
                Command::ProfileSave(_)
                | Command::ProfileLoad(_)
                | Command::Set(Setting::Seed(None)),
            ) => continue,
            Ok(Command::NewGame(rules)) if rules.area() > LARGEST_AREA => continue,
            Ok(Command::Restore(saved)) if saved.rules.area() > LARGEST_AREA => continue,
            Ok(Command::Go(go)) => go.limit = Limit::Default,
            _ => {}
        }
        let copy = read.command.as_ref().ok().cloned();
        let response = hearing_all.respond(read, Watcher::NONE);
        let text = hearing_all.write(&response);
        assert_eq!(
            text.lines()
                .filter(|line| !line.starts_with("info"))
                .count(),
            1
        );
        // Only `why` looks back at a refusal.
        if let Some(command) = copy
            && !matches!(response.reply, Reply::Refusal { .. } | Reply::Why(_))
        {
            let mut read = hearing_accepted.read(line);
            read.command = Ok(command);
            assert_eq!(hearing_accepted.respond(read, Watcher::NONE), response);
        }
    }
}

#[test]
fn the_seed_corpus_passes() {
    for entry in std::fs::read_dir("tests/stored").unwrap() {
        let seed = std::fs::read(entry.unwrap().path()).unwrap();
        parsers(&seed);
        session(&seed);
    }
}
