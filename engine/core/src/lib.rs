//! The vocabulary that every part of Lanthorn shares.

pub mod clock;
pub mod color;
pub mod geometry;
pub mod input;
pub mod journal;
pub mod problem;
pub mod sprite;
