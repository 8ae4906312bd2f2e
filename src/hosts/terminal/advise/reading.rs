//! From the cells and answers of a typed line to the edits that it asks for.

use crate::engine::player::{AnswerWord, Error as EngineError, Explanation, GivenAnswer};
use crate::engine::protocol::parse::Piece;
use crate::engine::rules::{Answer, Cell, Rules, ShotError, Volley};
use crate::games::analysis::{Edit, EditError, Position, Suspicion};
use crate::games::language::volleys_of;

/// Why what a person has said is not taken.
pub(super) enum Objection {
    /// There is no telling which answer goes with which cell.
    Unpaired,
    VolleySize {
        found: usize,
        due: usize,
    },
    Edit(EditError),
    /// The engine's refusal, with its explanation and the slip that may lie behind it.
    Refused(EngineError, Option<Explanation>, Option<Suspicion>),
}

impl<E: Into<EditError>> From<E> for Objection {
    fn from(error: E) -> Objection {
        Objection::Edit(error.into())
    }
}

/// Edits that wait to be told which of several answers was meant.
pub(super) struct Question {
    pub edits: Vec<Edit>,
    pub why: Explanation,
}

impl Question {
    /// The edits with the answer that `line` picks: by its number alone, or in the words of
    /// `pieces`.
    pub fn settled_by(self, line: &str, pieces: &[Piece], rules: &Rules) -> Option<Vec<Edit>> {
        let Question { mut edits, why } = self;
        let number: Option<usize> = line.trim_matches(['.', '#']).parse().ok();
        let is_picked = |choice: &&Answer| match pieces {
            [Piece::Answer(given)] => given
                .meanings(&why.cells, rules)
                .is_ok_and(|all| all.contains(choice)),
            _ => {
                number.is_some()
                    && number
                        == choice
                            .ship_number()
                            .map(usize::from)
                            .or(choice.sunk_length())
            }
        };
        let picked: Vec<&Answer> = why.choices.iter().filter(is_picked).collect();
        // Several wrecks of one length leave a further question.
        let choice = match (&picked[..], pieces) {
            ([], _) => return None,
            ([only], _) => GivenAnswer::from(**only),
            (_, [Piece::Answer(given)]) => *given,
            _ => GivenAnswer {
                length: number.map(|length| length as u8),
                ..GivenAnswer::bare(AnswerWord::Sunk)
            },
        };
        let volleys = edits.iter_mut().filter_map(|edit| match edit {
            Edit::Add(volley) | Edit::Correct(volley) => Some(volley),
            _ => None,
        });
        let (_, vague) = volleys
            .flat_map(|Volley { cells, answers }| cells.iter().zip(answers))
            .find(|(cell, given)| {
                why.cells.contains(cell)
                    && given.word == choice.word
                    && given.whole_under(rules.tell()).is_none()
            })?;
        *vague = choice;
        Some(edits)
    }
}

/// The edits that the `pieces` of a line ask for. Answers without cells are to the `aimed` cells,
/// which are as many as a move has. An answer for a cell that has one already is a correction.
pub(super) fn edits_in(
    pieces: &[Piece],
    aimed: &[Cell],
    position: &Position,
) -> Result<Vec<Edit>, Objection> {
    let rules = &position.rules;
    let told = paired(pieces, aimed)?;
    let has_counts = pieces
        .iter()
        .any(|piece| matches!(piece, Piece::Several(..)));
    for part in &told {
        check_answers(part, has_counts, rules.has_totals())?;
    }
    let cells: Vec<Cell> = told.iter().flat_map(|part| part.cells.clone()).collect();
    if let Some(index) = (0..cells.len()).find(|&at| cells[..at].contains(&cells[at])) {
        return Err(ShotError::Twice(cells[index]).into());
    }

    let mut edits = Vec::new();
    let mut new = Volley {
        cells: Vec::new(),
        answers: Vec::new(),
    };
    for part in told {
        let corrects_a_volley = part
            .cells
            .iter()
            .any(|&cell| position.place_of(cell).is_some());
        let corrects_the_picture = part
            .cells
            .iter()
            .any(|&cell| position.pictured(cell).is_some());
        let shots = match rules.has_totals() {
            // Totals belong to all their cells together.
            true if corrects_a_volley || !corrects_the_picture => vec![part],
            _ => one_for_each(part)?,
        };
        for mut shot in shots {
            if shot.cells.iter().any(|&cell| position.has(cell)) {
                edits.push(Edit::Correct(shot));
            } else {
                new.cells.append(&mut shot.cells);
                new.answers.append(&mut shot.answers);
            }
        }
    }

    let found = new.cells.len();
    let due = aimed.len();
    if rules.has_volleys() && found > 0 && due > 0 && found != due && new.answers.len() <= found {
        return Err(Objection::VolleySize { found, due });
    }
    edits.push(Edit::Add(new));
    Ok(edits)
}

/// Checks that the answers can be matched to their cells. A count says nothing of the order. Under
/// totals the misses may be left out, but whoever names some misses may have left the hits out
/// instead.
fn check_answers(
    told: &Volley<GivenAnswer>,
    has_counts: bool,
    has_totals: bool,
) -> Result<(), Objection> {
    let Volley { cells, answers } = told;
    let are_alike = answers.iter().all(|answer| *answer == answers[0]);
    if has_counts && !are_alike && !has_totals {
        return Err(Objection::Unpaired);
    }
    let names_misses = answers.iter().any(|answer| answer.word == AnswerWord::Miss);
    let is_one_word = answers.len() == 1 && !has_counts;
    if names_misses && !is_one_word && answers.len() != cells.len() {
        return Err(wrong_count(told));
    }
    Ok(())
}

fn wrong_count(told: &Volley<GivenAnswer>) -> Objection {
    Objection::Edit(EditError::AnswerCount {
        cells: told.cells.len(),
        answers: told.answers.len(),
    })
}

/// The cells with their answers. Answers without cells are to the `aimed` cells.
fn paired(pieces: &[Piece], aimed: &[Cell]) -> Result<Vec<Volley<GivenAnswer>>, Objection> {
    let mut pieces = pieces.to_vec();
    if pieces.iter().all(|piece| piece.cell().is_none()) {
        pieces.extend(aimed.iter().copied().map(Piece::Cell));
    }
    volleys_of(&pieces).ok_or(Objection::Unpaired)
}

/// Splits a volley into single shots. One `miss` will do for several cells. One `hit` would not say
/// whether it is meant for all.
fn one_for_each(mut told: Volley<GivenAnswer>) -> Result<Vec<Volley<GivenAnswer>>, Objection> {
    if let [only] = told.answers[..]
        && only.word == AnswerWord::Miss
    {
        told.answers = vec![only; told.cells.len()];
    }
    if told.answers.len() != told.cells.len() {
        return Err(wrong_count(&told));
    }
    Ok(told.one_by_one().collect())
}
