use egui::{DragValue, Ui};
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::lore::Ids;
use lanthorn_assets::catalogue::{Catalogue, Key};
use lanthorn_core::problem::Problem;

use crate::theme::{Colors, icon};
use crate::widgets;

/// The id of a new asset. It starts at a free one, and says who has any other that is taken.
#[derive(Default)]
pub struct IdField {
    id: u32,
    /// For a key like this, at this revision of the files.
    ids: Option<(Key, u64, Result<Ids, Problem>)>,
}

impl IdField {
    /// `like` is any key of the new asset's kind. Returns the new asset's, while its id is free.
    pub fn ui(&mut self, ui: &mut Ui, like: &Key, catalogue: &dyn Catalogue, assets: &Assets) -> Option<Key> {
        let lore = catalogue.lore()?;
        let is_new_kind = self.ids.take_if(|(old, ..)| old != like).is_some() || self.ids.is_none();
        self.ids.take_if(|(_, revision, _)| *revision != assets.revision());
        let (.., ids) =
            self.ids.get_or_insert_with(|| (like.clone(), assets.revision(), lore.ids(&assets.store(), like)));
        let ids = ids.as_ref().inspect_err(|problem| widgets::problem_label(ui, problem)).ok()?;
        let suggested = ids.free_run(1);
        if is_new_kind {
            self.id = suggested.unwrap_or(*ids.range.end());
        }
        ui.horizontal(|ui| {
            ui.label("Number");
            widgets::named(ui.add(DragValue::new(&mut self.id).range(ids.range.clone()).speed(0.1)), "Id");
            if let Some(id) = suggested.filter(|id| *id != self.id)
                && ui.button(format!("Use {id}")).on_hover_text("It is free in every file and table").clicked()
            {
                self.id = id;
            }
            let (colors, holder) = (Colors::of(ui), ids.taken.get(&self.id));
            let (color, words) = match holder {
                Some(holder) => (colors.error, format!("Taken by {holder}")),
                None => (colors.string, format!("{} Free", icon::FINE)),
            };
            ui.add(egui::Label::new(egui::RichText::new(words).color(color)).truncate());
            lore.with_id(like, self.id).filter(|_| holder.is_none())
        })
        .inner
    }
}
