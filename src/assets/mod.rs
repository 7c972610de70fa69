//! Textures, models, sounds and kinds, loaded by name. Nothing here knows where they are placed.

mod catalog;
mod import;
mod kinds;
mod loader;
mod model;
mod sounds;
mod surfaces;
mod texture;
mod textures;

pub use catalog::{Catalog, ModelId};
pub use import::import_scene;
pub use kinds::{Kind, KindId};
pub use loader::AssetLoader;
pub use model::Model;
pub use surfaces::{Surface, TexturedMesh, build_polygons, idle_rules};
pub use texture::{Alpha, Texture};
pub use textures::{TextureId, Textures};
