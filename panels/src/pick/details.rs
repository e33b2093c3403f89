//! All that is known of one draw, as links.

use egui::{TextureHandle, Ui};
use lanthorn_assets::cache::{Assets, PaletteSource, Preview, Provenance};
use lanthorn_assets::catalogue::Key;
use lanthorn_assets::store::Winner;
use lanthorn_core::color::{ArtId, Rgba};
use lanthorn_core::geometry::Size;
use lanthorn_core::journal::EventIndex;
use lanthorn_core::scene::{Blend, Quad};
use lanthorn_paint::DrawId;

use super::{hex, swatch};
use crate::frame::Shot;
use crate::theme::{Colors, ROW_HEIGHT};
use crate::thumbnails::{self, OnScreen};
use crate::widgets::{self, counted};
use crate::{Link, Request, SpriteRequest, Subject};

const THUMBNAIL: f32 = 72.0;
const NAMES_WIDTH: f32 = 48.0;

#[derive(Default)]
pub(crate) struct Details {
    thumbnail: OnScreen<(ArtId, Option<ArtId>), Option<TextureHandle>>,
}

impl Details {
    /// The lower part of a tab, for `contents`.
    pub(crate) fn panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        let panel = egui::Panel::bottom(ui.scope_id().with(("details", widgets::size_class(ui.max_rect().height()))));
        widgets::side_panel(panel, ui.available_height(), 0.62).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, contents);
        });
    }

    /// `here` is where Back returns to from its links.
    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        shot: &Shot,
        draw: DrawId,
        subject: &Subject<'_>,
        here: Option<&Link>,
        requests: &mut Vec<Request>,
    ) {
        let (links, quad) = (&mut Links { subject, here, requests }, draw.quad_in(&shot.scene));
        let (cause, pass) = (shot.causes(subject, [draw].into_iter()).remove(0), &shot.scene.passes[draw.pass]);
        ui.add_space(3.0);
        ui.horizontal_top(|ui| {
            quad.into_iter().for_each(|quad| self.thumbnail(ui, quad));
            ui.vertical(|ui| {
                (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (egui::vec2(5.0, 1.0), 16.0);
                fact(ui, "What", |ui| {
                    ui.strong(&cause.what);
                    cause.state.iter().for_each(|path| links.link(ui, path, Link::State(path.clone())));
                });
                if cause.set_by.is_some() {
                    fact(ui, "Set by", |ui| links.event(ui, cause.set_by));
                }
                if let Some(quad) = quad {
                    match provenance(subject.assets, quad) {
                        Some(art) => links.art(ui, &art),
                        None => fact(ui, "Art", |ui| _ = ui.label(art_name(subject.assets, quad))),
                    }
                    fact(ui, "Quad", |ui| placing(ui, quad));
                }
                let (kind, count) = (shot.kind_of(draw.pass), counted(pass.quads.len(), "quad"));
                fact(ui, "Pass", |ui| _ = ui.label(format!("{}: {kind}, {count}", pass.name)));
            });
        });
    }

    fn thumbnail(&mut self, ui: &mut Ui, quad: &Quad) {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(THUMBNAIL), egui::Sense::hover());
        ui.painter().rect_filled(rect, 3.0, Colors::of(ui).line);
        let preview = Preview { frame: quad.frame.clone(), palette: quad.palette.clone() };
        let key = (quad.frame.id(), quad.palette.as_ref().map(|palette| palette.id()));
        self.thumbnail.begin_frame();
        if let Some(Some(texture)) = self.thumbnail.get(&key, || Some(thumbnails::thumbnail(ui.ctx(), &preview))) {
            let fitting = (THUMBNAIL - 6.0) / texture.size_vec2().max_elem();
            let size = texture.size_vec2() * if fitting < 1.0 { fitting } else { fitting.floor() };
            let place = egui::Rect::from_center_size(rect.center(), size);
            egui::Image::new(texture).tint(super::color32(quad.tint)).paint_at(ui, place);
        }
    }
}

/// The file and frame that `quad` is drawn from, or what it is instead.
pub(crate) fn art_name(assets: &Assets, quad: &Quad) -> String {
    match provenance(assets, quad) {
        Some(art) => art.source.frame.as_ref().map_or(art.entry.name, frame_name),
        None if quad.frame.size() == Size::new(1, 1) => format!("a fill of {}", hex(quad.tint)),
        None => "a frame that is not in the cache".to_owned(),
    }
}

fn provenance(assets: &Assets, quad: &Quad) -> Option<Provenance> {
    assets.provenance(quad.frame.id(), quad.palette.as_ref().map(|palette| palette.id()))
}

fn frame_name(key: &Key) -> String {
    key.frame.map_or_else(|| key.path.clone(), |frame| format!("{}, frame {frame}", key.path))
}

fn fact(ui: &mut Ui, name: &str, value: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(egui::vec2(NAMES_WIDTH, ROW_HEIGHT - 3.0), egui::Sense::hover());
        let (font, color) = (egui::TextStyle::Body.resolve(ui.style()), Colors::of(ui).weak);
        ui.painter().text(rect.left_center(), egui::Align2::LEFT_CENTER, name, font, color);
        ui.vertical(|ui| ui.horizontal_wrapped(value));
    });
}

fn placing(ui: &mut Ui, quad: &Quad) {
    let hull = quad.hull();
    let mut words = vec![format!("{} at {}, {}", hull.size(), hull.left, hull.top)];
    words.extend((quad.corners[0].x > quad.corners[1].x).then(|| "mirrored".to_owned()));
    words.extend(quad.clip.map(|clip| format!("clipped to {} at {}, {}", clip.size(), clip.left, clip.top)));
    words.extend((quad.blend != Blend::Over).then(|| format!("{:?} blend", quad.blend).to_lowercase()));
    ui.label(words.join("; "));
    for (name, color, is_used) in [("tint", quad.tint, quad.tint != Rgba::WHITE), ("wash", quad.wash, quad.wash.a > 0)]
    {
        if is_used {
            swatch(ui, color);
            ui.label(format!("{name} {}", hex(color)));
        }
    }
}

pub(super) struct Links<'a> {
    pub subject: &'a Subject<'a>,
    pub here: Option<&'a Link>,
    pub requests: &'a mut Vec<Request>,
}

impl Links<'_> {
    pub(super) fn event(&mut self, ui: &mut Ui, event: Option<EventIndex>) {
        match event.map(|event| self.subject.events.packet_of_event(event)) {
            Some(Some(index)) => {
                self.link(ui, &format!("#{index} {}", self.subject.packet_name(index)), Link::Packet(index));
            }
            Some(None) => _ = ui.weak("the player's input"),
            None => {}
        }
    }

    fn link(&mut self, ui: &mut Ui, words: &str, to: Link) {
        if ui.link(words).clicked() {
            self.requests.extend(self.here.cloned().map(Request::Leave).into_iter().chain([Request::Follow(to)]));
        }
    }

    fn file(&mut self, ui: &mut Ui, path: &str) {
        self.link(ui, path, Link::Asset(Key::new(path)));
    }

    fn art(&mut self, ui: &mut Ui, art: &Provenance) {
        if let Some(key) = &art.source.frame {
            fact(ui, "Art", |ui| {
                self.link(ui, &frame_name(key), Link::Asset(key.clone()));
                if self.subject.sprites.game.can_edit(&key.path) && ui.small_button("Edit Sprite").clicked() {
                    self.requests.push(Request::Sprite(SpriteRequest::Open(key.clone())));
                }
            });
            art.winner.iter().for_each(|winner| fact(ui, "Layer", |ui| self.layer(ui, key, winner)));
        }
        if let Some(palette) = &art.source.palette {
            fact(ui, "Palette", |ui| {
                self.file(ui, &palette.file);
                let layer_of = |winner: &Option<Winner>| winner.as_ref().map(|winner| winner.layer);
                for winner in
                    art.palette_winner.iter().filter(|_| layer_of(&art.palette_winner) != layer_of(&art.winner))
                {
                    ui.label("from");
                    self.layer(ui, &Key::new(&palette.file), winner);
                }
            });
            self.rule(ui, palette);
        }
        fact(ui, "Cache", |ui| {
            self.link(ui, &art.entry.name, Link::Cache(art.entry.name.clone()));
            let holders = || [&art.entry].into_iter().chain(&art.others);
            let evict = ui.small_button("Evict").on_hover_ui(|ui| {
                ui.label("Drop every entry that holds this art, so that it is read from its files again:");
                holders().take(12).for_each(|holder| _ = ui.weak(&holder.name));
            });
            self.requests.extend(holders().filter(|_| evict.clicked()).map(|holder| Request::Evict(holder.id)));
        });
    }

    fn layer(&mut self, ui: &mut Ui, key: &Key, winner: &Winner) {
        let root = self.subject.assets.store().layers().nth(winner.layer).map(|layer| layer.root.to_owned());
        let root = root.unwrap_or_default();
        let name = root.file_name().unwrap_or(root.as_os_str()).to_string_lossy();
        self.link(ui, &name, Link::Asset(key.clone()));
        ui.weak(&winner.file).on_hover_text(format!("In {}", root.display()));
    }

    fn rule(&mut self, ui: &mut Ui, palette: &PaletteSource) {
        fact(ui, "Rule", |ui| {
            palette.table.iter().for_each(|table| self.file(ui, table));
            ui.label(&palette.rule);
        });
        if let Some(dye) = &palette.dye {
            fact(ui, "Dye", |ui| {
                self.link(ui, &format!("{} of {}", dye.number, dye.table), Link::Asset(Key::new(&dye.table)));
                let warning = Colors::of(ui).warning;
                dye.ignored_because.iter().for_each(|why| _ = ui.colored_label(warning, format!("no effect: {why}")));
            });
        }
        palette.cycles.iter().for_each(|table| fact(ui, "Cycles", |ui| self.file(ui, table)));
    }
}
