//! The virtual file system: a mod's folder or zip laid over the built-in files.
//!
//! Also here are the other dealings with the disk: atomic writes, change detection, the cache, and
//! the container format that the cache shares with compiled levels.

mod archive;
mod cache;
mod files;
mod litter;
mod modified;
mod mount;
mod paths;
mod sections;
mod system;
mod temporary;
mod write;

#[cfg(any(test, fuzzing))]
pub use archive::Archive;
pub use archive::{files_to_pack, is_zip, zip_of};
pub use cache::Cache;
pub use files::{File, Vfs};
pub use litter::is_litter;
pub use modified::ModifiedTimes;
pub use mount::{Mount, built_in_files, names_on_disk};
pub use paths::{bare_name, beside, real_path, search_paths, split_extension, stem_in};
pub use sections::{Label, Sections, hash};
pub use system::{UserFolder, canonical};
pub use temporary::remove_stale_files;
pub use write::{require_empty, write_atomically};
