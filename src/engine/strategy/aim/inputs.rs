//! The numbers that the fitted tables weigh, by name. Their order is that of the tables' weights.
//!
//! Most are scaled to lie between 0 and 2. A *live* cell is one where a ship may still be found.
//! A *relative* value is divided by the chance of the likeliest cell.

/// Defines a struct of numbers, with their count and an array of them in order.
macro_rules! inputs {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $number:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub(crate) struct $name {
            $($(#[$field_doc])* pub $field: $number,)*
        }

        impl $name {
            pub const COUNT: usize = [$(stringify!($field)),*].len();

            #[inline(always)]
            pub fn to_array(self) -> [f32; Self::COUNT] {
                [$(self.$field as f32),*]
            }
        }
    };
}

/// Hunts are described for this many of the shortest classes.
pub(super) const HUNTS: usize = 2;
/// All the inputs of a board, and all those of a cell: the general ones, then those of each hunt.
pub(crate) const BOARD_INPUTS: usize = BoardInputs::COUNT + HUNTS * HuntInputs::COUNT;
pub(crate) const CELL_INPUTS: usize = CellInputs::COUNT + HUNTS * HuntCellInputs::COUNT;

inputs! {
    /// The position as a whole.
    struct BoardInputs {
        /// Always one.
        bias: f64,
        /// How many ships have been hit and are still afloat.
        wounded_ships: f64,
        best_chance: f64,
        /// The number of live cells.
        room: f64,
        /// High when only a few live cells are left.
        scarcity: f64,
        /// The part of the live cells that hold a deck.
        crowding: f64,
        /// The part of the decks left that belong to wounded ships.
        wounded_part: f64,
        /// The mean chance of the cells that do hold a deck.
        concentration: f64,
        /// How many one-cell ships are afloat.
        singles: f64,
        /// The one-cell ships' part of all the ships afloat.
        single_part: f64,
        /// How many ships of more than one cell have not been hit.
        unfound_long_ships: f64,
        unfound_ships: f64,
        /// The part of the live cells that lie around ships.
        surrounding_part: f64,
        /// The shots that finding any ship takes, as a part of the live cells.
        cover_shots: f64,
        /// One if ships may not share a side.
        sides_apart: f64,
        /// One if ships may not meet at a corner either.
        corners_apart: f64,
    }
}

inputs! {
    /// The hunt for one short class. All inputs are zero if there is no such class.
    struct HuntInputs {
        /// How many ships of the class have not been hit.
        ships: f64,
        /// One for ships of two cells, and less for longer ones.
        shortness: f64,
        /// The shots that the hunt takes along the best diagonals, as a part of the live cells.
        diagonal_shots: f64,
        /// The shots that the hunt takes along its cover, as a part of the live cells.
        cover_shots: f64,
    }
}

inputs! {
    /// One cell.
    struct CellInputs {
        relative_chance: f64,
        chance: f64,
        /// The relative chance of a ship that has been hit.
        wounded: f64,
        /// The relative chance of a one-cell ship.
        single: f64,
        /// The relative chance of a ship that has not been hit.
        unfound: f64,
        /// The relative chance that the shot sinks a ship.
        sinks: f64,
        /// The live cells around the ship that lies here, if one does.
        surroundings: f64,
        /// The part of the four cells at this cell's sides that are live.
        live_sides: f64,
        live_corners: f64,
        /// The relative chance of unfound ships on the cells at this cell's sides.
        unfound_sides: f64,
        unfound_corners: f64,
        /// The decks of wounded ships to be expected on the eight cells around this cell.
        wounded_nearby: f64,
        /// The relative chance of one-cell ships on the eight cells around this cell.
        singles_nearby: f64,
        /// What the cover of all unfound ships holds here, against the most that it holds anywhere.
        cover: f64,
    }
}

inputs! {
    /// What one cell does for one hunt. All inputs but the first are scaled by the chance that the
    /// hunt is still on.
    struct HuntCellInputs {
        /// The relative chance that a ship of the class lies here.
        density: f64,
        /// The chance of the class here, against its greatest chance anywhere.
        density_of_most: f64,
        /// What the cover holds here after its first round, against the class's chance here.
        early_cover_gain: f64,
        /// What the cover holds here after its last round, against the class's chance here.
        cover_gain: f64,
        /// What the cover holds here, against the most that it holds anywhere.
        cover_of_most: f64,
        /// Near one only if a diagonal through the cell is among the very best.
        on_best_diagonal: f64,
        /// As `on_best_diagonal`, but more forgiving.
        on_good_diagonal: f64,
        /// Near one if both diagonals through the cell are good.
        on_two_good_diagonals: f64,
    }
}

inputs! {
    /// The few facts about the board that change how the inputs of a cell should be weighed. Each
    /// fact is measured from about its usual value, so that the weights for `usual` serve most
    /// positions.
    struct Context {
        /// Always one.
        usual: f32,
        /// Rises to one when a ship is wounded.
        chasing: f32,
        room: f32,
        single_part: f32,
        unfound_ships: f32,
        /// Rises to one when no ship is wounded, if ships may not share a side.
        hunting_apart: f32,
        /// The shortness of the shortest class that has a hunt.
        shortness: f32,
    }
}

/// The general inputs, followed by those of each hunt.
#[inline(always)]
pub(super) fn concatenate<const GENERAL: usize, const HUNT: usize, const ALL: usize>(
    general: [f32; GENERAL],
    hunts: [[f32; HUNT]; HUNTS],
) -> [f32; ALL] {
    let mut all = [0.0; ALL];
    all[..GENERAL].copy_from_slice(&general);
    all[GENERAL..].copy_from_slice(hunts.as_flattened());
    all
}

/// Maps 0, 1 and infinity to 0, 1 and 2.
#[inline(always)]
pub(super) fn saturate(value: f64) -> f64 {
    2.0 * value / (1.0 + value)
}
