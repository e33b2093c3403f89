//! Lanthorn, a workbench for classic online games: the command line and the window.

mod cli;
mod games;
mod home;
mod job;
mod map_files;
mod profiles;
mod project;
mod recent;
mod report;
mod sample;
mod script_files;
mod session;
mod settings;
mod window;
mod workspace;

pub use self::cli::main;
pub use self::games::GameId;
pub use self::home::Home;
pub use self::project::Project;
pub use self::window::{Launch, Workbench};
