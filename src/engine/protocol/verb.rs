use crate::engine::text::named_enum;

named_enum! {
    /// The first word of a command, in the order of `help`.
    pub(crate) enum Verb {
        NewGame = "newgame",
        Rules = "rules",
        Place = "place",
        Fleet = "fleet",
        Fire = "fire",
        Go = "go",
        Stop = "stop",
        Result = "result",
        Position = "position",
        History = "history",
        Undo = "undo",
        HeatMap = "heatmap",
        Show = "show",
        Board = "board",
        Layouts = "layouts",
        Prior = "prior",
        State = "state",
        Why = "why",
        CheckFleet = "checkfleet",
        Presets = "presets",
        Save = "save",
        Restore = "restore",
        Incoming = "incoming",
        GameOver = "gameover",
        Opponent = "opponent",
        Reveal = "reveal",
        Profile = "profile",
        SetOption = "setoption",
        Ubi = "ubi",
        IsReady = "isready",
        Help = "help",
        Quit = "quit",
    }
}
