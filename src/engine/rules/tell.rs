use crate::engine::text::named_enum;

named_enum! {
    /// What a hit gives away.
    #[non_exhaustive]
    pub enum Tell {
        /// `hit`, and at a ship's last cell `sunk 3`.
        Length = "length",
        /// `hit`, and at a ship's last cell `sunk 3 at 4 4 h`.
        Wreck = "wreck",
        /// `hit ship 4`, and at a ship's last cell `sunk 3 ship 4`.
        Name = "name",
        /// `hit`, and at a ship's last cell `sunk`.
        Sunk = "sunk",
        /// `hit`, whether the ship sinks or not.
        Hits = "hits",
    }
}
