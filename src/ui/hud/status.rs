//! Health, armour, weapons, ammunition and keys, along the bottom of the screen.

use glam::{Vec2, Vec4, vec2};

use super::MARGIN;
use crate::game::Player;
use crate::level::Level;
use crate::ui::key_symbol::KeySymbol;
use crate::ui::overlay::{GLYPH, Overlay, TextStyle, colors, elide};

const LOW_HEALTH: i32 = 25;

// All in the overlay's pixels.
pub const GAUGE: Vec2 = vec2(50.0, 34.0);
const GAP: f32 = 3.0;
const LINE: f32 = 12.0;
const SLOT: Vec2 = vec2(11.0, 11.0);

pub fn draw_status(overlay: &mut Overlay, level: &Level, player: &Player) {
    let inventory = &player.inventory;
    let left = vec2(MARGIN, (overlay.size.y - MARGIN - GAUGE.y).floor());
    let (health, armour) = (inventory.health, inventory.armour);
    draw_gauge(
        overlay,
        left,
        ("health", health),
        colors::MOSS,
        health <= LOW_HEALTH,
    );
    let beside = left + Vec2::X * (GAUGE.x + GAP);
    draw_gauge(overlay, beside, ("armour", armour), colors::SKY, false);

    let right = left.with_x((overlay.size.x - MARGIN).floor());
    let line_above = |row: usize| right - Vec2::Y * LINE * (row + 1) as f32;
    if let Some(weapon) = player.weapon(level) {
        if let Some(sort) = &weapon.rules.ammo {
            let rounds = inventory.ammo.get(sort).copied().unwrap_or(0);
            let corner = right - Vec2::X * GAUGE.x;
            draw_gauge(overlay, corner, (sort, rounds), colors::AMBER, rounds == 0);
        }
        let style = TextStyle::new(colors::BONE).flush_right();
        overlay.write(line_above(0), &weapon.rules.title, style);
    }
    draw_slots(
        overlay,
        right + vec2(-GAUGE.x - GAP, GAUGE.y),
        level,
        player,
    );
    for (row, key) in inventory.keys.iter().enumerate() {
        let (symbol, top_right) = (KeySymbol::of(key, &level.catalog), line_above(row + 1));
        symbol.draw_key(overlay, top_right + vec2(-13.0, 4.5));
        let style = TextStyle::new(symbol.color).flush_right();
        overlay.write(top_right - Vec2::X * 21.0, key, style);
    }
}

fn draw_gauge(
    overlay: &mut Overlay,
    corner: Vec2,
    (label, amount): (&str, i32),
    accent: Vec4,
    is_low: bool,
) {
    overlay.panel(corner, GAUGE, colors::NIGHT.with_w(0.6));
    overlay.panel(corner, GAUGE.with_y(1.0), accent);
    let top = corner + vec2(GAUGE.x / 2.0, 3.0);
    let label = elide(&label.to_uppercase(), GAUGE.x);
    overlay.write(top, &label, TextStyle::new(accent).centred());
    let style = TextStyle::new(if is_low { colors::RUST } else { colors::BONE });
    let number = amount.max(0).to_string();
    overlay.write(
        top + Vec2::Y * (GLYPH.y + 1.0),
        &number,
        style.scaled(2.0).centred(),
    );
}

/// The number of each weapon that is carried, in columns beside the ammunition. One that is empty
/// is faint.
fn draw_slots(overlay: &mut Overlay, bottom_right: Vec2, level: &Level, player: &Player) {
    const ROWS: usize = 2;
    let inventory = &player.inventory;
    let weapons = level.catalog.weapons.iter();
    let carried = Vec::from_iter(weapons.filter(|weapon| inventory.weapons.contains(&weapon.name)));
    if carried.len() < 2 {
        return;
    }
    let columns = carried.len().div_ceil(ROWS);
    let origin = bottom_right + 1.0 - (SLOT + 1.0) * vec2(columns as f32, ROWS as f32);
    for (index, weapon) in carried.into_iter().enumerate() {
        let has_rounds = |sort| inventory.ammo.get(sort).is_some_and(|&rounds| rounds > 0);
        let color = match weapon.name == inventory.weapon {
            true => colors::AMBER,
            false if weapon.rules.ammo.as_ref().is_none_or(has_rounds) => colors::BONE,
            false => colors::FADED.with_w(0.45),
        };
        let corner =
            origin + (SLOT + 1.0) * vec2((index % columns) as f32, (index / columns) as f32);
        overlay.panel(corner, SLOT, colors::NIGHT.with_w(0.6));
        if weapon.name == inventory.weapon {
            overlay.panel(corner, SLOT.with_y(1.0), color);
        }
        overlay.text(
            corner + vec2(3.0, 1.0),
            &weapon.rules.slot.to_string(),
            color,
        );
    }
}
