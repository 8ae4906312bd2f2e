//! Compares JSON with what release 1 gave, and allows for new keys.

use serde_json::Value;

/// Stands for any number in an expected value.
pub const NUMBER: &str = "<number>";
/// Stands for any string.
pub const TEXT: &str = "<text>";
/// As the last item of an expected list, stands for any further items.
pub const MORE: &str = "<more>";

#[track_caller]
pub fn assert_holds(found: &Value, expected: &Value) {
    assert!(
        holds(found, expected),
        "{found:#}\nshould hold\n{expected:#}"
    );
}

fn holds(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Number(_), Value::String(wildcard)) => wildcard == NUMBER,
        (Value::String(_), Value::String(wildcard)) if wildcard == TEXT => true,
        (Value::Number(found), Value::Number(expected)) => {
            (found.as_f64().unwrap() - expected.as_f64().unwrap()).abs() < 1e-3
        }
        (Value::Object(found), Value::Object(expected)) => expected
            .iter()
            .all(|(key, expected)| found.get(key).is_some_and(|found| holds(found, expected))),
        (Value::Array(found), Value::Array(expected)) => list_holds(found, expected),
        _ => found == expected,
    }
}

fn list_holds(found: &[Value], expected: &[Value]) -> bool {
    match (found, expected) {
        (_, [wildcard]) if wildcard == MORE => true,
        ([first, found @ ..], [wanted, expected @ ..]) => {
            holds(first, wanted) && list_holds(found, expected)
        }
        _ => found.is_empty() && expected.is_empty(),
    }
}

#[test]
fn a_missing_key_or_another_type_is_noticed() {
    use serde_json::json;

    let expected = json!({ "count": NUMBER, "name": null, "list": [1, MORE] });
    assert!(holds(
        &json!({ "count": 3, "name": null, "list": [1, 2], "new": 0 }),
        &expected
    ));
    assert!(!holds(&json!({ "count": 3, "list": [1] }), &expected));
    assert!(!holds(
        &json!({ "count": "3", "name": null, "list": [1] }),
        &expected
    ));
    assert!(!holds(
        &json!({ "count": 3, "name": null, "list": [] }),
        &expected
    ));
}
