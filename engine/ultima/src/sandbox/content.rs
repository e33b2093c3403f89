//! `sandbox.ron`: who and what is on the map.

use std::path::Path;

use lanthorn_assets::files::Versioned;
use lanthorn_core::geometry::Point;
use lanthorn_core::problem::Problem;
use lanthorn_wire::host::{StartingPlace, content_file};
use serde::Deserialize;

use super::sample;

/// Each is looked at ten times a second.
const MOST_MOBILES: usize = 2000;

pub(super) type Tile = (u16, u16);
/// A graphic and a hue.
pub(super) type Garment = (u16, u16);
/// A graphic and a count.
pub(super) type Stack = (u16, u16);
/// A graphic and a price.
pub(super) type Ware = (u16, u16);

/// What a sandbox serves, beside the map.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    #[expect(dead_code, reason = "it is checked before the rest is read")]
    version: u32,
    #[serde(default)]
    pub(super) places: Vec<Place>,
    pub(super) player: Newcomer,
    #[serde(default)]
    pub(super) doors: Vec<Tile>,
    #[serde(default)]
    pub(super) food: Vec<u16>,
    #[serde(default)]
    pub(super) townsfolk: Vec<Townsperson>,
    #[serde(default)]
    pub(super) creatures: Vec<Creature>,
    /// In place of the first place.
    #[serde(skip)]
    pub(super) start: Option<Point>,
}

impl Versioned for Content {
    const VERSION: u32 = 1;
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Place {
    pub name: String,
    pub at: Tile,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Newcomer {
    pub body: u16,
    pub hits: u16,
    pub strength: u16,
    #[serde(default)]
    pub wears: Vec<Garment>,
    #[serde(default)]
    pub carries: Vec<Stack>,
    #[serde(default)]
    pub banks: Vec<Stack>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Job {
    Banker,
    Healer,
    Vendor(String),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Townsperson {
    pub name: String,
    pub job: Job,
    pub at: Tile,
    pub body: u16,
    #[serde(default)]
    pub wears: Vec<Garment>,
    #[serde(default)]
    pub sells: Vec<Ware>,
    #[serde(default)]
    pub buys: Vec<Ware>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Creature {
    pub name: String,
    pub body: u16,
    pub hits: u16,
    /// The most that a blow does. With 0 it never fights.
    pub damage: u16,
    pub step_ms: u32,
    pub homes: Vec<Tile>,
    pub roams: u8,
    pub returns_after_s: u32,
    pub carries: Vec<Stack>,
    /// The item that stands for it while it is ridden.
    pub ridden_as: Option<u16>,
}

impl Default for Creature {
    fn default() -> Self {
        let (name, homes, carries, ridden_as) = Default::default();
        Self {
            name,
            body: 0,
            hits: 10,
            damage: 0,
            step_ms: 500,
            homes,
            roams: 4,
            returns_after_s: 120,
            carries,
            ridden_as,
        }
    }
}

impl Townsperson {
    pub(super) fn title(&self) -> String {
        let job = match &self.job {
            Job::Banker => "banker",
            Job::Healer => "healer",
            Job::Vendor(job) => job,
        };
        format!("{} the {job}", self.name)
    }
}

pub(super) fn point((x, y): Tile) -> Point {
    Point::new(x.into(), y.into())
}

impl Content {
    /// Reads the `sandbox.ron` in `folder`.
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let path = content_file(folder);
        let content = Self::load(&path)?;
        let mobiles = content.townsfolk.len() + content.creatures.iter().map(|it| it.homes.len()).sum::<usize>();
        if mobiles > MOST_MOBILES {
            return Err(Problem::with_file(&path, format!("has {mobiles} mobiles; the limit is {MOST_MOBILES}")));
        }
        Ok(content)
    }

    /// For a map that has none: the sample's player, and its creatures to be spawned by hand.
    pub fn bare() -> Result<Self, Problem> {
        let mut content = Self::from_ron(sample::CONTENT)?;
        (content.places, content.doors, content.townsfolk) = Default::default();
        content.creatures.iter_mut().for_each(|creature| creature.homes.clear());
        Ok(content)
    }

    /// Has players start at the place of this name, or at `X,Y`.
    pub fn start_at(&mut self, key: &str) -> Result<(), Problem> {
        self.start = Some(point(match StartingPlace::parse(key, self.places.iter().map(|it| it.name.as_str()))? {
            StartingPlace::Named(place) => self.places[place].at,
            StartingPlace::At(tile) => tile,
        }));
        Ok(())
    }
}
