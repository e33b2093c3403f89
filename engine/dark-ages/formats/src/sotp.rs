//! `sotp.dat`: which walls block the way, and which are blended.

/// One wall's byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WallFlags(pub u8);

impl WallFlags {
    /// Can be walked through.
    pub const OPEN: Self = Self(0);
    /// Blocks all four directions. The format has a bit for each, but the game's file sets all or none.
    pub const SOLID: Self = Self(0x0f);

    /// Whether its tile cannot be walked on.
    pub const fn blocks(self) -> bool {
        self.0 & Self::SOLID.0 == Self::SOLID.0
    }

    /// Whether it is drawn with the screen blend, as light and water are.
    pub const fn is_blended(self) -> bool {
        self.0 & 0x80 != 0
    }
}

/// The flags of all walls. Any bytes are a valid file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sotp {
    flags: Vec<u8>,
}

impl Sotp {
    /// Decodes a file.
    pub fn read(bytes: &[u8]) -> Self {
        Self { flags: bytes.to_vec() }
    }

    /// Encodes the file.
    pub fn write(&self) -> Vec<u8> {
        self.flags.clone()
    }

    /// The highest wall id that is listed.
    pub fn last_id(&self) -> usize {
        self.flags.len()
    }

    /// A wall's flags. Id 0 and walls that are not listed are open.
    pub fn get(&self, wall_id: u16) -> WallFlags {
        let listed = usize::from(wall_id).checked_sub(1).and_then(|index| self.flags.get(index));
        listed.map_or(WallFlags::OPEN, |&byte| WallFlags(byte))
    }

    /// Whether either wall of `cell` keeps walkers off it.
    pub fn blocks(&self, cell: crate::map::Cell) -> bool {
        self.get(cell.left_wall).blocks() || self.get(cell.right_wall).blocks()
    }

    /// Sets a wall's flags, lengthening the list if need be. Id 0 has none.
    pub fn set(&mut self, wall_id: u16, flags: WallFlags) {
        let Some(index) = usize::from(wall_id).checked_sub(1) else { return };
        self.flags.resize(self.flags.len().max(index + 1), 0);
        self.flags[index] = flags.0;
    }
}
