//! The standings and the records, for programs.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::stream::try_unfold;
use serde::Deserialize;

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
}

/// Sends the selected records, one to a line. Only games that are over are ever among them.
pub(super) async fn records(
    State(served): Shared,
    Query(selection): Query<Selection>,
) -> Result<Response, ArenaError> {
    let place = served.limits.downloads.take()?;
    let which = match selection {
        Selection { room: Some(id), .. } => Lines::OfRoom(id),
        Selection {
            bot: Some(name), ..
        } => Lines::OfBot(name),
        _ => Lines::Ladder,
    };
    let (store, asked) = (Arc::clone(&served.arena.store), which.clone());
    served
        .limits
        .ladder
        .run(move || store.tables().check_exists(&asked))
        .await?;
    let parts = try_unfold((0, place), move |(after, place)| {
        let (served, which) = (Arc::clone(&served), which.clone());
        async move {
            let store = Arc::clone(&served.arena.store);
            let lines = served
                .limits
                .ladder
                .run(move || store.tables().lines(&which, after))
                .await?;
            let text: String = lines.iter().flat_map(|(_, line)| [line, "\n"]).collect();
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
