//! Who plays whom in which game.

use super::played::{KeptFleets, NumberSet, PlayedRounds};
use super::scorebook::Scorebook;
use crate::games::record::Setup;
use crate::games::side::{BySide, Side};

#[derive(Clone, Copy)]
pub(super) struct ScheduledGame {
    /// From 1, over the whole match.
    pub number: u64,
    /// From 0, among the games of its engines.
    pub round: u64,
    /// By their places in the set-up.
    pub engines: BySide<usize>,
    /// Its place in the order of counting, or `None` if it counts as soon as it ends.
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
pub(super) struct Job<'a> {
    pub games: Box<dyn Iterator<Item = ScheduledGame> + Send + 'a>,
    /// If it starts with the second game of a pair.
    pub kept_fleets: KeptFleets,
}

pub(super) type Jobs<'a> = Box<dyn Iterator<Item = Job<'a>> + Send + 'a>;

/// Two engines that are still in the match.
struct Rivals {
    /// Their place among all the pairings of the set-up.
    pairing: u64,
    engines: BySide<usize>,
    played: PlayedRounds,
}

/// The games that a match has yet to play. The pairings take turns, each with a *set*: one game,
/// or a pair of them.
pub(super) struct Schedule {
    rivals: Vec<Rivals>,
    pairings: u64,
    rounds: u64,
    set_size: u64,
    shard: Shard,
    is_learning: bool,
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
            set_size: if setup.paired { 2 } else { 1 },
            shard,
            is_learning: setup.learn,
            used_indices: scorebook.played.indices.clone(),
        }
    }

    pub fn has_rivals(&self) -> bool {
        !self.rivals.is_empty()
    }

    /// For a shard it may be a set too many.
    pub fn games_in_all(&self) -> u64 {
        (self.rivals.len() as u64 * self.rounds).div_ceil(self.shard.count)
    }

    pub fn games_played(&self) -> u64 {
        let played = self.rivals.iter().map(|rivals| &rivals.played.rounds);
        played.map(|rounds| rounds.count_below(self.rounds)).sum()
    }

    /// One for each set; with learning, one for each pairing.
    pub fn jobs(&self) -> Jobs<'_> {
        if self.is_learning {
            return Box::new(self.rivals.iter().map(|rivals| Job {
                games: Box::new(self.games_due(rivals, 0..self.rounds)),
                kept_fleets: KeptFleets::default(),
            }));
        }
        let laps = 0..self.rounds / self.set_size;
        let sets = laps.flat_map(|lap| self.rivals.iter().map(move |rivals| (lap, rivals)));
        let own_sets = sets.filter(|&(lap, rivals)| self.shard.holds(self.set_index(lap, rivals)));

        let mut turns = 0..;
        let mut free_indices = self.used_indices.missing();
        Box::new(own_sets.filter_map(move |(lap, rivals)| {
            let rounds = lap * self.set_size..(lap + 1) * self.set_size;
            let mut games: Vec<ScheduledGame> = self.games_due(rivals, rounds).collect();
            for game in &mut games {
                game.turn = turns.next();
                // So a game's number is its place in the file, whoever has left or come late.
                if self.shard == Shard::WHOLE {
                    game.number = free_indices.next()? + 1;
                }
            }
            let kept_fleets = rivals.played.kept_fleets.get(&games.first()?.round);
            Some(Job {
                kept_fleets: kept_fleets.cloned().unwrap_or_default(),
                games: Box::new(games.into_iter()),
            })
        }))
    }

    fn set_index(&self, lap: u64, rivals: &Rivals) -> u64 {
        lap * self.pairings + rivals.pairing
    }

    /// With the numbers that they have when every pairing is played.
    fn games_due(
        &self,
        rivals: &Rivals,
        rounds: std::ops::Range<u64>,
    ) -> impl Iterator<Item = ScheduledGame> {
        let due = rounds.filter(|&round| !rivals.played.rounds.contains(round));
        due.map(|round| {
            let set = self.set_index(round / self.set_size, rivals);
            ScheduledGame {
                number: set * self.set_size + round % self.set_size + 1,
                round,
                engines: rivals.engines,
                turn: None,
            }
        })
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

    /// Dealing each round from one place further gives every shard both first moves.
    fn holds(self, set: u64) -> bool {
        (set + set / self.count) % self.count == self.number - 1
    }
}
