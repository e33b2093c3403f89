//! Draws a scene, with GL or on the CPU.
//!
//! The two painters agree exactly on opaque upright quads, within 2 a channel on blends, and on 99% of stretched
//! pixels. Both work in premultiplied alpha. Meshes are for the GL painter alone.

mod cpu;
mod cut;
#[expect(unsafe_code, reason = "every GL call is unsafe")]
mod gl;
#[cfg(test)]
mod history_tests;
mod offscreen;
mod premultiplied;
mod surface;
#[cfg(test)]
mod tests;

pub use cpu::{CpuPainter, Hidden, PixelHistory, Step, Texel};
pub use cut::{Cut, DrawId};
pub use gl::{AtlasPage, GlPainter, HeadlessGl, count_mesh_calls, is_software};
pub use offscreen::render;
