//! How much of a sound is stopped by what stands between it and the listener.

use glam::DVec3;

use crate::level::CollisionWorld;

/// Behind glass or a grating, or round something narrow such as a pillar. A wall is 1.
const PARTLY: f32 = 0.4;
/// Metres to each side, and upwards, that a sound may bend to pass something.
const BEND: f64 = 1.5;
/// Metres. Many sounds start on a surface, which is not to muffle them.
const CLEARANCE: f64 = 0.25;

pub fn muffling(collision: &CollisionWorld, ear: DVec3, source: DVec3) -> f32 {
    let reaches_source = |from: DVec3| {
        let end = source.move_towards(from, CLEARANCE);
        let contact = collision.trace_shot(from, end);
        contact.is_none_or(|contact| {
            contact.object.is_some_and(|id| {
                // A door's own sound comes from inside it.
                let progress = collision.objects.progress(id).unwrap_or(0.0);
                collision.level.entities[id]
                    .bounds_at(progress)
                    .nearest(source)
                    == source
            })
        })
    };
    if reaches_source(ear) {
        return 0.0;
    }
    let side = (source - ear).cross(DVec3::Y).normalize_or(DVec3::X);
    let bends = [side, -side, DVec3::Y].map(|way| ear.midpoint(source) + way * BEND);
    let leads_round =
        |bend: &DVec3| collision.trace_shot(ear, *bend).is_none() && reaches_source(*bend);
    let is_in_sight = collision.is_in_sight(ear, source.move_towards(ear, CLEARANCE));
    if is_in_sight || bends.iter().any(leads_round) {
        PARTLY
    } else {
        1.0
    }
}
