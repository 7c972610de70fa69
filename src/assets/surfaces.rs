//! Decides how each face of a mesh looks and behaves, and cleans the faces up into polygons.

use std::collections::{BTreeSet, HashMap};

use glam::Vec3;
use toml::Spanned;
use wildmatch::WildMatch;

use super::textures::{Alpha, FramesId, MaterialTextures, TextureId, Textures};
use crate::bsp::{Polygon, SurfaceFlags};
use crate::diag::{Diagnostic, SourceLocation, Text, suggestion};
use crate::format::mesh::{Face, ImportedMaterial, ImportedScene, Wrap};
use crate::format::placements::{Role, SurfaceRule};
use crate::geom::convex_pieces;
use crate::limits;
use crate::vfs::{bare_name, split_extension};

/// A texture that is modulated by this much emission is a picture of a lamp, and takes no light.
const FULL_BRIGHT: f32 = 0.5;

/// How a polygon looks. Its colour is in its corners.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    pub texture: TextureId,
    pub frames: Option<FramesId>,
    pub wrap: [Wrap; 2],
    pub alpha: Alpha,
    pub opacity: f32,
    /// It is drawn in its own colour, whatever the light.
    pub is_unlit: bool,
    pub emission: Vec3,
    /// What multiplies the emission. With none, it is added to the light and the texture does.
    pub emission_texture: Option<TextureId>,
    /// The light that it casts on its surroundings.
    pub lamp_color: Vec3,
    pub role: Role,
    /// Each second, to a player who is in it. Only a liquid does any.
    pub damage: f64,
    /// It is see-through, or some corner of it is not white.
    pub is_tinted: bool,
}

impl Surface {
    fn new(
        material: &ImportedMaterial,
        ids: MaterialTextures,
        rule: Option<&SurfaceRule>,
        textures: &Textures,
    ) -> Self {
        let (texture, is_modulated) = (ids.first.color, material.is_emission_modulated);
        let is_full_bright = is_modulated
            && texture != TextureId::WHITE
            && material.emission.max_element() >= FULL_BRIGHT;
        let emission_texture = (!is_modulated).then_some(ids.first.emission);
        let mean_color = textures.get(emission_texture.unwrap_or(texture)).mean_color;
        Self {
            texture,
            frames: ids.frames,
            wrap: material.wrap,
            alpha: textures.get(texture).alpha,
            opacity: material.opacity,
            is_unlit: material.is_unlit || is_full_bright,
            emission: material.emission,
            emission_texture,
            lamp_color: match material.is_lamp {
                true => mean_color * material.emission,
                false => Vec3::ZERO,
            },
            role: rule.map_or(material.role, |rule| rule.role),
            damage: rule.map_or(material.damage, |rule| rule.damage),
            is_tinted: material.opacity < 1.0,
        }
    }

    /// The emission that shows. One that is brighter than the screen keeps its hue.
    pub fn shown_emission(&self) -> Vec3 {
        self.emission / self.emission.max_element().max(1.0)
    }

    /// Whether the emission is in the corners' colours, and so is not to be added again.
    pub fn is_emission_in_color(&self) -> bool {
        self.is_unlit && self.emission_texture.is_none()
    }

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

/// An imported scene, with the loaded textures of each of its materials.
pub struct TexturedMesh {
    pub scene: ImportedScene,
    pub textures: Vec<MaterialTextures>,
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
            let ids = texture_ids[face.material as usize];
            surfaces.push(Surface::new(material, ids, rule, textures));
            surfaces.len() as u32 - 1
        });
        let surface = &mut surfaces[index as usize];
        let flags = surface.flags() | SurfaceFlags::TWO_SIDED.when(face.two_sided);
        let color = match surface.is_emission_in_color() {
            true => material.color.max(surface.shown_emission()),
            false => material.color,
        };
        for corner in &mut face.corners {
            corner.color *= color;
            surface.is_tinted |= corner.color != Vec3::ONE;
        }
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
