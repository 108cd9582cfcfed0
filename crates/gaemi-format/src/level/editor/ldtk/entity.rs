//! An entity and its fields.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};
use serde_json::Value as Json;

use super::schema::Entity;
use crate::Error;
use crate::level::editor::limits::{checked_point, checked_shape};
use crate::level::editor::scene::{Attributes, Object, Properties, Value};
use crate::level::editor::shape::{Outline, Shape};
use crate::message::quoted;

/// The object for an entity of the layer whose top left corner is at `origin`.
pub(super) fn object(entity: Entity, origin: DVec2) -> Result<Object, Error> {
    let about = |error: Error| error.about_item(&format!("entity {}", quoted(&entity.identifier)));
    let size = DVec2::new(entity.width, entity.height);
    let shown_at = checked_point(entity.px.into()).map_err(about)?;
    let shape = Shape::in_box(Outline::Square, shown_at - DVec2::from(entity.pivot) * size, size);
    let shape = checked_shape(shape, DAffine2::from_translation(origin)).map_err(about)?;

    let mut fields = BTreeMap::new();
    for field in entity.field_instances {
        fields.insert(field.identifier, value(field.value).unwrap_or(Value::List(Vec::new())));
    }
    let class = Some(entity.identifier.into());
    let attributes =
        Attributes { class, properties: Properties::new(fields), ..Attributes::default() };
    Ok(Object { id: entity.iid, attributes, shape, shown_at, place: None })
}

/// A field's value, unless it is null or a picture. A point becomes text, as in `12,7`.
fn value(json: Json) -> Option<Value> {
    match json {
        Json::Null => None,
        Json::Bool(flag) => Some(Value::Bool(flag)),
        Json::Number(number) => number.as_f64().map(Value::Number),
        Json::String(text) => Some(Value::Text(text)),
        Json::Array(items) => Some(Value::List(items.into_iter().filter_map(value).collect())),
        Json::Object(members) => {
            if let Some(Json::String(iid)) = members.get("entityIid") {
                return Some(Value::Reference(iid.clone()));
            }
            let x = members.get("cx")?.as_i64()?;
            let y = members.get("cy")?.as_i64()?;
            Some(Value::Text(format!("{x},{y}")))
        }
    }
}
