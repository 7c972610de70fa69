//! The keys by which an entity changes the look of its brushes.

use super::entity::MapEntity;

/// Each with its description.
pub const STYLE_KEYS: [(&str, &str); 4] = [
    ("alpha", "Its opacity, up to 1."),
    (
        "_minlight",
        "Light that it has of itself. At 255 it is as bright as its texture.",
    ),
    ("_phong", "With 1, it is shaded smoothly."),
    (
        "_phong_angle",
        "Shades it smoothly, except across edges that turn by more degrees than this.",
    ),
];

/// Degrees. It leaves a right angle sharp.
const USUAL_CREASE: f64 = 89.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BrushStyle {
    /// This and the next are out of 255.
    pub opacity: Option<u8>,
    pub own_light: u8,
    /// Degrees. At 0, every face is flat.
    pub crease: u8,
}

impl BrushStyle {
    /// In the `worldspawn`, the same keys are about the whole level.
    pub fn of(entity: &MapEntity) -> Self {
        if entity.classname() == "worldspawn" {
            return Self::default();
        }
        let positive = |key| entity.number(key).filter(|&number| number > 0.0);
        let crease = positive("_phong_angle").or(positive("_phong").map(|_| USUAL_CREASE));
        Self {
            opacity: opacity_in(entity, "alpha"),
            own_light: positive("_minlight").unwrap_or(0.0) as u8,
            crease: crease.unwrap_or(0.0) as u8,
        }
    }
}

/// The key may start with an underscore. An opacity of 0 means that none is given.
pub fn opacity_in(entity: &MapEntity, key: &str) -> Option<u8> {
    let given = entity.number(key).or(entity.number(&format!("_{key}")))?;
    (given > 0.0).then_some((given * 255.0).round() as u8)
}
