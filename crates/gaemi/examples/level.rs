//! Builds a level in memory, and asks what a player can reach.

use gaemi::level::{Level, Lock, Options, Tile};

const ROWS: [&[u8; 9]; 3] = [b"@.A.$.B.$", b".########", b"...a....."];

fn main() -> Result<(), gaemi::Error> {
    let level = Level::from_fn([1, 3, 9], |[_, row, column]| {
        let symbol = char::from(ROWS[row][column]);
        match (symbol, Lock::from_letter(symbol)) {
            ('a'..='z', Some(lock)) => Tile::Key(lock),
            (_, Some(lock)) => Tile::Door(lock),
            ('@', _) => Tile::Start,
            ('$', _) => Tile::Treasure,
            ('#', _) => Tile::Wall,
            _ => Tile::Floor,
        }
    })?;
    for cell in level.reach(&Options::new())?.missed() {
        println!("the treasure at {cell:?} is out of reach");
    }
    Ok(())
}
