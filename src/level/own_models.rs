//! Takes the polygons of entities' objects out of the level, and makes models of those that stay.

use std::collections::{HashMap, HashSet};

use glam::DVec3;

use crate::assets::{AssetLoader, Model, ModelId, TexturedMesh};
use crate::format::mesh::{Face, ImportedObject, ImportedScene};
use crate::format::placements::Claim;
use crate::geom::exact_key;

/// By what an entry's `object` key says.
pub type OwnModels = HashMap<String, ModelId>;

/// `level` is scaled already.
pub fn take_models(
    level: &mut TexturedMesh,
    claims: &[Claim],
    loader: &mut AssetLoader,
) -> OwnModels {
    if claims.is_empty() {
        return OwnModels::new();
    }
    let scene = &mut level.scene;
    let owners = owners(&scene.objects, claims);
    let mut faces = vec![Vec::new(); claims.len()];
    let is_claimed = |face: &mut Face| owners[face.object as usize].is_some();
    for face in scene.mesh.faces.extract_if(.., is_claimed) {
        let owner = owners[face.object as usize].unwrap_or_default();
        faces[owner].push(face);
    }
    // An AC3D light that is named `@light` is that entity's lamp, and not a second one.
    let pivots = claims
        .iter()
        .map(|claim| scene.objects[claim.object as usize].pivot);
    let pivots: HashSet<_> = pivots.map(exact_key).collect();
    scene.lights.retain(|&at| !pivots.contains(&exact_key(at)));

    let mut models = OwnModels::new();
    for (claim, faces) in claims.iter().zip(faces) {
        let Some(origin) = claim.model_origin else {
            continue;
        };
        let model = Model::new(part_of(level, faces, origin), &loader.catalog.textures);
        if !model.tree.polygons.is_empty() {
            models.insert(claim.address.clone(), loader.add_model(model));
        }
    }
    models
}

/// For each object, the claim on it or on its nearest ancestor that has one. Where an object has
/// several, one that wants a model wins.
fn owners(objects: &[ImportedObject], claims: &[Claim]) -> Vec<Option<usize>> {
    let mut owners = vec![None; objects.len()];
    for (index, claim) in claims.iter().enumerate() {
        let owner = &mut owners[claim.object as usize];
        if owner.is_none() || claim.model_origin.is_some() {
            *owner = Some(index);
        }
    }
    for (index, object) in objects.iter().enumerate() {
        let inherited = object.parent.and_then(|parent| owners[parent as usize]);
        owners[index] = owners[index].or(inherited);
    }
    owners
}

/// `faces` about `origin`, with only the objects and materials of `level` that they use.
fn part_of(level: &TexturedMesh, faces: Vec<Face>, origin: DVec3) -> TexturedMesh {
    let (mut scene, mut textures) = (ImportedScene::default(), Vec::new());
    let (mut objects, mut materials) = (HashMap::new(), HashMap::new());
    for mut face in faces {
        face.object = *objects.entry(face.object).or_insert_with(|| {
            let object = &level.scene.objects[face.object as usize];
            scene.add_object(ImportedObject {
                name: object.name.clone(),
                pivot: object.pivot - origin,
                ..ImportedObject::default()
            })
        });
        face.material = *materials.entry(face.material).or_insert_with(|| {
            let index = face.material as usize;
            textures.extend_from_slice(&level.textures[index..=index]);
            scene
                .mesh
                .add_material(level.scene.mesh.materials[index].clone())
        });
        for corner in &mut face.corners {
            corner.position -= origin;
        }
        scene.mesh.faces.push(face);
    }
    TexturedMesh { scene, textures }
}
