//! What the TOML files have in common.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::{Problem, Refusal, Text, limits};

/// Reads a whole file. Every number in the result is finite and within the limit.
pub fn read_toml<T: DeserializeOwned>(text: &Text) -> Result<T, Refusal> {
    let locate = |error: toml::de::Error| {
        text.problem_at(error.span().map_or(0, |span| span.start), error.message())
    };
    let table = DeTable::parse(&text.contents).map_err(locate)?;
    let mut problems = Vec::new();
    for value in table.get_ref().values() {
        check_numbers(value, text, &mut problems);
    }
    if !problems.is_empty() {
        return Err(Refusal(problems));
    }
    Ok(T::deserialize(Deserializer::from(table)).map_err(locate)?)
}

fn check_numbers(value: &Spanned<DeValue>, text: &Text, problems: &mut Vec<Problem>) {
    let digits = match value.get_ref() {
        DeValue::Float(number) => number.as_str(),
        DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
        // The reader would take the first three and drop the rest without a word.
        DeValue::Array(items) if items.len() > 3 && items.iter().all(is_number) => {
            let message = "expected three numbers; is there a decimal comma in place of a point?";
            return problems.push(text.problem_at(value.span().start, message));
        }
        DeValue::Array(items) => {
            return items
                .iter()
                .for_each(|item| check_numbers(item, text, problems));
        }
        DeValue::Table(table) => {
            return table
                .values()
                .for_each(|item| check_numbers(item, text, problems));
        }
        _ => return,
    };
    if !digits
        .parse()
        .is_ok_and(|number: f64| number.abs() <= limits::MAGNITUDE)
    {
        let message = format!("expected a number within ±{}", limits::MAGNITUDE);
        problems.push(text.problem_at(value.span().start, message));
    }
}

fn is_number(value: &Spanned<DeValue>) -> bool {
    matches!(value.get_ref(), DeValue::Float(_) | DeValue::Integer(_))
}
