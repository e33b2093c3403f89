//! `sandbox.ron`: who and what is in the region.

use std::path::Path;

use glam::Vec2;
use lanthorn_assets::files::Versioned;
use lanthorn_core::problem::Problem;
use lanthorn_wire::host::{StartingPlace, content_file};
use serde::Deserialize;

use super::sample;

/// Each is looked at ten times a second.
pub(super) const MOST_ENTITIES: usize = 4000;

/// East and south, in game units of the region. The height is the terrain's.
pub(super) type Site = (u32, u32);

/// What a sandbox serves, beside the zones.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    #[expect(dead_code, reason = "it is checked before the rest is read")]
    version: u32,
    /// Without one, it is that of the first zone that has terrain.
    #[serde(default)]
    pub(super) region: Option<u16>,
    /// Players start at the first. Without any, they start in the middle of that zone.
    #[serde(default)]
    pub(super) places: Vec<Place>,
    #[serde(default)]
    pub(super) greeting: Vec<String>,
    #[serde(default)]
    pub(super) npcs: Vec<Being>,
    /// Players that the sandbox moves itself.
    #[serde(default)]
    pub(super) players: Vec<Being>,
    #[serde(default)]
    pub(super) objects: Vec<Object>,
}

impl Versioned for Content {
    const VERSION: u32 = 1;
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Place {
    pub name: String,
    pub at: Site,
    #[serde(default)]
    pub heading: u16,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Being {
    pub name: String,
    pub guild: String,
    pub model: u16,
    pub size: u8,
    pub level: u8,
    pub peaceful: bool,
    pub at: Site,
    pub heading: u16,
    /// How many there are.
    pub count: u16,
    /// How far it wanders from there, in units.
    pub roams: u16,
    /// Where it walks to in turn, and then back to where it began.
    pub route: Vec<Site>,
    /// In units a second.
    pub speed: u16,
    /// Its answer to whoever speaks beside it.
    pub says: String,
}

impl Default for Being {
    fn default() -> Self {
        let (name, guild, route, says) = Default::default();
        Self {
            name,
            guild,
            model: 0,
            size: 50,
            level: 1,
            peaceful: false,
            at: (0, 0),
            heading: 0,
            count: 1,
            roams: 0,
            route,
            speed: 60,
            says,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(super) enum ObjectKind {
    #[default]
    Plain,
    Door,
    Siege,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Object {
    pub name: String,
    pub model: u16,
    pub at: Site,
    #[serde(default)]
    pub heading: u16,
    #[serde(default)]
    pub kind: ObjectKind,
}

pub(super) fn on_map((x, y): Site) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

impl Content {
    /// Reads the `sandbox.ron` in `folder`.
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let path = content_file(folder);
        let content = Self::load(&path)?;
        let count = content.npcs.iter().chain(&content.players).map(|it| usize::from(it.count)).sum::<usize>()
            + content.objects.len();
        if count > MOST_ENTITIES {
            return Err(Problem::with_file(&path, format!("has {count} entities; the limit is {MOST_ENTITIES}")));
        }
        Ok(content)
    }

    /// For zones that have none: nobody is there, but the sample's NPCs can be spawned by hand.
    pub fn bare() -> Result<Self, Problem> {
        let npcs = Self::from_ron(sample::CONTENT)?.npcs.into_iter().map(|npc| Being { count: 0, ..npc });
        Ok(Self { npcs: npcs.collect(), ..Self::default() })
    }

    /// Has players start at the place of this name, or at `X,Y`.
    pub fn start_at(&mut self, key: &str) -> Result<(), Problem> {
        match StartingPlace::parse(key, self.places.iter().map(|it| it.name.as_str()))? {
            StartingPlace::Named(place) => self.places[..=place].rotate_right(1),
            StartingPlace::At(at) => self.places.insert(0, Place { name: key.to_owned(), at, heading: 0 }),
        }
        Ok(())
    }
}
