//! A fitting of the Dressing room, through the code that draws the world.

use dark_ages_formats::map::Map;
use dark_ages_protocol::server::Look;
use dark_ages_protocol::types::RestPosition;
use lanthorn_assets::cache::Assets;
use lanthorn_core::clock::Time;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::journal::EventIndex;
use lanthorn_core::scene::Pass;
use lanthorn_core::state::Timed;

use super::entity::Pose;
use super::figure::{self, FRAMES_A_FACING, Figure};
use super::stage::Stage;
use super::terrain::Terrain;
use super::{creature, effect, motion};
use crate::art::{Creature, EffectAnimation, Moves, Outfit};
use crate::dressing::{Action, Fitting, Part};
use crate::iso::{self, HALF_TILE};
use crate::tuning::Tuning;
use crate::world::{Effect, Gesture, Place, STEP_TIME};

/// What the sandbox asks for, where the art has no speed of its own.
const EFFECT_FRAME_MS: u16 = 100;
/// As many as a swimmer has in the game's own art, where the body is otherwise still.
const SWIM_FRAMES: u32 = 4;

/// How a loop plays.
#[derive(Clone, Copy)]
pub(crate) struct Beat {
    pub frames: u32,
    pub frame_ms: u32,
}

impl Beat {
    fn new(frames: usize, frame_ms: u32) -> Self {
        Self { frames: frames.clamp(1, u16::MAX.into()) as u32, frame_ms: frame_ms.max(1) }
    }

    /// Frames that share `length_ms` evenly.
    fn lasting(frames: usize, length_ms: u32) -> Self {
        Self::new(frames, length_ms / frames.max(1) as u32)
    }

    pub(crate) fn frame_at(self, time: Time) -> u32 {
        (time.millis() / u64::from(self.frame_ms) % u64::from(self.frames)) as u32
    }

    /// The middle of `frame`, which no rounding can move into another.
    pub(crate) fn time_of(self, frame: u32) -> Time {
        Time::from_micros((2 * u64::from(frame) + 1).saturating_mul(500 * u64::from(self.frame_ms)))
    }
}

pub(crate) struct Mannequin<'a> {
    pub assets: &'a Assets,
    pub tuning: &'a Tuning,
    pub fitting: &'a Fitting,
}

impl Mannequin<'_> {
    /// The loop of what is being looked at.
    pub(crate) fn beat(&self) -> Beat {
        match self.fitting.part {
            Part::Effect => self.effect_beat(),
            Part::Creature => self.creature_beat(),
            _ => self.player_beat(),
        }
    }

    /// At `time` into its loop.
    pub(crate) fn draw(&self, time: Time, feet: Point) -> Vec<Pass> {
        let &Fitting { part, action, creature, effect, direction, .. } = self.fitting;
        // Under an effect, the player keeps to a loop of its own.
        let own = self.player_beat();
        let own_time = if part == Part::Effect { own.time_of(own.frame_at(time)) } else { time };
        let (stage, mut pose) = (self.stage(own_time, Rect::default()), Pose::standing(feet, direction));
        pose.stride = (action == Action::Walk).then(|| own_time.since(Time::ZERO).div_duration_f32(STEP_TIME).fract());
        let movement = action.motion().filter(|_| action.emote().is_none());
        pose.gesture = movement.map(|motion| from_the_start(Gesture { motion, speed: 0 }));
        if part == Part::Creature {
            let drawn = (creature != 0).then(|| creature::draw(stage, creature, pose)).flatten();
            return vec![Pass::direct("creature", drawn.into_iter().collect())];
        }

        let rest_position = if let Action::Rest(position) = action { position } else { RestPosition::None };
        let (look, mut quads) = (Look { rest_position, ..self.fitting.look.clone() }, Vec::new());
        Figure::new(stage, &look, pose, action.emote().map(from_the_start)).draw(action == Action::Swim, &mut quads);
        let mut passes = vec![match figure::opacity(self.tuning, &look) {
            Some(opacity) => Pass::group("player", opacity, quads),
            None => Pass::direct("player", quads),
        }];
        if part == Part::Effect && effect != 0 {
            let playing = from_the_start(Effect { number: effect, frame_ms: EFFECT_FRAME_MS, set_by: EventIndex(0) });
            let quad = effect::draw(Stage { time, ..stage }, &playing, feet, pose.origin("effect"));
            passes.push(Pass::direct("effect", quad.into_iter().collect()));
        }
        passes
    }

    /// `ground` all over `window`, which is around the centre of a tile.
    pub(crate) fn floor(&self, ground: u16, window: Rect, time: Time) -> Pass {
        let reach = window.right.max(-window.left) / HALF_TILE.x + window.bottom.max(-window.top) / HALF_TILE.y;
        let middle = reach / 2 + 2;
        let mut map = Map::new(Size::new(2 * middle as u32 + 1, 2 * middle as u32 + 1)).unwrap_or_default();
        for tile in Rect::from(map.size()).points() {
            map.cell_mut(tile).into_iter().for_each(|cell| cell.ground = ground);
        }
        let stage = self.stage(time, window.moved(iso::centre_of(Point::new(middle, middle))));
        Pass::direct("ground", Terrain::new(stage, &map, &Place::default(), false).ground())
    }

    fn stage(&self, time: Time, view: Rect) -> Stage<'_> {
        Stage { assets: self.assets, tuning: self.tuning, time, view }
    }

    fn player_beat(&self) -> Beat {
        let (action, idle_ms) = (self.fitting.action, self.tuning.idle_frame_ms);
        match (action, action.emote(), action.motion()) {
            (_, Some(emote), _) => {
                let (_, count, length_ms) = motion::emote_frames(emote, self.tuning.emote_ms).unwrap_or_default();
                Beat::lasting(count, length_ms)
            }
            (_, _, Some(motion)) => {
                let (frame_ms, _) = motion::pace(Gesture { motion, speed: 0 });
                Beat::new(motion::body_frames(motion).2, frame_ms)
            }
            (Action::Walk, ..) => Beat::lasting(FRAMES_A_FACING - 1, STEP_TIME.as_millis() as u32),
            (Action::Swim, ..) => Beat { frames: SWIM_FRAMES, frame_ms: idle_ms.max(1) },
            (Action::Stand, ..) => {
                let outfit = Outfit { look: self.fitting.look.clone(), faces_us: true, moves: Moves::Walking };
                let outfit = self.assets.get(&outfit).unwrap_or_default();
                let loops = outfit.layers.iter().filter_map(|worn| Some(worn.art.idle.as_ref()?.cels.len() / 2));
                Beat::new(loops.max().unwrap_or(1), idle_ms)
            }
            _ => Beat::new(1, idle_ms),
        }
    }

    fn creature_beat(&self) -> Beat {
        let art = Some(self.fitting.creature).filter(|it| *it != 0).and_then(|it| self.assets.get(&Creature(it)));
        let animations = art.map(|art| art.animations).unwrap_or_default();
        let [usual, ..] = animations.attacks;
        match self.fitting.action {
            Action::Walk => Beat::lasting(animations.walk.count.into(), STEP_TIME.as_millis() as u32),
            Action::Attack(number) => {
                let run = animations.attacks.get(usize::from(number)).filter(|run| run.count > 0).unwrap_or(&usual);
                Beat::new(run.count.into(), self.tuning.attack_frame_ms)
            }
            _ => Beat::new(animations.optional_count.into(), animations.idle().interval_ms),
        }
    }

    fn effect_beat(&self) -> Beat {
        let art = Some(self.fitting.effect).filter(|it| *it != 0).and_then(|it| self.assets.get(&EffectAnimation(it)));
        let (frames, frame_ms) = art.map(|art| (art.cels.len(), art.frame_ms)).unwrap_or_default();
        Beat::new(
            frames,
            frame_ms.unwrap_or(EFFECT_FRAME_MS.into()).saturating_mul(100) / self.tuning.effect_speed.max(1),
        )
    }
}

fn from_the_start<T>(value: T) -> Timed<T> {
    Timed { value, since: Time::ZERO }
}
