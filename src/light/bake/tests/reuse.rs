//! What a bake keeps, and what it does again, when its level changes.

use super::*;

use crate::geom::Bounds;

use crate::testing::{TestRng, block, room};

/// Metres between the middles of the two rooms of a [`House`].
const APART: f64 = 14.0;

/// Two rooms, each with a lamp. The first, at the origin, has a pillar and a crate, and no roof.
#[derive(Clone)]
struct House {
    pillar: DVec3,
    rig: LightRig,
}

fn cube_at(centre: DVec3) -> Vec<Outline> {
    block((centre - 0.4).into(), (centre + 0.4).into())
}

impl House {
    fn new() -> Self {
        let mut rig = one_lamp(dvec3(0.0, 2.0, 0.0), 4.0);
        rig.lamps
            .extend(one_lamp(dvec3(APART, 2.0, 0.0), 4.0).lamps);
        rig.reflectances[0].albedo = Vec3::splat(0.7);
        rig.shadow_casters = casters(cube_at(dvec3(-1.0, 1.0, 0.0)));
        (rig.ambient, rig.sky) = (Vec3::splat(0.1), Vec3::splat(0.3));
        rig.sun = Some(Sun {
            towards: dvec3(0.0, 0.8, 0.6),
            color: Vec3::splat(0.4),
        });
        let pillar = dvec3(1.0, 0.3, 1.0);
        Self { pillar, rig }
    }

    /// Floors are in strips, so that a change can reach some and not others.
    fn tree(&self) -> Tree {
        let mut outlines = room([-2., -1., -2.], [2., 3., 2.]);
        outlines.retain(|wall| wall.iter().any(|corner| corner.y < 3.0));
        outlines.extend((-5..5).map(|x| floor(x.into(), (x + 1).into())));
        outlines.extend(cube_at(self.pillar));
        outlines.extend(room([APART - 2., 0., -2.], [APART + 2., 3., 2.]));
        Tree::build(polygons(outlines))
    }

    fn baked(&self) -> Bake {
        let (tree, rig) = (&self.tree(), &self.rig);
        let scene = Scene { tree, rig };
        finish(scene, unlit(scene), Quality::Final)
    }

    /// `bake`, of `earlier`, carried over to this house.
    fn taking(&self, earlier: &Self, bake: &Bake) -> Bake {
        let (old_tree, new_tree) = (earlier.tree(), self.tree());
        let [old, new] = [(&old_tree, &earlier.rig), (&new_tree, &self.rig)]
            .map(|(tree, rig)| Scene { tree, rig });
        bake.carried_over(old, new, layout(new))
    }

    fn edited(&self, rng: &mut TestRng) -> Self {
        let mut house = self.clone();
        let place = rng.point_in(&Bounds::standing(DVec3::ZERO, dvec3(9.0, 6.0, 9.0)));
        match rng.between(0.0, 7.99) as u32 {
            0 | 1 => house.pillar = place,
            2 | 3 => house.rig.shadow_casters = casters(cube_at(place)),
            4 => house.rig.lamps[0].at = place,
            5 => house.rig.lamps.push(house.rig.lamps[0]),
            6 => house.rig.sky *= 1.5,
            _ => house.rig.sun.iter_mut().for_each(|sun| sun.color *= 1.5),
        }
        house
    }
}

#[test]
fn light_after_any_edits_and_interruptions_is_that_of_a_fresh_bake() {
    let mut rng = TestRng::new(1);
    let mut house = House::new();
    let mut bake = house.baked();
    for step in 0..40 {
        let next = house.edited(&mut rng);
        let (tree, progress) = (next.tree(), Progress::default());
        let scene = Scene {
            tree: &tree,
            rig: &next.rig,
        };
        let mut baker = Baker::new(scene, next.taking(&house, &bake), Quality::Final, &progress);
        for _ in 0..rng.between(0.0, 12.0) as u32 {
            baker.advance(DVec3::ZERO).unwrap();
        }
        if baker.is_finished() {
            let [ours, fresh] = [&baker.bake, &next.baked()].map(|bake| bake.lightmap.clone());
            let layout = &ours.layout;
            let mut used = layout.charts.iter().flat_map(|chart| layout.indices(chart));
            assert!(
                used.all(|at| ours.baked.texels[at] == fresh.baked.texels[at]),
                "{step}"
            );
        }
        bake = baker.bake;
        house = next;
    }
}

#[test]
fn an_edit_keeps_the_light_that_shows_and_leaves_a_far_room_finished() {
    let house = House::new();
    let bake = house.baked();
    let edits: [fn(&mut House); 3] = [
        |house| house.pillar.x = -0.5,
        |house| house.rig.lamps[0].at.x = 1.0,
        |house| house.rig.shadow_casters.clear(),
    ];
    for edit in edits {
        let mut next = house.clone();
        edit(&mut next);
        let carried = next.taking(&house, &bake);
        for point in [dvec3(-1.5, 0.1, -1.0), dvec3(APART, 0.1, 0.0)] {
            let before = bake.lightmap.under(&house.tree(), point);
            assert_eq!(carried.lightmap.under(&next.tree(), point), before);
        }
        for (chart, record) in carried
            .lightmap
            .layout
            .charts
            .iter()
            .zip(&carried.record.charts)
        {
            let is_finished = record.direct.min(record.indirect) == Some(Quality::Final);
            let distance = chart.bounds.nearest(DVec3::ZERO).length();
            assert!(distance > 1.0 || !is_finished);
            assert!(distance < APART / 2.0 || is_finished);
        }
    }
}
