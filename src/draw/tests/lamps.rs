//! Lights that switch or flicker, from their entries to the light that is uploaded.

use std::collections::BTreeSet;

use glam::{UVec2, Vec3, dvec3};
use image::RgbImage;

use crate::bsp::Progress;
use crate::draw::{Comfort, DrawListBuilder, DrawOptions, Effects, Remixed, SceneView};
use crate::format::placements::EntityType;
use crate::game::{Setup, Snapshot, World};
use crate::level::{EntityId, Level};
use crate::light::bake::Quality;
use crate::testing::{TestRng, ac3d_text, block, level, play_on, room};
use crate::vfs::{Sections, Vfs};
use crate::vis::Camera;

const DARK: &str = "ambient = [0, 0, 0]\n[player]\nat = [0, 0, 3]\n\
    [[prop]]\nkind = 'crate'\nat = [-1.5, 0, 0]\n";
const LAMP: &str = "[[light]]\nname = 'lamp'\nat = [0, 2, 0]\ncolor = [0.8, 0.6, 0.4]\nrange = 7\n";
/// It is far from the player.
const SWITCH: &str = "[[switch]]\nat = [0, 1, -4]\ntargets = ['lamp']\n";

/// A room with a pillar, and a ramp that ends outside the lamp's range.
fn load(entries: &str, earlier: Option<&Level>) -> Level {
    let mut walls = room([-4., 0., -4.], [12., 3., 4.]);
    walls.extend(block([1., 0., -1.], [1.5, 3., 1.]));
    let ramp = [(2., 0., 3.9), (11., 2., 3.9), (11., 2., 3.), (2., 0., 3.)];
    walls.push(ramp.map(|(x, y, z)| dvec3(x, y, z)).into());
    let files = [
        ("level.ac", ac3d_text(walls)),
        ("level.toml", format!("{DARK}{entries}")),
    ];
    let files = files.map(|(name, text)| (name.to_owned(), text.as_bytes().into()));
    let files = Vfs::in_memory("level.ac", files.into());
    let previous = earlier.map(Level::previous);
    Level::load_after(&files, previous.as_ref(), &Progress::default()).unwrap()
}

fn baked(level: Level) -> Level {
    let lighting = level.lighting.as_ref().unwrap();
    lighting.bake(Quality::Final, None, &Progress::default());
    level
}

fn first_light(level: &Level) -> EntityId {
    level.entities.of(EntityType::Light).next().unwrap().0
}

fn show(builder: &mut DrawListBuilder, level: &Level, world: &World, flashes: bool) -> Remixed {
    let mut effects = Effects::default();
    effects.comfort = Comfort {
        flashes,
        head_bob: false,
    };
    let scene = SceneView {
        effects: Some(&effects),
        ..SceneView::still(world, world.player.view())
    };
    let camera = Camera::new(&scene.view, UVec2::new(64, 36), Camera::USUAL_FIELD);
    builder.cull(level, &scene, &camera, DrawOptions::default());
    builder.remix(level, &camera)
}

fn shown(level: &Level, world: &World) -> DrawListBuilder {
    let mut builder = DrawListBuilder::new(level);
    show(&mut builder, level, world, true);
    builder
}

fn at_start(level: &Level) -> DrawListBuilder {
    shown(level, &World::new(level, &Setup::default()))
}

fn largest_difference(a: &RgbImage, b: &RgbImage) -> u8 {
    let differences = a.iter().zip(b.iter()).map(|(a, &b)| a.abs_diff(b));
    differences.max().unwrap()
}

#[test]
fn a_switched_lamp_looks_like_a_fixed_one_or_like_none() {
    let switched = baked(load(&format!("{LAMP}{SWITCH}"), None));
    let mut world = World::new(&switched, &Setup::default());
    let mut builder = DrawListBuilder::new(&switched);
    for on in [true, false] {
        let fixed = baked(load(&format!("{LAMP}on = {on}\n"), None));
        assert!(fixed.lightmap().unwrap().baked.layers.is_empty());
        show(&mut builder, &switched, &world, true);
        let (found, expected) = (&builder.buffers, at_start(&fixed).buffers);
        let images = [found, &expected].map(|buffers| buffers.lightmap_image());
        // Only the bounce differs, which a layer fades out towards the end of its range.
        let difference = largest_difference(&images[0], &images[1]);
        assert!(difference <= if on { 24 } else { 0 }, "{difference}");
        for entity in [None, Some(EntityId::from_index(0))] {
            let point = dvec3(0.0, 1.0, 1.0);
            let light = found.light_at(&switched, point, entity);
            assert!(light.abs_diff_eq(expected.light_at(&fixed, point, entity), 0.03));
            assert_eq!(light.x > 0.5, on);
        }
        let lamp = first_light(&switched);
        world.objects.switched_lights.insert(lamp);
    }
}

#[test]
fn uploading_what_is_remixed_gives_what_a_new_builder_has() {
    let entries = format!(
        "{LAMP}style = 'flicker'\n{SWITCH}[[light]]\nat = [-2, 2, 1]\nrange = 4\nstyle = 'pulse'"
    );
    let level = baked(load(&entries, None));
    let mut world = World::new(&level, &Setup::default());
    let mut builder = DrawListBuilder::new(&level);
    let mut image = builder.buffers.lightmap_image();
    let mut vertices = builder.buffers.vertices.clone();
    let (mut rng, mut prop_colors) = (TestRng::new(1), BTreeSet::new());
    for _ in 0..20 {
        world.ticks += rng.between(0.0, 30.0) as u64;
        let switched = (rng.between(0.0, 1.0) < 0.3).then(|| first_light(&level));
        world.objects.switched_lights = switched.into_iter().collect();
        let remixed = show(&mut builder, &level, &world, true);
        for tile in remixed.tiles {
            tile.copy(&builder.buffers.mix.image, &mut image);
        }
        for run in remixed.vertices {
            prop_colors.insert(builder.buffers.vertices[run.start].color);
            vertices[run.clone()].copy_from_slice(&builder.buffers.vertices[run]);
        }
        let fresh = shown(&level, &world).buffers;
        assert!(image == fresh.lightmap_image() && vertices == fresh.vertices);
        assert!(show(&mut builder, &level, &world, true).tiles.is_empty());
    }
    assert!(prop_colors.len() > 5);
}

#[test]
fn styles_are_steady_without_flashes_and_cost_nothing_out_of_view() {
    let behind = "[[light]]\nat = [10, 2, 3]\nrange = 1.5\nstyle = 'pulse'";
    let styled = |style| format!("{LAMP}style = '{style}'");
    for (entry, flashes, is_animated) in [
        (styled("flicker"), true, true),
        (styled("flicker"), false, false),
        (styled("pulse"), true, true),
        (styled("pulse"), false, false),
        (behind.into(), true, false),
    ] {
        let level = baked(load(&entry, None));
        let mut world = World::new(&level, &Setup::default());
        let mut builder = shown(&level, &world);
        let changes = (0..120).filter(|&ticks| {
            world.ticks = ticks;
            !show(&mut builder, &level, &world, flashes).tiles.is_empty()
        });
        let expected = if is_animated { 5..=40 } else { 0..=1 };
        assert!(expected.contains(&changes.count()), "{entry}");
    }
}

#[test]
fn layers_survive_a_compiled_level_and_a_reload() {
    let entries = format!("{LAMP}{SWITCH}");
    let first = baked(load(&entries, None));
    let original = first.lightmap().unwrap();
    let mut sections = Sections::default();
    first.lighting.as_ref().unwrap().store(&mut sections);
    let stored = load(&entries, None);
    stored.lighting.as_ref().unwrap().restore(&sections);
    assert!(stored.lightmap().unwrap().baked == original.baked);

    let edited = format!(
        "[[light]]\nat = [8, 2, 0]\nstyle = 'pulse'\n{entries}[[prop]]\nkind = 'crate'\nat = [0, 0, 2]"
    );
    let second = load(&edited, Some(&first));
    let carried = second.lightmap().unwrap();
    assert!(carried.baked.layers[1].luxels == original.baked.layers[0].luxels);
    assert!(carried.baked.layers[1].cube(0) == original.baked.layers[0].cube(0));
    let [again, fresh] = [second, load(&edited, None)].map(|level| baked(level).lightmap());
    assert!(again.unwrap().baked == fresh.unwrap().baked);
}

#[test]
fn a_spot_lights_its_cone_and_no_more() {
    let floor_light = |keys: &str, x: f64| {
        let level = load(&format!("{LAMP}{keys}"), None);
        let entity = &level.entities[first_light(&level)];
        let lamp = entity.as_light().unwrap().lamp;
        lamp.light_on(dvec3(x, 0.0, 0.0), dvec3(0.0, 1.0, 0.0))
    };
    // The lamp is 2 m up, so a cone of 90 degrees ends 2 m out.
    assert_eq!(floor_light("cone = 90", 1.0), floor_light("", 1.0));
    assert!((0.01..floor_light("", 1.7).x).contains(&floor_light("cone = 90", 1.7).x));
    assert_eq!(floor_light("cone = 90", 2.1), Vec3::ZERO);
    assert_eq!(
        floor_light("cone = 90\npenumbra = 0", 1.9),
        floor_light("", 1.9)
    );
    let slanted = "direction = [3, -2, 0]";
    assert_eq!(floor_light(slanted, 3.0), floor_light("", 3.0));
    assert_eq!(floor_light(slanted, 0.0), Vec3::ZERO);
}

#[test]
fn a_pattern_gives_a_brightness_for_each_tenth_of_a_second() {
    let level = baked(load(&format!("{LAMP}pattern = 'agmy'"), None));
    let mut world = World::new(&level, &Setup::default());
    for (ticks, expected) in [(3, 0.0), (9, 0.5), (15, 1.0), (21, 2.0), (27, 0.0)] {
        world.ticks = ticks;
        assert_eq!(shown(&level, &world).buffers.mix.brightnesses, [expected]);
    }
}

#[test]
fn a_ninth_overlapping_layer_gets_a_warning_and_is_fixed() {
    let row = |gap: f64| {
        let entry = |n: u8| {
            format!(
                "[[light]]\nat = [{}, 2, 0]\nstyle = 'pulse'\n",
                gap * f64::from(n)
            )
        };
        let entries = String::from_iter((0..9).map(entry));
        level(room([-4., 0., -4.], [4., 3., 4.]), &entries)
    };
    assert_eq!(row(2.0).warnings, []);
    let crowded = row(0.1);
    let [warning] = &crowded.warnings[..] else {
        panic!("{:?}", crowded.warnings);
    };
    assert!(warning.to_string().contains(":25: at most 8"), "{warning}");
    let lights = crowded
        .entities
        .iter()
        .filter_map(|(_, one)| one.as_light());
    assert_eq!(lights.filter_map(|light| light.layer).count(), 8);
}

#[test]
fn each_targeting_switches_a_light_and_a_save_keeps_that() {
    let entries = format!(
        "{LAMP}hidden = true\ntargets = ['count']\n[[relay]]\nname = 'count'\n\
        [[trigger]]\nat = [0, 0, 3]\nsize = [2, 2, 2]\ntargets = ['lamp', 'later']\n\
        [[relay]]\nname = 'later'\ndelay = 1\ntargets = ['lamp']\n"
    );
    let level = baked(load(&entries, None));
    let mut world = World::new(&level, &Setup::default());
    let brightnesses = |level, world: &World| shown(level, world).buffers.mix.brightnesses;
    assert_eq!(brightnesses(&level, &world), [0.0]);
    world = play_on(world, &level, "30");
    assert_eq!(brightnesses(&level, &world), [1.0]);

    let edited = baked(load(&format!("[[light]]\nat = [9, 2, 0]\n{entries}"), None));
    let restored = Snapshot::capture(&world, &level).restore(&edited);
    assert_eq!(brightnesses(&edited, &restored), [1.0]);

    world = play_on(world, &level, "60");
    assert_eq!(brightnesses(&level, &world), [0.0]);
    // It has come on once, and each relay has been targeted once.
    assert!(world.signals.counts.values().eq(&[1, 1]));
}
