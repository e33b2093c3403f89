use crate::formats::{figures, fixtures, glb, picture, zones};

/// What a file is, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Terrain,
    Model,
    Texture,
    Mask,
    Fixtures,
    Zones,
    Figures,
}

impl Kind {
    pub(super) const GROUPS: &[&str] = &["models", "terrain", "textures", "masks", "tables", "other"];

    pub(super) fn of(path: &str) -> Option<Self> {
        let name = path.rsplit(['/', '\\']).next()?.to_lowercase();
        Some(match (name.as_str(), name.rsplit_once('.')?.1) {
            (glb::TERRAIN_FILE, _) => Self::Terrain,
            (zones::FILE, _) => Self::Zones,
            (figures::FILE, _) => Self::Figures,
            (fixtures::FILE, _) | (_, "csv") => Self::Fixtures,
            (_, "glb") => Self::Model,
            (_, "pcx") => Self::Mask,
            (_, extension) if picture::EXTENSIONS.contains(&extension) => Self::Texture,
            _ => return None,
        })
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Terrain | Self::Model => "glb",
            Self::Texture => "texture",
            Self::Mask => "mask",
            Self::Fixtures => "fixtures",
            Self::Zones => "zones",
            Self::Figures => "figures",
        }
    }

    pub(super) fn group(self) -> &'static str {
        match self {
            Self::Model => "models",
            Self::Terrain => "terrain",
            Self::Texture => "textures",
            Self::Mask => "masks",
            Self::Fixtures | Self::Zones | Self::Figures => "tables",
        }
    }
}
