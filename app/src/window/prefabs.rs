//! What the Designer's commands do.

use lanthorn_core::problem::Problem;
use lanthorn_edit::AssetDocument;
use lanthorn_panels::{DesignCommand, Preset, Tab};

use super::Workbench;
use super::question::{Next, Question};
use super::work::Work;

impl Workbench {
    pub(super) fn can_design(&self, command: DesignCommand) -> bool {
        let allows = |files: &mut AssetDocument| match command {
            DesignCommand::Undo => files.done() > 0,
            DesignCommand::Redo => files.done() < files.steps().count(),
            _ => true,
        };
        let prefabs = &self.session.prefabs;
        prefabs
            .front()
            .and_then(|path| prefabs.with(&self.session.assets, &path, allows))
            .unwrap_or(!command.needs_prefab())
    }

    pub(super) fn run_design_command(&mut self, command: DesignCommand) -> Result<(), Problem> {
        let front = self.session.prefabs.front().unwrap_or_default();
        // That gives the canvas the keyboard, which a save in the middle of typing must not.
        if command != DesignCommand::Save {
            self.show_designer();
        }
        match command {
            DesignCommand::Save => _ = self.save_assets(&front)?,
            DesignCommand::Close if self.session.unsaved_assets().contains(&front) => {
                let work = Work::Assets(front);
                self.question = Some(Question::unsaved(vec![work.clone()], Next::Close(work)));
            }
            DesignCommand::Close => self.session.prefabs.close(&self.session.assets, &front),
            DesignCommand::Pick => {
                self.dock.reveal(Tab::Game.into());
                self.panels.pick_control();
            }
            other => self.panels.run_in_designer(other),
        }
        Ok(())
    }

    pub(super) fn show_designer(&mut self) {
        self.dock.reveal_editor(Preset::Ui, Tab::Designer);
        self.panels.focus_designer();
    }
}
