//! Moves a body for one tick. It sees the world only through traces.

use glam::DVec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::bsp::{Cylinder, Sweep, Tree};
use crate::game::TICK;
use crate::geom::horizontal_distance;
use crate::geom::tolerance::SKIN;
use crate::level::{CollisionWorld, Contact, EntityId, is_walkable};

/// Metres a second.
const FASTEST_FALL: f64 = 50.0;
/// Metres by which a step's face may lean back, so that one tick's move falls short of its top.
const STEP_LEAN: f64 = 0.15;
/// Metres. A falling body this close to a floor has landed.
const LANDING_GAP: f64 = 0.01;
/// Metres. After a touch the body moves off by this much, so that rounding cannot pin it there.
const NUDGE: f64 = SKIN / 4.0;
/// A wall, a second that makes a crease, a third that ends the move, and one to spare for a seam.
const MOST_TOUCHES: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Walker {
    pub feet: DVec3,
    /// Metres a second. On the ground it is level, whatever the slope.
    pub velocity: DVec3,
    pub ground: Option<Ground>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    pub normal: DVec3,
    /// The prop or lift underfoot, if it is not the level itself.
    #[serde(alias = "fixture")]
    pub object: Option<EntityId>,
}

/// A body, and all that it can bump into.
#[derive(Clone, Copy)]
pub struct CharacterController<'a> {
    pub collision: &'a CollisionWorld<'a>,
    pub body: Cylinder,
}

/// Where a slide ended.
struct Slid {
    feet: DVec3,
    velocity: DVec3,
    /// It touched something too steep to walk on.
    blocked: bool,
    /// It touched two such things that face each other.
    wedged: bool,
}

impl CharacterController<'_> {
    /// Moves for one tick under gravity. Returns the height gained or lost at once on a step,
    /// which a camera will want to smooth over.
    pub fn walk(&self, walker: &mut Walker) -> f64 {
        let start = *walker;
        let mut slid = match start.ground {
            Some(ground) => self.slide(
                start.feet,
                along_ground(start.velocity, ground.normal),
                true,
            ),
            None => self.fall(start.feet, start.velocity),
        };
        let mut stepped = 0.0;
        if slid.blocked
            && let Some(over) = self.step_over(&start)
            && horizontal_distance(start.feet, over.feet)
                > horizontal_distance(start.feet, slid.feet) + NUDGE
        {
            stepped = over.feet.y - slid.feet.y;
            slid = over;
        }
        *walker = Walker {
            feet: slid.feet,
            velocity: slid.velocity,
            ground: None,
        };

        let is_rising = start.ground.is_none() && start.velocity.y > 0.0;
        if !is_rising {
            let reach = if start.ground.is_some() {
                self.step_height()
            } else {
                LANDING_GAP
            };
            stepped += self.snap_to_floor(walker, reach);
        }
        // Wedged between steep faces there is no floor, but it has to be possible to jump out.
        let has_settled = start.ground.is_none() && (walker.feet.y - start.feet.y).abs() < SKIN;
        if slid.wedged && has_settled && !is_rising {
            walker.ground.get_or_insert(Ground {
                normal: DVec3::Y,
                object: None,
            });
        }
        stepped
    }

    /// Moves for one tick with no gravity, as a swimmer or a flyer does.
    pub fn drift(&self, walker: &mut Walker) {
        let Slid { feet, velocity, .. } = self.slide(walker.feet, walker.velocity, false);
        *walker = Walker {
            feet,
            velocity,
            ground: None,
        };
    }

    /// Stands a body that was drifting on the floor, if it has reached one.
    pub fn land(&self, walker: &mut Walker) {
        self.snap_to_floor(walker, LANDING_GAP);
    }

    /// Moves as far as it can along `by`, and says what stopped it.
    pub fn sweep(&self, feet: DVec3, by: DVec3) -> (DVec3, Option<Contact>) {
        let from = self.body.centre_over(feet);
        let contact = self.collision.trace(&Sweep {
            from,
            to: from + by,
            body: self.body,
        });
        (
            feet + by * contact.map_or(1.0, |contact| contact.fraction),
            contact,
        )
    }

    /// Metres. The skin is added because a body rests that far above the floor and steps clear of the top.
    fn step_height(&self) -> f64 {
        self.collision.level.movement.step + 2.0 * SKIN
    }

    /// Half of gravity before the move and half after gives the exact parabola.
    fn fall(&self, feet: DVec3, velocity: DVec3) -> Slid {
        let gravity = self.collision.level.movement.gravity;
        let pulled = |velocity: DVec3| {
            velocity.with_y((velocity.y - gravity * TICK / 2.0).max(-FASTEST_FALL))
        };
        let slid = self.slide(feet, pulled(velocity), false);
        Slid {
            velocity: pulled(slid.velocity),
            ..slid
        }
    }

    /// Moves for one tick, sliding along whatever is touched.
    fn slide(&self, feet: DVec3, velocity: DVec3, on_foot: bool) -> Slid {
        let mut slid = Slid {
            feet,
            velocity,
            blocked: false,
            wedged: false,
        };
        let mut touched: SmallVec<[DVec3; MOST_TOUCHES]> = SmallVec::new();
        let mut seconds = TICK;
        let mut nudge = DVec3::ZERO;
        for _ in 0..MOST_TOUCHES {
            let (reached, contact) = self.sweep(slid.feet, slid.velocity * seconds + nudge);
            slid.feet = reached;
            let Some(Contact {
                normal, fraction, ..
            }) = contact
            else {
                break;
            };
            seconds *= 1.0 - fraction;
            nudge += normal * NUDGE;
            if on_foot && is_walkable(normal) {
                slid.velocity = along_ground(slid.velocity, normal);
                continue;
            }
            slid.blocked |= !is_walkable(normal);
            slid.wedged |= touched
                .iter()
                .any(|other| other.with_y(0.0).dot(normal) < 0.0);
            // Except to a falling body a steep slope is an upright wall, or speed would climb it.
            let is_climbing =
                on_foot || (slid.velocity.y > 0.0 && normal.y > 0.0 && !is_walkable(normal));
            let upright = normal.with_y(0.0).try_normalize().filter(|_| is_climbing);
            touched.push(upright.unwrap_or(normal));
            slid.velocity = along_planes(slid.velocity, &touched);
            // Turned right round in a sharp corner, it would shudder to and fro.
            if slid.velocity.dot(velocity) <= 0.0 {
                slid.velocity = DVec3::ZERO;
                break;
            }
        }
        if on_foot {
            slid.velocity.y = 0.0;
        }
        slid
    }

    /// Tries the move again from a step higher, and comes down where that ends.
    fn step_over(&self, start: &Walker) -> Option<Slid> {
        // In the air the step is measured from the floor, so that a jump gains no height from it.
        let step = self.step_height();
        let rise = match start.ground {
            Some(_) => step,
            None => step * (1.0 - self.sweep(start.feet, DVec3::NEG_Y * step).1?.fraction),
        };
        let (raised, _) = self.sweep(start.feet, DVec3::Y * rise);
        let over = self.slide(raised, start.velocity.with_y(0.0), true);
        let come_down = |from: DVec3| {
            let (feet, floor) = self.sweep(from, DVec3::Y * (start.feet.y - from.y));
            floor
                .is_none_or(|floor| is_walkable(floor.normal))
                .then_some(feet)
        };
        let further = || {
            self.sweep(over.feet, over.velocity.normalize_or_zero() * STEP_LEAN)
                .0
        };
        let feet = come_down(over.feet).or_else(|| come_down(further()))?;
        Some(Slid {
            feet,
            velocity: over.velocity.with_y(start.velocity.y),
            ..over
        })
    }

    /// Stands the walker on a floor within `reach` below, if there is one, and returns the drop.
    fn snap_to_floor(&self, walker: &mut Walker, reach: f64) -> f64 {
        // The whole footprint comes down, so a crack or the very edge of a ledge holds.
        let (feet, Some(under_footprint)) = self.sweep(walker.feet, DVec3::NEG_Y * reach) else {
            return 0.0;
        };
        // Where the rim has caught on something steep, a ray finds the floor under the middle.
        let under_middle = || {
            let ray = Sweep::ray(
                feet + DVec3::Y * SKIN,
                feet - DVec3::Y * self.body.radius / 2.0,
            );
            self.collision
                .trace(&ray)
                .filter(|floor| is_walkable(floor.normal))
        };
        let Some(floor) = Some(under_footprint)
            .filter(|floor| is_walkable(floor.normal))
            .or_else(under_middle)
        else {
            return 0.0;
        };
        let drop = feet.y - walker.feet.y;
        *walker = Walker {
            feet,
            velocity: walker.velocity.with_y(0.0),
            ground: Some(floor.into()),
        };
        drop
    }
}

/// Tilts a velocity to follow a floor, keeping its pace and its heading as seen from above.
fn along_ground(velocity: DVec3, normal: DVec3) -> DVec3 {
    let level = velocity.with_y(0.0);
    level.with_y(-level.dot(normal) / normal.y)
}

/// What is left of a velocity that may go into none of `normals`, the last of which is new: it
/// slides along one plane, follows the crease of two, and stops at three.
fn along_planes(velocity: DVec3, normals: &[DVec3]) -> DVec3 {
    /// Metres a second: rounding, which must not count as going into a plane.
    const STILL: f64 = 1e-9;
    let Some((&newest, earlier)) = normals.split_last() else {
        return velocity;
    };
    let enters = |velocity: DVec3, normal: &DVec3| velocity.dot(*normal) < -STILL;
    // Only the part that goes into the plane is taken away.
    let sliding = velocity - newest * velocity.dot(newest).min(0.0);
    let Some(&other) = earlier.iter().find(|normal| enters(sliding, normal)) else {
        return sliding;
    };
    let crease = newest.cross(other).normalize_or_zero();
    let following = crease * velocity.dot(crease);
    if earlier.iter().any(|normal| enters(following, normal)) {
        DVec3::ZERO
    } else {
        following
    }
}

impl From<Contact> for Ground {
    fn from(Contact { normal, object, .. }: Contact) -> Self {
        Self { normal, object }
    }
}

impl Walker {
    /// At rest, and not yet standing on anything.
    pub fn at(feet: DVec3) -> Self {
        Self {
            feet,
            ..Self::default()
        }
    }

    pub fn has_left_the_world(&self, tree: &Tree) -> bool {
        /// Metres below the lowest polygon.
        const ABYSS: f64 = 20.0;
        self.feet.y < tree.bounds().min.y - ABYSS
    }

    pub fn is_riding(&self, id: EntityId) -> bool {
        self.ground.is_some_and(|ground| ground.object == Some(id))
    }
}
