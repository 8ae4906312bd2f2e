use super::command::Command;

#[test]
fn commands_print_as_they_parse() {
    let lines = r"ubi
        isready
        setoption name Level value 3
        setoption name Seed value random
        setoption name Seed value 18446744073709551615
        setoption name Threads value 2
        setoption name Placement value packed
        setoption name Prior value robust
        setoption name Notation value letters
        setoption name Verbose value true
        newgame size 3x9 fleet 3,1 touch corners again yes
        newgame tictactoe
        rules
        place
        place 0 0 h 5, 1 1 v 2
        place clear
        fleet
        fire 3 4
        go
        go nodes 5 cells 1 1, 2 2
        go infinite
        go movetime 18446744073709551615
        stop
        result hit
        result 1 2 sunk
        result 1 2 sunk 3
        result 1 2, 3 4 found hit
        position 0 0, 0 1 found; 1 1 found hit
        position
        position 0 0 miss, 1 1 sunk 1
        history
        undo
        undo fire
        undo result
        heatmap
        heatmap length 3
        heatmap ship 2
        heatmap carrier
        layouts 7
        go candidates 3
        state
        why
        checkfleet 0 0 h 2
        presets
        save
        restore 1 | newgame size 1x3 fleet 2 touch any again no | board ..o | fire 0 0 | end
        opponent Ann  B, Jr.
        reveal 0 0 h 2
        profile save C:\my files\é.txt
        profile load x
        profile off
        show
        help
        quit";
    for line in lines.lines().map(str::trim) {
        assert_eq!(line.parse::<Command>().unwrap().to_string(), line);
    }
}

#[cfg(feature = "tools")]
#[test]
fn replies_print_as_they_parse() {
    use super::reply::Info;
    use super::reply::Reply;

    let replies = "ubiok 1
        readyok
        ok
        ok loss
        rules size 1x1 fleet 1 touch any again no
        rules tictactoe
        fleet
        fleet 0 0 h 2, 4 4 v 3
        miss
        hit
        sunk 4
        bestshot 1 6
        bestshot 0 0 draw
        history 0 0 miss, 1 1 sunk 1
        heatmap exact layouts 123456789012345678901234567890123456789012345
        heatmap sampled samples 9 error 0.001000
        volley hit, miss
        bestshot 0 0, 1 1
        history 0 0, 0 1 found hit, miss; 1 1 found miss
        bye
        error state not now
        error future a new code";
    for line in replies.lines().map(str::trim) {
        assert_eq!(Info::read(line), None);
        assert_eq!(line.parse::<Reply>().unwrap().to_string(), line);
    }
    assert_eq!(
        "BESTSHOT  b7 depth 3".parse::<Reply>(),
        "bestshot 1 6".parse()
    );

    let infos = "info name A b
        info commands go quit
        info row 1 0.500000 1.000000
        info candidate 1 2 chance 0.250000 left 3.000
        info candidate 1 2 chance 0.250000 left 3.000 basis exact
        info progress time 250 depth 2 left 5.118 best 1 1
        info  x
        info";
    for line in infos.lines().map(str::trim) {
        assert_eq!(Info::read(line).unwrap().to_string(), line);
    }
}
