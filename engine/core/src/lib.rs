//! The vocabulary that every part of Lanthorn shares.

pub mod avatar;
pub mod clock;
pub mod color;
pub mod disclosure;
pub mod game;
pub mod geometry;
pub mod image;
pub mod input;
pub mod journal;
pub mod light;
pub mod preference;
pub mod problem;
pub mod scene;
pub mod sound;
pub mod space;
pub mod sprite;
pub mod state;
pub mod terrain;
pub mod timeline;
