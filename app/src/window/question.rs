//! The questions that stand between unsaved work and its loss.

use std::path::PathBuf;

use egui::{Button, Frame, Modal, RichText, Ui};
use lanthorn_core::problem::Problem;
use lanthorn_panels::theme::Colors;
use lanthorn_panels::{Command, Recent, Request, widgets};

use super::Workbench;
use super::work::{Rescue, Work};

/// What waits for the answer.
#[derive(Clone)]
pub(super) enum Next {
    Run(Command),
    Close(Work),
    Open(PathBuf),
    Reopen(Recent),
}

enum Matter {
    Unsaved(Vec<Work>, Next),
    /// Another program changed files of this document.
    Outside(Work),
    Recovery(Vec<Rescue>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Keep,
    Lose,
    Neither,
}

pub(super) struct Question {
    matter: Matter,
    names: Vec<String>,
    problem: Option<Problem>,
}

impl Question {
    pub(super) fn unsaved(work: Vec<Work>, next: Next) -> Self {
        Self { names: work.iter().map(Work::name).collect(), matter: Matter::Unsaved(work, next), problem: None }
    }

    pub(super) fn outside(work: Work, files: &[PathBuf]) -> Self {
        let names = files.iter().map(|file| file.display().to_string()).collect();
        Self { matter: Matter::Outside(work), names, problem: None }
    }

    pub(super) fn recovery(work: Vec<Rescue>) -> Option<Self> {
        let names = work.iter().map(Rescue::name).collect();
        (!work.is_empty()).then_some(Self { matter: Matter::Recovery(work), names, problem: None })
    }

    fn ui(&self, ui: &mut Ui) -> Option<Answer> {
        let (title, advice, keep, lose, neither) = match self.matter {
            Matter::Unsaved(_, Next::Run(Command::ExportProject)) => {
                ("Unsaved Changes", "An export takes only what is saved.", "Save", "Discard", Some("Cancel"))
            }
            Matter::Unsaved(..) => {
                ("Unsaved Changes", "These have changes that would be lost.", "Save", "Discard", Some("Cancel"))
            }
            Matter::Outside(_) => (
                "Changed by Another Program",
                "You have unsaved changes to these files, and they have changed on disk or by the switch of a layer.",
                "Keep Mine",
                "Load Theirs",
                None,
            ),
            Matter::Recovery(_) => (
                "Recover Unsaved Work",
                "These had unsaved changes when Lanthorn last stopped.",
                "Recover",
                "Discard",
                Some("Later"),
            ),
        };
        ui.set_width(480.0);
        ui.spacing_mut().item_spacing.y = 7.0;
        ui.heading(title);
        ui.weak(advice);
        self.names.iter().take(12).for_each(|name| _ = ui.label(name));
        self.problem.iter().for_each(|problem| widgets::problem_label(ui, problem));
        ui.add_space(4.0);
        let buttons = |ui: &mut Ui| {
            let colors = Colors::of(ui);
            let keeps = ui.add(Button::new(RichText::new(keep).color(colors.well)).fill(colors.accent)).clicked();
            let loses = ui.button(lose).clicked();
            let is_escaped = ui.input(|input| input.key_pressed(egui::Key::Escape));
            let declines = neither.is_some_and(|label| ui.button(label).clicked() || is_escaped);
            let answers = [(keeps, Answer::Keep), (loses, Answer::Lose), (declines, Answer::Neither)];
            answers.into_iter().find_map(|(is_given, answer)| is_given.then_some(answer))
        };
        ui.horizontal(|ui| widgets::from_right(ui, buttons)).inner
    }
}

impl Workbench {
    pub(super) fn show_question(&mut self, ctx: &egui::Context) {
        let Some(mut question) = self.question.take() else { return };
        let frame = Frame::window(&ctx.global_style()).inner_margin(18.0);
        let answer = Modal::new(egui::Id::unique("question")).frame(frame).show(ctx, |ui| question.ui(ui)).inner;
        match answer.map(|answer| self.answer(ctx, &mut question, answer)) {
            None => self.question = Some(question),
            Some(Err(problem)) => self.question = Some(Question { problem: Some(problem), ..question }),
            Some(Ok(())) => ctx.request_repaint(),
        }
    }

    fn answer(&mut self, ctx: &egui::Context, question: &mut Question, answer: Answer) -> Result<(), Problem> {
        match (&mut question.matter, answer) {
            (_, Answer::Neither) => {}
            (Matter::Unsaved(all, next), _) => {
                for work in all {
                    if answer == Answer::Lose {
                        self.close_work(work);
                    } else if !self.save_work(work)? {
                        return Ok(());
                    }
                }
                match next {
                    Next::Run(command) => self.grant(ctx, Request::Run(*command)),
                    Next::Close(work) => self.close_work(work),
                    Next::Open(path) => self.session.open_path(path).unwrap_or_else(|problem| self.fail(problem)),
                    Next::Reopen(recent) => self.session.reopen(recent).unwrap_or_else(|problem| self.refuse(problem)),
                }
            }
            (Matter::Outside(work), _) => self.choose_version(work, answer == Answer::Keep)?,
            (Matter::Recovery(work), Answer::Lose) => work.drain(..).for_each(Rescue::discard),
            (Matter::Recovery(work), Answer::Keep) => {
                while let Some(last) = work.last() {
                    self.recover(last)?;
                    work.pop();
                    question.names.pop();
                }
            }
        }
        Ok(())
    }
}
