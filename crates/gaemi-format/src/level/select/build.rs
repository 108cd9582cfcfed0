//! Putting the things that a legend selects on their cells.
//!
//! The ground comes first. All else goes through a [`Builder`], which lets a door replace a wall, and
//! walls off anything else in one.

use std::collections::BTreeMap;

use glam::DVec2;
use hashbrown::{HashMap, HashSet};

use super::grid::{Cell, Grid};
use super::ground::{Ground, lay_ground};
use super::kinds::{Assignment, assign_roles};
use super::pick::Selection;
use super::raster::CellBudget;
use super::source_map::{Label, Mark, NamedMap, SourceMap};
use super::thing::Thing;
use crate::level::editor::scene::{Layer, Map};
use crate::level::editor::shape::{Outline, Shape};
use crate::level::legend::Legend;
use crate::level::links::Ends;
use crate::level::role::{End, Role};
use crate::message::quoted;
use crate::{Error, Warning};
use gaemi_core::level::{Builder, Direction, Level, Tile};
use gaemi_core::{memory, shape};

/// A cell of a door, an exit or a one-way object takes about this many times a wall's one byte.
const MARK_COST: usize = 128;

/// A level, with what reports and warnings need of its scene.
pub(in crate::level) struct Built {
    pub(in crate::level) level: Level,
    pub(in crate::level) legend: Legend,
    pub(in crate::level) source_map: SourceMap,
    pub(in crate::level) warnings: Vec<Warning>,
}

pub(in crate::level) fn build(
    name: &Option<String>,
    selection: &Selection,
    legend: &Legend,
    budget: &mut CellBudget,
) -> Result<Built, Error> {
    refuse_mixed_cell_sizes(selection)?;
    let grid = Grid::around(&selection.lattice, budget)?;
    let assigned = assign_roles(selection, legend)?;
    let own_legend = Legend::with_locks(assigned.locks);

    let ground = lay_ground(&grid, legend, &assigned.assignments, budget)?;
    let walls =
        Level::from_fn(grid.shape, |cell| match ground[shape::index_of(grid.shape, cell)] {
            Ground::Floor => Tile::Floor,
            Ground::Wall | Ground::Outside => Tile::Wall,
        })?;
    let mut placer = Placer {
        grid: &grid,
        ground: &ground,
        builder: own_legend.builder(walls)?,
        ends: memory::filled(assigned.links.len(), Ends::default())?,
        placed: HashSet::new(),
        claims: HashMap::new(),
        links_in_walls: HashSet::new(),
        marks: Vec::new(),
        marked: Vec::new(),
        labels: Vec::new(),
        warnings: Vec::from_iter(selection.lattice.misalignment()),
    };
    // Doors come first, since they decide which walls are left.
    let is_door = |it: &&Assignment| matches!(it.role, Role::Tile(Tile::Door(_)));
    let doors = assigned.assignments.iter().filter(is_door);
    let others = assigned.assignments.iter().filter(|it| !is_door(it));
    for &assignment in doors.chain(others) {
        placer.place(assignment, budget)?;
    }

    for (number, (link, ends)) in assigned.links.iter().zip(&placer.ends).enumerate() {
        ends.join(link, &mut placer.builder, |cell, message| {
            let is_that_end = |mark: &Mark| {
                mark.cell == cell && matches!(mark.role, Role::Link(other, _) if other == number)
            };
            match placer.marks.iter().position(is_that_end) {
                Some(position) => placer.marked[position].error(&format!(": {message}")),
                None => Error::new(message),
            }
        })?;
    }

    placer.marks.sort_by_key(|mark| mark.cell);
    let source_map = SourceMap {
        name: name.clone(),
        origin: grid.window.clone().map(|range| range.start),
        ignored: ignored(selection, &assigned.assignments),
        maps: selection.lattice.maps.iter().filter_map(|map| named_map(map, &grid)).collect(),
        marks: placer.marks,
        labels: placer.labels,
    };
    Ok(Built {
        level: placer.builder.finish()?,
        legend: own_legend,
        source_map,
        warnings: placer.warnings,
    })
}

fn refuse_mixed_cell_sizes(selection: &Selection) -> Result<(), Error> {
    let mut layers = selection.picks.iter().filter_map(|pick| pick.thing.tile_layer());
    let Some(first) = layers.next() else { return Ok(()) };
    let Some(other) = layers.find(|layer| layer.cell_size != first.cell_size) else {
        return Ok(());
    };
    let describe = |layer: &Layer| {
        let [width, height] = layer.cell_size;
        format!("{} has cells of {width} x {height} pixels", quoted(&layer.name))
    };
    Err(Error::new(format!(
        "the layer {}, but {}; expected one cell size for the tiles that the legend selects",
        describe(first),
        describe(other)
    )))
}

/// Counts the objects without a role by their classes.
fn ignored(selection: &Selection, assignments: &[Assignment]) -> BTreeMap<String, usize> {
    let objects = assignments.iter().map(|it| it.thing).filter(|thing| thing.object().is_some());
    let used: HashSet<_> = objects.map(|thing| thing.number).collect();
    let mut counts = BTreeMap::new();
    for thing in selection.objects.iter().filter(|thing| !used.contains(&thing.number)) {
        let own = thing.attributes().and_then(|attributes| attributes.class.as_ref());
        if let Some(class) = own.or_else(|| thing.layer()?.classes.last()) {
            *counts.entry(&**class).or_default() += 1;
        }
    }
    counts.into_iter().map(|(class, count)| (class.into(), count)).collect()
}

fn named_map(map: &Map, grid: &Grid) -> Option<NamedMap> {
    Some(NamedMap {
        name: map.name.clone()?,
        file: map.file.clone(),
        area: grid.area_of(map),
        corner: (map.bounds[0] / grid.lattice.cell_size).floor().to_array().map(|at| at as i64),
    })
}

struct Placer<'a> {
    grid: &'a Grid<'a>,
    ground: &'a [Ground],
    builder: Builder,
    /// The ends found so far for each link.
    ends: Vec<Ends>,
    /// The numbers and roles of things. Two selectors may pick one thing for the same role.
    placed: HashSet<(usize, Role)>,
    /// The assignment that is a cell's door, key, link or direction.
    claims: HashMap<(Cell, &'static str), Assignment<'a>>,
    /// The numbers of the things that have had that warning. One may be an end of several links.
    links_in_walls: HashSet<usize>,
    marks: Vec<Mark>,
    /// The thing that made each mark.
    marked: Vec<Thing<'a>>,
    labels: Vec<Label>,
    warnings: Vec<Warning>,
}

impl<'a> Placer<'a> {
    fn place(
        &mut self,
        mut assignment: Assignment<'a>,
        budget: &mut CellBudget,
    ) -> Result<(), Error> {
        let thing = assignment.thing;
        if assignment.role.is_ground()
            || !memory::insert(&mut self.placed, (thing.number, assignment.role))?
        {
            return Ok(());
        }
        if let Role::OneWay(direction) = &mut assignment.role {
            let fault = " is one-way, but is turned to a diagonal; expected quarter turns";
            *direction = thing.turned(*direction).ok_or_else(|| thing.error(fault))?;
        }
        let mut cells = self.cells_of(assignment, budget)?;
        if cells.is_empty() {
            return self.leave_out(assignment);
        }
        let is_all_wall = cells.iter().all(|&cell| self.is_wall(cell));
        if assignment.role == Role::Tile(Tile::Exit) && !is_all_wall {
            cells.retain(|&cell| !self.is_wall(cell));
        }

        let label = self.label(thing)?;
        for &cell in &cells {
            self.claim(cell, assignment)?;
            memory::push(&mut self.marks, Mark { cell, role: assignment.role, label })?;
            memory::push(&mut self.marked, thing)?;
        }
        match assignment.role {
            Role::Tile(Tile::Door(lock)) => self.builder.door(cells, lock)?,
            Role::Tile(tile) => {
                cells.iter().try_for_each(|&cell| self.builder.place(cell, tile))?
            }
            Role::OneWay(direction) => {
                cells.iter().try_for_each(|&cell| self.builder.one_way(cell, direction))?;
            }
            Role::Link(link, end) => {
                let centre = self.grid.cell_under(thing)?.filter(|cell| cells.contains(cell));
                let arrival = centre.unwrap_or(cells[0]);
                self.ends[link].push(end, arrival, &cells)?;
                if is_all_wall || (end != End::From && self.is_wall(arrival)) {
                    self.warn_of_link_in_wall(thing)?;
                }
            }
            Role::Bridge => {}
        }
        Ok(())
    }

    fn is_wall(&self, cell: Cell) -> bool {
        self.ground[shape::index_of(self.grid.shape, cell)] == Ground::Wall
            && !self.claims.contains_key(&(cell, "door"))
    }

    fn warn_of_link_in_wall(&mut self, thing: Thing) -> Result<(), Error> {
        if memory::insert(&mut self.links_in_walls, thing.number)? {
            let rest = " is an end of a link, but lies in a wall; `bridge` in the legend opens such a cell";
            memory::push(&mut self.warnings, thing.warning(rest))?;
        }
        Ok(())
    }

    /// Returns the cells of a thing that are inside a map. An item has one, and so has a place to arrive.
    fn cells_of(
        &self,
        Assignment { thing, role, size, .. }: Assignment,
        budget: &mut CellBudget,
    ) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::new();
        let mut add = |cell| {
            if self.ground[shape::index_of(self.grid.shape, cell)] != Ground::Outside {
                memory::push(&mut cells, cell)?;
            }
            Ok(())
        };
        let is_area = role.is_departure()
            || matches!(
                role,
                Role::Tile(Tile::Door(_) | Tile::Exit | Tile::Stairs) | Role::OneWay(_)
            );
        if let Some(size) = size {
            let shape = resized(thing, self.grid.lattice.shape_of(thing).centre(), size);
            self.grid.cover_shape(thing.map, &shape, MARK_COST, budget, add)?;
        } else if is_area {
            self.grid.cover(thing, MARK_COST, budget, add)?;
        } else if let Some(cell) = self.grid.cell_under(thing)? {
            add(cell)?;
        }
        Ok(cells)
    }

    /// Refuses a thing outside the maps, unless it could only bar a way there.
    fn leave_out(&mut self, Assignment { thing, role, .. }: Assignment) -> Result<(), Error> {
        if !matches!(role, Role::Tile(Tile::Door(_)) | Role::OneWay(_)) {
            let fault =
                " lies outside the map; expected it inside, or a selector that leaves it out";
            return Err(thing.error(fault));
        }
        let warning = thing.warning(" lies outside the map, so it is left out");
        Ok(memory::push(&mut self.warnings, warning)?)
    }

    fn label(&mut self, thing: Thing) -> Result<Option<usize>, Error> {
        let Some(object) = thing.object() else { return Ok(None) };
        let (file, place) = (thing.map.file.clone(), object.place.clone());
        memory::push(&mut self.labels, Label { description: thing.describe(), file, place })?;
        Ok(Some(self.labels.len() - 1))
    }

    /// Refuses a second door, key, link or direction on `cell`.
    fn claim(&mut self, cell: Cell, assignment: Assignment<'a>) -> Result<(), Error> {
        let noun = match assignment.role {
            Role::Tile(Tile::Door(_)) => "door",
            Role::Tile(Tile::Key(_)) => "key",
            Role::OneWay(_) => "direction",
            role if role.is_departure() => "link",
            _ => return Ok(()),
        };
        let count = self.claims.len();
        self.claims.try_reserve(1).map_err(|_| memory::refused::<Assignment>(2 * count + 1))?;
        let Some(earlier) = self.claims.insert((cell, noun), assignment) else {
            return Ok(());
        };

        let is_same_thing = earlier.thing.number == assignment.thing.number;
        let is_allowed = match assignment.role {
            // One switch is a key of several kinds.
            Role::Tile(Tile::Key(_)) => {
                is_same_thing && earlier.legend_role == assignment.legend_role
            }
            Role::OneWay(_) => earlier.role == assignment.role,
            _ => false,
        };
        if is_allowed {
            return Ok(());
        }
        let fault = if is_same_thing {
            format!(" is two {noun}s by the legend")
        } else {
            format!(" shares a cell with {}", earlier.thing.describe())
        };
        Err(assignment.thing.error(&format!("{fault}; expected one {noun} on a cell")))
    }
}

/// Returns `size` whole cells around the `centre` of a door. They turn with it.
fn resized(door: Thing, centre: DVec2, size: [u32; 2]) -> Shape {
    let mut size = DVec2::from(size.map(f64::from));
    if matches!(door.turned(Direction::Right), Some(Direction::Up | Direction::Down)) {
        size = DVec2::new(size.y, size.x);
    }
    Shape::in_box(Outline::Square, (centre - size / 2.0 + 0.5).floor(), size)
}
