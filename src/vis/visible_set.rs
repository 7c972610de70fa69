//! Decides which of the level's polygons, and which objects, are worth drawing.

use std::cell::LazyCell;
use strum::{Display, EnumMessage, EnumString, IntoStaticStr, VariantArray};

use glam::DVec3;
use smallvec::smallvec;

use super::camera::Camera;
use super::leaves::VisibleLeaves;
use super::screen::{Projector, Rect};
use super::visited::VisitedSet;
use crate::bsp::{NodeId, NodeKind, Polygon, Stack, SurfaceFlags, Sweep, Tree};
use crate::geom::polygon::Corners;
use crate::geom::tolerance::PLANE_THICKNESS;
use crate::geom::{Bounds, Frustum, PlaneMask, Vertex};
use crate::level::Geometry;

/// A subtree that is wholly in view and lists no more polygons than this is taken in one piece.
/// Walking it would only put them in a better order.
const SMALL_SUBTREE: usize = 256;
/// Portals that one frame may test before it falls back on boxes: up to five milliseconds.
/// Giving up sooner costs more in drawing than it saves.
const PORTAL_BUDGET: usize = 40_000;
/// Under open sky portals are many and hide little, so the walk gets only one for this many of the
/// level's polygons. That costs less than the walk through the boxes does, and still lets the
/// walls of a large building hide its rooms.
const POLYGONS_PER_PORTAL: usize = 8;
/// A walk through no more portals than this is too quick to be worth cutting short.
const LEAST_BUDGET: usize = 400;
/// Frames that go without a walk after one has failed under open sky, as the next probably would.
const REST: u32 = 15;

/// Every mode gives the same picture.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Display,
    EnumMessage,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum CullMode {
    /// Draw everything
    None,
    /// Leave out the nodes whose boxes are out of view
    Frustum,
    /// As frustum, and clip the polygons to the view's planes too
    ViewSpace,
    /// Draw what is in view of the potentially visible set of the eye's leaf
    Pvs,
    /// Walk through the portals from the eye's leaf
    Portals,
    /// Portals; where they are too many, the potentially visible set if it is ready, or else frustum
    #[default]
    All,
}

/// What one camera may see.
#[derive(Default)]
pub struct VisibleSet {
    /// Each once, and roughly nearest first.
    pub polygons: Vec<u32>,
    /// What is left of those that the view's planes have cut, by their places in `polygons`.
    pub clipped: Vec<(usize, Corners<Vertex>)>,
    /// The polygons in the potentially visible set, before the frustum, if that set was used.
    pub potential: Option<Vec<u32>>,
    pub leaves: VisibleLeaves,
    /// Whether `reach` was worked out. If not, any leaf may show.
    pub has_leaves: bool,
    pub projector: Projector,
    seen: VisitedSet,
    frames_of_rest: u32,
}

impl VisibleSet {
    pub fn find(&mut self, geometry: &Geometry, camera: &Camera, mode: CullMode) {
        let (tree, frustum) = (&geometry.tree, camera.frustum());
        self.polygons.clear();
        self.clipped.clear();
        self.potential = None;
        self.seen.reset(tree.polygons.len());
        self.projector = Projector::new(camera);

        let is_among_leaves = geometry
            .portals
            .bounds
            .contains(&Bounds::of_points([camera.eye]));
        self.has_leaves = is_among_leaves
            && match mode {
                CullMode::None | CullMode::Frustum | CullMode::ViewSpace => false,
                CullMode::Pvs => self.use_pvs(geometry, &frustum),
                CullMode::Portals => self.use_portals(geometry, camera),
                CullMode::All => {
                    self.use_portals(geometry, camera) || self.use_pvs(geometry, &frustum)
                }
            };
        match mode {
            _ if self.has_leaves => {}
            CullMode::None => self.polygons.extend(all_drawn(tree)),
            _ => self.walk_boxes(tree, &frustum, mode == CullMode::ViewSpace),
        }
    }

    /// Whether an object in the frustum may show. `leaves` is asked for those that it touches.
    pub fn reaches<'a>(
        &self,
        geometry: &Geometry,
        bounds: &Bounds,
        leaves: impl FnOnce() -> &'a [NodeId],
    ) -> bool {
        if !self.has_leaves || !geometry.portals.bounds.contains(bounds) {
            return true;
        }
        let mut rects = leaves()
            .iter()
            .filter_map(|&leaf| self.leaves.rect(leaf))
            .peekable();
        rects.peek().is_some() && {
            let cover = self.projector.cover(bounds);
            rects.any(|rect| rect.meets(&cover))
        }
    }

    fn use_portals(&mut self, geometry: &Geometry, camera: &Camera) -> bool {
        let tree = &geometry.tree;
        if !self.walk_within_budget(geometry, camera.eye) {
            return false;
        }
        for &leaf in &self.leaves.leaves {
            let rect = self.leaves.rect(leaf).unwrap_or(&Rect::WHOLE);
            for &index in tree.polygons_in(leaf) {
                let polygon = tree.polygon(index);
                let corners = polygon
                    .corners
                    .iter()
                    .map(|corner| corner.position.as_vec3());
                if !self.seen.has(index)
                    && polygon.shows_to(camera.eye)
                    && self.projector.may_show(corners, rect)
                {
                    self.seen.insert(index);
                    self.polygons.push(index);
                }
            }
        }
        true
    }

    fn walk_within_budget(&mut self, geometry: &Geometry, eye: DVec3) -> bool {
        let Geometry { tree, portals, .. } = geometry;
        // Most walks are over before this matters, and then no rays are traced.
        let is_outdoors = LazyCell::new(|| is_under_open_sky(tree, eye));
        if self.frames_of_rest > 0 && *is_outdoors {
            self.frames_of_rest -= 1;
            return false;
        }
        let outdoors = open_sky_budget(tree);
        let is_spent =
            |tested: usize| tested > PORTAL_BUDGET || (tested > outdoors && *is_outdoors);
        let is_done = self
            .leaves
            .walk_portals(tree, portals, eye, &self.projector, is_spent);
        self.frames_of_rest = if !is_done && *is_outdoors { REST } else { 0 };
        is_done
    }

    fn use_pvs(&mut self, geometry: &Geometry, frustum: &Frustum) -> bool {
        let tree = &geometry.tree;
        let homes = tree.leaves_at(frustum.eye);
        let rows = homes
            .iter()
            .map(|&home| geometry.pvs.get()?.seen_from(tree, home));
        let Some(rows) = rows.collect::<Option<Vec<_>>>() else {
            return false;
        };
        self.leaves
            .take_leaves(tree, frustum.eye, rows.into_iter().flatten());
        let exits = Bounds::of_boxes(homes.iter().map(|&home| geometry.portals.exit_bounds(home)));
        let mut potential = Vec::new();
        for &leaf in &self.leaves.leaves {
            let faces_home =
                |index: u32| homes.contains(&leaf) || tree.polygon(index).faces_any_of(&exits);
            let is_new = |&index: &u32| faces_home(index) && self.seen.insert(index);
            potential.extend(tree.polygons_in(leaf).iter().copied().filter(is_new));
        }
        let shows =
            |polygon: &Polygon| polygon.shows_to(frustum.eye) && frustum.sees(&polygon.bounds);
        self.polygons.extend(
            potential
                .iter()
                .filter(|&&index| shows(tree.polygon(index))),
        );
        self.potential = Some(potential);
        true
    }

    /// Front to back through the nodes whose boxes are in view.
    fn walk_boxes(&mut self, tree: &Tree, frustum: &Frustum, clips: bool) {
        let mut stack: Stack<(NodeId, PlaneMask)> = smallvec![(Tree::ROOT, PlaneMask::ALL)];
        while let Some((id, mask)) = stack.pop() {
            let node = tree.node(id);
            let Some(mask) = frustum.classify(&node.bounds, mask) else {
                continue;
            };
            match &node.kind {
                NodeKind::Split(split)
                    if mask != PlaneMask::NONE || node.leaf_polygons.len() > SMALL_SUBTREE =>
                {
                    let (near, far) = split.near_and_far(frustum.eye);
                    if !frustum.looks_away_from(&split.plane, PLANE_THICKNESS) {
                        stack.push((far, mask));
                    }
                    stack.push((near, mask));
                }
                _ => self.take_polygons_in(tree, id, frustum, clips),
            }
        }
    }

    fn take_polygons_in(&mut self, tree: &Tree, id: NodeId, frustum: &Frustum, clips: bool) {
        for &index in tree.polygons_in(id) {
            let polygon = tree.polygon(index);
            if !self.seen.insert(index) || !polygon.shows_to(frustum.eye) {
                continue;
            }
            if clips && let Some(remainder) = frustum.clip(&polygon.corners, &polygon.bounds) {
                if remainder.is_empty() {
                    continue;
                }
                self.clipped.push((self.polygons.len(), remainder));
            }
            self.polygons.push(index);
        }
    }
}

fn open_sky_budget(tree: &Tree) -> usize {
    (tree.polygons.len() / POLYGONS_PER_PORTAL).clamp(LEAST_BUDGET, PORTAL_BUDGET)
}

fn is_under_open_sky(tree: &Tree, eye: DVec3) -> bool {
    // More than one way up, so that a single tree or bridge overhead does not pass for a roof.
    const UPWARDS: [DVec3; 3] = [
        DVec3::Y,
        DVec3::new(0.6, 1.0, 0.3),
        DVec3::new(-0.4, 1.0, -0.6),
    ];
    let height = tree.bounds().max.y - eye.y + 1.0;
    let escapes = |way: &DVec3| {
        tree.trace(&Sweep::ray(eye, eye + way * height), SurfaceFlags::OPAQUE)
            .is_none()
    };
    UPWARDS.iter().any(escapes)
}

pub fn all_drawn(tree: &Tree) -> impl Iterator<Item = u32> {
    (0..tree.polygons.len() as u32)
        .filter(|&index| tree.polygon(index).flags.has(SurfaceFlags::DRAWN))
}
