//! What the server has opened: containers and paperdolls to look at, and questions to answer.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use lanthorn_core::geometry::Point;
use lanthorn_core::input::{Action, Address};
use lanthorn_core::state::{Occasion, Traced};

use super::gump::Form;
use crate::protocol::ClientPacket;
use crate::protocol::server::{Menu, OpenContainer};
use crate::protocol::types::{Aim, Layer, Serial};

/// More than fit on a screen. The oldest gives way.
const MOST_WINDOWS: usize = 64;

#[derive(Clone, Debug)]
pub(crate) enum Window {
    Container(OpenContainer),
    Paperdoll(Serial),
    Question(Question),
}

/// Something that the server waits for an answer to.
#[derive(Clone, Debug)]
pub(crate) enum Question {
    Cursor(Aim),
    Shop(Arc<Shop>),
    Menu(Menu),
    Gump {
        id: Serial,
        gump_id: u32,
        form: Form,
    },
    /// The next line that is typed answers it.
    Text {
        id: Serial,
        prompt_id: u32,
        is_unicode: bool,
    },
    /// Whether to come back to life at once.
    Afterlife,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShopKind {
    /// The player buys, from the vendor's container on this layer.
    Buy(Layer),
    Sell,
}

#[derive(Clone, Debug)]
pub(crate) struct Shop {
    pub vendor: Serial,
    pub wares: Vec<Ware>,
}

#[derive(Clone, Debug)]
pub(crate) struct Ware {
    pub id: Serial,
    pub kind: ShopKind,
    pub name: String,
    pub graphic: u16,
    pub hue: u16,
    pub amount: u16,
    pub price: u32,
}

impl Window {
    /// Its name in actions and in the state. A window takes the place of another of the same name.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Container(container) => format!("container {}", container.id.0),
            Self::Paperdoll(id) => format!("paperdoll {}", id.0),
            Self::Question(Question::Cursor(_)) => "cursor".into(),
            Self::Question(Question::Shop(_)) => "shop".into(),
            Self::Question(Question::Menu(_)) => "menu".into(),
            Self::Question(Question::Gump { gump_id, .. }) => format!("gump {gump_id}"),
            Self::Question(Question::Text { .. }) => "prompt".into(),
            Self::Question(Question::Afterlife) => "afterlife".into(),
        }
    }

    /// The mobile or item without which it makes no sense.
    pub(crate) fn subject(&self) -> Option<Serial> {
        match self {
            Self::Container(OpenContainer { id, .. }) | Self::Paperdoll(id) => Some(*id),
            Self::Question(Question::Shop(shop)) => Some(shop.vendor),
            Self::Question(_) => None,
        }
    }
}

impl Question {
    /// What it says, and what can be chosen. A cursor and a request for text go by the line before them.
    pub(crate) fn wording(&self) -> (&str, Vec<&str>) {
        match self {
            Self::Cursor(_) | Self::Text { .. } => ("", Vec::new()),
            Self::Shop(shop) => ("", shop.wares.iter().map(|ware| ware.name.as_str()).collect()),
            Self::Menu(menu) => (&menu.question, menu.entries.iter().map(|entry| entry.label.as_str()).collect()),
            Self::Gump { form, .. } => (&form.text, form.buttons.iter().map(|(_, label)| label.as_str()).collect()),
            Self::Afterlife => ("You are dead.", vec!["Resurrect now", "Stay a ghost"]),
        }
    }

    fn is_answered_by(&self, packet: &ClientPacket) -> bool {
        match (self, packet) {
            (Self::Gump { gump_id, .. }, ClientPacket::GumpResponse(answer)) => *gump_id == answer.gump_id,
            (Self::Cursor(_), ClientPacket::TargetResponse(_))
            | (Self::Shop(_), ClientPacket::Buy(_) | ClientPacket::Sell(_))
            | (Self::Menu(_), ClientPacket::MenuResponse(_))
            | (Self::Text { .. }, ClientPacket::AsciiPromptResponse(_) | ClientPacket::UnicodePromptResponse(_))
            | (Self::Afterlife, ClientPacket::DeathChoice(_)) => true,
            _ => false,
        }
    }
}

/// How the user has a window.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrangement {
    /// Which of the usual places for its kind it got.
    pub berth: usize,
    /// Where it has been dragged to.
    pub corner: Option<Point>,
    pub page: usize,
    /// How many of each of a shop's wares, by position.
    pub cart: Vec<(usize, u16)>,
}

impl Arrangement {
    // Recordings hold these names, so they stay as they are.
    pub(crate) const CORNER: &str = "corner";
    pub(crate) const PAGE: &str = "page";
    pub(crate) const CART: &str = "cart";

    pub(crate) fn in_cart(&self, position: usize) -> u16 {
        self.cart.iter().find(|(ware, _)| *ware == position).map_or(0, |(_, count)| *count)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Windows {
    /// From back to front.
    open: Vec<Traced<Window>>,
    /// By name. One that has been dragged is remembered after it closes.
    arrangements: BTreeMap<String, Arrangement>,
}

impl Windows {
    /// From back to front.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &Traced<Window>> {
        self.open.iter()
    }

    /// The latest first, each with its window.
    pub(crate) fn questions(&self) -> impl Iterator<Item = (&Traced<Window>, &Question)> {
        self.iter()
            .rev()
            .filter_map(|it| if let Window::Question(question) = &**it { Some((it, question)) } else { None })
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Window> {
        self.iter().map(|window| &**window).find(|window| window.name() == name)
    }

    pub(crate) fn arrangement(&self, name: &str) -> Arrangement {
        self.arrangements.get(name).cloned().unwrap_or_default()
    }

    pub(super) fn open(&mut self, window: Window, now: Occasion) {
        let name = window.name();
        let Arrangement { berth, corner, .. } = self.arrangement(&name);
        let kin = self.iter().filter(|open| discriminant::<Window>(open) == discriminant(&window));
        let taken = Vec::from_iter(kin.map(|open| self.arrangement(&open.name()).berth));
        let free = (0..taken.len()).find(|berth| !taken.contains(berth)).unwrap_or(taken.len());
        let berth = if self.named(&name).is_some() { berth } else { free };
        self.close(&name);
        if self.open.len() == MOST_WINDOWS {
            self.close(&self.open[0].name());
        }
        self.open.push(now.set(window));
        self.arrangements.insert(name, Arrangement { berth, corner, ..Arrangement::default() });
    }

    pub(super) fn act(&mut self, action: &Action) {
        match action {
            Action::Open(name) => self.open.sort_by_key(|window| window.name() == *name),
            Action::Close(name) => self.close(name),
            Action::Set(Address { panel, name }, value) => match (self.arrangements.get_mut(panel), name.as_str()) {
                (Some(it), Arrangement::CORNER) => it.corner = value.read(),
                (Some(it), Arrangement::PAGE) => it.page = value.read().unwrap_or_default(),
                (Some(it), Arrangement::CART) => it.cart = value.read().unwrap_or_default(),
                _ => {}
            },
            _ => {}
        }
    }

    pub(super) fn ask(&mut self, question: Question, now: Occasion) {
        self.open(Window::Question(question), now);
    }

    fn close(&mut self, name: &str) {
        self.close_if(|window| window.name() == name);
    }

    pub(super) fn close_if(&mut self, is_over: impl Fn(&Window) -> bool) {
        for name in self.open.extract_if(.., |window| is_over(window)).map(|window| window.name()) {
            if self.arrangements.get(&name).is_some_and(|it| it.corner.is_none()) {
                self.arrangements.remove(&name);
            }
        }
    }

    pub(super) fn withdraw(&mut self, is_over: impl Fn(&Question) -> bool) {
        self.close_if(|window| matches!(window, Window::Question(question) if is_over(question)));
    }

    pub(super) fn note_answer(&mut self, packet: &ClientPacket) {
        self.withdraw(|question| question.is_answered_by(packet));
    }
}
