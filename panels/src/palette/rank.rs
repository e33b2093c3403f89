//! How well a name fits what was typed.

/// The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Whole,
    Start,
    /// Each typed word starts one of its words.
    Words,
    Inside,
    /// Some typed word is only in what is said about it.
    Described,
    /// The typed letters are all in it, in order.
    Scattered,
}

/// `typed` is trimmed and in lower case.
pub(super) fn fit(typed: &str, name: &str, description: &str) -> Option<Fit> {
    let name = name.trim_end_matches('…').to_lowercase();
    let each = |holds: &dyn Fn(&str) -> bool| typed.split_whitespace().all(holds);
    let starts_a_word =
        |text: &str, word: &str| text.match_indices(word).any(|(at, _)| !text[..at].ends_with(char::is_alphanumeric));
    let description = description.to_lowercase();
    let mut letters = name.chars();
    Some(match () {
        () if name == typed => Fit::Whole,
        () if name.starts_with(typed) => Fit::Start,
        () if each(&|word| starts_a_word(&name, word)) => Fit::Words,
        () if each(&|word| name.contains(word)) => Fit::Inside,
        () if each(&|word| name.contains(word) || starts_a_word(&description, word)) => Fit::Described,
        () if typed.chars().all(|wanted| letters.any(|letter| letter == wanted)) => Fit::Scattered,
        () => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_fits_from_wholly_down_to_its_scattered_letters() {
        let fits = ["open capture", "open c", "cap op", "apt", "open replay", "opcap", "close"]
            .map(|typed| fit(typed, "Open Capture…", "Inspect and replay"));
        let expected = [Fit::Whole, Fit::Start, Fit::Words, Fit::Inside, Fit::Described, Fit::Scattered].map(Some);
        assert_eq!((&fits[..6], fits[6]), (&expected[..], None));
    }
}
