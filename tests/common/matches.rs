//! Reads what the referee prints and records.

use serde_json::Value;

use super::output;

/// Without the times, which alone may differ from run to run.
pub fn summary(line: &str) -> Value {
    let mut summary: Value = serde_json::from_str(&output(line)).unwrap();
    for engine in summary["engines"].as_array_mut().unwrap() {
        engine["ms_per_move"] = Value::Null;
        engine["ms_per_fleet"] = Value::Null;
    }
    summary
}

/// One key of every engine.
pub fn column(summary: &Value, key: &str) -> Vec<Value> {
    let engines = summary["engines"].as_array().unwrap();
    engines.iter().map(|engine| engine[key].clone()).collect()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    text.lines().map(parse).collect()
}

/// The lines of a record file, without their times.
pub fn games(text: &str) -> Vec<Value> {
    let mut games = json_lines(text);
    for game in &mut games {
        game["time"] = Value::Null;
        game["micros"] = Value::Null;
        game["placing_micros"] = Value::Null;
    }
    games
}

/// The shots of one side of a recorded game, with its play-out.
pub fn shots_of(game: &Value, side: usize) -> Vec<&Value> {
    let lists = ["moves", "playout"].map(|key| game[key].as_array().unwrap());
    let shots = lists.into_iter().flatten();
    shots.filter(|shot| shot[0] == side).collect()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value}"))
}
