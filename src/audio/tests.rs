//! From a level and its world to what is heard.

use glam::dvec3;

use super::*;
use crate::format::audio::tests::wav;
use crate::game::{Command, Setup, Snapshot};
use crate::testing::{Outline, ac3d_text, block, level_from, play_on, room};

/// The player stands at the origin of a large room, facing -z. `low` and `high` are steady tones.
struct Hall {
    level: Level,
    world: World,
    audio: Audio,
}

impl Hall {
    fn new(extra: Vec<Outline>, placements: &str) -> Self {
        let tone = |period: usize| {
            let sample =
                |index: usize| 0.4 * (std::f32::consts::TAU * index as f32 / period as f32).sin();
            wav(&Vec::from_iter((0..8000).map(|index| [sample(index); 2])))
        };
        let mesh = ac3d_text([room([-20., 0., -20.], [20., 9., 20.]), extra].concat());
        let placements = format!("{placements}\nplayer.at = [0, 0.01, 0]");
        let level = level_from(&[
            ("level.ac", mesh.as_bytes()),
            ("level.toml", placements.as_bytes()),
            ("assets/sounds/low.wav", &tone(80)),
            ("assets/sounds/high.wav", &tone(4)),
        ]);
        Self {
            world: World::new(&level, &Setup::default()),
            level,
            audio: Audio {
                mixer: Some(Arc::new(Mutex::new(Mixer::new(AudioOutput::RATE)))),
                _output: None,
            },
        }
    }

    fn set_off(&mut self, name: &str) {
        self.world.set_off(&self.level, name);
        self.world.tick(&self.level, &Command::default());
        self.audio.tick(&self.world, &self.level);
    }

    fn save_and_load(&mut self) {
        self.world = Snapshot::capture(&self.world, &self.level).restore(&self.level);
    }

    /// The peak in either ear, once any fade has passed.
    fn loudness(&self) -> f32 {
        let scene = SceneView::still(&self.world, self.world.player.view());
        self.audio.frame(
            &self.level,
            Some(&scene),
            Soundtrack::Level,
            &Settings::default(),
        );
        let mut frames = vec![[0.0; 2]; 40_000];
        lock(self.audio.mixer.as_ref().unwrap()).fill(&mut frames);
        frames[39_000..]
            .as_flattened()
            .iter()
            .fold(0.0, |peak, next| next.abs().max(peak))
    }

    fn muffling_at(&self, source: DVec3) -> f32 {
        muffling(
            &self.world.objects.collision(&self.level),
            self.world.player.eye(),
            source,
        )
    }
}

fn sound(keys: &str) -> String {
    format!("sound = [{{ name = 'a', at = [0, 1.7, -6], {keys} }}]")
}

#[test]
fn a_placed_loop_has_its_volume_and_its_range() {
    let loudness =
        |keys: &str| Hall::new(vec![], &sound(&format!("sound = 'low', {keys}"))).loudness();
    let usual = loudness("on = true");
    assert!(usual > 0.05 && (loudness("volume = 0.5") / usual - 0.5).abs() < 0.01);
    assert!(loudness("range = 8") < usual / 2.0 && loudness("range = 8") > 0.0);
    for silent in [
        "range = 5.9",
        "on = false",
        "hidden = true",
        "loops = false",
    ] {
        assert_eq!(loudness(silent), 0.0, "{silent}");
    }
}

#[test]
fn a_signal_switches_a_loop_and_a_save_keeps_that() {
    let mut hall = Hall::new(vec![], &sound("sound = 'low', on = false"));
    hall.set_off("a");
    hall.save_and_load();
    assert!(hall.loudness() > 0.05);
    hall.set_off("a");
    assert!(hall.loudness() < 1e-4);
}

#[test]
fn a_sound_that_does_not_loop_plays_once_for_each_signal() {
    let mut hall = Hall::new(vec![], &sound("sound = 'low', loops = false"));
    for _ in 0..2 {
        hall.set_off("a");
        assert!(hall.loudness() > 0.1 && hall.loudness() == 0.0);
    }
}

#[test]
fn a_wall_takes_more_from_a_high_sound_than_from_a_low_one() {
    let share_heard = |name: &str| {
        let placements = sound(&format!("sound = '{name}'"));
        let wall = block([-20., 0., -3.2], [20., 9., -3.]);
        Hall::new(wall, &placements).loudness() / Hall::new(vec![], &placements).loudness()
    };
    let (low, high) = (share_heard("low"), share_heard("high"));
    assert!((0.35..0.41).contains(&low) && high < 0.15, "{low} {high}");
}

#[test]
fn a_door_muffles_what_is_behind_it_until_it_opens_but_not_itself() {
    let door = "door = [{ name = 'a', at = [0, 0, -3], size = [40, 9, 1], slide = [0, 9, 0], opens = 'trigger' }]";
    let (mut hall, behind) = (Hall::new(vec![], door), dvec3(0.0, 1.0, -6.0));
    assert_eq!(hall.muffling_at(behind), 1.0);
    assert_eq!(hall.muffling_at(dvec3(0.0, 4.5, -3.0)), 0.0);
    hall.set_off("a");
    hall.world = play_on(hall.world, &hall.level, "90");
    assert_eq!(hall.muffling_at(behind), 0.0);
}

#[test]
fn a_pillar_muffles_a_little_and_the_floor_under_a_sound_not_at_all() {
    let hall = Hall::new(block([-0.4, 0., -3.4], [0.4, 9., -2.6]), "");
    assert_eq!(hall.muffling_at(dvec3(0.0, 1.0, -6.0)), 0.4);
    assert_eq!(hall.muffling_at(dvec3(15.0, 0.0, 15.0)), 0.0);
}

#[test]
fn a_relay_changes_the_music_and_a_save_keeps_that() {
    let placements = "music = 'glasshouse'\n\
                      relay = [{ name = 'a', music = 'boss', fade = 3 }, { name = 'b' }, { name = 'c', music = 'none' }]";
    let mut hall = Hall::new(vec![], placements);
    let plays = |hall: &Hall, soundtrack, name: &str, seconds: f64| {
        let (track, fade) = wanted_music(&hall.level, &hall.world, soundtrack);
        let expected = hall.level.catalog.music.track(name).map(|track| track.hash);
        assert_eq!(expected.is_none(), name == "none");
        assert_eq!(
            (track.map(|track| track.hash), fade),
            (expected, seconds),
            "{name}"
        );
    };
    plays(&hall, Soundtrack::Level, "glasshouse", USUAL_FADE);
    hall.set_off("a");
    hall.set_off("b");
    hall.save_and_load();
    plays(&hall, Soundtrack::Level, "boss", 3.0);
    plays(&hall, Soundtrack::Title, "title", USUAL_FADE);
    plays(&hall, Soundtrack::Ending, "ending", USUAL_FADE);
    hall.set_off("c");
    plays(&hall, Soundtrack::Level, "none", 2.0);
}
