//! The panel of keys, and the list of warnings.

use strum::VariantArray;

use super::*;
use crate::editor::form::{keys_of, spelling};
use crate::format::placements::schema::{choices, of_type, schema_of, tables};
use crate::format::placements::{EntityType, TOP_LEVEL};

/// Has one thing of every table, all but a few of which came from the palette.
fn with_one_of_each() -> TestEditor {
    let mut user = TestEditor::new("");
    for group in 0..user.editor.palette.groups.len() {
        let templates = &user.editor.palette.groups[group].templates;
        let mut tables = Vec::from_iter(templates.iter().map(|template| template.table));
        tables.dedup();
        user.click_on(&user.editor.palette.groups[group].name.to_uppercase());
        for _ in tables {
            user.click_at([0.0; 3]).press("E");
        }
    }
    user.click_on("Level").click_row("fog");
    user.click_on("Level").click_row("surface");
    user
}

#[test]
fn every_sort_of_thing_is_placed_and_makes_a_level_that_loads() {
    let mut user = with_one_of_each();
    let things = &user.editor.draft.things;
    let mut found = Vec::from_iter(things.iter().map(|thing| thing.entry.table));
    let mut all = Vec::from_iter(tables().chain([TOP_LEVEL]));
    found.sort();
    all.sort();
    assert_eq!(found, all);
    let level = user.saved_level();
    for &entity_type in EntityType::VARIANTS {
        let entities = level.entities.of(entity_type);
        let count = entities.filter(|(_, one)| !one.is_summoned()).count();
        assert_eq!(count, usize::from(entity_type != EntityType::Player));
    }
}

#[test]
fn every_key_of_the_schema_can_be_set_in_the_panel() {
    let mut user = with_one_of_each();
    for thing in user.editor.draft.things.clone() {
        let table = thing.entry.table;
        user.editor.draft.now.selected = vec![thing.entry];
        // The mesh has no object for an entry to name.
        for key in keys_of(table).into_iter().filter(|&key| key != "object") {
            let schema = schema_of(table, key).unwrap();
            let listed = choices(schema).last().map(|&(word, _)| word);
            let typed = match spelling(schema).split([' ', ',']).collect::<Vec<_>>()[..] {
                _ if of_type(schema, "boolean").is_some() => "",
                ["Points", ..] => "0 1 0; 2 1 0",
                ["Three", ..] => "0.5 2 3",
                ["Words", ..] => "easy, hard",
                ["Text"] => "two\\nlines",
                ["A", "whole", ..] => "3",
                _ => listed.unwrap_or("0.625"),
            };
            let before = user.value(key);
            let expected = match typed {
                "" => {
                    if before == "yes" {
                        "no"
                    } else {
                        "yes"
                    }
                }
                _ => typed,
            };
            match typed {
                "" => user.click_row(key),
                _ => user.type_in(key, typed),
            };
            assert_eq!(
                user.value(key),
                expected,
                "{table}.{key}: {}",
                user.editor.note
            );
            user.press("Left Ctrl+Z");
            assert_eq!(user.value(key), before, "{table}.{key}");
        }
    }
}

#[test]
fn a_bad_value_is_refused_in_the_readers_words_and_can_be_mended() {
    let mut user = TestEditor::new("");
    user.place("VOLUMES", "hazard", [0.0; 3]);
    let before = user.text().to_owned();
    user.type_in("damage", "-5");
    assert!(user.editor.note.contains("expected a positive number"));
    assert!(user.editor.is_typing() && user.text() == before);
    user.press("Home").press("Delete").press("Return");
    assert_eq!(user.text(), before.replace("damage = 20", "damage = 5"));

    user.type_in("delay", "2").point_at_row("delay");
    assert!(!user.press("Mouse Right").text().contains("delay"));
}

#[test]
fn a_mistyped_kind_or_target_is_pointed_out() {
    let mut user = TestEditor::new("[[relay]]\nname = 'Alarm'\nat = [4, 1, 0]\n");
    user.place("PROPS", "pot", [0.0; 3]);
    for (key, typed, note) in [
        (
            "kind",
            "craet",
            "No kind is called `craet`; did you mean `crate`?",
        ),
        ("kind", "Crate", ""),
        (
            "targets",
            "alram",
            "No thing is called `alram`; did you mean `alarm`?",
        ),
        ("targets", "alarm", ""),
    ] {
        assert_eq!(user.type_in(key, typed).editor.note, note);
    }
}

#[test]
fn several_things_are_changed_together() {
    let grunt = |x: i32| format!("[[enemy]]\nkind = 'grunt'\nat = [{x}, 0, 0]\n");
    let mut user = TestEditor::new(&[-2, 0, 2].map(grunt).concat());
    user.click_at([-2.0, 1.0, 0.0]).hold("Left Shift", true);
    user.click_at([2.0, 1.0, 0.0]).hold("Left Shift", false);
    user.click_row("difficulty").click_on("hard").press("Up");
    let changed = |x| grunt(x).replace("0]\n", "-0.25]\ndifficulty = \"hard\"\n");
    assert_eq!(user.text(), changed(-2) + &grunt(0) + &changed(2));

    user.point_at([-1.0, 3.0, 0.0]).drag_to([3.0, 0.0, 0.0]);
    assert_eq!(user.press("Delete").text(), changed(-2));
}

#[test]
fn links_follow_a_new_name_and_go_with_their_target() {
    let mut user = TestEditor::new("");
    user.place("MECHANISMS", "breakable", [2.0, 0.0, 0.0]);
    user.place("VOLUMES", "teleporter", [-2.0, 0.0, 0.0]);
    user.click_row("to").click_at([2.0, 0.5, 0.0]);
    user.click_row("removes").click_at([2.0, 0.5, 0.0]);
    assert_eq!(user.text().matches("\"breakable1\"").count(), 3);
    user.click_at([2.0, 0.5, 0.0]).type_in("name", "box");
    assert!(user.text().ends_with("to = \"box\"\nremoves = [\"box\"]\n"));
    assert!(user.press("Delete").text().ends_with("to = [2, 0, 0]\n"));
}

#[test]
fn a_click_on_a_warning_flies_to_what_it_is_about() {
    let door = "[[door]]\nat = [4, 0, 5]\nsize = [1, 2, 0.2]\nslide = [0, 2, 0]\nkey = 'blue'\n";
    let mut user = TestEditor::new(&format!("[player]\nat = [0, 0, 0]\n{door}"));
    check(&mut user);
    user.click_on("Warnings 1").click_on("door");
    assert!(user.editor.note.contains("blue"));
    assert_eq!(user.value("at"), "4 0 5");
    let editor = &user.editor;
    let seen = editor.mark_of(&editor.selection()[0]).unwrap();
    assert!(seen.distance(editor.screen.size / 2.0) < 5.0);
}

#[test]
fn an_error_that_only_loading_finds_is_listed_with_its_thing() {
    let mut user = TestEditor::new("");
    user.place("VOLUMES", "trigger", [0.0; 3]);
    user.type_in("targets", "nobody").click_on("Level");
    check(&mut user);
    user.click_on("Warnings 1").click_on("trigger");
    assert!(user.editor.note.contains("`nobody` is not among"));
    assert_eq!(user.value("targets"), "nobody");
}

fn check(user: &mut TestEditor) {
    let (mut checker, editor) = (Checker::default(), &mut user.editor);
    while editor.warnings.is_none() {
        std::thread::yield_now();
        editor.warnings = checker.poll(&user.source, editor.unsaved(), &editor.draft.level);
    }
}
