//! Metafiles: named lists of strings, compressed, which a server sends and the client caches.

use std::borrow::Cow;

use lanthorn_core::problem::Problem;

use crate::bytes::{Reader, fit};
use crate::{limits, text, zlib};

/// A string as it is stored. Some servers write ones that are not valid code page 949.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MetaText(pub Vec<u8>);

impl MetaText {
    /// Encodes `text`.
    pub fn new(text: &str) -> Result<Self, Problem> {
        text::encode(text).map(|bytes| Self(bytes.into_owned()))
    }

    /// The text, if the bytes are valid.
    pub fn to_str(&self) -> Option<Cow<'_, str>> {
        Some(text::decode(&self.0)).filter(|text| !text.contains(char::REPLACEMENT_CHARACTER))
    }
}

/// One named list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MetaGroup {
    /// Such as an item's name.
    pub name: MetaText,
    /// What each means depends on the file.
    pub values: Vec<MetaText>,
}

/// A metafile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metafile {
    /// In file order. Names can repeat.
    pub groups: Vec<MetaGroup>,
    /// Inflated bytes after the last group.
    surplus: Vec<u8>,
    /// The file as it was read. No two compressors give the same bytes.
    compressed: Vec<u8>,
}

impl Metafile {
    /// A new file.
    pub fn new(groups: Vec<MetaGroup>) -> Self {
        Self { groups, ..Self::default() }
    }

    /// Decodes a file. Past the compression, an error's offset is into the inflated bytes.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let inflated = zlib::inflate(bytes, limits::METAFILE_BYTES, 0)?;
        let mut file = Reader::new(&inflated);
        let count = |file: &mut Reader<'_>, what| file.array(what).map(|pair| usize::from(u16::from_be_bytes(pair)));
        let mut groups = Vec::new();
        for _ in 0..count(&mut file, "the number of groups")? {
            let length = file.u8("a group's name")?.into();
            let name = MetaText(file.take(length, "a group's name")?.to_vec());
            let values = (0..count(&mut file, "the number of values")?).map(|_| {
                let length = count(&mut file, "a value")?;
                Ok(MetaText(file.take(length, "a value")?.to_vec()))
            });
            groups.push(MetaGroup { name, values: values.collect::<Result<_, Problem>>()? });
        }
        Ok(Self { groups, surplus: file.rest().to_vec(), compressed: bytes.to_vec() })
    }

    /// Encodes the file.
    pub fn write(&self) -> Result<Vec<u8>, Problem> {
        let inflated = self.inflated()?;
        let is_unedited = zlib::inflate(&self.compressed, inflated.len(), 0).is_ok_and(|old| old == inflated);
        if is_unedited { Ok(self.compressed.clone()) } else { zlib::deflate(&inflated) }
    }

    /// The CRC-32 that servers list the file by, which is of the inflated bytes.
    pub fn checksum(&self) -> Result<u32, Problem> {
        let mut crc = flate2::Crc::new();
        crc.update(&self.inflated()?);
        Ok(crc.sum())
    }

    fn inflated(&self) -> Result<Vec<u8>, Problem> {
        let count = |value: usize, what| fit(value, what).map(u16::to_be_bytes);
        let mut out = count(self.groups.len(), "the number of groups")?.to_vec();
        for MetaGroup { name, values } in &self.groups {
            out.push(fit(name.0.len(), "the length of a group's name")?);
            out.extend(&name.0);
            out.extend(count(values.len(), "the number of values")?);
            for value in values {
                out.extend(count(value.0.len(), "the length of a value")?);
                out.extend(&value.0);
            }
        }
        out.extend(&self.surplus);
        if out.len() > limits::METAFILE_BYTES {
            return Err(Problem::error(format!("a metafile holds at most {} bytes", limits::METAFILE_BYTES)));
        }
        Ok(out)
    }
}
