//! Maps that Tiled saved (see `tiled/make.py`), and maps by hand for what it does not write.

use std::fs::File;
use std::path::{Path, PathBuf};

use gaemi::format::level::{self, Contents, Legend};

use super::reading::{drawn, picture, read, refused};

const SAVED_MAPS: [&str; 12] = [
    "xml.tmx",
    "csv.tmx",
    "base64.tmx",
    "gzip.tmx",
    "zlib.tmx",
    "zstd.tmx",
    "infinite.tmx",
    "resolved.tmx",
    "csv.tmj",
    "zstd.tmj",
    "infinite.tmj",
    "resolved.tmj",
];

const SAVED_LEGEND: &str = include_str!("../../data/tiled/legend.toml");

/// For the maps that [`map`] makes.
pub(crate) const LEGEND: &str = "start = { at = [0, 0] }\nwall = { class = 'wall' }";

pub(crate) fn saved(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/tiled").join(name)
}

fn read_saved(name: &str) -> Contents {
    let legend = Legend::read(SAVED_LEGEND.as_bytes()).unwrap();
    let levels = level::read_path(saved(name), &legend);
    levels.unwrap_or_else(|error| panic!("{name}: {error}")).remove(0)
}

/// A map of 4 x 3 cells of 16 pixels, with `inside` on its second line.
pub(crate) fn map(inside: &str) -> [(&'static str, String); 1] {
    let size = r#"width="4" height="3" tilewidth="16" tileheight="16""#;
    [("map.tmx", format!("<map orientation=\"orthogonal\" {size}>\n{inside}\n</map>"))]
}

/// A tileset whose global id 1 is a wall.
pub(crate) fn tileset(attributes: &str, inside: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="stone" tilewidth="16" tileheight="16" {attributes}>{inside}<tile id="0" class="wall"/></tileset>"#
    )
}

pub(crate) fn objects(inside: &str) -> String {
    format!(r#"<objectgroup name="things">{inside}</objectgroup>"#)
}

#[test]
fn every_form_that_tiled_saves_gives_the_same_level() {
    let expected =
        ["##########", "#@.$.#k..#", "#....D...#", "#..#.D..>#", "#k...#.D>#", "##########"];
    for name in SAVED_MAPS {
        let contents = read_saved(name);
        assert_eq!(picture(&contents), expected, "{name}");
        assert!(contents.legend().lock("gate:red").is_some(), "{name}");
        let origin = if name.starts_with("infinite") { [-4, -3] } else { [0, 0] };
        assert_eq!(contents.origin(), Some(origin), "{name}");
    }
}

#[test]
fn an_object_keeps_its_line() {
    let text = std::fs::read_to_string(saved("csv.tmx")).unwrap();
    let index = text.lines().position(|line| line.contains("start.tj")).unwrap();
    assert_eq!(read_saved("csv.tmx").place([0, 1, 1]).unwrap().line(), index as u64 + 1);
}

#[test]
fn each_file_is_opened_once_and_no_image() {
    let legend = Legend::read(SAVED_LEGEND.as_bytes()).unwrap();
    let mut opened = Vec::new();
    let open = |path: &Path| {
        let file = File::open(path)?;
        opened.push(path.to_owned());
        Ok(file)
    };
    level::read_with(saved("csv.tmx"), &legend, open).unwrap();
    assert_eq!(opened, ["csv.tmx", "props.tsj", "stone.tsx", "start.tj", "key.tx"].map(saved));
}

#[test]
fn the_alignment_says_which_point_of_a_tile_object_is_given() {
    let points = [
        ("unspecified", 32, 48),
        ("topleft", 32, 16),
        ("top", 48, 16),
        ("topright", 64, 16),
        ("left", 32, 32),
        ("center", 48, 32),
        ("right", 64, 32),
        ("bottomleft", 32, 48),
        ("bottom", 48, 48),
        ("bottomright", 64, 48),
    ];
    for (alignment, x, y) in points {
        let tileset = tileset(&format!(r#"objectalignment="{alignment}""#), "");
        let object = format!(r#"<object gid="1" x="{x}" y="{y}" width="32" height="32"/>"#);
        let rows = drawn(&map(&(tileset + &objects(&object))), LEGEND);
        assert_eq!(rows, ["@...", "..##", "..##"], "{alignment}");
    }
}

#[test]
fn a_tile_offset_is_stretched_with_an_object_and_moves_no_cell() {
    let tileset = tileset("", r#"<tileoffset x="16" y="0"/>"#);
    let layer = r#"<layer width="4" height="3"><data encoding="csv">0,1,0,0,0,0,0,0,0,0,0,0</data></layer>"#;
    let object = objects(r#"<object gid="1" x="0" y="48" width="32" height="16"/>"#);
    assert_eq!(drawn(&map(&(tileset + layer + &object)), LEGEND), ["@#..", "....", "..##"]);
}

#[test]
fn a_tile_object_without_a_size_has_that_of_its_picture() {
    let tiles = r#"<tile id="3" type="wall"><image width="16" height="48"/></tile>
        <tile id="4" type="wall" width="16" height="32"><image width="64" height="64"/></tile>"#;
    let things = r#"<object gid="1" x="16" y="48"/><object gid="5" x="32" y="48"/>
        <object gid="4" x="48" y="48"/>"#;
    let rows = drawn(&map(&(tileset("", tiles) + &objects(things))), LEGEND);
    assert_eq!(rows, ["@..#", "..##", ".###"]);
}

#[test]
fn a_tile_layer_moves_with_its_offset_and_its_groups() {
    let layer = r#"<group offsetx="16"><layer width="2" height="1" offsety="32">
        <data><tile/><tile gid="1"/></data></layer></group>"#;
    assert_eq!(drawn(&map(&(tileset("", "") + layer)), LEGEND), ["@...", "....", "..#."]);
}

#[test]
fn an_instance_overrides_its_template_whose_paths_start_at_its_own_folder() {
    let things = r#"<object template="parts/block.tx" x="16" y="16"/>
        <object template="parts\block.tx" x="16" y="32" width="48" height="16"/>
        <object template="parts/block.tx" x="16" y="48" type="rug"/>"#;
    let [(_, text)] = map(&objects(things));
    let template = r#"<template><tileset firstgid="9" source="stone.json"/>
        <object gid="9" width="32" height="16"/></template>"#;
    let tileset = r#"{"name": "stone", "tiles": [{"id": 0, "class": "wall"}]}"#;
    let files = [
        ("game/map.TMX", text.as_str()),
        ("game/parts/block.tx", template),
        ("game/parts/stone.json", tileset),
    ];
    assert_eq!(drawn(&files, LEGEND), ["@##.", ".###", "...."]);
}

#[test]
fn properties_of_every_type_are_alike_in_xml_and_json() {
    let xml = map(&objects(
        r#"<object x="16" y="0"><properties>
        <property name="count" type="int" value="-3"/><property name="mass" type="float" value="0.5"/>
        <property name="shut" type="bool" value="false"/><property name="note">a &lt;&#10;<![CDATA[b]]></property>
        <property name="lock" type="class"><properties><property name="key" value="red"/></properties></property>
        <property name="tags" type="list"><item value="old"/><item type="int" value="7"/></property>
        </properties></object>"#,
    ));
    let json = r#"{"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "objectgroup", "objects": [{"x": 16, "y": 0, "properties": [
        {"name": "count", "type": "int", "value": -3}, {"name": "mass", "type": "float", "value": 0.5},
        {"name": "shut", "type": "bool", "value": false}, {"name": "note", "value": "a <\nb"},
        {"name": "lock", "type": "class", "value": {"key": "red"}},
        {"name": "tags", "type": "list", "value": [{"value": "old"}, {"type": "int", "value": 7}]}
        ]}]}]}"#;
    let legend = r#"start = { at = [0, 0] }
        wall = { with = { count = -3, mass = 0.5, shut = false, note = "a <\nb", "lock.key" = "red", tags = 7 } }"#;
    assert_eq!(drawn(&xml, legend), ["@#..", "....", "...."]);
    assert_eq!(drawn(&[("map.tmj", json)], legend), ["@#..", "....", "...."]);
}

#[test]
fn an_isometric_map_is_its_square_grid() {
    let isometric = |object: &str| {
        let layer =
            r#"<layer width="2" height="1" offsety="-16"><data encoding="csv">0,1</data></layer>"#;
        let [(name, text)] = map(&(tileset("", "") + layer + &objects(object)));
        let text = text.replace("orthogonal", "isometric");
        [(name, text.replacen(r#"tilewidth="16""#, r#"tilewidth="32""#, 1))]
    };
    let things = r#"<object type="wall" x="32" y="16" width="32" height="16"/>
        <object gid="1" x="32" y="48" width="32" height="64"/>"#;
    assert_eq!(drawn(&isometric(things), LEGEND), ["@#..", "..##", ".#.."]);
    refused(
        &isometric(r#"<object gid="1" x="32" y="48" width="64" height="64"/>"#),
        LEGEND,
        "isometric",
    );
}

#[test]
fn an_infinite_map_ends_at_its_last_tile_or_selected_object() {
    let things = r#"<object type="wall" x="-32" y="-16" width="16" height="16"/>
        <object type="hero" x="16" y="0"><point/></object>"#;
    let [(name, text)] = map(&objects(things));
    let files = [(name, text.replace("<map", r#"<map infinite="1""#))];
    let levels = read(&files, LEGEND).unwrap();
    assert_eq!(picture(&levels[0]), ["#..#", "..@#"]);
    assert_eq!(levels[0].origin(), Some([-2, -1]));

    let with_point = "start = { class = 'hero' }\nwall = { class = 'wall' }";
    assert_eq!(picture(&read(&files, with_point).unwrap()[0]), ["#...", "...@"]);
}

#[test]
fn text_is_read_as_people_save_it() {
    let [(_, xml)] = map(&objects(r#"<object name="Tür" x="16" y="0"/>"#));
    let json = r#"{"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
        "layers": [{"type": "objectgroup", "objects": [{"name": "Tür", "x": 16, "y": 0}]}]}"#;
    for (name, text) in [("map.tmx", xml.as_str()), ("map.tmj", json)] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let forms: [Vec<u8>; 3] = [
            marked.clone().into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in forms {
            let rows = drawn(&[(name, bytes)], "start = { name = 'Tür' }");
            assert_eq!(rows[0], ".@..");
        }
    }
}
