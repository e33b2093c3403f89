//! `lanthorn check`.

use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{self};
use lanthorn_assets::store::{Access, Store};
use lanthorn_core::problem::{Problem, Problems, Severity};
use serde_json::json;

use super::asset::{Input, Reader};
use super::batch::Batch;
use super::prefab_check::PrefabCheck;
use super::{Context, own_files};
use crate::games::GameId;
use crate::project::Project;
use crate::workspace;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files, archives, packs, folders or projects
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also print each problem, and then the totals, as one JSON object a line
    #[arg(long)]
    json: bool,
}

/// The check of one game's paths.
struct Check<'a> {
    reader: Reader,
    prefabs: PrefabCheck,
    packs: Vec<PathBuf>,
    tally: &'a mut Tally,
}

struct Tally {
    batch: Batch,
    read: usize,
    /// Files in a folder or an archive that are in no known format.
    skipped: usize,
}

pub(super) fn run(args: &Args, context: &Context) -> anyhow::Result<ExitCode> {
    let named = Vec::from_iter(args.paths.iter().map(|path| Project::game_around(path)));
    let usual = named.iter().copied().flatten().next().unwrap_or_default();
    let game_of = |named: &Option<GameId>| context.overrides.game.or(*named).unwrap_or(usual);
    let mut tally = Tally { batch: Batch::new(), read: 0, skipped: 0 };
    for game in GameId::all() {
        let paths = args.paths.iter().zip(&named).filter(|(_, named)| game_of(named) == game).map(|(path, _)| path);
        let flags = Project { game: Some(game), ..context.overrides.clone() };
        let (reader, prefabs) = (Reader::new(&flags), PrefabCheck::new(&flags));
        Check { reader, prefabs, packs: Vec::new(), tally: &mut tally }.all(paths, context);
    }

    let status = tally.batch.finish();
    let Tally { read, skipped, .. } = tally;
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| tally.batch.count(severity));
    let mut out = std::io::stdout().lock();
    if !args.json {
        writeln!(out, "read: {read}, in no known format: {skipped}, errors: {errors}, warnings: {warnings}")?;
        return Ok(status);
    }
    for Problem { severity, subject, place, cause } in &tally.batch.problems {
        let severity = if *severity == Severity::Error { "error" } else { "warning" };
        let place = place.map(|place| place.to_string());
        writeln!(out, "{}", json!({"severity": severity, "file": subject, "place": place, "problem": cause}))?;
    }
    writeln!(out, "{}", json!({"read": read, "skipped": skipped, "errors": errors, "warnings": warnings}))?;
    Ok(status)
}

impl Check<'_> {
    fn all<'p>(mut self, paths: impl Iterator<Item = &'p PathBuf>, context: &Context) {
        for path in paths {
            let around = own_files::project_around(path, &context.overrides);
            if let Some(file) = Project::file_at(path).filter(|_| around.is_none()) {
                if let Some(project) = self.tally.batch.ok(Project::load(&file)) {
                    self.project(&project.overridden_by(context.overrides.clone()), context);
                }
                continue;
            }
            if around.is_none() || path.is_dir() {
                self.path(path);
                self.server_folder(path, context);
            }
            around.inspect(|project| self.own_files(project, Some(path), context));
        }
        let found = Problems::default();
        self.reader.catalogue.check_packs(&self.packs, &found);
        self.report(&found);
    }

    fn path(&mut self, path: &Path) {
        let Some(inputs) = self.reader.inside(path, &mut self.tally.batch) else {
            if let Some(input) = self.tally.batch.ok(self.reader.open(path)) {
                self.file(&input, true);
            }
            return;
        };
        for (done, input) in inputs.iter().enumerate() {
            self.tally.batch.progress(done, inputs.len());
            self.file(input, false);
        }
    }

    fn file(&mut self, input: &Input, was_named: bool) {
        let name = input.name().to_lowercase();
        if self.reader.archives.packs.iter().any(|pack| name.ends_with(pack.extension)) {
            let is_known =
                self.packs.iter().any(|pack| pack.canonicalize().ok() == input.on_disk().canonicalize().ok());
            self.packs.extend((!is_known).then(|| input.on_disk().to_owned()));
            self.tally.read += 1;
            return;
        }
        let Some(bytes) = self.tally.batch.ok(input.bytes()) else { return };
        if !was_named && !self.reader.knows(input, &bytes) {
            self.tally.skipped += 1;
            return;
        }
        self.tally.read += 1;
        let warnings = self.tally.batch.ok(self.reader.describe(input, &bytes)).map(|description| description.warnings);
        warnings.into_iter().flatten().for_each(|warning| self.tally.batch.report(&input.named(warning)));
        self.prefabs.file(&mut self.reader, input, &bytes).iter().for_each(|fault| self.tally.batch.report(fault));
    }

    fn project(&mut self, project: &Project, context: &Context) {
        self.prefabs.is_in_project = true;
        project.data.iter().chain(&project.content).for_each(|path| self.path(path));
        self.prefabs.is_in_project = false;
        self.own_files(project, None, context);
        let found = Problems::default();
        let store = workspace::open_store(project, &context.home, Access::Mapped, &found, &|_| {});
        if let Some(store) = found.ok(store) {
            project.content.iter().for_each(|content| lint(project, content, Some(&store), &found));
            let assets = Assets::new(store, Assets::DEFAULT_BUDGET, &found);
            catalogue::check_overrides(self.reader.catalogue, &assets);
            PrefabCheck::project(project, &assets).into_iter().for_each(|fault| found.report(fault));
        }
        self.report(&found);
    }

    /// They are in no format of the game's, so they have been passed over until now.
    fn own_files(&mut self, project: &Project, within: Option<&Path>, context: &Context) {
        let own_files::Findings { problems, files } = own_files::check(project, within, context);
        (self.tally.read, self.tally.skipped) = (self.tally.read + files, self.tally.skipped.saturating_sub(files));
        problems.iter().for_each(|problem| self.tally.batch.report(problem));
    }

    /// A server's folder brings no art, and the sample's walls would mislead.
    fn server_folder(&mut self, path: &Path, context: &Context) {
        let (project, found) = (&context.overrides, Problems::default());
        let Some(content) = project.game().kit().project_of_folder(path).content else { return };
        let art = match project.data.is_empty() {
            true => Err(Problem::warning("its walls and tiles are checked only with --data").about(path.display())),
            false => workspace::open_store(project, &context.home, Access::Mapped, &found, &|_| {}),
        };
        lint(project, &content, found.ok(art).as_ref(), &found);
        self.report(&found);
    }

    /// A broken file has been met once already, on its own.
    fn report(&mut self, found: &Problems) {
        for reported in found.list() {
            if !self.tally.batch.problems.contains(&reported.problem) {
                self.tally.batch.report(&reported.problem);
            }
        }
    }
}

fn lint(project: &Project, content: &Path, art: Option<&Store>, found: &Problems) {
    project.game().kit().playtester(art).lint(content, &[]).into_iter().for_each(|flaw| found.report(flaw.problem));
}
