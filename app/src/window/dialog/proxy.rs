use egui::{Grid, Ui};
use lanthorn_core::problem::Problem;
use lanthorn_panels::Tab;

use super::{Form, dialect_row, text_row};
use crate::games::GameKit;
use crate::session::Session;

/// The port that the game's own client connects to.
const LISTEN: &str = "127.0.0.1:2610";

pub(super) struct ProxyForm {
    listen: String,
    upstream: String,
    dialect: String,
    dialects: Vec<String>,
}

impl ProxyForm {
    pub(super) fn new(kit: &dyn GameKit) -> Self {
        let local = kit.local_profile();
        Self {
            listen: LISTEN.into(),
            upstream: format!("{}:{}", local.host, local.port),
            dialect: local.dialect,
            dialects: kit.dialects(),
        }
    }
}

impl Form for ProxyForm {
    fn title(&self) -> &'static str {
        "Start the Proxy"
    }

    fn verb(&self) -> Option<String> {
        Some("Start".into())
    }

    fn ui(&mut self, ui: &mut Ui, is_new: bool) -> Result<(), Problem> {
        ui.weak("Point any client at the first address. Its packets and its world show here, through every redirect.");
        Grid::new("proxy").num_columns(2).spacing([16.0, 7.0]).show(ui, |ui| {
            text_row(ui, "Listen on", &mut self.listen, 230.0);
            let upstream = text_row(ui, "Server", &mut self.upstream, 230.0);
            dialect_row(ui, &mut self.dialect, &self.dialects);
            if is_new {
                upstream.request_focus();
            }
        });
        Ok(())
    }

    fn submit(&mut self, session: &mut Session) -> Result<Option<Tab>, Problem> {
        session.start_proxy(self.listen.trim(), self.upstream.trim(), &self.dialect).map(|()| Some(Tab::Packets))
    }
}
