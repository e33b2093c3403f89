//! Walkability: where a step leads, and how maps are joined.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Size};

/// A tile, and the height of the floor on it. In a flat game that is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Spot {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// The height.
    #[serde(default)]
    pub z: i32,
}

impl Spot {
    /// The floor at height `z` on `tile`.
    pub const fn on(tile: Point, z: i32) -> Self {
        Self { x: tile.x, y: tile.y, z }
    }

    /// Its tile.
    pub const fn tile(self) -> Point {
        Point::new(self.x, self.y)
    }
}

impl From<Point> for Spot {
    fn from(tile: Point) -> Self {
        Self::on(tile, 0)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.z == 0 { self.tile().fmt(f) } else { write!(f, "({}, {}, {})", self.x, self.y, self.z) }
    }
}

/// A way to step or to face. North is towards row 0, however the game turns its map on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Heading {
    #[default]
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Heading {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = {
        use Heading::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// What one step adds to a tile.
    pub const fn offset(self) -> Point {
        let (x, y) = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize];
        Point::new(x, y)
    }

    /// The step from one tile to the other, if they touch.
    pub fn between(from: Point, to: Point) -> Option<Self> {
        Self::ALL.into_iter().find(|way| from + way.offset() == to)
    }

    /// Whether it changes both the column and the row.
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Heading {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = Self::ALL.into_iter().find(|way| way.to_string().eq_ignore_ascii_case(text));
        named.ok_or_else(|| format!("`{text}` is not a heading such as north or southwest"))
    }
}

/// Where a step ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footing {
    /// The height of the floor.
    pub z: i32,
    /// What this ground costs on top of the step's own 10, or 14 for a diagonal one. A road has none.
    pub toll: u8,
}

/// The part of a map that stays as it is. A door counts as open. It is searched on another thread.
pub trait Terrain: Send + Sync {
    /// In tiles.
    fn size(&self) -> Size;

    /// Where a step leads, unless it is barred or leaves the map.
    ///
    /// The caller sees to it that a diagonal step also has both straight steps beside it.
    fn step(&self, from: Spot, way: Heading) -> Option<Footing>;

    /// The heights at which one can stand on `tile`, lowest first.
    fn floors(&self, tile: Point) -> Vec<i32>;

    /// What stands on `tile` as a part of the map, in a game that has names for such things.
    fn scenery(&self, _tile: Point) -> Vec<Scenery> {
        Vec::new()
    }

    /// Whether there are eight ways to step, and not four.
    fn has_diagonals(&self) -> bool {
        false
    }

    /// Whether every floor is at height 0, so that a search knows where a step would end without asking.
    fn is_flat(&self) -> bool {
        false
    }

    /// Two things on one tile are in each other's way if their heights differ by less than this.
    fn body_height(&self) -> u32 {
        1
    }
}

/// A tree, a wall or the like.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Scenery {
    /// What the game calls it.
    pub name: String,
    /// Its graphic.
    pub sprite: u32,
    /// Where it stands.
    #[serde(flatten)]
    pub at: Spot,
}

/// The maps of one server, as far as they are known without going there.
#[derive(Clone, Default)]
pub struct Atlas {
    /// One for each map.
    pub charts: Vec<Chart>,
}

impl Atlas {
    /// The chart whose key, name or number this is, in any letter case.
    pub fn find(&self, map: &str) -> Option<&Chart> {
        let by = |label: fn(&Chart) -> String| self.charts.iter().find(|it| label(it).eq_ignore_ascii_case(map));
        by(|it| it.key.clone()).or_else(|| by(|it| it.map.name.clone())).or_else(|| by(|it| it.map.id.to_string()))
    }

    /// The chart of the map that a client is on. Where several share its number, the name decides.
    pub fn of(&self, map: &MapName) -> Option<&Chart> {
        let numbered = || self.charts.iter().filter(|chart| chart.map.id == map.id);
        numbered().find(|chart| chart.map == *map).or_else(|| numbered().next())
    }
}

/// What a client is told about which map it is on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct MapName {
    /// The game's number for it.
    pub id: u32,
    /// What players call it.
    pub name: String,
}

/// One map of an [`Atlas`].
#[derive(Clone, Serialize)]
pub struct Chart {
    /// What the server's files call it. No other chart has the same.
    pub key: String,
    /// What a client knows it by.
    #[serde(flatten)]
    pub map: MapName,
    /// Its ground.
    #[serde(skip)]
    pub terrain: Arc<dyn Terrain>,
    /// The ways out.
    pub warps: Vec<Warp>,
    /// Those who have a fixed place on it.
    pub merchants: Vec<Landmark>,
}

/// A tile that sends whoever steps on it somewhere else.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Warp {
    /// The tile.
    pub from: Point,
    /// The key of the chart that it leads to.
    pub map: String,
    /// Where on that.
    pub to: Spot,
    /// What to choose, if the tile asks where to go.
    pub choice: Option<String>,
}

/// Someone with a fixed place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Landmark {
    /// Who.
    pub name: String,
    /// Where.
    #[serde(flatten)]
    pub at: Spot,
}
