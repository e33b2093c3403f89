//! Numbers in any country's spelling.

const MARKS: [char; 2] = ['.', ','];

/// The decimal mark of a file that has `text` in it, if that can be read in only one way.
pub(super) fn decimal_mark_in(text: &str) -> Option<char> {
    let digits = without_spaces(text);
    if !digits.chars().all(|it| it.is_ascii_digit() || MARKS.contains(&it) || it == '-') {
        return None;
    }
    let last = digits.chars().rfind(|it| MARKS.contains(it))?;
    (!is_grouped(&digits, last)).then_some(last)
}

/// `decimal_mark` settles what `574,208` means. Without one, a lone mark is a decimal mark.
pub(super) fn parse(text: &str, decimal_mark: Option<char>) -> Option<f32> {
    let digits = without_spaces(text);
    let plain = match digits.chars().rfind(|it| MARKS.contains(it)) {
        Some(mark) if is_grouped(&digits, mark) && decimal_mark.is_some_and(|it| it != mark) => {
            digits.replace(mark, "")
        }
        Some(mark) => {
            let (whole, fraction) = digits.rsplit_once(mark)?;
            let other = if mark == '.' { ',' } else { '.' };
            match is_grouped(whole, other) {
                true => format!("{}.{fraction}", whole.replace(other, "")),
                false => format!("{whole}.{fraction}"),
            }
        }
        None => digits,
    };
    plain.parse().ok().filter(|number: &f32| number.is_finite())
}

fn without_spaces(text: &str) -> String {
    text.replace(['\u{a0}', '\u{202f}', ' ', '\'', '’', '°'], "").replace('−', "-")
}

/// Whether `digits` are a whole number with `mark` between its thousands.
fn is_grouped(digits: &str, mark: char) -> bool {
    let Some((first, rest)) = digits.trim_start_matches('-').split_once(mark) else { return false };
    let is_group =
        |group: &str, least: usize| (least..=3).contains(&group.len()) && group.bytes().all(|it| it.is_ascii_digit());
    is_group(first, 1) && !first.starts_with('0') && rest.split(mark).all(|group| is_group(group, 3))
}
