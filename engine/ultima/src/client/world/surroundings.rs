//! The map, its light and weather, and what is passing on it.

use std::collections::VecDeque;

use lanthorn_core::geometry::Size;
use lanthorn_core::state::{Occasion, Timed, Traced};

use crate::protocol::ServerPacket;
use crate::protocol::server::{Death, HuedEffect, SeasonKind, Weather};

/// How many effects and deaths are kept for the view to play out.
const MOST_PASSING: usize = 32;

#[derive(Clone, Default)]
pub(crate) struct Surroundings {
    pub map: Traced<u8>,
    pub size: Option<Traced<Size>>,
    /// From 0 for day to 31.
    pub darkness: Traced<u8>,
    /// How much of that the player sees through.
    pub night_sight: Traced<u8>,
    pub season: Option<Traced<SeasonKind>>,
    pub weather: Option<Traced<Timed<Weather>>>,
    pub music: Option<Traced<u16>>,
    pub last_sound: Option<Traced<u16>>,
    /// Oldest first.
    pub effects: VecDeque<Traced<Timed<HuedEffect>>>,
    /// Oldest first.
    pub deaths: VecDeque<Traced<Timed<Death>>>,
}

impl Surroundings {
    pub(super) fn receive(&mut self, packet: ServerPacket, now: Occasion) {
        match packet {
            ServerPacket::GlobalLight(light) => self.darkness = now.set(light.level),
            ServerPacket::Season(it) => self.season = Some(now.set(it.season)),
            ServerPacket::Weather(weather) => self.weather = Some(now.start(weather)),
            ServerPacket::Music(music) => self.music = Some(now.set(music.track)),
            ServerPacket::Sound(it) => self.last_sound = Some(now.set(it.sound)),
            ServerPacket::Effect(effect) => keep(&mut self.effects, now.start(HuedEffect { effect, hue: 0, blend: 0 })),
            ServerPacket::HuedEffect(effect) => keep(&mut self.effects, now.start(effect)),
            ServerPacket::Death(death) => keep(&mut self.deaths, now.start(death)),
            _ => {}
        }
    }
}

fn keep<T>(latest: &mut VecDeque<T>, passing: T) {
    if latest.len() == MOST_PASSING {
        latest.pop_front();
    }
    latest.push_back(passing);
}
