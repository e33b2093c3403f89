//! Which frames each body animation and emote shows. No file says so.

use dark_ages_protocol::types::Motion;
use lanthorn_core::clock::Time;
use lanthorn_core::state::Timed;

use crate::art::Moves;
use crate::world::Gesture;

const USUAL_FRAME_MS: u32 = 150;

/// The file and the frame of a movement at `time`, unless it is over.
pub(super) fn body_frame(gesture: Timed<Gesture>, faces_us: bool, time: Time) -> Option<(Moves, usize)> {
    let ((moves, first, count), (frame_ms, rounds)) = (body_frames(gesture.value.motion), pace(gesture.value));
    let step = usize::try_from(gesture.age(time).as_millis() / u128::from(frame_ms)).ok()?;
    (step < count * rounds).then_some((moves, first + usize::from(faces_us) * count + step % count))
}

/// The time for each frame of a movement, and how often it is made.
pub(super) fn pace(Gesture { motion, speed }: Gesture) -> (u32, usize) {
    match (motion, speed) {
        (Motion::BlowKiss, _) => (1000, 1),
        (Motion::Wave, _) => (344, 2),
        (_, 0) => (USUAL_FRAME_MS, 1),
        _ => (u32::from(speed) * 10, 1),
    }
}

/// The file, the first frame and the number of frames facing away. As many that face us follow them.
pub(crate) fn body_frames(motion: Motion) -> (Moves, usize, usize) {
    match motion {
        Motion::HandsUp | Motion::HandsUp2 => (Moves::Gestures, 0, 1),
        Motion::BlowKiss => (Moves::Gestures, 2, 2),
        Motion::Wave => (Moves::Gestures, 6, 2),
        Motion::PriestCast => (Moves::Priest, 0, 3),
        Motion::PlayNotes => (Moves::Priest, 6, 3),
        Motion::TwoHandAtk => (Moves::Warrior, 0, 4),
        Motion::JumpAttack => (Moves::Warrior, 8, 3),
        Motion::Swipe => (Moves::Warrior, 14, 2),
        Motion::HeavySwipe => (Moves::Warrior, 18, 3),
        Motion::Jump => (Moves::Warrior, 24, 3),
        Motion::Kick => (Moves::Monk, 0, 3),
        Motion::Punch => (Moves::Monk, 6, 2),
        Motion::RoundHouseKick => (Moves::Monk, 10, 4),
        Motion::Stab => (Moves::Rogue, 0, 2),
        Motion::DoubleStab => (Moves::Rogue, 4, 2),
        Motion::BowShot => (Moves::Rogue, 8, 4),
        Motion::HeavyBowShot => (Moves::Rogue, 16, 6),
        Motion::LongBowShot => (Moves::Rogue, 28, 4),
        Motion::WizardCast => (Moves::Wizard, 0, 2),
        Motion::Summon => (Moves::Wizard, 4, 4),
        _ => (Moves::Striking, 0, 2),
    }
}

/// The frame of `emot01.epf` at `time`, unless the emote is over. Its frames share its length evenly.
pub(super) fn emote_frame(emote: Timed<Motion>, usual_ms: u32, time: Time) -> Option<usize> {
    let (first, count, length) = emote_frames(emote.value, usual_ms)?;
    let age = Some(emote.age(time).as_millis()).filter(|age| *age < length.into())?;
    Some(first + age as usize * count / length as usize)
}

/// The first frame of an emote, how many it has, and its length.
pub(super) fn emote_frames(emote: Motion, usual_ms: u32) -> Option<(usize, usize, u32)> {
    let number = usize::from(emote.number());
    let (first, count) = match emote {
        Motion::Snore => (7, 2),
        Motion::Mouth => (9, 2),
        Motion::Impatient => (15, 3),
        Motion::Tears => (32, 3),
        Motion::FiredUp => (35, 3),
        Motion::Confused => (38, 4),
        _ if (9..=15).contains(&number) => (number - 9, 1),
        _ if (23..=26).contains(&number) => (number - 12, 1),
        _ => (number.checked_sub(10)?, 1),
    };
    let is_slow = matches!(emote, Motion::Snore | Motion::Mouth | Motion::Confused);
    Some((first, count, if is_slow { usual_ms * 4 / 3 } else { usual_ms }))
}
