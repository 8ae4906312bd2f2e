use crate::engine::text::named_enum;

named_enum! {
    /// How closely two ships may lie.
    #[non_exhaustive]
    pub enum Touch {
        /// Side by side.
        Any = "any",
        /// Corner to corner, but sharing no side.
        Corners = "corners",
        /// With water all around each.
        None = "none",
    }
}
