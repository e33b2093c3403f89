//! A player's figure, as one quad for each layer. Nothing is composited, so no cache key can be incomplete.

use std::sync::Arc;

use dark_ages_protocol::server::Look;
use dark_ages_protocol::types::{BodySprite, Motion, RestPosition};
use lanthorn_assets::placeholder::Shape;
use lanthorn_core::color::Palette;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::scene::Quad;
use lanthorn_core::sprite::Cel;
use lanthorn_core::state::Timed;

use super::entity::Pose;
use super::motion;
use super::stage::{Stage, standing_on};
use crate::art::{Emotes, FigureLayer, LayerArt, LayerColors, Moves, Outfit, Resting, Worn, is_ghost, sex_of, skin_of};
use crate::tuning::{self, Tuning};

/// Where the feet are on a layer's canvas. Weapons and accessories have a wider canvas.
const FEET: Point = Point::new(28, 70);
const FEET_ON_WIDE_CANVAS: Point = Point::new(55, 70);
/// Each facing has a standing frame and then four of walking.
pub(crate) const FRAMES_A_FACING: usize = 5;
/// The body that is only a head above water.
const SWIMMER: u16 = 5;

pub(crate) fn feet_on_canvas(letter: char) -> Point {
    if matches!(letter, 'w' | 'p' | 'c' | 'g') { FEET_ON_WIDE_CANVAS } else { FEET }
}

/// How much shows of a figure that is seen through.
pub(super) fn opacity(tuning: &Tuning, look: &Look) -> Option<u8> {
    let percent =
        is_ghost(look).then_some(tuning.ghost_opacity).or(look.is_transparent.then_some(tuning.transparent_opacity));
    percent.map(tuning::opacity)
}

pub(super) struct Figure<'a> {
    stage: Stage<'a>,
    look: &'a Look,
    pose: Pose,
    /// The frame of the face that it makes.
    emote: Option<usize>,
}

impl<'a> Figure<'a> {
    pub(super) fn new(stage: Stage<'a>, look: &'a Look, pose: Pose, emote: Option<Timed<Motion>>) -> Self {
        let emote = emote.filter(|_| pose.faces_us());
        Self {
            stage,
            look,
            pose,
            emote: emote.and_then(|it| motion::emote_frame(it, stage.tuning.emote_ms, stage.time)),
        }
    }

    /// Where the art for swimming or resting is missing, which is reported, the figure stands.
    pub(super) fn draw(&self, is_in_deep_water: bool, quads: &mut Vec<Quad>) {
        let swims = is_in_deep_water || matches!(self.look.body_sprite, BodySprite::MaleHead | BodySprite::FemaleHead);
        match if swims { self.swimming() } else { self.resting() } {
            Some(whole) => quads.push(whole),
            None => self.layered(quads),
        }
    }

    fn layered(&self, quads: &mut Vec<Quad>) {
        let (assets, faces_us) = (self.stage.assets, self.pose.faces_us());
        let outfit = |moves| assets.get(&Outfit { look: self.look.clone(), faces_us, moves });
        let gesture = self.pose.gesture.and_then(|gesture| motion::body_frame(gesture, faces_us, self.stage.time));
        let moving = gesture.and_then(|(moves, frame)| Some((outfit(moves).filter(|it| !it.lacks_moves)?, frame)));
        let walking = self.pose.stride.map_or(0, |progress| 1 + (progress * (FRAMES_A_FACING - 1) as f32) as usize);
        let standing = || Some((outfit(Moves::Walking)?, usize::from(faces_us) * FRAMES_A_FACING + walking));
        let Some((outfit, frame)) = moving.or_else(standing) else { return };

        let (behind, in_front) = outfit.layers.split_at(outfit.behind_emote);
        quads.extend(behind.iter().filter_map(|worn| self.layer(worn, frame)));
        quads.extend(self.face_made());
        quads.extend(in_front.iter().filter_map(|worn| self.layer(worn, frame)));
        if !outfit.missing.is_empty() {
            quads.extend(self.tag(&outfit.missing, outfit.layers.is_empty()));
        }
    }

    fn layer(&self, Worn { letter, art }: &Worn, frame: usize) -> Option<Quad> {
        let cel = match art.idle.as_ref().filter(|_| self.pose.stride.is_none()) {
            Some(idle) => {
                let count = idle.cels.len() / 2;
                idle.cels.get(usize::from(self.pose.faces_us()) * count + self.idle_step() % count)
            }
            None => art.sprite.cels.get(frame),
        };
        Some(self.place(cel?, Some(&art.palette), feet_on_canvas(*letter), layer_name(*letter)))
    }

    fn face_made(&self) -> Option<Quad> {
        let (frame, emotes) = (self.emote?, self.stage.assets.get(&Emotes(skin_of(self.look)))?);
        Some(self.place(emotes.0.cels.get(frame)?, Some(&emotes.1), FEET, "emote"))
    }

    fn resting(&self) -> Option<Quad> {
        let position = Some(self.look.rest_position).filter(|it| *it != RestPosition::None)?.number();
        let frame_of = |is_emoting, frame: usize| {
            let art = self.stage.assets.get(&Resting { sex: sex_of(self.look), position, is_emoting })?;
            Some(self.place(art.0.cels.get(frame)?, art.1.as_ref(), FEET, "resting"))
        };
        self.emote.and_then(|frame| frame_of(true, frame)).or_else(|| frame_of(false, self.pose.faces_us().into()))
    }

    /// A swimmer never keeps still, so each facing's standing frame is left out.
    fn swimming(&self) -> Option<Quad> {
        let (sex, colors) = (sex_of(self.look), LayerColors::Dye(0));
        let art =
            self.stage.assets.get(&FigureLayer { sex, letter: 'b', number: SWIMMER, colors, moves: Moves::Walking })?;
        let LayerArt { sprite, palette, .. } = art.as_ref().as_ref()?;
        let count = sprite.cels.len() / 2;
        let strokes = count.checked_sub(1).filter(|strokes| *strokes > 0)?;
        let stroke =
            self.pose.stride.map_or(self.idle_step(), |progress| (progress * strokes as f32) as usize) % strokes;
        let cel = sprite.cels.get(usize::from(self.pose.faces_us()) * count + 1 + stroke)?;
        // Its canvas is of no fixed width, so it is centred on the widest frame.
        let width = sprite.cels.iter().map(|cel| cel.offset.x.max(0) + cel.frame.size().width as i32).max()?;
        Some(self.place(cel, Some(palette), Point::new(width / 2, FEET.y), "swimmer"))
    }

    fn idle_step(&self) -> usize {
        (self.stage.time.millis() / u64::from(self.stage.tuning.idle_frame_ms)) as usize
    }

    fn place(&self, cel: &Cel, palette: Option<&Arc<Palette>>, feet: Point, layer: &'static str) -> Quad {
        let corner = self.pose.feet - feet + cel.offset;
        self.pose.turned(Quad::upright(&cel.frame, palette, corner, self.pose.origin(layer)))
    }

    /// A figure that is mostly there wears a tag at its side. One that is not is all placeholder.
    fn tag(&self, missing: &[String], is_all: bool) -> Option<Quad> {
        let (feet, tag) = (self.pose.feet, Size::new(24, 6 * missing.len() as u32 + 5));
        let place = match is_all {
            true => standing_on(feet, Size::new(26, tag.height.max(54))),
            false => standing_on(feet + Point::new(24, -20), tag),
        };
        self.stage.placeholder(Shape::Box, place, missing.join(" "), self.pose.origin("missing layers"))
    }
}

fn layer_name(letter: char) -> &'static str {
    match letter {
        'b' => "body",
        'm' => "skin",
        'o' => "face",
        'n' => "pants",
        'l' => "boots",
        'h' | 'e' | 'f' => "head",
        'u' | 'i' => "armour",
        'a' | 'j' => "sleeves",
        'w' | 'p' => "weapon",
        's' => "shield",
        _ => "accessory",
    }
}
