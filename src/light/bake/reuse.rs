//! Carries light over a reload. Every chart that is still there keeps its light, and those that a
//! change can reach are marked as drafts, for the next baker to do again.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::changes::{Changes, fingerprint, merged};
use super::{Bake, BakeRecord, ChartRecord, Quality, Scene};
use crate::geom::Bounds;
use crate::light::layer::Layer;
use crate::light::layout::{Chart, LightmapLayout};
use crate::light::lightmap::{Baked, LightCube, Lightmap, from_texel, light_at, to_texel};

impl Bake {
    /// This bake of `old`, as a start for `new`, whose layout is `layout`.
    pub fn carried_over(&self, old: Scene, new: Scene, layout: Arc<LightmapLayout>) -> Self {
        let (mut lightmap, mut record) = self.laid_out_again(old, new, layout);
        lightmap.baked.cubes = self.cubes_for(old, new, &lightmap);
        // Objects take few rays, so they are all lit again.
        record.cubes = self.record.cubes.min(Some(Quality::Draft));

        let is_same_grid = lightmap.layout.spacing == self.lightmap.layout.spacing;
        match is_same_grid {
            true => record.outdate(new, &lightmap.layout, &Changes::between(old, new)),
            false => record.charts.iter_mut().for_each(ChartRecord::outdate),
        }
        Self {
            lightmap: Arc::new(lightmap),
            record,
            finished: None,
        }
    }

    /// New charts get the level's mean light, which is the least likely to stand out.
    fn laid_out_again(
        &self,
        old: Scene,
        new: Scene,
        layout: Arc<LightmapLayout>,
    ) -> (Lightmap, BakeRecord) {
        let (old_layout, old_texels) = (&*self.lightmap.layout, &self.lightmap.baked.texels);
        let old_prints = old_layout
            .charts
            .iter()
            .map(|chart| chart_print(old, chart));
        let known: HashMap<u64, usize> = old_prints.zip(0..).collect();

        let mut texels = vec![to_texel(self.mean_light()); layout.texel_count()];
        let mut record = BakeRecord::new(&layout, None);
        for (index, chart) in layout.charts.iter().enumerate() {
            let Some(&old_index) = known.get(&chart_print(new, chart)) else {
                continue;
            };
            record.charts[index] = self.record.charts[old_index];
            let old_chart = &old_layout.charts[old_index];
            // The spacing may have changed, so each luxel is looked up by its position.
            let plane = &new.polygons()[chart.polygon].plane;
            for (at, point) in layout.indices(chart).zip(chart.grid.points(plane)) {
                let look_up = |texels| to_texel(light_at(old_layout, texels, old_chart, point));
                texels[at] = look_up(old_texels);
                record.direct[at] = look_up(&self.record.direct);
            }
        }
        let mut baked = Baked::unlayered(texels, Vec::new());
        let old_chart =
            |chart: &Chart| Some(&old_layout.charts[*known.get(&chart_print(new, chart))?]);
        // A layer is small, so each is baked again whole.
        for layer in self.layers_for([old, new], &layout, old_chart) {
            record.layers.push(layer.as_ref().map(|_| Quality::Draft));
            baked.layers.push(layer.unwrap_or(Layer::DARK));
        }
        (Lightmap { layout, baked }, record)
    }

    /// An object that is new or has moved takes the light of the floor below it.
    fn cubes_for(&self, old: Scene, new: Scene, lightmap: &Lightmap) -> Vec<LightCube> {
        let print = |bounds: &Bounds| fingerprint([bounds.min, bounds.max], ());
        let old_prints = old.rig.objects.iter().map(print);
        let known: HashMap<u64, &LightCube> = old_prints.zip(&self.lightmap.baked.cubes).collect();
        let cube = |bounds: &Bounds| match known.get(&print(bounds)) {
            Some(&&cube) => cube,
            None => {
                let floor = lightmap.under(new.tree, bounds.centre());
                LightCube::shaped(floor.unwrap_or(new.rig.ambient))
            }
        };
        new.rig.objects.iter().map(cube).collect()
    }

    fn mean_light(&self) -> Vec3 {
        let texels = &self.lightmap.baked.texels;
        let sum: DVec3 = texels
            .iter()
            .map(|&texel| from_texel(texel).as_dvec3())
            .sum();
        (sum / texels.len() as f64).as_vec3()
    }
}

impl BakeRecord {
    fn outdate(&mut self, scene: Scene, layout: &LightmapLayout, changes: &Changes) {
        let mut relit = Vec::new();
        for (record, chart) in self.charts.iter_mut().zip(&layout.charts) {
            // Where an object moves to is not recorded, and its own light reaches nothing else.
            if scene.polygons().object_of(chart.polygon).is_some() {
                record.outdate();
                continue;
            }
            // Triangles that are joined in another way make a new chart, with no wall changed.
            let is_new = record.direct.is_none();
            if let Some(part) = is_new
                .then_some(chart.bounds)
                .or_else(|| changes.relit_part(chart, layout.spacing))
            {
                record.outdate();
                relit.push(part);
            }
        }
        let relit = merged(relit);
        for record in &mut self.charts {
            if changes.reaches_indirectly(&record.surroundings, &relit) {
                demote(&mut record.indirect);
            }
        }
    }
}

impl ChartRecord {
    fn outdate(&mut self) {
        demote(&mut self.direct);
        demote(&mut self.indirect);
    }
}

fn demote(quality: &mut Option<Quality>) {
    *quality = (*quality).min(Some(Quality::Draft));
}

/// It leaves out how the patch looks, so a wall that is painted keeps its light for the time being.
fn chart_print(scene: Scene, chart: &Chart) -> u64 {
    let polygon = &scene.polygons()[chart.polygon];
    let corners = polygon.corners.iter().map(|corner| corner.position);
    fingerprint(
        corners.chain([chart.bounds.min, chart.bounds.max]),
        chart.facing as u8,
    )
}
