use glam::dvec3;

use super::*;
use crate::testing::{Outline, ac3d_text, block, room};

const START: &str = "[player]\nat = [2, 0, 2]\n";

/// With a pillar in the middle.
fn hall() -> Vec<Outline> {
    [
        room([0.; 3], [20., 4., 20.]),
        block([9., 0., 9.], [11., 4., 11.]),
    ]
    .concat()
}

pub fn lint(outlines: Vec<Outline>, placements: &str) -> Vec<String> {
    let files = [("a.ac", ac3d_text(outlines)), ("a.toml", placements.into())];
    let files = files.map(|(path, text)| (path.to_owned(), text.as_bytes().into()));
    let files = Vfs::in_memory("a.ac", files.into());
    let level = Level::load(&files).unwrap();
    let lint = Linter::new(&level, &files)
        .unwrap()
        .lint(&LevelSource::default());
    lint.iter().map(Diagnostic::to_string).collect()
}

#[track_caller]
fn assert_only(lint: &[String], words: &str) {
    assert!(lint.len() == 1 && lint[0].contains(words), "{lint:?}");
}

#[test]
fn an_object_in_a_wall_or_over_nothing_is_named() {
    for (table, kind) in [("prop", "crate"), ("enemy", "grunt"), ("pickup", "health")] {
        let at = |at| lint(hall(), &format!("[[{table}]]\nkind = '{kind}'\nat = {at}"));
        let blame = format!("a.toml:3: this `{kind}` is");
        assert_only(&at("[10, 1, 10]"), &format!("{blame} inside a wall"));
        assert_only(&at("[0.01, 0, 5]"), &format!("{blame} inside a wall"));
        assert_only(&at("[30, 0, 5]"), &format!("{blame} above no floor"));
        assert_eq!(at("[0.4, 0, 5]"), [""; 0], "it only leans on the wall");
        assert_eq!(at("[5, -0.2, 5]\ndrop = false"), [""; 0], "it is sunk");
        assert_eq!(at("[30, 0, 5]\ndrop = false"), [""; 0], "it hangs");
    }
    assert_only(&lint(hall(), "[player]\nat = [30, 0, 5]"), "above no floor");
}

#[test]
fn a_locked_door_needs_its_key() {
    let door = "[[door]]\nat = [5, 0, 5]\nsize = [2, 3, 1]\nslide = [0, 3, 0]\nkey = 'Amber'\n";
    let key = |kind| format!("{door}[[pickup]]\nkind = '{kind}'\nat = [2, 0, 2]");
    assert_only(&lint(hall(), door), "a.toml:5: it is locked");
    assert_only(&lint(hall(), &key("key_blue")), "the choices are blue");
    assert_eq!(lint(hall(), &key("key_amber")), [""; 0]);
}

#[test]
fn a_thing_under_the_ground_is_told_the_height() {
    let plateau = || block([0., -20., 0.], [40., 12., 40.]);
    for (entry, name) in [
        ("[player]", "the start"),
        ("[[enemy]]\nkind = 'grunt'", "`grunt`"),
        ("[[door]]\nsize = [2, 3, 1]\nslide = [0, 3, 0]", "door"),
        ("[[exit]]\nsize = [2, 3, 1]", "exit"),
    ] {
        let ground = plateau()
            .into_iter()
            .filter(|face| face.iter().all(|at| at.y > 0.));
        let at = |y| {
            lint(
                ground.clone().collect(),
                &format!("{entry}\nat = [9, {y}, 9]"),
            )
        };
        assert_only(
            &at(0),
            &format!("{name} is under the ground, which is at y = 12.00"),
        );
        assert_eq!(at(12), [""; 0]);
    }
    let far = "[[exit]]\nat = [210, 0, 5]\nsize = [2, 3, 1]";
    assert_only(&lint(hall(), far), "far outside the level");
}

#[test]
fn what_waits_for_a_signal_needs_a_sender() {
    let door = "[[door]]\nname = 'A'\nat = [5, 0, 5]\nsize = [2, 3, 1]\nslide = [0, 3, 0]\n\
                opens = 'trigger'\nneeds = 2\n";
    let enemy = "[[enemy]]\nkind = 'grunt'\nname = 'a'\nat = [5, 0, 5]\nhidden = true\n";
    let trigger = "[[trigger]]\nat = [2, 0, 2]\nsize = [1, 1, 1]\ntargets = ['a']\n";
    let of = |entries: &[&str]| lint(hall(), &entries.concat());
    assert_only(&of(&[door]), "a.toml:6: nothing sets it off");
    assert_only(&of(&[enemy]), "a.toml:5: nothing sets it off");
    assert_only(&of(&[door, trigger]), "needs 2 signals, and gets 1");
    assert_eq!(of(&[door, enemy, trigger, trigger]), [""; 0]);
    assert_eq!(of(&[door, trigger, "repeats = true"]), [""; 0]);
}

#[test]
fn an_exit_needs_its_level() {
    let exit = |next| format!("[[exit]]\nat = [5, 0, 5]\nsize = [1, 1, 1]\nnext = '{next}'");
    assert_only(&lint(hall(), &exit("shde")), "did you mean `shed`?");
    assert_only(&lint(hall(), &exit("shed.zfx")), "extension: `shed`");
    assert_eq!(lint(hall(), &exit("shed")), [""; 0]);
}

#[test]
fn the_suggested_scale_mends_other_units() {
    for (factor, scale) in [
        (100., "0.01"),
        (1000., "0.001"),
        (40., "0.0254"),
        (0.01, "100"),
    ] {
        let hall = || room([0.; 3], [20. * factor, 4. * factor, 20. * factor]);
        let setting = format!("scale = {scale}");
        assert_only(&lint(hall(), ""), &format!("`{setting}`"));
        assert_eq!(lint(hall(), &setting), [""; 0]);
    }
}

#[test]
fn the_suggested_setting_mends_a_room_that_faces_outwards() {
    let outwards = || block([0.; 3], [10., 4., 10.]);
    for start in ["", START] {
        assert_only(&lint(outwards(), start), "`flip = true`");
        assert_eq!(lint(outwards(), &format!("flip = true\n{start}")), [""; 0]);
    }
    assert_only(
        &lint(hall(), &format!("flip = true\n{START}")),
        "`flip = false`",
    );
    assert_eq!(lint(hall(), "[player]\nat = [10, 0.5, 10]"), [""; 0]);
}

#[test]
fn a_one_sided_face_that_can_be_walked_round_is_named() {
    let panel = |left: f64, right: f64, z: f64| {
        let corners = [(left, 0.0), (right, 0.0), (right, 3.0), (left, 3.0)];
        Outline::from(corners.map(|(x, y)| DVec3::new(x, y, z)))
    };
    let with = |panels: &[Outline]| lint([&hall(), panels].concat(), START);
    let front = panel(4.0, 8.0, 5.0);
    assert_only(
        &with(std::slice::from_ref(&front)),
        "[6.0, 1.5, 5.0] is one-sided",
    );
    assert_eq!(with(&[front.clone(), panel(8.0, 4.0, 5.0)]), [""; 0]);
    assert_eq!(with(&[front, panel(8.0, 4.0, 4.9)]), [""; 0]);
    assert_eq!(with(&[panel(4.0, 8.0, 0.0)]), [""; 0], "it is on a wall");
    assert_eq!(
        with(&[panel(20.0, 0.0, 15.0)]),
        [""; 0],
        "it has no way round"
    );
    let ledge = block([4., 0., 4.], [8., 1., 8.]);
    assert_eq!(with(&ledge), [""; 0]);
    let (foot, base, top) = (dvec3(12., 0., 4.), dvec3(4., 0., 4.), dvec3(4., 3., 4.));
    let across = DVec3::Z * 3.0;
    let ramp = [
        vec![foot, base, top],
        vec![foot, top, top + across, foot + across],
    ];
    assert_eq!(with(&ramp), [""; 0], "its side is underfoot from behind");
}
