//! A small font for printable ASCII, drawn in `font.txt`.

/// The columns that a glyph may use.
pub const WIDTH: usize = 5;

/// The rows of a glyph's cell. Capitals take rows 2 to 9, and descenders go down to 11.
pub const HEIGHT: usize = 12;

/// The pixels of `character`, row by row, if the font has it.
pub fn glyph(character: char) -> Option<[[bool; WIDTH]; HEIGHT]> {
    // A line holds the character, its first row's number, and its rows.
    let drawing = include_str!("font.txt").lines().find_map(|line| line.strip_prefix(character))?;
    let mut words = drawing.split_whitespace();
    let top: usize = words.next()?.parse().ok()?;
    let mut rows = [[false; WIDTH]; HEIGHT];
    for (row, word) in rows.iter_mut().skip(top).zip(words) {
        row.iter_mut().zip(word.chars()).for_each(|(pixel, mark)| *pixel = mark == '#');
    }
    Some(rows)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn every_printable_character_has_a_glyph_of_its_own() {
        let glyphs: BTreeSet<_> = ('!'..='~').filter_map(super::glyph).collect();
        assert_eq!(glyphs.len(), 94);
    }
}
