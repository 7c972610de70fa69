//! Reads as much of a placement file as can be read, so that one pass finds all its faults.

use toml::Spanned;
use toml::de::{DeArray, DeString, DeTable, DeValue};

use super::objects::{Claim, MeshObjects, write_entries};
use super::{Placements, RawEntry, TOP_LEVEL, schema};
use crate::diag::{Diagnostic, Diagnostics, Text};
use crate::format::toml_file::{Table, interpret, mend, parse};
use crate::limits;

/// A level's entries, from its placement file and its mesh.
pub struct Reading {
    /// With any errors, they are only good for finding more.
    pub placements: Placements,
    /// What the entries' spans refer to: the file, and then the entries that come from objects.
    pub text: Text,
    pub claims: Vec<Claim>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl Reading {
    pub fn new(file: &Text, mesh: &MeshObjects) -> Self {
        Self::inspecting(file, mesh, |_| ())
    }

    pub fn with_raw_entries(file: &Text, mesh: &MeshObjects) -> (Self, Vec<RawEntry>) {
        let mut entries = Vec::new();
        let reading = Self::inspecting(file, mesh, |all| entries = RawEntry::all_in(all.clone()));
        (reading, entries)
    }

    /// `inspect` is shown what the file and the mesh say together.
    fn inspecting(file: &Text, mesh: &MeshObjects, inspect: impl FnOnce(&DeTable)) -> Self {
        let mut errors = Vec::new();
        let mut own = parse_or_empty(file, &mut errors);
        // Without the file's entries, the mesh's would seem to have faults that they have not.
        let entries = match errors.is_empty() {
            true => write_entries(mesh, own.get_mut(), file),
            false => Default::default(),
        };
        let text = file.with_appendix(entries.appendix);
        errors.extend(entries.errors);

        let appendix = text.appendix_alone();
        let added = parse_or_empty(&appendix, &mut errors);
        add_missing(own.get_mut(), added.into_inner());
        inspect(own.get_ref());
        let (placements, faults) = Placements::salvage(own, &text);
        errors.extend(faults);
        Self {
            placements,
            text,
            claims: entries.claims,
            errors,
            warnings: [mesh.warnings.clone(), entries.warnings].concat(),
        }
    }

    /// The faults of a file whose mesh cannot be read, so that its objects are not known.
    pub fn errors_without_mesh(file: &Text) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        let mut own = parse_or_empty(file, &mut errors);
        write_entries(&MeshObjects::default(), own.get_mut(), file);
        [errors, Placements::salvage(own, file).1].concat()
    }
}

fn parse_or_empty<'a>(text: &'a Text, errors: &mut Vec<Diagnostic>) -> Table<'a> {
    parse_within_limit(text).unwrap_or_else(|faults| {
        errors.extend(faults.0);
        Spanned::new(0..0, DeTable::new())
    })
}

/// Adds the keys that `own` lacks, and puts lists of entries end to end.
fn add_missing<'a>(own: &mut DeTable<'a>, added: DeTable<'a>) {
    for (key, value) in added {
        let Some(there) = own.get_mut(key.get_ref().as_ref()) else {
            own.insert(key, value);
            continue;
        };
        match (there.get_mut(), value.into_inner()) {
            (DeValue::Table(table), DeValue::Table(more)) => add_missing(table, more),
            (DeValue::Array(entries), DeValue::Array(more)) => {
                let tables = more.into_iter().filter(|item| item.get_ref().is_table());
                tables.for_each(|entry| entries.push(entry));
            }
            _ => {}
        }
    }
}

impl Placements {
    fn salvage(table: Table, text: &Text) -> (Self, Vec<Diagnostic>) {
        if let Ok(placements) = interpret(table.clone()) {
            return (placements, Vec::new());
        }
        let mut salvage = Salvage {
            text,
            errors: Vec::new(),
            lost_names: Vec::new(),
        };
        let items = table.into_inner().into_iter();
        let sound = items.filter_map(|(key, value)| salvage.item(key, value));
        let sound = Spanned::new(0..0, sound.collect());
        let placements = Self {
            lost_names: salvage.lost_names,
            ..interpret(sound).unwrap_or_default()
        };
        salvage.errors.iter_mut().for_each(explain_stray_setting);
        (placements, salvage.errors)
    }
}

/// A line that is added to the end of a file belongs to the last table, which surprises people.
fn explain_stray_setting(error: &mut Diagnostic) {
    let mut keys = schema::properties(schema::table_schema(TOP_LEVEL)).map(|(key, _)| key);
    let is_named = |key: &&String| error.message.starts_with(&format!("unknown key `{key}`"));
    if let Some(key) = keys.find(is_named)
        && schema::tables().all(|table| table != key)
    {
        error.message = format!("`{key}` belongs at the top of the file, before any [heading]");
    }
}

fn parse_within_limit(text: &Text) -> Result<Table<'_>, Diagnostics> {
    let table = parse(text)?;
    let lists = table
        .get_ref()
        .values()
        .filter_map(|value| value.get_ref().as_array());
    let entries: usize = lists.map(|list| list.len()).sum();
    if entries > limits::OBJECTS {
        let message = format!(
            "there are {entries} entries, over the limit of {}",
            limits::OBJECTS
        );
        return Err(Diagnostic::in_file(&text.name, message).into());
    }
    Ok(table)
}

type ItemKey<'a> = Spanned<DeString<'a>>;
type ItemValue<'a> = Spanned<DeValue<'a>>;

struct Salvage<'a> {
    text: &'a Text,
    errors: Vec<Diagnostic>,
    lost_names: Vec<String>,
}

impl<'a> Salvage<'a> {
    /// A list of entries is mended one at a time, which keeps the work linear.
    fn item(
        &mut self,
        key: ItemKey<'a>,
        value: ItemValue<'a>,
    ) -> Option<(ItemKey<'a>, ItemValue<'a>)> {
        let span = value.span();
        let list = |entries: DeArray<'a>| Spanned::new(span.clone(), DeValue::Array(entries));
        let is_table = |entry: &ItemValue| entry.get_ref().is_table();
        let entries = match value.get_ref() {
            DeValue::Array(entries) if entries.iter().any(is_table) => entries,
            _ => return self.alone(key, value),
        };
        let (mut sound_key, mut sound) = (None, DeArray::new());
        for entry in entries.iter() {
            let single = DeValue::Array([entry.clone()].into_iter().collect());
            match self.alone(key.clone(), Spanned::new(entry.span(), single)) {
                Some((key, mended)) => {
                    sound_key = Some(key);
                    let mended = mended.get_ref().as_array().into_iter().flatten();
                    mended.for_each(|entry| sound.push(entry.clone()));
                }
                None => self.note_loss(entry.get_ref()),
            }
        }
        Some((sound_key?, list(sound)))
    }

    /// Mends one item as if it were the whole file.
    fn alone(
        &mut self,
        key: ItemKey<'a>,
        value: ItemValue<'a>,
    ) -> Option<(ItemKey<'a>, ItemValue<'a>)> {
        if self.errors.len() >= limits::ERRORS {
            return None;
        }
        let mut file = Spanned::new(0..0, DeTable::from_iter([(key, value)]));
        mend::<Placements>(&mut file, self.text, &mut self.errors)?;
        file.into_inner().into_iter().next()
    }

    fn note_loss(&mut self, entry: &DeValue) {
        let name = entry.get("name").and_then(|name| name.get_ref().as_str());
        self.lost_names.extend(name.map(str::to_owned));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn errors(text: &str) -> Vec<String> {
        let file = Text::decode("a", text.as_bytes());
        let mut errors = Reading::new(&file, &MeshObjects::default()).errors;
        errors.sort_by_key(|error| error.line);
        errors.iter().map(Diagnostic::to_string).collect()
    }

    #[test]
    fn each_fault_is_reported_once_and_causes_no_others() {
        let text = "scael = 2\n[[door]]\nAt = [0, 0, 0]\nsize = [1, 0, 1]\nslide = [0, 1, 0]\n\
                    opens = 'tuch'\nwait = 'long'\n[[enemy]]\nkind = 'grunt'\n[[lihgt]]\nat = [1, 2]";
        let expected = [
            "a:1: unknown key `scael`; did you mean `scale`?",
            "a:3: unknown key `At`; it has to be in lower case: did you mean `at`?",
            "a:4: expected a positive number, at least 0.00001, found 0",
            "a:6: unknown value `tuch`; did you mean `touch`?",
            "a:7: invalid type: string \"long\", expected a number",
            "a:8: missing key `at`",
            "a:10: unknown key `lihgt`; did you mean `light`?",
            "a:11: invalid length 2, expected three numbers, as in [1, 2, 3]",
        ];
        assert_eq!(errors(text), expected);
    }

    #[test]
    fn a_file_past_a_limit_is_refused_whole() {
        let many = format!("secret = [{}]", "{},".repeat(limits::OBJECTS + 1));
        let long = "#".repeat(limits::TOML_BYTES + 1);
        for text in [many, long] {
            assert!(matches!(&errors(&text)[..], [only] if only.contains("limit")));
        }
    }

    #[test]
    fn every_missing_key_is_named() {
        let lacks = |keys: &[&str]| -> Vec<String> {
            keys.iter()
                .map(|key| format!("a:2: missing key `{key}`"))
                .collect()
        };
        assert_eq!(errors("\n[[door]]"), lacks(&["at", "size"]));
        assert_eq!(errors("\n[[enemy]]"), lacks(&["kind", "at"]));
        assert!(errors("[enemy]\nkind = 'grunt'")[0].contains("double brackets"));
    }

    #[test]
    fn a_setting_below_a_heading_is_sent_to_the_top() {
        for key in ["flip", "physical_light"] {
            let found = errors(&format!("[player]\nat = [0, 0, 0]\n{key} = true"));
            assert!(found[0].starts_with(&format!("a:3: `{key}` belongs at the top")));
        }
        assert!(errors("[player]\nat = [0, 0, 0]\nfog = 1")[0].contains("unknown key"));
    }

    #[test]
    fn accents_are_joined_to_their_letters_in_what_the_screen_shows() {
        let text = "title = 'E'\nending = 'E'\n[[door]]\nat = [0, 0, 0]\nsize = [1, 1, 1]\n\
                    hint = 'E'\nmessage = 'E'";
        let file = Text::decode("a", text.replace('E', "e\u{301}").as_bytes());
        let read = Reading::new(&file, &MeshObjects::default()).placements;
        let door = read.door[0].get_ref();
        for shown in [&read.title, &read.ending, &door.hint, &door.message] {
            assert_eq!(shown.as_deref(), Some("é"));
        }
    }

    #[test]
    fn pasted_lookalikes_are_named() {
        for (text, name) in [
            ("title =\u{a0}'Cave'", "no-break"),
            ("title\u{a0}= 'Cave'", "no-break"),
            ("title = “Cave”", "curly quote"),
            ("player.at = [0, −1, 0]", "minus"),
        ] {
            assert!(errors(text)[0].contains(name), "{:?}", errors(text));
        }
    }

    #[test]
    fn faults_of_syntax_come_together() {
        let found = errors("scale = 1,5\nmirror = true\ntitle = Cave\n");
        assert_eq!(found.len(), 2, "{found:?}");
        assert!(found[0].contains("decimal comma") && found[1].starts_with("a:3: "));
    }
}
