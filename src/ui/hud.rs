//! The HUD: health, armour, ammunition, keys, the crosshair, messages and screen flashes.

use glam::{DVec3, Vec2, Vec4, vec2, vec4};

use super::overlay::{GLYPH, Overlay, TextStyle, colors, wrap};
use crate::format::views::View;
use crate::game::{GameEvent, Player, State, TICK, World};
use crate::geom::polygon::edges;
use crate::geom::yaw_rotation;
use crate::level::Level;

// Seconds that each thing shows for.
const MESSAGE_TIME: f32 = 4.0;
const HIT_TIME: f32 = 0.25;
const PICKUP_TIME: f32 = 0.3;
const WOUND_TIME: f32 = 0.8;

const MOST_MESSAGES: usize = 4;
const LOW_HEALTH: i32 = 25;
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
}

struct Wound {
    from: Option<DVec3>,
    /// From 0 to 1.
    severity: f32,
    left: f32,
}

impl Hud {
    /// Called once for each tick.
    pub fn tick(&mut self, events: &[GameEvent]) {
        let fade = |left: &mut f32, seconds: f32| {
            *left = (*left - TICK as f32 / seconds).max(0.0);
            *left > 0.0
        };
        fade(&mut self.hit, HIT_TIME);
        fade(&mut self.pickup, PICKUP_TIME);
        self.messages
            .retain_mut(|(_, left)| fade(left, MESSAGE_TIME));
        self.wounds
            .retain_mut(|wound| fade(&mut wound.left, WOUND_TIME));
        for event in events {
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
    pub fn draw_sights(&self, overlay: &mut Overlay, view: &View) {
        let centre = overlay.size / 2.0;
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            overlay.line(
                centre + way * 1.5,
                centre + way * 5.5,
                2.0,
                colors::NIGHT.with_w(0.5),
            );
            overlay.line(centre + way * 2.0, centre + way * 5.0, 1.0, colors::BONE);
        }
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
            let towards = (yaw_rotation(-view.yaw) * (from - view.eye)).as_vec3();
            let way = vec2(towards.x, towards.z).normalize_or_zero() * overlay.size.y;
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

    /// Health, armour, keys and ammunition, along the bottom.
    pub fn draw_status(overlay: &mut Overlay, level: &Level, player: &Player) {
        let inventory = &player.inventory;
        let scale = (overlay.size.y / 115.0).round().max(2.0);
        let size = vec2(GLYPH.x * scale * 3.0 + 14.0, GLYPH.y * (scale + 1.0) + 4.0);
        let left = vec2(MARGIN, (overlay.size.y - MARGIN - size.y).floor());
        let right = left.with_x((overlay.size.x - MARGIN - size.x).floor());
        let mut gauge = |corner: Vec2, label: &str, amount: i32, accent: Vec4, is_low: bool| {
            overlay.panel(corner, size, colors::NIGHT.with_w(0.6));
            overlay.panel(corner, size.with_y(1.0), accent);
            let top = corner + vec2(size.x / 2.0, 3.0);
            overlay.write(top, &label.to_uppercase(), TextStyle::new(accent).centred());
            let style = TextStyle::new(if is_low { colors::RUST } else { colors::BONE });
            overlay.write(
                top + Vec2::Y * (GLYPH.y + 1.0),
                &amount.max(0).to_string(),
                style.scaled(scale).centred(),
            );
        };
        gauge(
            left,
            "health",
            inventory.health,
            colors::MOSS,
            inventory.health <= LOW_HEALTH,
        );
        gauge(
            left + Vec2::X * (size.x + 3.0),
            "armour",
            inventory.armour,
            colors::SKY,
            false,
        );
        if let Some(ammo) = player
            .weapon(level)
            .and_then(|weapon| weapon.rules.ammo.as_ref())
        {
            let rounds = inventory.ammo.get(ammo).copied().unwrap_or(0);
            gauge(right, ammo, rounds, colors::AMBER, rounds == 0);
        }
        let line_above = |row: usize| right + vec2(size.x, -12.0 * (row + 1) as f32);
        if let Some(weapon) = player.weapon(level) {
            overlay.write(
                line_above(0),
                &weapon.rules.title,
                TextStyle::new(colors::BONE).flush_right(),
            );
        }
        for (row, key) in inventory.keys.iter().enumerate() {
            draw_key(overlay, line_above(row + 1), key);
        }
    }
}

/// A vignette: strongest at the edges, so that the middle of the view stays clear.
fn draw_glow(overlay: &mut Overlay, color: Vec4) {
    let centre = overlay.size / 2.0;
    for corner in DIAGONALS {
        let [from, to] = [corner, corner.perp()].map(|way| (centre + way * centre, color));
        overlay.shaded([from, to, (centre, color.with_w(0.0))]);
    }
}

fn draw_key(overlay: &mut Overlay, top_right: Vec2, name: &str) {
    /// The rectangles of the key icon: left, top, width and height.
    const KEY: [[f32; 4]; 7] = [
        [0., 1., 6., 2.],
        [0., 6., 6., 2.],
        [0., 1., 2., 7.],
        [4., 1., 2., 7.],
        [6., 3., 9., 2.],
        [10., 5., 2., 2.],
        [13., 5., 2., 3.],
    ];
    let hues = [
        ("amber", colors::AMBER),
        ("blue", colors::SKY),
        ("red", colors::RUST),
        ("green", colors::MOSS),
    ];
    let hue = hues.iter().find(|(word, _)| name.contains(word));
    let color = hue.map_or(colors::BONE, |&(_, color)| color);
    let corner = top_right - Vec2::X * 16.0;
    for (offset, color) in [(1.0, colors::NIGHT), (0.0, color)] {
        for [x, y, width, height] in KEY {
            overlay.panel(corner + vec2(x, y) + offset, vec2(width, height), color);
        }
    }
    overlay.write(
        corner - Vec2::X * 3.0,
        name,
        TextStyle::new(color).flush_right(),
    );
}
