//! A check as the lists and dictionaries that `gaemi level check --json` describes.

use std::collections::hash_map::{Entry, HashMap};

use gaemi::format::level::{Contents, Legend};
use gaemi::level::{Check, ShutDoor};
use gaemi_draw::level::{Findings, cause_name, why_name};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

pub(super) fn fields<'py>(
    py: Python<'py>,
    findings: &Findings,
    contents: &Contents,
) -> PyResult<Bound<'py, PyDict>> {
    let check = &findings.check;
    let cells_or_none =
        |list: Option<&[[usize; 3]]>| list.map(|list| cells(py, list.iter().copied())).transpose();

    let fields = PyDict::new(py);
    fields.set_item("level", contents.name())?;
    fields.set_item("origin", contents.origin())?;
    fields.set_item("status", findings.status())?;
    fields.set_item("winnable", check.is_winnable())?;
    fields.set_item("soft_lock", cells_or_none(findings.soft_lock())?)?;
    fields.set_item("stuck_route", cells_or_none(findings.stuck_route())?)?;
    fields.set_item("rounds", rounds(py, check)?)?;
    fields.set_item("unreachable", unreachable(py, check, contents.legend())?)?;
    fields.set_item("needless_keys", cells(py, check.needless_keys())?)?;
    fields.set_item("needless_doors", cells(py, check.needless_doors())?)?;
    Ok(fields)
}

fn rounds<'py>(py: Python<'py>, check: &Check) -> PyResult<Bound<'py, PyList>> {
    list(py, check.rounds(), |round| {
        let fields = PyDict::new(py);
        fields.set_item("doors", cells(py, round.doors())?)?;
        fields.set_item("keys", cells(py, round.keys())?)?;
        fields.set_item("treasure", cells(py, round.treasure())?)?;
        Ok(fields)
    })
}

fn unreachable<'py>(
    py: Python<'py>,
    check: &Check,
    legend: &Legend,
) -> PyResult<Bound<'py, PyList>> {
    // Items behind the same doors share one list of them. A list each could take gigabytes.
    let mut door_lists: HashMap<*const ShutDoor, Bound<'py, PyList>> = HashMap::new();
    list(py, check.unreachable(), |item| {
        let fields = PyDict::new(py);
        fields.set_item("at", item.cell())?;
        fields.set_item("why", why_name(item))?;
        if !item.doors().is_empty() {
            let doors = match door_lists.entry(item.doors().as_ptr()) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(shut_doors(py, item.doors(), legend)?),
            };
            fields.set_item("doors", &*doors)?;
        }
        Ok(fields)
    })
}

fn shut_doors<'py>(
    py: Python<'py>,
    doors: &[ShutDoor],
    legend: &Legend,
) -> PyResult<Bound<'py, PyList>> {
    list(py, doors.iter(), |door| {
        let fields = PyDict::new(py);
        fields.set_item("at", door.cell())?;
        fields.set_item("lock", legend.name(door.lock()))?;
        fields.set_item("cause", cause_name(door.cause()))?;
        Ok(fields)
    })
}

fn cells(py: Python<'_>, cells: impl Iterator<Item = [usize; 3]>) -> PyResult<Bound<'_, PyList>> {
    list(py, cells, Ok)
}

/// A list of what `convert` makes of each of `items`. Ctrl-C can end it.
fn list<'py, Item, Value: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl Iterator<Item = Item>,
    mut convert: impl FnMut(Item) -> PyResult<Value>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    for item in items {
        py.check_signals()?;
        list.append(convert(item)?)?;
    }
    Ok(list)
}
