//! Outdoor places: a terrain with things on it, lit and drawn as a whole.

mod ground;
mod houses;
pub(crate) mod terrain;
mod village;

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};
use lanthorn_core::geometry::{Point, Rect, Size};

use self::terrain::Terrain;
use crate::grid::Grid;
use crate::parallel;
use crate::ramp::Ink;
use crate::render::{Camera, Cover, Light, Model, Picture, Shot, TILE};

struct Prop {
    model: Arc<Model>,
    at: Vec3,
    /// The tiles that it blocks. Something with none is low enough to be part of the ground.
    footprint: Option<Rect>,
}

/// A place, ready to be drawn.
pub struct Land {
    terrain: Terrain,
    props: Vec<Prop>,
    blocked: Grid<bool>,
}

/// Something that people walk around, in front of and behind.
pub struct Standing {
    /// The tiles that it stands on. The picture may overhang them.
    pub footprint: Rect,
    /// All of it, whatever stands in front.
    pub picture: Picture,
}

/// A drawn place.
pub struct Scenery {
    /// The whole ground, with every shadow on it.
    pub ground: Grid<Option<Ink>>,
    /// What stands on the ground.
    pub standing: Vec<Standing>,
}

fn middle_of(tiles: Rect) -> Vec2 {
    vec2((tiles.left + tiles.right) as f32, (tiles.top + tiles.bottom) as f32) / 2.
}

fn one_tile(tile: Point) -> Rect {
    Rect::at(tile, Size::new(1, 1))
}

impl Land {
    fn new(size: Size, terrain: Terrain) -> Self {
        let blocked = Grid::from_fn(size.into(), |tile| terrain.water_depth(middle_of(one_tile(tile))) > -0.1);
        Self { terrain, props: Vec::new(), blocked }
    }

    /// The width and height, in tiles.
    pub fn size(&self) -> Size {
        self.blocked.rect().size()
    }

    /// Whether nobody can stand on `tile`.
    pub fn is_blocked(&self, tile: Point) -> bool {
        self.blocked.get(tile).is_none_or(|&blocked| blocked)
    }

    fn set_blocked(&mut self, tiles: Rect, is_blocked: bool) {
        for tile in tiles.points() {
            if let Some(blocked) = self.blocked.get_mut(tile) {
                *blocked = is_blocked;
            }
        }
    }

    /// Stands a model in the middle of `footprint`, moved by `nudge` tiles.
    fn stand(&mut self, footprint: Rect, nudge: Vec2, model: Arc<Model>) {
        self.set_blocked(footprint, true);
        let at = ((middle_of(footprint) + nudge) * TILE).extend(0.);
        self.props.push(Prop { model, at, footprint: Some(footprint) });
    }

    /// Lays a low model on the ground, to be walked over.
    fn lay(&mut self, at: Vec2, model: Arc<Model>) {
        self.props.push(Prop { model, at: (at * TILE).extend(0.), footprint: None });
    }

    /// Draws everything. `progress` is told the share done, from 0 to 1.
    pub fn draw(&self, camera: &Camera, progress: &dyn Fn(f32)) -> Scenery {
        let models: Vec<_> = self.props.iter().map(|prop| (&*prop.model, prop.at)).collect();
        let (light, cover) = (Light::among(&models), Cover::of(&models));
        progress(0.25);
        let mut ground = ground::paint(&self.terrain, self.size(), camera, &light, &cover);
        progress(0.5);
        let pictures = parallel::map(&self.props, |prop| {
            Shot { camera, light: &light, at: prop.at, outlined_gap: 34. }.draw(&prop.model, &Model::default())
        });

        let mut standing = Vec::new();
        for (prop, picture) in self.props.iter().zip(pictures) {
            match prop.footprint {
                Some(footprint) => standing.push(Standing { footprint, picture }),
                None => press_into(&mut ground, &picture),
            }
        }
        progress(1.);
        Scenery { ground, standing }
    }
}

/// Draws `picture` on the ground, with its outline softened so that it does not look like an obstacle.
fn press_into(ground: &mut Grid<Option<Ink>>, picture: &Picture) {
    for (pixel, dot) in picture.iter() {
        if let (Some(dot), Some(Some(ink))) = (dot, ground.get_mut(pixel)) {
            *ink = match dot.ink.shade {
                0 => Ink { shade: ink.shade.saturating_sub(2), ..*ink },
                1 => Ink { shade: ink.shade.saturating_sub(1), ..*ink },
                _ => dot.ink,
            };
        }
    }
}
