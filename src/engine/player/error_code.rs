use crate::engine::text::named_enum;

named_enum! {
    /// The kind of a refusal. `{}` prints the protocol's word for it.
    #[non_exhaustive]
    pub enum ErrorCode {
        /// No such command, option or preset.
        Unknown = "unknown",
        /// Malformed arguments.
        Syntax = "syntax",
        /// A cell off the board, or a value outside its limits.
        Range = "range",
        /// A cell that has been shot already.
        Repeat = "repeat",
        /// A ship that cannot lie there.
        Placement = "placement",
        /// The right command at the wrong moment.
        State = "state",
        /// Results that no legal fleet could give.
        Impossible = "impossible",
        /// A fleet that cannot be laid out on the board.
        Rules = "rules",
        /// A bounded search could not decide.
        Limit = "limit",
        /// A line over 64 KiB.
        TooLong = "toolong",
        /// Bytes that are not UTF-8.
        Encoding = "encoding",
        /// A file that cannot be read or written, or is damaged.
        File = "file",
        /// Rules that an engine cannot play. Dreadfish plays all rules.
        Unsupported = "unsupported",
    }
}
