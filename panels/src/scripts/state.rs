//! What the Scripts tab reads, and what it can ask for.

use std::collections::VecDeque;
use std::path::PathBuf;

use egui::{Key, KeyboardShortcut};
use lanthorn_script::host::{Line, Tally};

use crate::command::keys::ctrl;
use crate::{Command, Request};

/// The project's scripts, and the active client's latest run.
#[derive(Clone, Copy)]
pub struct Scripts<'a> {
    /// Every script that can be opened, by name.
    pub files: &'a [ScriptFile],
    /// The one that is being edited.
    pub front: Option<&'a ScriptFile>,
    /// It stays after the script has ended.
    pub run: Option<&'a ScriptRun>,
}

/// A script as it stands in the editor.
#[derive(Clone, Debug, Default)]
pub struct ScriptFile {
    /// Its file's name.
    pub name: String,
    /// Its file, which for a sample does not exist until it is saved.
    pub path: PathBuf,
    /// Its code, with bare line feeds.
    pub text: String,
    /// Whether that differs from what was last read or saved.
    pub is_dirty: bool,
    /// Whether another program has changed the file under those edits.
    pub is_outdated: bool,
}

/// One run of a script.
#[derive(Clone, Debug, Default)]
pub struct ScriptRun {
    /// The script's file.
    pub path: PathBuf,
    /// How it is going.
    pub status: RunStatus,
    /// The behaviour that is running.
    pub behaviour: Option<String>,
    /// Its expectations so far.
    pub tally: Tally,
    /// Its latest lines, oldest first.
    pub log: VecDeque<Line>,
}

/// How a run is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RunStatus {
    /// The script has the controls.
    #[default]
    Running,
    /// The user has them.
    Paused,
    /// It had nothing left to wait for.
    Finished,
    /// The user stopped it.
    Stopped,
    /// An error or a limit stopped it. That is the last line of its log.
    Failed,
}

impl RunStatus {
    /// Whether it has yet to end.
    pub(crate) fn is_alive(self) -> bool {
        matches!(self, Self::Running | Self::Paused)
    }
}

/// Something to do with scripts that takes an argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptRequest {
    /// Edit the script in this file.
    Open(PathBuf),
    /// Give the script in this file this text.
    Edit(PathBuf, String),
    /// Make a script of this name, and edit it.
    Create(String),
    /// Run the script with this name, or in this file.
    Run(String),
    /// Run this code beside the script, and answer with its value.
    Evaluate(String),
}

impl From<ScriptRequest> for Request {
    fn from(request: ScriptRequest) -> Self {
        Self::Script(request)
    }
}

/// A command of the Scripts tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`ScriptCommand::entry` describes each")]
pub enum ScriptCommand {
    Run,
    PauseOrResume,
    Stop,
    New,
    Save,
    Revert,
    ClearLog,
}

impl ScriptCommand {
    pub(crate) fn groups() -> Vec<Vec<Command>> {
        let (running, editing) = ([Self::Run, Self::PauseOrResume, Self::Stop], [Self::New, Self::Save, Self::Revert]);
        [&running[..], &editing, &[Self::ClearLog]].map(|group| group.iter().map(|&it| it.into()).collect()).into()
    }

    pub(crate) fn entry(self) -> (&'static str, &'static str, Option<KeyboardShortcut>) {
        match self {
            Self::Run => ("Run Script", "Have the script in the editor play the client, afresh", ctrl(Key::Enter)),
            Self::PauseOrResume => {
                ("Pause or Resume", "Take the controls, or give them back to the script", ctrl(Key::J))
            }
            Self::Stop => ("Stop Script", "End the script", ctrl(Key::B)),
            Self::New => ("New Script…", "Add a script to the project", None),
            Self::Save => {
                ("Save Script", "Write the file, and restart it if it is running (Ctrl+S in the editor)", None)
            }
            Self::Revert => ("Revert Script", "Drop the edits that are not saved", None),
            Self::ClearLog => ("Clear Log", "Empty the script's log", None),
        }
    }
}

impl From<ScriptCommand> for Command {
    fn from(command: ScriptCommand) -> Self {
        Self::Script(command)
    }
}

impl Scripts<'_> {
    /// Whether `command` would do anything.
    pub fn can(&self, command: ScriptCommand) -> bool {
        match command {
            ScriptCommand::Run | ScriptCommand::Save => self.front.is_some(),
            ScriptCommand::PauseOrResume | ScriptCommand::Stop => self.run.is_some_and(|run| run.status.is_alive()),
            ScriptCommand::New => true,
            ScriptCommand::Revert => self.front.is_some_and(|file| file.is_dirty),
            ScriptCommand::ClearLog => self.run.is_some_and(|run| !run.log.is_empty()),
        }
    }
}
