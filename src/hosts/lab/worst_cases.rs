//! Times the hardest cases that are known, beside the time that each is promised to stay within.

use std::io::Write;
use std::time::Duration;

use super::times::Times;
use crate::engine::player::{Engine, Error, Limit, ShotRequest};
use crate::engine::protocol::parse;
use crate::engine::rules::{Rules, Shooter};
use crate::engine::strategy::{DENSITY_LEVEL, Prior, TOP_LEVEL};
use crate::engine::text::Named;
use crate::hosts::failure::Failure;
use crate::hosts::output::in_columns;

const LONG_SHIPS: &str = "size 20x20 fleet 15,12,10,9,8,7";
const MANY_SHIPS: &str = "size 12x12 fleet 5,5,4,4,4,3,3,3,3,3,3,2,2,2,2,2,2,2,1,1,1,1,1,1,1";
const EVERY_LENGTH: &str = "size 26x26 fleet 20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1";
const WIDE_SWEEP: &str = "fleet 7,6,5,4,3,2,1 touch corners";
const TIGHT_FLEET: &str = "fleet 5,4,4,3,3,3,2,2,2,2,1,1,1,1,1 touch corners";
const UNTOLD_TOTALS: &str = "german tell hits salvo 8 answers totals";

const CASES: [WorstCase; 11] = [
    WorstCase::new(Task::GoWithin(5), "classic").after_games(100),
    WorstCase::new(Task::GoWithin(5), "size 15x15").after_games(100),
    WorstCase::new(Task::GoWithin(10), EVERY_LENGTH).with_robust_prior(),
    WorstCase::new(Task::Go, LONG_SHIPS),
    WorstCase::new(Task::Go, MANY_SHIPS),
    WorstCase::new(Task::Go, "german"),
    WorstCase::new(Task::HeatMap, WIDE_SWEEP),
    WorstCase::new(Task::HeatMap, WIDE_SWEEP).with_robust_prior(),
    WorstCase::new(Task::HeatMap, UNTOLD_TOTALS),
    WorstCase::new(Task::Place, TIGHT_FLEET),
    WorstCase::new(Task::Place, EVERY_LENGTH),
];

#[derive(Clone, Copy)]
enum Task {
    Go,
    /// `go` with a time limit, in milliseconds.
    GoWithin(u64),
    HeatMap,
    Place,
}

struct WorstCase {
    task: Task,
    rules: &'static str,
    prior: Prior,
    /// The number of games in the opponent's profile.
    past_games: u64,
}

pub(crate) fn time_all(output: &mut impl Write) -> Result<(), Failure> {
    let heading = [
        "command",
        "prior",
        "past games",
        "worst ms",
        "promised",
        "rules",
    ];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for case in CASES {
        let rules = parse::rules(case.rules).map_err(Failure::other)?;
        rows.push(vec![
            case.task.command(),
            case.prior.name().into(),
            case.past_games.to_string(),
            format!("{:.1}", case.time(rules)?.worst_millis()),
            case.task.promised_millis().to_string(),
            case.rules.into(),
        ]);
    }
    for line in in_columns(&rows, &[0, 1, 5]) {
        writeln!(output, "{line}")?;
    }
    Ok(())
}

impl WorstCase {
    const fn new(task: Task, rules: &'static str) -> WorstCase {
        WorstCase {
            task,
            rules,
            prior: Prior::Auto,
            past_games: 0,
        }
    }

    const fn after_games(self, past_games: u64) -> WorstCase {
        WorstCase { past_games, ..self }
    }

    const fn with_robust_prior(self) -> WorstCase {
        let prior = Prior::Robust;
        WorstCase { prior, ..self }
    }

    /// Times the task in the positions of a game that level 8 plays.
    fn time(&self, rules: Rules) -> Result<Times, Error> {
        let mut engine = Engine::new();
        engine.set_seed(1);
        engine.set_level(DENSITY_LEVEL)?;
        engine.set_prior(self.prior);
        if self.past_games > 0 {
            engine.select_opponent(Some("itself"))?;
        }
        for _ in 0..self.past_games {
            engine.new_game(rules)?;
            engine.place()?;
            let fleet = engine.fleet().to_vec();
            engine.sink(&fleet, Engine::usual_move)?;
        }
        engine.new_game(rules)?;
        let mut timed = engine.clone();
        timed.set_level(TOP_LEVEL)?;
        let mut times = Times::default();
        times.time(|| self.task.run(&mut timed))?;
        let mut turns = 0;
        engine.place()?;
        let fleet = engine.fleet().to_vec();
        engine.sink(&fleet, |engine| {
            let cells = engine.usual_move()?;
            timed.hear(&engine.seen().answers_to(cells.clone(), &fleet));
            turns += 1;
            if self.task.is_timed_after(turns) && !timed.seen().is_over() {
                times.time(|| self.task.run(&mut timed))?;
            }
            Ok::<_, Error>(cells)
        })?;
        Ok(times)
    }
}

impl Task {
    fn run(self, engine: &mut Engine) -> Result<(), Error> {
        let go = |engine: &mut Engine, limit| engine.go(&ShotRequest::within(limit)).map(drop);
        match self {
            Task::Go => go(engine, Limit::Default),
            Task::GoWithin(millis) => go(engine, Limit::Time(Duration::from_millis(millis))),
            Task::HeatMap => engine.heat_map().map(drop),
            Task::Place => engine.place(),
        }
    }

    /// Whether the task is timed again after so many `turns`. Every task is timed at the start.
    fn is_timed_after(self, turns: usize) -> bool {
        match self {
            Task::Go | Task::GoWithin(_) => true,
            Task::HeatMap => turns.is_power_of_two(),
            Task::Place => false,
        }
    }

    fn command(self) -> String {
        match self {
            Task::Go => "go".into(),
            Task::GoWithin(millis) => format!("go movetime {millis}"),
            Task::HeatMap => "heatmap".into(),
            Task::Place => "place".into(),
        }
    }

    fn promised_millis(self) -> u64 {
        match self {
            Task::Go => 50,
            Task::GoWithin(millis) => millis + 1,
            Task::HeatMap => 2000,
            Task::Place => 200,
        }
    }
}
