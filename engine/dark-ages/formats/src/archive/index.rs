//! The list at the start of an archive.

use std::collections::HashMap;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use lanthorn_core::problem::Problem;

use crate::bytes::{Reader, error_at};
use crate::{limits, text};

/// How wide an index's rows are. The file does not say, so each is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowLayout {
    /// 17 bytes: an offset and a name. All of the 7.41 client's archives.
    Narrow,
    /// 36 bytes: an offset, a name and 20 unknown bytes.
    Wide,
}

impl RowLayout {
    /// The bytes of one row.
    pub(crate) const fn row_bytes(self) -> usize {
        match self {
            Self::Narrow => 17,
            Self::Wide => 36,
        }
    }

    pub(super) const fn name_bytes(self) -> usize {
        match self {
            Self::Narrow => 13,
            Self::Wide => 12,
        }
    }

    /// The count, the rows, and the offset at which the last entry ends.
    pub(super) const fn index_bytes(self, entries: usize) -> usize {
        4 + entries * self.row_bytes() + 4
    }

    /// The name in a row whose offset has been taken off.
    pub(super) fn name_in(self, row: &[u8]) -> String {
        let field = &row[..self.name_bytes()];
        text::decode(field.split(|&byte| byte == 0).next().unwrap_or(field)).into_owned()
    }
}

/// Where one entry is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexEntry {
    /// The name, in the letter case that it is stored in.
    pub name: String,
    /// From the start of the archive.
    pub offset: u64,
    /// In bytes.
    pub size: u64,
}

/// An archive's list of entries. Every entry lies inside the file as it was when this was read.
#[derive(Clone, Debug)]
pub struct Index {
    entries: Vec<IndexEntry>,
    by_lowercase_name: HashMap<String, usize>,
    layout: RowLayout,
    data: Range<u64>,
    file_bytes: u64,
}

impl Index {
    /// Reads the list, and nothing else, from the start of `file`.
    pub fn read(file: &mut (impl Read + Seek)) -> Result<Self, Problem> {
        let file_bytes = file.seek(SeekFrom::End(0)).map_err(Problem::error)?;
        let mut read_start = |length: usize| {
            let mut bytes = vec![0; file_bytes.min(length as u64) as usize];
            file.rewind().and_then(|()| file.read_exact(&mut bytes)).map_err(Problem::error)?;
            Ok::<_, Problem>(bytes)
        };
        let not_an_archive = |cause: String| error_at(0, format!("not an archive, or a cut one: {cause}"));

        let start = read_start(8)?;
        let mut start = Reader::new(&start);
        let (Ok(rows), Ok(first_offset)) = (start.u32("the count"), start.u32("the first row")) else {
            return Err(not_an_archive(format!("it has only {file_bytes} bytes")));
        };
        if rows == u32::MAX {
            return Err(error_at(0, "this is an extended (compressed) archive, which is not supported"));
        }
        let Some(count) = (rows as usize).checked_sub(1).filter(|&count| count <= limits::ARCHIVE_ENTRIES) else {
            let limit = limits::ARCHIVE_ENTRIES + 1;
            return Err(not_an_archive(format!("it starts with a count of {rows}, which is not in 1 to {limit}")));
        };
        let has_room =
            |layout: RowLayout| (layout.index_bytes(count) as u64..=file_bytes).contains(&first_offset.into());
        if !has_room(RowLayout::Narrow) {
            let cause = format!("{count} entries cannot start at byte {first_offset} of {file_bytes}");
            return Err(not_an_archive(cause));
        }

        let mut read_as =
            |layout: RowLayout| Self::parse(&read_start(layout.index_bytes(count))?, count, layout, file_bytes);
        read_as(RowLayout::Narrow)
            .or_else(|problem| if has_room(RowLayout::Wide) { read_as(RowLayout::Wide) } else { Err(problem) })
    }

    fn parse(bytes: &[u8], count: usize, layout: RowLayout, file_bytes: u64) -> Result<Self, Problem> {
        let mut rows = Reader::new(bytes);
        rows.u32("the count")?;
        let first = u64::from(rows.u32("the index")?);
        let (mut entries, mut by_lowercase_name) = (Vec::with_capacity(count), HashMap::with_capacity(count));
        let mut offset = first;
        for number in 0..count {
            let name = layout.name_in(rows.take(layout.row_bytes() - 4, "the index")?);
            let (place, end) = (rows.offset(), u64::from(rows.u32("the index")?));
            if !(offset..=file_bytes).contains(&end) {
                let cause = format!("entry {name:?} runs from byte {offset} to {end}, in a file of {file_bytes}");
                return Err(error_at(place, cause));
            }
            by_lowercase_name.entry(name.to_ascii_lowercase()).or_insert(number);
            entries.push(IndexEntry { name, offset, size: end - offset });
            offset = end;
        }
        Ok(Self { entries, by_lowercase_name, layout, data: first..offset, file_bytes })
    }

    /// The entries, in file order. Names can repeat.
    pub fn entries(&self) -> &[IndexEntry] {
        &self.entries
    }

    /// The first entry with this name, in any letter case.
    pub fn find(&self, name: &str) -> Option<&IndexEntry> {
        self.by_lowercase_name.get(&name.to_ascii_lowercase()).map(|&number| &self.entries[number])
    }

    /// How wide the rows are.
    pub fn layout(&self) -> RowLayout {
        self.layout
    }

    /// How many unused bytes follow the last entry.
    pub fn trailer_bytes(&self) -> u64 {
        self.file_bytes - self.data.end
    }

    /// Where the entries' bytes are.
    pub(super) fn data(&self) -> Range<u64> {
        self.data.clone()
    }
}
