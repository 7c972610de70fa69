//! Reads TOML files, reporting every error and not only the first.
//!
//! serde stops at its first error. To find the rest, the offending key is corrected or removed and
//! the table is deserialised again.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::diag::{Diagnostic, Diagnostics, Text, closest, suggestion};
use crate::limits;

pub type Table<'a> = Spanned<DeTable<'a>>;

/// Reads a whole file. Every number in the result is finite and within the limit.
pub fn read_toml<T: DeserializeOwned>(text: &Text) -> Result<T, Diagnostics> {
    read_table(parse(text)?, text)
}

/// The same, with the top-level keys of `defaults` for any that the file omits.
pub fn read_toml_over<T: DeserializeOwned>(text: &Text, defaults: &Text) -> Result<T, Diagnostics> {
    // A fault is traced to its key by its offset, so the two files must not share any.
    let shifted = " ".repeat(text.contents.len()) + &defaults.contents;
    let mut table = parse(text)?;
    for (key, value) in DeTable::parse_recoverable(&shifted).0.into_inner() {
        table.get_mut().entry(key).or_insert(value);
    }
    read_table(table, text)
}

fn read_table<T: DeserializeOwned>(mut table: Table, text: &Text) -> Result<T, Diagnostics> {
    let mut problems = Vec::new();
    match mend(&mut table, text, &mut problems) {
        Some(contents) if problems.is_empty() => Ok(contents),
        _ => Err(Diagnostics(problems)),
    }
}

/// Fails with the first syntax error on each line.
pub fn parse(text: &Text) -> Result<Table<'_>, Diagnostics> {
    if text.contents.len() > limits::TOML_BYTES {
        let message = format!(
            "the file is over {} bytes, the limit for TOML",
            limits::TOML_BYTES
        );
        return Err(Diagnostic::in_file(&text.name, message).into());
    }
    let (table, errors) = DeTable::parse_recoverable(&text.contents);
    if errors.is_empty() {
        return Ok(table);
    }
    let describe = |error: &toml::de::Error| {
        let span = error.span().unwrap_or(0..0);
        if is_at_decimal_comma(text, span.start) {
            text.problem_over(span, "expected a decimal point, not a decimal comma")
        } else if let Some(name) = lookalike_at(text, span.start) {
            text.problem_over(
                span,
                format!("this is {name}; type a plain one in its place"),
            )
        } else {
            text.problem_over(span, error.message())
        }
    };
    let mut problems: Vec<_> = errors.iter().take(limits::ERRORS).map(describe).collect();
    problems.sort_by_key(|problem| problem.line);
    problems.dedup_by_key(|problem| problem.line);
    Err(Diagnostics(problems))
}

fn is_at_decimal_comma(text: &Text, offset: usize) -> bool {
    let around = text.contents.as_bytes().get(offset.saturating_sub(1)..);
    matches!(around, Some([b'0'..=b'9', b',', b'0'..=b'9', ..]))
}

/// Names a Unicode lookalike of an ASCII character, as text pasted from a web page often has.
fn lookalike_at(text: &Text, offset: usize) -> Option<&'static str> {
    match text.contents.get(offset..)?.chars().next()? {
        '“' | '”' | '„' | '‘' | '’' => Some("a curly quote"),
        '−' | '–' | '—' => Some("a typographic minus or dash"),
        other if other.is_whitespace() && !other.is_ascii() => {
            Some("a special space, such as a no-break one")
        }
        _ => None,
    }
}

pub struct Fault {
    span: Range<usize>,
    message: String,
}

pub fn interpret<T: DeserializeOwned>(table: Table) -> Result<T, Fault> {
    if let Some(fault) = table.get_ref().values().find_map(bad_number) {
        return Err(fault);
    }
    T::deserialize(Deserializer::from(table)).map_err(|error| Fault {
        span: error.span().unwrap_or(0..0),
        message: error.message().to_owned(),
    })
}

/// Reports each error in `table`, and repairs it until it deserialises. `None` if it never does.
pub fn mend<T: DeserializeOwned>(
    table: &mut Table,
    text: &Text,
    problems: &mut Vec<Diagnostic>,
) -> Option<T> {
    /// Each try reads the whole table.
    const MOST_TRIES: usize = 32;
    let mut lacks_already_reported = Vec::new();
    for _ in 0..MOST_TRIES {
        let Fault { span, message } = match interpret(table.clone()) {
            Ok(contents) => return Some(contents),
            Err(fault) => fault,
        };
        if !lacks_already_reported.contains(&message) {
            problems.push(text.problem_over(span.clone(), in_plain_words(&message)));
        }
        let lacks = other_lacks::<T>(table, &span, &message).into_iter();
        let lacks = lacks.filter(|lack| !lacks_already_reported.contains(lack));
        problems.extend(lacks.map(|lack| text.problem_over(span.clone(), in_plain_words(&lack))));
        let meant = unknown(&message, "field").and_then(|(name, known)| closest(name, &known));
        let key = take_out(table.get_mut(), &span, meant)?;
        lacks_already_reported.push(format!("missing field `{key}`"));
    }
    None
}

/// serde names only the first missing key of the table at `span`. Filling that key with a
/// placeholder makes it name the next.
fn other_lacks<T: DeserializeOwned>(file: &Table, span: &Range<usize>, first: &str) -> Vec<String> {
    const STAND_INS: [&str; 3] = ["1", "''", "[1, 1, 1]"];
    let Some(key) = missing_key(first) else {
        return Vec::new();
    };
    let lacks_after = |stand_in| {
        let mut trial = file.clone();
        let table = table_at(trial.span(), trial.get_mut(), span)?;
        table.insert(
            Spanned::new(0..0, key.to_owned().into()),
            DeValue::parse(stand_in).ok()?,
        );
        let next = interpret::<T>(trial.clone()).err()?;
        if next.span != *span || missing_key(&next.message)? == key {
            return None;
        }
        let rest = other_lacks::<T>(&trial, span, &next.message);
        Some([vec![next.message], rest].concat())
    };
    STAND_INS
        .into_iter()
        .find_map(lacks_after)
        .unwrap_or_default()
}

fn missing_key(message: &str) -> Option<&str> {
    message.strip_prefix("missing field `")?.strip_suffix('`')
}

/// Finds the table at `span`: either `table`, which is at `place`, or one nested in it.
fn table_at<'t, 'a>(
    place: Range<usize>,
    table: &'t mut DeTable<'a>,
    span: &Range<usize>,
) -> Option<&'t mut DeTable<'a>> {
    if place == *span {
        return Some(table);
    }
    let mut values = table.iter_mut().map(|(_, value)| value);
    values.find_map(|value| table_below(value, span))
}

fn table_below<'t, 'a>(
    value: &'t mut Spanned<DeValue<'a>>,
    span: &Range<usize>,
) -> Option<&'t mut DeTable<'a>> {
    let place = value.span();
    match value.get_mut() {
        DeValue::Table(table) => table_at(place, table, span),
        DeValue::Array(items) => items.iter_mut().find_map(|item| table_below(item, span)),
        _ => None,
    }
}

/// Removes the innermost key whose name or value holds `span`, or respells it as `meant`, and gives
/// its old name.
fn take_out(table: &mut DeTable, span: &Range<usize>, meant: Option<&str>) -> Option<String> {
    let holds = |outer: Range<usize>| {
        !span.is_empty() && outer.start <= span.start && span.end <= outer.end
    };
    let mut culprit = None;
    for (key, value) in table.iter_mut() {
        if let Some(inner) = take_out_below(value.get_mut(), span, meant) {
            return Some(inner);
        }
        if holds(key.span()) || holds(value.span()) {
            culprit = Some(key.clone());
        }
    }
    let key = culprit?;
    let value = table.remove(&key)?;
    if let Some(meant) = meant {
        let respelt = Spanned::new(key.span(), meant.to_owned().into());
        table.entry(respelt).or_insert(value);
    }
    Some(key.into_inner().into_owned())
}

fn take_out_below(value: &mut DeValue, span: &Range<usize>, meant: Option<&str>) -> Option<String> {
    match value {
        DeValue::Table(table) => take_out(table, span, meant),
        DeValue::Array(items) => items
            .iter_mut()
            .find_map(|item| take_out_below(item.get_mut(), span, meant)),
        _ => None,
    }
}

/// The name and the choices in serde's message about an unknown "field" or "variant".
fn unknown<'a>(message: &'a str, sort: &str) -> Option<(&'a str, Vec<&'a str>)> {
    let rest = message.strip_prefix(&format!("unknown {sort} `"))?;
    let (name, choices) = rest.rsplit_once("`, expected ")?;
    Some((name, choices.split('`').skip(1).step_by(2).collect()))
}

/// serde speaks of Rust's types, which mean nothing to a level's author.
fn in_plain_words(message: &str) -> String {
    const EXPECTATIONS: [(&str, &str); 8] = [
        ("f64", "a number"),
        ("f32", "a number"),
        ("i32", "a whole number"),
        ("u32", "a whole number, 0 or more"),
        ("u8", "a whole number from 0 to 255"),
        ("a sequence of 3", "three numbers, as in [1, 2, 3]"),
        ("a sequence", "a list in [ ], or a table in double [[ ]]"),
        ("struct", "a table in single [ ]"),
    ];
    for (sort, plainly) in [("field", "key"), ("variant", "value")] {
        if let Some((name, known)) = unknown(message, sort) {
            return format!("unknown {plainly} `{name}`; {}", suggestion(name, &known));
        }
    }
    if message == "invalid type: map, expected a sequence" {
        return "there may be several of these, so each is headed in double brackets: [[ ]]".into();
    }
    if let Some((found, wanted)) = message.rsplit_once(", expected ")
        && let Some((_, plainly)) = EXPECTATIONS
            .iter()
            .find(|(rust, _)| wanted.starts_with(rust))
    {
        return format!("{found}, expected {plainly}");
    }
    message.replacen("missing field", "missing key", 1)
}

fn bad_number(value: &Spanned<DeValue>) -> Option<Fault> {
    let fault = |message| Fault {
        span: value.span(),
        message,
    };
    let digits = match value.get_ref() {
        DeValue::Float(number) => number.as_str(),
        DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
        // The deserialiser would take the first three numbers and silently drop the rest.
        DeValue::Array(items) if items.len() > 3 && items.iter().all(is_number) => {
            let message = "expected three numbers; is there a decimal comma in place of a point?";
            return Some(fault(message.into()));
        }
        DeValue::Array(items) => return items.iter().find_map(bad_number),
        DeValue::Table(table) => return table.values().find_map(bad_number),
        _ => return None,
    };
    let is_within = |number: f64| number.abs() <= limits::MAGNITUDE;
    (!digits.parse().is_ok_and(is_within))
        .then(|| fault(format!("expected a number within ±{}", limits::MAGNITUDE)))
}

fn is_number(value: &Spanned<DeValue>) -> bool {
    matches!(value.get_ref(), DeValue::Float(_) | DeValue::Integer(_))
}
