//! The rules of the game: the player, objects and specials.
