use super::*;

const YARD: &str = "# Yard\n\n[[prop]]\nkind = 'crate'\n# Low\nat = [1,0.0,1] # By the gate\n\n[[light]]\nat = [0, 2, 0]\n# The end\n";

fn edited(text: &str, edit: impl FnOnce(&mut Document, &Entry)) -> String {
    let mut document = Document::parse(text).unwrap();
    edit(&mut document, &Entry::first("prop"));
    document.text()
}

#[test]
fn a_move_changes_only_the_numbers_that_differ() {
    let at = vec![0.1 + 0.2, -0.0, 2.0].into();
    let moved = edited(YARD, |document, prop| document.set(prop, "at", &at));
    assert_eq!(moved, YARD.replace("[1,0.0,1]", "[0.3,0.0,2]"));
}

#[test]
fn new_entries_go_last() {
    let copied = edited(YARD, |document, prop| {
        assert_eq!(document.copy(prop).index, 1)
    });
    let copy = "\n[[prop]]\nkind = 'crate'\nat = [1,0.0,1]\n";
    assert_eq!(copied, format!("{YARD}{copy}"));
    let started = edited(YARD, |document, _| _ = document.add("player"));
    assert_eq!(started, format!("{YARD}\n[player]\n"));
}

#[test]
fn a_comment_outlives_the_entry_or_the_key_below_it() {
    let removed = edited(YARD, |document, prop| document.remove(prop));
    assert_eq!(removed, "# Yard\n\n[[light]]\nat = [0, 2, 0]\n# The end\n");
    let unset = edited(YARD, |document, prop| document.unset(prop, "at"));
    assert_eq!(unset, YARD.replace("at = [1,0.0,1] # By the gate\n", ""));
}

#[test]
fn the_first_top_level_key_goes_below_the_heading() {
    let level = Entry::first(TOP_LEVEL);
    let titled = edited(YARD, |document, _| {
        document.set(&level, "title", &"A".into())
    });
    assert_eq!(
        titled,
        YARD.replace("# Yard\n", "# Yard\n\ntitle = \"A\"\n")
    );
}

#[test]
fn inline_entries_are_edited_and_names_stay_text() {
    let name = "a\"\n[[door]]";
    let text = edited("prop = [{ kind = 'pot' }]\n", |document, prop| {
        let new = document.add("prop");
        document.set(&new, "kind", &name.into());
        document.remove(prop);
    });
    let table: toml::Table = text.parse().unwrap();
    assert_eq!(table.len(), 1);
    assert_eq!(table["prop"][0]["kind"].as_str(), Some(name));
}
