//! Who plays whom in which game.

use super::scorebook::{KeptFleets, NumberSet, PlayedRounds, Scorebook};
use crate::games::record::Setup;
use crate::games::side::{BySide, Side};

#[derive(Clone, Copy)]
pub(super) struct ScheduledGame {
    /// The game's number over the whole match, from 1.
    pub number: u64,
    /// The game's number among the games of its two engines, from 0.
    pub round: u64,
    /// The two engines, by their places in the set-up.
    pub engines: BySide<usize>,
    /// The game's place in the order of counting. `None` if it has been counted before, and is
    /// played again only for the engines to remember it.
    pub turn: Option<u64>,
}

impl ScheduledGame {
    pub fn first(self) -> Side {
        if self.round.is_multiple_of(2) {
            Side::A
        } else {
            Side::B
        }
    }
}

/// Games that one worker plays in a row.
pub(super) struct Job {
    pub games: Vec<ScheduledGame>,
    /// The fleets of a pair's first game, if the job starts with the second.
    pub kept_fleets: KeptFleets,
}

pub(super) type Jobs<'a> = Box<dyn Iterator<Item = Job> + Send + 'a>;

/// Two engines that are still in the match.
struct Rivals {
    /// Their place among all the pairings of the set-up.
    pairing: u64,
    engines: BySide<usize>,
    played: PlayedRounds,
}

/// The games that a match has yet to play. The pairings take turns, each with a *set*: one game,
/// a pair of them, or a series.
pub(super) struct Schedule {
    rivals: Vec<Rivals>,
    pairings: u64,
    rounds: u64,
    set_size: u64,
    shard: Shard,
    has_series: bool,
    used_indices: NumberSet,
}

impl Schedule {
    pub fn new(setup: &Setup, rounds: u64, shard: Shard, scorebook: &Scorebook) -> Schedule {
        let pairings = setup.pairings();
        let mut rivals = Vec::new();
        for (pairing, &engines) in (0..).zip(&pairings) {
            let names = Side::BOTH.map(|side| setup.engines[engines[side]].name.as_str());
            if !names.iter().any(|name| scorebook.is_withdrawn(name)) {
                let played = scorebook.played.between(names);
                rivals.push(Rivals {
                    pairing,
                    engines,
                    played,
                });
            }
        }
        Schedule {
            rivals,
            pairings: pairings.len() as u64,
            rounds,
            set_size: setup.series.map_or(1 + u64::from(setup.paired), u64::from),
            shard,
            has_series: setup.series.is_some(),
            used_indices: scorebook.played.indices.clone(),
        }
    }

    pub fn has_rivals(&self) -> bool {
        !self.rivals.is_empty()
    }

    /// The number of games, played or not. For a shard it may be a set too many.
    pub fn games_in_all(&self) -> u64 {
        (self.rivals.len() as u64 * self.rounds).div_ceil(self.shard.count)
    }

    pub fn games_played(&self) -> u64 {
        let played = self.rivals.iter().map(|rivals| &rivals.played.rounds);
        played.map(|rounds| rounds.count_below(self.rounds)).sum()
    }

    /// A job for each set that has games left to play.
    pub fn jobs(&self) -> Jobs<'_> {
        let laps = 0..self.rounds.div_ceil(self.set_size);
        let sets = laps.flat_map(|lap| self.rivals.iter().map(move |rivals| (lap, rivals)));
        let own_sets = sets.filter(|&(lap, rivals)| self.shard.holds(self.set_index(lap, rivals)));

        let mut turns = 0..;
        let mut free_indices = self.used_indices.missing();
        Box::new(own_sets.filter_map(move |(lap, rivals)| {
            let is_due = |game: &ScheduledGame| !rivals.played.rounds.contains(game.round);
            let mut games = self.games_of_set(lap, rivals);
            games.truncate(games.iter().rposition(is_due)? + 1);
            games.retain(|game| self.has_series || is_due(game));
            for game in games.iter_mut().filter(|game| is_due(game)) {
                game.turn = turns.next();
                // So a game's number is its place in the file, whoever has left or come late.
                if self.shard == Shard::WHOLE {
                    game.number = free_indices.next()? + 1;
                }
            }
            let kept_fleets = rivals.played.kept_fleets.get(&games.first()?.round);
            Some(Job {
                kept_fleets: kept_fleets.cloned().unwrap_or_default(),
                games,
            })
        }))
    }

    fn set_index(&self, lap: u64, rivals: &Rivals) -> u64 {
        lap * self.pairings + rivals.pairing
    }

    /// The games of a set, with the numbers that they have when every pairing is played.
    fn games_of_set(&self, lap: u64, rivals: &Rivals) -> Vec<ScheduledGame> {
        let first_round = lap * self.set_size;
        let size = self.set_size.min(self.rounds - first_round);
        let games_before = first_round * self.pairings + rivals.pairing * size;
        let game = |index| ScheduledGame {
            number: games_before + index + 1,
            round: first_round + index,
            engines: rivals.engines,
            turn: None,
        };
        (0..size).map(game).collect()
    }
}

/// One of `count` parts of a match, from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shard {
    pub number: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard {
        number: 1,
        count: 1,
    };

    /// Whether the `set` belongs to this shard. The sets are dealt to the shards in turn, and each
    /// deal starts one place further, which gives every shard both first moves.
    fn holds(self, set: u64) -> bool {
        (set + set / self.count) % self.count == self.number - 1
    }
}
