//! Spells and blows, on tiles and on entities.

use std::time::Duration;

use lanthorn_assets::placeholder::Shape;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::scene::{Origin, Quad};
use lanthorn_core::state::Timed;

use super::entity::Placed;
use super::sight::Sight;
use super::stage::{Stage, standing_on};
use crate::art::EffectAnimation;
use crate::iso;
use crate::world::Effect;

/// Where neither the art nor the packet gives one.
const USUAL_FRAME_MS: u32 = 50;
const MISSING_FOR: Duration = Duration::from_secs(1);
/// Numbers from this one are missiles, which are in another kind of file and are not drawn.
pub(super) const FIRST_MISSILE: u16 = 10_000;

/// The frame of each effect that is playing, with its depth, back to front.
pub(super) fn draw_all(sight: &Sight<'_>, drawn: &[Placed<'_>]) -> Vec<(i32, Quad)> {
    let stage = sight.stage;
    let on_tiles = sight.visit.place.effects.iter().map(|(tile, effect)| {
        (iso::depth_of(*tile), effect, stage.centre_on_screen(*tile), Origin::Tile { tile: *tile, layer: "effect" })
    });
    let on_entities = drawn.iter().flat_map(|it| {
        it.entity
            .effects
            .iter()
            .map(|effect| (it.depth, effect, it.feet, Origin::Entity { id: it.id, layer: "effect" }))
    });
    let playing = on_tiles.chain(on_entities).filter(|(_, effect, ..)| effect.value.number < FIRST_MISSILE);
    let mut quads = Vec::from_iter(
        playing.filter_map(|(depth, effect, feet, origin)| Some((depth, draw(stage, effect, feet, origin)?))),
    );
    quads.sort_by_key(|(depth, _)| *depth);
    quads
}

pub(super) fn draw(stage: Stage<'_>, effect: &Timed<Effect>, feet: Point, origin: Origin) -> Option<Quad> {
    let (Effect { number, frame_ms, .. }, age) = (effect.value, effect.age(stage.time));
    let Some(art) = stage.assets.get(&EffectAnimation(number)) else {
        let place = standing_on(feet - Point::new(0, 20), Size::new(26, 17));
        return stage.placeholder(Shape::Box, place, format!("efct {number}"), origin).filter(|_| age < MISSING_FOR);
    };
    let frame_ms = art.frame_ms.or(Some(frame_ms.into()).filter(|ms| *ms > 0)).unwrap_or(USUAL_FRAME_MS);
    let frame = age.as_millis() * u128::from(stage.tuning.effect_speed) / 100 / u128::from(frame_ms);
    let cel = art.cels.get(usize::try_from(frame).ok()?)?.as_ref()?;
    Some(Quad { blend: art.blend, ..Quad::upright(&cel.frame, art.palette.as_ref(), feet + cel.offset, origin) })
}
