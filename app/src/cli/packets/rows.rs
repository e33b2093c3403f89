//! `packets decode` and `packets encode`: JSON rows in, and the same rows with more in them out.

use std::io::{self, BufRead};
use std::process::ExitCode;

use lanthorn_core::journal::{Packet, Sender};
use lanthorn_core::problem::{Place, Problem};
use lanthorn_wire::schema::{Schema, Schemas};
use lanthorn_wire::{Value, parse_hex};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{report, until_pipe_closes};

/// Whatever else a row holds is passed on as it is.
type Row = serde_json::Map<String, serde_json::Value>;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Change nothing: the rows are always JSON
    #[arg(long)]
    json: bool,
}

/// Prints each row of standard input after `extend` has added to it. A row that it fails on gains only `problem`.
pub(super) fn transform(
    extend: fn(&mut Row, &Schemas) -> Result<(), Problem>,
    schemas: &Schemas,
) -> anyhow::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for (number, line) in (1..).zip(io::stdin().lock().split(b'\n')) {
        let line = line?;
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        let mut fail = |problem: Problem, place| status = report(&[problem.at(place).about("standard input")]);
        match serde_json::from_slice::<Row>(line) {
            Ok(mut row) => {
                if let Err(problem) = extend(&mut row, schemas) {
                    row.insert("problem".into(), json!(problem.cause));
                    fail(problem, Place::Line(number));
                }
                if !until_pipe_closes(|out| writeln!(out, "{}", json!(row)))? {
                    break;
                }
            }
            Err(_) if line.trim_ascii().is_empty() => {}
            Err(error) => {
                fail(Problem::error("this is not a JSON object"), Place::LineColumn(number, error.column().max(1)));
            }
        }
    }
    Ok(status)
}

pub(super) fn decode(row: &mut Row, schemas: &Schemas) -> Result<(), Problem> {
    let sender = required(row, "dir")?;
    let opcode = match optional(row, "opcode")? {
        Some(opcode) => opcode,
        None => named(row, sender, schemas)?.ok_or_else(|| missing("opcode"))?.opcode(),
    };
    let body =
        parse_hex(&required::<String>(row, "body")?).map_err(|cause| Problem::error(format!("`body`: {cause}")))?;
    let packet = Packet::new(sender, opcode, body);
    let decoded = schemas.decode(&packet);
    row.insert("opcode".into(), json!(opcode));
    row.insert("name".into(), json!(decoded.name()));
    row.insert("fields".into(), json!(decoded.to_value()));
    row.insert("problem".into(), json!(decoded.problem()));
    Ok(())
}

pub(super) fn encode(row: &mut Row, schemas: &Schemas) -> Result<(), Problem> {
    // A body from before must not pass for the result where encoding fails.
    row.shift_remove("body");
    let sender = required(row, "dir")?;
    let opcode = match named(row, sender, schemas)? {
        Some(schema) => schema.opcode(),
        None => optional(row, "opcode")?.ok_or_else(|| missing("name"))?,
    };
    let fields = optional(row, "fields")?.unwrap_or(Value::Record(Vec::new()));
    let packet = schemas.encode(sender, opcode, &fields)?;
    row.insert("opcode".into(), json!(opcode));
    row.insert("body".into(), json!(Value::Bytes(packet.body.to_vec())));
    Ok(())
}

/// The packet that the row names, if it names one.
fn named<'a>(row: &Row, sender: Sender, schemas: &'a Schemas) -> Result<Option<&'a Schema>, Problem> {
    let find = |name: String| {
        schemas.named(sender, &name).ok_or_else(|| Problem::error(format!("the {sender} sends no packet `{name}`")))
    };
    optional(row, "name")?.map(find).transpose()
}

fn optional<T: DeserializeOwned>(row: &Row, key: &str) -> Result<Option<T>, Problem> {
    let value = row.get(key).filter(|value| !value.is_null());
    value.map(T::deserialize).transpose().map_err(|error| Problem::error(format!("`{key}`: {error}")))
}

fn required<T: DeserializeOwned>(row: &Row, key: &str) -> Result<T, Problem> {
    optional(row, key)?.ok_or_else(|| missing(key))
}

fn missing(key: &str) -> Problem {
    Problem::error(format!("`{key}` is missing"))
}

#[cfg(test)]
mod tests {
    use dark_ages_protocol::Dialect;

    use super::*;

    fn extended(extend: fn(&mut Row, &Schemas) -> Result<(), Problem>, row: &str) -> Result<String, String> {
        let mut row = serde_json::from_str(row).unwrap();
        extend(&mut row, Dialect::Chaos.schemas()).map(|()| json!(row).to_string()).map_err(|problem| problem.cause)
    }

    #[test]
    fn a_row_keeps_its_keys_and_its_bytes_even_where_the_packet_is_unknown() {
        for (opcode, name) in [(6, r#""ClientWalk""#), (0xEE, "null")] {
            let start = format!(r#"{{"note":1,"dir":"client","opcode":{opcode},"#);
            let decoded = extended(decode, &format!(r#"{start}"body":"02 07 FF"}}"#)).unwrap();
            assert!(decoded.starts_with(&start) && decoded.contains(&format!(r#""name":{name}"#)), "{decoded}");
            assert!(extended(encode, &decoded).unwrap().ends_with(r#""body":"0207ff"}"#));
        }
    }

    #[test]
    fn a_bad_row_is_refused_by_its_key() {
        let causes = [
            extended(decode, r#"{"opcode":6,"body":""}"#),
            extended(decode, r#"{"dir":"client","opcode":6,"body":"0g"}"#),
            extended(encode, r#"{"dir":"server","name":"Turn"}"#),
        ];
        let expected = ["`dir` is missing", "`body`: `g` is not a hex digit", "the server sends no packet `Turn`"];
        assert_eq!(causes.map(Result::unwrap_err), expected);
    }
}
