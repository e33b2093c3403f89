//! JSON as Chaos-Server reads it: keys in any letter case, trailing commas, and numbers in strings.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use lanthorn_core::problem::Problem;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};

use super::Unsaved;

/// Reads a `T` whose keys are declared in lower case.
pub(crate) fn load<T: DeserializeOwned>(unsaved: &Unsaved, path: &Path) -> Result<T, Problem> {
    let tidy = tidied(unsaved.read_text(path)?);
    lanthorn_assets::json::read(&String::from_utf8_lossy(&tidy)).map_err(|problem| problem.about(path.display()))
}

/// Lowers the keys and blanks the trailing commas in place, so that errors still point at the right column.
fn tidied(text: String) -> Vec<u8> {
    let mut bytes = text.into_bytes();
    let (mut last_string, mut last_mark, mut at) = (0..0, 0, 0);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => {
                let start = at;
                at += 1;
                while let Some(&inner) = bytes.get(at).filter(|inner| **inner != b'"') {
                    at += if inner == b'\\' { 2 } else { 1 };
                }
                at = at.min(bytes.len() - 1);
                last_string = start..at;
            }
            b':' => bytes[last_string.clone()].make_ascii_lowercase(),
            b']' | b'}' if bytes[last_mark] == b',' => bytes[last_mark] = b' ',
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            last_mark = at;
        }
        at += 1;
    }
    bytes
}

/// A value that is parsed from a JSON string, or from the digits of a JSON number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(text) => text,
            other => other.to_string(),
        };
        text.trim().parse().map(Self).map_err(|error| D::Error::custom(format!("`{text}`: {error}")))
    }
}

#[cfg(test)]
mod tests {
    use lanthorn_core::problem::Place;

    use super::*;

    #[derive(Debug, PartialEq, Deserialize)]
    struct Sample {
        name: String,
        sizes: Vec<Parsed<u8>>,
    }

    fn read(text: &str) -> Result<Sample, Problem> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), text).unwrap();
        load(&Unsaved::default(), file.path())
    }

    #[test]
    fn loose_json_reads_like_clean_json_and_values_are_left_alone() {
        let sample = read("\u{feff}{\r\n \"NAME\" : \"A \\\"B\\\": ,]\", \"Sizes\": [1, \"2\",\r\n],}").unwrap();
        assert_eq!(sample, Sample { name: "A \"B\": ,]".into(), sizes: vec![Parsed(1), Parsed(2)] });
    }

    #[test]
    fn errors_name_the_line() {
        let problem = read("{\"name\": \"\",\n\"sizes\": [300]}").unwrap_err();
        assert!(matches!(problem.place, Some(Place::LineColumn(2, _))) && problem.cause.contains("`300`"), "{problem}");
        assert!(["", "{\"a\\", "\"", "]"].into_iter().all(|cut| read(cut).is_err()));
    }
}
