//! A small Dark Ages server and the sample data that it plays on.
