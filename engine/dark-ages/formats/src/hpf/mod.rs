//! HPF: one wall strip, 28 pixels wide and of any height.

mod splay;

use lanthorn_core::geometry::Size;
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::Frame;

use crate::bytes::error_at;
use crate::limits;

const MAGIC: [u8; 4] = [0x55, 0xaa, 0x02, 0xff];
const HEADER_BYTES: usize = 8;
const MAX_BYTES: usize = HEADER_BYTES + (Hpf::WIDTH * limits::FRAME_SIDE) as usize;

/// An HPF file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hpf {
    /// Eight bytes that the game ignores. They do not reliably hold the size.
    pub header: [u8; HEADER_BYTES],
    /// Palette indexes, in rows of [`Self::WIDTH`]; 0 is clear. A last, partial row is not drawn.
    pub pixels: Vec<u8>,
    /// Whether it is stored compressed, as most are.
    pub compressed: bool,
    leftover: splay::Leftover,
}

impl Hpf {
    /// The width of every strip: half a ground tile.
    pub const WIDTH: u32 = 28;

    /// A new, compressed file.
    pub fn new(pixels: Vec<u8>) -> Self {
        Self { pixels, compressed: true, ..Self::default() }
    }

    /// Whether the game draws the wall with this id. The others stand for no wall, or for an invisible one.
    pub const fn is_drawn(wall_id: u16) -> bool {
        !matches!(wall_id, 0..=12 | 10_000..=10_012)
    }

    /// Decodes a file.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let too_tall = format_args!("the picture is taller than the limit of {} rows", limits::FRAME_SIDE);
        let stream = bytes.strip_prefix(&MAGIC);
        let (mut pixels, leftover) = match stream {
            Some(stream) => splay::decode(stream, MAX_BYTES).map_err(|error| match error {
                splay::Error::NoEnd => error_at(bytes.len(), "the file ends inside the compressed picture"),
                splay::Error::TooLong { offset } => error_at(MAGIC.len() + offset, too_tall),
            })?,
            None if bytes.len() > MAX_BYTES => return Err(error_at(MAX_BYTES, too_tall)),
            None => (bytes.to_vec(), splay::Leftover::default()),
        };
        let header = *pixels.first_chunk().ok_or_else(|| error_at(bytes.len(), "the file ends inside the header"))?;
        pixels.drain(..HEADER_BYTES);
        Ok(Self { header, pixels, compressed: stream.is_some(), leftover })
    }

    /// Encodes the file.
    pub fn write(&self) -> Result<Vec<u8>, Problem> {
        let plain = [&self.header[..], &self.pixels].concat();
        if plain.len() > MAX_BYTES {
            return Err(Problem::error(format!("the picture is taller than the limit of {} rows", limits::FRAME_SIDE)));
        }
        // A plain file that began with the magic number would be taken for a compressed one.
        if self.compressed || plain.starts_with(&MAGIC) {
            return Ok([&MAGIC[..], &splay::encode(&plain, &self.leftover)].concat());
        }
        Ok(plain)
    }

    /// The size of the picture.
    pub fn size(&self) -> Size {
        Size::new(Self::WIDTH, self.pixels.len() as u32 / Self::WIDTH)
    }

    /// The picture as painters take it.
    pub fn into_frame(self) -> Frame {
        Frame::indexed(self.size(), self.pixels)
    }
}
