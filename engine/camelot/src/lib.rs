//! The world of Dark Age of Camelot.
