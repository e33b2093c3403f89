use std::collections::VecDeque;

use dark_ages_protocol::ServerPacket;
use lanthorn_core::sound::{Cue, Soundscape};
use lanthorn_core::state::{Occasion, Timed, Traced};

/// More than can start in one frame and still be told apart.
const SOUNDS_KEPT: usize = 16;

/// What the server has asked to be played, by number.
#[derive(Clone, Default)]
pub(crate) struct Sounds {
    pub music: Option<Traced<u8>>,
    pub recent: VecDeque<Traced<Timed<u8>>>,
}

impl Sounds {
    pub(super) fn receive(&mut self, packet: &ServerPacket, now: Occasion) {
        let sound = match packet {
            ServerPacket::Sound(track) if track.is_music => return self.music = Some(now.set(track.sound)),
            ServerPacket::Sound(sound) => Some(sound.sound),
            ServerPacket::BodyAnimation(motion) => motion.sound,
            ServerPacket::HealthBar(bar) => bar.sound,
            _ => None,
        };
        if let Some(sound) = sound {
            super::push_bounded(&mut self.recent, now.set(now.timed(sound)), SOUNDS_KEPT);
        }
    }

    pub(super) fn soundscape(&self) -> Soundscape {
        let cues = self.recent.iter().map(|sound| Cue {
            path: format!("legend.dat/{}.mp3", sound.value),
            event: sound.set_by(),
            time: sound.since,
        });
        // Track 0 is silence.
        let music = self.music.filter(|track| **track != 0).map(|track| format!("music/{}.mus", *track));
        Soundscape { music, cues: cues.collect() }
    }
}
