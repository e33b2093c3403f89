//! `tiledata.mul`: what each land tile and each item is.

use lanthorn_core::problem::Problem;

use super::Files;
use super::fields::{Fields, NAME_BYTES, name_bytes, read_groups, write_groups};
use super::verdata::{Target, Verdata};

/// The file's name.
pub(crate) const FILE: &str = "tiledata.mul";
/// How many land tiles there are, and how many items client 2.0.7 has.
pub(crate) const COUNT: usize = 0x4000;
const GROUP: usize = 32;
/// Clients since 7.0.9 have 64 bits of flags, and a file of this length.
const WIDE_FILE_BYTES: usize = 3_188_736;

bitflags::bitflags! {
    /// The properties of a tile. Those not named here are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// Drawn before whatever else is at its height.
        const BACKGROUND = 1;
        /// A weapon.
        const WEAPON = 1 << 1;
        /// Seen through, in part.
        const TRANSLUCENT = 1 << 3;
        /// A wall.
        const WALL = 1 << 4;
        /// Nobody walks through it.
        const IMPASSABLE = 1 << 6;
        /// Water.
        const WET = 1 << 7;
        /// Can be stood on.
        const SURFACE = 1 << 9;
        /// Stairs: stood on at half their height.
        const BRIDGE = 1 << 10;
        /// Piles up.
        const STACKABLE = 1 << 11;
        /// A window.
        const WINDOW = 1 << 12;
        /// Leaves.
        const FOLIAGE = 1 << 17;
        /// A hue colours only its grey pixels.
        const PARTIAL_HUE = 1 << 18;
        /// Holds other items.
        const CONTAINER = 1 << 21;
        /// Can be worn.
        const WEARABLE = 1 << 22;
        /// Shines.
        const LIGHT_SOURCE = 1 << 23;
        /// May have frames in `animdata.mul`.
        const ANIMATED = 1 << 24;
        /// Armour.
        const ARMOR = 1 << 27;
        /// A roof.
        const ROOF = 1 << 28;
        /// A door.
        const DOOR = 1 << 29;
    }
}

/// A kind of land.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LandTile {
    /// Its properties.
    pub flags: Flags,
    /// What covers it on a slope. 0 is none.
    pub texture: u16,
    /// Its name.
    pub name: String,
}

/// A kind of item or static.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ItemTile {
    /// Its properties.
    pub flags: Flags,
    /// In stones. 255 cannot be lifted.
    pub weight: u8,
    /// The layer of something worn, or the shape of a light.
    pub quality: u8,
    /// The class of a weapon or of armour.
    pub quantity: u8,
    /// The body in `anim.mul` that shows it worn.
    pub animation: u16,
    /// Unused by the client.
    pub hue: u8,
    /// Unused by the client.
    pub stacking_offset: u8,
    /// Unused by the client.
    pub value: u8,
    /// In units of z.
    pub height: u8,
    /// With marks for the plural, as in `slab%s% of bacon`.
    pub name: String,
}

impl ItemTile {
    /// How far above its z someone stands on it.
    pub(crate) fn standing_height(&self) -> i32 {
        i32::from(self.height) >> u8::from(self.flags.contains(Flags::BRIDGE))
    }

    /// What `count` of them are called. A mark is `%plural%` or `%plural/singular%`.
    pub fn name_of(&self, count: u32) -> String {
        let choose = |(place, part): (usize, _)| match (place % 2, str::split_once(part, '/').unwrap_or((part, ""))) {
            (0, _) => part,
            (_, (_, singular)) if count == 1 => singular,
            (_, (plural, _)) => plural,
        };
        self.name.split('%').enumerate().map(choose).collect()
    }
}

/// The whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileData {
    /// By id.
    pub land: Vec<LandTile>,
    /// By id.
    pub items: Vec<ItemTile>,
}

impl TileData {
    /// Reads the one among `files`, under its patches.
    pub fn open(files: &mut impl Files) -> Result<Self, Problem> {
        let table = files.detach(FILE)?.read_all()?;
        let [land, item] = group_bytes(table.len()).map(|bytes| bytes as u64);
        let land_groups = (COUNT / GROUP) as u64;
        let offset_of = |group: u64| group.min(land_groups) * land + group.saturating_sub(land_groups) * item;
        Self::read(&Verdata::open(files)?.apply(Target::TILEDATA, &table, offset_of)?).map_err(|it| it.about(FILE))
    }

    /// Decodes a file.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let land_bytes = COUNT / GROUP * group_bytes(bytes.len())[0];
        let flags = |fields: &mut Fields<'_>| {
            let flags = fields.u32("a tile's flags")?;
            fields.take(flag_bytes(bytes.len()) - 4, "a tile's flags").map(|_| Flags::from_bits_retain(flags))
        };
        let land = read_groups(Fields::at(bytes, 0).take(land_bytes, "the land tiles")?, 0, GROUP, |fields| {
            Ok(LandTile { flags: flags(fields)?, texture: fields.u16("a land tile")?, name: fields.name()? })
        })?;
        let items = read_groups(bytes, land_bytes, GROUP, |fields| {
            let (flags, [weight, quality, _, _, _, quantity]) = (flags(fields)?, fields.array("an item")?);
            let (animation, [_, hue, stacking_offset, value, height]) =
                (fields.u16("an item")?, fields.array("an item")?);
            let name = fields.name()?;
            Ok(ItemTile { flags, weight, quality, quantity, animation, hue, stacking_offset, value, height, name })
        })?;
        Ok(Self { land, items })
    }

    /// Encodes a new file, as client 2.0.7 reads it.
    pub fn write(&self) -> Vec<u8> {
        let (mut land, mut items) = (self.land.clone(), self.items.clone());
        land.resize(COUNT, LandTile::default());
        items.resize(items.len().max(COUNT), ItemTile::default());
        let land = write_groups(&land, GROUP, |tile, bytes| {
            bytes.extend(tile.flags.bits().to_le_bytes());
            bytes.extend(tile.texture.to_le_bytes());
            bytes.extend(name_bytes(&tile.name));
        });
        let items = write_groups(&items, GROUP, |tile, bytes| {
            bytes.extend(tile.flags.bits().to_le_bytes());
            bytes.extend([tile.weight, tile.quality, 0, 0, 0, tile.quantity]);
            bytes.extend(tile.animation.to_le_bytes());
            bytes.extend([0, tile.hue, tile.stacking_offset, tile.value, tile.height]);
            bytes.extend(name_bytes(&tile.name));
        });
        [land, items].concat()
    }

    /// The land with this id. One that the file lacks has no properties.
    pub fn land(&self, id: u16) -> &LandTile {
        static UNKNOWN: LandTile = LandTile { flags: Flags::empty(), texture: 0, name: String::new() };
        self.land.get(usize::from(id)).unwrap_or(&UNKNOWN)
    }

    /// The item with this id. One that the file lacks has no properties.
    pub fn item(&self, id: u16) -> &ItemTile {
        static UNKNOWN: std::sync::LazyLock<ItemTile> = std::sync::LazyLock::new(ItemTile::default);
        self.items.get(usize::from(id)).unwrap_or_else(|| &UNKNOWN)
    }
}

fn flag_bytes(file_bytes: usize) -> usize {
    if file_bytes == WIDE_FILE_BYTES { 8 } else { 4 }
}

/// Of land, and of items.
fn group_bytes(file_bytes: usize) -> [usize; 2] {
    [2, 13].map(|fields| 4 + GROUP * (flag_bytes(file_bytes) + fields + NAME_BYTES))
}
