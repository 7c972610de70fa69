//! One way in to every reader, for the mutation tests and for `tools/fuzz`.
//!
//! A valid sample of each sort of file makes up a small mod. One of them is swapped for other
//! bytes, and whatever still loads is played and drawn.

mod samples;

use std::io::Cursor;

use glam::UVec2;
use xxhash_rust::xxh3::xxh3_64;

use self::samples::{KIND, Mod, QUAKE_THINGS};
use crate::bsp::Progress;
use crate::diag::Text;
use crate::draw::{DrawListBuilder, DrawOptions, DrawOrder, Effects, SceneView};
use crate::format::kinds::EnemyKind;
use crate::format::manifest::Manifest;
use crate::format::mesh::{ac3d, gltf, map, obj, zfx};
use crate::format::placements::{MeshObjects, Reading};
use crate::format::settings::Settings;
use crate::format::{audio, read_toml, views};
use crate::game::World;
use crate::level::{Level, compiled};
use crate::light::bake::Quality;
use crate::save::{Records, SavedGame};
use crate::script::{self, Script};
use crate::vfs::{Archive, File, Mount, Vfs, split_extension};
use crate::vis::{Camera, CullMode};

pub use samples::SAMPLES;

/// Enough for the demo, and for an enemy to set off.
const TICKS: usize = 40;

/// It makes the glTF level an animated model as well.
const ANIMATED_PROP: &str = "model = '../../LEVEL'
solid = 'none'
animations = { idle = 'Bend', pain = 'Rise' }
";

/// Says whether the reader for the sample called `name` takes `bytes`.
pub fn read(name: &str, bytes: &[u8]) -> bool {
    let (text, warnings) = (&Text::decode(name, bytes), &mut Vec::new());

    // The sample called `wanted`, with `bytes` in place of the one under test.
    let current = |wanted: &str| match wanted == name {
        true => File::new(name, bytes),
        false => File::new(wanted, &SAMPLES[wanted]),
    };
    match name {
        "level.ac" => ac3d::read(&current(name), &|_, _| None, warnings).is_ok(),
        "level.zfx" => zfx::read(&current(name), &|_, _| None, warnings).is_ok(),
        "level.obj" | "level.mtl" => {
            let library = |_: &str, _: &str| Some(current("level.mtl"));
            let is_read = obj::read(&current("level.obj"), &library, warnings).is_ok();
            is_read && (name != "level.mtl" || warnings.is_empty())
        }
        "level.map" | "level.wad" | QUAKE_THINGS => {
            let open = |written: &str, _: &str| match written {
                "level.wad" => Some(current(written)),
                _ => QUAKE_THINGS
                    .ends_with(written)
                    .then(|| current(QUAKE_THINGS)),
            };
            let is_read = map::read(&current("level.map"), &open, warnings).is_ok();
            is_read && (name != "level.wad" || warnings.is_empty())
        }
        "level.glb" | "level.gltf" | "level.bin" => {
            let mesh = current(mesh_for(name));
            gltf::read(&mesh, &|_, _| Some(current("level.bin")), warnings).is_ok()
        }
        "level.toml" => Reading::new(text, &MeshObjects::default())
            .errors
            .is_empty(),
        "level.demo" => script::read(text).is_ok(),
        "level.dlv" => open_compiled(bytes).is_some(),
        "save.json" | "old_save.json" => SavedGame::read(text).is_ok(),
        "mod.zip" => open_zip(bytes).is_some_and(|files| files.read("level.ac").is_ok()),
        Manifest::FILE => Manifest::read(text).is_ok(),
        "settings.toml" => Settings::read(text).is_ok(),
        "records.json" => Records::read(text).is_ok(),
        "views.txt" => views::read(text).is_ok(),
        "audio.vorbis" => plays(&audio::samples::ogg_of(bytes), "ogg"),
        _ if name.starts_with("audio.") => plays(bytes, &split_extension(name).1),
        KIND => read_toml::<EnemyKind>(text).is_ok(),
        _ => panic!("there is no sample called {name}"),
    }
}

/// Loads, plays and draws the mod with `bytes` for the file `name`. `None` if anything is refused.
pub fn play(name: &str, bytes: &[u8]) -> Option<()> {
    if name.starts_with("audio.") {
        // No level uses it, and reading it has played it.
        return Some(());
    }
    let mut all = SAMPLES.clone();
    all.insert(name.to_owned(), bytes.into());
    let text = |name: &str| Text::decode(name, &all[name]);
    let files = match name {
        "level.dlv" => open_compiled(bytes)?,
        "mod.zip" => open_zip(bytes)?,
        "level.glb" | "level.gltf" | "level.bin" => with_animated_prop(mesh_for(name), all.clone()),
        _ => Vfs::in_memory(mesh_for(name), all.clone()),
    };
    let level = Level::load(&files).ok()?;
    let demo = script::read(&text("level.demo")).ok()?;
    let mut world = World::new(&level, &demo.header.setup_for(&level).ok()?);
    if name.ends_with("save.json") {
        (world, _) = SavedGame::read(&text(name)).ok()?.restore(&level);
    }
    if let Some(lighting) = level
        .lighting
        .as_ref()
        .filter(|_| name.starts_with("level."))
    {
        lighting.bake(Quality::Draft, None, &Progress::default());
    }
    run(&level, &mut world, &demo);
    Some(())
}

/// The mesh of the level that uses the sample called `name`.
fn mesh_for(name: &str) -> &str {
    match name {
        "level.zfx" | "level.obj" | "level.glb" | "level.gltf" => name,
        "level.mtl" => "level.obj",
        "level.bin" => "level.gltf",
        "level.map" | "level.wad" | QUAKE_THINGS => "level.map",
        _ => "level.ac",
    }
}

fn plays(bytes: &[u8], extension: &str) -> bool {
    /// Enough for a few rows of a module.
    const FRAMES: usize = 20_000;
    audio::decode(bytes, extension, |stream| stream.take(FRAMES).count()).is_ok()
}

fn with_animated_prop(level: &str, mut all: Mod) -> Vfs {
    let kind = ANIMATED_PROP.replace("LEVEL", level);
    all.insert("assets/props/barrel.toml".into(), kind.as_bytes().into());
    Vfs::in_memory(level, all)
}

fn open_zip(bytes: &[u8]) -> Option<Vfs> {
    let archive = Archive::new("mod.zip", Cursor::new(bytes.to_vec())).ok()?;
    let mut files = Vfs::new(vec![Mount::Zip(archive)]);
    files.set_level("level.ac".into());
    Some(files)
}

/// The header is mended first, since no damage would otherwise get past the checksum.
fn open_compiled(bytes: &[u8]) -> Option<Vfs> {
    /// The bytes before the length, and those of the whole header.
    const SIGNATURE: usize = 12;
    const HEADER: usize = 28;
    let body = bytes.get(HEADER..)?;
    let (length, checksum) = (body.len() as u64, xxh3_64(body));
    let parts = [
        &bytes[..SIGNATURE],
        &length.to_le_bytes(),
        &checksum.to_le_bytes(),
        body,
    ];
    let file = File {
        name: "level.dlv".into(),
        bytes: parts.concat().into(),
    };
    compiled::open(&file).ok()
}

fn run(level: &Level, world: &mut World, demo: &Script) {
    let mut builder = DrawListBuilder::new(level);
    let mut effects = Effects::default();
    for command in demo.commands().take(TICKS) {
        let before = world.clone();
        world.tick(level, &command);
        effects.tick(level, &before, world);
    }
    let view = world.player.view();
    let scene = SceneView {
        effects: Some(&effects),
        ..SceneView::still(world, view)
    };
    let camera = Camera::new(&view, UVec2::ONE, Camera::USUAL_FIELD);
    for (cull, order) in [
        (CullMode::All, DrawOrder::Depth),
        (CullMode::Pvs, DrawOrder::Painter),
    ] {
        let options = DrawOptions {
            cull,
            order,
            ..DrawOptions::default()
        };
        builder.cull(level, &scene, &camera, options);
        builder.compose(level, &scene, &camera, options);
    }
}
