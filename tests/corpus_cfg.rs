//! The build script of every crate that has tests against the corpus.
//!
//! It sets `cfg(corpus)` where `LANTHORN_CORPUS` is set, so that elsewhere those tests are reported as ignored.

fn main() {
    println!("cargo::rerun-if-env-changed=LANTHORN_CORPUS");
    if std::env::var_os("LANTHORN_CORPUS").is_some_and(|path| !path.is_empty()) {
        println!("cargo::rustc-cfg=corpus");
    }
}
