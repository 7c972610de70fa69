//! The mask against a pixel-by-pixel reference.

use glam::{DVec3, UVec2, Vec2};

use super::mask::CoverageMask;
use super::outline::Outline;
use crate::geom::{Quad, polygon};
use crate::testing::TestRng;

/// Neither side is a whole number of tiles.
const SIZE: UVec2 = UVec2::new(77, 29);

fn pixels() -> impl Iterator<Item = UVec2> {
    (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| UVec2::new(x, y)))
}

fn fill(mask: &mut CoverageMask, corners: &[Vec2; 3]) -> bool {
    let quad = Quad::fan(3, |index| corners[index].extend(1.0))
        .next()
        .unwrap();
    let outline = Outline::new(&quad);
    let (min, max) = outline.bounds();
    let rect = mask.pixels_between(min, max);
    let shows = rect.is_some_and(|rect| mask.rasterise(&outline, &rect, true));
    mask.commit();
    shows
}

fn any_point(rng: &mut TestRng) -> Vec2 {
    Vec2::new(rng.between(-20., 97.) as f32, rng.between(-20., 49.) as f32)
}

#[test]
fn a_triangle_sets_the_pixels_whose_centres_it_covers() {
    let (mut rng, mut mask) = (TestRng::new(1), CoverageMask::default());
    for _ in 0..60 {
        mask.reset(SIZE);
        let mut covered = std::collections::HashSet::new();
        for _ in 0..8 {
            let corners = [(); 3].map(|()| any_point(&mut rng));
            let flat = corners.map(|corner| corner.as_dvec2().extend(0.0));
            let normal = polygon::newell(&flat).normalize();
            let centre = |pixel: UVec2| (pixel.as_dvec2() + 0.5).extend(0.0);
            let covers = |&pixel: &UVec2| polygon::surrounds(&flat, normal, centre(pixel), 0.0);
            let before = covered.len();
            covered.extend(pixels().filter(covers));
            assert_eq!(fill(&mut mask, &corners), covered.len() > before);
            assert!(pixels().all(|pixel| mask.is_set(pixel) == covered.contains(&pixel)));

            let (a, b) = (any_point(&mut rng), any_point(&mut rng));
            if let Some(rect) = mask.pixels_between(a.min(b), a.max(b)) {
                let is_inside = |at: &UVec2| (at.cmpge(rect.start) & at.cmplt(rect.end)).all();
                let has_clear = pixels().filter(is_inside).any(|at| !covered.contains(&at));
                assert_eq!(mask.has_clear_pixel(&rect), has_clear);
            }
        }
    }
}

#[test]
fn no_pixel_falls_between_triangles_that_share_edges_through_pixel_centres() {
    let mut mask = CoverageMask::default();
    mask.reset(SIZE);
    let hub = Vec2::new(40.5, 12.5);
    let rim = [DVec3::X, DVec3::Y, -DVec3::X, -DVec3::Y];
    let rim: Vec<Vec2> = polygon::edges(&rim)
        .flat_map(|(a, b)| [*a, a * 2.0 + b, a + b, a + b * 3.0])
        .map(|way| hub + way.truncate().as_vec2() * 100.0)
        .collect();
    for (&a, &b) in polygon::edges(&rim) {
        assert!(mask.clear_parts().count() > 0);
        fill(&mut mask, &[hub, a, b]);
    }
    assert_eq!(mask.clear_parts().count(), 0);
}
