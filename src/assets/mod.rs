//! Textures, models, sounds, music and kinds, loaded by name. Nothing here knows where they are placed.

mod audio;
mod catalog;
mod clips;

mod import;
mod kinds;
mod loader;
mod model;
mod surfaces;
mod textures;

pub use audio::{Music, Track};
pub use catalog::{Catalog, ModelId};
pub use clips::ChosenClips;
pub use import::import_scene;
pub use kinds::{Kind, KindId};
pub use loader::AssetLoader;
pub use model::Model;
pub use surfaces::{Surface, TexturedMesh, build_polygons, idle_rules};
pub use textures::{Alpha, FramesId, LEAST_DRAWN, Texture, TextureId, Textures};
