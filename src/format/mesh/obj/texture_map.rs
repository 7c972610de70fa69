//! What follows a keyword such as `map_Kd`: options, and then a path.

use glam::Vec2;

use crate::format::lines::Lines;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UvTransform {
    pub scale: Vec2,
    /// It is added after scaling.
    pub offset: Vec2,
}

impl Default for UvTransform {
    fn default() -> Self {
        Self {
            scale: Vec2::ONE,
            offset: Vec2::ZERO,
        }
    }
}

#[derive(Default)]
pub struct TextureMap<'a> {
    pub path: &'a str,
    pub transform: UvTransform,
    pub is_clamped: bool,
    /// The options that would change the picture, and are not followed.
    pub ignored: Vec<&'a str>,
}

impl<'a> TextureMap<'a> {
    pub fn read(lines: &mut Lines<'a>) -> Self {
        let mut map = Self::default();
        while let Some(option) = word_before_path(lines, |word| word.starts_with('-')) {
            match option {
                "-s" => map.transform.scale = numbers(lines, Vec2::ONE),
                "-o" => map.transform.offset = numbers(lines, Vec2::ZERO),
                "-clamp" => map.is_clamped = word_before_path(lines, |_| true) == Some("on"),
                "-t" | "-mm" => {
                    let neutral = if option == "-t" { Vec2::ZERO } else { Vec2::Y };
                    map.ignored
                        .extend((numbers(lines, neutral) != neutral).then_some(option));
                }
                "-imfchan" | "-type" => _ = word_before_path(lines, |_| true),
                _ => {
                    word_before_path(lines, |word| word == "on" || word == "off");
                    numbers(lines, Vec2::ZERO);
                }
            }
        }
        map.path = lines.take_rest().trim_matches('"');
        map
    }
}

/// Takes the next word if it `fits`, and is not the last of its line.
fn word_before_path<'a>(lines: &mut Lines<'a>, fits: impl Fn(&str) -> bool) -> Option<&'a str> {
    let mut ahead = lines.clone();
    let word = ahead
        .word()
        .filter(|word| fits(word) && !ahead.rest().is_empty())?;
    *lines = ahead;
    Some(word)
}

/// An option has up to three numbers, of which the last is for solid textures.
fn numbers(lines: &mut Lines, usual: Vec2) -> Vec2 {
    let [u, v, _] = [(); 3].map(|()| {
        let word = word_before_path(lines, |word| word.parse::<f64>().is_ok())?;
        let number: f64 = word.parse().ok()?;
        (number.abs() <= limits::MAGNITUDE).then_some(number as f32)
    });
    Vec2::new(u.unwrap_or(usual.x), v.unwrap_or(usual.y))
}
