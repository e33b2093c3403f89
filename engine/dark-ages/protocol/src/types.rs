//! The enumerations that packets use.

use lanthorn_core::geometry::Point;
use lanthorn_wire::choices;

choices! {
    /// A way to face or step.
    Direction: u8 { Up = 0, Right = 1, Down = 2, Left = 3 }

    /// What a creature is, which decides whether it blocks the way and has a name.
    CreatureType: u8 { Normal = 0, WalkThrough = 1, Merchant = 2, WhiteSquare = 3, Aisling = 4 }

    /// What the top bits of a sprite number say that it shows.
    EntityKind: u8 { Untagged = 0, Creature = 1, GroundItem = 2 }

    /// Who or what a dialog is with.
    EntityType: u8 { Creature = 1, Item = 2, Aisling = 4 }

    /// A character's sex.
    Gender: u8 { None = 0, Male = 1, Female = 2, Unisex = 3 }

    /// A character's class.
    BaseClass: u8 { Peasant = 0, Warrior = 1, Rogue = 2, Wizard = 3, Priest = 4, Monk = 5, Diacht = 255 }

    /// The body that a character is drawn with.
    BodySprite: u8 {
        None = 0, Male = 16, Female = 32, MaleGhost = 48, FemaleGhost = 64, MaleInvis = 80, FemaleInvis = 96,
        MaleJester = 112, MaleHead = 128, FemaleHead = 144, BlankMale = 160, BlankFemale = 176,
    }

    /// A skin colour.
    BodyColor: u8 {
        White = 0, Pale = 1, Brown = 2, Green = 3, Yellow = 4, Tan = 5, Grey = 6, LightBlue = 7, Orange = 8, Purple = 9,
    }

    /// A dye, by its row in the dye table.
    DisplayColor: u8 {
        Default = 0, Black = 1, Apple = 2, Carrot = 3, Yellow = 4, Teal = 5, Blue = 6, Violet = 7, Olive = 8,
        Green = 9, Pumpkin = 10, Brown = 11, Gray = 12, Navy = 13, Tan = 14, White = 15, Pink = 16, Chartreuse = 17,
        Orange = 18, LightBlonde = 19, Midnight = 20, Sky = 21, Mauve = 22, Orchid = 23, BubbleGum = 24,
        LightBlue = 25, HotPink = 26, Cyan = 27, Lilac = 28, Salmon = 29, NeonBlue = 30, NeonGreen = 31,
        PastelGreen = 32, Blonde = 33, RoyalBlue = 34, Leather = 35, Scarlet = 36, Forest = 37, Scarlet2 = 38,
        YaleBlue = 39, Tangerine = 40, DirtyBlonde = 41, Sage = 42, Grass = 43, Cobalt = 44, Blush = 45, Glitch = 46,
        Aqua = 47, Lime = 48, Purple = 49, NeonRed = 50, NeonYellow = 51, PalePink = 52, Peach = 53, Crimson = 54,
        Mustard = 55, Silver = 56, Fire = 57, Ice = 58, Magenta = 59, PaleGreen = 60, BabyBlue = 61, Void = 62,
        GhostBlue = 63, Mint = 64, Fern = 65, GhostPink = 66, Flamingo = 67, Turquoise = 68, MatteBlack = 69,
        Taffy = 70, NeonPurple = 71,
    }

    /// When a character's name shows, and in which colour.
    NameTagStyle: u8 { NeutralHover = 0, Hostile = 1, FriendlyHover = 2, Neutral = 3 }

    /// The light that a character carries.
    LanternSize: u8 { None = 0, Small = 1, Large = 2 }

    /// How a character rests.
    RestPosition: u8 { None = 0, Kneel = 1, Lay = 2, Sprawl = 3 }

    /// A movement of the body, or an emote.
    Motion: u8 {
        None = 0, Assail = 1, HandsUp = 6, Smile = 9, Cry = 10, Frown = 11, Wink = 12, Surprise = 13, Tongue = 14,
        Pleasant = 15, Snore = 16, Mouth = 17, BlowKiss = 21, Wave = 22, RockOn = 23, Peace = 24, Stop = 25,
        Ouch = 26, Impatient = 27, Shock = 28, Pleasure = 29, Love = 30, SweatDrop = 31, Whistle = 32,
        Irritation = 33, Silly = 34, Cute = 35, Yelling = 36, Mischievous = 37, Evil = 38, Horror = 39,
        PuppyDog = 40, StoneFaced = 41, Tears = 42, FiredUp = 43, Confused = 44, PriestCast = 128, TwoHandAtk = 129,
        Jump = 130, Kick = 131, Punch = 132, RoundHouseKick = 133, Stab = 134, DoubleStab = 135, WizardCast = 136,
        PlayNotes = 137, HandsUp2 = 138, Swipe = 139, HeavySwipe = 140, JumpAttack = 141, BowShot = 142,
        HeavyBowShot = 143, LongBowShot = 144, Summon = 145,
    }

    /// How bright the day is.
    Daylight: u8 {
        DarkestA = 0, DarkerA = 1, DarkA = 2, LightA = 3, LighterA = 4, LightestA = 5,
        DarkestB = 6, DarkerB = 7, DarkB = 8, LightB = 9, LighterB = 10, LightestB = 11,
    }

    /// The bits of a map's flags. Snow and rain together mean darkness.
    MapFlag: u8 { Snow = 1, Rain = 2, NoTabMap = 64, SnowTileset = 128 }

    /// The bits that say what an `Attributes` packet holds. Both game master bits together mean swimming.
    StatUpdate: u8 {
        UnreadMail = 1, Unknown = 2, Secondary = 4, ExpGold = 8, Vitality = 16, Primary = 32, GameMasterA = 64,
        GameMasterB = 128,
    }

    /// The element of an attack or a defence.
    Element: u8 {
        None = 0, Fire = 1, Water = 2, Wind = 3, Earth = 4, Holy = 5, Darkness = 6, Wood = 7, Metal = 8, Undead = 9,
    }

    /// An attribute that points can be spent on.
    Stat: u8 { Str = 1, Dex = 2, Int = 4, Wis = 8, Con = 16 }

    /// Where something is worn.
    EquipmentSlot: u8 {
        None = 0, Weapon = 1, Armor = 2, Shield = 3, Helmet = 4, Earrings = 5, Necklace = 6, LeftRing = 7,
        RightRing = 8, LeftGaunt = 9, RightGaunt = 10, Belt = 11, Greaves = 12, Boots = 13, Accessory1 = 14,
        Overcoat = 15, OverHelm = 16, Accessory2 = 17, Accessory3 = 18,
    }

    /// A panel with slots.
    PanelType: u8 { Inventory = 0, SpellBook = 1, SkillBook = 2, Equipment = 3 }

    /// What a spell asks for before it is cast.
    SpellType: u8 {
        None = 0, Prompt = 1, Targeted = 2, Prompt4Nums = 3, Prompt3Nums = 4, NoTarget = 5, Prompt2Nums = 6,
        Prompt1Num = 7,
    }

    /// The colour of an effect's bar, from nearly over to fresh.
    EffectColor: u8 { None = 0, Blue = 1, Green = 2, Yellow = 3, Orange = 4, Red = 5, White = 6 }

    /// How something is said.
    PublicMessageType: u8 { Normal = 0, Shout = 1, Chant = 2 }

    /// Where a server's message is shown.
    ServerMessageType: u8 {
        Whisper = 0, OrangeBar1 = 1, OrangeBar2 = 2, ActiveMessage = 3, OrangeBar3 = 4, AdminMessage = 5,
        OrangeBar5 = 6, UserOptions = 7, ScrollWindow = 8, NonScrollWindow = 9, WoodenBoard = 10, GroupChat = 11,
        GuildChat = 12, ClosePopup = 17, PersistentMessage = 18,
    }

    /// How the login server answers.
    LoginMessageType: u8 {
        Confirm = 0, ClearNameMessage = 3, ClearPswdMessage = 5, CharacterDoesntExist = 14, WrongPassword = 15,
    }

    /// Which address the login server hands over.
    LoginControlsType: u8 { Homepage = 3 }

    /// What a client wants from the lobby.
    ServerTableRequestType: u8 { ServerId = 0, RequestTable = 1 }

    /// One metafile, or the list of them all.
    MetaDataRequestType: u8 { DataByName = 0, AllCheckSums = 1 }

    /// What was clicked.
    ClickType: u8 { TargetId = 1, TargetPoint = 3 }

    /// The layout of a menu. Only retail has the last two.
    MenuType: u8 {
        Menu = 0, MenuWithArgs = 1, TextEntry = 2, TextEntryWithArgs = 3, ShowItems = 4, ShowPlayerItems = 5,
        ShowSpells = 6, ShowSkills = 7, ShowPlayerSpells = 8, ShowPlayerSkills = 9, ShowItems2 = 10,
        ShowPlayerItems2 = 11,
    }

    /// The layout of a dialog. Only retail has the simple ones.
    DialogType: u8 {
        Normal = 0, SimplePopup = 1, DialogMenu = 2, SimpleMenu = 3, TextEntry = 4, Speak = 5, CreatureMenu = 6,
        Protected = 9, CloseDialog = 10,
    }

    /// What an answer to a dialog carries.
    DialogArgsType: u8 { None = 0, MenuResponse = 1, TextResponse = 2 }

    /// The paper of a note.
    NotepadType: u8 { Brown = 0, GlitchedBlue1 = 1, GlitchedBlue2 = 2, Orange = 3, White = 4 }

    /// What the server shows of the boards.
    BoardOrResponseType: u8 {
        BoardList = 1, PublicBoard = 2, PublicPost = 3, MailBoard = 4, MailPost = 5, SubmitPostResponse = 6,
        DeletePostResponse = 7, HighlightPostResponse = 8,
    }

    /// What a client does at a board.
    BoardRequestType: u8 {
        BoardList = 1, ViewBoard = 2, ViewPost = 3, NewPost = 4, Delete = 5, SendMail = 6, Highlight = 7,
    }

    /// Which post to show, counted from the one named.
    BoardControls: i8 { RequestPost = 0, PreviousPage = 1, NextPage = -1 }

    /// What a client does in an exchange.
    ExchangeRequestType: u8 {
        StartExchange = 0, AddItem = 1, AddStackableItem = 2, SetGold = 3, Cancel = 4, Accept = 5,
    }

    /// What happens in an exchange.
    ExchangeResponseType: u8 { StartExchange = 0, RequestAmount = 1, AddItem = 2, SetGold = 3, Cancel = 4, Accept = 5 }

    /// What a client does about a group.
    ClientGroupSwitch: u8 {
        FormalInvite = 1, TryInvite = 2, AcceptInvite = 3, CreateGroupbox = 4, ViewGroupBox = 5, RemoveGroupBox = 6,
        RequestToJoin = 7,
    }

    /// What the server says about a group.
    ServerGroupSwitch: u8 { Invite = 1, ShowGroupBox = 4, RequestToJoin = 5 }

    /// What to do with the list of ignored players.
    IgnoreType: u8 { Request = 1, AddUser = 2, RemoveUser = 3 }

    /// A setting that the server keeps, or a request for them all.
    UserOption: u8 {
        Request = 0, Option1 = 1, Option2 = 2, Option3 = 3, Option4 = 4, Option5 = 5, Option6 = 6, Option7 = 7,
        Option8 = 8,
    }

    /// What a player tells others about themselves.
    Availability: u8 {
        Awake = 0, DoNotDisturb = 1, DayDreaming = 2, NeedGroup = 3, Grouped = 4, LoneHunter = 5, GroupHunting = 6,
        NeedHelp = 7,
    }

    /// A character's home.
    Nation: u8 {
        Exile = 0, Suomi = 1, Ellas = 2, Loures = 3, Mileth = 4, Tagor = 5, Rucesion = 6, Noes = 7, Illuminati = 8,
        Piet = 9, Atlantis = 10, Abel = 11, Undine = 12, Purgatory = 13,
    }

    /// The icon of a line in a legend.
    MarkIcon: u8 {
        Yay = 0, Warrior = 1, Rogue = 2, Wizard = 3, Priest = 4, Monk = 5, Heart = 6, Victory = 7, Invisible = 8,
    }
}

impl Direction {
    /// The change of tile that a step this way makes. A direction without a name goes nowhere.
    pub const fn step(self) -> Point {
        match self {
            Self::Up => Point::new(0, -1),
            Self::Right => Point::new(1, 0),
            Self::Down => Point::new(0, 1),
            Self::Left => Point::new(-1, 0),
            Self::Other(_) => Point::ZERO,
        }
    }
}
