//! Sorting keys, doors and links into kinds.
//!
//! One table of a legend may stand for many locks or links of a level: one for each value of its
//! `kind`. With `opens`, all doors that have the same set of switches are one kind, and a switch is
//! a key of each kind that it is in.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::near_miss::{Misspelling, near_miss};
use super::pick::{Pick, Selection};
use super::thing::{Thing, as_text};
use crate::Error;
use crate::level::editor::scene::Value;
use crate::level::legend::Legend;
use crate::level::role::{End, NamedLink, NamedLock, Role};
use crate::level::selector::Grouping;
use crate::message::{printable, quoted};
use gaemi_core::level::{Lock, Tile};
use gaemi_core::memory;

/// The most characters of a value that go into the name of its kind.
const MAX_NAME_CHARS: usize = 60;

/// The role of each thing, and the locks and links whose numbers those roles hold.
pub(super) struct Assignments<'a> {
    pub(super) assignments: Vec<Assignment<'a>>,
    pub(super) locks: Vec<NamedLock>,
    pub(super) links: Vec<NamedLink>,
}

/// One role of one thing.
#[derive(Clone, Copy)]
pub(super) struct Assignment<'a> {
    pub(super) thing: Thing<'a>,
    pub(super) role: Role,
    /// The role with the number of the legend's table, in place of that of the kind.
    pub(super) legend_role: Role,
    /// The `size` of its selector.
    pub(super) size: Option<[u32; 2]>,
}

/// One kind among those of a table. Kinds are numbered in this order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Plain,
    Number(i64),
    Text(String),
    /// The numbers of the things that make it: a door's switches, or the ends of a link.
    Things(Vec<usize>),
}

impl Kind {
    fn of(value: &Value) -> Self {
        let text = as_text(value);
        match text.parse::<i64>() {
            Ok(number) if number.to_string() == text => Self::Number(number),
            _ => Self::Text(text.into()),
        }
    }
}

pub(super) fn assign_roles<'a>(
    selection: &Selection<'a>,
    legend: &Legend,
) -> Result<Assignments<'a>, Error> {
    let mut classifier = Classifier {
        directory: Directory::new(&selection.objects),
        members: Vec::new(),
        switched: BTreeMap::new(),
        size: None,
    };
    for &Pick { selector, thing } in &selection.picks {
        let selector = &legend.selectors[selector];
        classifier.size = selector.size;
        match &selector.grouping {
            Grouping::Together => classifier.add(thing, selector.role, Kind::Plain)?,
            Grouping::Kind(name) => classifier.add_by_value(thing, selector.role, name)?,
            Grouping::Opens(name) => classifier.add_switch(thing, selector.role, name)?,
        }
    }
    classifier.add_switched_doors()?;
    refuse_missing_values(selection, &classifier.members, legend)?;
    refuse_near_misses(selection, &classifier.members, legend)?;
    number_kinds(&classifier.members, legend)
}

/// Refuses a thing that has no role only because of its spelling.
fn refuse_near_misses(
    selection: &Selection,
    members: &[Member],
    legend: &Legend,
) -> Result<(), Error> {
    if selection.near_misses.is_empty() {
        return Ok(());
    }
    let with_role: HashSet<_> = members.iter().map(|member| member.thing.number).collect();
    for &Pick { selector, thing } in &selection.near_misses {
        let selector = &legend.selectors[selector];
        if !with_role.contains(&thing.number)
            && let (Some(attributes), Some(layer)) = (thing.attributes(), thing.layer())
            && let Some(Misspelling { found, wanted }) = near_miss(selector, attributes, layer)
        {
            return Err(thing.error(&format!(
                " has no role, since it has {} where the selector for {} has {}; \
                 expected one spelling, or a `not` that leaves it out",
                quoted(&found),
                selector.role_name,
                quoted(&wanted)
            )));
        }
    }
    Ok(())
}

/// Refuses a switch without a target, and a door or a forced link that lacks its `kind`. Each would
/// leave floor where the game has none.
fn refuse_missing_values(
    selection: &Selection,
    members: &[Member],
    legend: &Legend,
) -> Result<(), Error> {
    if selection.without_value.is_empty() {
        return Ok(());
    }
    let numbers_of = |has_role: fn(Role) -> bool| -> HashSet<usize> {
        members.iter().filter(|it| has_role(it.role)).map(|it| it.thing.number).collect()
    };
    // Another selector may have said what it is.
    let keys = numbers_of(|role| matches!(role, Role::Tile(Tile::Key(_))));
    let barriers =
        numbers_of(|role| matches!(role, Role::Tile(Tile::Wall | Tile::Door(_)) | Role::Link(..)));

    for &Pick { selector, thing } in &selection.without_value {
        let selector = &legend.selectors[selector];
        let bars = match selector.role {
            Role::Link(link, _) => selector.role.is_departure() && legend.links[link].is_forced,
            role => matches!(role, Role::Tile(Tile::Door(_))),
        };
        // A `kind` that is there but empty is a door without a lock, but a link without a target.
        let lacks = |name| selector.role.is_departure() || thing.property(name).is_none();
        let (fault, name) = match &selector.grouping {
            // Then it is the field that picks the things.
            _ if !selector.filter.has_conditions() => continue,
            Grouping::Opens(name) if !keys.contains(&thing.number) => ("no target in", name),
            Grouping::Kind(name) if bars && lacks(name) && !barriers.contains(&thing.number) => {
                (if thing.property(name).is_some() { "no target in" } else { "no field" }, name)
            }
            _ => continue,
        };
        return Err(thing.error(&format!(
            " is picked as {}, but has {fault} {}; expected one, or a selector that leaves it out",
            selector.role_name,
            quoted(name)
        )));
    }
    Ok(())
}

/// A thing, its role in the legend, and its kind.
struct Member<'a> {
    thing: Thing<'a>,
    role: Role,
    kind: Kind,
    size: Option<[u32; 2]>,
}

/// A door, and its switches by their numbers.
struct Switched<'a> {
    door: Thing<'a>,
    switches: BTreeMap<usize, Thing<'a>>,
}

struct Classifier<'a> {
    directory: Directory<'a>,
    members: Vec<Member<'a>>,
    /// By the lock's table and the door's number.
    switched: BTreeMap<(Lock, usize), Switched<'a>>,
    /// That of the selector at hand.
    size: Option<[u32; 2]>,
}

impl<'a> Classifier<'a> {
    fn add(&mut self, thing: Thing<'a>, role: Role, kind: Kind) -> Result<(), Error> {
        Ok(memory::push(&mut self.members, Member { thing, role, kind, size: self.size })?)
    }

    fn add_by_value(&mut self, thing: Thing<'a>, role: Role, property: &str) -> Result<(), Error> {
        let values = thing.values(property);
        if values.len() > 1 && (role.is_departure() || matches!(role, Role::Tile(Tile::Door(_)))) {
            let rest = format!(" has several values of {}; expected one kind", quoted(property));
            return Err(thing.error(&rest));
        }
        for value in values {
            // A teleport often refers to where it leads, and that object has no value to match.
            if let (Role::Link(link, end @ (End::Either | End::From)), Value::Reference(_)) =
                (role, value)
            {
                for target in self.targets(thing, property, value)? {
                    self.add_link_to(thing, target, link, end)?;
                }
            } else {
                self.add(thing, role, Kind::of(value))?;
            }
        }
        Ok(())
    }

    fn add_link_to(
        &mut self,
        thing: Thing<'a>,
        target: Thing<'a>,
        link: usize,
        end: End,
    ) -> Result<(), Error> {
        let mut numbers = vec![target.number];
        let mut far_end = End::To;
        if end == End::Either {
            // Two ends that refer to each other are one link.
            numbers.push(thing.number);
            numbers.sort_unstable();
            far_end = End::Either;
        }
        self.add(thing, Role::Link(link, end), Kind::Things(numbers.clone()))?;
        self.add(target, Role::Link(link, far_end), Kind::Things(numbers))
    }

    fn add_switch(&mut self, switch: Thing<'a>, role: Role, property: &str) -> Result<(), Error> {
        // A legend has `opens` on nothing else.
        let Role::Tile(Tile::Key(table)) = role else { return Ok(()) };
        for value in switch.values(property) {
            for door in self.targets(switch, property, value)? {
                let unswitched = Switched { door, switches: BTreeMap::new() };
                let switched = self.switched.entry((table, door.number)).or_insert(unswitched);
                switched.switches.insert(switch.number, switch);
            }
        }
        Ok(())
    }

    fn add_switched_doors(&mut self) -> Result<(), Error> {
        let switched = std::mem::take(&mut self.switched);
        // The lock's `door` selector keeps only the doors that no switch opens, but sizes all.
        let mut sizes = BTreeMap::new();
        self.members.retain(|member| match member.role {
            Role::Tile(Tile::Door(table)) if member.kind == Kind::Plain => {
                sizes.extend(member.size.map(|size| ((table, member.thing.number), size)));
                !switched.contains_key(&(table, member.thing.number))
            }
            _ => true,
        });

        let mut seen = BTreeSet::new();
        for ((table, _), Switched { door, switches }) in switched {
            self.size = None;
            let kind = Kind::Things(switches.keys().copied().collect());
            if seen.insert((table, kind.clone())) {
                for switch in switches.into_values() {
                    self.add(switch, Role::Tile(Tile::Key(table)), kind.clone())?;
                }
            }
            self.size = sizes.get(&(table, door.number)).copied();
            self.add(door, Role::Tile(Tile::Door(table)), kind)?;
        }
        Ok(())
    }

    /// The objects that `value` refers to, of which there must be one.
    fn targets(
        &self,
        thing: Thing,
        property: &str,
        value: &Value,
    ) -> Result<Vec<Thing<'a>>, Error> {
        let targets = self.directory.look_up(thing.map_index, value);
        if targets.is_empty() {
            return Err(thing.error(&format!(
                " refers to {} in {}, but the level has no such object; expected one that it has",
                quoted(&as_text(value)),
                quoted(property)
            )));
        }
        Ok(targets)
    }
}

/// Finds objects by what refers to them. Each is listed under the index of its map, and under none
/// if other maps can refer to it too.
struct Directory<'a> {
    by_id: HashMap<(Option<usize>, &'a str), Thing<'a>>,
    by_name: HashMap<(Option<usize>, &'a str), Vec<Thing<'a>>>,
}

impl<'a> Directory<'a> {
    fn new(objects: &[Thing<'a>]) -> Self {
        let mut directory = Self { by_id: HashMap::new(), by_name: HashMap::new() };
        for &thing in objects {
            let Some(object) = thing.object() else { continue };
            let own_map = Some(thing.map_index);
            if let Some(id) = &object.id {
                // Tiled numbers the objects of each map anew.
                let scope = own_map.filter(|_| id.parse::<u32>().is_ok());
                directory.by_id.insert((scope, id), thing);
            }
            if let Some(name) = &object.attributes.name {
                for scope in [own_map, None] {
                    directory.by_name.entry((scope, name)).or_default().push(thing);
                }
            }
        }
        directory
    }

    /// Maps from before Tiled had references hold an object's name or number instead.
    fn look_up(&self, map_index: usize, value: &Value) -> Vec<Thing<'a>> {
        let text = as_text(value);
        let in_scope = |scope| {
            let named =
                self.by_name.get(&(scope, &*text)).filter(|_| matches!(value, Value::Text(_)));
            named.cloned().or_else(|| Some(vec![*self.by_id.get(&(scope, &*text))?]))
        };
        in_scope(Some(map_index)).or_else(|| in_scope(None)).unwrap_or_default()
    }
}

/// Kinds, each with the number of its table.
type Kinds<'k> = BTreeSet<(usize, &'k Kind)>;

fn number_kinds<'a>(members: &[Member<'a>], legend: &Legend) -> Result<Assignments<'a>, Error> {
    let mut lock_kinds = Kinds::new();
    let mut link_kinds = Kinds::new();
    // A plain lock is there even without a key or a door, as it is for a text.
    let plain = legend.selectors.iter().filter(|selector| selector.grouping == Grouping::Together);
    let plain = plain.map(|selector| (selector.role, &Kind::Plain));
    for (role, kind) in plain.chain(members.iter().map(|member| (member.role, &member.kind))) {
        match role {
            Role::Tile(Tile::Key(table) | Tile::Door(table)) => {
                lock_kinds.insert((table.index(), kind));
            }
            Role::Link(table, _) => {
                link_kinds.insert((table, kind));
            }
            Role::Tile(_) | Role::Bridge | Role::OneWay(_) => {}
        }
    }

    let lock_of: BTreeMap<_, _> = lock_kinds.iter().zip((0..).map_while(Lock::new)).collect();
    if lock_of.len() < lock_kinds.len() {
        return Err(Error::new(format!(
            "the level has {} kinds of lock; expected at most 64, where each value of a `kind` is \
             one, and so is each set of switches that opens a door",
            lock_kinds.len()
        )));
    }
    let link_of: BTreeMap<_, _> = link_kinds.iter().zip(0..).collect();

    let assignments = memory::collect(members.iter().map(|member| {
        let lock = |table: Lock| lock_of[&(table.index(), &member.kind)];
        let role = match member.role {
            Role::Tile(Tile::Key(table)) => Role::Tile(Tile::Key(lock(table))),
            Role::Tile(Tile::Door(table)) => Role::Tile(Tile::Door(lock(table))),
            Role::Link(table, end) => Role::Link(link_of[&(table, &member.kind)], end),
            other => other,
        };
        Assignment { thing: member.thing, role, legend_role: member.role, size: member.size }
    }))?;
    let locks = named(&lock_kinds, |table| &legend.locks[table].name)
        .map(|(table, name)| NamedLock { name, ..legend.locks[table].clone() });
    let links = named(&link_kinds, |table| &legend.links[table].name)
        .map(|(table, name)| NamedLink { name, ..legend.links[table].clone() });
    Ok(Assignments { assignments, locks: locks.collect(), links: links.collect() })
}

/// The table and the name of each kind. Kinds without a value count from 1, past the values' numbers.
fn named<'t>(
    kinds: &Kinds,
    name_of_table: impl Fn(usize) -> &'t str,
) -> impl Iterator<Item = (usize, String)> {
    let mut last_numbers = HashMap::new();
    kinds.iter().map(move |&(table, kind)| {
        let name = name_of_table(table);
        let last_number = last_numbers.entry(table).or_insert(0_i128);
        let name = match kind {
            Kind::Plain => name.into(),
            Kind::Text(text) => format!("{name}:{}", printable(text, MAX_NAME_CHARS)),
            Kind::Number(number) => {
                *last_number = i128::from(*number).max(0);
                format!("{name}:{number}")
            }
            Kind::Things(_) => {
                *last_number += 1;
                format!("{name}:{last_number}")
            }
        };
        (table, name)
    })
}
