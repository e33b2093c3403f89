//! The Send tab: compose a packet, or edit one, and send it either way.

pub(crate) mod form;

use egui::{Button, ComboBox, RichText, ScrollArea, Ui};
use lanthorn_core::journal::{ConnId, Packet, Sender};
use lanthorn_core::problem::Problem;
use lanthorn_wire::custom::Description;
use lanthorn_wire::decode::Status;
use lanthorn_wire::schema::Schemas;

use crate::theme::{Colors, icon};
use crate::{Link, Request, Roster, Subject, widgets};

#[derive(Default)]
pub(crate) struct SendTab {
    draft: Option<Packet>,
    /// The index of the packet that the draft is a copy of.
    original: Option<usize>,
    is_copied: bool,
    search: String,
    /// That of the protocol when the draft was last shown.
    revision: u64,
    /// The one that was chosen. Without it, packets go to the client that is being inspected.
    conn: Option<ConnId>,
    /// How the last send went.
    outcome: Option<Result<String, Problem>>,
}

impl SendTab {
    pub(crate) fn start_from(&mut self, index: usize) {
        (self.original, self.is_copied, self.outcome) = (Some(index), false, None);
    }

    pub(crate) fn change_journal(&mut self) {
        (self.original, self.conn, self.outcome) = (None, None, None);
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        if !std::mem::replace(&mut self.is_copied, true)
            && let Some((event, packet)) = self.original.and_then(|index| subject.events.packet(index))
        {
            (self.draft, self.conn) =
                (Some(Packet::new(packet.sender, packet.opcode, packet.body.clone())), Some(event.conn));
        }
        let schemas = subject.protocol.schemas();
        if std::mem::replace(&mut self.revision, subject.protocol.revision()) != self.revision {
            self.renew_draft(schemas);
        }
        ui.horizontal_wrapped(|ui| {
            self.choose_kind(ui, subject);
            let Some(draft) = self.draft.clone() else { return };
            if !subject.is_capture || self.original.is_none() {
                self.send_controls(ui, draft.clone(), subject);
            }
            if let Some(own) = schemas.get(draft.sender, draft.opcode).filter(|it| it.added_members().is_some()) {
                let tooltip = "Copy its layout, cipher and example bytes as Markdown, for the server's authors";
                if ui.button("Copy Description").on_hover_text(tooltip).clicked() {
                    ui.ctx().copy_text(Description(&**subject.protocol, &[own]).to_string());
                    self.outcome = Some(Ok(format!("Copied the description of {}", own.name())));
                }
            }
            let tooltip = "See a copy of the journal with this packet in its place. No file or server is touched";
            if let Some(index) = self.original
                && ui.button(format!("Replace #{index} and Replay")).on_hover_text(tooltip).clicked()
            {
                requests.extend([Request::Replace(index, draft), Request::Follow(Link::Packet(index))]);
            }
        });
        match &self.outcome {
            Some(Ok(done)) => _ = ui.colored_label(Colors::of(ui).string, format!("{} {done}", icon::FINE)),
            Some(Err(problem)) => widgets::problem_label(ui, problem),
            None => {}
        }
        let Some(draft) = &mut self.draft else {
            return widgets::empty_state(
                ui,
                "Nothing to send yet",
                "Choose a packet above, or press Edit… on one in the Packets tab.",
            );
        };
        ui.weak(
            schemas
                .get(draft.sender, draft.opcode)
                .map_or("This opcode is not declared.", |schema| schema.doc().trim()),
        );
        ScrollArea::both().auto_shrink(false).show(ui, |ui| form::edit(ui, schemas, draft));
    }

    /// Bytes that were composed for an earlier declaration give way to the example of the new one.
    fn renew_draft(&mut self, schemas: &Schemas) {
        if let Some(draft) = self.draft.as_mut().filter(|_| self.original.is_none())
            && let Some(own) = schemas.get(draft.sender, draft.opcode).filter(|it| it.added_members().is_some())
            && own.decode(&draft.body).status() != Status::Clean
        {
            *draft = own.blank();
        }
    }

    fn choose_kind(&mut self, ui: &mut Ui, subject: &Subject<'_>) {
        let chosen = self
            .draft
            .as_ref()
            .map(|draft| format!("{} ({})", subject.kind_name(draft.sender, draft.opcode), draft.sender));
        let list = ComboBox::from_id_salt("kind").selected_text(chosen.unwrap_or_else(|| "Choose a packet".into()));
        let list = list.width(210.0).height(360.0).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        let shown = list.show_ui(ui, |ui| {
            widgets::text_field(ui, &mut self.search, "Search packets", f32::INFINITY).request_focus();
            if let Some(draft) = kinds(ui, subject.protocol.schemas(), &self.search) {
                (self.draft, self.original, self.outcome) = (Some(draft), None, None);
                self.search.clear();
                ui.close();
            }
        });
        widgets::named(shown.response, "Packet to send");
    }

    fn send_controls(&mut self, ui: &mut Ui, draft: Packet, subject: &Subject<'_>) {
        let open = Vec::from_iter(
            subject.interceptors.iter().flat_map(|way| way.connections().into_iter().map(move |conn| (conn, *way))),
        );
        let find = |wanted: ConnId| open.iter().find(|(conn, _)| *conn == wanted);
        let target = self.conn.and_then(find).or(find(subject.view.conn)).or(open.last()).copied();
        let label =
            format!("{} Send to {}", icon::SEND, if draft.sender == Sender::Client { "Server" } else { "Client" });
        let button =
            ui.add_enabled(target.is_some(), Button::new(label)).on_disabled_hover_text("No connection is open");
        if let Some((conn, interceptor)) = target.filter(|_| button.clicked()) {
            let done = format!(
                "Sent {} on connection {conn} at {}",
                subject.kind_name(draft.sender, draft.opcode),
                interceptor.journal().clock().now()
            );
            self.outcome = Some(interceptor.inject(conn, draft).map(|()| done));
        }
        if let Some((chosen, _)) = target.filter(|_| open.len() > 1) {
            let (roster, colors) = (Roster::of(subject.world), Colors::of(ui));
            let describe = |conn| {
                let words = roster.name(conn).map_or(format!("Connection {conn}"), |name| format!("{name} ({conn})"));
                RichText::new(words).color(roster.color(conn, colors))
            };
            let list = ComboBox::from_id_salt("conn").selected_text(describe(chosen)).show_ui(ui, |ui| {
                for (conn, _) in &open {
                    if ui.selectable_label(*conn == chosen, describe(*conn)).clicked() {
                        self.conn = Some(*conn);
                    }
                }
            });
            widgets::named(list.response, "Connection to send on");
        }
    }
}

/// Lists the kinds of packet that match `search`. Returns a blank packet of the one that is clicked.
fn kinds(ui: &mut Ui, schemas: &Schemas, search: &str) -> Option<Packet> {
    let (mut chosen, is_entered) = (None, ui.input(|input| input.key_pressed(egui::Key::Enter)));
    for schema in schemas.iter().filter(|schema| widgets::mentions(schema.name(), search)) {
        let row = Button::selectable(false, schema.name())
            .right_text(egui::RichText::new(schema.sender().to_string()).weak());
        if ui.add(row).on_hover_text(schema.doc().trim()).clicked() || is_entered && chosen.is_none() {
            chosen = Some(schema.blank());
        }
    }
    chosen
}
