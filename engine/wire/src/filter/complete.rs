//! What could be typed next.

use std::collections::BTreeMap;
use std::ops::Range;

use super::subject::{self, FIELDS, Property};
use super::token::{self, Kind, Token};
use crate::decode::Status;
use crate::schema::{Meaning, Schemas};

/// What could stand at a place in a filter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// The bytes of the filter that a suggestion replaces.
    pub range: Range<usize>,
    /// The suggestions, the likeliest first.
    pub suggestions: Vec<Suggestion>,
}

/// One thing that could be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// The text to put in.
    pub text: String,
    /// What it is.
    pub doc: String,
}

/// Suggestions and what each is.
type Offers = BTreeMap<String, String>;

/// What could be typed in `filter` at the byte offset `cursor`.
pub fn complete(filter: &str, cursor: usize, schemas: &Schemas) -> Completions {
    let cursor = filter.floor_char_boundary(cursor);
    let word_start = filter[..cursor].trim_end_matches(token::is_word_character).len();
    let mut range = word_start..filter.len() - filter[cursor..].trim_start_matches(token::is_word_character).len();
    let mut before = Vec::new();
    for token in token::tokens(&filter[..word_start]) {
        match token {
            Ok(token) => before.push(token),
            // The word is inside a text, whose quotes are replaced with it.
            Err(error) if filter[error.range.start..].starts_with('"') => {
                range = error.range.start..range.end + usize::from(filter[range.end..].starts_with('"'));
            }
            Err(_) => return Completions::default(),
        }
    }
    let typed = filter[range.start..cursor].trim_start_matches('"').to_lowercase();
    let offers = match (compared_subject(&before), before.last().map(|token| &token.kind)) {
        (Some(subject), _) => values(subject, schemas),
        (_, None | Some(Kind::And | Kind::Or | Kind::Not | Kind::Open)) => subjects(&typed, schemas),
        _ => Offers::new(),
    };
    let mut suggestions: Vec<_> = (offers.into_iter().map(|(text, doc)| Suggestion { text, doc }))
        .filter(|suggestion| suggestion.text.to_lowercase().contains(&typed))
        .collect();
    suggestions.sort_by_key(|Suggestion { text, .. }| {
        (!text.trim_start_matches('"').to_lowercase().starts_with(&typed), Property::named(text).is_none())
    });
    Completions { range, suggestions }
}

/// The subject of the comparison that `tokens` end in, if a value comes next.
fn compared_subject(tokens: &[Token]) -> Option<&str> {
    let operator = match tokens.last()?.kind {
        Kind::Compare(_) => tokens.len() - 1,
        Kind::OpenList | Kind::Comma => tokens.iter().rposition(|token| token.kind == Kind::In)?,
        _ => return None,
    };
    match &tokens[..operator].last()?.kind {
        Kind::Word(subject) => Some(subject),
        _ => None,
    }
}

fn subjects(typed: &str, schemas: &Schemas) -> Offers {
    let mut offers: Offers = Property::ALL.into_iter().map(|(_, name, doc)| (name.into(), doc.into())).collect();
    for field in subject::declared(schemas).into_iter().filter(|field| !field.member.quiet && !field.member.inline) {
        let path = field.path.join(".");
        let prefix = if typed.starts_with(FIELDS) || Property::named(&path).is_some() { FIELDS } else { "" };
        let doc = format!("{}: {}", field.schema.name(), field.member.doc.trim());
        offers.entry(format!("{prefix}{path}")).or_insert(doc);
    }
    offers
}

fn values(subject: &str, schemas: &Schemas) -> Offers {
    let bare = |names: &[&str]| names.iter().map(|name| ((*name).to_owned(), String::new())).collect::<Offers>();
    match Property::named(subject) {
        Some(Property::Name) => {
            schemas.iter().map(|schema| (token::quote(schema.name()), schema.doc().into())).collect()
        }
        Some(Property::Dir) => bare(&["client", "server"]),
        Some(Property::Status) => bare(&Status::ALL.map(Status::name)),
        Some(_) => Offers::new(),
        None => (subject::fields_named(subject, schemas).iter())
            .flat_map(|field| match (&field.member.meaning, field.member.meaning.choices()) {
                (Meaning::Truth(_), _) => bare(&["false", "true"]),
                (_, Some(all)) => {
                    all.entries.iter().map(|(number, name)| (name.to_string(), number.to_string())).collect()
                }
                (_, None) => Offers::new(),
            })
            .collect(),
    }
}
