//! Decides which of the level's polygons, and which objects, are worth drawing.

use smallvec::smallvec;
use strum::{Display, EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::camera::Camera;
use super::coverage::{Coverage, Found, Objects};
use super::leaves::VisibleLeaves;
use super::screen::{Projector, Rect};
use super::visited::VisitedSet;
use crate::bsp::{NodeId, NodeKind, Polygon, Portals, Pvs, Stack, SurfaceFlags, Tree};
use crate::geom::polygon::Corners;
use crate::geom::tolerance::PLANE_THICKNESS;
use crate::geom::{Bounds, Frustum, PlaneMask, Vertex};
use crate::level::Geometry;

/// A subtree that is wholly in view and lists no more polygons than this is taken in one piece.
/// Walking it would only put them in a better order.
const SMALL_SUBTREE: usize = 256;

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
    /// Walk the tree from front to back, and leave out what covers only pixels that are taken
    Coverage,
    /// The best of them, which is coverage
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
    /// For each of the objects' boxes, whether it may show.
    pub objects: Vec<bool>,
    /// The parts of the picture that nothing opaque is known to cover, where the sky may show.
    pub uncovered: Vec<Rect>,
    pub leaves: VisibleLeaves,
    /// Whether `leaves` was worked out. If not, any leaf may show.
    pub has_leaves: bool,
    pub projector: Projector,
    coverage: Coverage,
    seen: VisitedSet,
}

impl VisibleSet {
    /// `objects` have been culled by the frustum already. A mode whose portals or PVS the geometry
    /// does not have yet culls by the frustum alone.
    pub fn find(
        &mut self,
        geometry: &Geometry,
        camera: &Camera,
        objects: &Objects,
        mode: CullMode,
    ) {
        let tree = &geometry.tree;
        self.polygons.clear();
        self.clipped.clear();
        self.potential = None;
        self.objects.clear();
        self.objects.resize(objects.boxes.len(), true);
        self.uncovered = vec![Rect::WHOLE];
        self.has_leaves = false;
        self.seen.reset(tree.polygons.len());
        self.projector = Projector::new(camera);
        match mode {
            CullMode::None => self.polygons.extend(all_drawn(tree)),
            CullMode::Frustum => self.walk_boxes(tree, &camera.frustum(), false),
            CullMode::ViewSpace => self.walk_boxes(tree, &camera.frustum(), true),
            CullMode::Pvs | CullMode::Portals => self.use_leaves(geometry, camera, objects, mode),
            CullMode::Coverage | CullMode::All => self.use_coverage(geometry, camera, objects),
        }
    }

    fn use_coverage(&mut self, geometry: &Geometry, camera: &Camera, objects: &Objects) {
        self.objects.fill(false);
        self.coverage
            .walk(geometry.packed_tree(), camera, objects, |found| {
                match found {
                    Found::Polygon(index) if self.seen.insert(index) => self.polygons.push(index),
                    Found::Polygon(_) => {}
                    Found::Object(index) => self.objects[index] = true,
                }
                true
            });
        if self.coverage.is_exact() {
            let mask = &self.coverage.mask;
            let on_screen = |pixels| Rect::of_pixels(&pixels, mask.size());
            self.uncovered = mask.clear_parts().map(on_screen).collect();
        }
    }

    fn use_leaves(
        &mut self,
        geometry: &Geometry,
        camera: &Camera,
        objects: &Objects,
        mode: CullMode,
    ) {
        let (tree, frustum) = (&geometry.tree, camera.frustum());
        let eye = Bounds::of_points([camera.eye]);
        let portals = geometry.portals.get();
        let Some(portals) = portals.filter(|portals| portals.bounds.contains(&eye)) else {
            return self.walk_boxes(tree, &frustum, false);
        };
        if mode == CullMode::Portals {
            self.use_portals(tree, portals, camera);
        } else {
            let pvs = geometry.pvs.get();
            if !pvs.is_some_and(|pvs| self.use_pvs(tree, portals, pvs, &frustum)) {
                return self.walk_boxes(tree, &frustum, false);
            }
        }
        self.has_leaves = true;
        for (shows, bounds) in self.objects.iter_mut().zip(&objects.boxes) {
            *shows = !portals.bounds.contains(bounds)
                || self.leaves.reaches(tree, bounds, &self.projector);
        }
    }

    fn use_portals(&mut self, tree: &Tree, portals: &Portals, camera: &Camera) {
        self.leaves
            .walk_portals(tree, portals, camera.eye, &self.projector);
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
    }

    /// Says whether the PVS has a set for the eye's leaf.
    fn use_pvs(&mut self, tree: &Tree, portals: &Portals, pvs: &Pvs, frustum: &Frustum) -> bool {
        let homes = tree.leaves_at(frustum.eye);
        let rows = homes.iter().map(|&home| pvs.seen_from(tree, home));
        let Some(rows) = rows.collect::<Option<Vec<_>>>() else {
            return false;
        };
        self.leaves
            .take_leaves(tree, frustum.eye, rows.into_iter().flatten());
        let exits = Bounds::of_boxes(homes.iter().map(|&home| portals.exit_bounds(home)));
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

pub fn all_drawn(tree: &Tree) -> impl Iterator<Item = u32> {
    (0..tree.polygons.len() as u32)
        .filter(|&index| tree.polygon(index).flags.has(SurfaceFlags::DRAWN))
}
