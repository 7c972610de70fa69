//! The view model: the first-person weapon. It lives in eye space, so it never lags behind the
//! mouse.

use std::f64::consts::TAU;

use glam::{DMat4, DQuat, DVec2, DVec3, Vec3, dvec2, dvec3, vec4};

use super::Comfort;
use super::disc::Disc;
use crate::assets::{KindId, ModelId};
use crate::bsp::{Polygon, SurfaceFlags};
use crate::draw::buffers::StaticBuffers;
use crate::draw::draw_list::{DrawList, DrawState, Material, Shading};
use crate::draw::scene::{ClipBlend, Playback, PosedModel};
use crate::format::animations::Behaviour;
use crate::game::{GameEvent, State, TICK, World, turn_between};
use crate::geom::Pose;
use crate::level::Level;
use crate::vis::Camera;

/// Metres from the eye to the grip.
const GRIP: DVec3 = dvec3(0.16, -0.30, -0.31);
/// Seconds to put a weapon away, and again to bring one up.
const CHANGE: f64 = 0.11;
/// Metres walked in a step with each foot.
const STRIDE: f64 = 4.4;
/// Ticks for which the muzzle flashes.
const FLASH_TICKS: u32 = 3;

#[derive(Default)]
pub struct ViewModel {
    /// It differs from the player's weapon while it is being put away.
    weapon: Option<KindId>,
    before: Stance,
    stance: Stance,
    /// From 0 when standing or in the air, to 1 when running.
    pace: f64,
    flash_ticks: u32,
    shots: u32,
    /// If the weapon has animations.
    playback: Option<Playback>,
}

#[derive(Clone, Copy, Default)]
struct Stance {
    /// From 0, which is out of sight, to 1.
    raised: f64,
    /// Metres.
    kick: f64,
    bob: DVec2,
    /// Radians of yaw and pitch by which it trails a turn.
    sway: DVec2,
}

/// A weapon as one frame shows it.
pub struct PosedViewModel {
    model: ModelId,
    pub pose: Pose,
    pub blend: Option<ClipBlend>,
    pub flash: Option<Disc>,
}

impl ViewModel {
    pub fn tick(&mut self, level: &Level, before: &World, world: &World) {
        /// The share of the way back to rest that the weapon moves in a tick.
        const EASE: f64 = 0.16;
        /// Metres a second.
        const RUNNING: f64 = 6.0;
        const WIDEST_SWAY: f64 = 0.06;
        let player = &world.player;
        self.before = self.stance;
        self.change_weapon(level, world);

        let speed = player
            .walker
            .ground
            .map_or(0.0, |_| player.walker.velocity.length());
        self.pace += ((speed / RUNNING).min(1.0) - self.pace) * EASE;
        let phase = TAU * player.travelled / STRIDE;
        self.stance.bob = dvec2(0.012 * phase.sin(), -0.007 * (2.0 * phase).cos()) * self.pace;

        let turn = dvec2(
            turn_between(before.player.yaw, player.yaw),
            player.pitch - before.player.pitch,
        );
        let trailing = (-turn.map(f64::to_radians)).clamp_length_max(WIDEST_SWAY);
        self.stance.sway = self.stance.sway.lerp(trailing, EASE);

        self.stance.kick *= 1.0 - EASE;
        self.flash_ticks = self.flash_ticks.saturating_sub(1);
        if world.events.contains(&GameEvent::Fired) {
            self.stance.kick = player
                .weapon(level)
                .map_or(0.0, |weapon| weapon.rules.recoil);
            self.flash_ticks = FLASH_TICKS;
            self.shots = self.shots.wrapping_add(1);
        }
        if let Some(playback) = &mut self.playback {
            play(playback, speed / RUNNING, &world.events);
        }
    }

    fn change_weapon(&mut self, level: &Level, world: &World) {
        let mut names = level.catalog.weapons.iter().map(|weapon| &weapon.name);
        let wanted = names.position(|name| *name == world.player.inventory.weapon);
        let wanted = wanted.filter(|_| world.state != State::Dead);
        if self.stance.raised == 0.0 {
            self.weapon = wanted;
            let clips = wanted.and_then(|weapon| level.catalog.weapons[weapon].clips);
            self.playback = clips.map(|clips| Playback::idle(clips, 0.0));
        }
        let direction = if self.weapon == wanted { 1.0 } else { -1.0 };
        self.stance.raised = (self.stance.raised + direction * TICK / CHANGE).clamp(0.0, 1.0);
    }

    pub fn bob(&self, fraction: f64, comfort: Comfort) -> DVec2 {
        self.before.bob.lerp(self.stance.bob, fraction) * f64::from(comfort.head_bob)
    }

    pub fn held(&self, level: &Level, fraction: f64, comfort: Comfort) -> Option<PosedViewModel> {
        /// Radians by which the muzzle climbs for each metre of kick.
        const CLIMB: f64 = 1.1;
        let weapon = &level.catalog.weapons[self.weapon?];
        let (before, after) = (self.before, self.stance);
        let lowered = 1.0 - (before.raised + (after.raised - before.raised) * fraction);
        let kick = before.kick + (after.kick - before.kick) * fraction;
        let sway = before.sway.lerp(after.sway, fraction) * f64::from(comfort.head_bob);
        let pitch = sway.y + CLIMB * kick - 0.6 * lowered;
        let pose = Pose {
            at: GRIP + self.bob(fraction, comfort).extend(kick) - DVec3::Y * 0.2 * lowered,
            rotation: DQuat::from_rotation_y(sway.x) * DQuat::from_rotation_x(pitch),
            scale: 1.0,
        };
        let flash = || self.flash(pose.to_world(weapon.rules.muzzle), weapon.rules.recoil);
        Some(PosedViewModel {
            model: weapon.model,
            pose,
            blend: self.playback.map(|playback| playback.blend(fraction)),
            flash: (comfort.flashes && self.flash_ticks > 0).then(flash),
        })
    }

    /// The muzzle flash: a star, at a new angle for each shot, and larger for a harder kick.
    fn flash(&self, muzzle: DVec3, recoil: f64) -> Disc {
        let strength = f64::from(self.flash_ticks) / f64::from(FLASH_TICKS);
        let arm = DVec2::from_angle(self.shots.into()) * (0.13 + recoil) * (0.5 + 0.5 * strength);
        Disc {
            centre: muzzle - DVec3::Z * 0.04,
            axes: [arm.extend(0.0), arm.perp().extend(0.0)],
            notch: 0.45,
            core: vec4(1.0, 1.0, 0.9, 1.0),
            rim: vec4(1.0, 0.72, 0.15, 0.8),
        }
    }
}

/// `pace` is the player's speed, as a share of a run.
fn play(playback: &mut Playback, pace: f64, events: &[GameEvent]) {
    /// Any slower, and the player is standing.
    const WALKING: f64 = 0.1;
    let is_hurt = |event: &GameEvent| matches!(event, GameEvent::Hurt { .. });
    if events.contains(&GameEvent::Fired) {
        playback.start(Behaviour::Attack);
    }
    if !playback.is_busy() && events.iter().any(is_hurt) {
        playback.start(Behaviour::Pain);
    }
    if !playback.is_busy() {
        playback.keep_to(if pace > WALKING {
            Behaviour::Walk
        } else {
            Behaviour::Idle
        });
    }
    playback.tick(pace.min(1.0));
}

impl PosedViewModel {
    pub fn draw(
        &self,
        level: &Level,
        camera: &Camera,
        light: Vec3,
        buffers: &StaticBuffers,
        list: &mut DrawList,
    ) {
        let projection = projection(camera);
        let to_clip = (projection * self.pose.matrix()).as_mat4();
        let state = |material: Material| DrawState {
            material,
            depth: material.depth(),
            to_clip,
            light: if material.shading == Shading::Object {
                light
            } else {
                Vec3::ONE
            },
        };
        let eye = self.pose.to_model(DVec3::ZERO);
        let posed = PosedModel::new(&level.catalog[self.model], self.blend, eye);
        let is_glass = |polygon: &Polygon| polygon.flags.has(SurfaceFlags::SEE_THROUGH);
        if self.blend.is_some() {
            posed.draw(|polygon| !is_glass(polygon), state, list);
        } else {
            for batch in &buffers.models[self.model.0 as usize].batches {
                list.add_static(state(buffers.materials[batch.material]), &batch.indices);
            }
        }
        if let Some(flash) = &self.flash {
            flash.draw(projection.as_mat4(), list);
        }
        posed.draw(is_glass, state, list);
    }
}

/// From the eye's space to clip space. The field of view is fixed, so that a wide one does not
/// stretch the weapon, and depths are squeezed up against the near plane, so that no wall cuts it.
fn projection(camera: &Camera) -> DMat4 {
    const VERTICAL_SLOPE: f64 = 0.75;
    const DEPTH_SHARE: f64 = 0.01;
    let at_origin = Camera {
        eye: DVec3::ZERO,
        rotation: DQuat::IDENTITY,
        slopes: camera.slopes * (VERTICAL_SLOPE / camera.slopes.y),
        range: None,
        ..*camera
    };
    let squeeze = DMat4::from_translation(DVec3::Z * (1.0 - DEPTH_SHARE))
        * DMat4::from_scale(dvec3(1.0, 1.0, DEPTH_SHARE));
    squeeze * at_origin.world_to_clip()
}
