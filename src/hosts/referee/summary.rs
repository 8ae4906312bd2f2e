//! Sums up records in constant memory.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Value, json};

use super::record::Record;
use super::statistics::{Hypothesis, Sprt, rating};
use crate::engine::rules::Rules;
use crate::engine::text::join;
use crate::engine::text::printable;
use crate::hosts::client::FaultKind;
use crate::hosts::support::{Moments, table};

#[derive(Default)]
struct Standing {
    name: String,
    games: u64,
    wins: u64,
    forfeits: BTreeMap<FaultKind, u64>,
    first_forfeit: Option<String>,
    /// The shots needed to sink a whole fleet, play-out included.
    shots: Moments,
    fired: u64,
    struck: u64,
    micros: f64,
}

pub(crate) struct Summary {
    rules: Rules,
    games: u64,
    /// Games at a front end that ended with no winner.
    broken_off: u64,
    standings: Vec<Standing>,
    sprt: Option<Sprt>,
}

impl Summary {
    pub fn new(rules: Rules, setup: Option<&super::setup::Setup>) -> Summary {
        let engines = setup.into_iter().flat_map(|setup| &setup.engines);
        let standings = engines
            .map(|spec| Standing {
                name: spec.name.clone(),
                ..Standing::default()
            })
            .collect();
        Summary {
            rules,
            games: 0,
            broken_off: 0,
            standings,
            sprt: setup.and_then(|setup| setup.sprt),
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn add(&mut self, record: &Record) {
        let Some(winner) = record.winner else {
            self.broken_off += 1;
            return;
        };
        self.games += 1;
        for (side, name) in record.names.iter().enumerate() {
            let standing = self.standing(name);
            let fired = record.moves_by(side).count();
            let struck = record
                .moves_by(side)
                .filter(|turn| turn.answer.is_some_and(|answer| answer.struck()))
                .count();
            (standing.games, standing.wins) = (
                standing.games + 1,
                standing.wins + u64::from(side == winner),
            );
            (standing.fired, standing.struck) = (
                standing.fired + fired as u64,
                standing.struck + struck as u64,
            );
            standing.micros += record.micros[side] as f64;
            // Without a referee's play-out only winners finish, which would flatter the mean.
            if record.origin.is_some() && struck == record.rules.decks() {
                standing.shots.add(fired as f64);
            }
            if let Some(forfeit) = record.forfeit.as_ref().filter(|forfeit| forfeit.by == side) {
                *standing.forfeits.entry(forfeit.fault.kind).or_default() += 1;
                standing
                    .first_forfeit
                    .get_or_insert_with(|| forfeit.fault.reason.clone());
            }
        }
    }

    fn standing(&mut self, name: &str) -> &mut Standing {
        let index = self
            .standings
            .iter()
            .position(|standing| standing.name == name)
            .unwrap_or_else(|| {
                self.standings.push(Standing {
                    name: name.into(),
                    ..Standing::default()
                });
                self.standings.len() - 1
            });
        &mut self.standings[index]
    }

    /// The test, its log-likelihood ratio, and what it has accepted.
    fn test(&self) -> Option<(Sprt, f64, Option<Hypothesis>)> {
        let (test, first) = (self.sprt?, self.standings.first()?);
        let (wins, losses) = (first.wins, first.games - first.wins);
        Some((
            test,
            test.log_likelihood_ratio(wins, losses),
            test.accepted(wins, losses),
        ))
    }

    pub fn is_decided(&self) -> bool {
        matches!(self.test(), Some((.., Some(_))))
    }

    /// The wins so far, for a progress bar.
    pub fn score(&self) -> String {
        join(self.standings.iter().map(|standing| standing.wins), " - ")
    }

    fn ranked(&self) -> Vec<&Standing> {
        let mut ranked: Vec<&Standing> = self.standings.iter().collect();
        let score = |standing: &Standing| standing.wins as f64 / standing.games.max(1) as f64;
        ranked.sort_by(|a, b| score(b).total_cmp(&score(a)));
        ranked
    }

    /// Engines stay in the order in which they were given. What is not finite becomes `null`.
    pub fn to_json(&self) -> Value {
        let ranked = self.ranked();
        let engine = |standing: &Standing| {
            let [elo, low, high] = rating(standing.wins, standing.games);
            json!({
                "name": standing.name,
                "rank": ranked.iter().position(|other| other.name == standing.name).map(|index| index + 1),
                "games": standing.games,
                "wins": standing.wins,
                "forfeits": standing.forfeits.values().sum::<u64>(),
                "forfeits_by_kind": standing.forfeits,
                "first_forfeit": standing.first_forfeit,
                "elo": elo,
                "elo_interval": [low, high],
                "shots": {
                    "mean": standing.shots.mean(),
                    "error": standing.shots.error(),
                    "games": standing.shots.count,
                },
                "accuracy": standing.accuracy(),
                "ms_per_move": standing.millis_a_move(),
            })
        };
        let sprt = self.test().map(|(test, ratio, accepted)| {
            json!({
                "test": test,
                "llr": ratio,
                "bounds": test.bounds(),
                "accepted": accepted,
            })
        });
        let engines: Vec<Value> = self.standings.iter().map(engine).collect();
        json!({
            "version": 1,
            "rules": self.rules.to_string(),
            "games": self.games,
            "broken_off": self.broken_off,
            "engines": engines,
            "sprt": sprt,
        })
    }
}

impl Standing {
    fn accuracy(&self) -> f64 {
        self.struck as f64 / self.fired as f64
    }

    fn millis_a_move(&self) -> f64 {
        self.micros / 1e3 / self.fired as f64
    }

    fn row(&self, rank: usize) -> [String; 9] {
        let [elo, low, high] = rating(self.wins, self.games);
        let known = |count: u64, text: String| if count > 0 { text } else { "-".into() };
        [
            rank.to_string(),
            printable(&self.name),
            self.games.to_string(),
            self.wins.to_string(),
            known(self.games, format!("{elo:+.0} [{low:+.0}, {high:+.0}]")),
            self.shots.to_string(),
            known(self.fired, format!("{:.1}%", 100.0 * self.accuracy())),
            known(self.fired, format!("{:.3}", self.millis_a_move())),
            self.forfeits.values().sum::<u64>().to_string(),
        ]
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} {}, {}\n",
            self.games,
            if self.games == 1 { "game" } else { "games" },
            self.rules
        )?;
        let head = [
            "#",
            "Engine",
            "Games",
            "Wins",
            "Elo [95%]",
            "Shots",
            "Accuracy",
            "ms/move",
            "Forfeits",
        ]
        .map(String::from);
        let rows: Vec<_> = std::iter::once(head)
            .chain(
                (1..)
                    .zip(self.ranked())
                    .map(|(rank, standing)| standing.row(rank)),
            )
            .collect();
        writeln!(f, "{}", table(&rows, &[1]).join("\n"))?;
        writeln!(
            f,
            "\nShots are those needed to sink a whole fleet: the loser plays on until it has."
        )?;
        for standing in &self.standings {
            let name = printable(&standing.name);
            if standing.shots.count < standing.games {
                writeln!(
                    f,
                    "{name}: games not played out, and left out of its shots: {}. --log shows why.",
                    standing.games - standing.shots.count
                )?;
            }
            if let Some(reason) = &standing.first_forfeit {
                let kinds = join(
                    standing
                        .forfeits
                        .iter()
                        .map(|(kind, count)| format!("{kind} {count}")),
                    ", ",
                );
                writeln!(
                    f,
                    "{name} forfeited by {kinds}. The first time: {}",
                    printable(reason)
                )?;
            }
        }
        if self.broken_off > 0 {
            writeln!(f, "Games broken off, and not counted: {}.", self.broken_off)?;
        }
        let Some((test, ratio, accepted)) = self.test() else {
            return Ok(());
        };
        let ([lower, upper], verdict) = (
            test.bounds(),
            accepted.map_or("undecided".into(), |accepted| {
                format!("{accepted:?} accepted")
            }),
        );
        writeln!(
            f,
            "SPRT: log-likelihood ratio {ratio:.2}, bounds {lower:.2} and {upper:.2}: {verdict}."
        )
    }
}
