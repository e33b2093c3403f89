use std::collections::BTreeMap;

use lanthorn_core::input::{Action, Address, Datum};
use lanthorn_core::state::{Occasion, Timed, Traced};
use serde::de::DeserializeOwned;

use super::panel::{Panel, Var};

type Values = BTreeMap<String, Traced<Timed<Datum>>>;

/// The panels that are open, and what each holds.
#[derive(Clone, Default)]
pub(crate) struct Desk {
    /// Back to front.
    open: Vec<String>,
    values: BTreeMap<String, Values>,
    /// Only our own client's connections have actions. A capture of another has packets alone.
    pub has_input: bool,
}

impl Desk {
    /// Back to front.
    pub(crate) fn open_panels(&self) -> impl Iterator<Item = &str> {
        self.open.iter().map(String::as_str)
    }

    pub(crate) fn is_open(&self, panel: Panel) -> bool {
        self.open_panels().any(|name| name == panel.0)
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, var: Var<T>) -> Option<T> {
        self.find(var.panel, var.name)?.value.read()
    }

    pub(crate) fn find(&self, panel: Panel, name: &str) -> Option<&Timed<Datum>> {
        self.values.get(panel.0)?.get(name).map(|value| &**value)
    }

    pub(super) fn values_of(&self, panel: &str) -> impl Iterator<Item = (&String, &Traced<Timed<Datum>>)> {
        self.values.get(panel).into_iter().flatten()
    }

    /// Opens `panel` afresh, in front of all but a line that is being typed.
    pub(super) fn show(&mut self, panel: Panel) {
        self.hide(panel);
        let is_typing = self.open.last().is_some_and(|front| front == Panel::CHAT_LINE.0);
        self.open.insert(self.open.len() - usize::from(is_typing), panel.0.to_owned());
    }

    /// For a preview, on a copy: nothing else is open, and `panel` keeps its values.
    pub(crate) fn show_alone(&mut self, panel: Panel) {
        self.open = vec![panel.0.to_owned()];
    }

    pub(super) fn hide(&mut self, panel: Panel) {
        self.close(panel.0);
    }

    pub(super) fn hide_all(&mut self) {
        std::mem::take(&mut self.open).iter().for_each(|panel| self.close(panel));
    }

    fn close(&mut self, panel: &str) {
        self.open.retain(|name| name != panel);
        self.values.remove(panel);
    }

    pub(super) fn act(&mut self, action: &Action, now: Occasion) {
        self.has_input = true;
        match action {
            Action::Open(panel) => {
                self.open.retain(|name| name != panel);
                self.open.push(panel.clone());
            }
            Action::Close(panel) => self.close(panel),
            Action::Set(address, value) => self.set(address, value.clone(), now),
            Action::Unset(Address { panel, name }) => _ = self.values.get_mut(panel).map(|values| values.remove(name)),
            Action::Splice(address, range, inserted) => {
                let stored = self.values.get(&address.panel).and_then(|values| values.get(&address.name));
                let mut text: String = stored.and_then(|stored| stored.value.read()).unwrap_or_default();
                if text.get(range.clone()).is_some() {
                    text.replace_range(range.clone(), inserted);
                    self.set(address, Datum::of(&text), now);
                }
            }
            Action::WalkTo(_) | Action::StopWalking | Action::ToggleMap | Action::ZoomMap(_) => {}
        }
    }

    fn set(&mut self, Address { panel, name }: &Address, value: Datum, now: Occasion) {
        self.values.entry(panel.clone()).or_default().insert(name.clone(), now.set(now.timed(value)));
    }
}
