//! Opens the command palette, and does what is chosen there.

use lanthorn_panels::{Command, Offers, Palette, Request, Verdict};

use super::Workbench;
use super::own_layouts::OwnLayouts;

impl Workbench {
    pub(super) fn open_palette(&mut self) {
        let commands = Command::all().filter(|it| *it != Command::Palette && self.is_enabled(*it)).collect();
        let offers = Offers { commands, layouts: OwnLayouts::of(&self.home).names(), maps: self.session.served_maps() };
        self.palette = Some(Palette::new(offers, &self.subject()));
    }

    pub(super) fn show_palette(&mut self, ctx: &egui::Context, requests: &mut Vec<Request>) {
        let Some(mut palette) = self.palette.take() else { return };
        match palette.show(ctx, &self.subject()) {
            Verdict::Open => return self.palette = Some(palette),
            Verdict::Dismissed => {}
            Verdict::Chosen(request) => {
                // What was found is shown in a tab.
                if !matches!(request, Request::Run(_)) || matches!(request, Request::Run(Command::Show(_))) {
                    self.set_bare(ctx, None);
                }
                requests.push(request);
            }
        }
        self.panels.offer_focus_to_game();
        ctx.request_repaint();
    }
}
