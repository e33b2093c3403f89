use dark_ages_formats::mpf::Animations;
use lanthorn_assets::placeholder::Shape;
use lanthorn_core::geometry::Size;
use lanthorn_core::scene::Quad;

use super::entity::Pose;
use super::stage::{Stage, standing_on};
use crate::art::Creature;

pub(super) fn draw(stage: Stage<'_>, sprite: u16, pose: Pose) -> Option<Quad> {
    let origin = pose.origin("creature");
    let Some(art) = stage.assets.get(&Creature(sprite)) else {
        return stage.placeholder(
            Shape::Box,
            standing_on(pose.feet, Size::new(26, 40)),
            format!("mns {sprite}"),
            origin,
        );
    };
    let (away, facing_us) = frame_numbers(&art.animations, pose, stage.time.millis());
    // A sprite with only one facing uses it for both.
    let cel = art.sprite.cels.get(if pose.faces_us() { facing_us } else { away }).or(art.sprite.cels.get(away))?;
    Some(pose.turned(Quad::upright(&cel.frame, Some(&art.palette), pose.feet + cel.offset, origin)))
}

/// The frame for each facing. Those that face us follow those that face away.
fn frame_numbers(animations: &Animations, pose: Pose, millis: u64) -> (usize, usize) {
    let Animations { walk, stand, optional_count, .. } = *animations;
    let (first, run, place) = match pose.stride {
        Some(progress) if walk.count > 0 => (walk.first, walk.count, (progress * f32::from(walk.count)) as u64),
        _ if optional_count == 0 => (walk.first, walk.count, 0),
        _ => {
            // Offset by id, so that a flock does not move as one.
            let ticks = millis / u64::from(animations.idle().interval_ms.max(1)) + u64::from(pose.id);
            (
                stand.first,
                optional_count,
                ticks % u64::from(if stand.count == 0 { optional_count } else { stand.count }),
            )
        }
    };
    let away = usize::from(first) + place as usize;
    (away, away + usize::from(run))
}
