//! Keeps the shortest input for each place that panics, and goes on, so that one fault does not hide the next.

use std::backtrace::Backtrace;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

/// The place of the latest panic, and what to say of it.
static LATEST: Mutex<Option<(String, String)>> = Mutex::new(None);
/// The length of the input that is kept for each place.
static SHORTEST: Mutex<BTreeMap<String, usize>> = Mutex::new(BTreeMap::new());

pub fn catch_panics() {
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        let place = place.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let is_new = !SHORTEST.lock().unwrap().contains_key(&place);
        let account = if is_new { format!("{panic}\n{}", Backtrace::force_capture()) } else { String::new() };
        *LATEST.lock().unwrap() = Some((place, account));
    }));
}

pub fn watch(input: &[u8], feed: impl FnOnce()) {
    _ = panic::catch_unwind(AssertUnwindSafe(feed));
    let Some((place, account)) = LATEST.lock().unwrap().take() else { return };
    let (mut shortest, path) = (SHORTEST.lock().unwrap(), crate::own_folder("findings").join(place.trim_matches('-')));
    if !account.is_empty() {
        std::fs::write(path.with_extension("txt"), account).unwrap();
    }
    if shortest.get(&place).is_none_or(|length| input.len() < *length) {
        std::fs::write(path, input).unwrap();
        shortest.insert(place, input.len());
    }
}
