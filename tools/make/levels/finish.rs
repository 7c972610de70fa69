//! What a surface is covered with, and how the texture is laid on it.

use glam::{Vec2, Vec3};

use crate::mesh::Polygon;

/// A 64-texel texture covers this many metres.
pub const TILE_METRES: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// The texture's file name, without `.png`.
    pub name: &'static str,
    pub substance: Substance,
    pub mapping: Mapping,
}

/// Chooses the material.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Substance {
    Opaque,
    /// Bodies and shots pass through it.
    Leaves,
    WarmLamp,
    ColdLamp,
    /// Painted scenery, which is shown as it is whatever the light.
    Backdrop,
    Glass,
    Water,
    /// Water that hides its bed, which is then not drawn.
    MurkyWater,
    Sky,
    /// Never drawn: it only keeps the player out.
    Clip,
    /// Left out of the mesh, for a side that nobody can see or touch.
    Unseen,
}

impl Substance {
    /// It neither glows nor is clear.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Opaque | Self::Leaves)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mapping {
    /// Aligned to the world, so that the pattern runs on from one face to the next.
    World,
    /// The same, for a texture that covers this many metres.
    Broad(f32),
    /// Runs along the face's longest edge, and is stretched to fit across it.
    Trim,
    /// For the lattice texture: one of its two upright strips follows the longest edge.
    Lattice,
    /// Repeats a whole number of times, each as near to this size in metres as it can be.
    Panel(Vec2),
}

impl Mapping {
    /// Metres between repeats on a curved surface.
    pub fn tile(self) -> f32 {
        match self {
            Self::Broad(metres) => metres,
            _ => TILE_METRES,
        }
    }
}

/// The finishes of a volume, chosen by which way each face looks.
#[derive(Clone, Copy, Debug)]
pub struct Skin {
    pub floor: Finish,
    pub wall: Finish,
    pub ceiling: Finish,
}

impl Skin {
    pub const fn new(floor: Finish, wall: Finish, ceiling: Finish) -> Self {
        Self {
            floor,
            wall,
            ceiling,
        }
    }

    pub fn facing(&self, normal: Vec3) -> Finish {
        /// Slopes of up to 37 degrees count as floors or ceilings.
        const LEVEL_NORMAL_Y: f32 = 0.8;
        match normal.y {
            y if y > LEVEL_NORMAL_Y => self.floor,
            y if y < -LEVEL_NORMAL_Y => self.ceiling,
            _ => self.wall,
        }
    }
}

impl From<Finish> for Skin {
    fn from(finish: Finish) -> Self {
        Self::new(finish, finish, finish)
    }
}

/// Gives the texture coordinates of any point on a face. It is worked out from the whole face,
/// so the pieces that the face is later cut into still line up.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    u_per_metre: Vec3,
    v_per_metre: Vec3,
    offset: Vec2,
}

impl Projection {
    pub fn new(face: &Polygon, mapping: Mapping) -> Self {
        let (right, up) = face.texture_axes();
        match mapping {
            Mapping::World | Mapping::Broad(_) => Self {
                u_per_metre: right / mapping.tile(),
                v_per_metre: up / mapping.tile(),
                offset: Vec2::ZERO,
            },
            Mapping::Trim => {
                let along = longest_edge(face).normalize();
                let across = face.normal().cross(along);
                let upright = if across.y < 0.0 { -1.0 } else { 1.0 };
                let repeats = |size: Vec2| Vec2::new(size.x / TILE_METRES, 1.0);
                Self::fitted(face, along * upright, across * upright, repeats)
            }
            Mapping::Lattice => {
                let along = longest_edge(face).normalize();
                let repeats = |size: Vec2| Vec2::new(0.5, size.y / TILE_METRES);
                Self::fitted(face, along.cross(face.normal()), along, repeats)
            }
            Mapping::Panel(panel) => Self::fitted(face, right, up, |size| {
                (size / panel).round().max(Vec2::ONE)
            }),
        }
    }

    /// Starts the texture at the face's corner. `repeats` turns the face's size into a count.
    fn fitted(face: &Polygon, right: Vec3, up: Vec3, repeats: impl Fn(Vec2) -> Vec2) -> Self {
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for corner in &face.corners {
            let on_plane = Vec2::new(corner.position.dot(right), corner.position.dot(up));
            low = low.min(on_plane);
            high = high.max(on_plane);
        }
        let per_metre = repeats(high - low) / (high - low);
        Self {
            u_per_metre: right * per_metre.x,
            v_per_metre: up * per_metre.y,
            offset: -low * per_metre,
        }
    }

    pub fn uv(&self, point: Vec3) -> Vec2 {
        Vec2::new(point.dot(self.u_per_metre), point.dot(self.v_per_metre)) + self.offset
    }

    pub fn matches(&self, other: &Self) -> bool {
        const TOLERANCE: f32 = 1e-3;
        self.u_per_metre.abs_diff_eq(other.u_per_metre, TOLERANCE)
            && self.v_per_metre.abs_diff_eq(other.v_per_metre, TOLERANCE)
            && self.offset.abs_diff_eq(other.offset, TOLERANCE)
    }
}

fn longest_edge(face: &Polygon) -> Vec3 {
    let corners = &face.corners;
    let edge =
        |index: usize| corners[(index + 1) % corners.len()].position - corners[index].position;
    (0..corners.len())
        .map(edge)
        .max_by(|a, b| a.length().total_cmp(&b.length()))
        .expect("a face has corners")
}
