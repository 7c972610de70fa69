//! A scanner for a map's text. Line breaks mean nothing in it, except that they end a comment.

use std::fmt::Display;

use glam::{DVec2, DVec3};

use crate::diag::{Diagnostic, Text};
use crate::format::lines::quoted;
use crate::limits;

pub struct Tokens<'a> {
    text: &'a Text,
    /// It starts with the next token, if there is one.
    rest: &'a str,
    /// The line of that token.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a Text) -> Self {
        let mut tokens = Self {
            text,
            rest: &text.contents,
            line: 1,
        };
        tokens.take(0);
        tokens
    }

    /// Takes `length` bytes, and then passes over any space and comments.
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, mut rest) = self.rest.split_at(length);
        loop {
            rest = rest.trim_start_matches(is_space);
            if !rest.starts_with("//") && !rest.starts_with(';') {
                break;
            }
            rest = rest.find('\n').map_or("", |end| &rest[end..]);
        }
        let passed = &self.rest.as_bytes()[..self.rest.len() - rest.len()];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn is_at(&self, mark: char) -> bool {
        self.rest.starts_with(mark)
    }

    /// Takes `mark` if it is next.
    pub fn accept(&mut self, mark: char) -> bool {
        let is_next = self.is_at(mark);
        if is_next {
            self.take(mark.len_utf8());
        }
        is_next
    }

    pub fn expect(&mut self, mark: char) -> Result<(), Diagnostic> {
        match self.accept(mark) {
            true => Ok(()),
            false => Err(self.unexpected(format_args!("`{mark}`"))),
        }
    }

    pub fn unexpected(&self, what: impl Display) -> Diagnostic {
        let message = match self.next_word() {
            "" => format!("the file ends where {what} should follow"),
            word => format!("expected {what}, found {}", quoted(word)),
        };
        let end = self.text.contents.trim_end_matches(is_space).len();
        let line = self.line.min(self.text.line_of(end));
        Diagnostic::at(&self.text.name, line, message)
    }

    /// All that comes before the next space, without taking it.
    pub fn next_word(&self) -> &'a str {
        self.rest.split(is_space).next().unwrap_or_default()
    }

    pub fn word(&mut self) -> &'a str {
        self.take(self.next_word().len())
    }

    /// Text in quotes. `\"` stands for a quote, unless it ends its line as a Windows folder may.
    pub fn string(&mut self) -> Result<String, Diagnostic> {
        let Some(inside) = self.rest.strip_prefix('"') else {
            return Err(self.unexpected("text in quotes"));
        };
        let is_last = |&at: &usize| {
            let after = inside[at + 1..].trim_start_matches([' ', '\t']);
            !inside[..at].ends_with('\\') || after.starts_with('\n')
        };
        let mut quotes = inside.match_indices('"').map(|(at, _)| at);
        let Some(length) = quotes.find(is_last) else {
            return Err(self.unexpected("text that ends with a quote"));
        };
        self.take(length + 2);
        Ok(inside[..length].replace("\\\"", "\""))
    }

    pub fn number(&mut self) -> Result<f64, Diagnostic> {
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let length = self.rest.bytes().take_while(is_part).count();
        match self.rest[..length].parse::<f64>() {
            Ok(number) if number.abs() <= limits::MAGNITUDE => {
                self.take(length);
                Ok(number)
            }
            Ok(_) => Err(self.unexpected(format_args!("a number within ±{}", limits::MAGNITUDE))),
            Err(_) => Err(self.unexpected("a number")),
        }
    }

    pub fn pair(&mut self) -> Result<DVec2, Diagnostic> {
        Ok(DVec2::new(self.number()?, self.number()?))
    }

    pub fn vector(&mut self) -> Result<DVec3, Diagnostic> {
        Ok(self.pair()?.extend(self.number()?))
    }
}

/// Control characters count, since DOS editors end a file with one.
fn is_space(character: char) -> bool {
    character <= ' '
}
