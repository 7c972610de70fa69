//! Nodes as the scene's objects, with their names, their keys and their lamps.

use toml::Table;

use super::extras::keys_of;
use super::lamps::add_lamps;
use super::source::Source;
use super::tree::PlacedNode;
use crate::diag::Diagnostic;
use crate::format::mesh::{ImportedObject, ImportedScene};
use crate::limits;

/// Gives each of `nodes` the object with the same index. Some lamps get another after those.
pub fn add_objects(
    source: &Source,
    nodes: &[PlacedNode],
    scene: &mut ImportedScene,
) -> Result<(), Diagnostic> {
    check_size(source, nodes)?;
    let lines = source.container.lines_of("nodes");
    let mut keys = Vec::new();
    for PlacedNode {
        node,
        parent,
        world,
    } in nodes
    {
        scene.add_object(ImportedObject {
            name: name_of(node).to_owned(),
            pivot: world.translation,
            has_origin: true,
            axes: world.matrix3,
            parent: *parent,
            line: lines.get(node.index()).copied(),
            ..ImportedObject::default()
        });
        keys.push(extras_of(node).flat_map(keys_of).collect());
    }
    let mut lamps = Vec::new();
    for (index, placed) in nodes.iter().enumerate() {
        if let Some(lamp) = placed.node.light() {
            lamps.push((lamp, object_for_lamp(index, nodes, &mut keys, scene)));
        }
    }
    add_lamps(lamps, &mut keys, scene);
    for (object, keys) in scene.objects.iter_mut().zip(keys) {
        object.keys = keys.to_string();
    }
    Ok(())
}

fn name_of<'a>(node: &gltf::Node<'a>) -> &'a str {
    let of_mesh = || node.mesh()?.name();
    node.name().or_else(of_mesh).unwrap_or_default()
}

/// A later one overrides an earlier.
fn extras_of<'a>(node: &gltf::Node<'a>) -> impl Iterator<Item = &'a gltf::json::Extras> + use<'a> {
    let of_mesh = node.mesh().map(|mesh| mesh.extras());
    let of_lamp = node.light().map(|lamp| lamp.extras());
    [of_mesh, of_lamp, Some(node.extras())]
        .into_iter()
        .flatten()
}

/// Nodes share meshes, so their names and keys can add up to far more than the file.
fn check_size(source: &Source, nodes: &[PlacedNode]) -> Result<(), Diagnostic> {
    let mut bytes = 0;
    for PlacedNode { node, .. } in nodes {
        let extras = extras_of(node).flatten().map(|json| json.get().len());
        bytes += name_of(node).len() + extras.sum::<usize>();
        if bytes > limits::TOML_BYTES {
            let limit = limits::TOML_BYTES;
            let cause = format!("names and extras are over {limit} bytes in all, the limit");
            return Err(source.problem("nodes", node.index(), cause));
        }
    }
    Ok(())
}

/// The object that is to be the lamp on the node `index`.
fn object_for_lamp(
    index: usize,
    nodes: &[PlacedNode],
    keys: &mut Vec<Table>,
    scene: &mut ImportedScene,
) -> usize {
    // Blender has often put a lamp on a child of the object that its author named, only to turn it.
    let is_helper = scene.objects[index].name.ends_with("_Orientation");
    let parent = nodes[index].parent.filter(|_| is_helper);
    let owner = parent.map_or(index, |parent| parent as usize);
    let (node, name) = (&nodes[owner].node, &scene.objects[owner].name);
    let is_bare = node.mesh().is_none() && node.children().len() == usize::from(owner != index);
    if is_bare || name.to_lowercase().starts_with("@light") {
        let mut lamp_keys = std::mem::take(&mut keys[index]);
        lamp_keys.extend(std::mem::take(&mut keys[owner]));
        keys[owner] = lamp_keys;
        scene.objects[owner].axes = scene.objects[index].axes;
        return owner;
    }
    // A light's polygons are only a marker, and these are to be seen.
    let lamp = ImportedObject {
        name: format!("{} lamp", name.trim_start_matches('@')),
        parent: Some(owner as u32),
        ..scene.objects[index].clone()
    };
    let of_light = nodes[index].node.light().map(|lamp| keys_of(lamp.extras()));
    keys.push(of_light.unwrap_or_default());
    scene.add_object(lamp) as usize
}
