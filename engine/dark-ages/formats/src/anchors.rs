//! `efctNNN.tbl` and `emoNN.tbl`: binary lists with the anchor of each frame of an EPF.

use lanthorn_core::geometry::Point;
use lanthorn_core::problem::Problem;

use crate::bytes::{Put, Reader};

/// A file of anchors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Anchors {
    /// One for each frame, on the EPF's canvas.
    pub points: Vec<Point>,
    /// Bytes after the last whole anchor.
    pub surplus: Vec<u8>,
}

impl Anchors {
    /// Decodes a file.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let (mut file, mut points) = (Reader::new(bytes), Vec::new());
        while file.rest().len() >= 4 {
            let [x, y] = file.coordinates("an anchor")?;
            points.push(Point::new(x, y));
        }
        Ok(Self { points, surplus: file.rest().to_vec() })
    }

    /// Encodes the file.
    pub fn write(&self) -> Result<Vec<u8>, Problem> {
        let mut out = Vec::new();
        self.points.iter().try_for_each(|point| out.put_coordinates(&[point.x, point.y]))?;
        out.extend(&self.surplus);
        Ok(out)
    }
}
