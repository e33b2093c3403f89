//! A game master's hand on a running sandbox.

use std::sync::Arc;

use glam::Vec2;
use parking_lot::Mutex;

use super::realm::Realm;

/// What can be done to the world, or to the player who came last.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// To the ground at a place on the map, in game units.
    Teleport(Vec2),
    /// So many of one of [`Console::npcs`], wandering around the player.
    Spawn {
        /// Its place in the list.
        kind: usize,
        /// How many.
        count: u16,
    },
    /// Removes all that were spawned.
    Dismiss,
}

/// A handle on a sandbox.
#[derive(Clone)]
pub struct Console {
    pub(super) realm: Arc<Mutex<Realm>>,
}

impl Console {
    /// Carries out `command` at once.
    pub fn send(&self, command: Command) {
        self.realm.lock().carry_out(command);
    }

    /// Whether any client is in its world.
    pub fn has_player(&self) -> bool {
        self.realm.lock().has_guests()
    }

    /// The content's places, each with where it is.
    pub fn places(&self) -> Vec<(String, Vec2)> {
        self.realm.lock().content.places.iter().map(|it| (it.name.clone(), super::content::on_map(it.at))).collect()
    }

    /// The names of the content's NPCs.
    pub fn npcs(&self) -> Vec<String> {
        self.realm.lock().content.npcs.iter().map(|npc| npc.name.clone()).collect()
    }
}
