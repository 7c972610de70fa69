//! Words for the sounds that warn, each with an arrow to where it came from.

use glam::{DVec3, Vec2, vec2};

use super::status::GAUGE;
use super::{MARGIN, bearing, fade};
use crate::format::kinds::EnemyKind;
use crate::format::views::View;
use crate::game::{Enemy, GameEvent, World};
use crate::level::{EntityId, Level};
use crate::ui::capitalised;
use crate::ui::overlay::{Overlay, colors, elide, width_of};

const SECONDS: f32 = 2.5;
const MOST: usize = 4;
/// Metres beyond which a sound is too faint to warn of anything.
const RANGE: f64 = 35.0;
/// Metres. Sounds that are this near to each other, or to an enemy, have one source.
const SAME_PLACE: f64 = 2.0;
/// In the overlay's pixels.
const LINE: f32 = 12.0;

/// For an enemy's sounds that have no caption of their own.
const ALERT: &str = "{enemy} wakes";
const SIGNAL: &str = "{enemy} attacks";

#[derive(Default)]
pub struct Captions(Vec<Caption>);

struct Caption {
    text: String,
    /// The enemy that made the sound.
    maker: Option<EntityId>,
    at: Option<DVec3>,
    /// Runs from 1 down to 0.
    left: f32,
}

impl Captions {
    pub(super) fn tick(&mut self, world: &World, level: &Level) {
        self.0
            .retain_mut(|caption| fade(&mut caption.left, SECONDS));
        let is_heard = |at: DVec3, range: f64| at.distance(world.player.eye()) < range.min(RANGE);
        for event in &world.events {
            let (name, at, range) = match event {
                GameEvent::Sound { name, at } => (name, *at, RANGE),
                &GameEvent::Sounded(id) => match level.entities[id].as_sound() {
                    Some(sound) => (&sound.name, Some(level.entities[id].pose.at), sound.range),
                    None => continue,
                },
                _ => continue,
            };
            if at.is_none_or(|at| is_heard(at, range))
                && let Some(caption) = Caption::of(name, at, world, level)
            {
                self.add(caption);
            }
        }
    }

    fn add(&mut self, new: Caption) {
        self.0
            .retain(|old| old.text != new.text || !old.has_source_of(&new));
        self.0.push(new);
        if self.0.len() > MOST {
            self.0.remove(0);
        }
    }

    /// Above the health, with the newest lowest.
    pub fn draw(&self, overlay: &mut Overlay, view: &View) {
        /// A caption fades only in this last share of its time.
        const FADING: f32 = 0.2;
        let mut corner = vec2(MARGIN, (overlay.size.y - MARGIN - GAUGE.y - 2.0).floor());
        for Caption { text, at, left, .. } in self.0.iter().rev() {
            corner.y -= LINE + 1.0;
            let (opacity, text) = ((left / FADING).min(1.0), elide(text, overlay.size.x * 0.6));
            let size = vec2(width_of(&text) + LINE + 5.0, LINE);
            overlay.panel(corner, size, colors::NIGHT.with_w(0.7 * opacity));
            overlay.text(
                corner + vec2(LINE + 2.0, 1.0),
                &text,
                colors::BONE.with_w(opacity),
            );
            let way = at.map_or(Vec2::ZERO, |at| bearing(view, at));
            let middle = corner + vec2(7.0, LINE / 2.0);
            overlay.arrow(middle, way, colors::AMBER.with_w(opacity));
        }
    }
}

impl Caption {
    /// `None` if the sound warns of nothing.
    fn of(sound: &str, at: Option<DVec3>, world: &World, level: &Level) -> Option<Self> {
        let maker = at.and_then(|at| enemy_at(at, world, level));
        let kind = maker.map(|enemy| &level.catalog.enemies[enemy.kind]);
        let usual = kind.and_then(|kind| usual_text(sound, &kind.rules));
        let listed = level.catalog.captions.get(&sound.to_lowercase());
        let text = listed
            .map(String::as_str)
            .or(usual)
            .filter(|text| !text.is_empty())?;
        let name = kind.map_or("something".into(), |kind| kind.name.replace('_', " "));
        Some(Self {
            text: capitalised(&text.replace("{enemy}", &name)),
            maker: maker.map(|enemy| enemy.id),
            at,
            left: 1.0,
        })
    }

    fn has_source_of(&self, other: &Self) -> bool {
        let places = self.at.zip(other.at);
        (self.maker.is_some() && self.maker == other.maker)
            || places.is_none_or(|(own, other)| own.distance(other) < SAME_PLACE)
    }
}

fn usual_text(sound: &str, rules: &EnemyKind) -> Option<&'static str> {
    let mut signals =
        (0..rules.attacks().count()).filter_map(|number| rules.attack(number).signal_sound);
    let is_alert = rules.sounds.alert.as_deref() == Some(sound);
    let is_signal = signals.any(|own| own == sound);
    is_alert.then_some(ALERT).or(is_signal.then_some(SIGNAL))
}

fn enemy_at<'a>(at: DVec3, world: &'a World, level: &Level) -> Option<&'a Enemy> {
    let distance = |enemy: &Enemy| enemy.centre(level).distance(at);
    let near = world
        .enemies
        .iter()
        .filter(|enemy| enemy.is_present() && distance(enemy) < SAME_PLACE);
    near.min_by(|one, other| distance(one).total_cmp(&distance(other)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Command, Setup};
    use crate::testing::{ac3d_text, level_from, room};
    use crate::vfs::Vfs;

    /// Each caption, and the way to it, while a mod's enemy on the player's right wakes and attacks.
    fn heard(own_captions: &str) -> Vec<(String, Vec2)> {
        let grunt = Vfs::new(Vec::new())
            .read("assets/enemies/grunt.toml")
            .unwrap();
        let kind = grunt.text().contents.replace("grunt_signal", "drip");
        let placements =
            "[player]\nat = [0, 0, 0]\n[[enemy]]\nkind = 'tin_man'\nat = [6, 0, 0]\nyaw = 90";
        let level = level_from(&[
            (
                "level.ac",
                ac3d_text(room([-9., 0., -9.], [9., 4., 9.])).as_bytes(),
            ),
            ("level.toml", placements.as_bytes()),
            ("assets/enemies/tin_man.toml", kind.as_bytes()),
            ("assets/captions.toml", own_captions.as_bytes()),
        ]);
        let (mut world, mut captions) =
            (World::new(&level, &Setup::default()), Captions::default());
        for _ in 0..90 {
            world.tick(&level, &Command::default());
            captions.tick(&world, &level);
        }
        let way = |at: Option<DVec3>| bearing(&world.player.view(), at.unwrap()).round();
        captions
            .0
            .into_iter()
            .map(|one| (one.text, way(one.at)))
            .collect()
    }

    #[test]
    fn a_mods_enemy_is_captioned_from_its_kind_or_in_the_mods_own_words() {
        let on_right = |text: &str| (text.to_owned(), Vec2::X);
        assert_eq!(
            heard(""),
            ["Tin man wakes", "Tin man attacks"].map(on_right)
        );
        let own = "Drip = 'The {enemy} creaks'\ngrunt_alert = ''";
        assert_eq!(heard(own), [on_right("The tin man creaks")]);
    }
}
