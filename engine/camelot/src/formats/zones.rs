//! `zones.csv`: where each zone lies in its region.

use glam::Vec2;
use lanthorn_core::problem::Problem;

use super::Partial;
use super::sheet::Sheet;
use crate::place::{RegionPoint, ZonePoint};

/// The file's name in a data folder.
pub const FILE: &str = "zones.csv";
/// Its columns. The last four are in game units.
pub const COLUMNS: &[&str] = &["id", "region", "name", "offset_x", "offset_y", "width", "height"];
/// The width and height of nearly every zone.
pub(crate) const ZONE_SIDE: f32 = 65536.0;

/// A rectangle of a region.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    /// What packets call it.
    pub id: u16,
    /// The region that it is in.
    pub region: u16,
    /// What players call it.
    pub name: String,
    /// Its north-west corner.
    pub corner: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl Zone {
    /// Whether `point` is over it.
    pub fn contains(&self, point: RegionPoint) -> bool {
        let local = point.on_map() - self.corner;
        local.cmpge(Vec2::ZERO).all() && local.cmplt(self.size).all()
    }

    /// Whether `point` is over it, or no more than so many units outside.
    pub(crate) fn comes_within(&self, point: RegionPoint, units: f32) -> bool {
        point.on_map().min(self.corner + self.size).max(self.corner).distance(point.on_map()) <= units
    }

    /// `point` from its corner. What lies outside it is brought to its edge.
    pub(crate) fn localise(&self, point: RegionPoint) -> ZonePoint {
        let local = (point.on_map() - self.corner).round();
        ZonePoint { zone: self.id, x: local.x as u16, y: local.y as u16, z: point.z.round() as u16 }
    }
}

/// The zones of every region.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Zones(pub Vec<Zone>);

impl Zones {
    /// Every line that can be read.
    pub fn read(bytes: &[u8]) -> Result<Partial<Self>, Problem> {
        let sheet = Sheet::read(bytes, COLUMNS)?;
        sheet.require(&["id", "region", "offset_x", "offset_y"])?;
        let Partial { value, problems } = sheet.gather(|record| {
            let side = |column| record.text(column).map_or(Ok(ZONE_SIDE), |_| record.large_number(column));
            Ok(Zone {
                id: record.id("id")?,
                region: record.id("region")?,
                name: record.text("name").unwrap_or_default().into_owned(),
                corner: Vec2::new(record.large_number("offset_x")?, record.large_number("offset_y")?),
                size: Vec2::new(side("width")?, side("height")?),
            })
        });
        Ok(Partial { value: Self(value), problems })
    }

    /// The zone that packets call `id`.
    pub fn get(&self, id: u16) -> Option<&Zone> {
        self.0.iter().find(|zone| zone.id == id)
    }

    /// The zone of `region` that `point` is over.
    pub fn at(&self, region: u16, point: RegionPoint) -> Option<&Zone> {
        self.0.iter().find(|zone| zone.region == region && zone.contains(point))
    }
}
