//! One way in to every reader, for the mutation tests and for `tools/fuzz`.
//!
//! A valid sample of each sort of file makes up a small mod. One of them is swapped for other
//! bytes, and whatever still loads is played and drawn.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use glam::UVec2;
use xxhash_rust::xxh3::xxh3_64;

use crate::bsp::Progress;
use crate::diag::Text;
use crate::draw::{DrawListBuilder, DrawOptions, DrawOrder, Effects, SceneView};
use crate::format::kinds::EnemyKind;
use crate::format::manifest::Manifest;
use crate::format::mesh::gltf::sample::Sample;
use crate::format::mesh::{ac3d, gltf, map, obj, zfx};
use crate::format::placements::{MeshObjects, Reading};
use crate::format::settings::Settings;
use crate::format::{audio, read_toml, views};
use crate::game::{Setup, World};
use crate::level::{Level, LevelSource, compiled};
use crate::light::bake::Quality;
use crate::save::{Records, SaveBody, SavedGame, encode_save};
use crate::script::{self, Script};
use crate::testing::{self, block, room};
use crate::vfs::{Archive, File, Mount, Vfs, split_extension, zip_of};
use crate::vis::{Camera, CullMode};

const PLACEMENTS: &str = "scale = 1.0
player = { at = [1, 0, 1] }
prop = [{ kind = 'barrel', at = [1, 0, -1], scale = 1.5 }]
enemy = [{ kind = 'grunt', at = [-3, 0, 0], patrol = [[-3, 0, 3]] }]
light = [{ at = [0, 2, 0], range = 6 }]
hazard = [{ at = [1, 0, 1], size = [1, 1, 1], damage = 5 }]
trigger = [{ at = [1, 0, 1], size = [2, 2, 2], targets = ['a'] }]
ladder = [{ at = [1, 0, 0], size = [1, 2, 0.4] }]
push = [{ at = [-3, 0, 1], size = [1, 1, 1], velocity = [0, 5, 0] }]
teleporter = [{ at = [1, 0, 0], size = [1, 2, 1], to = 'a', facing = 9 }]
relay = [{ name = 'a', needs = 1, delay = 0.1, repeats = true, targets = ['a'], music = 'boss', fade = 1 }]
sound = [{ name = 'a', sound = 'hum', at = [0, 1, 0], volume = 0.5, range = 9 }]
door = [{ at = [2, 0, 1], size = [1, 2, 0.1], turn = 90, axis = [1, 1, 0], damage = 9 }]
platform = [{ at = [0, 0, 1], size = [2, 0.2, 2], path = [[0, 1, 0]], speed = 3, spin = 40 }]

[[lift]]
name = 'a'
at = [1, 0, 1]
size = [1, 0.2, 1]
slide = [0, 1, 0]
wait = 0.1
";

const OBJ: &str = "mtllib level.mtl
o floor
v -4 0 4
v 4 0 4
v 4 0 -4
v -4 0 -4
v 0 3 0 1 0 0
vt 0 1
usemtl a
f 1/1 2/1 3/1 4/1
f -1 -2 -3
";

const MTL: &str = "newmtl a\nKd 1 0.5 0\nKe 0 0 1\nd 0.5\nmap_Kd -s 1 1 1 door.png\n";

const DEMO: &str = r#"version 1
seed 3
inventory {"health": 90, "weapon": "nailer", "weapons": ["nailer"], "ammo": {"nails": 2}}
10 forward fire yaw=10 pitch=-20
10 jump move=0.5,-1 weapon=next
10 use at=0,1,0
"#;

/// Enough for the demo, and for an enemy to set off.
const TICKS: usize = 40;

const KIND: &str = "assets/enemies/grunt.toml";
const QUAKE_THINGS: &str = "assets/maps/quake_things.toml";

/// It makes the glTF level an animated model as well.
const ANIMATED_PROP: &str = "model = '../../LEVEL'
solid = 'none'
animations = { idle = 'Bend', pain = 'Rise' }
";

type Mod = BTreeMap<String, Arc<[u8]>>;

/// By file name.
pub static SAMPLES: LazyLock<Mod> = LazyLock::new(|| samples().expect("the samples are sound"));

fn samples() -> Option<Mod> {
    let outlines = [
        room([-4., 0., -4.], [4., 3., 4.]),
        block([2., 0., 2.], [3., 1., 3.]),
    ];
    let as_ac = testing::ac3d_text(outlines.concat());
    let scene = ac3d::read(
        &File::new("", as_ac.as_bytes()),
        &|_, _| None,
        &mut Vec::new(),
    )
    .ok()?;
    let mut as_zfx = String::new();
    zfx::write(&scene, &mut as_zfx).ok()?;
    let settings = toml::to_string(&Settings::default()).ok()?;
    let texts = [
        ("level.ac", &*as_ac),
        ("level.zfx", &as_zfx),
        ("level.obj", OBJ),
        ("level.map", &map::samples::level()),
        ("level.mtl", MTL),
        ("level.toml", PLACEMENTS),
        ("level.demo", DEMO),
        (KIND, include_str!("../assets/enemies/grunt.toml")),
        (
            QUAKE_THINGS,
            include_str!("../assets/maps/quake_things.toml"),
        ),
        ("settings.toml", &settings),
        (
            "records.json",
            include_str!("../tests/formats/v1.records.json"),
        ),
        (Manifest::FILE, include_str!("../tests/formats/v1.mod.toml")),
        ("views.txt", "0 1.7 0 90 -10 # west\n"),
    ];
    let texts = texts.map(|(name, text)| (name.to_owned(), text.as_bytes().into()));
    let mut samples = Mod::from(texts);
    samples.insert("level.wad".into(), map::samples::level_wad().into());

    let files = Vfs::in_memory("level.ac", samples.clone());
    let level = Level::load(&files).ok()?;
    level.geometry.find_pvs(None, &Progress::default());
    let demo = script::read(&Text::decode("", DEMO.as_bytes())).ok()?;
    let mut world = World::new(&level, &demo.header.setup_for(&level).ok()?);
    run(&level, &mut world, &demo);
    let body = SaveBody::capture(&world, &[1].into(), &level);
    let save = encode_save(&LevelSource::default(), &level, &Setup::default(), &body).ok()?;
    samples.insert(
        "old_save.json".into(),
        include_bytes!("../tests/formats/v1.mod/second.save.json")[..].into(),
    );
    let varied = Sample::varied();
    samples.insert("level.glb".into(), varied.glb().into());
    samples.insert("level.gltf".into(), varied.gltf_beside("level.bin").into());
    samples.insert("level.bin".into(), varied.buffer.into());
    let step = include_bytes!("../assets/sounds/step.wav");
    let vorbis = audio::samples::vorbis_packets().concat();
    let recordings = [("wav", &step[..]), ("vorbis", &vorbis)];
    for (extension, bytes) in recordings.into_iter().chain(audio::samples::MODULES) {
        samples.insert(format!("audio.{extension}"), bytes.into());
    }
    let zipped = ["level.ac", "level.toml", KIND]
        .map(|path| (format!("Mod/{path}"), samples[path].to_vec().into()));
    let zip = zip_of("mod.zip", &zipped.into()).ok()?;
    samples.insert("mod.zip".into(), zip[..].into());
    samples.insert("save.json".into(), save.into());
    samples.insert(
        "level.dlv".into(),
        compiled::to_bytes(&level, &files).ok()?.into(),
    );
    Some(samples)
}

/// Says whether the reader for the sample called `name` takes `bytes`.
pub fn read(name: &str, bytes: &[u8]) -> bool {
    let (text, warnings) = (&Text::decode(name, bytes), &mut Vec::new());
    let file = &File::new(name, bytes);
    let sample = |name: &str| File::new(name, &SAMPLES[name]);
    match name {
        "level.ac" => ac3d::read(file, &|_, _| None, warnings).is_ok(),
        "level.zfx" => zfx::read(file, &|_, _| None, warnings).is_ok(),
        "level.obj" => obj::read(file, &|_, _| Some(sample("level.mtl")), warnings).is_ok(),
        "level.mtl" => {
            let library = |_: &str, _: &str| Some(File::new(name, bytes));
            obj::read(&sample("level.obj"), &library, warnings).is_ok() && warnings.is_empty()
        }
        "level.map" | "level.wad" | QUAKE_THINGS => {
            let current = |wanted: &str| {
                if wanted == name {
                    File::new(name, bytes)
                } else {
                    sample(wanted)
                }
            };
            let open = |written: &str, _: &str| match written {
                "level.wad" => Some(current(written)),
                _ => QUAKE_THINGS
                    .ends_with(written)
                    .then(|| current(QUAKE_THINGS)),
            };
            let is_read = map::read(&current("level.map"), &open, warnings).is_ok();
            is_read && (name != "level.wad" || warnings.is_empty())
        }
        "level.glb" | "level.gltf" => {
            gltf::read(file, &|_, _| Some(sample("level.bin")), warnings).is_ok()
        }
        "level.bin" => {
            let buffer = |_: &str, _: &str| Some(File::new(name, bytes));
            gltf::read(&sample("level.gltf"), &buffer, warnings).is_ok()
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
        "level.zfx" | "level.obj" => Vfs::in_memory(name, all.clone()),
        "level.map" | "level.wad" | QUAKE_THINGS => Vfs::in_memory("level.map", all.clone()),
        "level.mtl" => Vfs::in_memory("level.obj", all.clone()),
        "level.glb" | "level.gltf" => with_animated_prop(name, all.clone()),
        "level.bin" => with_animated_prop("level.gltf", all.clone()),
        _ => Vfs::in_memory("level.ac", all.clone()),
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
