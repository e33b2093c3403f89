//! Each command's name, tooltip and shortcut.

use egui::{Key, KeyboardShortcut, Modifiers, ThemePreference};

use super::keys::{alt, both, ctrl, plain};
use super::{Command, Preset};
use crate::{Scale, Title};

pub(super) struct Entry {
    pub label: &'static str,
    pub tooltip: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
}

impl Command {
    pub(super) fn entry(self) -> Entry {
        let (label, tooltip, shortcut) = match self {
            Self::OpenDataFolder => ("Open Data Folder…", "Use the art of an install, or open a project", ctrl(Key::O)),
            Self::OpenCapture => ("Open Capture…", "Inspect and replay recorded packets", ctrl(Key::L)),
            Self::OpenSample(Title::DarkAges) => ("Dark Ages Sample", "Open the built-in village", None),
            Self::OpenSample(Title::Ultima) => ("Ultima Online Sample", "Open the built-in island", None),
            Self::OpenSample(Title::Camelot) => ("Camelot Sample", "Open the built-in vale", None),
            Self::NewProject => ("New Project…", "Make a folder for changes to the art that is open", ctrl(Key::N)),
            Self::ExportProject => ("Export Project…", "Write the overrides as patched archives or as packs", None),
            Self::CompareFolders => ("Compare Data Folders…", "List what differs from another data folder", None),
            Self::CutTiles => ("Cut Picture into Tiles…", "Make new ground or walls, and a stamp of them", None),
            Self::Dressing(command) => command.entry(),
            Self::Connect => ("Connect…", "Log in to a server", ctrl(Key::K)),
            Self::PlaySandbox => ("Play on the Sandbox", "Start the built-in server afresh and enter it", ctrl(Key::R)),
            Self::SandboxScreens => {
                ("Log In to the Sandbox", "Start the built-in server afresh, at the game's own login screens", None)
            }
            Self::AddClient => {
                ("Add Client", "Play another character on this server, in a tab of its own", ctrl(Key::T))
            }
            Self::NextClient => (
                "Next Client",
                "Give the keyboard to the next client",
                Some(KeyboardShortcut::new(Modifiers::CTRL, Key::Tab)),
            ),
            Self::Disconnect => ("Disconnect", "Close the active client's connection and keep its packets", None),
            Self::StartProxy => ("Start Proxy…", "Inspect any client by letting it connect through Lanthorn", None),
            Self::CloseCapture => ("Close Capture", "Return to the live connection", None),
            Self::ExportCapture => {
                ("Export Packets…", "Save the listed journal as a recording, Arbiter trace or pcap", ctrl(Key::E))
            }
            Self::StartRecording => ("Record to File…", "Write the live journal to disk as it grows", None),
            Self::StopRecording => ("Stop Recording", "Finish the file", None),
            Self::PlayOrPause => {
                ("Play or Pause", "Stop the picture, or play on from it. The connection stays up", ctrl(Key::P))
            }
            Self::FrameBack => ("Frame Back", "Go back by a sixtieth of a second", ctrl(Key::Comma)),
            Self::FrameOn => ("Frame On", "Go on by a sixtieth of a second", ctrl(Key::Period)),
            Self::PacketBack => ("Packet Back", "Go to just before the last packet", ctrl(Key::OpenBracket)),
            Self::PacketOn => ("Packet On", "Go to just after the next packet", ctrl(Key::CloseBracket)),
            Self::GoLive => ("Return to Live", "Show the present, or the end of a capture", ctrl(Key::G)),
            Self::Mark => ("Mark", "Put a mark on the moment shown", ctrl(Key::M)),
            Self::ResetLight => {
                ("Reset Light", "Drop the trial lights, and show all light at the server's level", None)
            }
            Self::ReportBug => {
                ("Report a Bug…", "Pause, mark what went wrong, and save it as one file", plain(Key::F8))
            }
            Self::ExpectPicture => ("Expect This Picture", "Have a report check the picture at the moment shown", None),
            Self::ExportAnimation => ("Export Animation…", "Save a stretch of the timeline as a GIF or an APNG", None),
            Self::Cancel => ("Cancel", "Stop waiting for this", None),
            Self::Quit => ("Quit", "Close Lanthorn", ctrl(Key::Q)),
            Self::Back => ("Back", "Return to where the last link came from", alt(Key::ArrowLeft)),
            Self::Forward => ("Forward", "Follow the link again", alt(Key::ArrowRight)),
            Self::Show(tab) => (tab.name(), "Show this tab", None),
            Self::Layout(Preset::Play) => ("Play Layout", "The game alone", ctrl(Key::Num1)),
            Self::Layout(Preset::Debug) => ("Debug Layout", "The game among its inspectors", ctrl(Key::Num2)),
            Self::Layout(Preset::Protocol) => {
                ("Protocol Layout", "Packets first, with Send and Intercept", ctrl(Key::Num3))
            }
            Self::Layout(Preset::Assets) => ("Assets Layout", "The assets, with the game beside them", ctrl(Key::Num4)),
            Self::Layout(Preset::World) => ("World Layout", "The game, with Sandbox and Lights", ctrl(Key::Num5)),
            Self::Layout(Preset::Clients) => ("Clients Layout", "Room for clients side by side", ctrl(Key::Num6)),
            Self::Layout(Preset::Rendering) => ("Rendering Layout", "The game, with Pick and Frame", ctrl(Key::Num7)),
            Self::Layout(Preset::Maps) => ("Maps Layout", "The map editor, with the game beside it", ctrl(Key::Num8)),
            Self::Layout(Preset::Sprites) => {
                ("Sprites Layout", "The sprite editor, with the game and the dressing room", ctrl(Key::Num9))
            }
            Self::Sprite(command) => command.entry(),
            Self::Map(command) => command.entry(),
            Self::Layout(Preset::Scripts) => ("Scripts Layout", "A script, with the game that it plays", None),
            Self::Script(command) => command.entry(),
            Self::Layout(Preset::Ui) => ("UI Layout", "The prefab designer, with the game beside it", ctrl(Key::U)),
            Self::Design(command) => command.entry(),
            Self::Zone(command) => command.entry(),
            Self::Probe(probe) => probe.entry(),
            Self::Scale(Scale::Fit) => ("Scale to Fit", "Fill the Game tab", None),
            Self::Scale(Scale::WholePixels) => ("Scale by Whole Pixels", "The largest of 1x, 2x, 3x… that fits", None),
            Self::NextSize => ("Hide Tools", "The game alone at 1x, 2x, 3x… and then full screen", alt(Key::Enter)),
            Self::FullScreen => ("Full Screen", "The game alone on the whole screen, or back again", plain(Key::F11)),
            Self::Screenshot => ("Save Screenshot", "Save the game's picture at its own size", plain(Key::F12)),
            Self::Theme(ThemePreference::Dark) => ("Dark Theme", "Light text on dark", None),
            Self::Theme(ThemePreference::Light) => ("Light Theme", "Dark text on light", None),
            Self::Theme(ThemePreference::System) => ("System Theme", "Follow the desktop", None),
            Self::SaveLayout => ("Save Layout…", "Keep this arrangement of tabs under a name of your own", None),
            Self::Palette => ("Command Palette…", "Find any command, map, packet or asset by name", both(Key::P)),
            Self::Tour => ("Take the Tour", "See what Lanthorn does, in a minute", None),
            Self::EditShortcuts => ("Change Shortcuts", "Give any command other keys, in the Settings tab", None),
            Self::Controls => ("Controls", "The keys and the mouse", plain(Key::F1)),
        };
        Entry { label, tooltip, shortcut }
    }
}
