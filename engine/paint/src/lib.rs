//! Draws a scene, with GL or on the CPU.
