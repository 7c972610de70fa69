//! Everything that one camera may see: polygons, and objects in their poses.

mod instances;
mod parts;
mod playback;
mod skinning;

use glam::DVec3;

use self::parts::add_enemy;
use super::effects::{Effects, idling, shadows};
use super::options::DrawOptions;
use crate::bsp::SurfaceFlags;
use crate::format::kinds::Locomotion;
use crate::format::views::View;
use crate::game::{Enemy, World};
use crate::geom::Bounds;
use crate::level::{EntityId, Level};
use crate::vis::{Camera, CullMode, Objects, VisibleSet};

pub use instances::{Interpolation, ModelInstance};
pub use playback::Playback;
pub use skinning::{ClipBlend, PosedModel};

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

    /// `None` if the entity's kind has no animations.
    fn playback(&self, id: EntityId, level: &Level) -> Option<Playback> {
        let idle = idling(id, level, self.interpolation.seconds())?;
        let begun = self.effects.and_then(|effects| effects.actors.playback(id));
        Some(begun.unwrap_or(idle))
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
    /// What was tested against the level: the candidates' boxes, and then the particles'.
    pub objects: Objects,
    first_particle: usize,
}

/// A model that is in the frustum, and may yet be hidden.
struct Candidate<'a> {
    instance: ModelInstance,
    /// Round all that is drawn for it.
    bounds: Bounds,
    origin: Origin<'a>,
}

enum Origin<'a> {
    /// A prop, a mover or a switch.
    Object,
    /// Before and after the tick.
    Enemy([&'a Enemy; 2]),
    /// A pickup, a projectile, debris or a corpse.
    Loose,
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
        let candidates = if options.flat {
            Vec::new()
        } else {
            candidates(level, scene, camera, options.cull)
        };
        self.list_objects(level, scene, camera, &candidates);
        self.visible
            .find(&level.geometry, camera, &self.objects, options.cull);

        self.instances.clear();
        self.shadow_casters.clear();
        (self.object_count, self.enemy_count) = (0, 0);
        for (index, candidate) in candidates.iter().enumerate() {
            if self.visible.objects[index] {
                self.add(candidate, level, scene);
            }
        }
    }

    /// For each of the effects' particles, whether it may show.
    pub fn shown_particles(&self) -> &[bool] {
        &self.visible.objects[self.first_particle..]
    }

    fn list_objects(
        &mut self,
        level: &Level,
        scene: &SceneView,
        camera: &Camera,
        candidates: &[Candidate],
    ) {
        let Objects { boxes, occluders } = &mut self.objects;
        boxes.clear();
        boxes.extend(candidates.iter().map(|candidate| candidate.bounds));
        self.first_particle = boxes.len();
        if let Some(effects) = scene.effects {
            boxes.extend(effects.particle_boxes(camera, scene.interpolation.fraction));
        }
        occluders.clear();
        let instances = candidates.iter().map(|candidate| &candidate.instance);
        for instance in instances.filter(|instance| is_occluder(instance, level)) {
            let eye = instance.pose.to_model(camera.eye);
            for polygon in &level.catalog[instance.model].tree.polygons {
                if polygon.flags.has(SurfaceFlags::OPAQUE) && polygon.shows_to(eye) {
                    let corners = polygon.corners.iter();
                    occluders.push(
                        corners
                            .map(|at| instance.pose.to_world(at.position))
                            .collect(),
                    );
                }
            }
        }
    }

    fn add(&mut self, candidate: &Candidate, level: &Level, scene: &SceneView) {
        let mut instance = candidate.instance;
        let Origin::Enemy(pair @ [_, enemy]) = candidate.origin else {
            self.object_count += usize::from(matches!(candidate.origin, Origin::Object));
            return self.instances.push(instance);
        };
        self.enemy_count += 1;
        self.shadow_casters.push(instance.bounds);
        instance.bounds = with_limbs(&instance.bounds, enemy);
        if let Some(effects) = scene.effects {
            instance.tint = effects.tint_of_enemy(enemy.id, instance.bounds.centre());
        }
        add_enemy(
            instance,
            pair,
            &scene.interpolation,
            level,
            &mut self.instances,
        );
    }
}

fn candidates<'a>(
    level: &Level,
    scene: &SceneView<'a>,
    camera: &Camera,
    mode: CullMode,
) -> Vec<Candidate<'a>> {
    let (interpolation, frustum) = (&scene.interpolation, camera.frustum());
    let in_view = |bounds: &Bounds| mode == CullMode::None || frustum.sees(bounds);
    let mut candidates = Vec::new();
    let mut consider = |mut instance: ModelInstance,
                        mut bounds: Bounds,
                        playback: Option<Playback>,
                        origin: Origin<'a>| {
        if let Some(playback) = playback {
            instance.blend = Some(playback.blend(interpolation.fraction));
            bounds = bounds.union(&instance.pose.world_bounds(playback.bounds()));
        }
        if in_view(&bounds) {
            candidates.push(Candidate {
                instance,
                bounds,
                origin,
            });
        }
    };
    level.visit_objects(in_view, |id, _| {
        if let Some(instance) = interpolation.object(level, id) {
            consider(
                instance,
                instance.bounds,
                scene.playback(id, level),
                Origin::Object,
            );
        }
    });
    for pair @ [_, enemy] in interpolation.enemies() {
        let instance = interpolation.enemy(level, pair);
        let mut with_shadow = with_limbs(&instance.bounds, enemy);
        if level.catalog.enemies[enemy.kind].rules.locomotion() == Locomotion::Fly {
            with_shadow.min.y -= shadows::LONGEST;
        }
        consider(
            instance,
            with_shadow,
            scene.playback(enemy.id, level),
            Origin::Enemy(pair),
        );
    }
    let (world, effects) = (interpolation.after, scene.effects.iter());
    let debris = effects.flat_map(|effects| effects.debris(level, interpolation.fraction));
    let pickups = world
        .pickups
        .iter()
        .map(|pickup| interpolation.pickup(level, pickup));
    let projectiles = world
        .projectiles
        .iter()
        .map(|shot| interpolation.projectile(level, shot));
    for instance in debris.chain(pickups).chain(projectiles) {
        consider(instance, instance.bounds, None, Origin::Loose);
    }
    if let Some(effects) = scene.effects {
        for (corpse, playback) in effects.actors.corpses(level, interpolation.fraction) {
            consider(corpse, corpse.bounds, Some(playback), Origin::Loose);
        }
    }
    candidates
}

/// An enemy's box, grown to hold its swinging parts and the width of its shadow.
fn with_limbs(bounds: &Bounds, enemy: &Enemy) -> Bounds {
    /// Metres by which a swinging part may reach out of the box of a model that is this tall.
    const SWING: f64 = 0.4;
    const USUAL_HEIGHT: f64 = 2.0;
    const SHADOW: DVec3 = DVec3::new(shadows::SPREAD, 0.0, shadows::SPREAD);
    let swing = DVec3::splat(SWING * (bounds.size().y / USUAL_HEIGHT).max(1.0).powi(2));
    bounds.grown(if enemy.is_awake() { swing } else { SHADOW })
}

/// Doors and lifts close off whole rooms. Other models hide too little to repay rasterising them.
fn is_occluder(instance: &ModelInstance, level: &Level) -> bool {
    const MOST_POLYGONS: usize = 256;
    let is_mover = |id| level.entities[id].as_mover().is_some();
    instance.entity.is_some_and(is_mover)
        && level.catalog[instance.model].tree.polygons.len() <= MOST_POLYGONS
}
