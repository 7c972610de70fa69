use std::fs;
use std::io::Cursor;
use std::path::Path;

use glam::dvec3;
use image::{ImageFormat, Rgb, RgbImage};

use super::*;
use crate::bsp::SurfaceFlags;
use crate::testing::{Outline, ac3d_text, block, level, level_from, room};
use crate::vfs::{Vfs, write_atomically};

fn hall() -> Vec<Outline> {
    room([0., 0., 0.], [10., 4., 10.])
}

fn textured(path: &str) -> String {
    ac3d_text(hall()).replace("numvert", &format!("texture \"{path}\"\nnumvert"))
}

fn picture(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(8, 8, Rgb([200, 40, 0]))
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

/// One uncompressed pixel: a 512-byte header, and then each channel in turn.
fn sgi_picture() -> Vec<u8> {
    let mut bytes = vec![
        0x01, 0xda, 0, 1, 0, 3, 0, 1, 0, 1, 0, 3, 0, 0, 0, 0, 0, 0, 0, 255,
    ];
    bytes.resize(512, 0);
    bytes.extend([200, 40, 0]);
    bytes
}

fn wall_texture(level: &Level) -> TextureId {
    level.geometry.surfaces[0].texture
}

fn write(root: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    write_atomically(&root.join(path), bytes.as_ref()).unwrap();
}

fn open(level: &Path, mod_root: Option<&Path>) -> Level {
    let source = LevelSource {
        level: level.into(),
        mod_root: mod_root.map(Into::into),
        placements: None,
    };
    Level::load(&source.open().unwrap()).unwrap()
}

#[test]
fn every_image_format_loads() {
    let formats = [
        ("png", ImageFormat::Png),
        ("bmp", ImageFormat::Bmp),
        ("tga", ImageFormat::Tga),
        ("jpg", ImageFormat::Jpeg),
    ];
    let pictures = formats.map(|(extension, format)| (extension, picture(format)));
    for (extension, bytes) in pictures
        .into_iter()
        .chain([("rgb", sgi_picture()), ("rgba", sgi_picture())])
    {
        let name = format!("wall.{extension}");
        let level = level_from(&[("level.ac", textured(&name).as_bytes()), (&name, &bytes)]);
        assert_eq!(level.warnings, []);
        let texture = level.catalog.textures.get(wall_texture(&level));
        let [red, green, ..] = texture.image().unwrap()[(0, 0)].0;
        assert!(red.abs_diff(200) < 4 && green.abs_diff(40) < 4, "{name}");
    }
}

#[test]
fn a_texture_is_found_despite_its_author_s_folders_and_letter_case() {
    let root = tempfile::tempdir().unwrap();
    write(
        root.path(),
        "levels/Textures/Old Wall.PNG",
        picture(ImageFormat::Png),
    );
    for written in [
        "C:\\art\\old wall.png",
        "/home/a/OLD WALL.png",
        "../levels/textures/old wall.png",
    ] {
        write(root.path(), "levels/HALL.AC", textured(written));
        let level = open(&root.path().join("levels/HALL.AC"), None);
        let texture = level.catalog.textures.get(wall_texture(&level));
        let image = texture.image().unwrap();
        assert_eq!(
            (image[(0, 0)].0, &level.warnings[..]),
            ([200, 40, 0, 255], &[][..]),
            "{written}"
        );
    }
}

#[test]
fn a_missing_or_broken_texture_is_a_checkerboard_and_a_warning() {
    let mesh = textured("wall.png");
    let line = mesh
        .lines()
        .position(|line| line.starts_with("texture"))
        .unwrap()
        + 1;
    for files in [&[][..], &[("wall.png", &b"not a picture"[..])]] {
        let level = level_from(&[&[("level.ac", mesh.as_bytes())], files].concat());
        assert_eq!(wall_texture(&level), TextureId::CHECKERBOARD);
        assert_eq!(
            (level.warnings.len(), level.warnings[0].line),
            (1, Some(line))
        );
    }
}

#[test]
fn a_path_never_leaves_the_mod_s_root() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "art/wall.png", picture(ImageFormat::Png));
    write(root.path(), "maps/hall.ac", textured("../art/wall.png"));
    let path = root.path().join("maps/hall.ac");
    #[cfg(unix)]
    std::os::unix::fs::symlink(
        root.path().join("art/wall.png"),
        root.path().join("maps/wall.png"),
    )
    .unwrap();
    assert!(open(&path, None).warnings[0].message.contains("--mod"));
    assert_eq!(open(&path, Some(root.path())).warnings, []);
}

#[test]
fn a_mod_overrides_a_built_in_kind() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "hall.ac", ac3d_text(hall()));
    write(
        root.path(),
        "hall.toml",
        "[[prop]]\nkind = \"Crate\"\nat = [5, 2, 5]",
    );
    let crate_box =
        || open(&root.path().join("hall.ac"), None).entities[EntityId::default()].bounds;
    assert!(
        crate_box().max.abs_diff_eq(dvec3(5.5, 1.0, 5.5), 1e-6),
        "a 1 m cube, dropped to the floor"
    );
    fs::create_dir(root.path().join("assets")).unwrap();
    write(
        root.path(),
        "assets/models/crate.ac",
        ac3d_text(block([-1., 0., -1.], [1., 3., 1.])),
    );
    assert!(crate_box().max.abs_diff_eq(dvec3(6.0, 3.0, 6.0), 1e-6));
}

#[test]
fn a_mover_s_box_spans_its_turned_travel() {
    let level = level(
        hall(),
        "[[door]]\nat = [5, 0, 5]\nsize = [2, 3, 0.2]\nslide = [2, 0, 0]\nyaw = 90",
    );
    let travel = level.entities[EntityId::default()].travel;
    assert!(
        travel.min.abs_diff_eq(dvec3(4.9, 0.0, 2.0), 1e-9)
            && travel.max.abs_diff_eq(dvec3(5.1, 3.0, 6.0), 1e-9)
    );
}

#[test]
fn scale_and_mirror_change_the_geometry_but_not_the_source_s_facts() {
    let level = level(hall(), "scale = 2\nmirror = true");
    assert_eq!(
        (
            level.tree().bounds().min.z,
            level.geometry.source.bounds.max.z
        ),
        (-20.0, 10.0)
    );
    assert!(
        level
            .tree()
            .polygons
            .iter()
            .all(|polygon| polygon.faces(dvec3(5.0, 2.0, -5.0)))
    );
}

#[test]
fn the_last_matching_surface_rule_wins() {
    let rules = "[[surface]]\nmatch = \"*\"\ntype = \"liquid\"\n[[surface]]\nmatch = \"WA*\"\ntype = \"invisible\"";
    assert_eq!(
        level(hall(), rules).tree().polygons[0].flags,
        SurfaceFlags::SOLID
    );
}

#[test]
fn a_start_inside_a_wall_or_a_pillar_moves_to_the_nearest_free_place() {
    let walls = [hall(), block([4., 0., 4.], [6., 4., 6.])].concat();
    for (at, expected) in [
        ([0.1, 0.0, 2.0], [0.3, 0.0, 2.0]),
        ([5.5, 0.0, 5.0], [6.3, 0.0, 5.0]),
    ] {
        let level = level(walls.clone(), &format!("[player]\nat = {at:?}"));
        assert!(
            level.start.feet.abs_diff_eq(expected.into(), 0.11),
            "{}",
            level.start.feet
        );
        assert_eq!(level.warnings.len(), 1);
    }
}

#[test]
fn with_no_placements_the_start_is_indoors() {
    let field = block([-40., -1.1, -40.], [50., -0.1, 50.]);
    let start = level(
        [field, hall(), block([-0.2, -0.1, -0.2], [10.2, 4.2, 10.2])].concat(),
        "",
    )
    .start;
    assert!(
        start.feet.cmpgt(dvec3(1.0, -0.01, 1.0)).all()
            && start.feet.cmplt(dvec3(9.0, 0.1, 9.0)).all(),
        "{start:?}"
    );
}

#[test]
fn with_no_placements_the_start_is_not_on_the_furniture() {
    // The middle of the room has the most space around it, and a bench stands there.
    let bench = block([2.0, 0.0, 3.6], [6.0, 0.9, 4.4]);
    let start = level([room([0., 0., 0.], [8., 4., 8.]), bench].concat(), "").start;
    assert!(start.feet.y < 0.1, "{start:?}");
}

#[test]
fn with_no_floor_the_player_flies() {
    let level = level(hall()[..2].to_vec(), "");
    assert!(level.start.flying);
    assert!(level.warnings[0].message.contains("no floor"));
}

#[test]
fn every_built_in_kind_and_level_loads_without_a_warning() {
    let files = Vfs::in_memory("", Default::default());
    let mut placements = String::from("[player]\nat = [1, 0, 1]\n");
    for (table, folder) in [("prop", "assets/props"), ("enemy", "assets/enemies")] {
        for kind in files.stems_in(folder, &["toml"]) {
            placements += &format!("[[{table}]]\nkind = \"{kind}\"\nat = [30, 0, 30]\n");
        }
    }
    let showroom = level(room([0., 0., 0.], [40., 9., 40.]), &placements);
    assert!(
        showroom.entities.objects().count() > 10 && showroom.warnings.is_empty(),
        "{:?}",
        showroom.warnings
    );
    for name in files.stems_in("levels", &["ac", "zfx", "map"]) {
        assert_eq!(open(Path::new(&name), None).warnings, []);
    }
}

#[test]
fn a_missing_texture_is_stood_in_for_by_the_mods_png_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ac");
    write(folder.path(), "a.ac", textured("brick.rgb"));
    assert_eq!(wall_texture(&open(&path, None)), TextureId::CHECKERBOARD);
    write(folder.path(), "brick.png", picture(ImageFormat::Png));
    assert_eq!(open(&path, None).warnings, []);
}

#[test]
fn a_name_that_the_mesh_lacks_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let grunt = include_str!("../../assets/enemies/grunt.toml");
    let kind = grunt.replace(
        "[parts]",
        "[parts]\ntail = { motion = 'flap', axis = [0, 0, 1], degrees = 5 }",
    );
    let placements = "enemy = [{ kind = 'cat', at = [5, 0, 5] }]
        surface = [{ match = 'watr', type = 'liquid' }, { match = 'WAT*', type = 'solid' }]";
    write(folder.path(), "assets/enemies/cat.toml", kind);
    write(folder.path(), "a.ac", textured("water.png"));
    write(folder.path(), "a.toml", placements);
    let warnings = open(&folder.path().join("a.ac"), None).warnings;
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[0].message.ends_with("did you mean `water`?"));
    assert!(warnings[1].message.starts_with("`tail` is not among"));
}

#[test]
fn a_missing_sound_is_blamed_on_its_key_and_not_on_the_same_word_in_a_title() {
    let level = level(
        hall(),
        "title = 'No music or ambience'\nambience = 'x'\nmusic = 'y'",
    );
    let lines = Vec::from_iter(level.warnings.iter().map(|warning| warning.line));
    assert_eq!(lines, [Some(2), Some(3)]);
}

#[test]
fn a_light_that_only_a_phase_targets_can_be_seen_to_switch() {
    let placements = "enemy = [{ kind = 'gardener', at = [5, 0, 5] }]
        light = [{ name = 'gardener_phase_2', at = [5, 3, 5], on = false }]";
    let level = level(hall(), placements);
    let light = level.entities.iter().find_map(|(_, one)| one.as_light());
    assert_eq!(light.unwrap().layer, Some(0));
}
