//! The records of `art.mul` and `texmaps.mul`: pictures of land, items and slopes in 15-bit colour.

use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::image::Image;
use lanthorn_core::problem::Problem;

use super::fields::{Fields, fit};
use super::records::Record;

/// The record of item 0. Those before it are land.
pub(crate) const FIRST_ITEM: u32 = 0x4000;
/// A land tile is a diamond in a square of this size.
pub(crate) const LAND_SIZE: Size = Size::new(44, 44);
/// The widest and the highest picture that is read.
pub(crate) const SIDE_LIMIT: u32 = 2048;

/// Five bits each of red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(u16);

impl Color {
    /// The colour in the low 15 bits.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & 0x7fff)
    }

    /// The nearest to `color`, whatever its alpha.
    pub fn nearest(color: Rgba) -> Self {
        let [red, green, blue] = [color.r, color.g, color.b].map(|channel| (u16::from(channel) * 31 + 127) / 255);
        Self(red << 10 | green << 5 | blue)
    }

    /// Its 15 bits.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Red, green and blue, from 0 to 31.
    pub fn channels(self) -> [u8; 3] {
        [10, 5, 0].map(|shift| (self.0 >> shift & 31) as u8)
    }

    /// The same, opaque, in eight bits a channel.
    pub(crate) fn to_rgba(self) -> Rgba {
        let [red, green, blue] = self.channels().map(|channel| channel << 3 | channel >> 2);
        Rgba::rgb(red, green, blue)
    }

    pub(super) fn to_bytes(self) -> [u8; 2] {
        self.0.to_le_bytes()
    }

    pub(super) fn read_all(bytes: &[u8]) -> impl Iterator<Item = Self> {
        bytes.as_chunks().0.iter().map(|&pair| Self::from_bits(u16::from_le_bytes(pair)))
    }

    pub(super) fn read_array<const N: usize>(fields: &mut Fields<'_>) -> Result<[Self; N], Problem> {
        let mut colors = Self::read_all(fields.take(2 * N, "a list of colours")?);
        Ok(std::array::from_fn(|_| colors.next().unwrap_or_default()))
    }
}

/// Pixels row by row, of which some are clear.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture<Pixel = Color> {
    size: Size,
    pixels: Vec<Option<Pixel>>,
}

impl<Pixel: Copy> Picture<Pixel> {
    /// A picture of `size`. Pixels that `pixels` lacks are clear.
    pub fn new(size: Size, mut pixels: Vec<Option<Pixel>>) -> Self {
        pixels.resize(size.area(), None);
        Self { size, pixels }
    }

    /// Width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every pixel.
    pub fn pixels(&self) -> &[Option<Pixel>] {
        &self.pixels
    }

    /// A clear picture of the size that comes next in `fields`.
    pub(super) fn read_blank(fields: &mut Fields<'_>) -> Result<Self, Problem> {
        let size = Size::new(fields.u16("the width")?.into(), fields.u16("the height")?.into());
        check_size(size).map_err(|problem| fields.error(problem.cause))?;
        Ok(Self::new(size, Vec::new()))
    }

    pub(super) fn write_size(&self, bytes: &mut Vec<u8>) -> Result<(), Problem> {
        check_size(self.size)?;
        bytes.extend([self.size.width, self.size.height].into_iter().flat_map(|side| (side as u16).to_le_bytes()));
        Ok(())
    }

    /// Sets pixels from `start` rightwards. As in the game, those outside the picture are not shown.
    pub(super) fn paint(&mut self, start: Point, run: impl Iterator<Item = Pixel>) {
        for (x, pixel) in (start.x..self.size.width as i32).zip(run) {
            if let Some(index) = self.size.index_of(Point::new(x, start.y)) {
                self.pixels[index] = Some(pixel);
            }
        }
    }

    /// The stretches of row `y` that are not clear, each with its first column.
    pub(super) fn runs(&self, y: usize) -> impl Iterator<Item = (usize, Vec<Pixel>)> {
        let (width, mut x) = (self.size.width as usize, 0);
        let stretches = self.pixels[y * width..][..width].chunk_by(|a, b| a.is_some() == b.is_some());
        stretches.filter_map(move |stretch| {
            x += stretch.len();
            Some((x - stretch.len(), stretch.iter().copied().collect::<Option<_>>()?))
        })
    }
}

impl Picture {
    /// The nearest to `image`. What is less than half opaque is clear.
    pub fn from_image(image: &Image) -> Self {
        Self::new(image.size(), image.pixels().iter().map(|&it| (it.a >= 128).then(|| Color::nearest(it))).collect())
    }

    /// The same in eight bits a channel.
    pub fn to_image(&self) -> Image {
        Image::new(self.size, self.pixels.iter().map(|pixel| pixel.map_or(Rgba::CLEAR, Color::to_rgba)).collect())
    }
}

fn check_size(size: Size) -> Result<(), Problem> {
    match size.width.max(size.height) > SIDE_LIMIT {
        true => Err(Problem::error(format!("a picture of {size} is beyond the limit of {SIDE_LIMIT} a side"))),
        false => Ok(()),
    }
}

/// The first point and the length of each row of the diamond.
fn diamond_rows() -> impl Iterator<Item = (Point, usize)> {
    (0..44).map(|y: i32| {
        let half = (y + 1).min(44 - y);
        (Point::new(22 - half, y), 2 * half as usize)
    })
}

/// Decodes a land tile.
pub fn read_land(bytes: &[u8]) -> Result<Picture, Problem> {
    let (mut fields, mut picture) = (Fields::at(bytes, 0), Picture::new(LAND_SIZE, Vec::new()));
    for (start, length) in diamond_rows() {
        picture.paint(start, Color::read_all(fields.take(2 * length, "a land tile")?));
    }
    Ok(picture)
}

/// Encodes the diamond of a land tile. What is clear inside it becomes black.
pub fn write_land(picture: &Picture) -> Result<Record, Problem> {
    if picture.size != LAND_SIZE {
        return Err(Problem::error(format!("a land tile is {LAND_SIZE}, and this is {}", picture.size)));
    }
    let row = |(start, length): (Point, usize)| &picture.pixels[(start.y * 44 + start.x) as usize..][..length];
    Ok(opaque_bytes(diamond_rows().flat_map(row)).into())
}

/// Decodes an item. It stands on the middle of its bottom edge, at the bottom corner of its tile.
pub fn read_item(bytes: &[u8]) -> Result<Picture, Problem> {
    let mut header = Fields::at(bytes, 4);
    let mut picture = Picture::read_blank(&mut header)?;
    let Size { width, height } = picture.size;
    for y in 0..height as i32 {
        let start = 8 + 2 * (height as usize + usize::from(header.u16("the table of rows")?));
        let (mut row, mut x) = (Fields::at(bytes, start), 0);
        while x < width as i32 {
            let (gap, length) = (row.u16("a row")?, row.u16("a row")?);
            if (gap, length) == (0, 0) {
                break;
            }
            x += i32::from(gap);
            picture.paint(Point::new(x, y), Color::read_all(row.take(2 * usize::from(length), "a row")?));
            x += i32::from(length);
        }
    }
    Ok(picture)
}

/// Encodes an item.
pub fn write_item(picture: &Picture) -> Result<Record, Problem> {
    let (mut bytes, mut words) = (vec![0; 4], Vec::<u16>::new());
    picture.write_size(&mut bytes)?;
    for y in 0..picture.size.height as usize {
        bytes.extend(fit::<u16, _>(words.len(), "the number of words before a row")?.to_le_bytes());
        let mut end = 0;
        for (x, run) in picture.runs(y) {
            words.extend([(x - end) as u16, run.len() as u16]);
            words.extend(run.iter().map(|color| color.bits()));
            end = x + run.len();
        }
        words.extend([0, 0]);
    }
    bytes.extend(words.into_iter().flat_map(u16::to_le_bytes));
    Ok(bytes.into())
}

/// Decodes a texture, which is 64 or 128 pixels square.
pub fn read_texture(bytes: &[u8]) -> Result<Picture, Problem> {
    let side = if bytes.len() >= 2 * 128 * 128 { 128 } else { 64 };
    let size = Size::new(side, side);
    Ok(Picture::new(
        size,
        Color::read_all(Fields::at(bytes, 0).take(2 * size.area(), "a texture")?).map(Some).collect(),
    ))
}

/// Encodes a texture. What is clear becomes black.
pub fn write_texture(picture: &Picture) -> Result<Record, Problem> {
    let extra = match picture.size {
        Size { width: 64, height: 64 } => 0,
        Size { width: 128, height: 128 } => 1,
        size => return Err(Problem::error(format!("a texture is 64x64 or 128x128, and this is {size}"))),
    };
    Ok(Record { bytes: opaque_bytes(&picture.pixels).into(), extra })
}

fn opaque_bytes<'a>(pixels: impl IntoIterator<Item = &'a Option<Color>>) -> Vec<u8> {
    pixels.into_iter().flat_map(|pixel| pixel.unwrap_or_default().to_bytes()).collect()
}
