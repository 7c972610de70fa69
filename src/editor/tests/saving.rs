//! What reaches the file.

use super::*;

const FILE: &str = "# Mine\r\n[[prop]]\r\nkind = 'crate'\r\nat = [0,0,-3] # Here\r\n";

#[test]
fn a_save_keeps_the_comments_the_spacing_and_the_line_endings() {
    let mut user = TestEditor::new(FILE);
    user.click_at([0.0, 0.5, -3.0]).press("Right").press("R");
    assert_eq!(user.save(), None);
    let moved = FILE.replace("[0,", "[0.25,");
    assert_eq!(user.read("a.toml"), format!("{moved}yaw = 15\r\n"));
}

#[test]
fn a_change_made_outside_is_never_overwritten() {
    let mut user = TestEditor::new(FILE);
    user.place("PROPS", "pot", [0.0; 3]);
    fs::write(user.folder.path().join("a.toml"), "# Theirs").unwrap();
    user.reread();
    assert!(user.save().unwrap().ends_with("a-2.toml"));
    assert_eq!(user.read("a.toml"), "# Theirs");
    assert_eq!(user.read("a-2.toml").matches("[[prop]]").count(), 2);
}

#[test]
fn a_built_in_level_is_saved_to_a_file_of_its_own() {
    let mut user = TestEditor::of("shed".into(), TempDir::new().unwrap());
    let before = user.editor.level().entities.objects().count();
    user.click_on("pot").press("M").press("Mouse Left");
    assert_eq!(user.saved_level().entities.objects().count(), before + 1);
    assert!(user.editor.note.contains("spare.toml"));
}

#[test]
fn changes_to_a_thing_in_the_mesh_are_overrides() {
    let marker = |x: i32| format!("OBJECT group\nname \"@prop.crate\"\nloc {x} 0 0\nkids 0\n");
    let mut user = TestEditor::with_objects(&(marker(-2) + &marker(2)), "");
    user.click_at([2.0, 0.5, 0.0]).press("R").press("R");
    let turned = "[[prop]]\nobject = \"@prop.crate#2\"\nyaw = 30\n";
    assert_eq!(user.text().trim_start(), turned);
    assert_eq!(user.value("at"), "2 0 0");

    user.press("T").click_at([-2.0, 0.5, 0.0]);
    let named = "\n[[prop]]\nobject = \"@prop.crate#1\"\nname = \"crate1\"\n";
    let targets = "targets = [\"crate1\"]\n";
    assert_eq!(user.text().trim_start(), [turned, targets, named].concat());

    user.press("Delete");
    assert!(user.text().contains(&format!("{targets}omit = true\n")));
    let level = user.saved_level();
    let left = level.entities.iter().map(|(_, prop)| prop.pose.at.x);
    assert_eq!(Vec::from_iter(left), [-2.0]);
}

#[test]
fn every_sort_of_change_is_one_step_to_undo_and_redo() {
    let mut user = TestEditor::new(FILE);
    let steps: [fn(&mut TestEditor) -> &mut TestEditor; 11] = [
        |user| user.place("VOLUMES", "trigger", [-2.0, 0.0, 0.0]),
        |user| {
            user.point_at([-1.0, 1.25, 0.0]).hold("Mouse Left", true);
            user.point_at([-0.5, 1.25, 0.0]).point_at([0.0, 1.25, 0.0]);
            user.hold("Mouse Left", false)
        },
        |user| user.type_in("message", "Hello"),
        |user| user.click_row("repeats"),
        |user| user.press("T").click_at([0.0, 0.5, -3.0]),
        |user| user.press("G").click_at([-3.0, 0.0, -2.0]),
        |user| user.press("Left Ctrl+D").click_at([2.0, 0.0, 0.0]),
        |user| user.press("PageUp"),
        |user| user.press("Delete"),
        |user| user.click_on("Level").type_in("title", "Yard"),
        |user| user.click_row("fog"),
    ];
    let mut texts = vec![user.text().to_owned()];
    texts.extend(steps.map(|step| step(&mut user).text().to_owned()));
    for pair in texts.windows(2).rev() {
        assert_ne!(pair[0], pair[1]);
        assert_eq!(user.press("Left Ctrl+Z").text(), pair[0]);
    }
    assert_eq!(user.editor.unsaved(), None);
    for text in &texts[1..] {
        assert_eq!(user.press("Left Ctrl+Y").text(), text);
    }
}
