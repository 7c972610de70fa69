//! An `@` object of the mesh, and its keys. `docs/things.md` says what the game makes of one.

use glam::{Affine3A, Vec3};

use super::csg::World;
use super::kit::Point;
use crate::mesh::number;

pub struct Thing {
    /// Without the `@`.
    pub name: String,
    /// The object's own origin and axes.
    pub place: Affine3A,
    /// That of the site that it was placed from.
    pub site: Affine3A,
    /// Lines of TOML.
    pub keys: String,
    /// Its own polygons, in the level's space.
    pub body: World,
}

impl Thing {
    pub fn set(&mut self, key: &str, value: impl Toml) -> &mut Self {
        self.keys += &format!("{key} = {}\n", value.toml());
        self
    }

    /// Sets a key such as `slide` or `velocity`, from the site's axes.
    pub fn vector(&mut self, key: &str, vector: Point) -> &mut Self {
        self.set(key, self.site.transform_vector3(vector.into()))
    }

    pub fn named(&mut self, name: &str) -> &mut Self {
        self.set("name", name)
    }

    pub fn targets(&mut self, name: &str) -> &mut Self {
        self.set("targets", [name])
    }

    /// It is not there until `name` is targeted.
    pub fn hidden_until(&mut self, name: &str) -> &mut Self {
        self.named(name).set("hidden", true)
    }
}

/// A value for a key.
pub trait Toml {
    fn toml(&self) -> String;
}

impl Toml for bool {
    fn toml(&self) -> String {
        self.to_string()
    }
}

impl Toml for i32 {
    fn toml(&self) -> String {
        self.to_string()
    }
}

impl Toml for f32 {
    fn toml(&self) -> String {
        number(*self)
    }
}

impl Toml for &str {
    fn toml(&self) -> String {
        toml::Value::from(*self).to_string()
    }
}

impl Toml for Vec3 {
    fn toml(&self) -> String {
        self.to_array().toml()
    }
}

impl<T: Toml, const N: usize> Toml for [T; N] {
    fn toml(&self) -> String {
        format!("[{}]", self.each_ref().map(Toml::toml).join(", "))
    }
}
