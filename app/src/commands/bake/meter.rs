//! The light meter of `--at`.

use std::collections::BTreeMap;

use anyhow::Context;
use glam::Vec3;
use render_gl::lightmap::Lightmap;
use serde_json::{Value, json};

use crate::variables;

pub fn read(lightmap: &Lightmap, [point, normal]: [Vec3; 2]) -> anyhow::Result<Value> {
    let readings = lightmap.measure(point, normal);
    let readings =
        readings.with_context(|| format!("--at: no lit surface at {point} faces {normal}"))?;
    let rounded =
        |vector: Vec3| vector.to_array().map(|part| (f64::from(part) * 1e3).round() / 1e3);
    let styles = readings.iter().map(|reading| {
        (
            reading.style,
            json!({ "rgb": rounded(reading.rgb), "direction": rounded(reading.direction) }),
        )
    });
    Ok(json!({ "at": rounded(point), "styles": BTreeMap::from_iter(styles) }))
}

pub fn parse(text: &str) -> Result<[Vec3; 2], String> {
    let numbers = text.split(',').map(|text| variables::number(text, -1e6..=1e6).map(|n| n as f32));
    match numbers.collect::<Result<Vec<_>, _>>()?[..] {
        [x, y, z, nx, ny, nz] if [nx, ny, nz] != [0.0; 3] => {
            Ok([Vec3::new(x, y, z), Vec3::new(nx, ny, nz)])
        }
        _ => Err("expected a point and a normal, as X,Y,Z,NX,NY,NZ".into()),
    }
}
