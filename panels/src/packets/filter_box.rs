//! A text field for the filter language, with completion and errors that point at the place.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Id, Key, Modifiers, RichText, Stroke, TextEdit, TextStyle, Ui};
use lanthorn_wire::Protocol;
use lanthorn_wire::filter::{self, Filter, FilterError};

use crate::suggestions::Suggestions;
use crate::theme::Colors;
use crate::widgets;

#[derive(Default)]
pub(crate) struct FilterBox {
    pub text: String,
    /// The text that was last parsed, and what was wrong with it.
    parsed: Option<(String, Option<FilterError>)>,
    /// That of the protocol which it was parsed against.
    revision: u64,
    suggestions: Suggestions,
}

impl FilterBox {
    /// The filter, if the text or the declarations have changed since the last call and it is now a good one.
    pub(crate) fn take_change(&mut self, protocol: &Arc<dyn Protocol>) -> Option<Filter> {
        let is_same_protocol = std::mem::replace(&mut self.revision, protocol.revision()) == self.revision;
        if is_same_protocol && self.parsed.as_ref().is_some_and(|(text, _)| *text == self.text) {
            return None;
        }
        let result = Filter::parse(&self.text, protocol);
        self.parsed = Some((self.text.clone(), result.as_ref().err().cloned()));
        result.ok()
    }

    /// Has the next [`Self::take_change`] parse the text again, as for another protocol.
    pub(crate) fn forget(&mut self) {
        self.parsed = None;
    }

    pub(crate) fn error(&self) -> Option<&FilterError> {
        self.parsed.as_ref().filter(|(text, _)| *text == self.text)?.1.as_ref()
    }

    /// Says what is wrong, unless a word is still being completed.
    pub(crate) fn show_error(&self, ui: &mut Ui) {
        if let Some(error) = self.error().filter(|_| !self.suggestions.is_open()) {
            let column = self.text.get(..error.range.start).map_or(0, |before| before.chars().count()) + 1;
            ui.add(
                egui::Label::new(
                    RichText::new(format!("Column {column}: {}", error.cause)).color(Colors::of(ui).error),
                )
                .wrap(),
            );
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, id: Id, name: &str, width: f32, protocol: &Arc<dyn Protocol>) {
        let mut accepted = self.suggestions.steer(ui);
        let (fault, colors) = (self.error().map(|error| error.range.clone()), Colors::of(ui));
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
            ui.fonts_mut(|fonts| fonts.layout_job(underlined(ui.style(), text.as_str(), fault.clone(), colors)))
        };
        let hint = r#"Type a filter, such as  dir == server && any_text ~ "gold""#;
        let edit =
            TextEdit::singleline(&mut self.text).id(id).hint_text(hint).font(TextStyle::Monospace).desired_width(width);
        let output = edit.lock_focus(self.suggestions.is_open()).layouter(&mut layouter).show(ui);
        let response = widgets::named(output.response.response, name);

        let is_asked_for = response.has_focus() && ui.input_mut(|input| input.consume_key(Modifiers::CTRL, Key::Space));
        if response.changed() || response.clicked() && self.text.is_empty() || is_asked_for {
            let cursor = output.cursor_range.and_then(|range| self.text.char_indices().nth(range.primary.index.into()));
            let found =
                filter::complete(&self.text, cursor.map_or(self.text.len(), |(offset, _)| offset), protocol.schemas());
            self.suggestions.offer(Some(found), &self.text);
        }
        accepted = self.suggestions.show(&response).or(accepted);
        if let Some(position) = accepted {
            self.suggestions.accept(position, &mut self.text, &response);
        }
    }
}

fn underlined(style: &egui::Style, text: &str, fault: Option<Range<usize>>, colors: &Colors) -> LayoutJob {
    let plain = TextFormat::simple(TextStyle::Monospace.resolve(style), colors.text);
    let wrong = TextFormat { color: colors.error, underline: Stroke::new(1.0, colors.error), ..plain.clone() };
    let fault = fault.filter(|fault| text.get(fault.clone()).is_some()).unwrap_or(0..0);
    let mut job = LayoutJob::default();
    for (part, format) in [(&text[..fault.start], &plain), (&text[fault.clone()], &wrong), (&text[fault.end..], &plain)]
    {
        job.append(part, 0.0, format.clone());
    }
    job
}
