//! The forms of a map's text, and its faults.

use glam::{DVec3, Vec2, dvec3};

use super::*;

/// At a corner of the top of a cube, whose texture is 64 texels square.
fn uv_on_top(alignment: &str, corner: DVec3) -> Vec2 {
    let scene = read(&world(
        &[cube(0.0, "brick").replace("0 0 0 1 1", alignment)],
    ));
    let top = scene
        .mesh
        .faces
        .iter()
        .find(|face| polygon::newell(&face.corners).y > 0.0);
    let found = top
        .unwrap()
        .corners
        .iter()
        .find(|one| one.position == corner);
    (found.unwrap().uv + 1e-4).fract_gl() - 1e-4
}

#[test]
fn both_forms_align_a_texture_alike() {
    // The map's (32, 32, 32).
    let corner = dvec3(1.0, 1.0, -1.0);
    let cases = [
        ("8 16 0 2 4", "[ 1 0 0 8 ] [ 0 -1 0 16 ] 0 2 4", [24.0, 8.0]),
        ("0 0 90 4 2", "[ 0 1 0 0 ] [ 1 0 0 0 ] 90 4 2", [8.0, 16.0]),
        (
            "4 0 0 0 -2 0 8 0",
            "[1 0 0 4][0 -1 0 0] 0 0 -2 0 8 0",
            [36.0, 16.0],
        ),
    ];
    for (standard, valve, [right, down]) in cases {
        for alignment in [standard, valve] {
            let (found, expected) = (
                uv_on_top(alignment, corner),
                Vec2::new(right, 64.0 - down) / 64.0,
            );
            assert!(found.abs_diff_eq(expected, 1e-5), "{alignment}: {found}");
        }
    }
}

#[test]
fn comments_line_ends_and_encodings_make_no_difference() {
    let map = entity(
        "worldspawn",
        r#"wad=C:\wads\|title=caf\"é\""#,
        &[cube(0.0, "BRICK")],
    ) + &entity("dl_player", "", &[]);
    let latin: Vec<u8> = map.chars().map(|character| character as u8).collect();
    let forms = [
        latin,
        format!("\u{feff}// a {{ comment\n{map}\x1a").into(),
        map.replace('\n', " // note\r\n")
            .replace("\\\" // note", "\\\"")
            .into(),
        map.replace("( ", "(")
            .replace(" )", ")")
            .replace(' ', "\t")
            .into(),
    ];
    for form in forms {
        let (scene, warnings) = try_read(&form, &[]).unwrap();
        assert_eq!((area_of(&scene, Role::Solid), warnings.len()), (6.0, 0));
        let settings: toml::Table = scene.settings.parse().unwrap();
        assert_eq!(settings["title"].as_str(), Some("caf\"é\""));
    }
}

#[test]
fn a_bad_brush_is_a_warning_with_its_line_and_the_rest_loads() {
    let good = cube(2.0, "brick");
    let lines: Vec<&str> = good.split_inclusive('\n').collect();
    let cases = [
        (
            good.replacen(lines[1], "", 1),
            "3: a brush is left out: its sides do not close it",
        ),
        (good.replace("96 ", "64 "), "3: a brush is left out: "),
        ("{\n}\n".into(), "3: a brush is left out: there is no space"),
        (
            good.replacen("1 1\n", "1 nan\n", 1),
            "4: a brush is left out: expected a number within",
        ),
        (
            good.replace('}', ""),
            "11: a brush is left out: expected `(`, found `{`",
        ),
        (
            "{\npatchDef2\n{\nbrick\n( 3 3 0 0 0 )\n}\n}\n".repeat(2),
            "3: curved patches (`patchDef`) are left out, 2 in all",
        ),
        (
            "{\nbrushDef\n{\n}\n}\n".into(),
            "3: brushes in the `brushDef` form",
        ),
    ];
    for (bad, expected) in cases {
        let (scene, warnings) =
            try_read(world(&[bad, cube(0.0, "brick")]).as_bytes(), &[]).unwrap();
        assert_eq!(
            (area_of(&scene, Role::Solid), warnings.len()),
            (6.0, 1),
            "{expected}"
        );
        assert!(
            warnings[0].starts_with(&format!("levels/a.map:{expected}")),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_repeated_or_idle_side_is_no_fault() {
    let whole = cube(0.0, "brick");
    let first = whole.lines().nth(1).unwrap();
    let in_line = "( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) brick 0 0 0 1 1";
    let scene = read(&world(&[
        whole.replace('}', &format!("{first}\n{in_line}\n}}"))
    ]));
    assert_eq!(area_of(&scene, Role::Solid), 6.0);
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let map = world(&[cube(0.0, "brick")]);
    let refusal = try_read(&map.as_bytes()[..map.len() - 2], &[]).unwrap_err();
    assert!(
        refusal.starts_with("levels/a.map:10: the file ends where"),
        "{refusal}"
    );
}
