//! JSON that a person may have edited.

use lanthorn_core::problem::{Place, Problem};
use serde::de::DeserializeOwned;

/// Reads `text`. An error has its line and column.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    serde_json::from_str(text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
        match error.is_syntax() && (rest.starts_with("//") || rest.starts_with("/*")) {
            true => Problem { cause: "JSON cannot have comments; remove this one".into(), ..problem(&error) },
            false => problem(&error),
        }
    })
}

/// Words an error of the library for the user.
pub fn problem(error: &serde_json::Error) -> Problem {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    Problem::error(cause).at(Place::LineColumn(error.line().max(1), error.column().max(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_is_named_as_the_cause_wherever_it_stands() {
        let refusal = |text| read::<serde_json::Value>(text).unwrap_err().to_string();
        assert_eq!(refusal("{\r\n  // a note\r\n}"), "line 2, column 3: JSON cannot have comments; remove this one");
        assert!(["/* a */ 1", "[1 /* a */]", "1 // a"].iter().all(|text| refusal(text).contains("comments")));
        assert_eq!(refusal("[\"//\" 1]"), "line 1, column 7: expected `,` or `]`");
    }
}
