//! Small pieces that several tabs share.

use egui::{Align, Color32, Layout, Margin, Response, RichText, Role, Sense, TextEdit, Ui, WidgetInfo, WidgetText};
use egui_extras::{Column, TableBuilder, TableRow};
use lanthorn_core::problem::{Problem, Severity};

use crate::theme::{Colors, ROW_HEIGHT, icon};

/// What a tab shows when it has nothing else: what is absent, and what to do about it.
pub(crate) fn empty_state(ui: &mut Ui, title: &str, advice: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() * 0.5 - 50.0).max(6.0));
        ui.heading(title);
        ui.weak(advice);
    });
}

/// A strip of controls along the top of a tab.
pub(crate) fn toolbar<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = egui::Frame::new().inner_margin(Margin { left: 2, right: 2, top: 1, bottom: 3 });
    frame.show(ui, |ui| ui.horizontal(contents).inner).inner
}

/// The heading of a part of a form.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.strong(title);
}

/// Lays `contents` out from the right-hand end of the row.
pub fn from_right<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// A one-line text field. `hint` shows while it is empty, and names it for screen readers.
pub fn text_field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    named(ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(width)), hint)
}

/// Gives a widget that has no label a name for screen readers.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// The same for a picture or a plot that can be clicked or dragged.
pub(crate) fn name_canvas(response: &Response, name: &str) {
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
}

/// A button that shows only an icon. `description` is its tooltip and its name.
pub fn icon_button(ui: &mut Ui, glyph: &str, description: &str) -> Response {
    let response = ui.add(egui::Button::new(glyph).frame_when_inactive(false)).on_hover_text(description);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), description));
    response
}

/// A virtual table in the house style, whose rows can be clicked.
pub(crate) fn table<'a>(ui: &'a mut Ui, id: &str) -> TableBuilder<'a> {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    TableBuilder::new(ui)
        .id_salt(id)
        .striped(true)
        .resizable(true)
        .sense(Sense::click())
        .auto_shrink(false)
        .min_scrolled_height(ROW_HEIGHT)
        .max_scroll_height(f32::INFINITY)
        .animate_scrolling(false)
        .cell_layout(Layout::left_to_right(Align::Center))
}

/// The column that takes what the others leave. If it could be dragged, it would stop following the tab's width.
pub(crate) fn rest_of_width() -> Column {
    Column::remainder().at_least(60.0).clip(true).resizable(false)
}

/// A table's headings. One that starts with `>` stands over numbers, so it is set to the right.
pub(crate) fn headings(mut row: TableRow<'_, '_>, names: &[&str]) {
    for name in names {
        row.col(|ui| {
            match name.strip_prefix('>') {
                Some(name) => flush_right(ui, RichText::new(name).weak()),
                None => ui.weak(*name),
            };
        });
    }
}

/// A cell of text.
pub(crate) fn cell(row: &mut TableRow<'_, '_>, text: impl Into<WidgetText>) {
    row.col(|ui| _ = ui.label(text));
}

/// A cell whose digits line up with those above it.
pub(crate) fn number_cell(row: &mut TableRow<'_, '_>, number: impl ToString, color: Color32) {
    row.col(|ui| _ = flush_right(ui, mono(number, color)));
}

fn flush_right(ui: &mut Ui, text: RichText) -> Response {
    from_right(ui, |ui| {
        ui.add_space(6.0);
        ui.label(text)
    })
}

/// Data, as opposed to prose.
pub(crate) fn mono(text: impl ToString, color: Color32) -> RichText {
    RichText::new(text.to_string()).monospace().color(color)
}

/// The indent and the arrow at the start of a row of a tree. `open` is `None` for a leaf.
pub(crate) fn tree_indent(ui: &mut Ui, depth: usize, open: Option<bool>) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(depth as f32 * 13.0 + 9.0, ROW_HEIGHT), Sense::hover());
    if let Some(open) = open {
        let (glyph, font) = (if open { icon::OPEN } else { icon::CLOSED }, egui::FontId::proportional(12.0));
        ui.painter().text(
            rect.right_center() + egui::vec2(3.0, 0.0),
            egui::Align2::RIGHT_CENTER,
            glyph,
            font,
            Colors::of(ui).weak,
        );
    }
}

/// The icon of a severity, in its colour.
pub(crate) fn severity_icon(colors: &Colors, severity: Severity) -> RichText {
    match severity {
        Severity::Warning => RichText::new(icon::WARNING).color(colors.warning),
        Severity::Error => RichText::new(icon::ERROR).color(colors.error),
    }
}

/// A problem in full, wrapped to the width at hand.
pub fn problem_label(ui: &mut Ui, problem: &Problem) {
    ui.horizontal_top(|ui| {
        ui.label(severity_icon(Colors::of(ui), problem.severity));
        ui.add(egui::Label::new(problem.to_string()).wrap().selectable(true));
    });
}

/// A number of bytes in the unit that suits it.
pub fn byte_count(bytes: usize) -> String {
    match bytes {
        0..1024 => format!("{bytes} B"),
        1024..0x10_0000 => format!("{:.1} KiB", bytes as f64 / 1024.0),
        _ => format!("{:.1} MiB", bytes as f64 / f64::from(0x10_0000)),
    }
}

/// Whether `text` holds `wanted`, ignoring letter case.
pub(crate) fn mentions(text: &str, wanted: &str) -> bool {
    text.to_lowercase().contains(&wanted.trim().to_lowercase())
}

/// `1 byte`, `2 bytes`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A text field for a value that is shown as `shown`. Returns the new value when what was typed parses.
///
/// Half-typed text stays as it is while the field has the focus.
pub(crate) fn parsed_field<T>(
    ui: &mut Ui,
    id: egui::Id,
    shown: String,
    name: &str,
    width: f32,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Option<T> {
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let mut text = ui.data(|data| data.get_temp::<String>(id)).filter(|_| has_focus).unwrap_or(shown);
    let fault = has_focus.then(|| parse(&text).err()).flatten();
    let color = fault.as_ref().map(|_| Colors::of(ui).error);
    let edit = TextEdit::singleline(&mut text).id(id).font(egui::TextStyle::Monospace).text_color_opt(color);
    let response = named(ui.add(edit.desired_width(width)), name);
    let value = response.changed().then(|| parse(&text).ok()).flatten();
    fault.map(|fault| response.on_hover_text(fault));
    ui.data_mut(|data| data.insert_temp(id, text));
    value
}

/// A resizable part of a tab, which starts at `share` of the `room` and can neither vanish nor take it all.
pub(crate) fn side_panel(panel: egui::Panel, room: f32, share: f32) -> egui::Panel {
    let frame = egui::Frame::new().inner_margin(Margin { left: 6, right: 0, top: 2, bottom: 0 });
    panel.frame(frame).resizable(true).default_size(room * share).size_range(room * 0.2..=room * 0.8)
}

/// Part of a side panel's id, so that one that was sized for much more or less `room` starts again at its share.
pub(crate) fn size_class(room: f32) -> i32 {
    (room.max(1.0).log2() * 3.0) as i32
}

/// What the side panels leave. A table needs it to itself, or its column lines run on through them.
pub(crate) fn rest_of_tab<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = egui::Frame::new().inner_margin(Margin { right: 4, ..Margin::ZERO });
    egui::CentralPanel::no_frame().frame(frame).show(ui, contents).inner
}

/// A drop-down list of a few `options`. `name` is for screen readers, and tells it from others beside it.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, name: &str, chosen: &mut T, options: &[(T, &str)]) {
    let shown = options.iter().find(|(option, _)| option == chosen).map_or("", |(_, label)| label);
    let list = egui::ComboBox::from_id_salt(name).selected_text(shown).width(60.0).show_ui(ui, |ui| {
        for (option, label) in options {
            ui.selectable_value(chosen, *option, *label);
        }
    });
    named(list.response, name);
}

/// A drop-down list of `options`, and the one that is chosen.
pub(crate) fn pick<'a, T>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut usize,
    options: &'a [T],
    label: impl Fn(&T) -> &String,
) -> Option<&'a T> {
    let Some(shown) = options.get(*chosen).or(options.first()) else {
        ui.weak("This content has none.");
        return None;
    };
    let list = egui::ComboBox::from_id_salt(name).selected_text(label(shown)).width(130.0).show_ui(ui, |ui| {
        options.iter().enumerate().for_each(|(place, option)| _ = ui.selectable_value(chosen, place, label(option)));
    });
    named(list.response, name);
    Some(shown)
}
