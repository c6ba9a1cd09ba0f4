//! The stock entries that the rules refer to by name.

engine_core::ids! {
    /// An action (`A_`).
    ActionId;
    /// A sound (`sfx_`). Sound 0 is silence.
    SoundId;
    /// A function that a script has given to the engine.
    CallbackId;
}

/// Declares a module of constants, named as the registry of the same name has them.
macro_rules! stock_ids {
    ($registry:ident: $id:path { $($name:ident = $number:literal,)+ }) => {
        pub(crate) mod $registry {
            $(pub(crate) const $name: $id = $id($number);)+

            #[test]
            fn numbers_match_names() {
                let stock = crate::definitions::Definitions::stock();
                $(assert_eq!(stock.$registry.find(stringify!($name)), Some($name));)+
            }
        }
    };
}

stock_ids! {
    types: engine_core::world::TypeId {
        THOK = 2, PLAYER = 3, BOSSEXPLODE = 54, EGGTRAP = 57, RING = 107, FLINGRING = 108, BLUESPHERE = 109,
        FAN = 128, MINE = 216, FLAMEJETFLAME = 350, VERTICALFLAMEJET = 349, ELEMENTAL_ORB = 465,
        THUNDERCOIN_ORB = 473, IVSP = 475, FLICKY_01 = 477, SPLISH = 516, SMALLBUBBLE = 519,
        MEDIUMBUBBLE = 520, EXTRALARGEBUBBLE = 521, SPINDUST = 523, SCORE = 527,
        TUBEWAYPOINT = 621, GHOST = 623, EXPLODE = 630, FALLINGROCK = 634, ROCKCRUMBLE1 = 635,
        CHAINMACEPOINT = 273, SPRINGBALLPOINT = 274, CHAINPOINT = 275, FIREBARPOINT = 277,
        CUSTOMMACEPOINT = 278, SMALLMACECHAIN = 279, BIGMACECHAIN = 280, SMALLMACE = 281,
        BIGMACE = 282, SMALLGRABCHAIN = 283, BIGGRABCHAIN = 284, YELLOWSPRINGBALL = 286,
        REDSPRINGBALL = 287, SMALLFIREBAR = 288, BIGFIREBAR = 289,
        CYBRAKDEMON_NAPALM_FLAMES = 101, BOXSPARKLE = 156, OVERLAY = 624,
    }
}

stock_ids! {
    states: engine_core::world::StateId {
        NULL = 0, PLAY_STND = 11, PLAY_WAIT = 12, PLAY_WALK = 13, PLAY_SKID = 14, PLAY_RUN = 15,
        PLAY_PAIN = 17, PLAY_DEAD = 19, PLAY_DRWN = 20, PLAY_ROLL = 21, PLAY_GASP = 22,
        PLAY_JUMP = 23, PLAY_SPRING = 24, PLAY_FALL = 25, PLAY_EDGE = 26, PLAY_RIDE = 27,
        PLAY_SPINDASH = 28, PLAY_FLY = 29, PLAY_SWIM = 30, PLAY_FLY_TIRED = 31, PLAY_GLIDE = 32,
        PLAY_GLIDE_LANDING = 33, PLAY_CLING = 34, PLAY_CLIMB = 35, SCRA = 2171,
    }
}

stock_ids! {
    sprites: engine_core::world::SpriteNumber {
        NULL = 0, PLAY = 3,
    }
}

stock_ids! {
    sounds: crate::definitions::SoundId {
        NONE = 0, ALTDI1 = 1, ALTOW1 = 5, GASP = 13, JUMP = 14, SPIN = 17, SPNDSH = 18, THOK = 19,
        ZOOM = 20, SKID = 21, SPLISH = 62, DROWN = 102, SHLDLS = 130, SPDPAD = 131, ONEUP = 168,
        WTRDNG = 172, RAININ = 40, LITNG1 = 41, ATHUN1 = 45, LOSE = 113,
        BKPOOF = 93, PSTOP = 34, WDJUMP = 144,
    }
}
