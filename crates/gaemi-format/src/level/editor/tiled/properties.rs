//! The custom properties of layers, tiles and objects, from XML and from JSON.

use serde::{Deserialize, Deserializer, de};
use serde_json::Value as Json;

use super::xml::{Element, is_true};
use crate::Error;
use crate::level::editor::scene::{Properties, Table, Value};

pub(super) fn from_xml(owner: &Element) -> Result<Properties, Error> {
    let mut table = Table::new();
    add_from_xml(owner, None, &mut table)?;
    Ok(Properties::new(table))
}

/// Reads an `objecttype`. A property without a default is left out.
pub(super) fn defaults_from_xml(object_type: &Element) -> Result<Table, Error> {
    let mut table = Table::new();
    for property in object_type.children_named("property") {
        if property.attribute("default")?.is_some_and(|text| !text.is_empty()) {
            let name = property.attribute("name")?.unwrap_or_default();
            table.insert(name.into(), xml_value(property, "default")?);
        }
    }
    Ok(table)
}

/// Adds the properties of `owner`, which is itself a property if it has a name.
fn add_from_xml(owner: &Element, owner_name: Option<&str>, table: &mut Table) -> Result<(), Error> {
    let lists = owner.children_named("properties");
    for property in lists.flat_map(|list| list.children_named("property")) {
        let mut name: String = property.attribute("name")?.unwrap_or_default().into();
        if let Some(owner_name) = owner_name {
            name = member_name(owner_name, &name)?;
        }
        add_from_xml(property, Some(&name), table)?;
        table.insert(name, xml_value(property, "value")?);
    }
    Ok(())
}

/// The value of a property or of an item in a list, which stands in this `attribute`.
fn xml_value(element: &Element, attribute: &str) -> Result<Value, Error> {
    // Text of several lines stands inside the element.
    let text = element.attribute(attribute)?.unwrap_or(element.text.as_str().into());
    Ok(match &*element.attribute("type")?.unwrap_or_default() {
        "class" => Value::Class(element.attribute("propertytype")?.unwrap_or_default().into()),
        "bool" => Value::Bool(is_true(&text)),
        "int" | "float" => Value::Number(element.number_or_0(attribute)?),
        "object" => reference(element.number_or_0(attribute)?),
        "list" => {
            let mut items = Vec::new();
            for item in element.children_named("item") {
                items.push(xml_value(item, "value")?);
            }
            Value::List(items)
        }
        _ => Value::Text(text.into()),
    })
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a property")]
struct JsonProperty {
    name: String,
    r#type: String,
    /// The name of its class or enum.
    #[serde(alias = "propertyType")]
    propertytype: String,
    value: Json,
}

pub(super) fn from_json<'de, D: Deserializer<'de>>(list: D) -> Result<Properties, D::Error> {
    table_from_json(list).map(Properties::new)
}

pub(super) fn table_from_json<'de, D: Deserializer<'de>>(list: D) -> Result<Table, D::Error> {
    let mut table = Table::new();
    for JsonProperty { name, r#type, propertytype, value } in Vec::deserialize(list)? {
        if r#type == "class" {
            table.insert(name.clone(), Value::Class(propertytype));
        }
        add_from_json(name, &r#type, &value, &mut table).map_err(de::Error::custom)?;
    }
    Ok(table)
}

fn add_from_json(
    name: String,
    type_name: &str,
    json: &Json,
    table: &mut Table,
) -> Result<(), Error> {
    if let Json::Object(members) = json {
        // The types of a class's members are only in the project's file.
        for (member, json) in members {
            add_from_json(member_name(&name, member)?, "", json, table)?;
        }
    } else if let Some(value) = json_value(type_name, json) {
        table.insert(name, value);
    }
    Ok(())
}

/// The value of a property or of an item in a list, unless it is a class.
fn json_value(type_name: &str, json: &Json) -> Option<Value> {
    if type_name == "object" {
        return Some(reference(json.as_u64()?.try_into().ok()?));
    }
    match json {
        Json::Null | Json::Object(_) => None,
        Json::Bool(flag) => Some(Value::Bool(*flag)),
        Json::Number(number) => number.as_f64().map(Value::Number),
        Json::String(text) => Some(Value::Text(text.clone())),
        Json::Array(items) => {
            let item =
                |item: &Json| json_value(item["type"].as_str().unwrap_or(""), &item["value"]);
            Some(Value::List(items.iter().filter_map(item).collect()))
        }
    }
}

/// The value of a property that refers to the object with this `id`. Tiled writes 0 for none.
fn reference(id: u32) -> Value {
    if id == 0 { Value::List(Vec::new()) } else { Value::Reference(id.to_string()) }
}

/// Returns `property.member`, the name of a member of a property that is a class.
fn member_name(property: &str, member: &str) -> Result<String, Error> {
    /// Each member repeats the name, so a long one would multiply the size of the file.
    const MAX_BYTES: usize = 256;
    if property.len() > MAX_BYTES {
        return Err(Error::new(format!(
            "a property with members has a name of {} bytes; expected at most {MAX_BYTES}",
            property.len()
        )));
    }
    Ok(format!("{property}.{member}"))
}
