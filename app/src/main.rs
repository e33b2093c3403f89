//! The `lanthorn` program.

fn main() -> std::process::ExitCode {
    lanthorn::main()
}
