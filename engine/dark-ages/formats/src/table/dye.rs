//! `color0.tbl` and its kin: the colours of hair and dyed equipment.

use lanthorn_core::color::Rgba;
use lanthorn_core::problem::Problem;

use super::Table;
use super::scan::{Found, Syntax, lines};

/// One dye.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dye {
    /// The number that packets call it by.
    pub id: u8,
    /// From light to dark; six in the game's files.
    pub colors: Vec<Rgba>,
}

impl Dye {
    /// The first palette index that a dye replaces.
    pub const FIRST_INDEX: usize = 98;

    /// Puts this dye into a palette's colours.
    pub fn apply(&self, palette: &mut [Rgba; 256]) {
        palette[Self::FIRST_INDEX..].iter_mut().zip(&self.colors).for_each(|(slot, &color)| *slot = color);
    }
}

/// A file of dyes: perhaps the number of colours in each, then for each its id and its `r,g,b` lines.
pub type DyeTable = Table<Dye>;

impl DyeTable {
    /// The last dye with this id.
    pub fn dye(&self, id: u8) -> Option<&Dye> {
        self.rows().iter().rfind(|dye| dye.id == id)
    }
}

impl Syntax for Dye {
    const HEADER: &'static str = "6\r\n";

    fn scan(bytes: &[u8], found: &mut Found<Self>) -> Result<(), Problem> {
        // A lone number starts a dye only if a colour follows it, which passes over the header where there is one.
        let mut started = None;
        for line in lines(bytes) {
            match line.numbers()?.as_deref() {
                Some(&[id]) => {
                    let id = u8::try_from(id).map_err(|_| line.error(format!("dye {id} is not in 0 to 255")))?;
                    started = Some((line.span, Self { id, colors: Vec::new() }));
                }
                Some(&[r, g, b]) if started.is_some() || !found.rows.is_empty() => {
                    found.rows.extend(started.take());
                    if let Some((span, dye)) = found.rows.last_mut() {
                        span.end = line.span.end;
                        // The game's own table has a channel of 491, which its readers wrap.
                        dye.colors.push(Rgba::rgb(r as u8, g as u8, b as u8));
                    }
                }
                _ => found.skip(&line, "a dye's number, and then `r,g,b` lines"),
            }
        }
        Ok(())
    }

    fn lines(&self) -> Vec<String> {
        let colors = self.colors.iter().map(|Rgba { r, g, b, .. }| format!("{r},{g},{b}"));
        std::iter::once(self.id.to_string()).chain(colors).collect()
    }
}
