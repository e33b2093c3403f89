//! What the tests share.

mod game;
mod tabs;
mod window;

use std::io::{BufRead as _, BufReader, Write as _};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use lanthorn_core::image::Image;
use lanthorn_paint::HeadlessGl;

pub(crate) use self::window::Window;

/// A home whose sample is generated once for all the tests. Nothing writes settings to it.
static SHARED_HOME: LazyLock<PathBuf> = LazyLock::new(|| {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("home");
    // It may be from a build whose art was different.
    std::fs::remove_dir_all(&home).ok();
    let mut warm_up = Command::new(env!("CARGO_BIN_EXE_lanthorn"));
    drop(Server::of(warm_up.env("LANTHORN_HOME", &home).args(["sandbox", "--port", "0"])));
    home
});

/// The cache folder that every window shares.
pub(crate) fn cache() -> PathBuf {
    SHARED_HOME.join("cache")
}

/// The sample's content with nothing that wanders, so that nothing can step into a test's way.
static STILL_CONTENT: LazyLock<PathBuf> = LazyLock::new(|| {
    still_project(&SHARED_HOME.join("still"));
    SHARED_HOME.join("still/content")
});

/// A path in the project that has that content. Tests only read it.
pub(crate) fn in_still_project(relative: &str) -> PathBuf {
    STILL_CONTENT.with_file_name(relative)
}

/// Makes a project in `folder` whose creatures stand still.
pub(crate) fn still_project(folder: &Path) {
    lanthorn(&SHARED_HOME, &["new", folder.to_str().unwrap()]).succeeded();
    let path = folder.join("content/sandbox.ron");
    let text = std::fs::read_to_string(&path).unwrap();
    let parts = text.split("step_ms: ").map(|part| part.trim_start_matches(|digit: char| digit.is_ascii_digit()));
    std::fs::write(path, Vec::from_iter(parts).join("step_ms: 0")).unwrap();
}

/// What a run of the program printed, and its exit status.
pub(crate) struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub(crate) fn succeeded(self) -> Self {
        assert_eq!(self.status, 0, "{}", self.err);
        self
    }

    /// Asserts that it failed with status 1 and said each of `words`.
    #[track_caller]
    pub(crate) fn refused(self, words: &[&str]) {
        assert!(self.status == 1 && words.iter().all(|word| self.err.contains(word)), "{}: {}", self.status, self.err);
    }

    pub(crate) fn rows(&self) -> Vec<serde_json::Value> {
        json_lines(&self.out)
    }
}

pub(crate) fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lanthorn"));
    command.current_dir(folder).args(arguments).env("LANTHORN_HOME", &*SHARED_HOME);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs the program in `folder`.
pub(crate) fn lanthorn(folder: &Path, arguments: &[&str]) -> Run {
    lanthorn_with_input(folder, arguments, "")
}

pub(crate) fn lanthorn_with_input(folder: &Path, arguments: &[&str], input: &str) -> Run {
    let mut command = command(folder, arguments);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    let writer = std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    writer.join().unwrap().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// The program, listening on loopback until this is dropped.
pub(crate) struct Server {
    child: Child,
    pub port: u16,
}

impl Server {
    pub(crate) fn sandbox(folder: &Path) -> Self {
        Self::of(&mut command(folder, &["sandbox", "--port", "0", "--content", STILL_CONTENT.to_str().unwrap()]))
    }

    fn of(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { child, port: line.trim().rsplit_once(':').unwrap().1.parse().unwrap() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// A path in the Dark Ages corpus, which has to exist.
pub(crate) fn corpus(relative: &str) -> String {
    let root = std::env::var_os("LANTHORN_CORPUS").unwrap();
    let path = Path::new(&root).join("dark-ages").join(relative);
    path.canonicalize().unwrap_or_else(|error| panic!("{}: {error}", path.display())).display().to_string()
}

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures").join(name)
}

/// GL without a display. Where there is none it says that `test` is skipped, unless that is forbidden.
pub(crate) fn headless_gl(test: &str) -> Option<HeadlessGl> {
    let skip = |problem: &_| {
        assert!(std::env::var_os("LANTHORN_SKIP_NOTHING").is_none(), "{problem}");
        // Written past the harness, which would hide the output of a test that passes.
        writeln!(std::io::stderr().lock(), "SKIPPED {test}: {problem}").unwrap();
    };
    HeadlessGl::new().inspect_err(skip).ok()
}

/// The largest difference in any channel of any pixel.
pub(crate) fn largest_difference(a: &Image, b: &Image) -> u8 {
    assert_eq!(a.size(), b.size());
    let channels =
        |image: &Image| Vec::from_iter(image.pixels().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b, pixel.a]));
    channels(a).into_iter().zip(channels(b)).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}
