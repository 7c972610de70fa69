//! The colour and the shape that stand for a key, so that neither has to be told by colour alone.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use glam::{Vec2, Vec4, vec2};

use super::overlay::{Overlay, colors};
use crate::assets::Catalog;

#[derive(Clone, Copy, Debug, PartialEq)]
struct RegularPolygon {
    sides: u8,
    /// Clockwise from straight up to its first corner, in turns.
    tilt: f32,
    /// In the overlay's pixels.
    radius: f32,
}

const fn shape(sides: u8, tilt: f32, radius: f32) -> RegularPolygon {
    RegularPolygon {
        sides,
        tilt,
        radius,
    }
}

/// A triangle, a square, a circle, a diamond, and triangles that point down, right and left.
const SHAPES: [RegularPolygon; 7] = [
    shape(3, 0.0, 5.5),
    shape(4, 0.125, 5.0),
    shape(12, 0.0, 4.2),
    shape(4, 0.0, 5.0),
    shape(3, 0.5, 5.5),
    shape(3, 0.25, 5.5),
    shape(3, 0.75, 5.5),
];

/// In the order of their shapes. The first two match the built-in models and doors.
const HUES: [(&str, Vec4); 4] = [
    ("amber", colors::AMBER),
    ("blue", colors::SKY),
    ("red", colors::RUST),
    ("green", colors::MOSS),
];

pub struct KeySymbol {
    pub color: Vec4,
    shape: RegularPolygon,
}

impl KeySymbol {
    /// For the key called `name`, among those that a level has.
    pub fn of(name: &str, catalog: &Catalog) -> Self {
        let keys = catalog.pickups.iter().flat_map(|kind| &kind.rules.key);
        Self::among(name, &keys.map(|key| key.to_lowercase()).collect())
    }

    /// A key that is named for a hue has that hue's shape. Others share out the shapes that are left.
    fn among(name: &str, keys: &BTreeSet<String>) -> Self {
        let own_shape = |key: &str| HUES.iter().position(|&(word, _)| word == key);
        let is_free = |&index: &usize| keys.iter().all(|key| own_shape(key) != Some(index));
        let earlier = keys
            .iter()
            .filter(|&key| own_shape(key).is_none() && key.as_str() < name);
        let spare = (0..SHAPES.len())
            .filter(is_free)
            .cycle()
            .nth(earlier.count());
        let hue = HUES.iter().find(|(word, _)| name.contains(word));
        Self {
            color: hue.map_or(colors::BONE, |&(_, color)| color),
            shape: SHAPES[own_shape(name).or(spare).unwrap_or(0)],
        }
    }

    /// The shape alone, with a dark edge.
    pub fn draw(&self, overlay: &mut Overlay, centre: Vec2) {
        let RegularPolygon {
            sides,
            tilt,
            radius,
        } = self.shape;
        let way = |corner: u8| {
            Vec2::from_angle(TAU * (tilt + f32::from(corner) / f32::from(sides)))
                .rotate(Vec2::NEG_Y)
        };
        for (radius, color) in [(radius + 1.5, colors::NIGHT), (radius, self.color)] {
            overlay.shape(
                (0..sides).map(|corner| centre + way(corner) * radius),
                color,
            );
        }
    }

    /// A key that lies to the right of its bow, which has the shape.
    pub fn draw_key(&self, overlay: &mut Overlay, bow: Vec2) {
        /// The shank and its two teeth: left, top, width and height.
        const BLADE: [[f32; 4]; 3] = [[0., -1., 13., 2.], [8., 1., 2., 2.], [11., 1., 2., 3.]];
        let draw_blade = |overlay: &mut Overlay, offset: f32, color| {
            for [x, y, width, height] in BLADE {
                overlay.panel(bow + vec2(x, y) + offset, vec2(width, height), color);
            }
        };
        draw_blade(overlay, 1.0, colors::NIGHT);
        self.draw(overlay, bow);
        draw_blade(overlay, 0.0, self.color);
        overlay.panel(bow - 1.0, Vec2::splat(2.0), colors::NIGHT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_keys_of_a_level_share_a_shape_and_the_built_in_ones_keep_theirs() {
        let names = ["amber", "attic", "blue", "dark blue", "green", "skull"];
        let keys = names.map(String::from).into();
        let shapes = names.map(|name| KeySymbol::among(name, &keys).shape);
        assert_eq!(shapes, [0, 2, 1, 4, 3, 5].map(|index| SHAPES[index]));
    }
}
