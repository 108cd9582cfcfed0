//! Levels drawn as text, under legends with every rule.

use gaemi::format::level::{self, Contents, Legend};
use gaemi::format::{Error, ErrorKind};
use gaemi::level::{Direction, Link, Options, Tile, Verdict};

const BASICS: &str = "wall = '#b'\nfloor = '.'\nstart = '@'\nexit = '>E'\n";

fn read(text: &str, rules: &str) -> Result<Contents, Error> {
    level::read(text.as_bytes(), &Legend::read(format!("{rules}\n").as_bytes())?)
}

/// `rules` follow four lines of basics.
fn with_basics(text: &str, rules: &str) -> Result<Contents, Error> {
    read(text, &format!("{BASICS}{rules}"))
}

fn verdict(text: &str, rules: &str) -> Verdict {
    let contents = with_basics(text, rules).unwrap();
    let options = Options::new().spent(contents.legend().spent());
    contents.level().check(&options).unwrap().verdict()
}

#[test]
fn an_exit_that_is_a_door_needs_its_keys() {
    let rules = "[locks.gem]\nkey = 'g'\ndoor = 'E'\nneed = 2";
    assert_eq!(verdict("gg@E", rules), Verdict::Safe);
    assert_eq!(verdict(".g@E", rules), Verdict::Unwinnable);
}

#[test]
fn a_wide_door_takes_one_key() {
    let rules = "[locks.red]\nkey = 'r'\ndoor = 'R'\nspent = true\n";
    assert_eq!(verdict("r@RR>", rules), Verdict::Unwinnable);
    assert_eq!(verdict("r@RR>", &format!("{rules}wide = true")), Verdict::Safe);
}

#[test]
fn a_button_is_a_wall_that_is_pressed_from_beside() {
    let rules = "[locks.gate]\nkey = 'b'\ndoor = 'B'\nbeside = true";
    assert_eq!(verdict("b@B>", rules), Verdict::Safe);
    assert_eq!(verdict("@b>", rules), Verdict::Unwinnable);
}

#[test]
fn one_way_cells_and_links_lie_on_floor() {
    let rules = "[one-way]\nleft = '←'\n[links.blue]\nends = '1'\n\
                 [links.pit]\nfrom = 'o'\nto = 'x'\nforced = true";
    let contents = with_basics("@←1o\nx1o>", rules).unwrap();
    let level = contents.level();
    assert_eq!(level.tile([0, 0, 1]), Tile::Floor);
    assert_eq!(level.one_way([0, 0, 1]), Some(Direction::Left));
    let expected = [
        Link::new([0, 0, 2], [0, 1, 1]),
        Link::new([0, 0, 3], [0, 1, 0]).forced(true),
        Link::new([0, 1, 1], [0, 0, 2]),
        Link::new([0, 1, 2], [0, 1, 0]).forced(true),
    ];
    assert_eq!(level.links(), expected);
}

#[test]
fn a_link_may_be_absent_or_join_floors() {
    let rules = "[links.ladder]\nends = 'H'";
    assert_eq!(verdict("@>", rules), Verdict::Safe);
    assert_eq!(verdict("@H\n\nH>", rules), Verdict::Safe);
    let error = with_basics("@HH\n\n.>", rules).unwrap_err();
    assert!(error.to_string().starts_with("line 3: an empty line starts a new floor"), "{error}");
}

#[test]
fn a_symbol_that_stands_for_one_thing_is_preferred() {
    let rules = "exit = 'E>'\none-way.up = '^'\nlocks.a.door = 'E'";
    let legend = Legend::read(rules.as_bytes()).unwrap();
    assert_eq!(legend.symbol(Tile::Exit), Some('>'));
    assert_eq!(legend.symbol(Tile::Door(legend.lock("a").unwrap())), Some('E'));
    assert_eq!(legend.symbol(Tile::Floor), None);
}

#[test]
fn a_link_with_the_wrong_number_of_ends_is_refused_at_one_of_them() {
    let rules = "[links.blue]\nends = '1'\n[links.pit]\nfrom = 'o'\nto = 'x'";
    for (text, column, expected) in [
        ("@1>", 2, "the only end of the link `blue`"),
        ("@111>", 4, "a third end of the link `blue`"),
        ("@.o>", 3, "lacks its `to`"),
        ("xox@>", 3, "a second `to` of the link `pit`"),
    ] {
        let error = with_basics(text, rules).unwrap_err();
        assert!(error.message().contains(expected), "{error}");
        assert_eq!(error.place().unwrap().column(), column, "{error}");
    }
}

#[test]
fn a_bad_legend_is_refused_at_its_line() {
    for (rules, line, expected) in [
        ("[locks.a]\nkey = 'b'", 6, "or `beside = true`"),
        ("[locks.a]\nkey = '>'", 6, "`>` is both exit and the key of `a`"),
        ("[locks.a]\nneed = 0", 6, "not a number of keys"),
        ("[locks.a]\nwide = 1", 6, "not a boolean"),
        ("[one-way]\nnorth = '^'", 6, "`north` means nothing here"),
        ("[one-way]\nup = '^'\ndown = '^'", 7, "one direction"),
        ("[one-way]\nup = '#'", 6, "both wall and one-way up"),
        ("[links.a]\nfrom = 'o'", 5, "a `from` but no `to`"),
        ("[links.a]\nto = 'o'", 5, "a `to` but no `from`"),
        ("[links.a]\nforced = true", 5, "joins nothing"),
        ("[links.a]\nends = '1'\n[links.b]\nends = '1'", 8, "`1` is both"),
        ("treasure = {}", 5, "would pick everything"),
        ("treasure = { type = 'Gem' }", 5, "`type` means nothing here"),
        ("treasure = { class = [] }", 5, "an empty list"),
        ("treasure = { at = [1] }", 5, "not a cell"),
        ("treasure = { kind = 'colour' }", 5, "has no kinds"),
        ("treasure = { not = 'Gem' }", 5, "not a selector"),
        ("treasure = { not = { kind = 'x' } }", 5, "`kind` means nothing here"),
        ("treasure = { collides = 1 }", 5, "not a boolean"),
        ("treasure = { class = 'Gem', size = [1, 1] }", 5, "only a door takes a size"),
        ("locks.a.door = { class = 'Gate', size = [0, 1] }", 5, "not a size"),
        ("locks.a.door = { opens = 'x' }", 5, "only a key opens"),
        ("locks.a.key = { opens = 'x', kind = 'y' }", 5, "both `kind` and `opens`"),
    ] {
        let error = with_basics("@>", rules).unwrap_err();
        assert!(error.message().contains(expected), "{error}");
        assert_eq!(error.place().unwrap().line(), line, "{error}");
    }
}

#[test]
fn at_picks_a_column_and_a_row_of_a_text() {
    assert_eq!(verdict("@#>", "bridge.at = [1, 0]"), Verdict::Safe);
    assert_eq!(verdict("@=>", "bridge = '='"), Verdict::Safe);
    assert_eq!(verdict("@.>\n...", "locks.a.door.at = [1, 0]"), Verdict::Safe);
    let wide = "locks.a.door = { at = [1, 0], size = [1, 2] }";
    assert_eq!(verdict("@.>\n...", wide), Verdict::Unwinnable);
    let error = with_basics("@>", "treasure.at = [0, 1]").unwrap_err();
    assert!(error.message().contains("has treasure at x 0, y 1"), "{error}");
}

#[test]
fn a_text_needs_symbols_for_every_role() {
    let error = read("@>", "start = '@'\nexit = { class = 'Exit' }").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadOption);
    assert!(error.message().contains("only selectors for exit"), "{error}");

    let contents = read("@>", "start = '@'\nexit = ['>', { class = 'Exit' }]").unwrap();
    assert_eq!(contents.level().tile([0, 0, 1]), Tile::Exit);
}
