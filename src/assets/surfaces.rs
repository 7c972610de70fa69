//! Decides how each face of a mesh looks and behaves, and cleans the faces up into polygons.

use std::collections::{BTreeSet, HashMap};

use glam::Vec3;
use toml::Spanned;
use wildmatch::WildMatch;

use super::texture::Alpha;
use super::textures::{TextureId, Textures};
use crate::bsp::{Polygon, SurfaceFlags};
use crate::diag::{Diagnostic, SourceLocation, Text, suggestion};
use crate::format::mesh::{Face, ImportedMaterial, ImportedScene};
use crate::format::placements::{Role, SurfaceRule};
use crate::geom::convex_pieces;
use crate::limits;
use crate::vfs::{bare_name, split_extension};

/// How a polygon looks. Its colour is in its corners.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    pub texture: TextureId,
    pub alpha: Alpha,
    pub opacity: f32,
    pub emission: Vec3,
    pub role: Role,
    /// Each second, to a player who is in it. Only a liquid does any.
    pub damage: f64,
    /// It is see-through, or some corner of it is not white.
    pub is_tinted: bool,
}

impl Surface {
    pub fn is_see_through(&self) -> bool {
        self.role != Role::Sky && (self.opacity < 1.0 || self.alpha == Alpha::Blended)
    }

    fn flags(&self) -> SurfaceFlags {
        let is_see_through = self.is_see_through();
        let is_opaque = !is_see_through && self.alpha == Alpha::Opaque;
        let drawn = SurfaceFlags::DRAWN
            | SurfaceFlags::SEE_THROUGH.when(is_see_through)
            | SurfaceFlags::OPAQUE.when(is_opaque);
        let wall = SurfaceFlags::SOLID | SurfaceFlags::STOPS_SHOTS;
        match self.role {
            Role::Solid => drawn | wall,
            Role::Passable => drawn,
            // A swimmer sees it from below.
            Role::Liquid => drawn | SurfaceFlags::LIQUID | SurfaceFlags::TWO_SIDED,
            Role::Invisible => SurfaceFlags::SOLID,
            Role::Sky => SurfaceFlags::DRAWN | SurfaceFlags::OPAQUE | SurfaceFlags::SKY | wall,
        }
    }
}

/// An imported scene, with one loaded texture for each of its materials.
pub struct TexturedMesh {
    pub scene: ImportedScene,
    pub textures: Vec<TextureId>,
}

/// Polygons, and the surfaces that they refer to.
pub fn build_polygons(
    source: TexturedMesh,
    rules: &[&SurfaceRule],
    textures: &Textures,
) -> (Vec<Polygon>, Vec<Surface>) {
    let TexturedMesh {
        mut scene,
        textures: texture_ids,
    } = source;
    let patterns = rules
        .iter()
        .map(|rule| WildMatch::new_case_insensitive(&rule.pattern));
    let patterns: Vec<_> = patterns.collect();
    let mut matches: HashMap<(u32, u32), Option<usize>> = HashMap::new();
    let mut indices: HashMap<(u32, Option<usize>), u32> = HashMap::new();
    let mut surfaces = Vec::new();
    let mut polygons = Vec::with_capacity(scene.mesh.faces.len());

    for (number, mut face) in (0..).zip(std::mem::take(&mut scene.mesh.faces)) {
        let material = &scene.mesh.materials[face.material as usize];
        let matching = *matches
            .entry((face.material, face.object))
            .or_insert_with(|| matching_rule(&face, &scene, &patterns));
        let index = *indices.entry((face.material, matching)).or_insert_with(|| {
            let rule = matching.map(|index| rules[index]);
            let texture = texture_ids[face.material as usize];
            let ImportedMaterial {
                opacity, emission, ..
            } = *material;
            surfaces.push(Surface {
                texture,
                alpha: textures.get(texture).alpha,
                opacity,
                emission,
                role: rule.map_or(Role::Solid, |rule| rule.role),
                damage: rule.map_or(0.0, |rule| rule.damage),
                is_tinted: opacity < 1.0,
            });
            surfaces.len() as u32 - 1
        });
        let flags = surfaces[index as usize].flags() | SurfaceFlags::TWO_SIDED.when(face.two_sided);
        face.corners
            .iter_mut()
            .for_each(|corner| corner.color *= material.color);
        surfaces[index as usize].is_tinted |=
            face.corners.iter().any(|corner| corner.color != Vec3::ONE);
        convex_pieces(face.corners, |corners, plane| {
            polygons.push(Polygon::new(corners, plane, flags, index, number))
        });
    }
    (polygons, surfaces)
}

/// The last rule that matches wins, so a general rule can be followed by its exceptions.
fn matching_rule(face: &Face, scene: &ImportedScene, patterns: &[WildMatch]) -> Option<usize> {
    let names = names_of(face, scene);
    patterns
        .iter()
        .rposition(|pattern| names.iter().any(|name| pattern.matches(name)))
}

/// The names that a surface rule can match: the face's material, texture, object and groups.
fn names_of<'a>(face: &Face, scene: &'a ImportedScene) -> Vec<&'a str> {
    let material = &scene.mesh.materials[face.material as usize];
    let mut names = vec![material.name.as_str()];
    if let Some(file) = material.texture.as_deref().map(bare_name) {
        names.extend([file, split_extension(file).0]);
    }
    names.extend(
        scene
            .ancestry(face.object)
            .map(|object| object.name.as_str()),
    );
    names
}

/// A warning for each of the `rules` in `text` that matches no face.
pub fn idle_rules(
    rules: &[Spanned<SurfaceRule>],
    scene: &ImportedScene,
    text: &Text,
) -> Vec<Diagnostic> {
    if rules.is_empty() {
        return Vec::new();
    }
    let alike = |a: &Face, b: &Face| (a.material, a.object) == (b.material, b.object);
    let runs = scene.mesh.faces.chunk_by(alike);
    let names: BTreeSet<&str> = runs.flat_map(|run| names_of(&run[0], scene)).collect();
    let named: Vec<&str> = names
        .iter()
        .copied()
        .filter(|name| !name.is_empty())
        .collect();
    let warnings = rules.iter().filter_map(|rule| {
        let pattern = &rule.get_ref().pattern;
        let matcher = WildMatch::new_case_insensitive(pattern);
        if names.iter().any(|name| matcher.matches(name)) {
            return None;
        }
        let line = text.line_of(rule.span().start);
        let hint = suggestion(pattern, &named);
        let message = format!("`{pattern}` matches no material, texture or object; {hint}");
        Some(SourceLocation { text, line }.problem_with(pattern, message))
    });
    warnings.take(limits::ERRORS).collect()
}
