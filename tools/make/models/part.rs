//! The rigid parts of a model, and how they become a mesh.

use super::shape::{Shape, Triple};
use super::skin::Skin;
use crate::mesh::{Material, Mesh, Object};
use glam::Vec3;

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
        let mut objects = Vec::new();
        for (skin, Shape(mut polygons)) in part.pieces {
            let material = material_index(&mut mesh.materials, skin.material());
            for polygon in &mut polygons {
                polygon.material = material;
                polygon.two_sided = skin.is_two_sided();
            }
            let object = object_with(&mut objects, part.name, &skin.file_name());
            object.loc = part.pivot;
            object.polygons.extend(polygons);
        }
        mesh.objects.extend(objects);
    }
    mesh
}

fn material_index(materials: &mut Vec<Material>, material: Material) -> usize {
    let known = materials.iter().position(|each| *each == material);
    known.unwrap_or_else(|| {
        materials.push(material);
        materials.len() - 1
    })
}

fn object_with<'a>(objects: &'a mut Vec<Object>, name: &str, texture: &str) -> &'a mut Object {
    let matches = |object: &Object| object.texture.as_deref() == Some(texture);
    let index = objects.iter().position(matches).unwrap_or_else(|| {
        objects.push(Object::new(name, Some(texture)));
        objects.len() - 1
    });
    &mut objects[index]
}
