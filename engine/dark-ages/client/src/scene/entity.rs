//! Everything that stands on the map, in the order of drawing.

use dark_ages_protocol::types::Direction;
use lanthorn_assets::placeholder::Shape;
use lanthorn_core::clock::Time;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::scene::{Origin, Quad};

use super::stage::{Stage, standing_on};
use super::{creature, figure};
use crate::art::Item;
use crate::iso;
use crate::world::{Body, Entity, Form, Visit};

/// No sprite reaches further from its feet than this.
const REACH: i32 = 256;

/// One entity's quads.
pub(super) struct Drawn<'a> {
    pub entity: &'a Entity,
    pub id: u32,
    pub is_hero: bool,
    pub depth: i32,
    pub feet: Point,
    pub quads: Vec<Quad>,
}

impl Drawn<'_> {
    pub(super) fn bounds(&self) -> Rect {
        self.quads.iter().map(Quad::bounds).fold(Rect::default(), Rect::union)
    }
}

/// How an entity stands at this moment.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub id: u32,
    /// On screen.
    pub feet: Point,
    direction: Direction,
    /// How far through a step it is, from 0 to 1.
    pub stride: Option<f32>,
}

impl Pose {
    /// The art has only two facings, up and right. Down and left are their mirror images.
    pub(super) fn faces_us(self) -> bool {
        matches!(self.direction, Direction::Right | Direction::Down)
    }

    pub(super) fn turned(self, quad: Quad) -> Quad {
        if matches!(self.direction, Direction::Down | Direction::Left) { quad.mirrored(self.feet.x) } else { quad }
    }

    pub(super) fn origin(self, layer: &'static str) -> Origin {
        Origin::Entity { id: self.id, layer }
    }
}

/// Back to front. At one depth items come first, then players, then creatures.
pub(super) fn draw_all<'a>(stage: Stage<'_>, visit: &'a Visit) -> Vec<Drawn<'a>> {
    let hero = visit.hero.confirmed.map(|_| (visit.hero.id.map_or(0, |id| *id), &visit.hero.entity, true));
    let everyone = visit.entities.iter().map(|(id, entity)| (*id, entity, false)).chain(hero);
    let Rect { left, top, right, bottom } = stage.view;
    let near = Rect::new(left - REACH, top - REACH, right + REACH, bottom + REACH);
    let in_view = everyone.filter(|(_, entity, _)| near.contains(iso::centre_of(entity.body.tile)));

    let mut drawn: Vec<Drawn<'a>> = in_view.map(|(id, entity, is_hero)| draw(stage, id, entity, is_hero)).collect();
    drawn.sort_by_key(|drawn| {
        let rank = match *drawn.entity.form {
            Form::Item { .. } => 0,
            Form::Aisling { .. } => 1,
            Form::Creature { .. } => 2,
        };
        (drawn.depth, rank, drawn.feet.y)
    });
    drawn
}

pub(super) fn feet_in_world(body: &Body, time: Time) -> Point {
    let here = iso::centre_of(body.tile);
    let Some((from, progress)) = body.stride_at(time) else { return here };
    // Two pixels across for each one down, so that the walker does not wobble about the diagonal.
    let (whole, rows_left) = (iso::centre_of(from) - here, ((1.0 - progress) * iso::HALF_TILE.y as f32).round() as i32);
    here + Point::new(whole.x.signum() * 2 * rows_left, whole.y.signum() * rows_left)
}

fn draw<'a>(stage: Stage<'_>, id: u32, entity: &'a Entity, is_hero: bool) -> Drawn<'a> {
    let (body, stride) = (&entity.body, entity.body.stride_at(stage.time));
    let feet = stage.screen_from_world(feet_in_world(body, stage.time));
    let pose = Pose { id, feet, direction: body.direction, stride: stride.map(|(_, progress)| progress) };
    let quads = match &*entity.form {
        Form::Aisling { disguise: Some(sprite), .. } | Form::Creature { sprite, .. } => {
            Vec::from_iter(creature::draw(stage, *sprite, pose))
        }
        Form::Aisling { look, .. } => look.iter().flat_map(|look| figure::draw(stage, look, pose)).collect(),
        Form::Item { sprite, dye } => Vec::from_iter(item(stage, Item { sprite: *sprite, dye: *dye }, pose)),
    };
    // Between two tiles it belongs to the nearer one, or the walls beside the farther one would cut through it.
    let depth = iso::depth_of(body.tile).max(stride.map_or(i32::MIN, |(from, _)| iso::depth_of(from)));
    Drawn { entity, id, is_hero, depth, feet, quads }
}

fn item(stage: Stage<'_>, item: Item, pose: Pose) -> Option<Quad> {
    let centred = |size: Size| standing_on(pose.feet + Point::new(0, size.height as i32 / 2), size);
    match stage.assets.get(&item).as_deref() {
        Some((frame, palette)) => {
            Some(Quad::upright(frame, Some(palette), centred(frame.size()).corner(), pose.origin("item")))
        }
        None => stage.placeholder(
            Shape::Box,
            centred(Size::new(26, 17)),
            format!("item {}", item.sprite),
            pose.origin("item"),
        ),
    }
}
