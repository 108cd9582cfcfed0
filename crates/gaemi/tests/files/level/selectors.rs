//! What a legend's selectors make of small maps.

use gaemi::format::Error;
use gaemi::format::level::{self, Contents, Legend, Unmatched};
use gaemi::level::{Direction, Link, Options, Tile, Verdict};

pub(super) fn read_all(name: &str, file: &str, legend: &str) -> Result<Vec<Contents>, Error> {
    level::read_with(name, &Legend::read(legend.as_bytes())?, |_| Ok(file.as_bytes()))
}

pub(super) fn read(file: &str, legend: &str) -> Result<Contents, Error> {
    let name = if file.starts_with('<') { "map.tmx" } else { "world.ldtk" };
    Ok(read_all(name, file, legend)?.remove(0))
}

pub(super) fn refusal(file: &str, legend: &str) -> String {
    read(file, legend).unwrap_err().to_string()
}

/// The symbol of the first thing on `cell`, or `&` for an end of a link, or an arrow, or its ground.
fn symbol(contents: &Contents, cell: [usize; 3]) -> char {
    let level = contents.level();
    let thing = level.tiles(cell).find(|tile| !matches!(tile, Tile::Wall | Tile::Floor));
    let is_link_end = level.links().iter().any(|link| [link.from(), link.to()].contains(&cell));
    match (thing, level.one_way(cell)) {
        (None, _) if is_link_end => '&',
        (None, Some(Direction::Left)) => '←',
        (None, Some(Direction::Right)) => '→',
        (None, Some(Direction::Up)) => '↑',
        (None, Some(Direction::Down)) => '↓',
        _ => contents.legend().symbol(thing.unwrap_or(level.tile(cell))).unwrap(),
    }
}

/// The rows of all floors, with a space between them.
pub(super) fn picture(contents: &Contents) -> String {
    let [floors, rows, columns] = contents.level().shape();
    let row = |index: usize| -> String {
        (0..columns).map(|column| symbol(contents, [index / rows, index % rows, column])).collect()
    };
    (0..floors * rows).map(row).collect::<Vec<_>>().join(" ")
}

pub(super) fn drawn(file: &str, legend: &str) -> String {
    picture(&read(file, legend).unwrap())
}

/// A map of 6 x 2 cells of 10 pixels, with a rock and a bush at the top left. Its objects start on
/// line 2, one a line.
fn map(objects: &[String]) -> String {
    let head = r#"<map orientation="orthogonal" width="6" height="2" tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="nature" tilewidth="10" tileheight="10" tilecount="2" columns="2">
        <tile id="0" type="BigRock"/>
        <tile id="1"><properties><property name="height" type="float" value="2.0"/></properties></tile>
        </tileset><group name="cellar"><layer name="ground" width="6" height="2">
        <data encoding="csv">1,2,0,0,0,0,0,0,0,0,0,0</data></layer></group><objectgroup name="things">"#;
    format!("{}\n{}</objectgroup></map>", head.replace('\n', ""), objects.join("\n"))
}

fn object(id: u32, class: &str, [x, y, width, height]: [i32; 4], inside: &str) -> String {
    let bounds = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
    format!(r#"<object id="{id}" type="{class}" {bounds}>{inside}</object>"#)
}

/// An object that fills a cell of the lower row.
fn on(column: i32, id: u32, class: &str, inside: &str) -> String {
    object(id, class, [10 * column, 10, 10, 10], inside)
}

fn property(name: &str, of_type: &str, value: impl ToString) -> String {
    let value = value.to_string();
    format!(
        r#"<properties><property name="{name}" type="{of_type}" value="{value}"/></properties>"#
    )
}

#[test]
fn every_field_selects_and_all_must_match() {
    let file = map(&[r#"<object id="1" name="old oak" x="55" y="15"/>"#.into()]);
    for (selector, expected) in [
        ("{ layer = 'ground' }", "##.... ......"),
        ("{ layer = 'cellar/*' }", "##.... ......"),
        ("{ layer = 'cell*' }", "...... ......"),
        ("{ class = 'B*g*k' }", "#..... ......"),
        ("{ class = 'BigR*Rock' }", "...... ......"),
        ("{ name = ['elm', '* oak'] }", "...... .....#"),
        ("{ tileset = 'nature', tile = 1 }", ".#.... ......"),
        ("{ with = { height = 2 } }", ".#.... ......"),
        ("{ class = 'BigRock', with = { height = 2 } }", "...... ......"),
        ("[{ tile = 0 }, { layer = 'things' }]", "#..... .....#"),
        ("{ at = [[3, 0], [2, 1], [9, 9]] }", "...#.. ..#..."),
        ("{ layer = 'ground', not = { tile = 0 } }", ".#.... ......"),
        ("{ not = [{ at = [1, 0] }, { layer = 'things' }] }", "#..... ......"),
        ("{ not = { not = { name = '*' } } }", "...... .....#"),
        ("{ layer = 'ground', at = [[1, 0], [2, 0]] }", ".#.... ......"),
    ] {
        assert_eq!(drawn(&file, &format!("wall = {selector}")), expected, "{selector}");
    }
}

#[test]
fn an_object_covers_centres_or_stands_on_its_own() {
    for (role, bounds, expected) in [
        ("wall", [15, 0, 20, 20], ".##... .##..."),
        ("wall", [16, 0, 8, 10], "..#... ......"),
        ("wall", [-50, 10, 70, 90], "...... ##...."),
        ("exit", [0, 0, 30, 10], ">>>... ......"),
        ("one-way.down", [0, 0, 30, 10], "↓↓↓... ......"),
        ("treasure", [0, 0, 30, 10], ".$.... ......"),
    ] {
        let file = map(&[object(1, "It", bounds, "")]);
        assert_eq!(drawn(&file, &format!("{role} = {{ class = 'It' }}")), expected, "{bounds:?}");
    }
    let pond = map(&[object(1, "It", [0, 0, 60, 40], "<ellipse/>")]);
    assert_eq!(drawn(&pond, "wall = { class = 'It' }"), ".####. ######");
}

#[test]
fn one_object_is_one_door_and_replaces_the_wall() {
    let file = map(&[
        object(1, "Wall", [20, 0, 20, 20], ""),
        object(2, "Door", [20, 10, 20, 10], ""),
        on(1, 3, "Key", ""),
        object(4, "Gem", [20, 0, 10, 10], ""),
    ]);
    let legend = "wall.class = 'Wall'\nstart.at = [0, 1]\nexit.at = [5, 1]\ntreasure.class = 'Gem'\n\
                  locks.a = { key.class = 'Key', door.class = 'Door', spent = true }";
    let contents = read(&file, legend).unwrap();
    assert_eq!(picture(&contents), "..$#.. @aAA.>");
    assert!(contents.level().tiles([0, 0, 2]).eq([Tile::Wall, Tile::Treasure]));
    let options = Options::new().spent(contents.legend().spent());
    assert_eq!(contents.level().check(&options).unwrap().verdict(), Verdict::Safe);

    assert_eq!(contents.describe([0, 1, 3], None).unwrap(), "`Door` (object 2) at x 20, y 10");
    assert_eq!(contents.describe([0, 1, 4], None).unwrap(), "at x 4, y 1");
    assert_eq!(contents.place([0, 1, 3]).unwrap().line(), 3);
}

#[test]
fn each_value_is_a_kind() {
    let file = map(&[
        on(0, 1, "Key", &property("n", "int", 10)),
        on(1, 2, "Door", &property("n", "string", 10)),
        on(2, 3, "Door", &property("n", "int", 2)),
        on(3, 4, "Door", &property("n", "string", "")),
    ]);
    let legend = "[locks.card]\nkey = { class = 'Key', kind = 'n' }\n\
                  door = { class = 'Door', kind = 'n' }\nspent = true\n[locks.cards]\nkey.class = 'No'";
    let contents = read(&file, legend).unwrap();
    assert_eq!(picture(&contents), "...... bBA...");
    let legend = contents.legend();
    let names: Vec<_> = legend.locks("card").map(|lock| legend.name(lock).unwrap()).collect();
    assert_eq!(names, ["card:2", "card:10"]);
    assert!(legend.spent().eq(legend.locks("card")));
}

#[test]
fn any_one_switch_opens_its_door() {
    let file = map(&[
        on(0, 1, "Lever", &property("to", "object", 4)),
        on(1, 2, "Lever", &property("to", "int", 4)),
        on(3, 4, "Gate", ""),
        on(4, 5, "Gate", ""),
    ]);
    let switches = "[locks.lever]\nkey = { class = 'Lever', opens = 'to' }\n";
    let contents = read(&file, switches).unwrap();
    assert_eq!(picture(&contents), "...... aa.A..");
    assert!(contents.legend().lock("lever:1").is_some());
    // The gate without a switch stays shut.
    assert_eq!(drawn(&file, &format!("{switches}door.class = 'Gate'")), "...... bb.BA.");
}

#[test]
fn a_switch_needs_a_target_and_a_door_its_kind() {
    let switch = "locks.lever.key = { class = 'It', opens = 'to' }";
    let door = "locks.card.door = { class = 'It', kind = 'colour' }";
    let pit = "links.pit = { from = { class = 'It', kind = 'to' }, forced = true }";
    for (legend, inside, expected) in [
        (switch, property("to", "object", 99), "refers to `99` in `to`"),
        (switch, property("to", "object", 0), "has no target in `to`"),
        (switch, String::new(), "has no target in `to`"),
        (door, property("color", "string", "red"), "has no field `colour`"),
        (pit, property("to", "object", 99), "refers to `99` in `to`"),
        (pit, property("to", "object", 0), "has no target in `to`"),
        (pit, property("to", "string", ""), "has no target in `to`"),
        (pit, property("to", "object", 1), "leads to itself"),
        (pit, String::new(), "has no field `to`"),
    ] {
        let message = refusal(&map(&[on(0, 1, "It", &inside)]), legend);
        assert!(
            message.starts_with("line 2: `It` (object 1)") && message.contains(expected),
            "{message}"
        );
    }
    let file = map(&[on(0, 1, "It", "")]);
    assert_eq!(drawn(&file, &format!("{door}\nlocks.plain.door.class = 'It'")), "...... A.....");
    assert_eq!(drawn(&file, "locks.card.door.kind = 'colour'"), "...... ......");
}

#[test]
fn floor_names_all_the_ground_and_a_bridge_takes_a_wall_away() {
    let file = map(&[
        object(1, "Grass", [0, 0, 30, 10], ""),
        on(0, 2, "Door", ""),
        on(1, 3, "Ledge", ""),
        object(4, "Ladder", [41, 0, 2, 20], ""),
        object(5, "Cliff", [40, 0, 20, 10], ""),
    ]);
    let legend = "wall.class = ['BigRock', 'Cliff']\nbridge.class = 'Ladder'\n\
                  locks.a.door.class = 'Door'\none-way.up.class = 'Ledge'\n";
    assert_eq!(drawn(&file, legend), "#....# A↑....");
    assert_eq!(drawn(&file, &format!("{legend}floor.class = 'Grass'")), "#..#.# A↑##.#");
}

#[test]
fn a_class_may_be_that_of_a_layer_or_of_its_group() {
    for name in ["ground", "cellar"] {
        let file = map(&[]).replace(&format!(r#""{name}""#), r#""it" class="Cliff""#);
        assert_eq!(drawn(&file, "wall.class = 'Cliff'"), "##.... ......");
    }
}

#[test]
fn things_inherit_the_properties_of_their_layer_and_its_groups() {
    let solid = |value| property("solid", "bool", value);
    let with = |file: &str, name: &str, value| {
        file.replace(&format!(r#""{name}">"#), &format!(r#""{name}">{}"#, solid(value)))
    };
    let legend = "wall.with.solid = true";
    let file = map(&[on(0, 1, "It", ""), on(1, 2, "It", &solid(false))]);
    assert_eq!(drawn(&with(&file, "things", true), legend), "...... #.....");
    let in_group = with(&file, "cellar", true);
    assert_eq!(drawn(&in_group, legend), "##.... ......");
    let overridden = in_group.replace("<data", &format!("{}<data", solid(false)));
    assert_eq!(drawn(&overridden, legend), "...... ......");
}

#[test]
fn a_thing_that_is_missed_only_by_case_or_space_is_refused() {
    let locked = "locks.a.door = { class = 'Gate', with.locked = true }";
    let right = on(0, 1, "Gate", &property("locked", "bool", true));
    for (legend, class, inside, found) in [
        ("locks.a.door.class = 'Gate'", "gate", String::new(), "gate"),
        ("wall.class = 'Gate'", "Gate ", String::new(), "Gate "),
        ("one-way.up.class = 'Ga*'", "GATE", String::new(), "GATE"),
        ("links.a.ends.kind = 'pair'", "Pad", property("Pair", "int", 1), "Pair"),
        (locked, "Gate", property("Locked", "bool", true), "Locked"),
        (locked, "Gate", property("locked", "string", "True"), "True"),
    ] {
        let message = refusal(&map(&[right.clone(), on(1, 2, class, &inside)]), legend);
        let expected = format!("(object 2) at x 10, y 10 has no role, since it has `{found}`");
        assert!(message.contains(&expected), "{message}");
    }
    let file = map(&[right, on(1, 2, "gate", "")]);
    for (legend, expected) in [
        ("wall = { class = 'Gate', not.class = 'gate' }", "...... #....."),
        ("wall = { class = 'Gate', not.at = [1, 1] }", "...... #....."),
        ("wall.class = 'Gate'\nexit.class = 'gate'", "...... #>...."),
        (locked, "...... A....."),
    ] {
        assert_eq!(drawn(&file, legend), expected, "{legend}");
    }
}

#[test]
fn an_exit_leaves_out_its_cells_in_a_wall_unless_it_has_no_others() {
    let file = map(&[object(1, "Goal", [0, 0, 10, 20], ""), object(2, "Door", [0, 0, 10, 10], "")]);
    for (rules, expected) in [
        ("wall.at = [0, 0]", "#..... >....."),
        ("wall.at = [[0, 0], [0, 1]]", ">..... >....."),
        ("wall.at = [[0, 0], [0, 1]]\nlocks.a.door.class = 'Door'", "A..... #....."),
    ] {
        let contents = read(&file, &format!("exit.class = 'Goal'\n{rules}")).unwrap();
        assert_eq!(picture(&contents), expected, "{rules}");
        let has_exit = contents.level().tiles([0, 0, 0]).any(|tile| tile == Tile::Exit);
        assert_eq!(has_exit, !expected.starts_with('#'), "{rules}");
    }
}

#[test]
fn a_link_that_starts_or_lands_in_a_wall_gets_a_warning() {
    let file = map(&[on(0, 1, "Pad", &property("to", "object", 2)), on(4, 2, "Spot", "")]);
    for (rules, named) in [
        ("wall.at = [0, 1]", Some("`Pad`")),
        ("wall.at = [4, 1]", Some("`Spot`")),
        ("wall.at = [4, 1]\nbridge.class = 'Spot'", None),
        ("wall.at = [4, 1]\nlocks.a.door.class = 'Spot'", None),
    ] {
        let legend = format!("links.a.from = {{ class = 'Pad', kind = 'to' }}\n{rules}");
        let contents = read(&file, &legend).unwrap();
        assert_eq!(contents.warnings().len(), named.iter().count(), "{rules}");
        for (warning, name) in contents.warnings().iter().zip(named) {
            let message = warning.message();
            assert!(message.starts_with(name) && message.contains("`bridge`"), "{message}");
        }
    }
}

#[test]
fn objects_without_a_role_are_counted_by_class() {
    let lever = on(0, 1, "Lever", &property("to", "object", 2));
    let file = map(&[lever, on(1, 2, "Gate", ""), on(2, 3, "Crate", ""), on(3, 4, "Crate", "")]);
    let contents = read(&file, "locks.lever.key = { class = 'Lever', opens = 'to' }").unwrap();
    assert_eq!(contents.ignored(), &[("Crate".to_owned(), 2)].into());
}

#[test]
fn links_pair_by_value_or_by_reference() {
    let link = |from, to| Link::new([0, 1, from], [0, 1, to]);
    let links = |file: &str, legend| read(file, legend).unwrap().level().links().to_vec();
    let ends = "links.pad.ends = { class = 'Pad', kind = 'p' }";

    let pad = |column, value| on(column, column as u32 + 1, "Pad", &property("p", "string", value));
    let file = map(&[pad(0, "x"), pad(1, "y"), pad(2, "x"), pad(3, "y")]);
    assert_eq!(links(&file, ends), [link(0, 2), link(1, 3), link(2, 0), link(3, 1)]);
    let expected =
        "line 3: `Pad` (object 2) at x 10, y 10: this is the only end of the link `pad:y`";
    assert!(refusal(&map(&[pad(0, "x"), pad(1, "y"), pad(2, "x")]), ends).starts_with(expected));

    let file = map(&[on(0, 1, "Pad", &property("p", "object", 2)), on(4, 2, "Spot", "")]);
    assert_eq!(links(&file, ends), [link(0, 4), link(4, 0)]);
    assert_eq!(links(&file, "links.pad.from = { class = 'Pad', kind = 'p' }"), [link(0, 4)]);
}

#[test]
fn two_doors_keys_or_links_on_a_cell_are_refused() {
    let file = map(&[on(0, 1, "It", ""), on(0, 2, "It", "")]);
    for (role, noun) in [("locks.a.door", "door"), ("locks.a.key", "key"), ("links.a.ends", "link")]
    {
        let expected = format!(
            "line 3: `It` (object 2) at x 0, y 10 shares a cell with `It` (object 1) at x 0, y 10; \
             expected one {noun} on a cell"
        );
        assert_eq!(refusal(&file, &format!("{role}.class = 'It'")), expected);
    }
    let file = map(&[on(0, 1, "It", "")]);
    assert!(
        refusal(&file, "locks.a.key.class = 'It'\nlocks.b.key.class = 'It'").contains("two keys")
    );
    assert_eq!(drawn(&file, "locks.a.key = [{ class = 'It' }, { class = 'I*' }]"), "...... a.....");
}

#[test]
fn a_thing_outside_the_map_is_never_lost_in_silence() {
    let file = map(&[on(9, 1, "It", "")]);
    let contents = read(&file, "locks.a.door.class = 'It'").unwrap();
    assert!(contents.warnings()[0].message().contains("outside the map"));
    for legend in ["start.class = 'It'", "treasure.class = 'It'", "treasure.at = [[0, 0], [9, 9]]"]
    {
        assert!(refusal(&file, legend).contains("outside the map"), "{legend}");
    }
}

#[test]
fn sixty_four_kinds_have_symbols_and_more_are_refused() {
    let keys = |count: i32| {
        let key =
            |n: i32| object(n as u32 + 1, "Key", [10 * n, 0, 10, 10], &property("n", "int", n));
        let file = map(&(0..count).map(key).collect::<Vec<_>>());
        let csv = vec!["0"; 140].join(",");
        file.replace(r#"width="6""#, r#"width="70""#).replace("1,2,0,0,0,0,0,0,0,0,0,0", &csv)
    };
    let legend = "locks.card.key = { class = 'Key', kind = 'n' }";
    let contents = read(&keys(64), legend).unwrap();
    let own = contents.legend();
    let tiles = own.locks("card").flat_map(|lock| [Tile::Key(lock), Tile::Door(lock)]);
    let symbols: std::collections::HashSet<_> = tiles.filter_map(|tile| own.symbol(tile)).collect();
    assert_eq!(symbols.len(), 128);
    assert!(refusal(&keys(65), legend).contains("65 kinds of lock; expected at most 64"));
}

#[test]
fn without_selectors_the_error_lists_what_the_file_has() {
    let file = map(&[on(0, 1, "Door", "")]);
    let error = level::read_with("a.tmx", &Legend::default(), |_| Ok(file.as_bytes())).unwrap_err();
    let expected = "the layers `ground`, `things`; the classes `BigRock`, `Door`";
    assert!(error.message().contains(expected), "{error}");
    assert!(refusal(&file, "wall = '#'\nexit.class = 'Door'").contains("only symbols for wall"));
}

#[test]
fn a_selector_that_matches_in_no_level_gets_a_warning() {
    let rules = "start.class = 'Hero'\nwall.layer = 'Grund'\nexit.with.hieght = 2\n\
                 treasure = { class = 'Hero', layer = 'ground' }\nstairs.tile = 7";
    let mut unmatched = Unmatched::new(&Legend::read(rules.as_bytes()).unwrap());
    for file in [map(&[]), map(&[on(0, 1, "Hero", "")])] {
        unmatched.add(&read(&file, rules).unwrap());
    }
    let expected = [
        (2, "no layer is named `Grund`; did you mean `ground`?"),
        (3, "nothing has the property `hieght`; did you mean `height`?"),
        (4, "no one tile or object in a map meets all of it"),
        (5, "nothing shows the tile `7`; found `0`, `1`"),
    ];
    let warnings = unmatched.warnings();
    assert_eq!(warnings.len(), expected.len());
    for (warning, (line, reason)) in warnings.iter().zip(expected) {
        assert_eq!(warning.place().unwrap().line(), line);
        assert!(warning.message().ends_with(reason), "{warning}");
    }
}

#[test]
fn a_legend_that_misses_the_walls_or_misspells_a_name_is_refused() {
    let things = [("KeyA", 1), ("Gate", 2), ("Crate", 3)];
    let file =
        map(&things
            .map(|(class, id)| on(id, id as u32, class, &property("colour", "string", "red"))));
    let unused_rock = file.replace(">1,2,", ">0,2,");
    for (file, rules, expected) in [
        (&file, "wall.class = 'Boulder'", Some("nothing has the class `Boulder`")),
        (&file, "floor.layer = 'sand'", Some("no layer is named `sand`")),
        (&file, "wall = { class = 'Gate', layer = 'ground' }", Some("meets all of it")),
        (&file, "exit.class = 'gat*'", Some("did you mean `Gate`?")),
        (&file, "wall.class = ['BigRock', 'Crates']", Some("did you mean `Crate`?")),
        (&file, "wall = { layer = 'things', not.class = 'Gaet' }", Some("did you mean `Gate`?")),
        (&file, "exit.with.colour = 'Red'", Some("did you mean `red`?")),
        (&file, "locks.a.key = { class = 'KeyA', kind = 'color' }", Some("did you mean `colour`?")),
        (&file, "exit.class = 'Gate'\nlocks.a.door.class = 'Gat'", Some("did you mean `Gate`?")),
        (&file, "locks.a.key.class = 'KeyA'\nlocks.b.key.class = 'KeyB'", None),
        (&file, "exit = { class = 'Grate', not.class = ['Crate', 'Gate'] }", None),
        (&file, "treasure.class = 'Diamond'", None),
        (&unused_rock, "wall.class = 'BigRock'", None),
    ] {
        let mut unmatched = Unmatched::new(&Legend::read(rules.as_bytes()).unwrap());
        unmatched.add(&read(file, rules).unwrap());
        match (unmatched.check(), expected) {
            (Err(error), Some(words)) => assert!(error.message().contains(words), "{error}"),
            (result, _) => assert_eq!(result.is_ok(), expected.is_none(), "{rules}: {result:?}"),
        }
    }
}

#[test]
fn a_note_in_the_margin_of_an_infinite_map_opens_no_way() {
    let things = [
        on(0, 1, "S", ""),
        on(1, 2, "W", ""),
        on(2, 3, "E", ""),
        object(4, "Note", [0, -30, 10, 10], ""),
    ];
    let head = r#"<map orientation="orthogonal" infinite="1" width="6" height="2" tilewidth="10" tileheight="10">"#;
    let file =
        format!(r#"{head}<objectgroup name="things">{}</objectgroup></map>"#, things.concat());
    let contents =
        read(&file, "start = { class = 'S' }\nwall = { class = 'W' }\nexit = { class = 'E' }");
    assert_eq!(
        contents.unwrap().level().check(&Options::new()).unwrap().verdict(),
        Verdict::Unwinnable
    );
}
