//! A pixel's history as a table, top to bottom.

use egui::{RichText, Ui};
use egui_extras::{Column, TableRow};
use lanthorn_core::game::Cause;
use lanthorn_core::scene::PassKind;
use lanthorn_paint::{DrawId, Hidden, PixelHistory, Step};

use super::details::Links;
use super::{hex, swatch};
use crate::frame::Shot;
use crate::theme::{Colors, ROW_HEIGHT};
use crate::widgets::{self, cell, number_cell};
use crate::{Link, Request, Subject};

pub(super) struct List<'a> {
    pub shot: &'a Shot,
    pub subject: &'a Subject<'a>,
    pub here: &'a Link,
    pub selected: Option<DrawId>,
    /// Whether that is to be brought into view.
    pub reveals: bool,
}

/// Whether its frame reaches over the pixel, and no more.
pub(super) fn is_clear(step: &Step) -> bool {
    matches!(step.hidden, Some(Hidden::ClearTexel | Hidden::Missed))
}

impl List<'_> {
    /// Returns the draw that was clicked.
    pub(super) fn ui(
        &self,
        ui: &mut Ui,
        history: &PixelHistory,
        lists_clear: bool,
        requests: &mut Vec<Request>,
    ) -> Option<DrawId> {
        let steps = Vec::from_iter(history.steps.iter().filter(|step| lists_clear || !is_clear(step)));
        if steps.is_empty() {
            ui.weak("Nothing is drawn here, so the background shows.");
            return None;
        }
        let causes = self.shot.causes(self.subject, steps.iter().map(|step| step.draw));
        let (colors, mut clicked) = (Colors::of(ui), None);
        let mut links = Links { subject: self.subject, here: Some(self.here), requests };
        let headings = [">Draw", "Colour", "What", ">Index", "Here", "Set by"];
        let wanted = steps.iter().position(|step| self.reveals && self.selected == Some(step.draw));
        (wanted.into_iter().fold(widgets::table(ui, "pick"), |table, row| table.scroll_to_row(row, None)))
            .columns(Column::exact(46.0).resizable(false), 2)
            .column(Column::initial(170.0).clip(true))
            .column(Column::exact(40.0).resizable(false))
            .column(Column::initial(150.0).clip(true))
            .column(widgets::rest_of_width())
            .header(ROW_HEIGHT, |row| widgets::headings(row, &headings))
            .body(|body| {
                body.rows(ROW_HEIGHT, steps.len(), |mut row| {
                    let (step, cause) = (steps[row.index()], &causes[row.index()]);
                    row.set_selected(self.selected == Some(step.draw));
                    self.describe(&mut row, step, cause, colors);
                    row.col(|ui| links.event(ui, cause.set_by));
                    clicked = clicked.or(row.response().clicked().then_some(step.draw));
                });
            });
        clicked
    }

    fn describe(&self, row: &mut TableRow<'_, '_>, step: &Step, cause: &Cause, colors: &Colors) {
        let (color, pass) = (if step.hidden.is_some() { colors.weak } else { colors.strong }, step.draw.pass);
        let number = step.draw.quad.map(|_| self.name_of(step.draw));
        number_cell(row, number.unwrap_or_default(), colors.weak);
        row.col(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            swatch(ui, step.before).on_hover_text(format!("Before: {}", hex(step.before)));
            ui.label(RichText::new("›").color(colors.weak));
            swatch(ui, step.after).on_hover_text(format!("After: {}", hex(step.after)));
        });
        row.col(|ui| {
            let is_direct = self.shot.scene.passes[pass].kind == PassKind::Direct;
            ui.add_space(if is_direct || step.draw.quad.is_none() { 0.0 } else { 12.0 });
            ui.colored_label(color, &cause.what);
        });
        row.col(|ui| {
            let Some(texel) = step.texel else { return };
            let index = texel.index.map_or_else(|| "rgb".to_owned(), |index| index.to_string());
            let whole = format!("Texel {}, {} is {}", texel.at.x, texel.at.y, hex(texel.color));
            widgets::from_right(ui, |ui| {
                ui.add_space(6.0);
                ui.label(widgets::mono(index, colors.number)).on_hover_text(whole);
            });
        });
        let outcome = match (step.hidden, step.draw.quad) {
            (Some(reason), _) => self.why(reason),
            (None, Some(_)) => format!("shows, {}", hex(step.after)),
            (None, None) => self.shot.kind_of(pass),
        };
        cell(row, RichText::new(outcome).color(if step.hidden.is_some() { colors.weak } else { colors.string }));
    }

    fn why(&self, reason: Hidden) -> String {
        match reason {
            Hidden::CoveredBy(draw) => return format!("covered by {}", self.name_of(draw)),
            Hidden::OutshoneBy(DrawId { quad: None, .. }) => "outshone by the ambient light",
            Hidden::OutshoneBy(draw) => return format!("outshone by {}", self.name_of(draw)),
            Hidden::ClearTexel => "clear texel",
            Hidden::Missed => "outside its shape",
            Hidden::Clipped => "clipped",
            Hidden::ZeroOpacity => "zero opacity",
            Hidden::AddsNothing => "black, so adds no light",
            Hidden::Undrawable => "wrong kind of frame",
            Hidden::FullyLit => "fully lit",
            Hidden::PassOff => "pass switched off",
            Hidden::NotReached => "after the held draw",
        }
        .to_owned()
    }

    fn name_of(&self, draw: DrawId) -> String {
        let pass = || self.shot.scene.passes[draw.pass].name.to_owned();
        draw.quad.map_or_else(pass, |_| format!("#{}", self.shot.number_of(draw)))
    }
}
