//! Levels that take several files: worlds, joined maps and projects.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gaemi::format::ErrorKind;
use gaemi::format::level::{self, Legend, open_in_memory};
use gaemi::level::{Link, Tile};

use super::reading::{drawn, picture, read, refused};

const LEGEND: &str = "start.class = 'S'\nexit.class = 'E'\nwall.class = 'W'\n\
    locks.lever.key = { class = 'L', opens = 'to' }\nlinks.pad.ends.class = 'P'";

/// A map of one row, with an object for each letter, one a line. Each refers to the one after it.
fn row(letters: &str) -> String {
    let object = |(column, letter): (usize, char)| {
        format!(
            r#"<object id="{column}" type="{letter}" x="{}" y="8"><properties>
            <property name="to" type="object" value="{}"/></properties></object>"#,
            16 * column + 8,
            column + 1
        )
        .replace('\n', "")
    };
    let objects: Vec<_> = letters.chars().enumerate().map(object).collect();
    let size = format!(r#"width="{}" height="1" tilewidth="16" tileheight="16""#, letters.len());
    format!("<map {size}><objectgroup>\n{}</objectgroup></map>", objects.join("\n"))
}

fn in_memory(files: &[(&str, String)]) -> BTreeMap<PathBuf, String> {
    files.iter().map(|(path, text)| (path.into(), text.clone())).collect()
}

fn world() -> [(&'static str, String); 3] {
    let world = r#"{"maps": [{"fileName": "../maps/a.tmx", "x": -48, "y": 0},
        {"fileName": "../maps/b.tmx", "x": 0, "y": 16}]}"#;
    [("w/all.world", world.into()), ("maps/a.tmx", row("SLG")), ("maps/b.tmx", row(".LGE"))]
}

#[test]
fn a_world_is_one_level_whose_maps_number_their_own_objects() {
    let contents = read(&world(), LEGEND).unwrap().remove(0);
    assert_eq!(picture(&contents), ["@kD####", "###.kD>"]);
    assert_eq!(contents.origin(), Some([-3, 0]));
    assert_ne!(contents.level().tile([0, 0, 2]), contents.level().tile([0, 1, 5]));

    let (file, place) = contents.locate([0, 1, 6], Some(Tile::Exit));
    assert!(Path::new(file.unwrap()).ends_with("maps/b.tmx"));
    assert_eq!((place.unwrap().line(), contents.place([0, 1, 6])), (5, None));
    assert_eq!(contents.describe([0, 1, 3], None).unwrap(), "at x 0, y 0 in `../maps/b.tmx`");
    refused(&world()[..2], LEGEND, "the map `../maps/b.tmx`");
}

#[test]
fn the_patterns_of_a_world_place_maps_by_their_names() {
    let world = r#"{"patterns": [{"regexp": "r(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 32}]}"#;
    let files = [("a.world", world.into()), ("r-1_0.tmx", row("S.")), ("r0_0.tmx", row("WE"))];
    assert_eq!(drawn(&files, LEGEND), ["@.#>"]);
    refused(&files[..1], LEGEND, "the world has no map");
    refused(&[("a.world", world.replace("(-?", "(?:-?"))], LEGEND, "with two groups");
    refused(&[("a.world", world.replace("tmx", "tmx(?!_old)"))], LEGEND, "look-around");
}

#[test]
fn a_map_that_is_listed_is_not_placed_again_by_a_pattern() {
    let world = r#"{"maps": [{"fileName": "./r0_0.tmx", "x": 16}],
        "patterns": [{"regexp": "r(\\d)_(\\d)"}]}"#;
    assert_eq!(drawn(&[("a.world", world.into()), ("r0_0.tmx", row("SE"))], LEGEND), ["@>"]);
}

#[test]
fn a_damaged_json_map_is_kept_in_a_folder_and_refused_as_json() {
    let json = r#"{"layers": [], "tilewidth": 8}"#;
    let legend = Legend::read(LEGEND.as_bytes()).unwrap();
    let is_kept = |text: &str| {
        let open = |_: &Path| Ok(text.as_bytes());
        !level::levels_among(Path::new(""), vec!["a.json".into()], &legend, false, open).is_empty()
    };
    for (text, cause) in [
        (format!("<<<<<<< HEAD\n{json}"), "expected value"),
        (format!("// level 2\n{json}"), "expected value"),
        (json.replace('}', ",}"), "trailing comma"),
    ] {
        assert!(is_kept(&text), "{text}");
        refused(&[("a.json", text)], LEGEND, &format!("cannot read it as a Tiled map: {cause}"));
    }
    assert!(is_kept(""));
    refused(&[("a.json", "")], LEGEND, "the file is empty");
    assert!(!is_kept(&format!("[{json}, 1]")));
}

#[test]
fn a_layer_has_the_properties_of_its_class_and_its_own() {
    let solid = |value| format!(r#"[{{"name": "solid", "type": "bool", "value": {value}}}]"#);
    let project =
        format!(r#"{{"propertyTypes": [{{"name": "Rock", "members": {}}}]}}"#, solid(true));
    for (layer, expected) in [
        (r#""class": "Rock""#.into(), "#."),
        (format!(r#""properties": {}"#, solid(true)), "#."),
        (format!(r#""class": "Rock", "properties": {}"#, solid(false)), ".."),
    ] {
        let map = format!(
            r#"{{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
            "layers": [{{"type": "objectgroup", "objects": [{{"x": 4, "y": 4}}], {layer}}}]}}"#
        );
        let files = [("a.tmj", &map), ("a.tiled-project", &project)];
        assert_eq!(drawn(&files, "wall.with.solid = true"), [expected], "{layer}");
    }
}

#[test]
fn one_map_of_a_world_is_read_by_its_name() {
    let (files, legend) = (in_memory(&world()), Legend::read(LEGEND.as_bytes()).unwrap());
    let read =
        |name| level::read_level("w/all.world", name, &legend, |it| open_in_memory(&files, it));
    assert_eq!(picture(&read("../maps/b.tmx").unwrap()), [".kD>"]);
    assert_eq!(read("c.tmx").unwrap_err().kind(), ErrorKind::NoSuchLevel);
}

#[test]
fn joined_maps_are_floors_that_only_links_connect() {
    let files = in_memory(&[("a.tmx", row("SP")), ("b.tmx", row("P.E")), ("c.txt", "@>".into())]);
    let join = |paths: &[&str], legend: &str| {
        let legend = Legend::read(legend.as_bytes()).unwrap();
        level::read_joined(paths, &legend, |path| open_in_memory(&files, path))
    };
    let contents = join(&["a.tmx", "b.tmx", "./a.tmx"], LEGEND).unwrap();
    assert_eq!(picture(&contents), ["@.#", "..>"]);
    assert_eq!(contents.level().links()[0], Link::new([0, 0, 1], [1, 0, 0]));

    let with_stairs = join(&["a.tmx", "b.tmx"], "stairs.class = ['S', 'P']").unwrap();
    assert_eq!(picture(&with_stairs), ["??#", "###", "?.."]);
    let error = join(&["a.tmx"], LEGEND).unwrap_err();
    assert!(error.message().contains("in `a.tmx` (line 3): this is the only end"), "{error}");
    assert!(join(&["a.tmx", "c.txt"], LEGEND).unwrap_err().message().contains("it is no map"));
}

#[test]
fn the_nearest_project_gives_the_defaults_of_classes() {
    let project = |solid: bool| {
        format!(
            r#"{{"propertyTypes": [
            {{"name": "W", "members": [{{"name": "body", "type": "class", "propertyType": "Body", "value": {{}}}}]}},
            {{"name": "X", "members": [{{"name": "body", "type": "class", "propertyType": "Body", "value": {{"solid": false}}}}]}},
            {{"name": "Body", "members": [{{"name": "solid", "type": "bool", "value": {solid}}}]}},
            {{"name": "Colour", "type": "enum", "values": ["red"]}}]}}"#
        )
    };
    let legend = "wall.with.body.solid = true";
    let mut files = vec![("game/maps/a.tmx", row("SWX")), ("far.tiled-project", project(true))];
    assert_eq!(drawn(&files, legend), [".#."]);
    files.push(("game/near.tiled-project", project(false)));
    assert_eq!(drawn(&files, legend), ["..."]);
    files.push(("game/other.tiled-project", project(true)));
    refused(&files, legend, "expected one project");
    refused(&[("a.tmx", row("S")), ("a.tiled-project", "{".into())], legend, "the project");
}

#[test]
fn an_older_project_has_its_defaults_in_a_file_of_object_types() {
    let xml = r#"<objecttypes><objecttype name="W">
        <property name="solid" type="bool" default="true"/></objecttype></objecttypes>"#;
    let json =
        r#"[{"name": "W", "properties": [{"name": "solid", "type": "bool", "value": true}]}]"#;
    for types in [xml, json] {
        let project = r#"{"objectTypesFile": "types"}"#;
        let files =
            [("a.tmx", row("SW")), ("a.tiled-project", project.into()), ("types", types.into())];
        assert_eq!(drawn(&files, "wall.with.solid = true"), [".#"]);
    }
}

#[test]
fn only_the_levels_of_a_folder_are_taken() {
    let json = r#"{"layers": [{"type": "objectgroup"}], "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8}"#;
    let mut files = in_memory(&world());
    files.extend(in_memory(&[
        ("phaser.json", json.into()),
        ("cut.json", json[..40].into()),
        ("atlas.json", r#"{"tilewidth": 8}"#.into()),
        ("tsconfig.json", "{ // comment".into()),
        ("rules.txt", "# walls\nauto/walls.tmx".into()),
        ("auto/walls.tmx", row(".")),
        ("credits.txt", "by us".into()),
        ("game.ldtk", String::new()),
        ("game.backup.ldtk", String::new()),
        ("game/backups/1/game.ldtk", String::new()),
    ]));
    let legend = Legend::read(LEGEND.as_bytes()).unwrap();
    let levels = |join| {
        let paths = files.keys().cloned().collect();
        level::levels_among(Path::new(""), paths, &legend, join, |it| open_in_memory(&files, it))
    };
    assert_eq!(
        levels(false),
        ["cut.json", "game.ldtk", "phaser.json", "w/all.world"].map(Path::new)
    );
    let maps = ["cut.json", "game.ldtk", "maps/a.tmx", "maps/b.tmx", "phaser.json"];
    assert_eq!(levels(true), maps.map(Path::new));

    assert_eq!(drawn(&[("a.json", json)], "start.at = [0, 0]"), ["@"]);
    refused(&[("a.json", "{}")], LEGEND, "no map of Tiled");
}
