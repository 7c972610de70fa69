//! Props, doors, lifts and switches: the objects that never leave one box, and so can be filed in
//! the tree.

use glam::DVec3;

use super::placer::Site;
use super::rules::TriggerAction;
use crate::assets::{Catalog, KindId, ModelId};
use crate::diag::{Diagnostics, SourceLocation};
use crate::format::placements::{MoverEntry, Opens, Positive, PropEntry, SwitchEntry};
use crate::geom::{Bounds, Pose};
use crate::vfs::{Vfs, search_paths};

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
    Switch {
        action: TriggerAction,
        model_when_on: ModelId,
    },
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
    pub stays: bool,
    /// In lower case.
    pub key: Option<String>,
    /// How many times it has to be targeted: at least once.
    pub needs: u32,
}

impl Mover {
    /// Machines open any door that needs neither a key nor a switch.
    pub fn admits_enemies(&self) -> bool {
        !self.is_lift && self.key.is_none() && self.opens != Opens::Trigger
    }
}

impl Fixture {
    fn new(
        kind: FixtureKind,
        model: ModelId,
        solid: Option<ModelId>,
        pose: Pose,
        catalog: &Catalog,
    ) -> Self {
        let extent = catalog[model]
            .bounds()
            .union(&catalog[solid.unwrap_or(model)].bounds());
        Self {
            kind,
            model,
            solid,
            pose,
            bounds: pose.world_bounds(&extent),
        }
    }

    pub fn prop(
        entry: &PropEntry,
        site: &mut Site,
        location: SourceLocation,
    ) -> Result<Self, Diagnostics> {
        let id = match (&entry.kind, &entry.model) {
            (Some(kind), None) => site.loader.prop_kind(kind, location)?,
            (None, Some(model)) => site.loader.model_kind(model, location)?,
            _ => {
                return Err(location
                    .problem("a prop needs either a `kind` or a `model`, and not both")
                    .into());
            }
        };
        let catalog = &site.loader.catalog;
        let pose = Pose::new(site.settle(entry.at, entry.drop), entry.yaw, entry.scale.0);
        Ok(Self::new(
            FixtureKind::Prop(id),
            catalog.props[id].model,
            catalog.props[id].solid,
            pose,
            catalog,
        ))
    }

    pub fn mover(
        entry: &MoverEntry,
        is_lift: bool,
        site: &mut Site,
        location: SourceLocation,
    ) -> Self {
        let usual = || usual_texture(entry, is_lift, site.loader.files);
        let texture = entry.texture.clone().unwrap_or_else(usual);
        let extent = Bounds::standing(DVec3::ZERO, Positive::size(entry.size));
        let model = textured_block(&extent, &texture, site, location);
        let pose = Pose::new(entry.at, entry.yaw, 1.0);
        let mover = Mover {
            is_lift,
            slide: pose.rotation * entry.slide,
            opens: entry.opens,
            wait: entry.wait,
            stays: entry.stays,
            key: entry.key.as_deref().map(str::to_lowercase),
            needs: entry.needs.max(1),
        };
        Self::new(
            FixtureKind::Mover(mover),
            model,
            Some(model),
            pose,
            &site.loader.catalog,
        )
    }

    pub fn switch(entry: &SwitchEntry, site: &mut Site, location: SourceLocation) -> Self {
        /// Metres. Half of its depth is in the wall.
        const HALF_SIZE: DVec3 = DVec3::new(0.3, 0.3, 0.07);
        let extent = Bounds::around(DVec3::ZERO, HALF_SIZE);
        let [model, model_when_on] = ["switch_off.png", "switch_on.png"]
            .map(|texture| textured_block(&extent, texture, site, location));
        let kind = FixtureKind::Switch {
            action: site.action(&entry.targets, &entry.message, location),
            model_when_on,
        };
        Self::new(
            kind,
            model,
            None,
            Pose::new(entry.at, entry.yaw, 1.0),
            &site.loader.catalog,
        )
    }

    pub fn as_mover(&self) -> Option<&Mover> {
        match &self.kind {
            FixtureKind::Mover(mover) => Some(mover),
            _ => None,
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
            FixtureKind::Switch { .. } => "switch",
        }
    }
}

/// A locked door shows its key, if there is a picture of that.
fn usual_texture(entry: &MoverEntry, is_lift: bool, files: &Vfs) -> String {
    if is_lift {
        return "lift.png".into();
    }
    let locked = entry
        .key
        .as_ref()
        .map(|key| format!("door_locked_{key}.png"));
    let exists = |name: &String| {
        files
            .first_of(&search_paths(files.level(), name, "textures"))
            .is_some()
    };
    locked.filter(exists).unwrap_or("door.png".into())
}

fn textured_block(
    extent: &Bounds,
    texture: &str,
    site: &mut Site,
    location: SourceLocation,
) -> ModelId {
    let loader = &mut site.loader;
    let texture = loader.texture(loader.files.level(), texture, location);
    loader.block(extent, texture)
}
