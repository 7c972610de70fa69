//! Turns polygons into materials and lit vertices.

use glam::{DQuat, DVec3, Vec2, Vec3};
use smallvec::SmallVec;

use crate::assets::{Alpha, Model, Surface};
use crate::bsp::Polygon;
use crate::draw::draw_list::{Emission, GpuVertex, Material, Shading};
use crate::draw::sky;
use crate::format::placements::Role;
use crate::geom::{Pose, Vertex};
use crate::level::{EntityId, Level};
use crate::light::{Facing, LightCube, Lightmap, stand_in};

pub type Vertices = SmallVec<[GpuVertex; 8]>;

fn material(surface: &Surface, lit: Shading) -> Material {
    let shading = if surface.is_unlit { Shading::Even } else { lit };
    Material {
        frames: surface.frames,
        wrap: surface.wrap,
        emission: emission(surface),
        cut_out: surface.alpha == Alpha::CutOut,
        blended: surface.is_see_through(),
        ripples: surface.role == Role::Liquid,
        ..Material::plain(surface.texture, shading)
    }
}

fn emission(surface: &Surface) -> Option<Emission> {
    let [color @ .., _] = GpuVertex::pack(surface.shown_emission().extend(1.0));
    let texture = surface.emission_texture;
    (color != [0; 3] && !surface.is_emission_in_color()).then_some(Emission { color, texture })
}

pub fn level_material(level: &Level, surface: &Surface) -> Material {
    match surface.role {
        Role::Sky => sky::material(level),
        _ => material(
            surface,
            Shading::Lightmap {
                tinted: surface.is_tinted,
            },
        ),
    }
}

pub fn model_material(model: &Model, polygon: &Polygon) -> Material {
    material(&model.surfaces[polygon.surface as usize], Shading::Object)
}

/// For an object that is lit as the walls are. Its vertices' colours count, since it can be tinted.
pub fn own_material(model: &Model, polygon: &Polygon) -> Material {
    let surface = &model.surfaces[polygon.surface as usize];
    material(surface, Shading::Lightmap { tinted: true })
}

/// One side of `corners`, which are those of the level's polygon `index` or of a part of it.
pub fn level_vertices(
    level: &Level,
    lightmap: Option<&Lightmap>,
    index: u32,
    corners: &[Vertex],
    facing: Facing,
) -> Vertices {
    let polygon = level.tree().polygon(index);
    let opacity = level.geometry.surfaces[polygon.surface as usize].opacity;
    let decal = level.geometry.repairs().decal(index).unwrap_or_default();
    let lift = facing.normal(polygon) * decal.lift;
    let place = lightmap.map(|lightmap| (lightmap, index));
    let vertex = |corner: &Vertex| GpuVertex {
        position: (corner.position + lift).as_vec3(),
        light_uv: light_uv(place, polygon.plane.normal, corner, facing),
        ..GpuVertex::new(corner, opacity)
    };
    wound(corners.iter().map(vertex), facing)
}

/// The same for the polygon `index` of the model of the object `id`, which is lit as the walls are.
/// `corners` are in `pose`, and so are the vertices.
pub fn own_vertices(
    level: &Level,
    lightmap: Option<&Lightmap>,
    (id, model, pose): (EntityId, &Model, Pose),
    index: u32,
    corners: &[Vertex],
    facing: Facing,
) -> Vertices {
    let (polygon, rest) = (model.tree.polygon(index), level.entities[id].pose);
    let opacity = model.surfaces[polygon.surface as usize].opacity;
    let place = lightmap.and_then(|lightmap| {
        Some((
            lightmap,
            lightmap.layout.first_polygon_of(id.index())? + index,
        ))
    });
    let vertex = |corner: &Vertex| {
        let at_rest = rest.world_vertex(&Vertex {
            position: pose.to_model(corner.position),
            normal: corner.normal.map(|normal| pose.rotation.inverse() * normal),
            ..*corner
        });
        GpuVertex {
            light_uv: light_uv(
                place,
                rest.rotation * polygon.plane.normal,
                &at_rest,
                facing,
            ),
            ..GpuVertex::new(corner, opacity)
        }
    };
    wound(corners.iter().map(vertex), facing)
}

/// Where the light of a corner is. `place` is a lightmap and the polygon's index in it, and `flat`
/// is the normal of the polygon's front.
fn light_uv(place: Option<(&Lightmap, u32)>, flat: DVec3, corner: &Vertex, facing: Facing) -> Vec2 {
    let baked = place.and_then(|(Lightmap { layout, .. }, index)| {
        Some(layout.uv(layout.chart(index, facing)?, corner.position))
    });
    baked.unwrap_or_else(|| stand_in::light_uv(shading_normal(flat, corner, facing)))
}

/// One side of `corners`, which are those of a model's polygon or of a part of it. The vertices get
/// fixed directional shading, which the draw call multiplies by the light where the model stands.
pub fn model_vertices(
    model: &Model,
    polygon: &Polygon,
    corners: &[Vertex],
    facing: Facing,
) -> Vertices {
    lit_model_vertices(
        model,
        polygon,
        corners,
        facing,
        (&LightCube::shaped(Vec3::ONE), DQuat::IDENTITY),
    )
}

/// The same in the light of `cube`, for a model that is turned by `rotation`.
pub fn lit_model_vertices(
    model: &Model,
    polygon: &Polygon,
    corners: &[Vertex],
    facing: Facing,
    (cube, rotation): (&LightCube, DQuat),
) -> Vertices {
    let opacity = model.surfaces[polygon.surface as usize].opacity;
    let is_lit = model_material(model, polygon).shading == Shading::Object;
    let vertex = |corner: &Vertex| {
        let normal = rotation * shading_normal(polygon.plane.normal, corner, facing);
        let color = match is_lit {
            true => corner.color * (cube.light_on(normal.as_vec3()) / 2.0),
            false => corner.color,
        };
        GpuVertex::new(&Vertex { color, ..*corner }, opacity)
    };
    wound(corners.iter().map(vertex), facing)
}

/// The normal that one side of a polygon is lit by at `corner`. `flat` is that of its front.
fn shading_normal(flat: DVec3, corner: &Vertex, facing: Facing) -> DVec3 {
    let front = corner.normal.get().unwrap_or(flat);
    if facing == Facing::Back {
        -front
    } else {
        front
    }
}

fn wound(vertices: impl DoubleEndedIterator<Item = GpuVertex>, facing: Facing) -> Vertices {
    if facing == Facing::Back {
        vertices.rev().collect()
    } else {
        vertices.collect()
    }
}
