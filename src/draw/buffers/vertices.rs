//! Turns polygons into materials and lit vertices.

use glam::{DQuat, DVec3, Vec3};
use smallvec::SmallVec;

use crate::assets::{Alpha, Model, Surface};
use crate::bsp::Polygon;
use crate::draw::draw_list::{Emission, GpuVertex, Material, Shading};
use crate::draw::sky;
use crate::format::placements::Role;
use crate::geom::Vertex;
use crate::level::Level;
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
    let chart = lightmap
        .and_then(|lightmap| Some((&lightmap.layout, lightmap.layout.chart(index, facing)?)));
    let light_uv = |corner: &Vertex| match chart {
        Some((layout, chart)) => layout.uv(chart, corner.position),
        None => stand_in::light_uv(shading_normal(polygon, corner, facing)),
    };
    let decal = level.geometry.repairs().decal(index).unwrap_or_default();
    let lift = facing.normal(polygon) * decal.lift;
    wound(
        corners.iter().map(|corner| GpuVertex {
            position: (corner.position + lift).as_vec3(),
            light_uv: light_uv(corner),
            ..GpuVertex::new(corner, opacity)
        }),
        facing,
    )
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
        let normal = rotation * shading_normal(polygon, corner, facing);
        let color = match is_lit {
            true => corner.color * (cube.light_on(normal.as_vec3()) / 2.0),
            false => corner.color,
        };
        GpuVertex::new(&Vertex { color, ..*corner }, opacity)
    };
    wound(corners.iter().map(vertex), facing)
}

/// The normal that one side of `polygon` is lit by at `corner`.
fn shading_normal(polygon: &Polygon, corner: &Vertex, facing: Facing) -> DVec3 {
    let front = corner.normal.get().unwrap_or(polygon.plane.normal);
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
