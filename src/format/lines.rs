//! A scanner for the formats that are words and numbers on lines.

use std::fmt::Display;

use glam::{DVec3, Vec2, Vec3};

use crate::diag::{Diagnostic, Text};
use crate::limits;

/// A cursor in a text. It is cheap to clone, which is how a reader looks ahead.
#[derive(Clone)]
pub struct Lines<'a> {
    text: &'a Text,
    unread: std::str::Lines<'a>,
    /// What is left of the current line, with no space at either end.
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a Text) -> Self {
        Self {
            text,
            unread: text.contents.lines(),
            rest: "",
            number: 0,
        }
    }

    pub fn line_number(&self) -> usize {
        self.number.max(1)
    }

    pub fn problem(&self, message: impl Display) -> Diagnostic {
        self.text.problem_on(self.line_number(), message)
    }

    /// Takes the whole of the next line, even a blank one.
    pub fn raw_line(&mut self) -> Option<&'a str> {
        let line = self.unread.next()?;
        self.number += 1;
        self.rest = "";
        Some(line)
    }

    /// Moves to the next line that is not blank, and says whether there was one.
    pub fn advance(&mut self) -> bool {
        while let Some(line) = self.raw_line() {
            self.rest = line.trim();
            if !self.rest.is_empty() {
                return true;
            }
        }
        false
    }

    /// Moves to the next line, which has to be there and hold `what`.
    pub fn expect_line(&mut self, what: &str) -> Result<(), Diagnostic> {
        if self.advance() {
            return Ok(());
        }
        Err(self.problem(format!("the file ends where {what} should follow")))
    }

    /// Moves on to a line with something on it, if this one has nothing left.
    pub fn flow(&mut self) -> bool {
        !self.rest.is_empty() || self.advance()
    }

    /// Forgets the rest of the line from `#` on.
    pub fn drop_comment(&mut self) {
        if let Some((before, _)) = self.rest.split_once('#') {
            self.rest = before.trim_end();
        }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn take_rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    /// The next word on this line. A lone backslash at the end continues the line.
    pub fn word(&mut self) -> Option<&'a str> {
        while self.rest == "\\" && self.advance() {}
        // Skipping plain bytes is much quicker than decoding characters, and nearly always enough.
        let plain = self.rest.bytes().take_while(u8::is_ascii_graphic).count();
        let space = self.rest[plain..].find(char::is_whitespace);
        let (word, rest) = self
            .rest
            .split_at(space.map_or(self.rest.len(), |at| plain + at));
        self.rest = rest.trim_start();
        (!word.is_empty()).then_some(word)
    }

    /// A name in quotes, which may hold spaces, or else one word.
    pub fn name(&mut self) -> &'a str {
        let Some(quoted) = self.rest.strip_prefix('"') else {
            return self.word().unwrap_or_default();
        };
        let (name, rest) = quoted.rsplit_once('"').unwrap_or((quoted, ""));
        self.rest = rest.trim_start();
        name
    }

    pub fn expect_word(&mut self, what: &str) -> Result<&'a str, Diagnostic> {
        self.word()
            .ok_or_else(|| self.problem(format!("the line ends where {what} should follow")))
    }

    pub fn unexpected(&self, word: &str, what: &str) -> Diagnostic {
        self.problem(format!("expected {what}, found {}", quoted(word)))
    }

    pub fn unknown_keyword(&self, word: &str) -> Diagnostic {
        self.problem(format!("skipped the unknown keyword {}", quoted(word)))
    }

    pub fn parse_number(&self, word: &str) -> Result<f64, Diagnostic> {
        match word.parse::<f64>() {
            Ok(number) if number.abs() <= limits::MAGNITUDE => Ok(number),
            Ok(_) => Err(self.unexpected(word, &format!("a number within ±{}", limits::MAGNITUDE))),
            Err(_) if word.replace(',', ".").parse::<f64>().is_ok() => {
                Err(self.unexpected(word, "a number with a decimal point, not a decimal comma"))
            }
            Err(_) => Err(self.unexpected(word, "a number")),
        }
    }

    pub fn number(&mut self) -> Result<f64, Diagnostic> {
        let word = self.expect_word("a number")?;
        self.parse_number(word)
    }

    pub fn point(&mut self) -> Result<DVec3, Diagnostic> {
        Ok(DVec3::new(self.number()?, self.number()?, self.number()?))
    }

    pub fn uv(&mut self) -> Result<Vec2, Diagnostic> {
        Ok(Vec2::new(self.number()? as f32, self.number()? as f32))
    }

    pub fn color(&mut self) -> Result<Vec3, Diagnostic> {
        Ok(self.point()?.as_vec3().max(Vec3::ZERO))
    }

    /// A whole number of at most `limit`. The file may lie, so never preallocate from it.
    pub fn count(&mut self, what: &str, limit: usize) -> Result<usize, Diagnostic> {
        let word = self.expect_word(what)?;
        match word.parse::<usize>() {
            Ok(count) if count <= limit => Ok(count),
            Ok(count) => Err(self.problem(format!("{what} is {count}, over the limit of {limit}"))),
            Err(_) => Err(self.unexpected(word, what)),
        }
    }

    /// An index into `length` vertices, counted from 0.
    pub fn vertex_index(&mut self, length: usize) -> Result<usize, Diagnostic> {
        let index = self.count("a vertex index", usize::MAX)?;
        if index >= length {
            return Err(self.problem(format!("vertex {index} does not exist: there are {length}")));
        }
        Ok(index)
    }
}

/// What follows `0x`, in either case.
pub fn hex_digits(word: &str) -> Option<&str> {
    word.strip_prefix("0x").or(word.strip_prefix("0X"))
}

/// A word from a file, cut to a length that suits a message.
pub fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    match word.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}...`", &word[..end]),
        None => format!("`{word}`"),
    }
}
