//! Textures, models, sounds, music and kinds, loaded by name. Nothing here knows where they are placed.

mod alpha;
mod captions;
mod catalog;
mod clips;

mod import;
mod kinds;
mod loader;
mod material;
mod model;
mod music;
mod origin;
mod sounds;
mod surfaces;
mod texture;
mod textures;

pub use alpha::{Alpha, LEAST_DRAWN};
pub use catalog::{Catalog, ModelId};
pub use clips::ChosenClips;
pub use import::import_scene;
pub use kinds::{Kind, KindId};
pub use loader::AssetLoader;
pub use model::Model;
pub use music::{Music, Track};
pub use surfaces::{Surface, TexturedMesh, build_polygons, idle_rules};
pub use texture::Texture;
pub use textures::{FramesId, TextureId, Textures};
