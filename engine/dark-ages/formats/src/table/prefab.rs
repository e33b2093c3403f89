//! UI prefabs: the `.txt` files that lay out a pane's controls.

use lanthorn_core::geometry::Rect;
use lanthorn_core::problem::Problem;

use super::Table;
use super::scan::{Found, Line, Syntax, lines};

/// One frame of an SPF or EPF file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ControlImage {
    /// The file's name.
    pub file: String,
    /// The frame's number.
    pub frame: i32,
}

/// A named rectangle of a pane. The first control is the pane itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Control {
    /// What the game's code asks for.
    pub name: String,
    /// The number after `<TYPE>`: 0 for the pane, 3 for a button with a value, 5 and 6 for text, 7 for the rest.
    pub kind: i32,
    /// Relative to the pane.
    pub rect: Rect,
    /// A list, such as a button's states. Two entries are not the ends of a range.
    pub images: Vec<ControlImage>,
    /// The numbers after `<VALUE>`.
    pub values: Vec<i32>,
    /// The palette indexes after `<COLOR>`.
    pub colors: Vec<i32>,
    /// Unknown tags and their lines.
    pub other_lines: Vec<String>,
}

/// A prefab, whose rows are its controls.
pub type Prefab = Table<Control>;

impl Prefab {
    /// The first control with this name, in any letter case.
    pub fn control(&self, name: &str) -> Option<&Control> {
        self.rows().iter().find(|control| control.name.eq_ignore_ascii_case(name))
    }

    /// Whether a `.txt` file is meant to be a prefab. Not all are.
    pub fn is_prefab(bytes: &[u8]) -> bool {
        let has_control = |bytes: &[u8]| lines(bytes).any(|line| split_tag(&line.text).0 == Some(Tag::Control));
        // One in UTF-16 cannot be read, and should be refused for that instead of passing as free text.
        has_control(bytes) || super::scan::is_utf16(bytes) && has_control(encoding_rs::UTF_8.decode(bytes).0.as_bytes())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tag {
    Control,
    EndControl,
    Name,
    Type,
    Rect,
    Image,
    Value,
    Color,
    Unknown,
}

/// The tag that a line starts with, and the rest of the line.
pub(super) fn split_tag(line: &str) -> (Option<Tag>, &str) {
    let Some((tag, rest)) = line.strip_prefix('<').and_then(|line| line.split_once('>')) else {
        return (None, line);
    };
    let tag = match tag.trim().to_ascii_uppercase().as_str() {
        "CONTROL" => Tag::Control,
        "ENDCONTROL" => Tag::EndControl,
        "NAME" => Tag::Name,
        "TYPE" => Tag::Type,
        "RECT" => Tag::Rect,
        "IMAGE" => Tag::Image,
        "VALUE" => Tag::Value,
        "COLOR" => Tag::Color,
        _ => Tag::Unknown,
    };
    (Some(tag), rest.trim_start())
}

/// The quoted string, or else the word, that `text` starts with, and the rest.
fn split_string(text: &str) -> Option<(&str, &str)> {
    match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"'),
        None => Some(text.split_once([' ', '\t']).unwrap_or((text, ""))),
    }
}

impl Control {
    /// Takes in `text`, the part of `line` that belongs to `tag`.
    fn absorb(&mut self, tag: Tag, text: &str, line: &Line<'_>) -> Result<(), Problem> {
        let expected = |what: &str| line.error(format!("expected {what}"));
        let numbers = |text: &str, what: &str| line.numbers_in(text)?.ok_or_else(|| expected(what));
        match tag {
            Tag::Unknown | Tag::Control | Tag::EndControl => {
                self.other_lines.push(line.text.to_string());
            }
            _ if text.is_empty() => {}
            Tag::Name => {
                self.name = split_string(text).ok_or_else(|| expected("a closing quote"))?.0.to_owned();
            }
            Tag::Type => {
                let [kind] = *numbers(text, "a type number")? else {
                    return Err(expected("one type number"));
                };
                self.kind = kind;
            }
            Tag::Rect => {
                let what = "four numbers: left, top, right, bottom";
                let [left, top, right, bottom] = *numbers(text, what)? else {
                    return Err(expected(what));
                };
                self.rect = Rect::new(left, top, right, bottom);
            }
            Tag::Image => {
                let what = "a quoted file name and a frame number";
                let (file, rest) = split_string(text).ok_or_else(|| expected(what))?;
                let [frame] = *numbers(rest, what)? else { return Err(expected(what)) };
                self.images.push(ControlImage { file: file.to_owned(), frame });
            }
            Tag::Value => self.values.extend(numbers(text, "numbers after <VALUE>")?),
            Tag::Color => self.colors.extend(numbers(text, "numbers after <COLOR>")?),
        }
        Ok(())
    }
}

impl Syntax for Control {
    fn scan(bytes: &[u8], found: &mut Found<Self>) -> Result<(), Problem> {
        let mut lines = lines(bytes);
        while let Some(first) = lines.next() {
            if split_tag(&first.text).0 != Some(Tag::Control) {
                found.skip(&first, "<CONTROL>");
                continue;
            }
            let unclosed = || first.error("this <CONTROL> has no <ENDCONTROL>");
            let (mut control, mut section) = (Self::default(), Tag::Unknown);
            let end = loop {
                let line = lines.next().ok_or_else(unclosed)?;
                let (tag, text) = split_tag(&line.text);
                section = tag.unwrap_or(section);
                match section {
                    Tag::Control => return Err(unclosed()),
                    Tag::EndControl => break line.span.end,
                    _ => control.absorb(section, text, &line)?,
                }
            };
            found.rows.push((first.span.start..end, control));
        }
        Ok(())
    }

    fn lines(&self) -> Vec<String> {
        let Self { name, kind, rect: Rect { left, top, right, bottom }, images, values, colors, other_lines } = self;
        let mut lines = vec!["<CONTROL>".to_owned()];
        lines.extend(other_lines.iter().map(|line| format!("\t{line}")));
        lines.push(format!("\t<NAME> \"{name}\""));
        lines.push(format!("\t<TYPE> {kind}"));
        lines.push(format!("\t<RECT> {left} {top} {right} {bottom}"));
        let lists: [(&str, Vec<String>); 3] = [
            ("IMAGE", images.iter().map(|ControlImage { file, frame }| format!("\"{file}\" {frame}")).collect()),
            ("VALUE", values.iter().map(i32::to_string).collect()),
            ("COLOR", colors.iter().map(i32::to_string).collect()),
        ];
        for (tag, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
            lines.push(format!("\t<{tag}>"));
            lines.extend(items.into_iter().map(|item| format!("\t\t{item}")));
        }
        lines.push("<ENDCONTROL>".to_owned());
        lines
    }
}
