//! The defaults of classes, which only a `.tiled-project` has. A map leaves out every property that
//! is at its default.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::{properties, xml};
use crate::Error;
use crate::level::editor::files::{Files, in_other_file};
use crate::level::editor::scene::{Classes, Table};
use crate::level::open::resolve;
use crate::message::quoted_name;

/// A relative path does not say how far the root is.
const MAX_FOLDERS: usize = 32;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a project")]
struct Project {
    #[serde(default)]
    property_types: Vec<Class>,
    /// Before version 1.9, the classes of objects have a file of their own.
    #[serde(default)]
    object_types_file: String,
}

/// An enum is one without members.
#[derive(Deserialize)]
#[serde(expecting = "a class")]
struct Class {
    name: String,
    #[serde(default, alias = "properties", deserialize_with = "properties::table_from_json")]
    members: Table,
}

/// The classes that hold in each folder that has been asked about.
#[derive(Default)]
pub(super) struct Projects(BTreeMap<PathBuf, Arc<Classes>>);

impl Projects {
    /// Returns the classes of the nearest project above the map at `path`.
    pub(super) fn classes(
        &mut self,
        path: &Path,
        files: &mut Files,
    ) -> Result<Arc<Classes>, Error> {
        let mut visited = Vec::new();
        let mut classes = None;
        let own_folder = path.parent().map(Path::to_owned);
        for folder in std::iter::successors(own_folder, |folder| above(folder)).take(MAX_FOLDERS) {
            classes = match self.0.get(&folder) {
                Some(known) => Some(known.clone()),
                None => classes_in(&folder, files)?.map(Arc::new),
            };
            visited.push(folder);
            if classes.is_some() {
                break;
            }
        }
        let classes = classes.unwrap_or_default();
        self.0.extend(visited.into_iter().map(|folder| (folder, classes.clone())));
        Ok(classes)
    }
}

fn above(folder: &Path) -> Option<PathBuf> {
    match folder.components().next_back() {
        None | Some(Component::CurDir | Component::ParentDir) => Some(folder.join("..")),
        _ => folder.parent().map(Path::to_owned),
    }
}

/// Returns the classes of the project in `folder`, if it has one.
fn classes_in(folder: &Path, files: &mut Files) -> Result<Option<Classes>, Error> {
    let mut found = None;
    for name in files.list(folder, ".tiled-project")? {
        let path = folder.join(name);
        let name = path.to_string_lossy();
        let classes = read(&path, files).map_err(|error| in_other_file(error, "project", &name))?;
        if found.as_ref().is_some_and(|other| *other != classes) {
            return Err(Error::new(format!(
                "the project {} has other classes than the one beside it; expected one project",
                quoted_name(&name)
            )));
        }
        found = Some(classes);
    }
    Ok(found)
}

fn read(path: &Path, files: &mut Files) -> Result<Classes, Error> {
    let project: Project = files.source(path)?.parse_json("a Tiled project")?;
    let mut classes = project.property_types;
    let reference = project.object_types_file;
    if !reference.is_empty() {
        let types = object_types(&resolve(path, &reference), files);
        classes.extend(types.map_err(|error| in_other_file(error, "object types", &reference))?);
    }
    Ok(classes.into_iter().map(|class| (class.name, Arc::new(class.members))).collect())
}

fn object_types(path: &Path, files: &mut Files) -> Result<Vec<Class>, Error> {
    let source = files.source(path)?;
    if !source.text().trim_start().starts_with('<') {
        return source.parse_json("Tiled's object types");
    }
    let mut classes = Vec::new();
    for element in xml::parse(&source, "objecttypes")?.children_named("objecttype") {
        let name = element.attribute("name")?.unwrap_or_default().into();
        classes.push(Class { name, members: properties::defaults_from_xml(element)? });
    }
    Ok(classes)
}
