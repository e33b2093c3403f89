//! The Dark Ages client: world, scene and controls.
