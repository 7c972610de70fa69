//! One entity of a map: its keys as they were typed, and where its brushes are.

use glam::DVec3;

use crate::geom::Bounds;
use crate::limits;

#[derive(Clone, Debug, Default)]
pub struct MapEntity {
    /// Keys and values, in the file's order.
    pub pairs: Vec<(String, String)>,
    pub line: usize,
    /// Round its brushes, in our space. A point entity has none.
    pub bounds: Option<Bounds>,
    /// One for each brush.
    pub brush_bounds: Vec<Bounds>,
    /// An index into the scene's objects.
    pub object: u32,
}

impl MapEntity {
    pub fn classname(&self) -> &str {
        self.get("classname").unwrap_or_default()
    }

    /// Of a key that is given twice, the last value counts.
    pub fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.pairs.iter().rfind(|(known, _)| known == key)?;
        Some(value)
    }

    /// The number that the value starts with.
    pub fn number(&self, key: &str) -> Option<f64> {
        leading_number(self.get(key)?.trim_start())
    }

    /// Three numbers, in the map's own space.
    pub fn vector(&self, key: &str) -> Option<DVec3> {
        let mut numbers = self.get(key)?.split_whitespace().map(leading_number);
        Some(DVec3::new(
            numbers.next()??,
            numbers.next()??,
            numbers.next()??,
        ))
    }
}

/// Quake ignores whatever follows a number, and so maps have values such as `200;` and `1.5.`.
fn leading_number(text: &str) -> Option<f64> {
    /// Bytes. No real number is longer.
    const LONGEST: usize = 40;
    let mut starts = (1..=LONGEST).rev().filter_map(|end| text.get(..end));
    let number: f64 = starts.find_map(|start| start.parse().ok())?;
    (number.abs() <= limits::MAGNITUDE).then_some(number)
}
