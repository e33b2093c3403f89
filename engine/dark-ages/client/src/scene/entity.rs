//! Everything that stands on the map, in the order of drawing.

use std::time::Duration;

use dark_ages_formats::table::GroundAttributes;
use dark_ages_protocol::types::Direction;
use lanthorn_assets::placeholder::Shape;
use lanthorn_core::clock::Time;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::scene::{Origin, Quad, bounds_of};
use lanthorn_core::state::Timed;

use super::figure::Figure;
use super::sight::Sight;
use super::stage::{Stage, standing_on};
use super::{creature, figure};
use crate::art::Item;
use crate::iso;
use crate::world::{Aisling, Body, Entity, Form, Gesture};

/// No sprite reaches further from its feet than this.
const REACH: i32 = 256;
const HIT_REACH: i32 = 18;
/// How far above a player's feet things float over its head.
pub(super) const PLAYER_HEIGHT: i32 = 64;

/// An entity with its place in the scene.
pub(super) struct Placed<'a> {
    pub entity: &'a Entity,
    pub id: u32,
    pub is_hero: bool,
    /// When it was removed. It is dissolving or gone.
    pub departed_at: Option<Time>,
    pub depth: i32,
    /// On screen.
    pub feet: Point,
    /// Set if it is seen through.
    pub opacity: Option<u8>,
    /// What it covers on screen, once it has been drawn.
    pub bounds: Rect,
    ground: GroundAttributes,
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
    /// Its last movement, unless it has walked since.
    pub gesture: Option<Timed<Gesture>>,
}

impl Pose {
    /// Of someone who is not in the world.
    pub(super) fn standing(feet: Point, direction: Direction) -> Self {
        Self { id: 0, feet, direction, stride: None, gesture: None }
    }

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

/// Back to front. At one depth items come first, then players, then creatures, then the dying.
pub(super) fn place_all<'a>(sight: &Sight<'a>) -> Vec<Placed<'a>> {
    let visit = sight.visit;
    let present = visit.everyone().map(|(id, entity)| (id, entity, None));
    let departed = visit.departed.iter().filter(|gone| !visit.entities.contains_key(&gone.value.0));
    let everyone = present.chain(departed.map(|gone| (gone.value.0, &gone.value.1, Some(gone.since))));
    let Rect { left, top, right, bottom } = sight.stage.view;
    let near = Rect::new(left - REACH, top - REACH, right + REACH, bottom + REACH);
    let in_view = everyone.filter(|(_, entity, _)| near.contains(iso::centre_of(entity.body.tile)));

    let mut placed =
        Vec::from_iter(in_view.map(|(id, entity, departed_at)| Placed::new(sight, id, entity, departed_at)));
    placed.sort_by_cached_key(|placed| {
        let rank = match *placed.entity.form {
            Form::Item { .. } => 0,
            Form::Aisling(_) => 1,
            Form::Creature { .. } => 2,
        };
        (placed.depth, placed.departed_at.is_some(), rank, placed.feet.y)
    });
    placed
}

/// Of those that have been drawn under `pointer`, the one in front.
pub(super) fn under<'a, 'b>(drawn: &'b [Placed<'a>], pointer: Point) -> Option<&'b Placed<'a>> {
    drawn.iter().rfind(|drawn| drawn.is_there() && drawn.hit_box().contains(pointer))
}

pub(super) fn feet_in_world(body: &Body, time: Time) -> Point {
    let here = iso::centre_of(body.tile);
    let Some((from, progress)) = body.stride_at(time) else { return here };
    // Two pixels across for each one down, so that the walker does not wobble about the diagonal.
    let (whole, rows_left) = (iso::centre_of(from) - here, ((1.0 - progress) * iso::HALF_TILE.y as f32).round() as i32);
    here + Point::new(whole.x.signum() * 2 * rows_left, whole.y.signum() * rows_left)
}

impl<'a> Placed<'a> {
    fn new(sight: &Sight<'_>, id: u32, entity: &'a Entity, departed_at: Option<Time>) -> Self {
        let (body, time) = (&entity.body, departed_at.unwrap_or(sight.stage.time));
        let stride = body.stride_at(time);
        // The ground changes under a walker halfway through the step.
        let stood_on = stride.filter(|(_, progress)| *progress < 0.5).map_or(body.tile, |(from, _)| from);
        let look = if let Form::Aisling(aisling) = &*entity.form { aisling.look.as_ref() } else { None };
        Self {
            entity,
            id,
            is_hero: std::ptr::eq(entity, &sight.visit.hero.entity),
            departed_at,
            // Between two tiles it belongs to the nearer one, or the walls beside the farther one would cut through it.
            depth: iso::depth_of(body.tile).max(stride.map_or(i32::MIN, |(from, _)| iso::depth_of(from))),
            feet: sight.stage.screen_from_world(feet_in_world(body, time)),
            opacity: look.and_then(|look| figure::opacity(sight.stage.tuning, look)),
            bounds: Rect::default(),
            ground: sight.floor.as_ref().map(|floor| floor.ground(stood_on)).unwrap_or_default(),
        }
    }

    /// Whether it has been drawn, and has not been removed.
    pub(super) fn is_there(&self) -> bool {
        self.departed_at.is_none() && !self.bounds.is_empty()
    }

    /// Where a click picks it. It is narrow, or a long weapon would take the clicks of those beside it.
    pub(super) fn hit_box(&self) -> Rect {
        self.bounds.intersection(Rect { left: self.feet.x - HIT_REACH, right: self.feet.x + HIT_REACH, ..self.bounds })
    }

    /// From its feet to where things float over it.
    pub(super) fn height(&self, stage: Stage<'_>) -> i32 {
        self.entity.form.creature_sprite().map_or(PLAYER_HEIGHT, |sprite| creature::height(stage, sprite))
    }

    /// Adds its quads to `quads`.
    pub(super) fn draw(&mut self, stage: Stage<'_>, quads: &mut Vec<Quad>) {
        let first = quads.len();
        // What has been removed stays as it was at that moment.
        self.draw_whole(Stage { time: self.departed_at.unwrap_or(stage.time), ..stage }, quads);
        self.bounds = bounds_of(&quads[first..]);
        if let Some(departed_at) = self.departed_at {
            let length = Duration::from_millis(stage.tuning.dissolve_ms.into());
            let (whole, progress) = (quads.split_off(first), stage.time.since(departed_at).div_duration_f32(length));
            quads.extend(whole.iter().filter(|_| progress < 1.0).flat_map(|quad| creature::dissolved(quad, progress)));
        }
        if self.ground.paint_height > 0 && !self.ground.deep_water {
            // An item lies across the middle of its tile.
            let bottom = if matches!(*self.entity.form, Form::Item { .. }) { self.bounds.bottom } else { self.feet.y };
            let dry = quads.split_off(first);
            quads.extend(dry.into_iter().flat_map(|quad| wading(quad, bottom, self.ground)));
        }
    }

    fn draw_whole(&self, stage: Stage<'_>, quads: &mut Vec<Quad>) {
        let (&Self { entity, id, feet, .. }, body) = (self, &self.entity.body);
        let stride = body.stride_at(stage.time).map(|(_, progress)| progress);
        let is_current = |it: &Timed<Gesture>| body.last_step.is_none_or(|(_, at)| at <= it.since);
        let gesture = entity.gesture.map(|gesture| *gesture).filter(is_current);
        let pose = Pose { id, feet, direction: body.direction, stride, gesture };
        match (&*entity.form, entity.form.creature_sprite()) {
            (_, Some(sprite)) => quads.extend(creature::draw(stage, sprite, pose)),
            (Form::Aisling(Aisling { look: Some(look), .. }), _) => {
                Figure::new(stage, look, pose, entity.emote.map(|emote| *emote)).draw(self.ground.deep_water, quads)
            }
            (Form::Item { sprite, dye }, _) => quads.extend(item(stage, Item { sprite: *sprite, dye: *dye }, pose)),
            _ => {}
        }
    }
}

/// `quad` above the water line, and below it in the water's colour. It keeps its place in the order of drawing.
fn wading(quad: Quad, bottom: i32, ground: GroundAttributes) -> impl Iterator<Item = Quad> {
    let (whole, line) = (quad.bounds(), bottom.saturating_sub_unsigned(ground.paint_height));
    let below = Quad { wash: ground.color, ..quad.clone() }.clipped(Rect { top: line, ..whole });
    [quad.clipped(Rect { bottom: line, ..whole }), below].into_iter().filter(|part| !part.bounds().is_empty())
}

fn item(stage: Stage<'_>, item: Item, pose: Pose) -> Option<Quad> {
    let centred = |size: Size| standing_on(pose.feet + Point::new(0, size.height as i32 / 2), size);
    let origin = pose.origin("item");
    match stage.assets.get(&item).as_deref() {
        Some((frame, palette)) => Some(Quad::upright(frame, Some(palette), centred(frame.size()).corner(), origin)),
        None => stage.placeholder(Shape::Box, centred(Size::new(26, 17)), format!("item {}", item.sprite), origin),
    }
}
