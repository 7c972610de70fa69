//! A script that is read while it is still being written, as through a pipe.

use std::io::{BufRead, Read};

use super::ScriptReader;
use super::header::ScriptHeader;
use crate::diag::{Diagnostic, Text};
use crate::format::lines::Lines;
use crate::game::Command;

/// Bytes. Input with no line breaks would otherwise fill the memory.
const LONGEST_LINE: usize = 1 << 16;

pub struct Stream<Input> {
    /// What to call it in messages.
    name: &'static str,
    input: Input,
    reader: ScriptReader,
    line_number: usize,
}

impl<Input: BufRead> Stream<Input> {
    pub fn new(name: &'static str, input: Input) -> Self {
        Self {
            name,
            input,
            reader: ScriptReader::default(),
            line_number: 0,
        }
    }

    /// It is complete once a line of ticks has come.
    pub fn header(&self) -> &ScriptHeader {
        &self.reader.header
    }

    /// Waits for the next line of ticks, and gives a command for each. `None` at the end.
    pub fn next_line(
        &mut self,
    ) -> Result<Option<impl Iterator<Item = Command> + use<Input>>, Diagnostic> {
        while let Some(text) = self.next_text()? {
            let mut lines = Lines::new(&text);
            lines.advance();
            let line = self.reader.take(&mut lines);
            // Each line is read as a file of its own, so it calls itself the first.
            if text.contents.trim_start().starts_with("inventory") {
                self.reader.header.inventory_source = Some(self.blame(""));
            }
            if let Some((ticks, first)) = line.map_err(|problem| self.blame(problem.message))? {
                return Ok(Some(first.lasting(ticks)));
            }
        }
        Ok(None)
    }

    fn next_text(&mut self) -> Result<Option<Text>, Diagnostic> {
        self.line_number += 1;
        let mut bytes = Vec::new();
        let length = (&mut self.input)
            .take(LONGEST_LINE as u64 + 1)
            .read_until(b'\n', &mut bytes)
            .map_err(|error| self.blame(error))?;
        if length > LONGEST_LINE {
            return Err(self.blame(format!("the line is over {LONGEST_LINE} bytes, the limit")));
        }
        Ok((length > 0).then(|| Text::decode(self.name, &bytes)))
    }

    fn blame(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::at(self.name, self.line_number, message)
    }
}
