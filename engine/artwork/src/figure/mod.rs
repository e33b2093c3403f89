//! One jointed person, drawn a layer at a time.

mod body;
mod clothes;
mod gear;
mod skeleton;

pub use self::body::{Build, Hair};
pub use self::clothes::Garment;
pub(crate) use self::gear::Hat;
pub use self::gear::Held;
use self::skeleton::Skeleton;
use crate::motion::Moment;
use crate::ramp::Ramp;
use crate::render::{self, Camera, Model, Picture};

pub(crate) const SHADOW_RADIUS: f32 = 13.;

/// One part of a dressed person. Each is drawn without whatever the body hides of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The body, and its shadow on the ground.
    ShadowedBody,
    /// The body in [`Ramp::Skin`], in underclothes.
    Body,
    /// Eyes and mouth.
    Face,
    /// Hair, in [`Ramp::Dye`].
    Hair(Hair),
    /// Trousers, in [`Ramp::Dye`].
    Trousers,
    /// Boots of this colour.
    Boots(Ramp),
    /// A garment without its sleeves.
    Garment(Garment),
    /// The sleeves of a garment, to be drawn after it.
    Sleeves(Garment),
    /// Something in a hand.
    Held(Held),
}

/// A person at one moment, to hang things on.
struct Figure {
    build: Build,
    bones: Skeleton,
}

impl Figure {
    fn new(build: Build, moment: Moment) -> Self {
        Self { build, bones: Skeleton::at(moment, build.shoulder_reach()) }
    }

    fn add(&self, m: &mut Model, layer: Layer) {
        match layer {
            Layer::ShadowedBody | Layer::Body => self.body(m),
            Layer::Face => self.face(m),
            Layer::Hair(hair) => self.hair(m, hair, Ramp::Dye),
            Layer::Trousers => self.trousers(m, Ramp::Dye.smooth(-0.5)),
            Layer::Boots(ramp) => self.boots(m, ramp),
            Layer::Garment(garment) => self.garment(m, garment),
            Layer::Sleeves(garment) => self.sleeves(m, garment),
            Layer::Held(held) => self.held(m, held),
        }
    }
}

/// Draws one layer, with the person's feet at pixel (0, 0).
pub fn draw(camera: &Camera, build: Build, layer: Layer, moment: Moment) -> Picture {
    let figure = Figure::new(build, moment);
    let model = |layers: &[Layer]| {
        Model::build(0, |m| m.within(moment.facing.frame(), |m| layers.iter().for_each(|&layer| figure.add(m, layer))))
    };
    let hidden_by = match layer {
        Layer::ShadowedBody | Layer::Body => vec![],
        Layer::Sleeves(garment) => vec![Layer::Body, Layer::Garment(garment)],
        _ => vec![Layer::Body],
    };
    let picture = render::sprite(camera, &model(&[layer]), &model(&hidden_by));
    if layer == Layer::ShadowedBody { render::with_shadow(camera, &picture, SHADOW_RADIUS) } else { picture }
}

/// A person whose clothes never change.
pub(crate) struct Villager {
    pub(crate) build: Build,
    pub(crate) hair: (Hair, Ramp),
    pub(crate) has_beard: bool,
    pub(crate) hat: Option<Hat>,
    pub(crate) garment: Garment,
    pub(crate) held: Held,
}

impl Villager {
    pub(crate) fn build(&self, m: &mut Model, moment: Moment) {
        let figure = Figure::new(self.build, moment);
        let (garment, (hair, color)) = (self.garment, self.hair);
        let worn =
            [Layer::Boots(Ramp::Timber), Layer::Garment(garment), Layer::Sleeves(garment), Layer::Held(self.held)];
        [Layer::Body, Layer::Face].into_iter().chain(worn).for_each(|layer| figure.add(m, layer));
        figure.hair(m, hair, color);
        if self.has_beard {
            figure.beard(m, color);
        }
        if let Some(hat) = self.hat {
            figure.hat(m, hat);
        }
    }
}
