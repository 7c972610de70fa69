//! `mod.toml`, in which a mod says what it is.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::read_toml;
use crate::diag::{Diagnostics, Text, too_new};

const VERSION: u32 = 1;

/// What a mod is called, and where it begins.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Mod")]
pub struct Manifest {
    /// The version of this file's format, which is 1. It is not the mod's own version.
    #[serde(rename = "version")]
    #[schemars(range(min = 1, max = VERSION))]
    _version: Option<u32>,
    /// What the Mods menu calls it. Without this, it goes by the name of its folder or zip.
    pub title: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// The name of the level that it begins with. Without this, it is one that no exit leads to.
    #[schemars(with = "Option<String>")]
    pub first_level: Option<Spanned<String>>,
}

impl Manifest {
    pub const FILE: &str = "mod.toml";

    pub fn read(text: &Text) -> Result<Self, Diagnostics> {
        // Read by itself first, since a later version may have keys that this one refuses.
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<Spanned<toml::Value>>,
        }
        let Some(version) = read_toml::<Versioned>(text)?.version else {
            return read_toml(text);
        };
        let message = match version.get_ref().as_integer() {
            Some(number) if number == i64::from(VERSION) => return read_toml(text),
            Some(number) if number > i64::from(VERSION) => too_new(number, VERSION),
            _ => format!(
                "write `version = {VERSION}`: it is that of this file's format, not the mod's"
            ),
        };
        Err(text.problem_over(version.span(), message).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Manifest, String> {
        let manifest = Manifest::read(&Text::decode(Manifest::FILE, text.as_bytes()));
        manifest.map_err(|problems| problems.0[0].to_string())
    }

    #[test]
    fn a_version_1_file_is_read() {
        let manifest = read(include_str!("../../tests/formats/v1.mod.toml")).unwrap();
        assert_eq!(manifest.title.unwrap(), "The Café Garden");
        assert_eq!(manifest.author.unwrap(), "The deadleaf project");
        assert_eq!(manifest.first_level.unwrap().get_ref(), "second");
        assert_eq!(read("").unwrap().title, None);
    }

    #[test]
    fn a_fault_is_reported_with_its_line_and_its_cure() {
        let cases = [
            (
                "cover = 1\nversion = 2",
                "mod.toml:2: it needs a newer deadleaf",
            ),
            ("version = '1.2'", "mod.toml:1: write `version = 1`"),
            (
                "\ntitel = 'A'",
                "mod.toml:2: unknown key `titel`; did you mean `title`?",
            ),
        ];
        for (text, start) in cases {
            let message = read(text).unwrap_err();
            assert!(message.starts_with(start), "{message}");
        }
    }
}
