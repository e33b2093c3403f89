//! What a format needs besides frames, as `frames.json` carries it from an export to an import.

use dark_ages_formats::efa::EfaBlend;
use dark_ages_formats::mpf::{Animations, FrameRun};
use lanthorn_assets::art::{Animation, Art};
use lanthorn_core::geometry::Size;
use lanthorn_core::problem::Problem;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Header {
    Mpf(CreatureHeader),
    Efa {
        #[serde(with = "Blend")]
        blend: EfaBlend,
        interval_ms: u32,
    },
    Hea {
        map_size: Size,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "EfaBlend", rename_all = "snake_case")]
enum Blend {
    Additive,
    SelfAlpha,
    SeparateAlpha,
    PerChannelAlpha,
}

impl Header {
    pub(super) fn of(art: &Art) -> Result<Option<Self>, Problem> {
        let header = art.header.as_ref().map(Self::deserialize).transpose();
        header.map_err(|error| Problem::error(format!("the `header` of its frames is not valid: {error}")))
    }

    pub(super) fn to_value(&self) -> Option<serde_json::Value> {
        serde_json::to_value(self).ok()
    }
}

/// Each run is a first frame, and the count in one direction.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct CreatureHeader {
    pub palette: Option<u32>,
    walk: [u8; 2],
    stand: [u8; 2],
    attacks: [[u8; 2]; 3],
    optional_count: u8,
    idle_byte: u8,
}

impl CreatureHeader {
    pub(super) fn new(palette: Option<u32>, animations: Animations) -> Self {
        let Animations { walk, stand, optional_count, idle_byte, attacks } = animations;
        let pair = |run: FrameRun| [run.first, run.count];
        Self { palette, walk: pair(walk), stand: pair(stand), attacks: attacks.map(pair), optional_count, idle_byte }
    }

    /// The header that `art` carries, or else one made from its animations `walk`, `stand` and `attack`. In each of
    /// those the first half faces away. Without any, all the frames are the walk.
    pub(crate) fn of(art: &Art) -> Result<Self, Problem> {
        if let Some(Header::Mpf(header)) = Header::of(art)? {
            return Ok(header);
        }
        let half = |count: usize| u8::try_from(count / 2).unwrap_or(u8::MAX);
        let run = |name: &str| {
            let frames = &art.animations.iter().find(|animation| animation.name.eq_ignore_ascii_case(name))?.frames;
            Some([u8::try_from(*frames.first()?).ok()?, half(frames.len()).max(1)])
        };
        let walk = run("walk").unwrap_or([0, half(art.frames.len()).max(1)]);
        let (stand, attacks) = (run("stand").unwrap_or_default(), ["attack", "attack 2", "attack 3"].map(run));
        let attacks = attacks.map(Option::unwrap_or_default);
        Ok(Self { walk, stand, attacks, optional_count: stand[1], ..Self::default() })
    }

    pub(crate) fn animations(&self) -> Animations {
        let Self { walk, stand, attacks, optional_count, idle_byte, .. } = *self;
        let run = |[first, count]: [u8; 2]| FrameRun { first, count };
        Animations { walk: run(walk), stand: run(stand), optional_count, idle_byte, attacks: attacks.map(run) }
    }

    /// The animations by name, each facing away and then towards the viewer.
    pub(super) fn named(&self, frame_count: usize) -> Vec<Animation> {
        let (usual, idle) = (Animation::USUAL_INTERVAL_MS, self.animations().idle().interval_ms);
        let runs = [
            ("walk", self.walk, usual),
            ("stand", [self.stand[0], self.optional_count], idle),
            ("attack", self.attacks[0], usual),
            ("attack 2", self.attacks[1], usual),
            ("attack 3", self.attacks[2], usual),
        ];
        let animations = runs.into_iter().map(|(name, [first, count], interval_ms)| {
            let end = frame_count.min(usize::from(first) + 2 * usize::from(count));
            Animation { name: name.into(), frames: (first.into()..end).collect(), interval_ms }
        });
        animations.filter(|animation| !animation.frames.is_empty()).collect()
    }
}
