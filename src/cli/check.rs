//! `deadleaf check`

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::output::{self, counted};
use super::{LevelArguments, load, plan};
use crate::bsp::{NodeKind, ObjectIndex, Tree};
use crate::diag::{Diagnostic, Diagnostics};
use crate::format::placements::EntityType;
use crate::geom::{Bounds, polygon};
use crate::level::{Entity, Identity, Level, Linter};
use crate::platform::show_progress;

/// Load a level as play would, and report what is wrong with it
#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    level: LevelArguments,
    /// Print the full report as one line of JSON
    #[arg(long)]
    json: bool,
    /// Exit with 1 if there is any warning
    #[arg(long)]
    strict: bool,
    /// Draw a plan of the level, with its objects and problems marked
    #[arg(long, value_name = "OUT.png")]
    map: Option<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<(), Diagnostics> {
        let source = self.level.source()?;
        let (mut level, files) = load(&source)?;
        let linter = Linter::new(&level, &files)?;
        let lints = show_progress("checking", |_| linter.lint(&source));
        let warnings = [&level.warnings[..], &lints].concat();
        output::warn(&warnings);
        if let Some(path) = &self.map {
            show_progress("plan", |_| {
                plan::save(&level, &linter.sites(&warnings), path)
            })?;
        }
        let fails = self.strict && !warnings.is_empty();
        level.warnings = warnings;
        if self.json {
            output::json(&show_progress("portals", |_| report(&level)))?
        } else {
            output::line(&summary(&level))?
        }
        // The process is about to end, and freeing a million polygons one by one takes a while.
        std::mem::forget(level);
        if fails {
            let message = "there are warnings, which --strict does not allow";
            return Err(Diagnostic::in_file(source.level.display(), message).into());
        }
        Ok(())
    }
}

fn summary(level: &Level) -> String {
    let (source, tree, entities) = (&level.geometry.source, level.tree(), &level.entities);
    let polygons = counted(source.faces, "polygon", "polygons");
    let (x, y, z) = tree.bounds().size().into();
    let leaves = counted(leaves(tree), "leaf", "leaves");
    let splits = counted(splits(tree), "split", "splits");
    let objects = entities.objects().count();
    let objects = counted(objects, "prop or mechanism", "props and mechanisms");
    let enemies = counted(entities.placed_enemies().count(), "enemy", "enemies");
    let exits = counted(entities.of(EntityType::Exit).count(), "exit", "exits");
    [
        format!("{polygons}, {x:.1} x {y:.1} x {z:.1} m"),
        format!("{leaves}, {} deep, {splits}", tree.depth()),
        format!("{objects}; {enemies}; {exits}"),
        format!("the player starts at {:.2}", level.start.feet),
        counted(level.warnings.len(), "warning", "warnings"),
    ]
    .join("\n")
}

fn report(level: &Level) -> Value {
    let (source, tree) = (&level.geometry.source, level.tree());
    let area: f64 = tree
        .fragments
        .iter()
        .map(|fragment| polygon::area(tree.corners_of(fragment)))
        .sum();
    json!({
        "source": {"polygons": source.faces, "area": source.area, "bounds": corners(&source.bounds)},
        "tree": {
            "nodes": tree.nodes.len() - leaves(tree),
            "leaves": leaves(tree),
            "depth": tree.depth(),
            "splits": splits(tree),
            "portals": level.geometry.find_portals().exits.items().len(),
            "area": area,
        },
        "objects": level.entities.objects().map(|(_, entity, _)| object(level, entity)).collect::<Value>(),
        "entities": placed(level),
        "enemies": level.entities.placed_enemies().count(),
        "bakes_light": level.lighting.is_some(),
        "start": {"at": level.start.feet, "yaw": level.start.yaw},
        "warnings": level.warnings,
    })
}

/// One for each placed thing, the player included.
fn placed(level: &Level) -> Vec<Value> {
    let start = json!({"type": "player", "kind": null, "name": null, "at": level.start.feet, "yaw": level.start.yaw});
    let entities = level.entities.iter().filter(|(_, one)| !one.is_summoned());
    let entities = entities.map(|(_, entity)| {
        let Identity {
            entity_type,
            kind,
            name,
            at,
        } = &entity.identity;
        let kind = Some(kind).filter(|kind| !kind.is_empty());
        json!({"type": entity_type, "kind": kind, "name": name, "at": at, "yaw": entity.yaw})
    });
    [start].into_iter().chain(entities).collect()
}

fn object(level: &Level, entity: &Entity) -> Value {
    let tree = level.tree();
    let id = ObjectIndex::node_for(tree, &entity.travel);
    let children = match &tree.node(id).kind {
        NodeKind::Split(split) => vec![tree.node(split.front).bounds, tree.node(split.back).bounds],
        NodeKind::Leaf => Vec::new(),
    };
    json!({
        "kind": entity.identity.label(),
        "box": corners(&entity.travel),
        "depth": tree.depth_of(id),
        "node_box": corners(&tree.node(id).bounds),
        "child_boxes": children.iter().filter(|bounds| !bounds.is_empty()).map(corners).collect::<Value>(),
    })
}

fn corners(bounds: &Bounds) -> Value {
    json!([bounds.min, bounds.max])
}

/// Every node has two children, so there is one more leaf than there are splitting planes.
fn leaves(tree: &Tree) -> usize {
    tree.nodes.len().div_ceil(2)
}

/// Each cut makes one more fragment.
fn splits(tree: &Tree) -> usize {
    tree.fragments.len() - tree.polygons.len()
}
