//! Gives the pieces of an entity's brushes their materials and uv, as faces of the mesh.

use std::collections::{BTreeMap, HashMap};

use glam::{DVec2, DVec3, I64Vec2, I64Vec3, Vec2};
use rayon::prelude::*;

use super::entity::MapEntity;
use super::solids::{Brush, BrushContents, SidePiece, Solids, Winding, cell, merge};
use super::source::BrushSide;
use super::style::opacity_in;
use super::textures::{Finish, Liquid, MapMaterials, Purpose};
use crate::format::mesh::Face;
use crate::format::mesh::smoothing::Smoother;
use crate::format::placements::Role;
use crate::geom::{Vertex, polygon};

/// The least upward part of the normal of a liquid's top.
const LEAST_TOP: f64 = 0.1;
/// Out of 255, where the `worldspawn` gives no opacity of its own.
const WATER_OPACITY: u8 = 180;
const SLIME_OPACITY: u8 = 230;

/// Pieces that lie in one plane, and look as if they were cut from one polygon.
struct Coplanar {
    side: BrushSide,
    material: u32,
    /// The texture's, in texels.
    size: DVec2,
    two_sided: bool,
    crease: u8,
    windings: Vec<Winding>,
}

/// All that pieces have to share to be of one group, rounded.
#[derive(PartialEq, Eq, Hash)]
struct CoplanarKey {
    material: u32,
    two_sided: bool,
    crease: u8,
    plane: (I64Vec3, i64),
    alignment: Option<([I64Vec3; 2], I64Vec2)>,
}

pub fn faces_of(
    pieces: Vec<SidePiece>,
    solids: &Solids,
    object: u32,
    world: &MapEntity,
    materials: &mut MapMaterials,
) -> Vec<Face> {
    let mut groups: Vec<Coplanar> = Vec::new();
    let mut indices: HashMap<CoplanarKey, usize> = HashMap::new();
    for piece in pieces {
        let side = *solids.side_of(&piece);
        let &Brush {
            contents, style, ..
        } = solids.brush_of(&piece);
        let texture = &materials.textures.all[side.texture as usize];
        let (purpose, size) = (texture.purpose, texture.size.as_dvec2());
        let Some(role) = role_of(purpose, contents, side.plane.normal) else {
            continue;
        };
        let opacity = style.opacity.unwrap_or_else(|| match (purpose, contents) {
            (Purpose::Liquid(liquid), BrushContents::Liquid) => liquid_opacity(liquid, world),
            _ => u8::MAX,
        });
        let finish = Finish {
            role,
            opacity,
            own_light: style.own_light,
        };
        let group = Coplanar {
            side,
            material: materials.index_of(side.texture, finish),
            size,
            two_sided: contents == BrushContents::Liquid,
            crease: style.crease,
            windings: Vec::new(),
        };
        let index = *indices.entry(group.key(role)).or_insert_with(|| {
            groups.push(group);
            groups.len() - 1
        });
        groups[index].windings.push(piece.corners);
    }
    let faces = groups.into_par_iter().flat_map_iter(|mut group| {
        let windings = merge(std::mem::take(&mut group.windings), group.side.plane.normal);
        let face = move |winding| (group.face(&winding, object), group.crease);
        windings.into_iter().map(face)
    });
    let (mut faces, creases): (Vec<_>, Vec<_>) = faces.unzip();
    smooth(&mut faces, &creases);
    faces
}

/// Blends the normals of the faces that have the same crease angle, wherever they share a corner.
fn smooth(faces: &mut [Face], creases: &[u8]) {
    let mut smoothers: BTreeMap<u8, Smoother> = BTreeMap::new();
    let mut numbers = HashMap::new();
    for (index, &crease) in creases
        .iter()
        .enumerate()
        .filter(|(_, crease)| **crease > 0)
    {
        let number = |corner: &Vertex| {
            let next = numbers.len() as u32;
            *numbers.entry(cell(&corner.position)).or_insert(next)
        };
        let vertices = faces[index].corners.iter().map(number);
        smoothers
            .entry(crease)
            .or_default()
            .add(&faces[..=index], 0, vertices);
    }
    for (crease, smoother) in smoothers {
        smoother.apply(faces, crease.into());
    }
}

/// `None` for a side that can be neither seen nor touched.
fn role_of(purpose: Purpose, contents: BrushContents, normal: DVec3) -> Option<Role> {
    let is_portal = purpose == Purpose::Liquid(Liquid::Portal);
    match contents {
        BrushContents::Liquid | BrushContents::Illusionary if !purpose.is_drawn() => None,
        // All that is below a face with the liquid role is under that liquid.
        BrushContents::Liquid if normal.y > LEAST_TOP && !is_portal => Some(Role::Liquid),
        BrushContents::Liquid | BrushContents::Illusionary => Some(Role::Passable),
        BrushContents::Clip => Some(Role::Invisible),
        _ if !purpose.is_drawn() => Some(Role::Invisible),
        _ if purpose == Purpose::Sky => Some(Role::Sky),
        BrushContents::Solid | BrushContents::Fence => Some(Role::Solid),
    }
}

fn liquid_opacity(liquid: Liquid, world: &MapEntity) -> u8 {
    let (key, usual) = match liquid {
        Liquid::Water => ("wateralpha", WATER_OPACITY),
        Liquid::Slime => ("slimealpha", SLIME_OPACITY),
        Liquid::Lava => ("lavaalpha", u8::MAX),
        Liquid::Portal => ("telealpha", u8::MAX),
    };
    opacity_in(world, key).unwrap_or(usual)
}

impl Coplanar {
    fn key(&self, role: Role) -> CoplanarKey {
        /// Steps in a unit normal, in a metre, in a texel a metre, and in a texel.
        const NORMAL_STEPS: f64 = 1e6;
        const METRE_STEPS: f64 = 1e4;
        const AXIS_STEPS: f64 = 1e3;
        const TEXEL_STEPS: f64 = 1e1;
        let BrushSide {
            plane, alignment, ..
        } = self.side;
        let rounded = |vector: DVec3, steps: f64| (vector * steps).round().as_i64vec3();
        let axes = alignment.axes.map(|axis| rounded(axis, AXIS_STEPS));
        let offset = (alignment.offset.rem_euclid(self.size) * TEXEL_STEPS).round();
        let shows_texture = !matches!(role, Role::Invisible | Role::Sky);
        CoplanarKey {
            material: self.material,
            two_sided: self.two_sided,
            crease: self.crease,
            plane: (
                rounded(plane.normal, NORMAL_STEPS),
                (plane.offset * METRE_STEPS).round() as i64,
            ),
            alignment: shows_texture.then_some((axes, offset.as_i64vec2())),
        }
    }

    fn face(&self, winding: &Winding, object: u32) -> Face {
        let repeats_at = |point: DVec3| self.side.alignment.texel_at(point) / self.size;
        // Small numbers keep their precision.
        let start = repeats_at(polygon::centre(winding)).floor();
        let vertex = |&position: &DVec3| {
            let repeats = (repeats_at(position) - start).as_vec2();
            Vertex::white(position, Vec2::new(repeats.x, 1.0 - repeats.y))
        };
        Face {
            corners: winding.iter().map(vertex).collect(),
            material: self.material,
            object,
            two_sided: self.two_sided,
        }
    }
}
