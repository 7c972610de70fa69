//! The decoded contents of a text file.

use std::fmt::Display;
use std::sync::OnceLock;

use super::Problem;

#[derive(Debug)]
pub struct Text {
    /// What to call the file in messages.
    pub name: String,
    pub contents: String,
    /// The offset of each line break, found when first asked for.
    line_ends: OnceLock<Vec<usize>>,
}

impl Text {
    /// Honours a UTF-8 or UTF-16 byte-order mark. Every line then ends in `\n` alone.
    pub fn decode(name: &str, bytes: &[u8]) -> Self {
        let contents = encoding_rs::UTF_8
            .decode(bytes)
            .0
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        Self {
            name: name.to_owned(),
            contents,
            line_ends: OnceLock::new(),
        }
    }

    /// The line, counted from 1, that holds the byte at `offset`.
    pub fn line_of(&self, offset: usize) -> usize {
        let find_ends = || {
            self.contents
                .match_indices('\n')
                .map(|(at, _)| at)
                .collect()
        };
        self.line_ends
            .get_or_init(find_ends)
            .partition_point(|&end| end < offset)
            + 1
    }

    pub fn problem_at(&self, offset: usize, message: impl Display) -> Problem {
        Problem::at(&self.name, self.line_of(offset), message)
    }
}
