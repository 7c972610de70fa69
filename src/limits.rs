//! How large a file may be. Each limit is far above real use; past it a file is refused at once,
//! except that a texture is replaced by a checkerboard.

/// Bytes in any one file.
pub const FILE_BYTES: u64 = 1 << 30;
/// Bytes in all the files of a zip, once unpacked.
pub const ZIP_BYTES: u64 = 1 << 30;
/// Files and folders in a zip.
pub const ZIP_FILES: usize = 50_000;
/// Faces in one mesh.
pub const FACES: usize = 4_000_000;
/// Vertices in one object.
pub const VERTICES: usize = 16_000_000;
/// Corners of one face.
pub const CORNERS: usize = 10_000;
/// Keyframes in all of a mesh's animations.
pub const KEYFRAMES: usize = 4_000_000;
/// Objects within objects.
pub const NESTING: usize = 1_000;
/// The size of any number: a coordinate in metres, a texture coordinate, a time in seconds.
pub const MAGNITUDE: f64 = 1e7;
/// Pixels along one side of a texture or a picture.
pub const IMAGE_SIDE: u32 = 8192;
/// Ticks in one script: a day of play.
pub const SCRIPT_TICKS: u64 = 24 * 60 * 60 * 60;
/// Errors in one file, after which no more are looked for.
pub const ERRORS: usize = 1_000;
/// Bytes in a TOML file, whose reader takes some fifty times as much memory.
pub const TOML_BYTES: usize = 16 << 20;
/// Entries of all sorts in one placement file.
pub const OBJECTS: usize = 100_000;
/// Pixels in all of a level's own textures. A small file can unpack to a very large picture.
pub const TEXTURE_PIXELS: u64 = 1 << 28;
/// Brushes in one map.
pub const BRUSHES: usize = 500_000;
/// Sides of one brush. Each is cut by all the others.
pub const BRUSH_SIDES: usize = 2_000;
/// Steps in cutting a map's brushes by one another. A brush of a real map takes about a thousand.
pub const BRUSH_STEPS: usize = 1_000_000_000;
/// Textures that one map names.
pub const MAP_TEXTURES: usize = 10_000;
/// Frames a second in a sound or a piece of music.
pub const SAMPLE_RATE: u32 = 768_000;
/// Samples of an Ogg file that are played as a sound, which is held whole: six minutes of stereo.
pub const SOUND_SAMPLES: usize = 1 << 25;
/// Values in all the codebooks of an Ogg file. An encoder writes some tens of thousands.
pub const CODEBOOK_VALUES: u64 = 1 << 22;
/// Instruments, samples and patterns in a tracker module.
pub const MODULE_PARTS: usize = 1024;
/// Bytes in a tracker module, and points in all its samples.
pub const MODULE_BYTES: usize = 64 << 20;
/// Rows times channels in a tracker module, with its loops written out.
pub const MODULE_CELLS: usize = 1 << 21;
