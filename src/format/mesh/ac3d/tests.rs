use glam::{DVec3, dvec3, vec2, vec3};

use super::*;
use crate::diag::Diagnostic;
use crate::format::mesh::scene::ImportedScene;
use crate::geom::polygon::newell;
use crate::vfs::File;

const RED: &str =
    "MATERIAL \"red paint\" rgb 1 0 0  amb 1 1 1  emis 0 0.5 0  spec 0 0 0  shi 8  trans 0.25\n";
const TRIANGLE: &str =
    "numvert 3\n0 0 0\n2 0 0\n0 1 0\nnumsurf 1\nSURF 0x20\nmat 0\nrefs 3\n0 0 0\n1 1 0\n2 0 1\n";

fn file(fields: &str) -> String {
    format!("AC3Db\n{RED}OBJECT world\nkids 1\nOBJECT poly\n{fields}{TRIANGLE}kids 0\n")
}

fn parse_bytes(bytes: &[u8]) -> Result<(ImportedScene, Vec<Diagnostic>), Diagnostic> {
    let mut warnings = Vec::new();
    Ok((
        read(&File::new("test.ac", bytes), &|_, _| None, &mut warnings)?,
        warnings,
    ))
}

fn parse(text: &str) -> ImportedScene {
    let (scene, warnings) = parse_bytes(text.as_bytes()).unwrap();
    assert_eq!(warnings, []);
    scene
}

#[test]
fn both_versions_of_a_material_read_alike_wherever_they_stand() {
    let block = "MAT \"red paint\"\nrgb 1 0 0\nemis 0 0.5 0\ntrans 0.25\ndata 6\nENDMAT\nENDMAT\n";
    for text in [
        file(""),
        file("").replace(RED, block),
        file("").replace(RED, "") + RED,
    ] {
        let scene = parse(&text);
        let material = &scene.mesh.materials[0];
        assert_eq!((&*material.name, material.opacity), ("red paint", 0.75));
        assert_eq!(
            (material.color, material.emission),
            (vec3(1., 0., 0.), vec3(0., 0.5, 0.))
        );
        assert!(scene.mesh.faces[0].two_sided);
    }
}

#[test]
fn transforms_apply_from_the_object_outwards() {
    let text = file("rot 0 1 0 -1 0 0 0 0 1\nloc 0 0 5\n")
        .replace("OBJECT world\n", "OBJECT world\nrot 2 0 0 0 2 0 0 0 2\n");
    assert_eq!(
        parse(&text).mesh.faces[0].corners[1].position,
        dvec3(0.0, 4.0, 10.0)
    );
}

#[test]
fn a_mirrored_object_keeps_its_front() {
    assert_eq!(
        newell(&parse(&file("rot -1 0 0 0 1 0 0 0 1\n")).mesh.faces[0].corners),
        DVec3::Z
    );
}

#[test]
fn texture_coordinates_are_repeated_and_then_offset() {
    let uv = |fields| parse(&file(fields)).mesh.faces[0].corners[1].uv;
    assert_eq!(uv("texrep 2.5 3\ntexoff 1 2\n"), vec2(3.5, 2.0));
    assert_eq!(uv("texrep 0 0\n"), vec2(1.0, 0.0));
}

#[test]
fn only_the_base_texture_counts() {
    let texture = |fields| {
        let (scene, _) = parse_bytes(file(fields).as_bytes()).unwrap();
        scene.mesh.materials[0].texture.clone()
    };
    assert_eq!(
        texture("texture \"a b.png\" base\ntexture \"c.png\" shad\n").unwrap(),
        "a b.png"
    );
    assert_eq!(texture("texture old wall.png\n").unwrap(), "old wall.png");
    assert_eq!(texture("texture empty_texture_no_mapping base\n"), None);
}

#[test]
fn data_may_look_like_keywords_and_be_miscounted() {
    for data in [
        "data 16\nkids 7\nnumvert 9\n",
        "data 3\nkids 7\n",
        "data 7\nkids 7\n\n",
        "data 0\n",
    ] {
        assert_eq!(parse(&file(data)).mesh.faces.len(), 1, "{data}");
    }
}

#[test]
fn a_strip_faces_one_way_and_a_line_is_not_geometry() {
    let strip = file("")
        .replace("numvert 3\n", "numvert 4\n")
        .replace("0 1 0\n", "0 1 0\n2 1 0\n");
    let strip = strip
        .replace("refs 3", "refs 4")
        .replace("2 0 1\n", "2 0 1\n3 1 1\n");
    let normals: Vec<_> = parse(&strip.replace("0x20", "0X14"))
        .mesh
        .faces
        .iter()
        .map(|face| newell(&face.corners))
        .collect();
    assert_eq!(normals, [DVec3::Z; 2]);
    assert!(parse(&strip.replace("0x20", "0x2")).mesh.faces.is_empty());
}

#[test]
fn files_as_editors_save_them_read_alike() {
    let clean = file("name \"gâteau\"\n");
    let utf16: Vec<u8> = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        clean.replace('\n', " \r\n\r\n"),
        format!("\u{feff}{}", clean.trim_end()),
        clean.replace(' ', "\t"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\u{a0}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let (scene, warnings) = parse_bytes(&bytes).unwrap();
        assert_eq!(
            (scene.mesh.area(), &*scene.objects[1].name, warnings.len()),
            (1.0, "gâteau", 0)
        );
    }
}

#[test]
fn ordinary_faults_are_warnings() {
    let cases = [
        (
            file("").replace("kids 1", "kids 3"),
            "test.ac:4: `kids` promises 2 more",
        ),
        (
            file("sparkle 3\n"),
            "test.ac:6: skipped the unknown keyword `sparkle`",
        ),
        (
            file("").replace("mat 0", "mat 4"),
            "test.ac:11: a surface of this object names a material",
        ),
    ];
    for (text, expected) in cases {
        let (scene, warnings) = parse_bytes(text.as_bytes()).unwrap();
        assert_eq!(scene.mesh.faces.len(), 1);
        assert!(
            warnings[0].to_string().starts_with(expected),
            "{}",
            warnings[0]
        );
    }
}

#[test]
fn broken_files_are_refused_with_the_line_and_the_cause() {
    let cases = [
        (("AC3Db", "solid"), "1: this is not an AC3D file"),
        (
            ("2 0 0", "2,5 0 0"),
            "8: expected a number with a decimal point",
        ),
        (("2 0 0", "nan 0 0"), "8: expected a number within"),
        (
            ("numvert 3", "numvert 4000000"),
            "10: `numvert` says 4000000, but there are 3",
        ),
        (
            ("numvert 3", "numvert 2"),
            "9: there are more lines of numbers",
        ),
        (("2 0 1", "3 0 1"), "11: this surface uses vertex 3"),
        (("2 0 1\nkids 0\n", ""), "15: the file ends"),
    ];
    for ((from, to), expected) in cases {
        let problem = parse_bytes(file("").replace(from, to).as_bytes()).unwrap_err();
        assert!(
            problem
                .to_string()
                .starts_with(&format!("test.ac:{expected}")),
            "{problem}"
        );
    }
}

#[test]
fn what_is_written_reads_back() {
    let scene = parse(
        &(file("name \"arm\"\nloc 1 2 3\ntexture \"a.png\"\n")
            + "OBJECT light\nloc 4 5 6\nkids 0\n"),
    );
    let mut text = String::new();
    write(&scene, &mut text).unwrap();
    let again = parse(&text);
    assert_eq!(again.mesh.faces[0].corners, scene.mesh.faces[0].corners);
    let arm = |scene: &ImportedScene| (scene.objects[1].name.clone(), scene.objects[1].pivot);
    assert_eq!((arm(&again), &again.lights), (arm(&scene), &scene.lights));
    assert_eq!(
        again.mesh.materials[0].texture,
        scene.mesh.materials[0].texture
    );
    assert_eq!(again.mesh.materials[0].opacity, 0.75);
}

/// The first corner's normal, of a face that looks up and meets one that is tilted towards x.
fn ridge_normal(fields: &str, flags: &str, tilt: f64, normal: &str) -> Option<DVec3> {
    let (sine, cosine) = tilt.to_radians().sin_cos();
    let surface = |refs: &str| format!("SURF {flags}\nrefs 3\n{}\n", refs.replace(' ', "\n"));
    let scene = parse(&format!(
        "AC3Db\nOBJECT poly\n{fields}\nnumvert 4\n0 0 0 {normal}\n0 0 -1\n-1 0 0\n{cosine} {} 0\n\
         numsurf 2\n{}{}kids 0\n",
        -sine,
        surface("0 1 2"),
        surface("1 0 3"),
    ));
    let mut corners = scene.mesh.faces[0].corners.iter();
    corners
        .find(|corner| corner.position == DVec3::ZERO)?
        .normal
        .get()
}

#[test]
fn smooth_surfaces_share_normals_up_to_the_crease_angle() {
    let (mirror, stretch) = ("rot -1 0 0 0 1 0 0 0 1", "rot 1 0 0 0 2 0 0 0 1");
    for (fields, flags, tilt, given, lean) in [
        ("", "0x10", 60.0, "", Some(30.0)),
        ("", "0x34", 60.0, "", Some(30.0)),
        ("", "0x00", 60.0, "", None),
        ("", "0x10", 70.0, "", None),
        ("", "0x10", 0.0, "", None),
        ("crease 45", "0x10", 60.0, "", None),
        ("crease 90", "0x10", 90.0, "", Some(45.0)),
        (mirror, "0x10", 60.0, "", Some(-30.0)),
        ("", "0x14", 0.0, "1 1 0", Some(45.0)),
        (mirror, "0x14", 0.0, "1 1 0", Some(-45.0)),
        (stretch, "0x14", 0.0, "1 2 0", Some(45.0)),
    ] {
        let found = ridge_normal(fields, flags, tilt, given);
        let found = found.map(|normal| normal.x.atan2(normal.y).to_degrees().round());
        assert_eq!(found, lean, "{fields} {flags} {tilt} {given}");
    }
}

#[test]
fn subdivision_and_further_layers_of_texture_are_reported() {
    for (fields, count) in [
        ("subdiv 0\ntexture empty_texture_no_mapping shad\n", 0),
        ("subdiv 2\n", 1),
        ("texture a.png tiled\ntexture b.png shad\n", 1),
    ] {
        let (_, warnings) = parse_bytes(file(fields).as_bytes()).unwrap();
        assert_eq!(warnings.len(), count, "{fields}");
    }
}
