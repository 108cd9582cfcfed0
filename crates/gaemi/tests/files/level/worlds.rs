//! How the levels of an LDtk world are laid out, joined or kept apart.

use gaemi::format::level::Contents;
use gaemi::level::Tile;

use super::selectors::{drawn, picture, read, read_all, refusal};

fn world(layout: &str, levels: &[String]) -> String {
    let levels = levels.join(",");
    format!(
        r#"{{"jsonVersion": "1.5.3", "worldLayout": "{layout}", "defaultGridSize": 10,
            "defs": {{"tilesets": [], "layers": [], "entities": []}}, "levels": [{levels}]}}"#
    )
}

/// A level of 3 x 1 cells, the last of which has the IntGrid value 1.
fn room(name: &str, [x, y, depth]: [i64; 3], entities: &[String]) -> String {
    let common = r#""__cWid": 3, "__cHei": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0"#;
    let entities = entities.join(",");
    format!(
        r#"{{"identifier": "{name}", "worldX": {x}, "worldY": {y}, "worldDepth": {depth},
            "pxWid": 30, "pxHei": 10, "layerInstances": [
            {{"__identifier": "Things", "__type": "Entities", "__gridSize": 10, {common},
              "entityInstances": [{entities}]}},
            {{"__identifier": "Solid", "__gridSize": 10, "__type": "IntGrid", {common},
              "intGridCsv": [0, 0, 1]}}]}}"#
    )
}

fn entity(class: &str, id: &str, column: i32, targets: &[&str]) -> String {
    let targets: Vec<_> = targets.iter().map(|id| format!(r#"{{"entityIid": "{id}"}}"#)).collect();
    format!(
        r#"{{"__identifier": "{class}", "iid": "{id}", "px": [{}, 0], "width": 10, "height": 10,
            "__pivot": [0, 0], "fieldInstances": [
            {{"__identifier": "targets", "__type": "Array<EntityRef>", "__value": [{}]}}]}}"#,
        10 * column,
        targets.join(",")
    )
}

#[test]
fn the_levels_of_a_world_lie_at_their_positions() {
    let rooms = [
        room("West", [-40, 20, 0], &[]),
        room("East", [0, 20, 0], &[]),
        room("Pit", [0, 20, -1], &[]),
    ];
    let contents = read(&world("Free", &rooms), "wall.value = 1\nstart.at = [1, 2]").unwrap();
    assert_eq!(picture(&contents), "####..# ..##.@#");
    assert_eq!(contents.origin(), Some([-4, 2]));
    assert_eq!(contents.describe([1, 0, 5], None).unwrap(), "at x 1, y 0 in `East`");

    let levels = read_all("a.ldtk", &world("LinearHorizontal", &rooms), "wall.value = 1").unwrap();
    assert!(levels.iter().map(Contents::name).eq(["West", "East", "Pit"].map(Some)));
    assert_eq!(picture(&levels[1]), "..#");
}

#[test]
fn a_switch_opens_doors_in_other_levels() {
    let buttons = [entity("Button", "b1", 0, &["d1", "d2"]), entity("Button", "b2", 1, &["d2"])];
    let doors = [entity("Door", "d1", 0, &[]), entity("Door", "d2", 2, &[])];
    let file =
        world("Free", &[room("West", [0, 0, 0], &buttons), room("East", [30, 0, 0], &doors)]);
    let legend = "wall.value = 1\nlocks.button.key = { class = 'Button', opens = 'targets' }";
    let contents = read(&file, legend).unwrap();
    assert_eq!(picture(&contents), "ab#A.B");
    assert!(contents.level().tiles([0, 0, 0]).eq(contents.legend().locks("button").map(Tile::Key)));
    assert_eq!(contents.describe([0, 0, 5], None).unwrap(), "`Door` at x 20, y 0 in `East`");
}

#[test]
fn a_world_that_fits_no_grid_is_refused_or_warned_of() {
    let west = room("West", [0, 0, 0], &[entity("Hero", "h", 0, &[])]);
    let far = world("Free", &[west.clone(), room("Far", [1 << 30, 1 << 30, 0], &[])]);
    assert!(refusal(&far, "wall.value = 1").contains("expected at most 2^26 cells"));

    for ([x, y], expected) in [([37, 0], "..##..#"), ([29, -1], "..#..#")] {
        let askew = world("Free", &[west.clone(), room("East", [x, y, 0], &[])]);
        let contents = read(&askew, "wall.value = 1").unwrap();
        assert_eq!(picture(&contents), expected);
        assert!(contents.warnings()[0].message().contains("do not line up"));
    }

    let fine = west.replace(r#""Entities", "__gridSize": 10"#, r#""Entities", "__gridSize": 5"#);
    assert_eq!(drawn(&world("Free", &[fine]), "wall.value = 1\nstart.class = 'Hero'"), "@.#");
    let coarse = room("East", [30, 0, 0], &[]).replace(r#"10, "__type""#, r#"20, "__type""#);
    assert!(refusal(&world("Free", &[west, coarse]), "wall.value = 1").contains("one cell size"));
}

#[test]
fn levels_that_each_have_a_start_stand_alone_in_any_layout() {
    let room = |name, x| room(name, [x, 0, 0], &[entity("Hero", name, 0, &[])]);
    let file = world("GridVania", &[room("West", 0), room("East", 1 << 30)]);
    let levels = read_all("a.ldtk", &file, "start.class = 'Hero'").unwrap();
    assert!(levels.iter().map(Contents::name).eq(["West", "East"].map(Some)));
    assert_eq!(picture(&levels[1]), "@..");
}
