//! A level whose first lamp has taken the default sun away from its open ground.

use glam::DVec3;

use super::Linter;
use crate::bsp::{SurfaceFlags, Sweep, Tree};
use crate::diag::Diagnostic;
use crate::geom::yaw_rotation;

/// The lamps from which open ground is looked for, as well as from the start.
const MOST_LAMPS: usize = 64;
/// Metres from each of those to the places that are tried, in each of eight directions.
const DISTANCES: [f64; 4] = [1.5, 3.0, 8.0, 20.0];
/// With fewer places under the sky than this, it is only a crack or a skylight.
const LEAST_OPEN: usize = 4;

impl Linter<'_> {
    /// A sky that is given a colour is taken to be meant for night, or for cloud.
    pub fn no_sun(&self) -> Option<Diagnostic> {
        let (placements, tree) = (&self.placements, self.level.tree());
        let first_lamp = placements.light.first()?;
        if placements.sun.is_some() || placements.sky.color.is_some() {
            return None;
        }
        let start = placements
            .player
            .iter()
            .map(|start| start.get_ref().at + DVec3::Y);
        let lamps = placements.light.iter().map(|lamp| lamp.get_ref().at);
        let eyes = start.chain(lamps.take(MOST_LAMPS));
        let places = eyes.flat_map(|eye| places_seen(tree, eye));
        places
            .filter(|&place| is_open_ground(tree, place))
            .nth(LEAST_OPEN - 1)?;
        let message = "the level has lamps and open sky but no sun, so it is dark out of doors; \
                       add a sun, or give `[sky]` a `color` if it is night";
        Some(self.text.problem_at(first_lamp.span().start, message))
    }
}

fn places_seen(tree: &Tree, eye: DVec3) -> impl Iterator<Item = DVec3> {
    let ways = (0..8).map(|eighth| yaw_rotation(45.0 * f64::from(eighth)) * DVec3::X);
    let places = ways.flat_map(move |way| DISTANCES.map(|distance| eye + way * distance));
    places.filter(move |&place| {
        tree.trace(&Sweep::ray(eye, place), SurfaceFlags::OPAQUE)
            .is_none()
    })
}

fn is_open_ground(tree: &Tree, place: DVec3) -> bool {
    let roof = tree.ceiling_above(place, SurfaceFlags::OPAQUE);
    roof.is_none_or(|(_, hit)| tree.polygon(hit.polygon).flags.has(SurfaceFlags::SKY))
        && tree
            .floor_below(place, tree.underside(), SurfaceFlags::SOLID)
            .is_some()
}

#[cfg(test)]
mod tests {
    use crate::level::lint::tests::lint;
    use crate::testing::{block, room};

    #[test]
    fn lamps_under_open_sky_need_a_sun_or_a_sky_colour() {
        let lamp = "[player]\nat = [2, 0, 2]\n[[light]]\nat = [5, 2, 5]\n";
        let outdoors = |more: &str| {
            lint(
                block([0., -1., 0.], [20., 0., 20.]),
                &format!("{lamp}{more}"),
            )
        };
        let found = outdoors("");
        assert!(found.len() == 1 && found[0].contains("no sun"), "{found:?}");
        assert_eq!(outdoors("[sun]\nyaw = 0\npitch = 40"), [""; 0]);
        assert_eq!(outdoors("[sky]\ncolor = [0, 0, 0.1]"), [""; 0]);
        assert_eq!(lint(room([0.; 3], [20., 4., 20.]), lamp), [""; 0]);
    }
}
