//! What the commands mean in a game of Battleship.

use super::boards;
use super::command::{Command, Go, MapOf};
use super::error::CommandError;
use super::options::OutputOptions;
use super::reply::{Info, Reply, Response};
use crate::engine::player::{Engine, Error, SearchProgress, ShotRequest};
use crate::engine::rules::{Ship, Symbol};
use crate::engine::solver::Interrupt;
use crate::engine::strategy::{Basis, Precision, TOP_LEVEL};

/// How many shots `Verbose` lists when none were asked for by name.
const BEST_FEW: usize = 5;

/// A client's hold on a search while it runs. Any thread of the search may call either function.
#[derive(Clone, Copy)]
pub(crate) struct Watcher<'a> {
    pub stop: Interrupt<'a>,
    /// Takes a line that cannot wait for the response, without its line end.
    pub print: &'a (dyn Fn(&str) + Sync),
}

impl Watcher<'_> {
    pub const NONE: Watcher<'static> = Watcher {
        stop: &|| false,
        print: &|_| (),
    };
}

pub(super) fn execute(
    engine: &mut Engine,
    command: Command,
    output: OutputOptions,
    watcher: Watcher,
) -> Result<Response, CommandError> {
    Ok(match command {
        Command::Fire(cells) => Reply::Answers(engine.fire_volley(&cells)?).into(),
        Command::Go(arguments) => go(engine, &arguments, output, watcher)?,
        Command::HeatMap(ships) => heat_map(engine, ships)?,
        Command::Layouts(count) => {
            Reply::OK.after(engine.random_layouts(count)?.into_iter().map(Info::Layout))
        }
        Command::Rules => Reply::Rules(*engine.rules()).into(),
        Command::Fleet => Reply::Fleet(engine.fleet().to_vec()).into(),
        Command::History => history(engine),
        Command::Board(None) => board(engine),
        Command::Show => Reply::OK.after(boards::show(engine, output.notation)),
        Command::State => {
            Reply::State(engine.status()).after(boards::state(engine, output.notation))
        }
        Command::CheckFleet(ships) => check_fleet(engine, &ships)?,
        Command::Save => Reply::Save(Box::new(engine.save())).into(),
        other => {
            change(engine, other)?;
            Reply::OK.into()
        }
    })
}

/// Carries out the commands that are answered with `ok`.
fn change(engine: &mut Engine, command: Command) -> Result<(), CommandError> {
    Ok(match command {
        Command::Place(ships) if ships.is_empty() => engine.place(),
        Command::Place(ships) => engine.place_ships(&ships),
        Command::PlaceClear => engine.clear_ships(),
        Command::Result(volley) => engine.record_given(volley),
        Command::Position(volleys) => engine.set_results(None, &volleys),
        Command::Board(Some(picture)) => engine.set_picture(&picture),
        Command::Undo(shooter) => engine.undo(shooter),
        Command::Incoming(volley) => engine.hear_incoming(&volley),
        Command::GameOver(_) => {
            engine.hear_game_over();
            Ok(())
        }
        Command::PriorOfCells(weights) => engine.weigh_cells(&weights),
        Command::PriorOfFleets(fleets) => engine.fit_prior(&fleets),
        Command::PriorAdd(fleets) => engine.add_to_prior(&fleets),
        Command::PriorOff => {
            engine.clear_prior();
            Ok(())
        }
        Command::Reveal(ships) => engine.reveal(&ships),
        other => return Err(CommandError::NotAMove(Box::new(other))),
    }?)
}

fn go(
    engine: &mut Engine,
    go: &Go,
    output: OutputOptions,
    watcher: Watcher,
) -> Result<Response, Error> {
    let report =
        |progress: SearchProgress| (watcher.print)(&output.notation.show(Info::Progress(progress)));
    let mut request = ShotRequest::within(go.limit)
        .among(&go.cells)
        .stopped_by(watcher.stop);
    if let Some(shots) = go.shots {
        request = request.with_shots(shots);
    }
    if output.verbose {
        request = request.with_candidates(go.cells.len().max(BEST_FEW));
    }
    if output.reports_progress_of(go.limit) {
        request = request.reporting_to(&report);
    }
    if let Some(candidates) = go.candidates {
        request = request.with_candidates(candidates);
    }
    let best = engine.go(&request)?;

    // The estimate is of level 9's play, so other levels do not state it.
    let is_top_level = engine.options().level == TOP_LEVEL;
    let states_left = |basis| is_top_level && basis != Basis::Relative;
    // Under `Verbose` alone, a value that needs no warning keeps the line short.
    let states_basis =
        |basis| states_left(basis) && (basis != Basis::Exact || go.candidates.is_some());
    let infos = best.candidates.iter().map(|candidate| Info::Candidate {
        cell: candidate.cell,
        chance: candidate.chance,
        left: states_left(candidate.basis).then_some(candidate.left),
        basis: states_basis(candidate.basis).then_some(candidate.basis),
    });
    let turns = best.turns.filter(|_| is_top_level).map(Info::Turns);
    Ok(Reply::BestShot(best.cells, None).after(infos.chain(turns)))
}

fn heat_map(engine: &mut Engine, ships: MapOf) -> Result<Response, Error> {
    let map = match ships {
        MapOf::Fleet => engine.heat_map(),
        MapOf::Heads => engine.heat_map_of_heads(),
        MapOf::Length(length) => engine.heat_map_of_length(length),
        MapOf::Ship(name) => engine.heat_map_of_named(name),
    }?;
    let reply = match map.precision() {
        Precision::Exact { layouts } => Reply::ExactHeatMap {
            layouts: layouts.to_string(),
        },
        Precision::Sampled { samples, error } => Reply::SampledHeatMap { samples, error },
    };
    let rows = map.rows().enumerate();
    Ok(reply.after(rows.map(|(row, chances)| Info::Row(row, chances.to_vec()))))
}

fn history(engine: &Engine) -> Response {
    let reply = Reply::History(engine.seen().shot_list().volleys().collect());
    reply.after(engine.seen().picture().cloned().map(Info::Picture))
}

fn board(engine: &mut Engine) -> Response {
    let picture = engine.picture();
    let in_doubt = engine.seen().in_doubt();
    let undrawn = in_doubt.filter(|cell| picture.at(cell) == Symbol::Unshot);
    let note = (!undrawn.is_empty()).then(|| Info::Doubt(undrawn.cells().collect()));
    Reply::Board(picture).after(note)
}

fn check_fleet(engine: &Engine, ships: &[Ship]) -> Result<Response, Error> {
    let check = engine.check_fleet(ships)?;
    let flaws = check.flaws.into_iter().map(Info::Flaw);
    Ok(Reply::CheckFleet(check.verdict).after(flaws.chain([Info::Missing(check.missing_shapes)])))
}
