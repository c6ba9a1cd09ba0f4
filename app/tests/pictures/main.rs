//! Both renderers on small maps built in code. Every classic picture here is drawn by both and compared;
//! when they disagree, the two and their difference are saved in `target/tmp/pictures`.

mod baked;
mod effects;
mod extremes;
mod motion;
mod order;
mod portals;
mod references;
mod rewind;
mod software;
mod studio;
mod tricks;
