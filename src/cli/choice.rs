//! Lets an enum of the engine's be a flag's value, without the engine knowing of clap.

use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, ParseError, VariantArray};

/// Each variant's doc comment is its line in `--help`.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray
        + EnumMessage
        + FromStr<Err = ParseError>
        + Copy
        + Send
        + Sync
        + Into<&'static str>,
{
    described(|variant: T| variant.get_documentation().unwrap_or_default())
}

/// For an enum that is in a schema, where doc comments would be read as those of a file's values.
pub fn described<T>(help: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: VariantArray + FromStr<Err = ParseError> + Copy + Send + Sync + Into<&'static str>,
{
    let value = |&variant: &T| PossibleValue::new(variant.into()).help(help(variant));
    PossibleValuesParser::new(T::VARIANTS.iter().map(value)).try_map(|name| name.parse())
}
