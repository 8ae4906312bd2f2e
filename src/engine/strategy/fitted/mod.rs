//! Reads the tables that `dreadfish fit` prints: rows of numbers, and comment lines that start with
//! `#`.

use std::iter::{Enumerate, Peekable};
use std::str::{FromStr, Lines};

use thiserror::Error;

use crate::engine::rules::Ship;

/// Why a table is not what its reader expects. Lines count from 1.
#[derive(Debug, PartialEq, Error)]
pub(crate) enum WeightsError {
    #[error("line {line}: {word:?} is not a finite number")]
    NotANumber { line: usize, word: String },
    #[error("line {line}: expected {expected} numbers, found {found}")]
    Width {
        line: usize,
        expected: usize,
        found: usize,
    },
    #[error("the table ends too soon")]
    TooShort,
    #[error("line {line}: the table should have ended")]
    TooLong { line: usize },
    #[error("no row gives a weight to {0}")]
    NoWeight(Ship),
}

pub(crate) struct WeightsReader<'a> {
    lines: Peekable<Enumerate<Lines<'a>>>,
}

impl<'a> WeightsReader<'a> {
    /// Reads all of `text` with `read`.
    pub fn read<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, WeightsError>,
    ) -> Result<T, WeightsError> {
        let mut reader = WeightsReader {
            lines: text.lines().enumerate().peekable(),
        };
        let table = read(&mut reader)?;
        match reader.next_line() {
            Some((line, _)) => Err(WeightsError::TooLong { line }),
            None => Ok(table),
        }
    }

    /// As [`read`](WeightsReader::read), for a table that is built into the program.
    ///
    /// # Panics
    /// If the table is malformed. Such a build must not play on with some of its weights, and does
    /// not pass the tests.
    pub fn built_in<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, WeightsError>,
    ) -> T {
        WeightsReader::read(text, read).unwrap_or_else(|error| {
            let title = text.lines().next().unwrap_or_default();
            panic!("the built-in table that starts with {title:?} is malformed: {error}")
        })
    }

    pub fn has_more(&mut self) -> bool {
        while self
            .lines
            .next_if(|(_, text)| text.starts_with('#'))
            .is_some()
        {}
        self.lines.peek().is_some()
    }

    fn next_line(&mut self) -> Option<(usize, &'a str)> {
        let (index, text) = self.has_more().then(|| self.lines.next())??;
        Some((index + 1, text))
    }

    pub fn row<T, const WIDTH: usize>(&mut self) -> Result<[T; WIDTH], WeightsError>
    where
        T: FromStr + Into<f64> + Copy,
    {
        let (line, text) = self.next_line().ok_or(WeightsError::TooShort)?;
        let mut numbers = Vec::new();
        for word in text.split([' ', ',']) {
            let number = word
                .parse()
                .ok()
                .filter(|&number: &T| number.into().is_finite());
            numbers.push(number.ok_or_else(|| WeightsError::NotANumber {
                line,
                word: word.into(),
            })?);
        }
        let found = numbers.len();
        numbers.try_into().map_err(|_| WeightsError::Width {
            line,
            expected: WIDTH,
            found,
        })
    }

    pub fn rows<T, const WIDTH: usize>(
        &mut self,
        count: usize,
    ) -> Result<Vec<[T; WIDTH]>, WeightsError>
    where
        T: FromStr + Into<f64> + Copy,
    {
        (0..count).map(|_| self.row()).collect()
    }
}

#[test]
fn a_malformed_table_fails() {
    let read = |text| WeightsReader::read(text, |table| table.rows::<f64, 2>(2));
    let not_a_number = |word: &str| WeightsError::NotANumber {
        line: 2,
        word: word.into(),
    };
    assert_eq!(
        read("# title\n1 2\r\n3,4e1\n# end\n"),
        Ok(vec![[1.0, 2.0], [3.0, 40.0]])
    );
    assert_eq!(read("1 2\n3 0.4.1"), Err(not_a_number("0.4.1")));
    assert_eq!(read("1 2\n3 NaN"), Err(not_a_number("NaN")));
    assert_eq!(
        read("1 2\n3"),
        Err(WeightsError::Width {
            line: 2,
            expected: 2,
            found: 1
        })
    );
    assert_eq!(read("1 2"), Err(WeightsError::TooShort));
    assert_eq!(
        read("1 2\n3 4\n5 6"),
        Err(WeightsError::TooLong { line: 3 })
    );
}
