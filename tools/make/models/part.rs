//! The rigid parts of a model, and how they become a mesh.

use super::shape::{Shape, Triple};
use super::skin::Skin;
use crate::mesh::{Material, Mesh};
use glam::Vec3;
use std::collections::HashMap;

/// Skinned shapes that the game moves as one.
#[derive(Clone)]
pub struct Part {
    name: &'static str,
    pivot: Vec3,
    pieces: Vec<(Skin, Shape)>,
}

impl Part {
    /// Shapes are placed in the model's space, not relative to `pivot`.
    pub fn new(name: &'static str, pivot: Triple) -> Part {
        Part {
            name,
            pivot: pivot.into(),
            pieces: Vec::new(),
        }
    }

    /// The part that stays still.
    pub fn body() -> Part {
        Part::new("body", [0.0; 3])
    }

    pub fn add(&mut self, skin: Skin, shape: Shape) {
        self.pieces.push((skin, shape));
    }

    /// Adds a shape and its mirror image.
    pub fn pair(&mut self, skin: Skin, shape: Shape) {
        self.add(skin, shape.clone().mirrored());
        self.add(skin, shape);
    }

    /// Moves every shape, but not the pivot.
    pub fn placed(mut self, place: impl Fn(Shape) -> Shape) -> Part {
        for (_, shape) in &mut self.pieces {
            *shape = place(shape.clone());
        }
        self
    }

    /// Moves the shapes up or down until the lowest touches the ground.
    pub fn grounded(self) -> Part {
        let undersides = self.pieces.iter().map(|(_, shape)| shape.bounds().0.y);
        let lowest = undersides.fold(f32::MAX, f32::min);
        self.placed(|shape| shape.at([0.0, -lowest, 0.0]))
    }

    /// The same part on the other side of the model.
    pub fn opposite(&self, name: &'static str) -> Part {
        Part {
            name,
            pivot: self.pivot.with_x(-self.pivot.x),
            ..self.clone().placed(Shape::mirrored)
        }
    }
}

/// An AC3D object has one texture, so a part becomes an object for each that it uses.
pub fn assemble(parts: Vec<Part>) -> Mesh {
    let mut mesh = Mesh::default();
    for part in parts {
        let mut objects = HashMap::new();
        for (skin, Shape(polygons)) in part.pieces {
            let material = Material {
                texture: Some(skin.file_name()),
                ..skin.material()
            };
            let add_object = || mesh.add_object(part.name, part.pivot);
            let object = *objects.entry(skin.file_name()).or_insert_with(add_object);
            for mut polygon in polygons {
                polygon.two_sided = skin.is_two_sided();
                mesh.add_polygon(object, &polygon, &material);
            }
        }
    }
    mesh
}
