use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Size;
use lanthorn_core::image::Image;

/// A colour whose channels are already multiplied by its alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Premultiplied(pub [u8; 4]);

impl Premultiplied {
    pub(crate) const CLEAR: Self = Self([0; 4]);

    pub(crate) fn alpha(self) -> u8 {
        self.0[3]
    }

    pub(crate) fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|channel| multiply(self.0[channel], other.0[channel])))
    }

    #[inline]
    pub(crate) fn over(self, under: Self) -> Self {
        match self.alpha() {
            255 => self,
            0 => under,
            alpha => self.plus(under.times(Self([255 - alpha; 4]))),
        }
    }

    pub(crate) fn screen(self, under: Self) -> Self {
        self.plus(under.times(Self(self.0.map(|channel| 255 - channel))))
    }

    fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel].saturating_add(other.0[channel])))
    }

    fn straight(self) -> Rgba {
        let [r, g, b, a] = self.0;
        if a == 0 || a == 255 {
            return Rgba::new(r, g, b, a);
        }
        let divide = |channel: u8| ((u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8;
        Rgba::new(divide(r), divide(g), divide(b), a)
    }
}

impl From<Rgba> for Premultiplied {
    #[inline]
    fn from(Rgba { r, g, b, a }: Rgba) -> Self {
        match a {
            255 => Self([r, g, b, a]),
            _ => Self([multiply(r, a), multiply(g, a), multiply(b, a), a]),
        }
    }
}

pub(crate) fn to_image(size: Size, pixels: &[Premultiplied]) -> Image {
    Image::new(size, pixels.iter().map(|pixel| pixel.straight()).collect())
}

/// `a * b / 255`, rounded to nearest.
fn multiply(a: u8, b: u8) -> u8 {
    let product = u32::from(a) * u32::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}
