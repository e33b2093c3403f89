//! The sizes beyond which a file is refused. All are far above what the game's own files need.

/// Entries in an archive.
pub(crate) const ARCHIVE_ENTRIES: usize = 1 << 20;

/// The width or height of a frame, in pixels.
pub(crate) const FRAME_SIDE: u32 = 8192;

/// The pixels of all frames of one file. Frames may share bytes, so the file's size is no bound.
pub(crate) const PIXELS: usize = 1 << 26;

/// The highest id or palette number in a table.
pub const ID: u32 = 999_999;

/// The width or height of a light mask, in pixels. The largest map needs 15,560.
pub(crate) const LIGHT_MASK_SIDE: u32 = 16_384;

/// The inflated size of a metafile.
pub(crate) const METAFILE_BYTES: usize = 1 << 24;
