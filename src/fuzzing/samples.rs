//! A valid file of each sort.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::run;
use crate::bsp::Progress;
use crate::diag::Text;
use crate::format::audio;
use crate::format::manifest::Manifest;
use crate::format::mesh::gltf::sample::Sample;
use crate::format::mesh::{ac3d, map, zfx};
use crate::format::settings::Settings;
use crate::game::{Setup, World};
use crate::level::{Level, LevelSource, compiled};
use crate::save::{SaveBody, encode_save};
use crate::script;
use crate::testing::{self, block, room};
use crate::vfs::{File, Vfs, zip_of};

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

pub const KIND: &str = "assets/enemies/grunt.toml";
pub const QUAKE_THINGS: &str = "assets/maps/quake_things.toml";

pub type Mod = BTreeMap<String, Arc<[u8]>>;

/// By file name.
pub static SAMPLES: LazyLock<Mod> = LazyLock::new(|| samples().expect("the samples are sound"));

fn samples() -> Option<Mod> {
    let mut samples = text_samples()?;
    samples.insert("level.wad".into(), map::samples::level_wad().into());
    add_save_and_compiled(&mut samples)?;
    add_gltf_and_audio(&mut samples);
    let zipped = ["level.ac", "level.toml", KIND]
        .map(|path| (format!("Mod/{path}"), samples[path].to_vec().into()));
    let zip = zip_of("mod.zip", &zipped.into()).ok()?;
    samples.insert("mod.zip".into(), zip[..].into());
    Some(samples)
}

fn text_samples() -> Option<Mod> {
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
        (KIND, include_str!("../../assets/enemies/grunt.toml")),
        (
            QUAKE_THINGS,
            include_str!("../../assets/maps/quake_things.toml"),
        ),
        ("settings.toml", &settings),
        (
            "records.json",
            include_str!("../../tests/formats/v1.records.json"),
        ),
        (
            Manifest::FILE,
            include_str!("../../tests/formats/v1.mod.toml"),
        ),
        (
            "old_save.json",
            include_str!("../../tests/formats/v1.mod/second.save.json"),
        ),
        ("views.txt", "0 1.7 0 90 -10 # west\n"),
    ];
    let texts = texts.map(|(name, text)| (name.to_owned(), text.as_bytes().into()));
    Some(Mod::from(texts))
}

fn add_save_and_compiled(samples: &mut Mod) -> Option<()> {
    let files = Vfs::in_memory("level.ac", samples.clone());
    let level = Level::load(&files).ok()?;
    level.geometry.find_pvs(None, &Progress::default());
    let demo = script::read(&Text::decode("", DEMO.as_bytes())).ok()?;
    let mut world = World::new(&level, &demo.header.setup_for(&level).ok()?);
    run(&level, &mut world, &demo);
    let body = SaveBody::capture(&world, &[1].into(), &level);
    let save = encode_save(&LevelSource::default(), &level, &Setup::default(), &body).ok()?;
    samples.insert("save.json".into(), save.into());
    let compiled = compiled::to_bytes(&level, &files).ok()?;
    samples.insert("level.dlv".into(), compiled.into());
    Some(())
}

fn add_gltf_and_audio(samples: &mut Mod) {
    let varied = Sample::varied();
    samples.insert("level.glb".into(), varied.glb().into());
    samples.insert("level.gltf".into(), varied.gltf_beside("level.bin").into());
    samples.insert("level.bin".into(), varied.buffer.into());
    let step = include_bytes!("../../assets/sounds/step.wav");
    let vorbis = audio::samples::vorbis_packets().concat();
    let recordings = [("wav", &step[..]), ("vorbis", &vorbis)];
    for (extension, bytes) in recordings.into_iter().chain(audio::samples::MODULES) {
        samples.insert(format!("audio.{extension}"), bytes.into());
    }
}
