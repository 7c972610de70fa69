//! Gives the pieces of an entity's brushes their materials and uv, as faces of the mesh.

use std::collections::HashMap;

use glam::{DVec2, DVec3, I64Vec2, I64Vec3, Vec2};
use rayon::prelude::*;

use super::entity::MapEntity;
use super::solids::{Contents, Piece, Solids, Winding, merge};
use super::source::BrushSide;
use super::textures::{Finish, Liquid, Materials, Purpose};
use crate::format::mesh::Face;
use crate::format::placements::Role;
use crate::geom::{Vertex, polygon};

/// The least upward part of the normal of a liquid's top.
const LEAST_TOP: f64 = 0.1;
/// Where the `worldspawn` gives no opacity of its own.
const WATER_OPACITY: f64 = 0.7;
const SLIME_OPACITY: f64 = 0.9;

/// Pieces that lie in one plane, and look as if they were cut from one polygon.
struct Sheet {
    side: BrushSide,
    material: u32,
    /// The texture's, in texels.
    size: DVec2,
    two_sided: bool,
    windings: Vec<Winding>,
}

/// All that pieces have to share to be of one sheet, rounded.
#[derive(PartialEq, Eq, Hash)]
struct SheetKey {
    material: u32,
    two_sided: bool,
    plane: (I64Vec3, i64),
    alignment: Option<([I64Vec3; 2], I64Vec2)>,
}

pub fn faces_of(
    pieces: Vec<Piece>,
    solids: &Solids,
    entity: &MapEntity,
    world: &MapEntity,
    materials: &mut Materials,
) -> Vec<Face> {
    let own_opacity = opacity_in(entity, "alpha");
    let mut sheets: Vec<Sheet> = Vec::new();
    let mut indices: HashMap<SheetKey, usize> = HashMap::new();
    for piece in pieces {
        let (side, contents) = (*solids.side_of(&piece), solids.contents_of(&piece));
        let texture = &materials.textures.all[side.texture as usize];
        let (purpose, size) = (texture.purpose, texture.size.as_dvec2());
        let Some(role) = role_of(purpose, contents, side.plane.normal) else {
            continue;
        };
        let opacity = own_opacity.unwrap_or_else(|| match (purpose, contents) {
            (Purpose::Liquid(liquid), Contents::Liquid) => liquid_opacity(liquid, world),
            _ => 1.0,
        });
        let opacity = (opacity * 255.0).round() as u8;
        let sheet = Sheet {
            side,
            material: materials.index_of(side.texture, Finish { role, opacity }),
            size,
            two_sided: contents == Contents::Liquid,
            windings: Vec::new(),
        };
        let index = *indices.entry(sheet.key(role)).or_insert_with(|| {
            sheets.push(sheet);
            sheets.len() - 1
        });
        sheets[index].windings.push(piece.corners);
    }
    let faces = sheets.into_par_iter().flat_map_iter(|mut sheet| {
        let windings = merge(std::mem::take(&mut sheet.windings), sheet.side.plane.normal);
        let face = move |winding| sheet.face(&winding, entity.object);
        windings.into_iter().map(face)
    });
    faces.collect()
}

/// `None` for a side that can be neither seen nor touched.
fn role_of(purpose: Purpose, contents: Contents, normal: DVec3) -> Option<Role> {
    let is_portal = purpose == Purpose::Liquid(Liquid::Portal);
    match contents {
        Contents::Liquid | Contents::Illusionary if !purpose.is_drawn() => None,
        // All that is below a face with the liquid role is under that liquid.
        Contents::Liquid if normal.y > LEAST_TOP && !is_portal => Some(Role::Liquid),
        Contents::Liquid | Contents::Illusionary => Some(Role::Passable),
        Contents::Clip => Some(Role::Invisible),
        _ if !purpose.is_drawn() => Some(Role::Invisible),
        _ if purpose == Purpose::Sky => Some(Role::Sky),
        Contents::Solid | Contents::Fence => Some(Role::Solid),
    }
}

/// The key may start with an underscore. An opacity of 0 means that none is given.
fn opacity_in(entity: &MapEntity, key: &str) -> Option<f64> {
    let given = entity.number(key).or(entity.number(&format!("_{key}")))?;
    (given > 0.0).then_some(given.min(1.0))
}

fn liquid_opacity(liquid: Liquid, world: &MapEntity) -> f64 {
    let (key, usual) = match liquid {
        Liquid::Water => ("wateralpha", WATER_OPACITY),
        Liquid::Slime => ("slimealpha", SLIME_OPACITY),
        Liquid::Lava => ("lavaalpha", 1.0),
        Liquid::Portal => ("telealpha", 1.0),
    };
    opacity_in(world, key).unwrap_or(usual)
}

impl Sheet {
    fn key(&self, role: Role) -> SheetKey {
        /// Steps in a unit normal, in a metre, in a texel a metre, and in a texel.
        const STEPS: [f64; 4] = [1e6, 1e4, 1e3, 1e1];
        let BrushSide {
            plane, alignment, ..
        } = self.side;
        let rounded = |vector: DVec3, steps: f64| (vector * steps).round().as_i64vec3();
        let axes = alignment.axes.map(|axis| rounded(axis, STEPS[2]));
        let offset = (alignment.offset.rem_euclid(self.size) * STEPS[3]).round();
        let shows_texture = !matches!(role, Role::Invisible | Role::Sky);
        SheetKey {
            material: self.material,
            two_sided: self.two_sided,
            plane: (
                rounded(plane.normal, STEPS[0]),
                (plane.offset * STEPS[1]).round() as i64,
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
