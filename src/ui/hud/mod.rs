//! The HUD: health, armour, ammunition, keys, the crosshair, messages and screen flashes.

mod boss;
mod captions;
mod crosshair;
mod status;

use glam::{DVec3, Vec2, Vec4, vec2, vec4};

use self::captions::Captions;
use super::overlay::{GLYPH, Overlay, TextStyle, colors, wrap};
use crate::format::settings::Crosshair;
use crate::format::views::View;
use crate::game::{GameEvent, State, TICK, World};
use crate::geom::polygon::edges;
use crate::geom::yaw_rotation;
use crate::level::Level;

pub use boss::draw_boss;
pub use crosshair::draw_crosshair;
pub use status::draw_status;

// Seconds that each thing shows for.
const MESSAGE_TIME: f32 = 4.0;
const HIT_TIME: f32 = 0.25;
const PICKUP_TIME: f32 = 0.3;
const WOUND_TIME: f32 = 0.8;

const MOST_MESSAGES: usize = 4;
/// The damage that gives the strongest flash.
const GRAVE_WOUND: f32 = 30.0;
const MARGIN: f32 = 8.0;
const WATER: Vec4 = vec4(0.05, 0.3, 0.35, 0.45);
const BLOOD: Vec4 = vec4(0.75, 0.05, 0.02, 1.0);
const DIAGONALS: [Vec2; 4] = [
    vec2(-1.0, -1.0),
    vec2(1.0, -1.0),
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
];

/// Each `f32` is a fade timer, which runs from 1 down to 0.
#[derive(Default)]
pub struct Hud {
    messages: Vec<(String, f32)>,
    hit: f32,
    pickup: f32,
    wounds: Vec<Wound>,
    pub captions: Captions,
}

struct Wound {
    from: Option<DVec3>,
    /// From 0 to 1.
    severity: f32,
    left: f32,
}

impl Hud {
    /// Called once for each tick.
    pub fn tick(&mut self, world: &World, level: &Level) {
        self.captions.tick(world, level);
        fade(&mut self.hit, HIT_TIME);
        fade(&mut self.pickup, PICKUP_TIME);
        self.messages
            .retain_mut(|(_, left)| fade(left, MESSAGE_TIME));
        self.wounds
            .retain_mut(|wound| fade(&mut wound.left, WOUND_TIME));
        for event in &world.events {
            match event {
                GameEvent::Hit => self.hit = 1.0,
                GameEvent::PickedUp => self.pickup = 1.0,
                GameEvent::Message(text) => self.say(text),
                &GameEvent::Hurt { amount, from } => self.wounds.push(Wound {
                    from,
                    severity: (amount as f32 / GRAVE_WOUND).clamp(0.4, 1.0),
                    left: 1.0,
                }),
                _ => {}
            }
        }
    }

    pub fn say(&mut self, text: &str) {
        self.messages.retain(|(said, _)| said != text);
        self.messages.push((text.to_owned(), 1.0));
        if self.messages.len() > MOST_MESSAGES {
            self.messages.remove(0);
        }
    }

    /// The colours that wash over the whole view.
    pub fn draw_tints(&self, overlay: &mut Overlay, world: &World, flashes: bool) {
        if world.player.is_under_liquid {
            overlay.tint(WATER);
        }
        if world.state == State::Dead {
            overlay.tint(BLOOD.with_w(0.35));
        }
        if !flashes {
            return;
        }
        let pains = self
            .wounds
            .iter()
            .map(|wound| wound.severity * wound.left.powi(2));
        for (color, strength) in [
            (BLOOD, 0.7 * pains.fold(0.0, f32::max)),
            (colors::AMBER, 0.25 * self.pickup),
        ] {
            if strength > 0.0 {
                draw_glow(overlay, color.with_w(strength));
            }
        }
    }

    /// The crosshair, and round it the directions that damage came from.
    pub fn draw_sights(&self, overlay: &mut Overlay, view: &View, crosshair: Crosshair) {
        let centre = overlay.size / 2.0;
        draw_crosshair(overlay, centre, crosshair);
        for way in DIAGONALS {
            overlay.line(
                centre + way * 4.0,
                centre + way * 8.0,
                1.5,
                colors::AMBER.with_w(self.hit),
            );
        }
        for wound in &self.wounds {
            let Some(from) = wound.from else { continue };
            let way = bearing(view, from) * overlay.size.y;
            let chevron = [vec2(0.2, -0.06), vec2(0.25, 0.0), vec2(0.2, 0.06)];
            let corners = chevron.map(|point| centre + way.rotate(point));
            let opacity = wound.left.sqrt();
            for (&from, &to) in edges(&corners) {
                overlay.line(from, to, 2.0, colors::NIGHT.with_w(opacity));
            }
            overlay.shape(corners, colors::RUST.with_w(opacity));
        }
    }

    pub fn draw_messages(&self, overlay: &mut Overlay) {
        /// A message fades only in this last share of its time.
        const FADING: f32 = 0.15;
        let mut top = vec2(overlay.size.x / 2.0, overlay.free_top + MARGIN);
        for (text, left) in &self.messages {
            let style = TextStyle::new(colors::BONE.with_w((left / FADING).min(1.0))).centred();
            for line in wrap(text, overlay.size.x * 0.8) {
                overlay.write(top, &line, style);
                top.y += GLYPH.y + 1.0;
            }
        }
    }
}

/// Runs a timer down by one tick of its `seconds`, and says whether any of it is left.
fn fade(left: &mut f32, seconds: f32) -> bool {
    *left = (*left - TICK as f32 / seconds).max(0.0);
    *left > 0.0
}

/// The way to `point` on the screen, where ahead is upwards.
fn bearing(view: &View, point: DVec3) -> Vec2 {
    let towards = (yaw_rotation(-view.yaw) * (point - view.eye)).as_vec3();
    vec2(towards.x, towards.z).normalize_or_zero()
}

/// A vignette: strongest at the edges, so that the middle of the view stays clear.
fn draw_glow(overlay: &mut Overlay, color: Vec4) {
    let centre = overlay.size / 2.0;
    for corner in DIAGONALS {
        let [from, to] = [corner, corner.perp()].map(|way| (centre + way * centre, color));
        overlay.shaded([from, to, (centre, color.with_w(0.0))]);
    }
}
