//! A program that uses every public item.

use std::collections::BTreeSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use dreadfish::{
    Answer, Cell, Count, Direction, Engine, Error, ErrorCode, HeatMap, Limit, Precision, Rules,
    RulesError, Ship, Shot, Touch, serve,
};

fn cell(row: usize, col: usize) -> Cell {
    Cell::new(row, col).unwrap()
}

/// The compiler checks this: it only has to build.
const _: () = {
    const fn shared<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    const fn value<T: Copy + Debug + Eq + Hash>() {}
    const fn ordered<T: Ord>() {}
    const fn shown<T: Display>() {}
    const fn defaulted<T: Default>() {}
    const fn failure<T: std::error::Error + Clone + Eq>() {}
    const fn limit<T: Copy + Debug + Eq>() {}
    const fn precision<T: Copy + Debug + PartialEq>() {}
    const fn heat_map<T: Clone + Debug>() {}

    shared::<(Engine, Error, ErrorCode, HeatMap, Limit, Count, Precision)>();
    shared::<(
        Answer,
        Cell,
        Direction,
        Rules,
        RulesError,
        Ship,
        Shot,
        Touch,
    )>();
    value::<(
        Answer,
        Cell,
        Count,
        Direction,
        ErrorCode,
        Rules,
        Ship,
        Shot,
        Touch,
    )>();
    ordered::<(Cell, Count, Direction, Ship)>();
    defaulted::<(Count, Engine, Limit, Rules)>();
    shown::<Answer>();
    shown::<Cell>();
    shown::<Count>();
    shown::<ErrorCode>();
    shown::<Rules>();
    shown::<Ship>();
    shown::<Shot>();
    shown::<Touch>();
    failure::<Error>();
    failure::<RulesError>();
    limit::<Limit>();
    precision::<Precision>();
    heat_map::<HeatMap>();
};

#[cfg(feature = "tools")]
const _: fn() -> std::process::ExitCode = dreadfish::command_line;

#[test]
fn cells_and_ships() {
    let b7 = cell(1, 6);
    assert_eq!((b7.row(), b7.col()), (1, 6));
    assert_eq!(format!("{b7} {b7:#}"), "1 6 B7");
    assert_eq!(Cell::new(26, 0), None);
    assert!(cell(0, 9) < b7);

    let ship = Ship::new(b7, Direction::Down, 2).unwrap();
    assert_eq!((ship.start(), ship.length()), (b7, 2));
    assert_eq!(ship.cells().collect::<Vec<Cell>>(), [b7, cell(2, 6)]);
    assert_eq!(format!("{ship}, {ship:#}"), "1 6 v 2, B7 v 2");
    assert_eq!(Ship::new(b7, Direction::Across, 0), None);
    // The match has no wildcard, as a program's need not have one.
    let letter = |ship: Ship| match ship.direction() {
        Direction::Across => 'h',
        Direction::Down => 'v',
    };
    assert_eq!(letter(ship), 'v');
    assert_eq!(letter(Ship::new(b7, Direction::Down, 1).unwrap()), 'h');
}

#[test]
fn answers() {
    let length: u8 = 3;
    let answers = [Answer::Miss, Answer::Hit, Answer::Sunk(length)];
    assert_eq!(answers.map(Answer::struck), [false, true, true]);
    assert_eq!(
        answers.map(|answer| answer.to_string()),
        ["miss", "hit", "sunk 3"]
    );
}

#[test]
fn rules() {
    const PRESETS: [Rules; 2] = [Rules::CLASSIC, Rules::RUSSIAN];
    assert_eq!(PRESETS.map(Some), ["classic", "Russian"].map(Rules::preset));
    assert!(
        ["compact", "german", "pigeon8", "pigeon9"]
            .into_iter()
            .all(|name| Rules::preset(name).is_some())
    );
    assert_eq!(Rules::preset("french"), None);
    assert_eq!(Rules::default(), Rules::CLASSIC);

    let rules = Rules::new(4, 9, &[2, 3])
        .unwrap()
        .with_touch(Touch::Corners)
        .with_again(true);
    assert_eq!(
        (rules.rows(), rules.cols(), rules.touch(), rules.again()),
        (4, 9, Touch::Corners, true)
    );
    let fleet = rules.fleet();
    assert_eq!(fleet.clone().collect::<Vec<usize>>(), [3, 2]);
    assert_eq!(fleet.len(), 2);
    assert_eq!(
        rules.to_string(),
        "size 4x9 fleet 3,2 touch corners again yes"
    );
    assert_eq!(
        [Touch::Any, Touch::Corners, Touch::None].map(|touch| touch.to_string()),
        ["any", "corners", "none"]
    );

    assert_eq!(Rules::new(0, 27, &[1]), Err(RulesError::Size(0, 27)));
    assert_eq!(Rules::new(5, 5, &[]), Err(RulesError::ShipCount(0)));
    assert_eq!(Rules::new(5, 5, &[27]), Err(RulesError::Length(27)));
    assert_eq!(Error::from(RulesError::Length(27)).code(), ErrorCode::Range);
}

#[test]
fn error_codes() {
    let codes = [
        ErrorCode::Unknown,
        ErrorCode::Syntax,
        ErrorCode::Range,
        ErrorCode::Repeat,
        ErrorCode::Placement,
        ErrorCode::State,
        ErrorCode::Impossible,
        ErrorCode::Rules,
        ErrorCode::Limit,
        ErrorCode::TooLong,
        ErrorCode::Encoding,
        ErrorCode::File,
    ];
    assert_eq!(
        codes.map(|code| code.to_string()).join(" "),
        "unknown syntax range repeat placement state impossible rules limit toolong encoding file"
    );
}

#[test]
fn an_engine_defends() -> Result<(), Error> {
    let mut engine = Engine::default();
    let rules = Rules::new(3, 3, &[2, 1])?;
    engine.new_game(rules)?;
    assert_eq!(engine.rules(), &rules);
    assert_eq!(
        engine.fire(cell(0, 0)).unwrap_err().code(),
        ErrorCode::State
    );

    let ship = Ship::new(cell(0, 0), Direction::Across, 2).unwrap();
    engine.place_ships(&[ship])?;
    assert_eq!(
        engine.place_ships(&[ship]).unwrap_err().code(),
        ErrorCode::Placement
    );
    engine.place()?;
    let fleet: &[Ship] = engine.fleet();
    assert_eq!((fleet[0], fleet.len()), (ship, 2));

    assert_eq!(engine.fire(cell(0, 0))?, Answer::Hit);
    assert_eq!(engine.fire(cell(0, 1))?, Answer::Sunk(2));
    assert_eq!(
        engine.fire(cell(0, 1)).unwrap_err().code(),
        ErrorCode::Repeat
    );
    assert_eq!(
        engine.fire(cell(3, 0)).unwrap_err().code(),
        ErrorCode::Range
    );
    assert_eq!(
        engine.new_game(Rules::new(2, 2, &[3])?).unwrap_err().code(),
        ErrorCode::Rules
    );
    Ok(())
}

#[test]
fn an_engine_attacks() -> Result<(), Error> {
    let mut engine = Engine::new();
    engine.set_level(9)?;
    assert_eq!(engine.set_level(10).unwrap_err().code(), ErrorCode::Range);
    engine.new_game(Rules::new(1, 4, &[2])?)?;
    engine.record(cell(0, 0), Answer::Hit)?;
    assert_eq!(
        engine.record(cell(0, 1), Answer::Miss).unwrap_err().code(),
        ErrorCode::Impossible
    );
    for limit in [
        Limit::Default,
        Limit::Nodes(10),
        Limit::Time(Duration::from_millis(10)),
    ] {
        assert_eq!(engine.best_shot(limit)?, cell(0, 1));
    }
    assert_eq!(Limit::default(), Limit::Default);

    let history: &[Shot] = engine.history();
    let Shot {
        cell: shot_at,
        answer,
        ..
    } = history[0];
    assert_eq!((shot_at, answer), (cell(0, 0), Answer::Hit));
    assert_eq!(format!("{0}, {0:#}", history[0]), "0 0 hit, A1 hit");
    Ok(())
}

#[test]
fn a_seed_repeats_a_fleet_and_a_new_engine_has_none() {
    let fleet = |seed: Option<u64>| {
        let mut engine = Engine::new();
        if let Some(seed) = seed {
            engine.set_seed(seed);
        }
        engine.place().unwrap();
        engine.fleet().to_vec()
    };
    assert_eq!(fleet(Some(1)), fleet(Some(1)));
    assert!((0..3).map(|_| fleet(None)).collect::<BTreeSet<_>>().len() > 1);
}

#[test]
fn heat_maps() -> Result<(), Error> {
    let mut engine = Engine::new();
    engine.new_game(Rules::new(1, 3, &[2])?)?;
    let map: HeatMap = engine.heat_map()?;
    assert_eq!(map.rows().collect::<Vec<&[f64]>>(), [[0.5, 1.0, 0.5]]);
    let Precision::Exact { layouts, .. } = map.precision() else {
        panic!("{map:?}")
    };
    assert_eq!(
        (layouts.to_f64(), format!("{layouts:>3}")),
        (2.0, "  2".into())
    );
    assert!(Count::default() < layouts);

    engine.new_game(Rules::new(26, 26, &[9, 8, 7, 6, 5, 4, 3, 2])?)?;
    let Precision::Sampled { samples, error, .. } = engine.heat_map()?.precision() else {
        panic!("exact")
    };
    assert!(samples > 0u64 && error > 0f64);
    Ok(())
}

#[test]
fn serving() -> std::io::Result<()> {
    let mut replies = Vec::new();
    serve(&b"isready\nquit\n"[..], &mut replies)?;
    assert_eq!(replies, b"readyok\nbye\n");
    Ok(())
}
