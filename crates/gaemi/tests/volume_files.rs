//! Every volume format gives the cells that were saved, and a damaged file gives an error.

#![cfg(all(feature = "npy", feature = "tiff"))]

use std::error::Error as _;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use gaemi::format::volume::{Contents, Dtype, Open, Options, queries, read};
use gaemi::format::{ErrorKind, level};
use gaemi::volume::Volume;
use gaemi_testkit::{Grid, Rng, for_seeds};
use tiff::encoder::{Compression, TiffEncoder, colortype};

fn load(bytes: &[u8], options: &Options) -> Contents {
    read(Cursor::new(bytes), options).unwrap()
}

fn refusal(bytes: &[u8], options: &Options) -> String {
    read(Cursor::new(bytes), options).unwrap_err().to_string()
}

fn open(values: &str) -> Options {
    Options::new().open(values.parse().unwrap())
}

#[track_caller]
fn assert_holds(bytes: &[u8], options: &Options, grid: &Grid) {
    let expected = Volume::from_fn(grid.shape, |cell| grid.is_open(cell)).unwrap();
    assert_eq!(load(bytes, options).volume(), &expected);
}

fn bytes_of(grid: &Grid) -> Vec<u8> {
    grid.open.iter().map(|&open| open.into()).collect()
}

fn npy(dtype: &str, is_fortran: bool, shape: &[usize], samples: &[u8]) -> Vec<u8> {
    let sides: String = shape.iter().map(|side| format!("{side}, ")).collect();
    let order = if is_fortran { "True" } else { "False" };
    let text = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({sides}), }}\n");
    npy_with_header(&text, samples)
}

fn npy_with_header(text: &str, samples: &[u8]) -> Vec<u8> {
    [b"\x93NUMPY\x01\x00", &(text.len() as u16).to_le_bytes()[..], text.as_bytes(), samples]
        .concat()
}

fn npz(arrays: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in arrays {
        archive
            .start_file(format!("{name}.npy"), zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn vox(models: &[&Grid]) -> Vec<u8> {
    vox_with_scene(models, &[])
}

/// Each node of the `scene` is a chunk's name and its bytes.
fn vox_with_scene(models: &[&Grid], scene: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let words = |words: &[usize]| words.iter().flat_map(|&w| (w as u32).to_le_bytes()).collect();
    let chunk = |id: &[u8], own: Vec<u8>, children: Vec<u8>| {
        [id.into(), words(&[own.len(), children.len()]), own, children].concat()
    };
    let mut children = chunk(b"NOTE", vec![7; 5], vec![]);
    for grid in models {
        let solid = grid.cells().filter(|&cell| !grid.is_open(cell));
        let voxels: Vec<_> = solid.flat_map(|[x, y, z]| [x as u8, y as u8, z as u8, 9]).collect();
        children.extend(chunk(b"SIZE", words(&grid.shape), vec![]));
        children.extend(chunk(b"XYZI", [words(&[voxels.len() / 4]), voxels].concat(), vec![]));
    }
    for (id, bytes) in scene {
        children.extend(chunk(id.as_bytes(), bytes.clone(), vec![]));
    }
    [b"VOX \x96\0\0\0".into(), chunk(b"MAIN", vec![], children)].concat()
}

fn compressed_tiff(grid: &Grid, compression: Compression) -> Vec<u8> {
    let ([_, height, width], mut file) = (grid.shape, Cursor::new(Vec::new()));
    let mut encoder = TiffEncoder::new_big(&mut file).unwrap().with_compression(compression);
    for page in grid.open.chunks(height * width) {
        let page: Vec<_> = page.iter().map(|&open| 256 * u16::from(open)).collect();
        encoder.write_image::<colortype::Gray16>(width as u32, height as u32, &page).unwrap();
    }
    file.into_inner()
}

/// A big-endian TIFF file with all its samples in one run, and entries for the first `listed` pages.
fn plain_tiff(grid: &Grid, bits: usize, photometric: usize, listed: usize, note: &str) -> Vec<u8> {
    let [pages, height, width] = grid.shape;
    let pack = |cells: &[bool]| {
        cells.iter().zip(1..).map(|(&open, nth)| u8::from(open) << (8 - nth * bits)).sum::<u8>()
    };
    let samples: Vec<_> =
        grid.open.chunks(width).flat_map(|row| row.chunks(8 / bits).map(pack)).collect();
    let (page_size, note) = (samples.len() / pages, format!("{note:8}\0"));
    let word = |number: usize| (number as u32).to_be_bytes();
    let mut file =
        [b"MM\0*", &word(8 + note.len() + samples.len()), note.as_bytes(), &samples[..]].concat();
    for page in 0..listed {
        let start = 8 + note.len() + page * page_size;
        let tags = [(256, width), (257, height), (258, bits), (262, photometric), (270, 8)];
        file.extend([0, 7]);
        for (tag, value) in tags.into_iter().chain([(273, start), (279, page_size)]) {
            file.extend(match tag {
                270 => [word(tag << 16 | 2), word(note.len()), word(value)].concat(),
                258 | 262 => [word(tag << 16 | 3), word(1), word(value << 16)].concat(),
                _ => [word(tag << 16 | 4), word(1), word(value)].concat(),
            });
        }
        file.extend(word(if page + 1 < listed { file.len() + 4 } else { 0 }));
    }
    file
}

fn map_3d(grid: &Grid) -> Vec<u8> {
    let solid = grid.cells().filter(|&cell| !grid.is_open(cell));
    let line = |[x, y, z]: [usize; 3]| format!("{x} {y} {z}\n");
    format!("voxel {}{}", line(grid.shape), solid.map(line).collect::<String>()).into()
}

#[test]
fn arrays_of_every_type_and_order_give_their_cells() {
    // For each type, a value that is open but has a zero byte where it can.
    let types: [(&str, &[u8]); 9] = [
        ("|b1", &[1]),
        ("|i1", &[0x80]),
        ("<u2", &[0, 1]),
        (">i2", &[0x80, 0]),
        (">u4", &[1, 0, 0, 0]),
        ("<i8", &[0, 0, 0, 0, 0, 0, 0, 0x80]),
        ("<f2", &[0, 0x3c]),
        (">f4", &1_f32.to_be_bytes()),
        ("<f8", &(-0.5_f64).to_le_bytes()),
    ];
    for_seeds(100, |rng| {
        let (grid, is_fortran) = (Grid::any(rng, [9, 70, 70]), rng.bool());
        let (dtype, value) = types[rng.usize(..types.len())];
        let mut cells: Vec<_> = grid.cells().collect();
        if is_fortran {
            cells.sort_by_key(|&[i, j, k]| [k, j, i]);
        }
        let sample = |&cell| value.iter().map(move |&byte| (byte, cell));
        let samples: Vec<_> =
            cells.iter().flat_map(sample).map(|(b, at)| b * u8::from(grid.is_open(at))).collect();
        let sides = &grid.shape[usize::from(grid.shape[0] == 1)..];
        let file = npy(dtype, is_fortran, sides, &samples);
        assert_holds(&file, &Options::new(), &grid);
        assert_holds(&npz(&[("a", b"other"), ("b", &file)]), &Options::new().array("b"), &grid);
        if !is_fortran {
            assert_holds(
                &samples,
                &Options::new().shape(sides).dtype(dtype.parse().unwrap()),
                &grid,
            );
        }
    });
}

#[test]
fn open_values_are_compared_exactly() {
    let labels = [u64::MAX, u64::MAX - 1, 0].map(u64::to_le_bytes);
    let labels = npy("<u8", false, &[1, 3], labels.as_flattened());
    let floats = [0.1, -0.0, f32::NAN, f32::INFINITY, 120.0].map(f32::to_le_bytes);
    let floats = npy("<f4", false, &[1, 5], floats.as_flattened());
    for (file, values, expected) in [
        (&labels, "18446744073709551614", "010"),
        (&labels, "-5:0.5,18446744073709551615", "101"),
        (&floats, "nonzero", "10011"),
        (&floats, "0.1", "10000"),
        (&floats, "0:120", "11000"),
        (&floats, "1:", "00011"),
    ] {
        let volume = load(file, &open(values)).into_volume();
        let flag = |at| if volume.is_open([0, 0, at]) { '1' } else { '0' };
        assert_eq!((0..expected.len()).map(flag).collect::<String>(), expected, "{values}");
    }
    assert!(refusal(&labels, &Options::new()).contains("`open`"));
}

#[test]
fn tiff_stacks_give_their_stored_values() {
    for_seeds(30, |rng| {
        let (grid, options) = (Grid::any(rng, [4, 20, 70]), Options::new());
        for compression in [Compression::Lzw, Compression::Packbits] {
            assert_holds(&compressed_tiff(&grid, compression), &options, &grid);
        }
        let pages = grid.shape[0];
        for (bits, photometric) in [(1, 0), (1, 1), (4, 1), (8, 0), (8, 3)] {
            assert_holds(&plain_tiff(&grid, bits, photometric, pages, ""), &open("1"), &grid);
        }
        let note = format!("ImageJ=1.54\nimages={pages}\nslices={pages}\n");
        assert_holds(&plain_tiff(&grid, 8, 1, 1, &note), &options, &grid);
    });
}

#[test]
fn channels_are_not_taken_for_depth() {
    let grid = Grid::random(&mut Rng::with_seed(1), [4, 3, 3], 0.5);
    for note in [
        "ImageJ=1.54\nimages=4\nchannels=2\nslices=2\n",
        r#"{"shape": [2, 2, 3, 3]}"#,
        r#"<OME><Pixels SizeC="2" SizeZ="2" SizeT="1">"#,
    ] {
        assert!(
            refusal(&plain_tiff(&grid, 8, 1, 4, note), &Options::new()).contains("several axes")
        );
    }
    assert_holds(
        &plain_tiff(&grid, 8, 1, 1, r#"{"shape": [4, 3, 3], "truncated": true}"#),
        &Options::new(),
        &grid,
    );
}

#[test]
fn lists_of_solid_cells_give_their_cells() {
    for_seeds(30, |rng| {
        let [first, second] = [(); 2].map(|()| Grid::any(rng, [9, 9, 70]));
        assert_holds(&map_3d(&first), &Options::new(), &first);
        assert_holds(&vox(&[&first]), &Options::new(), &first);
        assert_holds(&vox(&[&first, &second]), &Options::new().model(1), &second);
        assert!(refusal(&vox(&[&first, &second]), &Options::new()).contains("`model`"));
    });
}

#[test]
fn a_scene_gets_a_warning_if_ignoring_it_matters() {
    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let string = |text: &str| [words(&[text.len() as u32]), text.into()].concat();
    let transform = |number, child, key, value| {
        let head = words(&[number, 0, child, u32::MAX, 0, 1, 1]);
        ("nTRN", [head, string(key), string(value)].concat())
    };
    let group = |children: &[u32]| {
        ("nGRP", [words(&[1, 0, children.len() as u32]), words(children)].concat())
    };
    let shape = |number| ("nSHP", words(&[number, 0, 1, 0, 0]));
    let shift = |number, child| transform(number, child, "_t", "-1000 -1000 -1000");

    let grid = Grid::random(&mut Rng::with_seed(1), [2, 3, 4], 0.5);
    for (nodes, warning) in [
        (vec![group(&[2]), shift(2, 3), shape(3)], None),
        (vec![group(&[2]), transform(2, 3, "_r", "4"), shape(3)], None),
        (vec![group(&[2]), transform(2, 3, "_r", "17"), shape(3)], Some("turns")),
        (vec![group(&[2, 4]), shift(2, 3), shape(3), shift(4, 5), shape(5)], Some("several")),
        (vec![group(&[2, 4]), shift(2, 3), shape(3), shift(4, 3)], Some("several")),
        (vec![("nGRP", words(&[1, u32::MAX]))], Some("broken")),
    ] {
        let file = vox_with_scene(&[&grid], &[vec![shift(0, 1)], nodes].concat());
        assert_holds(&file, &Options::new(), &grid);
        let contents = load(&file, &Options::new());
        match warning {
            Some(word) => assert!(contents.warnings()[0].message().contains(word)),
            None => assert!(contents.warnings().is_empty()),
        }
    }
}

#[test]
fn a_scenarios_rows_from_water_to_water_lie_in_the_water() {
    let file = b"type octile\nheight 3\nwidth 3\nmap\n...\nW.W\nWWT\n";
    let map = load(file, &Options::new());
    let water =
        Volume::from_fn([1, 3, 3], |[_, x, y]| [[0, 1], [2, 1], [0, 2], [1, 2]].contains(&[x, y]));
    assert_eq!(map.water(), Some(&water.unwrap()));
    assert_eq!(map.volume().open_count(), 4);

    let on_water = |text: &str, map: &Contents| -> Vec<bool> {
        queries(text.as_bytes(), map).map(|query| query.unwrap().is_on_water()).collect()
    };
    let scenario = "version 1\n0 m 3 3 0 1 1 2 2\n0 m 3 3 0 1 0 0 1\n0 m 3 3 0 0 0 1 1\n";
    assert_eq!(on_water(scenario, &map), [true, false, false]);
    assert_eq!(on_water("0,1,1,2\n", &map), [false]);
    assert_eq!(on_water(scenario, &load(file, &open("0,1"))), [false; 3]);
}

#[test]
fn an_array_of_many_axes_loses_those_of_length_one() {
    let cases: [(&[usize], [usize; 3], usize); 8] = [
        (&[1, 1, 4, 5], [1, 4, 5], 2),
        (&[1, 4, 1, 5, 1], [1, 4, 5], 2),
        (&[4, 5, 1, 1], [1, 4, 5], 2),
        (&[1, 1, 1, 5], [1, 1, 5], 2),
        (&[1, 1, 5, 1], [1, 5, 1], 2),
        (&[1, 3, 4, 1, 5], [3, 4, 5], 3),
        (&[1, 4, 5], [1, 4, 5], 3),
        (&[4, 1, 1], [4, 1, 1], 3),
    ];
    for (sides, shape, axes) in cases {
        let grid = Grid::random(&mut Rng::with_seed(1), shape, 0.5);
        let mut cells: Vec<_> = grid.cells().collect();
        cells.sort_by_key(|&[i, j, k]| [k, j, i]);
        let fortran: Vec<u8> = cells.into_iter().map(|cell| grid.is_open(cell).into()).collect();
        for file in [npy("|u1", false, sides, &bytes_of(&grid)), npy("|u1", true, sides, &fortran)]
        {
            assert_holds(&file, &Options::new(), &grid);
            assert_eq!(load(&file, &Options::new()).axes(), axes, "{sides:?}");
        }
    }
    let file = npy("|u1", false, &[1, 2, 2, 2, 2], &[0; 16]);
    assert!(refusal(&file, &Options::new()).contains("has 5 axes"));
}

#[test]
fn a_level_lists_all_its_unknown_symbols_with_their_first_places() {
    let file = "#@.#\n#?~?\n\n~.é>\n";
    let error = level::read(file.as_bytes(), &level::Legend::default()).unwrap_err();
    let list = "`?` (line 2, column 2), `~` (line 2, column 3), `é` (line 4, column 3) are not";
    assert!(error.message().starts_with(list), "{error}");
    assert_eq!(error.place().unwrap().line(), 2);
}

#[test]
fn a_map_and_its_queries_are_in_x_y_order() {
    let map = load(b"type octile\nheight 2\nwidth 3\nmap\n.GS\n@T.\n", &Options::new());
    assert_eq!((map.axes(), map.volume().shape()), (2, [1, 3, 2]));
    assert!(map.volume().is_open([0, 2, 1]) && !map.volume().is_open([0, 1, 1]));
    for text in [
        "version 1\n0\tmy map.map\t3\t2\t1\t0\t2\t1\t2.0\n",
        "1 0 2 1",
        "x;y;x;y\r\n1;0;2;1\r\n",
        "# pairs\n1.0e0,0,2,1\n",
    ] {
        let pairs: Vec<_> = queries(text.as_bytes(), &map).map(Result::unwrap).collect();
        assert_eq!((pairs.len(), pairs[0].start(), pairs[0].goal()), (1, [0, 1, 0], [0, 2, 1]));
    }
    for text in [
        "a,b,c,d\nn/a,0,2,1\n0,0,0,0",
        "0 0 0 0\n1 0 2\n",
        "0 0 0 0\n1 0 2 0.5\n",
        "0 0 0 0\n1 0 2 -1\n",
    ] {
        let error = queries(text.as_bytes(), &map).find_map(Result::err).unwrap();
        assert_eq!(error.place().unwrap().line(), 2);
    }
}

#[test]
fn absurd_sizes_and_types_are_refused_before_memory_is_taken() {
    for file in [
        npy("|u1", false, &[9000; 3], &[0; 64]),
        npy("|u1", false, &[usize::MAX; 3], &[]),
        npy("|u1", false, &[0, 2, 2], &[]),
        npy("<U1", false, &[1, 2], b".\0\0\0.\0\0\0"),
        b"voxel 10000 10000 10000\n".into(),
        b"type octile\nheight 900000\nwidth 900000\nmap\n..\n".into(),
    ] {
        assert!(refusal(&file, &Options::new()).contains("expected"));
    }
}

#[test]
fn damaged_files_never_panic_and_cut_ones_are_refused() {
    for_seeds(400, |rng| {
        let grid = Grid::random(rng, [3, 4, 5], 0.5);
        let array = npy("|u1", rng.bool(), &grid.shape, &bytes_of(&grid));
        let stacks = [plain_tiff(&grid, 1, 0, 3, ""), compressed_tiff(&grid, Compression::Lzw)];
        for mut file in [npz(&[("a", &array)]), array, vox(&[&grid])].into_iter().chain(stacks) {
            let cut = &file[..rng.usize(..file.len() - 8)];
            assert!(!refusal(cut, &Options::new()).is_empty());
            let at = rng.usize(..file.len());
            file[at] = [rng.u8(..), 0, 0xff][rng.usize(..3)];
            if let Err(error) = read(Cursor::new(file), &Options::new()) {
                assert_ne!(error.kind(), ErrorKind::Io, "{error}");
            }
        }
    });
}

#[test]
fn files_that_numpy_saved_give_their_cells() {
    let mask = Grid { shape: [2, 3, 4], open: (0..24).map(|index| index % 3 != 0).collect() };
    assert_holds(include_bytes!("numpy/version-1.npy"), &Options::new(), &mask);
    assert_holds(include_bytes!("numpy/version-2.npy"), &Options::new(), &mask);
    assert_holds(include_bytes!("numpy/version-3.npy"), &Options::new(), &mask);

    let archive = include_bytes!("numpy/archive.npz");
    assert_holds(archive, &Options::new().array("mask"), &mask);
    for (name, fault) in [
        ("records", "holds records"),
        ("objects", "`|O` is not a type"),
        ("dates", "`<M8[s]` is not a type"),
        ("scalar", "has 0 axes"),
        ("line", "has 1 axis"),
    ] {
        let message = refusal(archive, &Options::new().array(name));
        assert!(message.contains(fault), "{name}: {message}");
    }
}

#[test]
fn a_header_may_be_written_in_other_ways_than_numpys() {
    for header in [
        "{u'descr': u'|u1', 'fortran_order': False, 'shape': (1L, 2L), }",
        r#"{"shape":[1,2],"descr":"|u1","fortran_order":False}"#,
        "\t{ 'descr' : '<u1' , 'fortran_order' : True , 'shape' : ( +1 , 0x2 , ) , }  \n",
        "{'by': 'it\\'s (me', 'more': {1: None, b'': -0.5e3}, 'shape': (), 'shape': (1, 0_2), \
          'descr': '|b1', 'fortran_order': False}",
    ] {
        let grid = Grid { shape: [1, 1, 2], open: vec![true, false] };
        assert_holds(&npy_with_header(header, &[1, 0]), &Options::new(), &grid);
    }
}

#[test]
fn a_broken_header_is_refused() {
    let valid = "{'descr': '|u1', 'fortran_order': False, 'shape': (1, 2)}";
    let cut_off = (0..valid.len()).map(|length| valid[..length].to_string());
    let damaged = [
        valid.replace("1, 2", "1 2"),
        valid.replace("1, 2", "1,, 2"),
        valid.replace("1, 2", "-1, 2"),
        valid.replace("1, 2", "1.0, 2"),
        valid.replace("False", "0"),
        valid.replace("|u1", "u2"),
        valid.replace("shape", "size"),
        format!("{valid} x"),
        format!("{valid} \r"),
        format!("{valid}\n "),
        format!("{valid:5000}"),
        "(".repeat(4000),
    ];
    for header in cut_off.chain(damaged) {
        let message = refusal(&npy_with_header(&header, &[1, 0]), &Options::new());
        assert!(message.starts_with("the header is broken"), "{header}: {message}");
    }
}

fn as_flag(option: &str, value: Option<&str>) -> String {
    match value {
        Some(value) => format!("--{option} {value}"),
        None => format!("--{option}"),
    }
}

#[test]
fn messages_name_options_as_the_caller_spells_them_and_never_as_flags() {
    let grid = Grid { shape: [1, 1, 2], open: vec![true, false] };
    let three_values = npy("|u1", false, &[1, 3], &[0, 1, 2]);
    let archive = npz(&[("a", &three_values), ("b", &three_values)]);
    let new = Options::new;
    for (file, options, kind, ending) in [
        (&three_values, new(), ErrorKind::BadOption, "as in `--open 1` or `--open 0:120`"),
        (&archive, new(), ErrorKind::BadOption, "`--array` with one of `a`, `b`"),
        (&vox(&[&grid; 2]), new(), ErrorKind::BadOption, "`--model` with a number from 0 to 1"),
        (&archive, new().model(0), ErrorKind::BadOption, "`--model` is for .vox files"),
        (&three_values, new().array("a"), ErrorKind::BadOption, "`--array` is for .npz files"),
        (&archive, new().dtype("u1".parse().unwrap()), ErrorKind::BadOption, "`--shape` too"),
        (&vec![0; 3], new().shape(&[2, 2]), ErrorKind::BadFile, "samples of the `--dtype`"),
        (&vec![0; 3], new(), ErrorKind::BadFile, "or `--shape` for raw samples"),
    ] {
        let error = read(Cursor::new(file), &options).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.message_with(as_flag).contains(ending), "{error}");
        assert!(!error.to_string().contains("--"), "{error}");
    }

    let all_open = load(&npy("|u1", false, &[1, 2], &[1, 2]), &new());
    let warning = &all_open.warnings()[0];
    assert!(warning.message().ends_with("pick one with `open`"));
    assert!(warning.message_with(as_flag).ends_with("pick one with `--open`"));

    let error = level::read("?".as_bytes(), &level::Legend::default()).unwrap_err();
    assert!(error.message().ends_with("or else a `legend`"));
    assert!(error.message_with(as_flag).ends_with("or else a `--legend`"));
}

#[test]
fn text_from_a_file_is_never_taken_for_an_option() {
    let archive = npz(&[("array", b""), ("--array", b""), ("{array}", b""), ("open=1", b"")]);
    let error = read(Cursor::new(archive), &Options::new()).unwrap_err();
    let message = error.message_with(|option, _| option.to_uppercase());
    assert!(message.ends_with("`ARRAY` with one of `array`, `--array`, `{array}`, `open=1`"));
}

#[test]
fn a_bad_value_of_an_option_is_not_blamed_on_the_file() {
    assert_eq!("5:1".parse::<Open>().unwrap_err().kind(), ErrorKind::BadOption);
    assert_eq!("text".parse::<Dtype>().unwrap_err().kind(), ErrorKind::BadOption);
    let error = read(Cursor::new([0]), &Options::new().shape(&[1])).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadOption);
}

/// A file on a failing disk: one read fails, and each of the others gives a few bytes.
struct Faulty<'a> {
    file: Cursor<&'a [u8]>,
    reads: usize,
    failing_read: usize,
    kind: io::ErrorKind,
}

impl Read for Faulty<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reads += 1;
        if self.reads == self.failing_read {
            return Err(io::Error::new(self.kind, "the disk failed"));
        }
        self.file.by_ref().take(16).read(buffer)
    }
}

impl Seek for Faulty<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

#[test]
fn a_failure_of_the_system_keeps_its_kind_and_cause_through_every_decoder() {
    let grid = Grid::random(&mut Rng::with_seed(1), [3, 8, 20], 0.5);
    let array = npy("|u1", false, &grid.shape, &bytes_of(&grid));
    let tiff = compressed_tiff(&grid, Compression::Lzw);
    for file in [npz(&[("a", &array)]), array, tiff, vox(&[&grid]), map_3d(&grid)] {
        for (kind, expected) in [
            (io::ErrorKind::TimedOut, ErrorKind::Io),
            (io::ErrorKind::OutOfMemory, ErrorKind::Memory),
        ] {
            let mut sound = Faulty { file: Cursor::new(&file), reads: 0, failing_read: 0, kind };
            read(&mut sound, &Options::new()).unwrap();
            for failing_read in 1..=sound.reads {
                let input = Faulty { file: Cursor::new(&file), reads: 0, failing_read, kind };
                let error = read(input, &Options::new()).unwrap_err();
                assert_eq!(error.kind(), expected, "{error}");
                assert_eq!(error.io_error().unwrap().kind(), kind);
                assert_eq!(error.source().unwrap().to_string(), "the disk failed");
            }
        }
    }
}

#[test]
fn an_error_of_the_engine_is_kept_as_the_cause() {
    let error = read(Cursor::new("voxel 1 1 1\n0 0 1\n"), &Options::new()).unwrap_err();
    assert_eq!(error.place().unwrap().line(), 2);
    let cause = error.source().unwrap().downcast_ref();
    assert!(matches!(cause, Some(gaemi::Error::Outside { .. })));
}
