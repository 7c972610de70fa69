//! A boss's title and health, across the top of the screen.

use glam::{Vec2, vec2};

use super::MARGIN;
use crate::game::World;
use crate::level::Level;
use crate::ui::overlay::{GLYPH, Overlay, TextStyle, colors};

/// In the overlay's pixels.
const BAR: Vec2 = vec2(180.0, 4.0);

/// If a boss is awake. The screen is then free only below it.
pub fn draw_boss(overlay: &mut Overlay, world: &World, level: &Level) {
    let Some(boss) = world.boss(level) else {
        return;
    };
    let top = vec2(overlay.size.x / 2.0, overlay.free_top + MARGIN / 2.0).floor();
    let (title, color) = match boss.is_shielded {
        true => (format!("{} (shielded)", boss.title), colors::SKY),
        false => (boss.title.to_owned(), colors::RUST),
    };
    overlay.write(top, &title, TextStyle::new(colors::BONE).centred());
    let corner = top + vec2(-BAR.x / 2.0, GLYPH.y + 2.0);
    overlay.panel(corner - 1.0, BAR + 2.0, colors::NIGHT.with_w(0.8));
    overlay.panel(corner, BAR, colors::FADED.with_w(0.25));
    overlay.panel(
        corner,
        BAR.with_x((BAR.x * boss.share as f32).ceil()),
        color,
    );
    overlay.free_top = corner.y + BAR.y;
}
