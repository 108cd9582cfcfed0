//! A `.world`: maps at their positions, which are listed, or taken from the numbers in their names.

use std::collections::BTreeSet;
use std::path::Path;

use glam::DVec2;
use regex_lite::Regex;
use serde::Deserialize;

use crate::Error;
use crate::level::editor::files::Files;
use crate::level::open::{normalized, resolve};
use crate::message::quoted;

#[derive(Deserialize)]
#[serde(expecting = "a world")]
struct World {
    #[serde(default)]
    maps: Vec<Listed>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a map")]
struct Listed {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a pattern")]
struct Pattern {
    /// Its two groups are a map's x and y.
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

/// Returns what the world at `path` calls each of its maps, and where it draws it.
pub(in crate::level::editor) fn maps(
    path: &Path,
    files: &mut Files,
) -> Result<Vec<(String, DVec2)>, Error> {
    let world: World = files.source(path)?.parse_json("a Tiled world")?;
    let listed = world.maps.into_iter().map(|map| (map.file_name, DVec2::new(map.x, map.y)));
    let mut maps = Vec::from_iter(listed);
    let file_of = |name: &str| normalized(&resolve(path, name));
    let mut placed: BTreeSet<_> = maps.iter().map(|(name, _)| file_of(name)).collect();
    for pattern in world.patterns {
        let refusal = |cause: &str| {
            Error::new(format!("the pattern {} cannot be used: {cause}", quoted(&pattern.regexp)))
        };
        let regex = Regex::new(&pattern.regexp).map_err(|cause| refusal(&cause.to_string()))?;
        if regex.captures_len() != 3 {
            return Err(refusal("expected a regular expression with two groups"));
        }
        let multiplier = [pattern.multiplier_x, pattern.multiplier_y].map(|it| it.unwrap_or(1.0));
        let offset = DVec2::new(pattern.offset_x, pattern.offset_y);
        for name in files.list(path.parent().unwrap_or(path), "")? {
            let Some(groups) = regex.captures(&name) else { continue };
            if !placed.insert(file_of(&name)) {
                continue;
            }
            // Tiled takes what is no number as 0.
            let number = |group| groups.get(group)?.as_str().parse::<i32>().ok();
            let numbers = [1, 2].map(|group| f64::from(number(group).unwrap_or(0)));
            maps.push((name, DVec2::from(numbers) * DVec2::from(multiplier) + offset));
        }
    }
    if maps.is_empty() {
        return Err(Error::new("the world has no map; expected `maps`, or `patterns` that match"));
    }
    Ok(maps)
}
