//! A convex volume of air or solid, and how it divides faces.

use deadleaf::unsupported::Plane;

use super::face::{Face, plane_of};
use crate::levels::finish::Skin;
use crate::mesh::Polygon;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Fill {
    Air,
    #[default]
    Solid,
}

/// Settles whether a face on a volume's surface is inside it: it is, if the volume lies on
/// this side of the face.
#[derive(Clone, Copy)]
pub enum Side {
    Front,
    Back,
    Either,
}

pub struct Volume {
    pub fill: Fill,
    /// These look towards the air: outwards from a solid, and inwards from air.
    pub faces: Vec<Face>,
    /// These always look outwards.
    planes: Vec<Plane>,
}

#[derive(Default)]
pub struct Parts {
    pub inside: Vec<Face>,
    pub outside: Vec<Face>,
}

impl Volume {
    /// `shape` must be convex and closed, and face outwards.
    pub fn new(fill: Fill, mut shape: Vec<Polygon>, skin: Skin) -> Self {
        let mut planes: Vec<_> = shape.iter().map(plane_of).collect();
        // Cutting along the axes first keeps slanted cuts short.
        planes.sort_by_key(|plane| !is_axial(plane));
        if fill == Fill::Air {
            shape
                .iter_mut()
                .for_each(|polygon| polygon.corners.reverse());
        }
        let finished = |polygon: &Polygon| Face::new(polygon, skin.facing(polygon.normal()));
        let faces = shape.iter().map(finished).collect();
        Self {
            fill,
            faces,
            planes,
        }
    }

    /// Cuts faces where they enter the volume. Those that miss it stay whole.
    pub fn split(&self, faces: Vec<Face>, side: Side) -> Parts {
        let mut parts = Parts::default();
        for face in faces {
            match self.clip(&face, side) {
                Some((inside, offcuts)) => {
                    parts.inside.push(inside);
                    parts.outside.extend(offcuts);
                }
                None => parts.outside.push(face),
            }
        }
        parts
    }

    /// Whether the volume covers the whole front of a face.
    pub fn hides(&self, face: &Face) -> bool {
        self.clip(face, Side::Front)
            .is_some_and(|(_, offcuts)| offcuts.is_empty())
    }

    /// The part of a face inside the volume, if there is one, and the parts left over.
    fn clip(&self, face: &Face, side: Side) -> Option<(Face, Vec<Face>)> {
        let mut inside = face.clone();
        let mut offcuts = Vec::new();
        for plane in &self.planes {
            if inside.lies_on(plane) && !side.holds_volume(face, plane) {
                return None;
            }
            let (front, back) = inside.split(plane);
            inside = back?;
            offcuts.extend(front);
        }
        Some((inside, offcuts))
    }
}

impl Side {
    /// Whether the volume behind `plane` is on this side of a face that lies on the plane.
    fn holds_volume(self, face: &Face, plane: &Plane) -> bool {
        let volume_is_behind = face.plane.normal.dot(plane.normal) > 0.0;
        match self {
            Side::Front => !volume_is_behind,
            Side::Back => volume_is_behind,
            Side::Either => true,
        }
    }
}

fn is_axial(plane: &Plane) -> bool {
    const NEARLY_ONE: f64 = 0.9999;
    plane.normal.abs().max_element() > NEARLY_ONE
}
