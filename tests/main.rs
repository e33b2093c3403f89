//! End-to-end tests, through the binary and through the whole window without a display.
//!
//! They are one program, because each test binary has to link all of egui.
#![expect(clippy::unwrap_used, reason = "in a test's helpers too, a failure is a panic")]

mod asset_browser;
mod assets;
mod camelot;
mod camelot_corpus;
mod clients;
mod commands;
mod corpus;
mod designer;
mod dressing_room;
mod faults;
mod input;
mod journeys;
mod layouts;
mod light_painting;
mod map_editor;
mod navigation;
mod own_panels;
mod packet_lab;
mod palette;
mod play;
mod rendering;
mod reports;
mod resilience;
mod screen_reader;
mod scripts;
mod scripts_tab;
mod server_content;
mod shell;
mod shortcuts;
mod sprite_editor;
mod support;
mod timeline;
mod ultima;
mod ultima_corpus;
mod welcome;
mod world;
