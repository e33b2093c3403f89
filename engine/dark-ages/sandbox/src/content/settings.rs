//! `sandbox.ron`: what the sandbox needs beyond Chaos-Server's own files.

use std::collections::BTreeMap;

use lanthorn_assets::files::Versioned;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    #[serde(rename = "version")]
    _version: u32,
    pub start: Option<Start>,
    pub welcome: String,
    pub player: Looks,
    /// By template key. These win over templates of the same key.
    pub creatures: BTreeMap<String, Species>,
}

impl Versioned for Settings {
    const VERSION: u32 = 1;
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Start {
    pub map: String,
    pub x: u8,
    pub y: u8,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Looks {
    pub gender: Gender,
    pub head: u16,
    pub hair_color: u8,
    pub skin: u8,
    pub face: u8,
    pub armor: u16,
    pub boots: u8,
    pub boots_color: u8,
    pub weapon: u16,
    pub shield: u8,
}

impl Default for Looks {
    /// Layers that every install has.
    fn default() -> Self {
        let gender = Gender::Male;
        Self {
            gender,
            head: 1,
            hair_color: 2,
            skin: 0,
            face: 1,
            armor: 2,
            boots: 1,
            boots_color: 0,
            weapon: 0,
            shield: 0,
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) enum Gender {
    Male,
    Female,
}

/// A kind of monster or merchant.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Species {
    pub name: String,
    pub sprite: u16,
    /// The usual time between its steps. At 0 it stands still.
    #[serde(default)]
    pub step_ms: u32,
    /// What it answers, in turn, when a player talks nearby.
    #[serde(default)]
    pub says: Vec<String>,
}
