//! A diagnosis in words, for a terminal and a page alike.

use super::aim::{AimedShot, Blunder, PhaseFigures};
use super::dossier::Diagnosis;
use crate::engine::text::join;
use crate::games::statistics::Moments;

/// Lines under a heading, each a label and what is said of it.
pub(crate) struct FindingGroup {
    pub heading: String,
    pub lines: Vec<[String; 2]>,
}

fn line(label: impl ToString, text: impl ToString) -> [String; 2] {
    [label.to_string(), text.to_string()]
}

fn mean(moments: &Moments) -> f64 {
    moments.mean().unwrap_or_default()
}

impl Diagnosis {
    pub fn findings(&self) -> Vec<FindingGroup> {
        let all = [
            self.of_aim(),
            self.of_hiding(),
            self.of_worst_games(),
            self.of_blunders(),
        ];
        all.into_iter()
            .filter(|finding| !finding.lines.is_empty())
            .collect()
    }

    fn of_aim(&self) -> FindingGroup {
        let aim = &self.aim;
        if aim.games == 0 {
            let lines = vec![line("Shots", "it has fired none")];
            return FindingGroup {
                heading: "Aim".into(),
                lines,
            };
        }
        let mut lines = Vec::new();
        if aim.shots.count > 0 {
            let par = self
                .par
                .map(|par| format!(", where best play needs about {par:.1}"));
            lines.push(line(
                "Shots to sink a fleet",
                format!("{:.1}{}", aim.shots, par.unwrap_or_default()),
            ));
        }
        let phase =
            |phase: &PhaseFigures| format!("{:.1}, in {:.1} shots", phase.lost, mean(&phase.shots));
        let unfinished = aim.games - aim.shots.count;
        if unfinished > 0 {
            let text = format!("{unfinished}, which count below as far as they went");
            lines.push(line("Games that it did not finish", text));
        }
        lines.push(line("Lost hunting for ships", phase(&aim.hunting)));
        lines.push(line("Lost finishing hit ships", phase(&aim.finishing)));
        lines.push(line(
            "Shots where nothing could be",
            format!("{:.1}", aim.hopeless_shots),
        ));
        if mean(&aim.repeated_shots) > 0.0 {
            lines.push(line("Repeated shots", format!("{:.1}", aim.repeated_shots)));
        }
        if mean(&aim.ungraded_volleys) > 0.0 {
            lines.push(line(
                "Volleys whose loss is not known",
                format!("{:.1}", aim.ungraded_volleys),
            ));
        }
        FindingGroup {
            heading: format!("Aim, in shots a game (games reviewed: {})", aim.games),
            lines,
        }
    }

    fn of_hiding(&self) -> FindingGroup {
        let mut lines = Vec::new();
        if let Some(hiding) = &self.hiding {
            lines.push(line("Its fleets", format!("{:.1}", hiding.shots)));
            if hiding.studied > 0 {
                let label = format!("Its fleets, after seeing {}", hiding.studied);
                lines.push(line(label, format!("{:.1}", hiding.shots_after_study)));
            }
            lines.push(line(
                "Fleets placed at random",
                format!("{:.1}", hiding.shots_at_uniform_fleets),
            ));
            lines.push(line(
                "Different fleets",
                format!("{} of {}", hiding.distinct_fleets, hiding.fleets),
            ));
        }
        FindingGroup {
            heading: "Hiding, in the shots that Dreadfish needs (more is better)".into(),
            lines,
        }
    }

    fn of_worst_games(&self) -> FindingGroup {
        let lines = self.aim.games_worth_a_look().map(|bad| {
            line(
                format!("Game {}", bad.game.place),
                format!("{:.1} lost of {}", bad.lost, bad.shots),
            )
        });
        FindingGroup {
            heading: "Worst games, in shots".into(),
            lines: lines.collect(),
        }
    }

    fn of_blunders(&self) -> FindingGroup {
        let describe = |blunder: &Blunder| {
            let place = &blunder.game.place;
            let Blunder { number, lost, .. } = blunder;
            let [played, best] =
                [&blunder.played, &blunder.best].map(|shots| join(shots.iter().map(aimed), ", "));
            line(
                format!("Game {place}, move {number}"),
                format!("{played} lost {lost:.1}; best was {best}"),
            )
        };
        FindingGroup {
            heading: "Worst blunders, with the chances to hit".into(),
            lines: self.aim.blunders.iter().map(describe).collect(),
        }
    }
}

/// The shot's cell by its name on the board, as a review gives it, and its chance to hit.
fn aimed(shot: &AimedShot) -> String {
    format!("{:#} ({:.0}%)", shot.cell(), 100.0 * shot.chance)
}
