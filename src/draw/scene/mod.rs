//! Everything that one camera may see: polygons, and objects in their poses.

mod animation;
mod instances;

use glam::DVec3;

use self::animation::add_enemy;
use super::effects::{Effects, shadows};
use super::options::DrawOptions;
use crate::format::kinds::Locomotion;
use crate::format::views::View;
use crate::game::World;
use crate::geom::Bounds;
use crate::level::Level;
use crate::vis::{Camera, CullMode, LeafLinks, VisibleSet};

pub use instances::{Interpolation, ModelInstance};

/// What there is to draw, and from where.
#[derive(Clone, Copy)]
pub struct SceneView<'a> {
    pub interpolation: Interpolation<'a>,
    /// Without these there are no sparks, no wreckage and no weapon.
    pub effects: Option<&'a Effects>,
    pub view: View,
}

impl<'a> SceneView<'a> {
    pub fn still(world: &'a World, view: View) -> Self {
        Self {
            interpolation: Interpolation::still(world),
            effects: None,
            view,
        }
    }
}

#[derive(Default)]
pub struct VisibleScene {
    pub mode: CullMode,
    pub visible: VisibleSet,
    pub instances: Vec<ModelInstance>,
    pub object_count: usize,
    /// An enemy in motion is several instances.
    pub enemy_count: usize,
    /// The boxes of the enemies' models.
    pub shadow_casters: Vec<Bounds>,
    entity_links: LeafLinks,
    loose_links: LeafLinks,
}

impl VisibleScene {
    pub fn find(
        &mut self,
        level: &Level,
        scene: &SceneView,
        camera: &Camera,
        options: DrawOptions,
    ) {
        self.mode = options.cull;
        self.visible.find(&level.geometry, camera, options.cull);
        self.instances.clear();
        self.shadow_casters.clear();
        (self.object_count, self.enemy_count) = (0, 0);
        if !options.flat {
            self.find_instances(level, scene, camera);
        }
    }

    fn find_instances(&mut self, level: &Level, scene: &SceneView, camera: &Camera) {
        /// Metres by which a swinging part may reach out of its model's box.
        const SWING: DVec3 = DVec3::splat(0.4);
        const SHADOW: DVec3 = DVec3::new(shadows::SPREAD, 0.0, shadows::SPREAD);
        let SceneView {
            interpolation,
            effects,
            ..
        } = scene;
        let (tree, frustum) = (level.tree(), camera.frustum());
        let in_view = |bounds: &Bounds| self.mode == CullMode::None || frustum.sees(bounds);
        let shows = |instance: &ModelInstance, links: &mut LeafLinks, index: usize| {
            let bounds = &instance.bounds;
            in_view(bounds)
                && self.visible.reaches(&level.geometry, bounds, || {
                    links.leaves(tree, index, bounds)
                })
        };
        level.visit_objects(in_view, |id, entity| {
            let instance = interpolation.object(id, entity);
            self.instances
                .extend(instance.filter(|one| shows(one, &mut self.entity_links, id.index())));
        });
        self.object_count = self.instances.len();
        let world = interpolation.after;
        for pair @ [_, enemy] in interpolation.enemies() {
            let mut instance = interpolation.enemy(level, pair);
            let caster = instance.bounds;
            instance.bounds = caster.grown(if enemy.is_awake() { SWING } else { SHADOW });
            let mut with_shadow = instance;
            if level.catalog.enemies[enemy.kind].rules.locomotion() == Locomotion::Fly {
                with_shadow.bounds.min.y -= shadows::LONGEST;
            }
            if shows(&with_shadow, &mut self.entity_links, enemy.id.index()) {
                self.shadow_casters.push(caster);
                self.enemy_count += 1;
                if let Some(effects) = effects {
                    instance.tint = effects.tint_of_enemy(enemy.id, instance.bounds.centre());
                }
                add_enemy(instance, pair, interpolation, level, &mut self.instances);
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
        let debris = effects
            .iter()
            .flat_map(|effects| effects.debris(level, interpolation.fraction));
        for (index, instance) in debris.chain(pickups).chain(projectiles).enumerate() {
            self.instances
                .extend(shows(&instance, &mut self.loose_links, index).then_some(instance));
        }
    }
}
