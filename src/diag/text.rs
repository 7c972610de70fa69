//! The decoded contents of a text file.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::sync::OnceLock;

use bytes::Bytes;
use bytestring::ByteString;

use super::appendix::{Appendix, Origin};
use super::diagnostic::{Diagnostic, Excerpt};

#[derive(Debug)]
pub struct Text {
    /// What to call the file in messages.
    pub name: String,
    pub contents: ByteString,
    /// The offset of each line break, found when first asked for.
    line_ends: OnceLock<Vec<usize>>,
    /// Those of an [`Appendix`], with the offset at which each begins.
    origins: Vec<(usize, Origin)>,
}

impl Text {
    /// Honours a UTF-8 or UTF-16 byte-order mark. Every line then ends in `\n` alone.
    pub fn new(name: &str, bytes: &Bytes) -> Self {
        let contents = match encoding_rs::UTF_8.decode(bytes).0 {
            // A mesh can be hundreds of megabytes, so text that needs no change is not copied.
            Cow::Borrowed(text) if !text.contains('\r') => {
                ByteString::try_from(bytes.slice_ref(text.as_bytes())).unwrap_or_default()
            }
            text => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        };
        Self {
            name: name.to_owned(),
            contents,
            line_ends: OnceLock::new(),
            origins: Vec::new(),
        }
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Self {
        Self::new(name, &Bytes::copy_from_slice(bytes))
    }

    /// For a file that has no lines to quote.
    pub fn empty(name: &str) -> Self {
        Self::new(name, &Bytes::new())
    }

    /// A problem in the appendix is blamed on the file that that part came from.
    pub fn with_appendix(&self, appendix: Appendix) -> Self {
        Self {
            name: self.name.clone(),
            contents: [&*self.contents, &appendix.contents].concat().into(),
            line_ends: OnceLock::new(),
            origins: appendix.origins_from(self.contents.len()),
        }
    }

    /// The same, with spaces in place of the file's own text, so that offsets keep their meaning.
    pub fn appendix_alone(&self) -> Self {
        let (start, contents) = match self.origins.first() {
            Some(&(start, _)) => (start, &self.contents[start..]),
            None => (0, ""),
        };
        Self {
            name: self.name.clone(),
            contents: (" ".repeat(start) + contents).into(),
            line_ends: OnceLock::new(),
            origins: self.origins.clone(),
        }
    }

    fn origin_of(&self, offset: usize) -> Option<&Origin> {
        let after = self.origins.partition_point(|&(start, _)| start <= offset);
        Some(&self.origins[..after].last()?.1)
    }

    /// Where the byte at `offset` was written, in words for a message.
    pub fn place_of(&self, offset: usize) -> String {
        match self.origin_of(offset) {
            Some(Origin {
                line: Some(line), ..
            }) => format!("on line {line}"),
            Some(Origin { subject, file, .. }) => {
                format!("in `{}`", subject.as_ref().unwrap_or(file))
            }
            None => format!("on line {}", self.line_of(offset)),
        }
    }

    fn line_ends(&self) -> &[usize] {
        let breaks = self.contents.match_indices('\n');
        self.line_ends
            .get_or_init(|| breaks.map(|(at, _)| at).collect())
    }

    /// The line, counted from 1, that holds the byte at `offset`.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_ends().partition_point(|&end| end < offset) + 1
    }

    /// The bytes of a line, counted from 1, without its break.
    pub fn line_span(&self, line: usize) -> Range<usize> {
        let (ends, length) = (self.line_ends(), self.contents.len());
        let end_of = |line: usize| ends.get(line - 1).copied().unwrap_or(length);
        match line {
            0 | 1 => 0..end_of(1),
            _ => (end_of(line - 1) + 1).min(length)..end_of(line),
        }
    }

    /// The first place soon after `from` where `word` occurs and the text on each side satisfies
    /// `fits`.
    fn find(&self, word: &str, from: usize, fits: fn(&str, &str) -> bool) -> Option<usize> {
        /// Bytes. It keeps the work linear when every entry of a long file is at fault.
        const REACH: usize = 4096;
        let all = &self.contents;
        let end = (from + REACH..all.len()).find(|&at| all.is_char_boundary(at));
        let near = all.get(from..end.unwrap_or(all.len()))?;
        let mut places = near.match_indices(word).map(|(at, _)| from + at);
        places.find(|&at| fits(&all[..at], &all[at + word.len()..]))
    }

    /// Where a TOML key is next given a value.
    pub fn find_key(&self, key: &str, from: usize) -> Option<usize> {
        self.find(key, from, |before, after| {
            let before = before.trim_end_matches([' ', '\t']);
            let is_first = before.is_empty() || before.ends_with(['\n', '{', ',']);
            is_first && after.trim_start().starts_with('=')
        })
    }

    /// Where `word` next stands in quotes.
    pub fn find_quoted(&self, word: &str, from: usize) -> Option<usize> {
        const QUOTES: [char; 2] = ['"', '\''];
        self.find(word, from, |before, after| {
            before.ends_with(QUOTES) && after.starts_with(QUOTES)
        })
    }

    /// Underlines `span`, as far as the end of its first line.
    pub fn problem_over(&self, span: Range<usize>, message: impl Display) -> Diagnostic {
        let number = self.line_of(span.start);
        let line = self.line_span(number);
        let end = span.end.min(line.end);
        let parts = [line.start..span.start, span.start..end, end..line.end];
        let excerpt = match parts.map(|part| self.contents.get(part)) {
            [Some(before), Some(marked), Some(after)] if !line.is_empty() => {
                Some(Box::new(Excerpt::new(before, marked, after)))
            }
            _ => None,
        };
        let problem = Diagnostic {
            excerpt,
            ..Diagnostic::at(&self.name, number, message)
        };
        match self.origin_of(span.start) {
            Some(origin) => origin.blame(problem),
            None => problem,
        }
    }

    /// Underlines from `offset` to the end of its line.
    pub fn problem_at(&self, offset: usize, message: impl Display) -> Diagnostic {
        self.problem_over(offset..self.contents.len(), message)
    }

    pub fn problem_on(&self, line: usize, message: impl Display) -> Diagnostic {
        self.problem_at(self.line_span(line).start, message)
    }

    /// Adds an excerpt to a diagnostic of this file that has only a line number.
    pub fn quote(&self, problem: &mut Diagnostic) {
        if let (Some(line), None) = (problem.line, &problem.excerpt)
            && problem.file == self.name
        {
            problem.excerpt = self.problem_on(line, "").excerpt;
        }
    }
}
