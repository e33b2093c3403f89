use egui::{ComboBox, Grid, TextEdit, Ui};
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_panels::{Tab, widgets};

use super::{Form, dialect_row, row, text_row};
use crate::games::{GameKit, Login};
use crate::home::Home;
use crate::profiles::{Profile, Profiles};
use crate::session::Session;

const FIELD: f32 = 230.0;

/// A server and a character. Connecting saves them as a profile, without the password.
pub(super) struct ConnectForm {
    home: Home,
    problems: Problems,
    saved: Profiles,
    dialects: Vec<String>,
    profile: Profile,
    port: String,
    version: String,
    password: String,
    is_new_character: bool,
}

impl ConnectForm {
    pub(super) fn new(kit: &dyn GameKit, home: &Home, problems: &Problems) -> Self {
        let saved: Profiles = home.load(problems).unwrap_or_default();
        let last = saved.servers.first().cloned().unwrap_or_else(|| kit.local_profile());
        let mut form = Self {
            home: home.clone(),
            problems: problems.clone(),
            saved,
            dialects: kit.dialects(),
            profile: kit.local_profile(),
            port: String::new(),
            version: String::new(),
            password: String::new(),
            is_new_character: false,
        };
        form.show(last);
        form
    }

    fn show(&mut self, mut profile: Profile) {
        if profile.dialect.is_empty() {
            profile.dialect.clone_from(&self.dialects[0]);
        }
        (self.port, self.version, self.profile) =
            (profile.port.to_string(), profile.client_version.to_string(), profile);
        // A password is for one server, and must not be sent to another by a slip.
        self.password.clear();
    }

    fn saved_profiles(&mut self, ui: &mut Ui) -> Result<(), Problem> {
        let list = ComboBox::from_id_salt("profiles").selected_text("Saved").width(70.0).show_ui(ui, |ui| {
            self.saved
                .servers
                .iter()
                .filter(|saved| ui.selectable_label(saved.name == self.profile.name, &saved.name).clicked())
                .last()
                .cloned()
        });
        list.inner.flatten().into_iter().for_each(|profile| self.show(profile));
        if self.saved.servers.iter().any(|saved| saved.name == self.profile.name) && ui.button("Forget").clicked() {
            self.saved =
                self.home.update(|stored: Option<Profiles>| stored.unwrap_or_default().without(&self.profile.name))?;
        }
        Ok(())
    }

    fn checked_profile(&self) -> Result<Profile, Problem> {
        let number = |text: &str, what: &str| {
            let number = text.trim().parse().ok().filter(|number| *number > 0);
            number.ok_or_else(|| Problem::error(format!("the {what} is a number from 1 to 65535, not `{text}`")))
        };
        let filled = |text: &str, what: &str| match text.trim() {
            "" => Err(Problem::error(format!("give the {what}"))),
            text => Ok(text.to_owned()),
        };
        let (host, port) = (filled(&self.profile.host, "server's host name or address")?, number(&self.port, "port")?);
        Ok(Profile {
            name: filled(&self.profile.name, "").unwrap_or_else(|_| format!("{host}:{port}")),
            host,
            port,
            client_version: number(&self.version, "version")?,
            dialect: self.profile.dialect.clone(),
            character: filled(&self.profile.character, "character's name")?,
        })
    }
}

impl Form for ConnectForm {
    fn title(&self) -> &'static str {
        "Connect to a Server"
    }

    fn verb(&self) -> Option<String> {
        Some("Connect".into())
    }

    fn ui(&mut self, ui: &mut Ui, is_new: bool) -> Result<(), Problem> {
        ui.weak("Everything here but the password is saved under the profile's name.");
        let grid = Grid::new("connect").num_columns(2).spacing([16.0, 7.0]).show(ui, |ui| {
            let listed = row(ui, "Profile", |ui| {
                widgets::named(ui.add(TextEdit::singleline(&mut self.profile.name).desired_width(FIELD)), "Profile");
                if self.saved.servers.is_empty() { Ok(()) } else { self.saved_profiles(ui) }
            });
            let host = text_row(ui, "Host", &mut self.profile.host, FIELD);
            text_row(ui, "Port", &mut self.port, 60.0);
            text_row(ui, "Version", &mut self.version, 60.0);
            dialect_row(ui, &mut self.profile.dialect, &self.dialects);
            text_row(ui, "Character", &mut self.profile.character, FIELD);
            let password = row(ui, "Password", |ui| {
                widgets::named(
                    ui.add(TextEdit::singleline(&mut self.password).password(true).desired_width(FIELD)),
                    "Password",
                )
            });
            row(ui, "", |ui| ui.checkbox(&mut self.is_new_character, "Create this character first"));
            if is_new {
                if self.profile.character.is_empty() { host } else { password }.request_focus();
            }
            listed
        });
        grid.inner
    }

    fn submit(&mut self, session: &mut Session) -> Result<Option<Tab>, Problem> {
        let profile = self.checked_profile()?;
        self.problems.ok(self.home.update(|stored: Option<Profiles>| stored.unwrap_or_default().with(profile.clone())));
        session.connect(Login { profile, password: self.password.clone(), is_new: self.is_new_character })?;
        Ok(Some(Tab::Game))
    }
}
