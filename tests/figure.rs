//! How every benchmark prints a figure against its target. `.ci/bench` counts the lines that end in `MISSED`.
#![allow(dead_code, reason = "each benchmark includes this file, and uses a part of it")]

use std::fmt::Display;
use std::time::Duration;

pub(crate) fn at_most(what: impl Display, figure: f64, target: f64, unit: &str) {
    print(what, figure, unit, &format!("at most {target}"), figure <= target);
}

pub(crate) fn at_least(what: impl Display, figure: f64, target: f64, unit: &str) {
    print(what, figure, unit, &format!("at least {target}"), figure >= target);
}

pub(crate) fn within(what: impl Display, time: Duration, target_millis: f64) {
    at_most(what, time.as_secs_f64() * 1000.0, target_millis, "ms");
}

/// A line of a process's status, such as `VmHWM`. Only Linux says.
pub(crate) fn megabytes(process: u32, key: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 = status.split_once(&format!("{key}:"))?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

fn print(what: impl Display, figure: f64, unit: &str, target: &str, is_met: bool) {
    let decimals = if figure >= 100.0 || figure.fract() == 0.0 {
        0
    } else if figure >= 10.0 {
        1
    } else {
        2
    };
    println!("{what}: {figure:.decimals$} {unit} (target: {target}){}", if is_met { "" } else { " MISSED" });
}
