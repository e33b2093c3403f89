//! The Sources tab: the six things that a view is composed of, what is picked among them, and what is misplaced.

use camelot::client::edit::Brush;
use camelot::client::{Census, Misplaced, Picked, Scenes, Source, Tuning, Viewpoint};
use camelot::place::METRES_PER_UNIT;
use egui::{Button, CollapsingHeader, ComboBox, DragValue, Event, Grid, RichText, ScrollArea, Slider, Ui};
use lanthorn_core::game::View;
use lanthorn_core::preference::Choice;
use lanthorn_core::problem::Problem;
use lanthorn_core::space::Bounds;

use super::hand::Grip;
use super::{ZoneCommand, ZoneTool};
use crate::command::Scope;
use crate::pick::color32;
use crate::theme::{Colors, ROW_HEIGHT, icon};
use crate::widgets::{self, mono, named};
use crate::{Command, Request, Shortcut, Shortcuts, Subject, editor};

/// Trying every fixture against the ground is too slow for each frame.
const SURVEY_MILLIS: u64 = 250;

pub(crate) struct SourcesTab {
    pub(super) tool: ZoneTool,
    pub(super) picked: Option<Picked>,
    pub(super) goes_to_picked: bool,
    /// What the Place tool puts down.
    pub(super) model: String,
    pub(super) brush: Brush,
    pub(super) grip: Option<Grip>,
    /// Whether plain keys are the picture's.
    pub(super) has_keys: bool,
    /// As of the last time that the tab was shown. They are marked on the picture while it is.
    pub(super) misplaced: Vec<Misplaced>,
    /// When that was: the revision of the assets, the stretch of the journal's time, and how many things there were.
    surveyed: Option<(u64, u64, usize)>,
    pub(super) is_shown: bool,
    pub(super) was_shown: bool,
    pub(super) refusal: Option<Problem>,
    /// Those that can be placed, and the revision of the assets that they were found in.
    models: (Vec<String>, Option<u64>),
}

impl Default for SourcesTab {
    fn default() -> Self {
        Self {
            tool: ZoneTool::Pick,
            picked: None,
            goes_to_picked: false,
            model: String::new(),
            brush: Brush { radius: 200.0, density: u8::MAX, group: None },
            grip: None,
            has_keys: false,
            misplaced: Vec::new(),
            surveyed: None,
            is_shown: false,
            was_shown: false,
            refusal: None,
            models: Default::default(),
        }
    }
}

/// The drawing code and the active client's view, while that is in a region.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub subject: &'a Subject<'a>,
    pub scenes: &'a Scenes,
    pub view: View,
}

impl<'a> Stage<'a> {
    pub(super) fn of(subject: &'a Subject<'a>) -> Option<Self> {
        let view = subject.seats.iter().find(|seat| seat.is_active)?.view?;
        Some(Self { subject, scenes: Scenes::behind(subject.scenes)?, view })
    }

    pub(super) fn is_flying(self) -> bool {
        matches!(self.scenes.survey().viewpoint, Viewpoint::Free(_))
    }
}

impl SourcesTab {
    pub(crate) fn can(&self, command: ZoneCommand, subject: &Subject<'_>) -> bool {
        let of_document =
            |test: fn(&mut lanthorn_edit::AssetDocument) -> bool| subject.zone.with(subject.assets, test) == Some(true);
        match command {
            ZoneCommand::LookAt => self.picked.is_some(),
            ZoneCommand::Duplicate | ZoneCommand::Delete => matches!(self.picked, Some(Picked::Fixture(_))),
            ZoneCommand::Undo => of_document(|it| it.done() > 0),
            ZoneCommand::Redo => of_document(|it| it.done() < it.steps().count()),
            ZoneCommand::Save => subject.zone.is_dirty(),
            ZoneCommand::FreeCamera | ZoneCommand::Enhanced | ZoneCommand::Tool(_) => true,
        }
    }

    /// Runs any command but Save, which is the application's.
    pub(crate) fn run(&mut self, command: ZoneCommand, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let Some(stage @ Stage { scenes, view, .. }) = Stage::of(subject) else { return };
        let camera = scenes.camera(subject.world, view).map(|(camera, _)| camera);
        match command {
            ZoneCommand::FreeCamera => {
                let viewpoint = camera.filter(|_| !stage.is_flying()).map_or_else(Viewpoint::default, Viewpoint::Free);
                scenes.survey().viewpoint = viewpoint;
            }
            ZoneCommand::LookAt => {
                let corners = self.picked.as_ref().and_then(|picked| scenes.corners_of(subject.world, view, picked));
                if let Some((bounds, camera)) = corners.and_then(Bounds::around).zip(camera) {
                    scenes.survey().viewpoint = Viewpoint::framing(bounds, camera);
                }
            }
            ZoneCommand::Enhanced => {
                let tunable = Tuning::TUNABLES.iter().find(|tunable| tunable.key == "enhanced");
                requests.extend(tunable.map(|it| Request::Tune(it, Choice::Switch(!scenes.tuning().enhanced))));
            }
            ZoneCommand::Tool(tool) => (self.tool, self.grip) = (tool, None),
            ZoneCommand::Duplicate => self.duplicate(stage),
            ZoneCommand::Delete => self.delete(stage),
            ZoneCommand::Undo => self.travel(stage, -1),
            ZoneCommand::Redo => self.travel(stage, 1),
            ZoneCommand::Save => {}
        }
    }

    /// The command whose shortcut was just pressed. The key is used up.
    pub(crate) fn pressed_command(&self, ctx: &egui::Context, subject: &Subject<'_>) -> Option<Command> {
        let (takes_plain_keys, shortcuts) = (self.listens(ctx, subject)?, Shortcuts::of(ctx));
        let is_ours = |event: &Event| {
            let is_repeat = matches!(event, Event::Key { repeat: true, .. });
            !Shortcut::of(event).is_some_and(Shortcut::is_typing) || takes_plain_keys && !is_repeat
        };
        Command::take_first(ctx, |event| shortcuts.struck(Scope::Zone, event).filter(|_| is_ours(event)))
    }

    /// Whether the zone's shortcuts work, and whether those that are plain keys do.
    pub(super) fn listens(&self, ctx: &egui::Context, subject: &Subject<'_>) -> Option<bool> {
        let is_chatting = subject.seats.iter().any(|seat| seat.is_active && seat.caret.is_some());
        let is_free = Scenes::behind(subject.scenes).is_some() && !ctx.text_edit_focused();
        is_free.then_some(self.has_keys && !is_chatting)
    }

    pub(crate) fn end_frame(&mut self, ctx: &egui::Context, subject: &Subject<'_>) {
        self.was_shown = std::mem::take(&mut self.is_shown);
        if !ctx.input(|input| input.pointer.any_down()) {
            self.grip = None;
            subject.zone.with(subject.assets, |document| document.end());
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let counted = Stage::of(subject).and_then(|it| Some((it, it.scenes.census(subject.world, it.view)?)));
        let Some((stage, census)) = counted else {
            return widgets::empty_state(
                ui,
                "Not in a region",
                "Play on the sandbox, connect to a server, or open a capture.",
            );
        };
        self.is_shown = true;
        let things = census.iter().filter(|it| it.source != Source::Grass).map(|it| it.count).sum();
        let edits = subject.zone.with(subject.assets, |document| document.revision()).unwrap_or_default();
        let sight = (subject.assets.revision() + edits, stage.view.time.millis() / SURVEY_MILLIS, things);
        if self.surveyed.replace(sight) != Some(sight) {
            self.misplaced = stage.scenes.misplaced(subject.world, stage.view);
        }
        self.toolbar(ui, stage, requests);
        self.refusal.iter().for_each(|problem| widgets::problem_label(ui, problem));
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            sources(ui, stage, &census);
            ui.add_space(4.0);
            self.warnings(ui, requests);
            ui.separator();
            self.details(ui, stage, requests);
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, stage: Stage<'_>, requests: &mut Vec<Request>) {
        ui.horizontal_wrapped(|ui| {
            for tool in ZoneTool::ALL {
                let (command, (name, advice, keys)) =
                    (Command::Zone(ZoneCommand::Tool(tool)), ZoneCommand::Tool(tool).entry());
                let is_clicked =
                    editor::switch(ui, self.tool == tool, tool.icon(), name, keys.map(|it| it.logical_key), advice);
                requests.extend(is_clicked.then_some(Request::Run(command)));
            }
            ui.separator();
            for (glyph, command) in
                [(icon::RESET, ZoneCommand::Undo), (icon::REDO, ZoneCommand::Redo), (icon::SAVE, ZoneCommand::Save)]
            {
                editor::command_button(ui, glyph, command, self.can(command, stage.subject), requests);
            }
            ui.separator();
            for (command, is_on) in
                [(ZoneCommand::FreeCamera, stage.is_flying()), (ZoneCommand::Enhanced, stage.scenes.tuning().enhanced)]
            {
                let button = ui.add(Button::new(command.entry().0).selected(is_on)).on_hover_text(command.entry().1);
                requests.extend(button.clicked().then_some(Request::Run(command.into())));
            }
            if stage.subject.zone.is_dirty() {
                ui.colored_label(Colors::of(ui).warning, "Unsaved");
            }
        });
        match self.tool {
            ZoneTool::Place => _ = ui.horizontal(|ui| self.model_choice(ui, stage)),
            ZoneTool::Grass => _ = ui.horizontal_wrapped(|ui| brush_options(ui, &mut self.brush)),
            _ => {}
        }
        ui.separator();
    }

    fn model_choice(&mut self, ui: &mut Ui, stage: Stage<'_>) {
        let assets = stage.subject.assets;
        if self.models.1.replace(assets.revision()) != Some(assets.revision()) {
            self.models.0 = camelot::client::edit::models(assets);
        }
        if self.model.is_empty() {
            self.model = self.models.0.first().cloned().unwrap_or_default();
        }
        ui.weak("Model");
        let list = ComboBox::from_id_salt("model").selected_text(&self.model).height(320.0).show_ui(ui, |ui| {
            self.models.0.iter().for_each(|name| _ = ui.selectable_value(&mut self.model, name.clone(), name));
        });
        named(list.response, "Model to place");
    }

    fn warnings(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let colors = Colors::of(ui);
        if self.misplaced.is_empty() {
            ui.weak(format!("{} Nothing is outside its zone or far from the ground.", icon::FINE));
            return;
        }
        let title =
            RichText::new(format!("{} {} misplaced", icon::WARNING, self.misplaced.len())).color(colors.warning);
        CollapsingHeader::new(title).id_salt("misplaced").default_open(true).show(ui, |ui| {
            let area =
                ScrollArea::vertical().id_salt("misplaced").max_height(5.5 * ROW_HEIGHT).auto_shrink([false, true]);
            area.show_rows(ui, ROW_HEIGHT, self.misplaced.len(), |ui, rows| {
                for Misplaced { picked, name, faults, .. } in &self.misplaced[rows] {
                    let words = format!("{name}: {}", faults.join(", and "));
                    let row = ui.add(Button::selectable(self.picked.as_ref() == Some(picked), &words).truncate());
                    let row = row.on_hover_text(format!("{words}\nDouble-click to look at it"));
                    self.picked = row.clicked().then(|| picked.clone()).or(self.picked.take());
                    requests.extend(row.double_clicked().then_some(Request::Run(ZoneCommand::LookAt.into())));
                }
            });
        });
    }
}

fn sources(ui: &mut Ui, stage: Stage<'_>, census: &[Census]) {
    let (colors, mut survey) = (Colors::of(ui), stage.scenes.survey());
    Grid::new("sources").num_columns(5).min_col_width(8.0).spacing([10.0, 2.0]).striped(true).show(ui, |ui| {
        ["Source", "Tint", "Count", "", "Arrived"].into_iter().for_each(|heading| _ = ui.weak(heading));
        ui.end_row();
        for Census { source, count, detail, first, latest } in census {
            let (place, name) = (*source as usize, source.name());
            let mut is_shown = !survey.is_hidden[place];
            ui.checkbox(&mut is_shown, name).on_hover_text(source.about());
            survey.is_hidden[place] = !is_shown;
            let swatch = RichText::new(icon::RECTANGLE).color(color32(source.tint()));
            named(ui.checkbox(&mut survey.is_tinted[place], swatch), &format!("Tint {name}"));
            ui.label(mono(format!("{count:>6}"), colors.number));
            ui.weak(detail);
            ui.label(arrival(*source, *first, latest.map(|latest| stage.view.time.since(latest))));
            ui.end_row();
        }
    });
}

fn arrival(source: Source, first: Option<std::time::Duration>, silence: Option<std::time::Duration>) -> String {
    match (first, silence) {
        (Some(first), Some(silence)) => {
            format!("live, +{:.2} s; last {:.0} s ago", first.as_secs_f32(), silence.as_secs_f32())
        }
        (Some(took), None) => format!("baked, read in {} ms", took.as_millis()),
        (None, _) => if source.is_live() { "live, none yet" } else { "baked, none here" }.to_owned(),
    }
}

fn brush_options(ui: &mut Ui, brush: &mut Brush) {
    let mut metres = brush.radius * METRES_PER_UNIT;
    ui.weak("Radius");
    if named(ui.add(DragValue::new(&mut metres).range(3.0..=80.0).max_decimals(0).suffix(" m")), "Brush radius")
        .changed()
    {
        brush.radius = metres / METRES_PER_UNIT;
    }
    ui.weak("Density");
    named(ui.add(Slider::new(&mut brush.density, 0..=u8::MAX)), "Grass density");
    let groups = [
        (None, "Keep plants"),
        (Some(0), "0 Grass"),
        (Some(1), "1 Flowers"),
        (Some(2), "2 Reeds"),
        (Some(3), "3 Heather"),
        (Some(4), "4 Corn"),
    ];
    widgets::choice(ui, "Plant group", &mut brush.group, &groups);
}
