//! Maps of the keys problem.

use fastrand::Rng;
use gaemi::format::keys;
use gaemi_draw::{Figure, contest, search};

use super::symbols::{FLOOR, Symbols};
use super::{Case, runs, side};
use crate::answers;
use crate::failure::Failure;

const WALL: u8 = b'*';

#[derive(Clone)]
pub(crate) struct Vault {
    map: Symbols,
    held: Vec<u8>,
}

fn is_thing(symbol: u8) -> bool {
    symbol != WALL && symbol != FLOOR
}

fn is_on_border(map: &Symbols, index: usize) -> bool {
    let [_, row, column] = map.cell(index);
    row == 0 || column == 0 || row + 1 == map.shape[1] || column + 1 == map.shape[2]
}

/// `inner` with a wall around it, which has one gap beside the cell `entry`.
fn walled(inner: &Symbols, entry: usize) -> Symbols {
    let [_, rows, columns] = inner.shape;
    let mut map = Symbols {
        shape: [1, rows + 2, columns + 2],
        cells: vec![WALL; (rows + 2) * (columns + 2)],
    };
    for (row, cells) in inner.cells.chunks(columns).enumerate() {
        map.cells[(row + 1) * (columns + 2) + 1..][..columns].copy_from_slice(cells);
    }
    let [_, row, column] = inner.cell(entry);
    let gap = map
        .around([0, row + 1, column + 1], 1)
        .map(|cell| map.index(cell))
        .find(|&index| is_on_border(&map, index));
    gap.inspect(|&index| map.cells[index] = FLOOR);
    map
}

/// Closets that open to the outside, each with the key to the next, in any order.
fn closets(rng: &mut Rng, shape: [usize; 3], letters: &[u8]) -> Symbols {
    let mut map = Symbols::noise(rng, shape, WALL, 1.0);
    let [_, rows, columns] = shape;
    // A door on the border, and the cell behind it.
    let mut closets: Vec<_> =
        (1..columns - 1).step_by(2).map(|column| [column, columns + column]).collect();
    if rows >= 5 {
        closets.extend(
            (1..columns - 1)
                .step_by(2)
                .map(|column| [1, 2].map(|up| (rows - up) * columns + column)),
        );
    }
    rng.shuffle(&mut closets);
    closets.truncate(letters.len());
    map.cells[0] = letters[0];
    for (nth, &[door, inside]) in closets.iter().enumerate() {
        map.cells[door] = letters[nth].to_ascii_uppercase();
        map.cells[inside] = if nth + 1 < closets.len() { letters[nth + 1] } else { b'$' };
    }
    map
}

impl Case for Vault {
    const SIZES: [usize; 2] = [2, 100];
    const MOST_CASES: Option<usize> = Some(100);
    const MOST_TRIED: usize = 100;

    fn generate(rng: &mut Rng, size: usize) -> (Self, &'static str) {
        let shape @ [_, rows, columns] = [1, side(rng, 2, size), side(rng, 2, size)];
        // Cases that share a few letters show keys that are left over. The two ends show slips by one.
        let mut alphabet: Vec<_> = (b'a'..=b'z').collect();
        rng.shuffle(&mut alphabet);
        let letters = [&b"az"[..], b"abz", &alphabet[..5], &alphabet][rng.usize(..4)];
        let thing = |rng: &mut Rng| {
            let key = letters[rng.usize(..letters.len())];
            [key, key ^ 0x20, key ^ 0x20, b'$', b'$'][rng.usize(..5)]
        };
        let furnish = |rng: &mut Rng, mut map: Symbols, share: f64| {
            let open = map.cells.iter_mut().filter(|cell| **cell == FLOOR);
            open.for_each(|cell| *cell = if rng.f64() < share { thing(rng) } else { FLOOR });
            map
        };
        let (inner, walls, share) = (
            [1, rows - 2, columns - 2],
            [0.0, 0.3, 0.5][rng.usize(..3)],
            [0.1, 0.4, 0.9][rng.usize(..3)],
        );
        let mut noise = Symbols::noise(rng, shape, WALL, walls);
        let (map, aim) = match rng.u8(if rows.min(columns) > 2 { 0..7 } else { 0..3 }) {
            0 => (furnish(rng, noise, share), "random maps"),
            1 => {
                for index in 0..noise.cells.len() {
                    noise.cells[index] =
                        if is_on_border(&noise, index) { thing(rng) } else { noise.cells[index] };
                }
                (furnish(rng, noise, share / 4.0), "things on the border and in corners")
            }
            2 => {
                let key = |rng: &mut Rng| {
                    [letters[0], letters[0], letters[0] ^ 0x20, b'$'][rng.usize(..4)]
                };
                noise
                    .cells
                    .iter_mut()
                    .filter(|cell| **cell == FLOOR)
                    .for_each(|cell| *cell = key(rng));
                (noise, "many copies of one key")
            }
            3 => (
                closets(rng, shape, &alphabet),
                "leaving and re-entering, for doors met before their key",
            ),
            4 => {
                let (mut map, path) = Symbols::corridor(rng, inner, WALL);
                let chain = alphabet.iter().flat_map(|&key| [key, key ^ 0x20]).take(path.len() - 1);
                let gap = (path.len() / 53).max(1);
                path.iter()
                    .step_by(gap)
                    .zip(chain)
                    .for_each(|(&index, symbol)| map.cells[index] = symbol);
                map.cells[path[path.len() - 1]] = b'$';
                (walled(&map, path[0]), "long chains")
            }
            5 => {
                let (maze, _) = Symbols::maze(rng, inner, WALL);
                (walled(&furnish(rng, maze, share / 2.0), 0), "mazes with one way in")
            }
            _ => {
                let hall = Symbols::noise(rng, inner, WALL, walls);
                let mut map = walled(&furnish(rng, hall, share), 0);
                map.cells[1] = [WALL, letters[0] ^ 0x20, letters[0] ^ 0x20][rng.usize(..3)];
                (map, "a wall all round, with one door or none")
            }
        };
        let share = [0.0, 0.0, 0.4, 1.0][rng.usize(..4)];
        (Self { map, held: letters.iter().copied().filter(|_| rng.f64() < share).collect() }, aim)
    }

    fn frame(count: usize) -> [String; 2] {
        [format!("{count}\n"), String::new()]
    }

    fn text(&self) -> String {
        let held =
            if self.held.is_empty() { "0".into() } else { String::from_utf8_lossy(&self.held) };
        format!("{} {}\n{}{held}\n", self.map.shape[1], self.map.shape[2], self.map.text(""))
    }

    fn answers(file: &str) -> Result<String, Failure> {
        let answer = |case: Result<keys::Case, _>| {
            let case = case.map_err(Failure::new)?;
            Ok(format!("{}\n", answers::keys_line(&case)?))
        };
        keys::read(file.as_bytes()).map(answer).collect()
    }

    fn figure(file: &str, nth: usize) -> Option<Figure> {
        let case = keys::read(file.as_bytes()).nth(nth)?.ok()?;
        Some(contest::keys_figure(nth + 1, &case, &search::keys(&case).ok()?))
    }

    fn simpler(&self) -> impl Iterator<Item = Self> {
        let map = &self.map;
        // Doors and keys go in pairs, so both of a letter are also tried at once.
        let unlettered = (b'a'..=b'z').filter(|key| map.cells.contains(key)).map(|key| {
            let cells =
                map.cells.iter().map(|&symbol| if symbol | 0x20 == key { FLOOR } else { symbol });
            Symbols { shape: map.shape, cells: cells.collect() }
        });
        let plainer =
            map.plainer(is_thing, WALL).chain(map.plainer(|symbol| symbol != FLOOR, FLOOR));
        let maps = map.smaller(2, is_thing).chain(unlettered).chain(plainer);
        let fewer_keys = runs(self.held.len()).map(|run| Self {
            map: map.clone(),
            held: [&self.held[..run.start], &self.held[run.end..]].concat(),
        });
        maps.map(|map| Self { map, held: self.held.clone() }).chain(fewer_keys)
    }
}
