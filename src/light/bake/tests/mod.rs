mod curves;
mod cut_outs;
mod leaks;
mod reuse;
mod values;

use std::sync::Arc;

use glam::{DVec3, Vec3, dvec3};

use super::{Bake, Baker, Quality, Scene};
use crate::bsp::{Polygon, Progress, SurfaceFlags, Sweep, Tree};
use crate::geom::polygon;
use crate::light::lightmap::light_at;
use crate::light::{
    Facing, Lamp, LightRig, Lightmap, LightmapLayout, Polygons, Reflectance, ShadowCaster, Sun,
    stand_in,
};
use crate::testing::{Outline, polygons};

/// With black surfaces, so that nothing bounces.
fn one_lamp(at: DVec3, range: f64) -> LightRig {
    LightRig {
        lamps: vec![Lamp::new(at, Vec3::ONE, range)],
        reflectances: vec![Reflectance {
            albedo: Vec3::ZERO,
            emission: Vec3::ZERO,
        }],
        ..LightRig::default()
    }
}

fn floor(from: f64, to: f64) -> Outline {
    [(from, 6.), (to, 6.), (to, -6.), (from, -6.)]
        .map(|(x, z)| dvec3(x, 0.0, z))
        .into()
}

fn casters(outlines: Vec<Outline>) -> Vec<ShadowCaster> {
    let caster = |outline: Outline| ShadowCaster {
        plane: polygon::plane(&outline).unwrap(),
        corners: outline.into(),
        cut_out: None,
    };
    outlines.into_iter().map(caster).collect()
}

/// Its sun has a colour of 1, and it has no other light.
fn only_sun(towards: DVec3) -> LightRig {
    LightRig {
        lamps: Vec::new(),
        sun: Some(Sun {
            towards: towards.normalize(),
            color: Vec3::ONE,
        }),
        ..one_lamp(DVec3::ZERO, 1.0)
    }
}

struct Lit {
    tree: Tree,
    lightmap: Arc<Lightmap>,
}

impl Lit {
    fn new(outlines: Vec<Outline>, rig: &LightRig) -> Self {
        Self::of(polygons(outlines), rig, Quality::Final)
    }

    fn of(polygons: Vec<Polygon>, rig: &LightRig, quality: Quality) -> Self {
        let tree = Tree::build(polygons);
        let scene = Scene { tree: &tree, rig };
        let Bake { lightmap, .. } = finish(scene, unlit(scene), quality);
        Self { tree, lightmap }
    }

    fn floor(&self, x: f64, z: f64) -> f32 {
        self.lightmap.under(&self.tree, dvec3(x, 0.1, z)).unwrap().x
    }

    /// The red of the light on one side of a polygon.
    fn on(&self, polygon: u32, facing: Facing, point: DVec3) -> f32 {
        let Lightmap { layout, baked } = &*self.lightmap;
        light_at(
            layout,
            &baked.texels,
            layout.chart(polygon, facing).unwrap(),
            point,
        )
        .x
    }

    /// The same for what shows from `eye` along `way`.
    fn seen(&self, eye: DVec3, way: DVec3) -> f32 {
        let ray = Sweep::ray(eye, eye + way * 50.0);
        let hit = self.tree.trace(&ray, SurfaceFlags::DRAWN).unwrap();
        let facing = Facing::towards(self.tree.polygon(hit.polygon), eye);
        self.on(hit.polygon, facing, ray.at(hit.fraction))
    }
}

fn layout(scene: Scene) -> Arc<LightmapLayout> {
    Arc::new(LightmapLayout::new(scene.polygons()))
}

fn unlit(scene: Scene) -> Bake {
    let objects = scene.rig.objects.len();
    Bake::unlit(stand_in::full_size(
        scene.polygons(),
        layout(scene),
        false,
        objects,
    ))
}

fn finish(scene: Scene, start: Bake, quality: Quality) -> Bake {
    let progress = Progress::default();
    let mut baker = Baker::new(scene, start, quality, &progress);
    while !baker.is_finished() {
        baker.advance(DVec3::ZERO).unwrap();
    }
    baker.bake
}
