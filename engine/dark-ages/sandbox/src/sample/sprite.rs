//! What the sprites of creatures and players have in common.

use lanthorn_artwork::{Facing, Moment, Motion, Picture};
use lanthorn_core::geometry::{Point, Rect, Size};

use super::colors;

/// The frames of some motions in the game's order: all of them facing up, and then all facing right.
pub(super) fn both_ways(motions: &[Motion]) -> Vec<Moment> {
    let one_way = |facing| motions.iter().flat_map(move |motion| motion.moments(facing));
    one_way(Facing::North).chain(one_way(Facing::East)).collect()
}

/// The drawn part of `picture` as palette indexes, and where it lies on a canvas whose `anchor` is under the feet.
pub(super) fn crop(picture: &Picture, anchor: Point) -> (Rect, Vec<u8>) {
    let drawn = picture.iter().filter(|(_, dot)| dot.is_some()).map(|(pixel, _)| Rect::at(pixel, Size::new(1, 1)));
    let Some(rect) = drawn.reduce(Rect::union) else { return (Rect::default(), Vec::new()) };
    let index = |pixel| picture.get(pixel).copied().flatten().map_or(0, |dot| colors::index(dot.ink));
    (rect.moved(anchor), rect.points().map(index).collect())
}
