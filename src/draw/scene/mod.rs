//! Everything that one camera may see: polygons, and objects in their poses.

mod animation;
mod instances;

use glam::DVec3;

use self::animation::add_enemy;
use super::effects::{Effects, shadows};
use super::options::DrawOptions;
use crate::geom::Bounds;
use crate::level::Level;
use crate::vis::{Camera, CullMode, LeafLinks, VisibleSet};

pub use instances::{Interpolation, ModelInstance};

#[derive(Default)]
pub struct VisibleScene {
    pub mode: CullMode,
    pub visible: VisibleSet,
    pub instances: Vec<ModelInstance>,
    pub fixture_count: usize,
    /// An enemy in motion is several figures.
    pub enemy_count: usize,
    /// The boxes of the enemies' models.
    pub shadow_casters: Vec<Bounds>,
    fixture_links: LeafLinks,
    enemy_links: LeafLinks,
    loose_links: LeafLinks,
}

impl VisibleScene {
    pub fn find(
        &mut self,
        level: &Level,
        interpolation: &Interpolation,
        effects: &Effects,
        camera: &Camera,
        options: DrawOptions,
    ) {
        self.mode = options.cull;
        self.visible.find(&level.geometry, camera, options.cull);
        self.instances.clear();
        self.shadow_casters.clear();
        (self.fixture_count, self.enemy_count) = (0, 0);
        if !options.flat {
            self.find_instances(level, interpolation, effects, camera);
        }
    }

    fn find_instances(
        &mut self,
        level: &Level,
        interpolation: &Interpolation,
        effects: &Effects,
        camera: &Camera,
    ) {
        /// Metres by which a swinging part may reach out of its model's box.
        const SWING: DVec3 = DVec3::splat(0.4);
        const SHADOW: DVec3 = DVec3::new(shadows::SPREAD, 0.0, shadows::SPREAD);
        let (tree, frustum) = (level.tree(), camera.frustum());
        let in_view = |bounds: &Bounds| self.mode == CullMode::None || frustum.sees(bounds);
        let shows = |instance: &ModelInstance, links: &mut LeafLinks, index: usize| {
            let bounds = &instance.bounds;
            in_view(bounds)
                && self.visible.reaches(&level.geometry, bounds, || {
                    links.leaves(tree, index, bounds)
                })
        };
        level.object_index.visit(tree, in_view, |index| {
            if interpolation.after.fixtures[index].is_broken {
                return;
            }
            let instance = interpolation.fixture(level, index);
            self.instances
                .extend(shows(&instance, &mut self.fixture_links, index).then_some(instance));
        });
        self.fixture_count = self.instances.len();
        let world = interpolation.after;
        for index in (0..world.enemies.len()).filter(|&index| world.enemies[index].is_present()) {
            let mut instance = interpolation.enemy(level, index);
            let (caster, enemy) = (instance.bounds, &world.enemies[index]);
            instance.bounds = caster.grown(if enemy.is_awake() { SWING } else { SHADOW });
            let mut with_shadow = instance;
            if level.catalog.enemies[enemy.kind].rules.flies {
                with_shadow.bounds.min.y -= shadows::LONGEST;
            }
            if shows(&with_shadow, &mut self.enemy_links, index) {
                self.shadow_casters.push(caster);
                self.enemy_count += 1;
                instance.tint = effects.tint_of_enemy(index, instance.bounds.centre());
                add_enemy(instance, index, interpolation, level, &mut self.instances);
            }
        }
        let pickups = world
            .pickups
            .iter()
            .map(|pickup| interpolation.pickup(level, pickup));
        let projectiles = world
            .projectiles
            .iter()
            .map(|shot| interpolation.projectile(level, shot));
        for (index, instance) in effects
            .debris(level)
            .chain(pickups)
            .chain(projectiles)
            .enumerate()
        {
            self.instances
                .extend(shows(&instance, &mut self.loose_links, index).then_some(instance));
        }
    }
}
