use crate::engine::text::named_enum;

named_enum! {
    /// When the shots of a turn are answered.
    #[non_exhaustive]
    pub enum Answering {
        /// Each before the next is fired.
        Each = "each",
        /// All are called first, and then answered in that order.
        Volley = "volley",
        /// All are called first, and the answers do not say which shot each belongs to.
        Totals = "totals",
    }
}
