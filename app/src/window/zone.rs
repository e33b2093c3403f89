//! What the Zone menu's commands do.

use lanthorn_core::problem::Problem;
use lanthorn_panels::ZoneCommand;

use super::{Workbench, subject};

impl Workbench {
    pub(super) fn run_zone_command(&mut self, ctx: &egui::Context, command: ZoneCommand) -> Result<(), Problem> {
        if command == ZoneCommand::Save {
            return self.session.zone.path().map_or(Ok(()), |path| self.save_assets(&path).map(drop));
        }
        let subject = subject(&self.session, &self.problems, self.screen.as_ref(), &self.settings, &self.log);
        let mut requests = Vec::new();
        self.panels.run_in_zone(command, &subject, &mut requests);
        requests.into_iter().for_each(|request| self.grant(ctx, request));
        Ok(())
    }
}
