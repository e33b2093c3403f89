use std::fs::File;
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;

use lanthorn_core::problem::Problem;
use memmap2::Mmap;

use crate::files::io_problem;

/// The contents of a file or of a part of one, copied or mapped. Cloning is cheap.
#[derive(Clone)]
pub struct Bytes {
    whole: Arc<dyn AsRef<[u8]> + Send + Sync>,
    range: Range<usize>,
}

impl Bytes {
    /// Maps a file that nothing will shorten while it is in use: see [`super::Access::Mapped`].
    #[expect(unsafe_code, reason = "mapping a file")]
    pub fn map(path: &Path) -> Result<Self, Problem> {
        if path.is_dir() {
            return Err(io_problem(path, &std::io::ErrorKind::IsADirectory.into()));
        }
        // SAFETY: the caller's files are ours, which are replaced by renaming, or are needed only for a moment.
        let map = File::open(path).and_then(|file| unsafe { Mmap::map(&file) });
        let map = map.map_err(|error| io_problem(path, &error))?;
        Ok(Self { range: 0..map.len(), whole: Arc::new(map) })
    }

    /// A part of them, without copying. `None` if `range` runs past their end.
    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        self.get(range.clone())?;
        Some(Self {
            whole: Arc::clone(&self.whole),
            range: self.range.start + range.start..self.range.start + range.end,
        })
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self { range: 0..bytes.len(), whole: Arc::new(bytes) }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &(*self.whole).as_ref()[self.range.clone()]
    }
}
