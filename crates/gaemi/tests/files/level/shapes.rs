//! The cells that turned, thin and large things cover, and where an arrow points.

use gaemi::level::{Direction, Link};
use gaemi_testkit::for_seeds;

use super::reading::{drawn, read, refused};
use super::tiled::{map, objects, saved, tileset};

const WALLS: &str = "wall = { class = 'wall' }";

fn layer(attributes: &str, gids: &str) -> String {
    format!(
        r#"<layer width="4" height="3" {attributes}><data encoding="csv">{gids}</data></layer>"#
    )
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(saved(name)).unwrap()
}

#[test]
fn turned_shapes_and_large_tiles_cover_what_tiled_paints() {
    for name in ["turned-orthogonal", "turned-isometric"] {
        let painted = text_of(&format!("{name}.txt"));
        for ending in ["tmx", "tmj"] {
            let files = [("map.tmx", text_of(&format!("{name}.{ending}")))];
            let rows = drawn(&files, "wall.layer = ['large', 'shapes']");
            let mut cells =
                rows.concat().into_bytes().into_iter().zip(painted.replace('\n', "").into_bytes());
            assert!(cells.all(|(ours, tileds)| ours == tileds || tileds == b'?'), "{rows:#?}");
        }
    }
}

#[test]
fn a_tile_collides_if_a_shape_is_over_its_centre() {
    for name in ["collisions.tsx", "collisions.tsj"] {
        let tiles = format!(r#"<tileset firstgid="1" source="{name}"/>"#);
        let [user] = map(&(tiles + &layer("", "1,2,3,4,0,0,0,0,0,0,0,0")));
        let files = [user, (name, text_of(name))];
        assert_eq!(drawn(&files, "wall.collides = true")[0], ".##.");
        assert_eq!(drawn(&files, "wall.collides = false")[0], "#..#");
    }
}

#[test]
fn a_thin_object_bars_its_whole_length() {
    for shape in [
        r#"x="17" y="0" width="4" height="48">"#,
        r#"x="21" y="0" width="48" height="4" rotation="90">"#,
        r#"x="17" y="0"><polyline points="0,0 2,48"/>"#,
        r#"x="17" y="0" width="4" height="48"><ellipse/>"#,
        r#"x="17" y="0" width="4" height="48"><capsule/>"#,
    ] {
        let files = map(&objects(&format!(r#"<object type="wall" {shape}</object>"#)));
        assert_eq!(drawn(&files, WALLS), [".#.."; 3], "{shape}");
        assert_eq!(drawn(&files, "locks.a.door.class = 'wall'"), [".D.."; 3], "{shape}");
        let level = read(&files, "one-way.left.class = 'wall'").unwrap().remove(0).into_level();
        assert!((0..3).all(|row| level.one_way([0, row, 1]).is_some()), "{shape}");
    }
}

#[test]
fn no_step_crosses_a_fence_at_any_angle() {
    for_seeds(300, |rng| {
        let (x, y) = (rng.f64() * 32.0 + 64.0, rng.f64() * 32.0 + 64.0);
        let (degrees, width) = (rng.u32(..24) * 15 + rng.u32(..2) * rng.u32(..15), rng.u32(..30));
        let points = match rng.bool() {
            true => r#"<polyline points="-300,0 300,0"/>"#.to_owned(),
            false => format!(r#"<polygon points="-300,0 300,0 300,{width} -300,{width}"/>"#),
        };
        let fence = format!(
            r#"<object type="wall" x="{x}" y="{y}" rotation="{degrees}">{points}</object>"#
        );
        let [(name, text)] = map(&objects(&fence));
        let text = text.replace(r#"width="4" height="3""#, r#"width="10" height="10""#);
        let rows = drawn(&[(name, text)], WALLS);

        let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
        let side = |[row, column]: [usize; 2]| {
            (16.0 * row as f64 + 8.0 - y) * cosine < (16.0 * column as f64 + 8.0 - x) * sine
        };
        let is_open = |[row, column]: [usize; 2]| rows[row].as_bytes()[column] == b'.';
        for (row, column) in (1..8).flat_map(|row| (2..8).map(move |column| (row, column))) {
            let here = [row, column];
            for next in
                [[row, column + 1], [row + 1, column - 1], [row + 1, column], [row + 1, column + 1]]
            {
                assert!(!is_open(here) || !is_open(next) || side(here) == side(next), "{rows:#?}");
            }
        }
    });
}

#[test]
fn an_arrow_points_the_way_that_it_is_flipped_or_turned() {
    let direction = |inside: String| {
        let levels = read(&map(&(tileset("", "") + &inside)), "one-way.right.class = 'wall'");
        levels.unwrap()[0].level().one_way([0, 1, 1]).unwrap()
    };
    use Direction::{Down, Left, Right, Up};
    // The bits are, from the lowest: along the diagonal, down, and across.
    for (flips, expected) in (0_u32..).zip([Right, Down, Right, Up, Left, Down, Left, Up]) {
        let gid = 1 + (flips << 29);
        assert_eq!(direction(layer("", &format!("0,0,0,0,0,{gid},0,0,0,0,0,0"))), expected);
    }
    let turned = |gid: u32, degrees: i32| {
        objects(&format!(r#"<object gid="{gid}" x="16" y="16" rotation="{degrees}"/>"#))
    };
    assert_eq!(direction(turned(1, 90)), Down);
    assert_eq!(direction(turned(1 + (1 << 31), 90)), Up);
    refused(&map(&(tileset("", "") + &turned(1, 45))), "one-way.up.tile = 0", "to a diagonal");
}

#[test]
fn an_offset_of_half_a_cell_moves_nothing_to_another_cell() {
    let legend = "wall.class = 'wall'\nstart.class = 'hero'\nlocks.a.door.class = 'gate'";
    let things = r#"<object type="hero" x="16" y="16" width="16" height="16"/>
        <object type="gate" x="32" y="16" width="16" height="16"/>"#;
    for of_walls in [-8, 0, 8] {
        for of_things in [0, of_walls, if of_walls == 0 { 8 } else { 0 }] {
            let offset = |pixels| format!(r#"offsetx="{pixels}" offsety="{pixels}""#);
            let walls = layer(&offset(of_walls), "1,1,1,1,1,0,0,0,1,1,1,1");
            let things = format!("<objectgroup {}>{things}</objectgroup>", offset(of_things));
            let rows = drawn(&map(&(tileset("", "") + &walls + &things)), legend);
            assert_eq!(rows, ["####", "#@D.", "####"], "{of_walls}, {of_things}");
        }
    }
}

#[test]
fn an_oblique_map_is_its_grid() {
    // On the screen, a row further down is also a cell further right.
    let inside = tileset("", "")
        + &layer(r#"offsetx="16" offsety="16""#, "1,0,0,0,0,0,0,0,0,0,0,0")
        + &objects(r#"<object type="wall" x="32" y="0" width="32" height="16"/>"#);
    let [(name, text)] = map(&inside);
    let files = [(name, text.replace(r#""orthogonal""#, r#""oblique" skewx="16""#))];
    assert_eq!(drawn(&files, WALLS), ["..##", "#...", "...."]);
}

#[test]
fn a_door_with_a_size_covers_the_cells_around_its_own() {
    let legend = "locks.a.door = { class = 'gate', size = [3, 1] }";
    let gate = |rest| map(&objects(&format!(r#"<object type="gate" x="24" y="24" {rest}/>"#)));
    assert_eq!(drawn(&gate(""), legend), ["....", "DDD.", "...."]);
    assert_eq!(drawn(&gate(r#"rotation="90""#), legend), [".D.."; 3]);
}

#[test]
fn a_wide_link_leads_away_from_all_its_cells() {
    let pit = r#"<object type="pit" x="16" y="0" width="16" height="48"/>"#;
    let legend = "links.pit = { from.class = 'pit', to.at = [0, 0], forced = true }";
    let expected = [0, 1, 2].map(|row| Link::new([0, row, 1], [0, 0, 0]).forced(true));
    assert_eq!(read(&map(&objects(pit)), legend).unwrap()[0].level().links(), expected);
}
