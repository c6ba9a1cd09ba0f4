//! The software column renderer.
