//! The procedural art behind the sample data.
