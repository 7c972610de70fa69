//! The virtual file system: a mod's folder laid over the built-in files.
//!
//! Also here are the other dealings with the disk: atomic writes, change detection, the cache, and
//! the container format that the cache shares with compiled levels.

mod cache;
mod files;
mod modified;
mod mount;
mod paths;
mod sections;
mod temporary;
mod write;

pub use cache::Cache;
pub use files::{File, Vfs};
pub use modified::ModifiedTimes;
pub use mount::{Mount, built_in_files};
pub use paths::{bare_name, beside, search_paths, split_extension};
pub use sections::{Label, Sections, hash};
pub use temporary::remove_stale_files;
pub use write::{require_empty, write_atomically};
