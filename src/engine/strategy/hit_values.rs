//! What the hits of a volley are worth, in natural units of information.
//!
//! The numbers are round, and nearby ones play about as well. They are compared by
//! `dreadfish simulate --rules 'salvo 5 answers totals' --seed 1`, the same with `answers volley`,
//! and for `salvo afloat` by the paired match in docs/figures.md.

use crate::engine::rules::{Answering, Rules, Salvo};

#[derive(Clone, Copy)]
pub(super) struct HitValues {
    any_hit: f64,
    /// For the first hit on a ship, and to be divided by the square of its length: the hunt for
    /// the last small ship is what draws a game out.
    first_hit: f64,
    last_hit: f64,
}

impl HitValues {
    pub fn under(rules: &Rules) -> HitValues {
        let mut hit_values = HitValues {
            // Totals tell so little that a hit counts for more beside them.
            any_hit: if rules.answering() == Answering::Totals {
                2.5
            } else {
                0.5
            },
            // Crowded ships give each other away.
            first_hit: if rules.is_crowded() { 0.0 } else { 11.0 },
            last_hit: 0.0,
        };
        // A sinking costs the opponent a shot a turn, which is worth more than a short game.
        if rules.salvo() == Salvo::Afloat {
            hit_values.any_hit += 3.0;
            hit_values.first_hit /= 3.0;
            hit_values.last_hit = 4.0;
        }
        hit_values
    }

    /// On a ship of this `length`, of which so many cells are `intact`.
    pub fn of_a_hit(self, length: usize, intact: usize) -> f64 {
        let mut worth = self.any_hit;
        if intact == length {
            worth += self.first_hit / (length * length) as f64;
        }
        if intact == 1 {
            worth += self.last_hit;
        }
        worth
    }
}

#[test]
fn a_sinking_counts_for_more_only_where_it_shrinks_a_salvo() {
    let premium = |salvo| {
        let hit_values = HitValues::under(&Rules::CLASSIC.with_salvo(salvo));
        hit_values.of_a_hit(3, 1) - hit_values.of_a_hit(3, 2)
    };
    assert!(premium(Salvo::Afloat) > 0.0);
    assert_eq!(premium(Rules::CLASSIC.salvo()), 0.0);
}
