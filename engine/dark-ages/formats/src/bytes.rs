//! Little-endian reading that says where it ran out, and writing that says what did not fit.

use std::fmt::Display;

use lanthorn_core::geometry::Rect;
use lanthorn_core::problem::{Place, Problem};

/// An error at a byte offset.
pub(crate) fn error_at(offset: usize, cause: impl Display) -> Problem {
    Problem::error(cause).at(Place::Offset(offset as u64))
}

/// Reads a file front to back. Each method takes the name of what it reads, for the error.
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }

    pub(crate) fn offset(&self) -> usize {
        self.offset
    }

    /// Everything not yet read.
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    /// Steps over `marker` if it comes next.
    pub(crate) fn skip_if(&mut self, marker: &[u8]) -> bool {
        let found = self.rest().starts_with(marker);
        self.offset += if found { marker.len() } else { 0 };
        found
    }

    pub(crate) fn take(&mut self, count: usize, what: &str) -> Result<&'a [u8], Problem> {
        let rest = self.rest();
        let taken = rest.get(..count).ok_or_else(|| {
            error_at(self.offset, format!("the file ends inside {what}: {count} bytes needed, {} left", rest.len()))
        })?;
        self.offset += count;
        Ok(taken)
    }

    /// A reader of the next `count` records of `size` bytes, which reports the same offsets as this one.
    pub(crate) fn records(&mut self, count: usize, size: usize, what: &str) -> Result<Self, Problem> {
        let offset = self.offset;
        self.take(count.saturating_mul(size), what)?;
        Ok(Self { bytes: &self.bytes[..self.offset], offset })
    }

    pub(crate) fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N], Problem> {
        let bytes = self.take(N, what)?;
        Ok(std::array::from_fn(|index| bytes[index]))
    }

    pub(crate) fn u8(&mut self, what: &str) -> Result<u8, Problem> {
        self.array(what).map(u8::from_le_bytes)
    }

    pub(crate) fn u16(&mut self, what: &str) -> Result<u16, Problem> {
        self.array(what).map(u16::from_le_bytes)
    }

    pub(crate) fn u32(&mut self, what: &str) -> Result<u32, Problem> {
        self.array(what).map(u32::from_le_bytes)
    }

    /// `N` signed 16-bit coordinates.
    pub(crate) fn coordinates<const N: usize>(&mut self, what: &str) -> Result<[i32; N], Problem> {
        let (pairs, _) = self.take(2 * N, what)?.as_chunks();
        Ok(std::array::from_fn(|index| i16::from_le_bytes(pairs[index]).into()))
    }

    /// A rectangle stored as left, top, right, bottom.
    pub(crate) fn rect(&mut self, what: &str) -> Result<Rect, Problem> {
        self.coordinates(what).map(|[left, top, right, bottom]| Rect::new(left, top, right, bottom))
    }
}

/// `value` in the narrower type that a format stores it in.
pub(crate) fn fit<T: TryFrom<V>, V: Copy + Display>(value: V, what: &str) -> Result<T, Problem> {
    T::try_from(value).map_err(|_| Problem::error(format!("{what} is {value}, which this format cannot hold")))
}

/// Appends fields to a file.
pub(crate) trait Put {
    fn put_u16(&mut self, value: u16);
    fn put_u32(&mut self, value: u32);
    /// A length or an offset, in 32 bits.
    fn put_len(&mut self, value: usize, what: &str) -> Result<(), Problem>;
    /// Signed 16-bit coordinates.
    fn put_coordinates(&mut self, values: &[i32]) -> Result<(), Problem>;
}

impl Put for Vec<u8> {
    fn put_u16(&mut self, value: u16) {
        self.extend(value.to_le_bytes());
    }

    fn put_u32(&mut self, value: u32) {
        self.extend(value.to_le_bytes());
    }

    fn put_len(&mut self, value: usize, what: &str) -> Result<(), Problem> {
        fit(value, what).map(|value| self.put_u32(value))
    }

    fn put_coordinates(&mut self, values: &[i32]) -> Result<(), Problem> {
        values
            .iter()
            .try_for_each(|&value| fit(value, "a coordinate").map(|value: i16| self.extend(value.to_le_bytes())))
    }
}
