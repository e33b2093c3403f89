//! `verdata.mul`: records that take the place of those in other files.

use std::collections::BTreeMap;

use lanthorn_assets::store::{Bytes, Detached};
use lanthorn_core::problem::{Place, Problem};

use super::Files;
use super::fields::{Fields, fit};
use super::records::Record;

/// The file's name.
pub const FILE: &str = "verdata.mul";
const ROW_BYTES: u64 = 20;

/// A file that can be patched, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target(pub u32);

impl Target {
    /// A block of land.
    pub const MAP: Self = Self(0);
    /// A block's statics.
    pub const STATICS: Self = Self(2);
    /// A picture of land or of an item.
    pub const ART: Self = Self(4);
    /// An action in one direction.
    pub const ANIM: Self = Self(6);
    /// A texture.
    pub const TEXTURES: Self = Self(10);
    /// A group of 32 tiles.
    pub(crate) const TILEDATA: Self = Self(30);
    /// A group of 8 animated items.
    pub(crate) const ANIMDATA: Self = Self(31);
    /// A group of 8 hues.
    pub(crate) const HUES: Self = Self(32);
}

#[derive(Clone, Copy)]
struct Row {
    offset: u32,
    length: u32,
    extra: u32,
}

/// The index of a file of patches. Of two for one record, the later wins.
#[derive(Clone)]
pub struct Verdata {
    file: Detached,
    rows: BTreeMap<(Target, u32), Row>,
}

impl Verdata {
    /// A file that patches nothing. Laid over the real one, it switches the patches off.
    pub const EMPTY: [u8; 4] = [0; 4];

    /// The patches among `files`, which need have none.
    pub fn open(files: &mut impl Files) -> Result<Self, Problem> {
        Self::named(files, FILE)
    }

    pub(super) fn named(files: &mut impl Files, name: &str) -> Result<Self, Problem> {
        let none = || Ok(Detached::in_memory(name, Vec::new().into()));
        Self::read(if files.contains(name) { files.detach(name) } else { none() }?)
    }

    /// Reads the index of `file`.
    pub fn read(file: Detached) -> Result<Self, Problem> {
        let mut rows = BTreeMap::new();
        if file.length() > 0 {
            let count = Fields::at(&file.read(0..4)?, 0).u32("the number of patches")?;
            let index = file.read(0..4 + ROW_BYTES * u64::from(count))?;
            let mut fields = Fields::at(&index, 4);
            while !fields.is_at_end() {
                let mut next = || fields.u32("a patch");
                rows.insert((Target(next()?), next()?), Row { offset: next()?, length: next()?, extra: next()? });
            }
        }
        Ok(Self { file, rows })
    }

    /// A whole file of these patches.
    pub fn write(patches: &[(Target, u32, Record)]) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::from(fit::<u32, _>(patches.len(), "the number of patches")?.to_le_bytes());
        let mut offset = 4 + ROW_BYTES as usize * patches.len();
        for (target, number, record) in patches {
            let (start, length) = (fit(offset, "an offset")?, fit(record.bytes.len(), "a length")?);
            bytes.extend([target.0, *number, start, length, record.extra].into_iter().flat_map(u32::to_le_bytes));
            offset += record.bytes.len();
        }
        patches.iter().for_each(|(.., record)| bytes.extend_from_slice(&record.bytes));
        Ok(bytes)
    }

    /// The file and number of each record that is patched, in order.
    pub fn patched(&self) -> impl Iterator<Item = (Target, u32)> {
        self.rows.keys().copied()
    }

    /// The patch for one record. It has no bytes where it takes the record away.
    pub fn get(&self, target: Target, number: u32) -> Result<Option<Record>, Problem> {
        let read = |&Row { offset, length, extra }: &Row| {
            let is_removal = offset == u32::MAX || length.cast_signed() <= 0;
            let part = if is_removal { 0..0 } else { offset.into()..u64::from(offset) + u64::from(length) };
            Ok(Record { bytes: self.file.read(part)?, extra })
        };
        self.rows.get(&(target, number)).map(read).transpose()
    }

    /// The whole of a table, with each patched group at the offset that `offset_of` gives for its number.
    pub(super) fn apply(
        &self,
        target: Target,
        table: &Bytes,
        offset_of: impl Fn(u64) -> u64,
    ) -> Result<Vec<u8>, Problem> {
        let mut table = table.to_vec();
        for (_, number) in self.patched().filter(|patched| patched.0 == target) {
            let Some(patch) = self.get(target, number)? else { continue };
            let [start, end] = [0, 1].map(|next| offset_of(u64::from(number) + next) as usize);
            let group = table.get_mut(start..end).and_then(|group| group.get_mut(..patch.bytes.len()));
            let misfit = || {
                let cause = format!("the patch for group {number} of file {} does not fit that group", target.0);
                Problem::error(cause).about(FILE).at(Place::Offset(self.rows[&(target, number)].offset.into()))
            };
            group.ok_or_else(misfit)?.copy_from_slice(&patch.bytes);
        }
        Ok(table)
    }
}
