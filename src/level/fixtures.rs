//! Props, doors and lifts: the objects that never leave one box, and so can be filed in the tree.

use glam::DVec3;

use super::catalog::{Asker, Catalog, KindId, Librarian, ModelId};
use super::standing::dropped;
use crate::bsp::Tree;
use crate::format::Refusal;
use crate::format::placements::{self, Opens};
use crate::geom::{Bounds, Pose};

#[derive(Clone, Debug)]
pub struct Fixture {
    pub kind: FixtureKind,
    pub model: ModelId,
    /// What stops a body, if anything does.
    pub solid: Option<ModelId>,
    /// Where it is at rest.
    pub pose: Pose,
    /// Around it at rest.
    pub bounds: Bounds,
}

#[derive(Clone, Debug)]
pub enum FixtureKind {
    Prop(KindId),
    Mover(Mover),
}

/// A door or a lift.
#[derive(Clone, Debug)]
pub struct Mover {
    pub is_lift: bool,
    /// From rest to the far end, in the world.
    pub slide: DVec3,
    pub opens: Opens,
    /// Seconds at the far end.
    pub wait: f64,
}

impl Fixture {
    pub(super) fn prop(
        entry: &placements::Prop,
        tree: &Tree,
        librarian: &mut Librarian,
        asker: Asker,
    ) -> Result<Self, Refusal> {
        let id = librarian.prop_kind(&entry.kind, asker)?;
        let catalog = &librarian.catalog;
        let (model, solid) = (catalog.props[id].model, catalog.props[id].solid);
        let at = if entry.drop {
            dropped(tree, entry.at)
        } else {
            entry.at
        };
        let pose = Pose::new(at, entry.yaw, entry.scale.0);
        let extent = catalog[model]
            .bounds()
            .union(&catalog[solid.unwrap_or(model)].bounds());
        Ok(Self {
            kind: FixtureKind::Prop(id),
            model,
            solid,
            pose,
            bounds: pose.world_bounds(&extent),
        })
    }

    pub(super) fn mover(
        entry: &placements::Mover,
        is_lift: bool,
        librarian: &mut Librarian,
        asker: Asker,
    ) -> Self {
        let usual = if is_lift { "lift.png" } else { "door.png" };
        let texture = librarian.texture(
            librarian.files.level(),
            entry.texture.as_deref().unwrap_or(usual),
            asker,
        );
        let extent = Bounds::standing(DVec3::ZERO, entry.size.map(|side| side.0).into());
        let model = librarian.block(&extent, texture);
        let pose = Pose::new(entry.at, entry.yaw, 1.0);
        let mover = Mover {
            is_lift,
            slide: pose.rotation * entry.slide,
            opens: entry.opens,
            wait: entry.wait,
        };
        Self {
            kind: FixtureKind::Mover(mover),
            model,
            solid: Some(model),
            pose,
            bounds: pose.world_bounds(&extent),
        }
    }

    pub fn as_mover(&self) -> Option<&Mover> {
        match &self.kind {
            FixtureKind::Mover(mover) => Some(mover),
            FixtureKind::Prop(_) => None,
        }
    }

    /// How far it is from rest when `openness` of its travel, from 0 to 1, is done.
    pub fn offset(&self, openness: f64) -> DVec3 {
        self.as_mover()
            .map_or(DVec3::ZERO, |mover| mover.slide * openness)
    }

    /// Around everywhere that it can be.
    pub fn travel(&self) -> Bounds {
        self.bounds.union(&self.bounds.moved(self.offset(1.0)))
    }

    pub fn kind_name<'a>(&self, catalog: &'a Catalog) -> &'a str {
        match &self.kind {
            FixtureKind::Prop(id) => &catalog.props[*id].name,
            FixtureKind::Mover(Mover { is_lift: true, .. }) => "lift",
            FixtureKind::Mover(_) => "door",
        }
    }
}
