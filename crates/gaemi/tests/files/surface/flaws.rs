//! A harmless flaw in a mesh's file is passed over with one warning, and a foreign file is named.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use gaemi::Error;
use gaemi::format::surface::{Contents, read};
use gaemi::format::volume;
use gaemi::surface::{Location, Options};

const TRIANGLE: [[f32; 3]; 3] = [[0.0; 3], [3.0, 0.0, 0.0], [0.0, 4.0, 0.0]];
const OBJ: &str = "v 0 0 0\nv 3 0 0\nv 0 4 0\nf 1 2 3\n";
const STL: &str = "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 3 0 0\nvertex 0 4 0\n\
                   endloop\nendfacet\nendsolid\n";

/// A stream that cannot seek.
struct Pipe<'a>(&'a [u8]);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Pipe<'_> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

fn ply_header(format: &str, vertices: usize, faces: usize) -> String {
    format!(
        "ply\nformat {format} 1.0\nelement vertex {vertices}\nproperty float x\nproperty float y\n\
         property float z\nelement face {faces}\nproperty list int int vertex_indices\nend_header\n"
    )
}

/// A mesh as OBJ, OFF and PLY in text, and then as binary OFF and PLY.
fn indexed_files(points: &[[f32; 3]], faces: &[&[u32]]) -> [Vec<u8>; 5] {
    let mut obj = String::new();
    let mut rows = String::new();
    for [x, y, z] in points {
        obj += &format!("v {x} {y} {z}\n");
        rows += &format!("{x} {y} {z}\n");
    }
    let mut ply_words: Vec<u32> = points.iter().flatten().map(|value| value.to_bits()).collect();
    let mut off_words = [&[points.len() as u32, faces.len() as u32, 0], &ply_words[..]].concat();
    for &corners in faces {
        let listed = |first| corners.iter().map(|c| format!(" {}", c + first)).collect::<String>();
        obj += &format!("f{}\n", listed(1));
        rows += &format!("{}{}\n", corners.len(), listed(0));
        ply_words.extend([&[corners.len() as u32], corners].concat());
        off_words.extend([&[corners.len() as u32], corners, &[0]].concat());
    }
    let binary = |header: &str, words: Vec<u32>| {
        header.bytes().chain(words.into_iter().flat_map(u32::to_be_bytes)).collect()
    };
    [
        obj.into(),
        format!("OFF\n{} {} 0\n{rows}", points.len(), faces.len()).into(),
        (ply_header("ascii", points.len(), faces.len()) + &rows).into(),
        binary("OFF BINARY\n", off_words),
        binary(&ply_header("binary_big_endian", points.len(), faces.len()), ply_words),
    ]
}

fn binary_stl(title: &[u8], points: [[f32; 3]; 3]) -> Vec<u8> {
    let mut file = title.to_vec();
    file.resize(80, 0);
    file.extend(1_u32.to_le_bytes());
    file.extend([0.0; 3].iter().chain(points.as_flattened()).flat_map(|value| value.to_le_bytes()));
    file.extend([0, 0]);
    file
}

fn contents_of(file: impl AsRef<[u8]>) -> Contents {
    let file = file.as_ref();
    read(Cursor::new(file)).unwrap_or_else(|error| panic!("{error}: {}", file.escape_ascii()))
}

/// The warnings about a file whose surface must be [`TRIANGLE`].
fn warnings_of(file: impl AsRef<[u8]>) -> Vec<String> {
    let contents = contents_of(file);
    let warnings = contents.warnings().iter().map(ToString::to_string).collect();
    let mesh = contents.into_builder().finish().unwrap();
    assert_eq!(mesh.bounds(), [[0.0; 3], [3.0, 4.0, 0.0]]);
    let route = mesh.route(Location::Vertex(1), Location::Vertex(2), &Options::new()).unwrap();
    assert_eq!(route.found().unwrap().length(), 5.0);
    warnings
}

fn error_of(file: impl AsRef<[u8]>) -> String {
    read(Cursor::new(file)).unwrap_err().to_string()
}

#[test]
fn unused_vertices_that_are_not_finite_keep_their_numbers() {
    const SKIPPED: &str = "skipped 2 unused vertices with a NaN, infinite or too large coordinate";
    let points = [[f32::NAN, 0.0, 0.0], TRIANGLE[1], TRIANGLE[2], [f32::INFINITY; 3], TRIANGLE[0]];
    let files = indexed_files(&points, &[&[4, 1, 2]]);
    for (file, line) in files[..3].iter().zip([1, 3, 10]) {
        assert_eq!(warnings_of(file), [format!("line {line}: {SKIPPED}, first here")]);
    }
    for file in &files[3..] {
        assert_eq!(warnings_of(file), [format!("{SKIPPED}, first at vertex 0")]);
    }
    for file in files {
        let mesh = contents_of(file).into_builder().finish().unwrap();
        let field = mesh.field([Location::Vertex(4)], &Options::new()).unwrap().found().unwrap();
        assert_eq!(field.distances(), [f64::INFINITY, 3.0, 4.0, f64::INFINITY, 0.0]);
        assert!(matches!(mesh.snap(Location::Vertex(0)), Err(Error::Coordinate { .. })));
    }
}

#[test]
fn nan_and_infinity_are_known_in_every_spelling() {
    let spellings = "NaN -nan -nan(ind) nan(snan) NA -Infinity ∞ 1e999 1.7e308 1.#QNAN -1.#IND00 \
                     1.#INF00e+000 -1.#J 1.#QNAN0e+000";
    for word in spellings.split(' ') {
        assert_eq!(warnings_of(format!("{OBJ}v {word} 0 {word} # note\n")).len(), 1, "{word}");
        let used = format!("{OBJ}v 1 1 {word}\nf 1 2 4\n");
        assert!(error_of(used).starts_with("line 5: a coordinate is"), "{word}");
    }
    assert!(warnings_of(format!("{OBJ}v 0 0 1.#Roof\n")).is_empty());
}

#[test]
fn a_used_vertex_that_is_not_finite_is_refused_with_its_place() {
    let points = [[f32::NAN; 3], TRIANGLE[1], TRIANGLE[2], [f32::INFINITY; 3]];
    let places = ["line 4", "line 6", "line 13", "vertex 3", "vertex 3"];
    for (file, place) in indexed_files(&points, &[&[1, 2, 3]]).iter().zip(places) {
        assert!(error_of(file).starts_with(&format!("{place}: a coordinate is inf")));
    }
    assert!(error_of(STL.replace("3 0 0", "3 nan 0")).starts_with("line 5: a coordinate is NaN"));
    let stl = binary_stl(b"", [TRIANGLE[0], TRIANGLE[1], [f32::NAN; 3]]);
    assert!(error_of(stl).ends_with("since face 0 uses this vertex"));
}

#[test]
fn a_face_that_is_added_later_may_not_use_nan() {
    let mut builder = contents_of(format!("{OBJ}v nan 0 0\n")).into_builder();
    builder.push_face(&[0, 1, 3]).unwrap();
    assert!(matches!(builder.finish(), Err(Error::CornerCoordinate { .. })));
}

#[test]
fn short_faces_keep_their_numbers_and_play_no_other_part() {
    const SKIPPED: &str = "skipped 3 faces of fewer than three corners";
    let points = [TRIANGLE[0], TRIANGLE[1], TRIANGLE[2], [0.0, 0.0, -9.0]];
    let files = indexed_files(&points, &[&[0, 3], &[], &[1], &[0, 1, 2]]);
    for (file, line) in files[..3].iter().zip([5, 7, 14]) {
        assert_eq!(warnings_of(file), [format!("line {line}: {SKIPPED}, first here")]);
    }
    for file in &files[3..] {
        assert_eq!(warnings_of(file), [format!("{SKIPPED}, first at face 0")]);
    }
    for file in files {
        let builder = contents_of(file).into_builder();
        let mesh = builder.clone().finish().unwrap();
        let route = mesh.route([0.5, 0.5, 0.0], [1.0, 1.0, 0.0], &Options::new()).unwrap();
        assert_eq!(route.found().unwrap().faces(), [3]);
        // The vertex below the triangle does not lower the floor.
        assert_eq!(builder.floor_closed(true).finish().unwrap_err(), Error::NoOpenFace);
    }
    let stl =
        format!("{STL}facet\nouter loop\nvertex 0 0 0\nvertex 9 9 9\nendloop\nendfacet\nendsolid");
    assert_eq!(warnings_of(stl), ["line 15: skipped 1 face of fewer than three corners, here"]);
}

#[test]
fn closing_nuls_are_counted_in_every_format() {
    let stl_files = [STL.into(), STL.trim_end().into(), binary_stl(b"", TRIANGLE)];
    let other_texts = [OBJ.trim_end().into(), format!("# {:60}\n{OBJ}", "padded").into()];
    let files =
        indexed_files(&TRIANGLE, &[&[0, 1, 2]]).into_iter().chain(stl_files).chain(other_texts);
    for file in files {
        for (count, bytes) in
            [(1, "1 NUL byte"), (600, "600 NUL bytes"), (300_000, "300000 NUL bytes")]
        {
            for line_end in ["", "\r\n"] {
                let warnings = warnings_of([&file, &vec![0; count], line_end.as_bytes()].concat());
                assert_eq!(warnings.len(), 1);
                assert!(warnings[0].ends_with(&format!("skipped {bytes} at the end of the file")));
            }
        }
    }
}

#[test]
fn nuls_before_more_data_are_not_taken_for_the_end() {
    let gap = "\0".repeat(200_000);
    assert!(
        error_of(format!("{}{gap}{OBJ}", OBJ.repeat(9)))
            .starts_with("line 37: the file holds binary")
    );
    let error = error_of(format!("{STL}{:99}\n{gap}{STL}", ""));
    assert!(error.starts_with("line 11: the file holds binary"));
}

#[test]
fn stl_keywords_may_have_a_space_after_end() {
    let split = STL.replace("end", "end ");
    assert_eq!(
        warnings_of(&split),
        ["line 7: skipped the space after `end` in 3 keywords, first here"]
    );
    assert_eq!(warnings_of(split.to_uppercase().repeat(2)).len(), 1);
    assert!(
        error_of(STL.replace("endloop", "end it")).starts_with("line 7: `end` is out of place")
    );
}

#[test]
fn surplus_values_on_ply_rows_are_passed_over() {
    let header = ply_header("ascii", 3, 1);
    assert_eq!(
        warnings_of(format!("{header}0 0 0\n3 0 0 red\n0 4 0\n3 0 1 2 9 1\n")),
        ["line 11: skipped the values beyond the header's properties in 2 rows, first here"]
    );
    // A vertex too many is no face with surplus values.
    let error = error_of(format!("{header}0 0 0\n3 0 0\n0 4 0\n0.5 1 2\n3 0 1 2\n"));
    assert!(error.starts_with("line 13: a list has 0.5 values"));
}

#[test]
fn more_records_than_the_header_announces_are_refused() {
    let whole = indexed_files(&TRIANGLE, &[&[0, 1, 2]]);
    let records: [&[u8]; 4] = [
        b"the rest\n3 0 2 1\n",
        b"0 1\n",
        &[3, 0, 2, 1, 0].map(u32::to_be_bytes).concat(),
        &[3, 0, 2, 1].map(u32::to_be_bytes).concat(),
    ];
    for (file, record) in whole[1..].iter().zip(records) {
        assert!(error_of([file, record].concat()).contains("follows the 1 faces"));
        assert_eq!(warnings_of([file, &b"saved by a scanner\n"[..]].concat()).len(), 1);
    }
    assert_eq!(warnings_of([&whole[1], &b"0 1\n1 2\n2 0\n"[..]].concat()).len(), 1);

    let stl = binary_stl(b"part", TRIANGLE);
    let longer = [&stl, &stl[84..]].concat();
    for error in [read(Cursor::new(&longer)).unwrap_err(), read(Pipe(&longer)).unwrap_err()] {
        assert!(error.message().contains("follows the 1 triangles"), "{error}");
    }
    for trailer in [format!("{:80}", "endsolid part").into_bytes(), vec![0xff; 49]] {
        assert_eq!(warnings_of([stl.clone(), trailer].concat()).len(), 1);
    }
}

#[test]
fn a_face_is_not_taken_for_a_vertex_or_for_a_line() {
    let rows = "0 0 0\n3 0 0\n0 4 0\n3 0 1 2\n3 2 1 0\n";
    for header in ["OFF\n4 1 0\n".into(), ply_header("ascii", 4, 1)] {
        assert!(error_of(header + rows).contains("this is a face; expected the last of the 4"));
    }
    let short = ply_header("ascii", 3, 2) + &rows.replace("3 2 1 0", "2 2 1 0");
    assert!(error_of(short).starts_with("line 14: the row has more values than its count"));
}

#[test]
fn a_text_that_is_cut_off_is_refused_where_that_shows() {
    let unended = STL.replace("endsolid\n", "");
    for file in [format!("{unended}endfacet\n"), format!("{STL}{unended}"), unended] {
        assert!(error_of(file).contains("cut off; expected `endsolid`"));
    }
    for line in ["f", "f 1 2", "f 1 2 ", "f 1/1/1 2/2/2 3/3", "f 1//1 2//2 3/", "vn 0 0.", "vt 1"] {
        assert!(error_of(format!("{OBJ}{line}")).starts_with("line 5: the file is cut off"));
        warnings_of(format!("{OBJ}{line}\n"));
    }

    // A strip whose last corner has two digits.
    let points: Vec<_> = (0..13).map(|step| [step as f32, (step % 2) as f32, 0.0]).collect();
    let faces: Vec<_> = (0..11).map(|first| [first, first + 1, first + 2]).collect();
    let faces: Vec<_> = faces.iter().map(|face| &face[..]).collect();
    for file in &indexed_files(&points, &faces)[..3] {
        assert!(contents_of(&file[..file.len() - 1]).warnings().is_empty());
        assert!(error_of(&file[..file.len() - 2]).contains("cut off in this line"));
    }
}

#[test]
fn surface_that_is_not_read_is_refused() {
    for (line, expected) in [
        ("surf 0 1 0 1 1 2 3", "free-form surface"),
        ("call roof.obj", "another file"),
        ("f1 2 3", "may be a vertex or a face"),
        ("v,1,2,3", "may be a vertex or a face"),
        ("4 5", "may be a vertex or a face"),
    ] {
        let error = error_of(format!("{OBJ}cstype bspline\n{line}\n"));
        assert!(error.starts_with("line 6") && error.contains(expected), "{error}");
    }
    assert_eq!(warnings_of(format!("{OBJ}curv 0 1 1 \\\n2 3\nend\n")).len(), 1);
    assert!(warnings_of(OBJ.to_uppercase()).is_empty());

    let quads = "element quads 1\nproperty list uchar int vertex_indices\nend_header";
    assert!(error_of(ply_header("ascii", 3, 1).replace("end_header", quads)).contains("`quads`"));
}

/// The start of a file in each of some formats, and the name that it must get.
fn foreign_heads() -> Vec<(Vec<u8>, &'static str)> {
    let after_zeros = |count, mark: &[u8]| [&vec![0; count], mark].concat();
    vec![
        (b"glTF\x02\0\0\0".into(), "glTF"),
        (b"\xef\xbb\xbf{\n \"asset\": {}".into(), "glTF"),
        (b"PK\x03\x04\x14\0\0\0 3D/3dmodel.model".into(), "3MF"),
        (b"<?xml version=\"1.0\"?>\n<!DOCTYPE GIFTI>".into(), "GIFTI"),
        (b"<?xml version=\"1.0\"?>\n<COLLADA>".into(), "COLLADA"),
        (after_zeros(128, b"DICM"), "DICOM"),
        (after_zeros(344, b"n+1\0"), "NIfTI"),
        // Where STL has its count, this has a small address.
        ([b"\x89HDF\r\n\x1a\n", &after_zeros(72, b"\x08\0\0\0")[..]].concat(), "HDF5"),
        (b"ISO-10303-21;\n".into(), "STEP"),
        (b"Kaydara FBX Binary  \0".into(), "FBX"),
        (b"# vtk DataFile Version 3.0\n".into(), "VTK"),
        (b"\xff\xff\xfecreated by".into(), "FreeSurfer"),
        (b"NRRD0004\n".into(), "NRRD"),
        (b"\x89PNG\r\n\x1a\n".into(), "PNG"),
        (b"\xff\xd8\xff\xe0".into(), "JPEG"),
        (b"\x1f\x8b\x08\0".into(), "gzip"),
        (b"MATLAB 5.0 MAT-file".into(), "MATLAB"),
        (b"version https://git-lfs.github.com/spec/v1\n".into(), "Git LFS"),
    ]
}

#[test]
fn both_readers_name_a_foreign_format() {
    for (head, name) in foreign_heads() {
        // The longer file has the size of an STL file whose count was never filled in.
        for size in [head.len(), 84 + 20 * 50] {
            let mut file = head.clone();
            file.resize(size, b'A');
            let errors = [
                read(Cursor::new(&file)).unwrap_err(),
                read(Pipe(&file)).unwrap_err(),
                volume::read(Cursor::new(&file), &volume::Options::new()).unwrap_err(),
            ];
            for error in errors {
                assert!(error.message().contains(name), "{name}: {error}");
            }
        }
    }
}

#[test]
fn a_mesh_is_told_from_a_volume() {
    let stl_files = [STL.into(), binary_stl(b"", TRIANGLE)];
    for file in indexed_files(&TRIANGLE, &[&[0, 1, 2]]).into_iter().chain(stl_files) {
        let error = volume::read(Cursor::new(file), &volume::Options::new()).unwrap_err();
        assert!(error.message().contains("holds a mesh"), "{error}");
    }
    for file in [&b"\x93NUMPY\x01\0"[..], b"VOX \x96\0\0\0", b"voxel 2 2 2\n0 0 0\n"] {
        assert!(error_of(file).contains("holds a volume"));
    }
    let stack = include_bytes!("../../data/frames/single-pages.tif");
    assert!(error_of(stack).contains("read it as a volume"));
    assert!(error_of(b"PK\x03\x04\x14\0\0\0 part.stl").contains("ZIP archive"));
}

#[test]
fn an_stl_title_or_raw_samples_may_start_with_any_signature() {
    let titles = foreign_heads().into_iter().map(|(head, _)| head);
    for title in titles.chain([b"OFF BINARY".into()]) {
        let mut file = binary_stl(&title, TRIANGLE);
        assert!(warnings_of(&file).is_empty());

        let options = volume::Options::new().shape(&[2, 67]).open("0".parse().unwrap());
        assert_eq!(
            volume::read(Cursor::new(&file), &options).unwrap().volume().shape(),
            [1, 2, 67]
        );

        // Without its exact size, only its end shows that it is STL.
        if !title.starts_with(b"OFF") {
            assert!(read(Pipe(&file)).is_ok());
            file.extend(b"\r\n");
            assert!(warnings_of(&file).is_empty());
        }
    }
}
