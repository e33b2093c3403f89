//! `.dat` archives: a list of names and offsets, then the entries' bytes, uncompressed.
//!
//! [`Index`] reads only the list, for those who then read entries by position. [`Archive`] holds everything, for
//! editing and writing.

mod index;

use std::borrow::Cow;
use std::io::Cursor;

use lanthorn_core::problem::Problem;

pub use self::index::{Index, IndexEntry, RowLayout};
use crate::bytes::Put;
use crate::{limits, text};

/// The most bytes that a new entry's name can have.
pub const NAME_BYTES: usize = 12;

/// A named file in an [`Archive`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry<'a> {
    /// The name, in the letter case that it is stored in.
    pub name: String,
    /// The contents.
    pub data: Cow<'a, [u8]>,
    /// The row after its offset, as it was read: the name, and whatever follows it.
    row: Vec<u8>,
}

impl<'a> Entry<'a> {
    /// A new entry.
    pub fn new(name: impl Into<String>, data: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { name: name.into(), data: data.into(), row: Vec::new() }
    }

    fn row(&self, layout: RowLayout) -> Result<Vec<u8>, Problem> {
        let mut row = self.row.clone();
        row.resize(layout.row_bytes() - 4, 0);
        if self.row.is_empty() || layout.name_in(&row) != self.name {
            let name = text::encode(&self.name)?;
            if name.is_empty() || name.len() > NAME_BYTES || name.contains(&0) {
                return Err(Problem::error(format!("the name `{}` must have 1 to {NAME_BYTES} bytes", self.name)));
            }
            row[..layout.name_bytes()].fill(0);
            row[..name.len()].copy_from_slice(&name);
        }
        Ok(row)
    }
}

/// A whole archive. Its entries borrow from the bytes that it was read from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Archive<'a> {
    /// The entries, in file order, which the game depends on. Names can repeat.
    pub entries: Vec<Entry<'a>>,
    layout: RowLayout,
    /// From the last row's offset to the first entry: a blank name, junk, or nothing.
    after_index: Vec<u8>,
    trailer: Vec<u8>,
}

impl<'a> Archive<'a> {
    /// A new archive, sorted by name as the game's own are.
    pub fn new(mut entries: Vec<Entry<'a>>) -> Self {
        entries.sort_by_cached_key(|entry| entry.name.to_ascii_lowercase());
        let layout = RowLayout::Narrow;
        Self { entries, layout, after_index: vec![0; layout.name_bytes()], trailer: Vec::new() }
    }

    /// Decodes a file.
    pub fn read(bytes: &'a [u8]) -> Result<Self, Problem> {
        let index = Index::read(&mut Cursor::new(bytes))?;
        let (layout, data) = (index.layout(), index.data());
        let rows = bytes[4..].chunks(layout.row_bytes());
        let entries = index.entries().iter().zip(rows).map(|(entry, row)| Entry {
            name: entry.name.clone(),
            data: bytes[entry.offset as usize..][..entry.size as usize].into(),
            row: row[4..].to_vec(),
        });
        Ok(Self {
            entries: entries.collect(),
            layout,
            after_index: bytes[layout.index_bytes(index.entries().len())..data.start as usize].to_vec(),
            trailer: bytes[data.end as usize..].to_vec(),
        })
    }

    /// Encodes the file.
    pub fn write(&self) -> Result<Vec<u8>, Problem> {
        if self.entries.len() > limits::ARCHIVE_ENTRIES {
            return Err(Problem::error(format!("an archive holds at most {} entries", limits::ARCHIVE_ENTRIES)));
        }
        let mut out = Vec::new();
        out.put_len(self.entries.len() + 1, "the number of entries")?;
        let mut offset = self.layout.index_bytes(self.entries.len()) + self.after_index.len();
        for entry in &self.entries {
            out.put_len(offset, "the archive's size")?;
            out.extend(entry.row(self.layout)?);
            offset += entry.data.len();
        }
        out.put_len(offset, "the archive's size")?;
        out.reserve(offset + self.trailer.len() - out.len());
        out.extend(&self.after_index);
        self.entries.iter().for_each(|entry| out.extend_from_slice(&entry.data));
        out.extend(&self.trailer);
        Ok(out)
    }

    /// The first entry with this name, in any letter case.
    pub fn find(&self, name: &str) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
    }

    /// Replaces the contents of the entry with this name where it is, or adds one in its sorted place.
    pub fn put(&mut self, name: &str, data: impl Into<Cow<'a, [u8]>>) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.name.eq_ignore_ascii_case(name)) {
            entry.data = data.into();
            return;
        }
        let key = name.to_ascii_lowercase();
        let place = self.entries.partition_point(|entry| entry.name.to_ascii_lowercase() < key);
        self.entries.insert(place, Entry::new(name, data));
    }
}
