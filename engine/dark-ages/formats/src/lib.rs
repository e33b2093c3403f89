//! Readers and writers for the files of Dark Ages.
