//! Code page 949, the encoding of all the game's text.

use std::borrow::Cow;

use encoding_rs::EUC_KR;
use lanthorn_core::problem::Problem;

/// Decodes `bytes`. Invalid sequences become the replacement character.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    EUC_KR.decode_without_bom_handling(bytes).0
}

/// Encodes `text`, or names the first character that the code page lacks.
pub fn encode(text: &str) -> Result<Cow<'_, [u8]>, Problem> {
    let (bytes, _, lossy) = EUC_KR.encode(text);
    let is_lacking = |character: &char| EUC_KR.encode(character.encode_utf8(&mut [0; 4])).2;
    match lossy.then(|| text.chars().find(is_lacking)).flatten() {
        Some(lacking) => Err(Problem::error(format!("code page 949 has no `{lacking}`"))),
        None => Ok(bytes),
    }
}
