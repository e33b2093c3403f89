//! The Dark Ages 7.41 network protocol.
