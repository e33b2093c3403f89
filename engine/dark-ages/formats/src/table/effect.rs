//! `effect.tbl`: the order in which each effect shows its frames.

use lanthorn_core::problem::Problem;

use super::Table;
use super::scan::{self, Found, Syntax, spaced};

/// The frames of one effect. A lone 0 stands for an EFA, which plays its frames in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EffectSequence {
    /// Frame numbers.
    pub frames: Vec<u32>,
}

/// `effect.tbl`: a count, and then a line for each effect from 1, even a blank one. Writing keeps the count right.
pub type EffectTable = Table<EffectSequence>;

impl Syntax for EffectSequence {
    const HEADER: &'static str = "0\r\n";

    fn scan(bytes: &[u8], found: &mut Found<Self>) -> Result<(), Problem> {
        let mut lines = scan::all_lines(bytes);
        let Some(header) = lines.next() else { return Ok(()) };
        let Some(&[count]) = header.numbers()?.as_deref() else {
            return Err(header.error("expected the number of effects"));
        };
        let mut lines = Vec::from_iter(lines);
        // Blank lines at the end that the count leaves out are an editor's, and no effects.
        let written = lines.iter().rposition(|line| !line.text.is_empty()).map_or(0, |last| last + 1);
        lines.truncate(written.max(count.try_into().unwrap_or(0)));
        for line in lines {
            let frames = line.numbers()?.and_then(|all| all.into_iter().map(|frame| frame.try_into().ok()).collect());
            // A line that is not understood still takes its effect's number.
            if frames.is_none() {
                found.skip(&line, "frame numbers");
            }
            found.rows.push((line.span, Self { frames: frames.unwrap_or_default() }));
        }
        Ok(())
    }

    fn lines(&self) -> Vec<String> {
        vec![spaced(&self.frames)]
    }

    fn recount(file: &mut Vec<u8>, rows: usize) {
        let start = scan::start_of(file);
        let header = file[start..].iter().take_while(|byte| !b"\r\n".contains(byte)).count();
        file.splice(start..start + header, rows.to_string().into_bytes());
    }
}
