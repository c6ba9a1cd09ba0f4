//! How much a picture has drawn.

use std::collections::HashSet;

use engine_core::render::{Counter, Size};

use crate::batch::ColumnRun;
use crate::surface::{Material, Texturing};

/// What one thread has drawn.
#[derive(Default)]
pub struct Counts {
    columns: usize,
    pixels: usize,
    /// Their indices in the scene's list. A sprite may be in several strips, lights and portals.
    sprites: HashSet<usize>,
}

impl Counts {
    #[cold]
    pub fn add(&mut self, material: &Material, runs: &[ColumnRun]) {
        match material {
            Material::Outside | Material::Portal(_) => return,
            Material::Textured(Texturing { cutout: Some(cutout), .. }) => {
                self.sprites.extend(cutout.sprite)
            }
            _ => {}
        }
        self.columns += runs.len();
        self.pixels += runs.iter().map(|run| run.rows.rows().len()).sum::<usize>();
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.columns += other.columns;
        self.pixels += other.pixels;
        self.sprites.extend(other.sprites);
        self
    }

    pub fn counters(&self, size: Size, memory_bytes: usize) -> Vec<Counter> {
        vec![
            Counter { name: "columns", value: self.columns as f64 },
            Counter { name: "sprites", value: self.sprites.len() as f64 },
            Counter { name: "overdraw", value: self.pixels as f64 / size.area() as f64 },
            Counter { name: "memory_bytes", value: memory_bytes as f64 },
        ]
    }
}
