//! The standings and the records, for programs.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use futures_util::stream::try_unfold;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Shared;
use crate::games::arena::ArenaError;
use crate::games::page::read_rules;
use crate::hosts::arena::store::Lines;

#[derive(Deserialize)]
pub(super) struct WhichLadder {
    rules: Option<String>,
}

pub(super) async fn standings(
    State(served): Shared,
    Query(which): Query<WhichLadder>,
) -> Result<Response, ArenaError> {
    let rules = which.rules.as_deref().map(read_rules).transpose()?;
    let ladder = Arc::clone(&served.arena.ladder);
    let json = served
        .limits
        .ladder
        .run(move || ladder.standings().json(rules))
        .await?;
    Ok(([(CONTENT_TYPE, "application/json")], json).into_response())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Selection {
    bot: Option<String>,
    room: Option<String>,
    season: Option<u32>,
    r#final: Option<u32>,
}

/// Sends the page or the CSV of a final.
pub(super) async fn of_a_final(
    State(served): Shared,
    Path(file): Path<String>,
) -> Result<Response, ArenaError> {
    const PAGE_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
    let (number, kind) = file.split_once('.').unwrap_or_default();
    let number = number.parse().map_err(|_| ArenaError::NoSuchFinal)?;
    let store = Arc::clone(&served.arena.store);
    let (page, csv) = served
        .limits
        .ladder
        .run(move || store.tables().frozen_final(number))
        .await?;
    match kind {
        "html" => Ok(([(CONTENT_SECURITY_POLICY, PAGE_POLICY)], Html(page)).into_response()),
        "csv" => Ok(([(CONTENT_TYPE, "text/csv; charset=utf-8")], csv).into_response()),
        _ => Err(ArenaError::NoSuchFinal),
    }
}

/// Sends the selected records, one to a line. Only games that are over are ever among them.
pub(super) async fn records(
    State(served): Shared,
    Query(selection): Query<Selection>,
) -> Result<Response, ArenaError> {
    let place = served.limits.downloads.take()?;
    let store = Arc::clone(&served.arena.store);
    let select = move || {
        let tables = store.tables();
        let season = selection.season.map_or_else(|| tables.season(), Ok)?;
        let which = match selection {
            Selection { room: Some(id), .. } => Lines::OfRoom(id),
            Selection {
                r#final: Some(number),
                ..
            } => Lines::OfFinal(number),
            Selection {
                bot: Some(name), ..
            } => Lines::OfBot(season, name),
            _ => Lines::Ladder(season),
        };
        tables.check_exists(&which).map(|()| which)
    };
    let which = served.limits.ladder.run(select).await?;
    let parts = try_unfold((0, place), move |(after, place)| {
        let (served, which) = (Arc::clone(&served), which.clone());
        async move {
            let store = Arc::clone(&served.arena.store);
            let lines = served
                .limits
                .ladder
                .run(move || store.tables().lines(&which, after))
                .await?;
            // One damaged line would make `report` refuse the whole file.
            let sound = lines
                .iter()
                .filter(|(_, line)| serde_json::from_str::<IgnoredAny>(line).is_ok());
            let text: String = sound.flat_map(|(_, line)| [line, "\n"]).collect();
            Ok::<_, ArenaError>(lines.last().map(|&(last, _)| (text, (last, place))))
        }
    });
    let headers = [
        (CONTENT_TYPE, "application/jsonl"),
        (
            CONTENT_DISPOSITION,
            "attachment; filename=\"records.jsonl\"",
        ),
    ];
    Ok((headers, Body::from_stream(parts)).into_response())
}
