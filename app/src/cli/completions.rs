//! `lanthorn completions`.

use std::io::Write as _;

use clap_complete::Shell;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub(super) fn run(args: &Args, mut command: clap::Command) -> std::io::Result<()> {
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "lanthorn", &mut script);
    std::io::stdout().write_all(&script)
}
