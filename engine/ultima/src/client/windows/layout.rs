//! Where each part of each window lies.

use std::ops::Range;

use lanthorn_assets::lettering::{self, LINE_HEIGHT};
use lanthorn_core::geometry::{Point, Rect, Size};

use super::{Align, Hit, Look, Panel, Part, Tone};
use crate::client::iso::SCREEN;
use crate::client::world::{Arrangement, Item, Place, Question, Shop, ShopKind, Visit, Window};
use crate::protocol::types::{Layer, Serial};

const PAD: i32 = 4;
const TITLE_HEIGHT: i32 = 20;
const BUTTON_HEIGHT: i32 = 18;
const CELL: i32 = 38;
const CONTAINER_GRID: (i32, i32) = (6, 3);
const WORN_GRID: (i32, i32) = (3, 4);
const DOLL_WIDTH: i32 = 112;
const SHOP_ROWS: usize = 7;
const SHOP_ROW_HEIGHT: i32 = 30;
const DIALOG_WIDTH: i32 = 320;
const DIALOG_LETTERS: usize = 48;
const MOST_TEXT_ROWS: usize = 12;
const CHOICES_A_PAGE: usize = 10;

/// The windows that show, from back to front.
pub(crate) fn panels(visit: &Visit) -> Vec<Panel> {
    let panel = |window: &Window| {
        let arrangement = visit.windows.arrangement(&window.name());
        let berth = (arrangement.berth % 12) as i32;
        let mut sheet = Sheet { visit, arrangement, parts: Vec::new(), width: 0, bottom: TITLE_HEIGHT + PAD, pages: 1 };
        // The usual places keep clear of the player, the bars and the radar.
        let (kind, corner) = match window {
            Window::Container(container) => {
                sheet.container(container.id);
                ("container", Point::new(714 - berth / 2 * 60, 366 - berth % 2 * 164))
            }
            Window::Paperdoll(id) => {
                sheet.paperdoll(*id);
                ("paperdoll", Point::new(10 + berth * 40, 86 + berth * 24))
            }
            Window::Question(Question::Cursor(_)) => return None,
            Window::Question(Question::Shop(shop)) => {
                sheet.shop(shop);
                ("shop", Point::new(90, 86))
            }
            Window::Question(question) => {
                sheet.dialog(question);
                ("menu", Point::new(320 + berth * 16, 24 + berth * 16))
            }
        };
        Some(sheet.finish(window.name(), kind, corner))
    };
    visit.windows.iter().filter_map(|window| panel(window)).collect()
}

/// A window while it is laid out, from its own corner and from the top down.
struct Sheet<'a> {
    visit: &'a Visit,
    arrangement: Arrangement,
    parts: Vec<Part>,
    width: i32,
    /// Where the next row goes.
    bottom: i32,
    pages: usize,
}

impl Sheet<'_> {
    fn container(&mut self, id: Serial) {
        let item = self.visit.items.get(id);
        let title = match item.map(|item| item.place) {
            Some(Place::Worn(_, Layer::Bank)) => "Bank box".into(),
            Some(Place::Worn(_, Layer::Backpack)) => "Backpack".into(),
            _ => {
                item.map(|item| self.visit.name_of(item)).filter(|name| !name.is_empty()).unwrap_or("Container".into())
            }
        };
        self.begin(CONTAINER_GRID.0 * CELL + 2 * PAD, title);
        let items = Vec::from_iter(self.visit.items.held_by(id).map(|item| **item));
        self.grid(PAD, CONTAINER_GRID, &items);
        self.pager();
    }

    fn paperdoll(&mut self, id: Serial) {
        let (visit, mobile) = (self.visit, self.visit.mobiles.get(&id));
        let title = mobile.and_then(|it| it.title.as_deref().cloned()).unwrap_or_default();
        self.begin(DOLL_WIDTH + WORN_GRID.0 * CELL + 2 * PAD, title);
        self.add(self.row(PAD..DOLL_WIDTH, WORN_GRID.1 * CELL - 2), Look::Figure(id), None);
        let is_gear =
            |layer: Layer| layer.number() < Layer::Mount.number() && ![Layer::Hair, Layer::Beard].contains(&layer);
        let worn = visit.items.held_by(id).filter(|item| matches!(item.place, Place::Worn(_, layer) if is_gear(layer)));
        self.grid(PAD + DOLL_WIDTH, WORN_GRID, &Vec::from_iter(worn.map(|item| **item)));
        self.pager();
        if let Some(own) = visit.hero.attributes.as_deref().filter(|_| visit.player_id() == Some(id)) {
            let stance = if *visit.hero.at_war { "Peace" } else { "War" };
            self.button(self.width - 54..self.width - PAD, stance, Some(Hit::War));
            self.line(format!("Str {}  Dex {}  Int {}", own.strength, own.dexterity, own.intelligence), Tone::Plain);
            self.line(format!("{} gold, {} stones", own.gold, own.weight), Tone::Faint);
            self.bottom += PAD;
        }
    }

    fn shop(&mut self, shop: &Shop) {
        let is_sale = shop.wares.first().is_some_and(|ware| ware.kind == ShopKind::Sell);
        let vendor = self.visit.mobiles.get(&shop.vendor).and_then(|it| it.title.as_deref().or(it.name.as_deref()));
        let (verb, link) = if is_sale { ("Sell", "to") } else { ("Buy", "from") };
        self.begin(340, format!("{verb} {link} {}", vendor.map_or("the vendor", String::as_str)));
        let (top, shown) = (self.bottom, self.page_of(shop.wares.len(), SHOP_ROWS));
        for (position, ware) in shown.clone().zip(&shop.wares[shown]) {
            let count = self.arrangement.in_cart(position);
            self.add(self.row(PAD..PAD + 28, 28), Look::Cell(Some((ware.graphic, ware.hue, 1))), None);
            self.text(38..210, &ware.name, Tone::Plain, Align::Left);
            self.bottom += 6;
            self.text(210..256, format!("{} gp", ware.price), Tone::Title, Align::Right);
            self.button(264..282, "-", (count > 0).then_some(Hit::Fewer(position)));
            self.text(282..318, count.to_string(), if count > 0 { Tone::Plain } else { Tone::Faint }, Align::Middle);
            self.button(318..336, "+", Some(Hit::More(position)));
            self.bottom += 7;
            self.text(
                38..210,
                format!("{} {}", ware.amount, if is_sale { "carried" } else { "in stock" }),
                Tone::Faint,
                Align::Left,
            );
            self.bottom += SHOP_ROW_HEIGHT - 13;
        }
        // Every page is as tall as the first, so that the buttons below stay under the pointer.
        self.bottom = top + shop.wares.len().min(SHOP_ROWS) as i32 * SHOP_ROW_HEIGHT;
        self.pager();
        let cost =
            |&(position, count): &(usize, u16)| Some(u64::from(shop.wares.get(position)?.price) * u64::from(count));
        let total: u64 = self.arrangement.cart.iter().filter_map(cost).sum();
        let gold = self.visit.hero.attributes.as_ref().map(|own| format!("; you carry {}", own.gold));
        self.rule();
        self.text(PAD + 2..260, format!("Total {total} gold{}", gold.unwrap_or_default()), Tone::Plain, Align::Left);
        self.button(264..336, verb, (!self.arrangement.cart.is_empty()).then_some(Hit::Deal));
        self.bottom += BUTTON_HEIGHT + PAD;
    }

    fn dialog(&mut self, question: &Question) {
        let (words, choices) = question.wording();
        let words = if let Question::Text { .. } = question { "Type your answer and press Enter." } else { words };
        let mut rows = words.lines().flat_map(|line| lettering::wrapped(line, DIALOG_LETTERS)).take(MOST_TEXT_ROWS);
        self.begin(DIALOG_WIDTH, rows.next().unwrap_or_else(|| "Choose".into()));
        for row in rows {
            self.line(row, Tone::Plain);
        }
        let top = self.bottom + 2;
        for (row, choice) in (0..).zip(self.page_of(choices.len(), CHOICES_A_PAGE)) {
            self.bottom = top + row * (BUTTON_HEIGHT + 2);
            self.button(PAD..DIALOG_WIDTH - PAD, choices[choice], Some(Hit::Choose(choice)));
        }
        self.bottom = top + choices.len().min(CHOICES_A_PAGE) as i32 * (BUTTON_HEIGHT + 2) + 2;
        self.pager();
    }

    fn begin(&mut self, width: i32, title: String) {
        self.width = width;
        self.add(
            Rect::new(PAD + 2, 1, width - 22, 1 + BUTTON_HEIGHT),
            Look::Text(title, Tone::Title, Align::Left),
            None,
        );
        self.add(Rect::new(width - 18, 2, width - 2, 18), Look::Button("x".into()), Some(Hit::Close));
        self.add(Rect::new(0, TITLE_HEIGHT, width, TITLE_HEIGHT + 1), Look::Rule, None);
    }

    /// The positions that the present page shows of `count` things.
    fn page_of(&mut self, count: usize, a_page: usize) -> Range<usize> {
        self.pages = count.div_ceil(a_page).max(1);
        self.arrangement.page = self.arrangement.page.min(self.pages - 1);
        let first = self.arrangement.page * a_page;
        first..count.min(first + a_page)
    }

    fn grid(&mut self, left: i32, (columns, rows): (i32, i32), items: &[Item]) {
        let shown = &items[self.page_of(items.len(), (columns * rows) as usize)];
        for (position, cell) in Rect::new(0, 0, columns, rows).points().enumerate() {
            let corner = Point::new(left + cell.x * CELL + 1, self.bottom + cell.y * CELL);
            let item = shown.get(position);
            let look = Look::Cell(item.map(|item| (item.graphic, item.hue, item.count())));
            self.add(Rect::new(0, 0, CELL - 2, CELL - 2).moved(corner), look, item.map(|item| Hit::Item(item.id)));
        }
        self.bottom += rows * CELL + 2;
    }

    fn pager(&mut self) {
        let (page, pages, middle) = (self.arrangement.page, self.pages, self.width / 2);
        if pages > 1 {
            self.button(middle - 54..middle - 30, "<", page.checked_sub(1).map(Hit::Page));
            self.text(middle - 30..middle + 30, format!("{} / {pages}", page + 1), Tone::Faint, Align::Middle);
            self.button(middle + 30..middle + 54, ">", (page + 1 < pages).then_some(Hit::Page(page + 1)));
            self.bottom += BUTTON_HEIGHT + PAD;
        }
    }

    fn rule(&mut self) {
        self.add(self.row(0..self.width, 1), Look::Rule, None);
        self.bottom += 1 + PAD;
    }

    fn line(&mut self, words: String, tone: Tone) {
        self.text(PAD + 2..self.width - PAD, words, tone, Align::Left);
        self.bottom += LINE_HEIGHT;
    }

    fn text(&mut self, across: Range<i32>, words: impl Into<String>, tone: Tone, align: Align) {
        self.add(self.row(across, BUTTON_HEIGHT), Look::Text(words.into(), tone, align), None);
    }

    /// Without a `hit` it is greyed out.
    fn button(&mut self, across: Range<i32>, label: &str, hit: Option<Hit>) {
        self.add(self.row(across, BUTTON_HEIGHT), Look::Button(label.into()), hit);
    }

    fn row(&self, across: Range<i32>, height: i32) -> Rect {
        Rect::new(across.start, self.bottom, across.end, self.bottom + height)
    }

    fn add(&mut self, area: Rect, look: Look, hit: Option<Hit>) {
        self.parts.push(Part { area, hit, look });
    }

    /// Puts it on the screen, all of it.
    fn finish(self, name: String, kind: &'static str, usual_corner: Point) -> Panel {
        let (Point { x, y }, size) =
            (self.arrangement.corner.unwrap_or(usual_corner), Size::new(self.width as u32, self.bottom as u32));
        let within = |at: i32, room: u32, taken: u32| at.min(room as i32 - taken as i32 - PAD).max(PAD);
        let corner = Point::new(within(x, SCREEN.width, size.width), within(y, SCREEN.height, size.height));
        let parts = self.parts.into_iter().map(|part| Part { area: part.area.moved(corner), ..part }).collect();
        Panel { name, kind, area: Rect::at(corner, size), page: self.arrangement.page, pages: self.pages, parts }
    }
}
