use egui::{CornerRadius, Margin, RichText, Stroke, Ui, WidgetText};
use egui_dock::tab_viewer::OnCloseResponse;
use egui_dock::{DockArea, DockState, LeafNode, NodeIndex, Style, TabViewer};
use lanthorn_core::problem::{Problem, Problems, Severity};
use lanthorn_panels::theme::Colors;
use lanthorn_panels::{Command, Page, Panels, Preset, Request, Roster, Subject, Tab, Title};

use super::layout::Layout;
use super::seating;
use crate::home::Home;

/// In points.
const LONGEST_TAB_ROW: f32 = 5000.0;

/// Which tabs are where.
pub(super) struct Dock {
    state: DockState<Page>,
    /// The layout as it was restored or last saved. The file is left alone until the user changes that.
    saved: Option<Layout>,
    /// The user's own, while the tour shows others. Nothing is saved meanwhile.
    aside: Option<Layout>,
    /// How many seats there were in the last frame.
    seats: usize,
    /// The game that was last shown.
    title: Option<Title>,
}

impl Dock {
    /// The user's layout, or the Debug layout if there is none that can be read. On a first start, that `greets`.
    pub(super) fn restore(home: &Home, greets: bool, problems: &Problems) -> Self {
        let path = home.path_of::<Layout>();
        let first = || (preset_for(Title::DarkAges, Preset::Debug), Vec::new());
        let (mut state, warnings) = home.load(problems).map_or_else(first, Layout::into_dock);
        warnings.into_iter().for_each(|warning| problems.report(warning.about(path.display())));
        if greets && !path.exists() {
            add_welcome(&mut state);
        }
        Self { state, saved: None, aside: None, seats: 1, title: None }
    }

    pub(super) fn layout(&self, ctx: &egui::Context) -> Layout {
        Layout::of(&self.state, ctx)
    }

    /// Returns a warning for each tab of it that this build does not have.
    pub(super) fn use_layout(&mut self, layout: Layout) -> Vec<Problem> {
        let (state, warnings) = layout.into_dock();
        self.state = state;
        warnings
    }

    /// Keeps the layout for [`Self::take_back`], unless one is kept already.
    pub(super) fn set_aside(&mut self, ctx: &egui::Context) {
        self.aside = self.aside.take().or_else(|| Some(self.layout(ctx)));
    }

    pub(super) fn take_back(&mut self) {
        self.aside.take().into_iter().for_each(|layout| _ = self.use_layout(layout));
    }

    pub(super) fn save_if_changed(&mut self, home: &Home, ctx: &egui::Context) -> Result<(), Problem> {
        if self.aside.is_some() {
            return Ok(());
        }
        let layout = self.layout(ctx);
        match self.saved.replace(layout.clone()) {
            Some(saved) if saved != layout => home.update(|_| layout).map(|_| ()),
            _ => Ok(()),
        }
    }

    pub(super) fn use_preset(&mut self, preset: Preset) {
        self.state = self.preset(preset);
    }

    fn preset(&self, preset: Preset) -> DockState<Page> {
        preset_for(self.title.unwrap_or(Title::DarkAges), preset)
    }

    /// A built-in layout has other tabs in another game. One that the user has made stays.
    fn suit(&mut self, title: Title) {
        let shown = tabs(&self.state);
        let is_for = |title: &Title, preset: Preset| tabs(&preset_for(*title, preset)) == shown;
        let in_use = Preset::ALL.iter().copied().find(|preset| Title::ALL.iter().any(|it| is_for(it, *preset)));
        if let Some(preset) = in_use.filter(|preset| !is_for(&title, *preset)) {
            let greets = self.is_showing(Tab::Welcome);
            self.state = preset_for(title, if title.has(Command::Layout(preset)) { preset } else { Preset::Debug });
            if greets {
                add_welcome(&mut self.state);
            }
        }
    }

    /// An editor needs room, so a built-in layout gives way to its own. One that the user has made stays.
    pub(super) fn reveal_editor(&mut self, own: Preset, tab: Tab) {
        let is_in_use = |preset: &Preset| tabs(&self.state) == tabs(&self.preset(*preset));
        if Preset::ALL.iter().filter(|preset| **preset != own).any(is_in_use) {
            self.use_preset(own);
        }
        self.reveal(tab.into());
    }

    pub(super) fn is_showing(&self, tab: Tab) -> bool {
        self.state.iter_leaves().any(|(_, leaf)| leaf.tabs.get(leaf.active.0).is_some_and(|page| page.tab == tab))
    }

    /// Brings `page` to the front. One that was closed joins the other inspectors, or opens beside the game.
    pub(super) fn reveal(&mut self, page: Page) {
        if let Some(path) = self.state.find_tab(&page).or_else(|| self.state.find_tab_from(|it| it.tab == page.tab)) {
            self.state.set_active_tab(path).ok();
            return;
        }
        let is_for_inspectors = |pages: &[Page]| {
            !pages.is_empty()
                && pages.iter().all(|it| {
                    ![Tab::Game, Tab::Packets, Tab::Timeline, Tab::Map, Tab::Designer, Tab::Sprite].contains(&it.tab)
                })
        };
        if let Some((_, leaf)) = self.state.iter_leaves_mut().find(|(_, leaf)| is_for_inspectors(&leaf.tabs)) {
            return append(leaf, page);
        }
        let main = self.state.main_surface_mut();
        match main.num_tabs() {
            0 => *main = egui_dock::Tree::new(vec![page]),
            _ if page.tab == Tab::Packets => _ = main.split_below(NodeIndex::root(), 0.62, vec![page]),
            _ => _ = main.split_right(NodeIndex::root(), 0.62, vec![page]),
        }
    }

    /// The layout that a first start has is too narrow for two pictures, so it gives way when a second client comes.
    fn seat_clients(&mut self, subject: &Subject<'_>) {
        let had_one = std::mem::replace(&mut self.seats, subject.seats.len()) == 1;
        if had_one && self.seats > 1 && tabs(&self.state) == tabs(&self.preset(Preset::Debug)) {
            self.use_preset(Preset::Clients);
        }
        seating::arrange(&mut self.state, &Vec::from_iter(subject.seats.iter().map(|state| state.seat)));
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        panels: &mut Panels,
        subject: &Subject<'_>,
        requests: &mut Vec<Request>,
    ) {
        if self.title.replace(subject.title) != Some(subject.title) {
            self.suit(subject.title);
        }
        self.seat_clients(subject);
        let colors = Colors::of(ui);
        if self.state.main_surface().num_tabs() == 0 {
            let (room, font) = (ui.available_rect_before_wrap(), egui::FontId::proportional(15.0));
            ui.painter().rect_filled(room, 0.0, colors.panel);
            ui.painter().text(
                room.center(),
                egui::Align2::CENTER_CENTER,
                "Choose a layout from the View menu, or a tab from the Tabs menu.",
                font,
                colors.weak,
            );
        }
        DockArea::new(&mut self.state)
            .style(style(ui))
            .show_leaf_collapse_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_inside(ui, &mut Viewer { panels, subject, requests, colors });
    }
}

/// Without the tabs that the game lacks.
fn preset_for(title: Title, preset: Preset) -> DockState<Page> {
    let mut state = Layout::preset(preset).into_dock().0;
    state.retain_tabs(|page| title.has(Command::Show(page.tab)));
    state
}

fn add_welcome(state: &mut DockState<Page>) {
    let packets = state.iter_leaves_mut().find(|(_, leaf)| leaf.tabs.contains(&Tab::Packets.into()));
    packets.into_iter().for_each(|(_, leaf)| append(leaf, Tab::Welcome.into()));
}

/// Scrolls as far as it goes, so that the new handle shows in a row that is full.
fn append(leaf: &mut LeafNode<Page>, page: Page) {
    leaf.scroll = -LONGEST_TAB_ROW;
    leaf.append_tab(page);
}

/// Without Welcome, which does not make a layout the user's own.
fn tabs(state: &DockState<Page>) -> Vec<Tab> {
    state.iter_all_tabs().map(|(_, page)| page.tab).filter(|tab| *tab != Tab::Welcome).collect()
}

struct Viewer<'a> {
    panels: &'a mut Panels,
    subject: &'a Subject<'a>,
    requests: &'a mut Vec<Request>,
    colors: &'static Colors,
}

impl Viewer<'_> {
    /// Its character's name, in its colour.
    fn client_title(&self, page: Page) -> WidgetText {
        let state = self.subject.seats.iter().find(|state| state.seat == page.seat);
        let (roster, conn) = (Roster::of(self.subject.world), state.and_then(|it| it.view).map(|view| view.conn));
        let name =
            conn.and_then(|conn| roster.name(conn)).map_or_else(|| format!("Client {}", page.seat.0 + 1), Into::into);
        let color = conn.map_or(self.colors.weak, |conn| roster.color(conn, self.colors));
        let title = RichText::new(format!("{}  {name}", page.tab.icon())).color(color);
        if state.is_some_and(|state| state.is_active) { title.underline().into() } else { title.into() }
    }
}

impl TabViewer for Viewer<'_> {
    type Tab = Page;

    fn id(&mut self, page: &mut Page) -> egui::Id {
        egui::Id::unique(*page)
    }

    fn title(&mut self, page: &mut Page) -> WidgetText {
        let tab = page.tab;
        if tab == Tab::Game && self.subject.seats.len() > 1 {
            return self.client_title(*page);
        }
        let waiting = match tab {
            Tab::Problems => {
                [Severity::Warning, Severity::Error].map(|severity| self.subject.problems.count(severity)).iter().sum()
            }
            Tab::Intercept => self.subject.interceptors.iter().map(|interceptor| interceptor.held().len()).sum(),
            _ => 0,
        };
        let title = format!("{}  {}", tab.icon(), tab.name());
        if waiting == 0 {
            title.into()
        } else {
            RichText::new(format!("{title} ({waiting})")).color(self.colors.warning).into()
        }
    }

    fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        self.panels.show(ui, *page, self.subject, self.requests);
    }

    fn on_tab_button(&mut self, page: &mut Page, response: &egui::Response) {
        self.requests.extend((page.tab == Tab::Game && response.clicked()).then_some(Request::Choose(page.seat)));
    }

    fn on_close(&mut self, page: &mut Page) -> OnCloseResponse {
        if page.tab != Tab::Game || self.subject.seats.len() == 1 {
            return OnCloseResponse::Close;
        }
        // The tab goes when its seat has.
        self.requests.push(Request::CloseSeat(page.seat));
        OnCloseResponse::Ignore
    }

    fn tab_style_override(&self, page: &Page, global: &egui_dock::TabStyle) -> Option<egui_dock::TabStyle> {
        let mut style = (page.tab == Tab::Game).then(|| global.clone())?;
        (style.tab_body.inner_margin, style.tab_body.bg_fill) = (Margin::ZERO, self.colors.well);
        Some(style)
    }

    /// Every tab scrolls its own parts.
    fn scroll_bars(&self, _: &Page) -> [bool; 2] {
        [false; 2]
    }
}

fn style(ui: &Ui) -> Style {
    let (mut style, colors) = (Style::from_egui(ui.style()), Colors::of(ui));
    style.main_surface_border_stroke = Stroke::NONE;
    (style.separator.width, style.separator.color_idle) = (3.0, colors.chrome);
    (style.separator.color_hovered, style.separator.color_dragged) = (colors.weak, colors.accent);
    (style.tab_bar.bg_fill, style.tab_bar.hline_color, style.tab_bar.height) = (colors.chrome, colors.chrome, 26.0);
    style.tab_bar.corner_radius = CornerRadius::ZERO;
    style.buttons.close_tab_color = colors.weak.gamma_multiply(0.6);
    style.overlay.selection_color = colors.accent.gamma_multiply(0.3);

    let tab = &mut style.tab;
    (tab.tab_body.bg_fill, tab.tab_body.stroke, tab.tab_body.inner_margin) =
        (colors.panel, Stroke::NONE, Margin::same(5));
    tab.tab_body.corner_radius = CornerRadius::ZERO;
    for (state, fill, text) in [
        (&mut tab.inactive, colors.chrome, colors.weak),
        (&mut tab.inactive_with_kb_focus, colors.raised, colors.text),
        (&mut tab.hovered, colors.panel, colors.strong),
        (&mut tab.active, colors.panel, colors.text),
        (&mut tab.active_with_kb_focus, colors.panel, colors.accent),
        (&mut tab.focused, colors.panel, colors.strong),
        (&mut tab.focused_with_kb_focus, colors.panel, colors.accent),
    ] {
        (state.bg_fill, state.outline_color, state.text_color) = (fill, fill, text);
        state.corner_radius = CornerRadius { nw: 4, ne: 4, sw: 0, se: 0 };
    }
    style
}
