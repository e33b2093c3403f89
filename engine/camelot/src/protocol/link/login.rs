//! What a client says to get into the world, and into each region after the first.

use lanthorn_core::problem::Problem;
use lanthorn_wire::text;

use super::LinkOptions;
use crate::protocol::client::*;
use crate::protocol::server::{Denial, Slot};
use crate::protocol::types::Realm;
use crate::protocol::{ClientPacket, ENCODING, ServerPacket};

const SLOTS_A_REALM: u8 = 10;
/// For each realm, a fighter that a server accepts: its class, race, model and stats.
const FIGHTERS: [(u8, u8, u16, [u8; 8]); 3] = [
    (2, 1, 0x1020, [70, 70, 70, 60, 60, 60, 60, 60]),
    (22, 5, 0x11F7, [80, 60, 80, 50, 60, 60, 60, 60]),
    (44, 9, 0x112E, [70, 70, 70, 60, 60, 60, 60, 60]),
];

/// What the client waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Key,
    Grant,
    Session,
    Realm,
    /// The list of this realm.
    Characters(u8),
    /// Whether the name of the character that is to be made in this slot is free.
    NameCheck(u8),
    Creation,
    /// The list once more, to see whether the character was made.
    Made,
    Address,
    SecondSession,
    World,
    Init,
    Open,
    Playing,
}

pub(super) struct Login<'a> {
    options: &'a LinkOptions,
    stage: Stage,
    /// The realms to look through. A server that ties an account to one answers with that one, whichever is asked for.
    realms: std::ops::RangeInclusive<u8>,
    /// The first free slot, and the names that have been seen.
    seen: (Option<u8>, Vec<String>),
    slot: u8,
}

impl<'a> Login<'a> {
    /// Fails where a name or the password would not arrive as it was typed.
    pub(super) fn start(options: &'a LinkOptions) -> Result<(Self, ClientPacket), Problem> {
        let LinkOptions { account, password, character, version, .. } = options;
        for (what, text) in [("account's name", account), ("password", password), ("character's name", character)] {
            if text::encode(ENCODING, text).1.is_some() {
                return Err(Problem::error(format!("the {what} has a character that the game lacks")));
            }
        }
        let [major, minor, patch] = [version / 1000, version / 100 % 10, version % 100].map(|part| part as u8);
        let opening = CryptKeyRequest { client_type: 0x36, major, minor, patch, revision: b'e', build: 1407 };
        Ok((Self { options, stage: Stage::Key, realms: 1..=3, seen: Default::default(), slot: 0 }, opening.into()))
    }

    pub(super) fn is_playing(&self) -> bool {
        self.stage == Stage::Playing
    }

    /// `cause`, with what it may mean at this stage.
    pub(super) fn broken_off(&self, cause: &str) -> Problem {
        Problem::error(match self.stage {
            Stage::Key | Stage::Grant => format!("{cause}; it may not take client version {}", self.options.version),
            Stage::Creation => format!("{cause} when asked to make the character"),
            Stage::Playing => cause.to_owned(),
            _ => format!("{cause} on the way into the world"),
        })
    }

    pub(super) fn answer(&mut self, packet: ServerPacket) -> Result<Option<ClientPacket>, Problem> {
        let (LinkOptions { account, password, .. }, slot) = (self.options, self.slot);
        let (stage, answer) = match (self.stage, packet) {
            (_, ServerPacket::LoginDenied(it)) => return Err(Problem::error(refusal(it.reason))),
            (_, ServerPacket::Quit(_)) => return Err(Problem::warning("the character has left the world")),
            (Stage::Key, ServerPacket::CryptKey(_)) => {
                (Stage::Grant, LoginRequest { account: account.clone(), password: password.clone() }.into())
            }
            (Stage::Grant, ServerPacket::LoginGranted(_)) => (Stage::Session, CharacterSelectRequest {}.into()),
            (Stage::Session, ServerPacket::SessionID(_)) => (Stage::Realm, overview(0)),
            (Stage::Realm, ServerPacket::Realm(it)) => {
                let own = it.realm.number();
                self.realms = if self.realms.contains(&own) { own..=own } else { 1..=3 };
                (Stage::Characters(*self.realms.start()), overview(*self.realms.start()))
            }
            (Stage::Characters(realm), ServerPacket::CharacterOverview1126(it)) => self.choose(realm, &it.slots)?,
            (Stage::NameCheck(slot), ServerPacket::DupNameCheckReply(it)) => {
                self.slot = slot;
                (Stage::Creation, self.creation(it.verdict)?)
            }
            (Stage::Creation, ServerPacket::LoginGranted(_)) => (Stage::Made, overview(slot / SLOTS_A_REALM + 1)),
            (Stage::Made, ServerPacket::CharacterOverview1126(it)) => {
                let made = it.slots.get(usize::from(slot % SLOTS_A_REALM)).and_then(|it| it.character.as_ref());
                made.ok_or_else(|| Problem::error(format!("the server did not make {}", self.new_name())))?;
                (Stage::Address, RegionListRequest { slot }.into())
            }
            (Stage::Address, ServerPacket::ClientRegion(_)) => (Stage::SecondSession, CharacterSelectRequest {}.into()),
            (Stage::SecondSession, ServerPacket::SessionID(_))
            | (Stage::Init | Stage::Open | Stage::Playing, ServerPacket::RegionChanged(_)) => {
                (Stage::World, WorldInitRequest { slot }.into())
            }
            (Stage::World, ServerPacket::ControlledHorse(_)) => (Stage::Init, PlayerInitRequest {}.into()),
            (Stage::Init, ServerPacket::CharacterInitFinished(_)) => {
                (Stage::Open, GameOpenRequest { has_udp: false }.into())
            }
            (Stage::Open, ServerPacket::GameOpenReply(_)) => {
                self.stage = Stage::Playing;
                return Ok(None);
            }
            _ => return Ok(None),
        };
        self.stage = stage;
        Ok(Some(answer))
    }

    fn choose(&mut self, realm: u8, slots: &[Slot]) -> Result<(Stage, ClientPacket), Problem> {
        let listed = || {
            (0..SLOTS_A_REALM).map(|place| (place, slots.get(usize::from(place)).and_then(|it| it.character.as_ref())))
        };
        let (wanted, first_slot) = (&self.options.character, |realm: u8| (realm.clamp(1, 3) - 1) * SLOTS_A_REALM);
        for (place, character) in listed().filter_map(|(place, character)| Some((place, character?))) {
            if wanted.is_empty() || character.name.eq_ignore_ascii_case(wanted) {
                self.slot = first_slot(character.realm.number()) + place;
                return Ok((Stage::Address, RegionListRequest { slot: self.slot }.into()));
            }
            self.seen.1.extend((!self.seen.1.contains(&character.name)).then(|| character.name.clone()));
        }
        let free = listed().find(|(_, character)| character.is_none()).map(|(place, _)| first_slot(realm) + place);
        self.seen.0 = self.seen.0.or(free);
        match &self.seen {
            _ if realm < *self.realms.end() && !slots.is_empty() => {
                Ok((Stage::Characters(realm + 1), overview(realm + 1)))
            }
            (Some(slot), _) if self.options.create || wanted.is_empty() => {
                Ok((Stage::NameCheck(*slot), DupNameCheckRequest { name: self.new_name() }.into()))
            }
            (None, _) if self.options.create => Err(Problem::error("the account has no room for another character")),
            (_, names) if names.is_empty() => {
                Err(Problem::error(format!("the account has no character yet; make {wanted} first")))
            }
            (_, names) => Err(Problem::error(format!("the account has no {wanted}; it has {}", names.join(", ")))),
        }
    }

    /// A server disconnects for a name that does not begin with a capital.
    fn new_name(&self) -> String {
        let LinkOptions { account, character, .. } = self.options;
        let mut letters = if character.is_empty() { account } else { character }.chars();
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
    }

    fn creation(&self, verdict: u8) -> Result<ClientPacket, Problem> {
        let (name, realm) = (self.new_name(), self.slot / SLOTS_A_REALM);
        let fault = match verdict {
            _ if name.len() < 3 || !name.chars().take(2).all(|it| it.is_ascii_alphabetic()) => "needs three letters",
            1 => "is not allowed",
            2.. => "is taken",
            0 => {
                let (class, race, model, stats) = FIGHTERS[usize::from(realm)];
                let (slot, realm, looks) = (self.slot, Realm::from(realm + 1), [0; 20].into());
                let (operation, changes, constitution, stats) = (1, 0, stats[2], stats.into());
                let request = CharacterCreateRequest {
                    slot,
                    name,
                    looks,
                    operation,
                    changes,
                    class,
                    realm,
                    race,
                    model,
                    stats,
                    constitution,
                };
                return Ok(request.into());
            }
        };
        Err(Problem::error(format!("the name {name} {fault}; give another as account/character")))
    }
}

fn overview(realm: u8) -> ClientPacket {
    CharacterOverviewRequest { realm: realm.into() }.into()
}

fn refusal(reason: Denial) -> String {
    let words = match reason {
        Denial::WrongPassword => "the password is wrong",
        Denial::InvalidAccountName => "an account's name can have only letters and digits",
        Denial::NoSuchAccount => "there is no such account",
        Denial::WrongVersion => "the server does not take this client version",
        Denial::AlreadyLoggedIn | Denial::LoggedInElsewhere => "the account is logged in already",
        Denial::StillLoggingOut => "the account is still being logged out; try again in a minute",
        Denial::ServerFull => "the server is full",
        Denial::Unavailable => "the service is unavailable, or accounts have been made too quickly from here",
        other => return format!("the login was refused ({other:?})"),
    };
    words.to_owned()
}
