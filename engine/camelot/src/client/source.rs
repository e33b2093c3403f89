use lanthorn_core::color::Rgba;

/// One of the six things that a view is composed of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// `terrain.glb`.
    Terrain,
    /// `zone.csv`.
    Fixtures,
    /// The masks.
    Grass,
    /// 0xDA and 0xA1.
    Npcs,
    /// 0x20, 0x4B and 0xA9.
    Players,
    /// 0xD9 and 0x12.
    Objects,
}

impl Source {
    /// The baked ones, and then the live ones.
    pub const ALL: [Self; 6] = [Self::Terrain, Self::Fixtures, Self::Grass, Self::Npcs, Self::Players, Self::Objects];

    /// What the window calls it.
    pub fn name(self) -> &'static str {
        ["Terrain", "Fixtures", "Grass", "NPCs", "Players", "Objects"][self as usize]
    }

    /// What brings it, and in which coordinates.
    pub fn about(self) -> &'static str {
        match self {
            Self::Terrain => "terrain.glb, in metres, at its place in the region already",
            Self::Fixtures => "zone.csv, in game units of the region",
            Self::Grass => "densemap.pcx and grassmap.pcx, as grids over the zone",
            Self::Npcs => "0xDA in whole units of the region, and 0xA1 in 16 bits from a zone's corner",
            Self::Players => "0x20, 0x4B and 0xA9, in floating-point units of the region",
            Self::Objects => "0xD9 and 0x12, in whole units of the region",
        }
    }

    /// Whether a server sends it, and no file holds it.
    pub fn is_live(self) -> bool {
        self >= Self::Npcs
    }

    /// The colour that it is tinted in. People who confuse red and green can tell the six apart.
    pub fn tint(self) -> Rgba {
        Rgba::hex([0x56b4e9, 0xe69f00, 0x009e73, 0xd55e00, 0xf0e442, 0xcc79a7][self as usize])
    }
}
