//! Lines that a kill or a power cut has damaged. A killed writer leaves the start of its line. A
//! power cut can also leave NUL bytes, where the file had grown but its text had not reached the
//! disk.

use serde::de::IgnoredAny;

use super::line::LATEST_VERSION;

/// Text in UTF-16 or UTF-32 has fewer NUL bytes in a row.
const SHORTEST_HOLE: &[u8] = &[0; 4];

/// The whole entries in a damaged `line`, which is given with its line end if it has one.
/// `None` if it shows no such damage, though it may have other faults.
pub(crate) fn remains_of(line: &[u8]) -> Option<Vec<&[u8]>> {
    let has_hole = match line.iter().position(|&byte| byte == 0) {
        Some(first) => {
            let rest = line[first..].trim_ascii_end();
            rest.starts_with(SHORTEST_HOLE) || rest.iter().all(|&byte| byte == 0)
        }
        None => false,
    };
    if !has_hole {
        return (!line.ends_with(b"\n") && is_cut_off(line)).then(Vec::new);
    }
    let pieces = line.split(|&byte| byte == 0).map(<[u8]>::trim_ascii);
    let mut pieces: Vec<&[u8]> = pieces.filter(|piece| !piece.is_empty()).collect();
    if !pieces.first().is_none_or(|first| opens_as_an_entry(first)) {
        return None;
    }
    pieces.retain(|piece| opens_as_an_entry(piece) && read_json(piece).is_ok());
    Some(pieces)
}

/// How every line of a version starts.
fn opening(version: u64) -> String {
    format!(r#"{{"version":{version},"game":"#)
}

fn opens_as_an_entry(text: &[u8]) -> bool {
    (1..=LATEST_VERSION).map(opening).any(|opening| {
        let mut bytes = text.iter().zip(opening.as_bytes());
        bytes.all(|(found, expected)| found == expected)
    })
}

fn read_json(text: &[u8]) -> serde_json::Result<IgnoredAny> {
    serde_json::from_slice(text)
}

fn is_cut_off(line: &[u8]) -> bool {
    let ends_too_soon = |json: &[u8]| read_json(json).is_err_and(|error| error.is_eof());
    // The digit completes a number that was cut after its sign, point or exponent.
    let is_short = || ends_too_soon(line) || ends_too_soon(&[line, b"0"].concat());
    !line.is_empty() && opens_as_an_entry(line) && is_short()
}

#[test]
fn a_line_cut_at_any_byte_is_torn_with_or_without_nul_bytes() {
    let rest =
        r#"1,"names":["Ñu \u00e9\\"],"winner":null,"sprt":{"elo0":-1.5,"alpha":1e-7,"on":true}}"#;
    for version in 1..=LATEST_VERSION {
        let text = opening(version) + rest;
        let line = text.as_bytes();
        for zeros in [0, 1, 4096] {
            let cut_at = |cut: usize| [&line[..cut], &vec![0; zeros]].concat();
            assert!((1..line.len()).all(|cut| remains_of(&cut_at(cut)) == Some(Vec::new())));
            assert_eq!(
                remains_of(&cut_at(line.len())),
                (zeros > 0).then(|| vec![line])
            );
        }
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(remains_of(&utf16), None);
    }
    assert_eq!(remains_of(b"my notes\0\0\0\0"), None);
}
