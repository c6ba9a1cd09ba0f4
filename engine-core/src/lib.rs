//! What a level is, how it loads, how time passes, and the renderer interface.
