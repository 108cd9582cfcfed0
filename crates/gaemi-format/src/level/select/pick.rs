//! Finding the things that a legend's selectors pick.

use std::collections::BTreeSet;

use glam::DVec2;
use hashbrown::HashMap;

use super::lattice::Lattice;
use super::near_miss::near_miss;
use super::thing::{Form, Thing};
use crate::Error;
use crate::level::editor::scene::{Attributes, Layer, Map, Scene};
use crate::level::role::Role;
use crate::level::selector::{Filter, Grouping, Selector};
use gaemi_core::level::Tile;
use gaemi_core::memory;

/// A thing, and the number of a selector that picks it.
#[derive(Clone, Copy)]
pub(super) struct Pick<'a> {
    pub(super) selector: usize,
    pub(super) thing: Thing<'a>,
}

pub(in crate::level) struct Selection<'a> {
    /// In the order of the file.
    pub(super) picks: Vec<Pick<'a>>,
    /// What would be picked if it had a value for the selector's `kind` or `opens`.
    pub(super) without_value: Vec<Pick<'a>>,
    /// What would be picked but for letter case or surrounding space.
    pub(super) near_misses: Vec<Pick<'a>>,
    /// All objects, picked or not, since a switch may refer to them.
    pub(super) objects: Vec<Thing<'a>>,
    pub(super) lattice: Lattice<'a>,
}

impl Selection<'_> {
    /// Drops the near misses of each selector for which `is_dropped` is true.
    pub(in crate::level) fn drop_near_misses(&mut self, is_dropped: &[bool]) {
        self.near_misses.retain(|pick| !is_dropped[pick.selector]);
    }

    /// Returns true if each map of its `scene` is a level of its own.
    pub(in crate::level) fn splits(&self, scene: &Scene, selectors: &[Selector]) -> bool {
        let is_start = |pick: &&Pick| selectors[pick.selector].role == Role::Tile(Tile::Start);
        let with_start = self.picks.iter().filter(is_start).map(|pick| pick.thing.map_index);
        scene.is_split_by_starts && BTreeSet::from_iter(with_start).len() > 1
    }
}

pub(in crate::level) fn select<'a>(
    maps: &'a [Map],
    selectors: &[Selector],
) -> Result<Selection<'a>, Error> {
    let mut finder = Finder {
        selectors,
        picks: Vec::new(),
        near_misses: Vec::new(),
        objects: Vec::new(),
        thing_count: 0,
    };
    for (map_index, map) in maps.iter().enumerate() {
        for layer in &map.layers {
            finder.pick_in_layer(map_index, map, layer)?;
        }
    }
    // The cells follow what is picked, so `at` can only be tested now.
    let lattice = Lattice::new(maps, finder.picks.iter().map(|pick| pick.thing));
    finder.pick_cells(&lattice)?;

    let Finder { mut picks, mut near_misses, objects, .. } = finder;
    let has_cells: Vec<_> = selectors.iter().map(|selector| selector.filter.has_cells()).collect();
    let is_in_place = |pick: &Pick| {
        !has_cells[pick.selector]
            || passes_cells(pick.thing, &selectors[pick.selector].filter, &lattice)
    };
    picks.retain(is_in_place);
    near_misses.retain(is_in_place);
    let without_value =
        memory::collect(picks.extract_if(.., |pick| match &selectors[pick.selector].grouping {
            Grouping::Together => false,
            Grouping::Kind(name) | Grouping::Opens(name) => pick.thing.values(name).is_empty(),
        }))?;
    Ok(Selection { picks, without_value, near_misses, objects, lattice })
}

struct Finder<'a, 's> {
    selectors: &'s [Selector],
    picks: Vec<Pick<'a>>,
    near_misses: Vec<Pick<'a>>,
    objects: Vec<Thing<'a>>,
    thing_count: usize,
}

/// The numbers of the selectors that pick a tile or object, and of those that nearly do.
struct Fits {
    exact: Vec<usize>,
    near: Vec<usize>,
}

impl<'a> Finder<'a, '_> {
    fn pick_in_layer(
        &mut self,
        map_index: usize,
        map: &'a Map,
        layer: &'a Layer,
    ) -> Result<(), Error> {
        // A layer has many cells but few different tiles, so each tile is matched once.
        let mut selectors_of_tile = HashMap::new();
        for cell in &layer.cells {
            let tile = &map.tiles[cell.tile as usize];
            let selectors = selectors_of_tile
                .entry(cell.tile)
                .or_insert_with(|| self.selectors_for(tile, layer));
            let thing = self.new_thing(map_index, map, Form::Tile { tile, layer, at: cell.at });
            self.add(thing, selectors)?;
        }
        for object in &layer.objects {
            let thing = self.new_thing(map_index, map, Form::Object { object, layer });
            memory::push(&mut self.objects, thing)?;
            self.add(thing, &self.selectors_for(&object.attributes, layer))?;
        }
        Ok(())
    }

    /// Applies the selectors that have nothing but `at`.
    fn pick_cells(&mut self, lattice: &Lattice<'a>) -> Result<(), Error> {
        let mut things = HashMap::new();
        for (number, selector) in self.selectors.iter().enumerate() {
            if !selector.picks_cells() {
                continue;
            }
            for &at @ [x, y] in &selector.filter.at {
                let holds = |map| matches!(lattice.extent(map), [xs, ys] if xs.contains(&x) && ys.contains(&y));
                // Of maps that lie over each other, the one nearest to the ground floor is meant.
                let rank = |map: &'a Map| (!holds(map), map.floor.unsigned_abs(), map.floor);
                let nearest = lattice.maps.iter().enumerate().min_by_key(|&(_, map)| rank(map));
                // Anything but ground is picked outside the maps too, and then refused.
                if let Some((index, map)) = nearest
                    && (holds(map) || !selector.role.is_ground())
                {
                    let thing =
                        *things.entry(at).or_insert(self.new_thing(index, map, Form::Cell(at)));
                    memory::push(&mut self.picks, Pick { selector: number, thing })?;
                }
            }
        }
        Ok(())
    }

    fn new_thing(&mut self, map_index: usize, map: &'a Map, form: Form<'a>) -> Thing<'a> {
        self.thing_count += 1;
        Thing { number: self.thing_count, map_index, map, form }
    }

    /// Matches every selector, but for where the tile or object lies.
    fn selectors_for(&self, attributes: &Attributes, layer: &Layer) -> Fits {
        let fits = |&number: &usize| {
            let selector = &self.selectors[number];
            !selector.picks_cells() && attributes.may_pass(&selector.filter, layer)
        };
        let nearly_fits =
            |&number: &usize| near_miss(&self.selectors[number], attributes, layer).is_some();
        Fits {
            exact: (0..self.selectors.len()).filter(fits).collect(),
            near: (0..self.selectors.len()).filter(nearly_fits).collect(),
        }
    }

    fn add(&mut self, thing: Thing<'a>, fits: &Fits) -> Result<(), Error> {
        let pick = |&selector: &usize| Pick { selector, thing };
        memory::extend(&mut self.picks, fits.exact.iter().map(pick))?;
        Ok(memory::extend(&mut self.near_misses, fits.near.iter().map(pick))?)
    }
}

/// Tests the `at` and the `not` of `filter`. A thing lies on the cell of its centre, and on those
/// whose centres it holds.
fn passes_cells(thing: Thing, filter: &Filter, lattice: &Lattice) -> bool {
    let (Some(attributes), Some(layer)) = (thing.attributes(), thing.layer()) else { return true };
    let shape = lattice.shape_of(thing);
    let lies_on = |at: &[i64; 2]| {
        let corner = DVec2::from(at.map(|at| at as f64));
        shape.centre().floor() == corner || shape.holds(corner + 0.5)
    };
    let passes = |other| attributes.may_pass(other, layer) && passes_cells(thing, other, lattice);
    (filter.at.is_empty() || filter.at.iter().any(lies_on)) && !filter.not.iter().any(passes)
}
