//! What the tests share.

mod studio;

use std::io::Write as _;
use std::path::PathBuf;

use lanthorn_paint::HeadlessGl;
use lanthorn_wire::capture::{self, Capture, Secrets};
use serde_json::Value;

pub(crate) use self::studio::*;
use crate::protocol::OpenDaoc;

pub(crate) fn corpus_path(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("LANTHORN_CORPUS").unwrap()).join("camelot").join(path)
}

/// The rows of a file of JSON lines.
pub(crate) fn corpus_lines(path: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(corpus_path(path)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub(crate) fn corpus_capture(name: &str, secrets: Secrets) -> Capture {
    capture::open(&corpus_path(&format!("captures/{name}.pcap")), &OpenDaoc, secrets).unwrap()
}

pub(crate) fn gl_or_skip() -> Option<HeadlessGl> {
    let skip = |problem| {
        assert!(std::env::var_os("LANTHORN_SKIP_NOTHING").is_none(), "{problem}");
        // Written past the harness, which would hide the output of a test that passes.
        writeln!(std::io::stderr().lock(), "SKIPPED a test of the picture: {problem}").unwrap();
    };
    HeadlessGl::new().map_err(skip).ok()
}
