use glam::{DVec3, Vec2, Vec3};

use super::read;
use crate::diag::Diagnostic;
use crate::format::mesh::{ImportedMaterial, ImportedScene, Wrap};
use crate::vfs::File;

const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv\t2 2 0\nv 0 2 0 1 0 0\nvt 0.5 0.25\n";
/// For a face that looks up and one that looks along x, which share the first two.
const CORNER: &str = "v 0 0 0\nv 0 0 -1\nv -1 0 0\nv 0 -1 0\n";

fn parse_with(text: &str, library: &str) -> Result<(ImportedScene, Vec<Diagnostic>), Diagnostic> {
    let open =
        |name: &str, _: &str| (name == "my walls.mtl").then(|| File::new(name, library.as_bytes()));
    let mut warnings = Vec::new();
    let scene = read(
        &File::new("test.obj", text.as_bytes()),
        &open,
        &mut warnings,
    )?;
    Ok((scene, warnings))
}

fn parse(text: &str) -> Result<(ImportedScene, Vec<Diagnostic>), Diagnostic> {
    parse_with(text, "")
}

/// The material and a corner's uv of a face whose library has `comment` and `statements`.
fn defined(comment: &str, statements: &str) -> (ImportedMaterial, Vec2, Vec<Diagnostic>) {
    let text = format!("mtllib my walls.mtl\n{SQUARE}usemtl wet moss\nf 1/1 2/1 3/1\n");
    let library = format!("# {comment}\nnewmtl wet moss\n{statements}\nnewmtl unused\ndisp a.png");
    let (scene, warnings) = parse_with(&text, &library).unwrap();
    let face = &scene.mesh.faces[0];
    let material = scene.mesh.materials[face.material as usize].clone();
    (material, face.corners[0].uv, warnings)
}

fn material(statements: &str) -> ImportedMaterial {
    let (material, _, warnings) = defined("", statements);
    assert_eq!(warnings, [], "{statements}");
    material
}

#[test]
fn every_way_to_write_a_face_gives_the_same_square() {
    for face in [
        "f 1 2 3 4",
        "f -4 -3 -2 -1",
        "f 1//1 2//1 \\\n 3//1 4//1",
        "f 1 2\\\n3 4 # roof",
        "vt nan -nan(ind)\nvn nan nan nan\nf 1/2/1 2/2/1 3/2/1 4/2/1",
    ] {
        let (scene, warnings) = parse(&format!("{SQUARE}{face}")).unwrap();
        assert_eq!((scene.mesh.area(), warnings), (4.0, vec![]), "{face}");
        let corner = scene.mesh.faces[0].corners[3];
        assert_eq!((corner.color, corner.uv), (Vec3::X, Vec2::ZERO));
    }
}

#[test]
fn a_missing_library_is_a_warning_and_a_missing_vertex_an_error() {
    assert_eq!(parse("mtllib gone.mtl").unwrap().1[0].line, Some(1));
    for index in ["0", "5", "-5"] {
        let error = parse(&format!("{SQUARE}f 1 2 {index}")).unwrap_err();
        assert_eq!(error.line, Some(6));
    }
}

#[test]
fn vertex_colours_may_run_to_255() {
    let (scene, _) = parse("v 0 0 0 1 0 0\nv 1 0 0 255 51 0\nv 0 1 0\nf 1 2 3").unwrap();
    let colors = scene.mesh.faces[0]
        .corners
        .iter()
        .map(|corner| corner.color);
    assert!(colors.eq([Vec3::X / 255.0, Vec3::new(1.0, 0.2, 0.0), Vec3::ONE]));
}

#[test]
fn a_group_is_a_kid_of_its_object() {
    let face = "f 1 2 3";
    let text = format!(
        "{SQUARE}g loose\n{face}\no @door\ng frame\n{face}\ng @door_Cube\n{face}\ng frame\n{face}"
    );
    let (scene, _) = parse(&text).unwrap();
    let owners = scene.mesh.faces.iter().map(|face| {
        Vec::from_iter(
            scene
                .ancestry(face.object)
                .map(|object| (&*object.name, object.line.unwrap())),
        )
    });
    let (door, frame) = (("@door", 8), ("frame", 9));
    let expected = [
        vec![("loose", 6)],
        vec![frame, door],
        vec![door],
        vec![frame, door],
    ];
    assert_eq!(Vec::from_iter(owners), expected);
}

#[test]
fn normals_come_from_the_file_or_else_from_smoothing_groups() {
    let halfway = Some(DVec3::new(1.0, 1.0, 0.0).normalize());
    for (faces, expected) in [
        ("f 1 2 3\nf 2 1 4", None),
        ("s 1\nf 1 2 3\nf 2 1 4", halfway),
        ("s 1\nf 1 2 3\ns 2\nf 2 1 4", None),
        ("s 1\nf 1 2 3\ns off\nf 2 1 4", None),
        ("vn 0 1 0\nvn 3 3 0\nf 1//2 2//2 3//1", halfway),
        ("vn 0 1 0\ns 1\nf 1//1 2//1 3//1\nf 2 1 4", None),
        ("vn 1 -1 0\nf 1//1 2//1 3//1", None),
    ] {
        let (scene, _) = parse(&format!("{CORNER}{faces}")).unwrap();
        let corners = &scene.mesh.faces[0].corners;
        assert_eq!(
            corners[0].normal.get().is_some(),
            expected.is_some(),
            "{faces}"
        );
        let normal = corners[0].normal.get().unwrap_or_default();
        assert!(
            normal.abs_diff_eq(expected.unwrap_or_default(), 0.01),
            "{faces}"
        );
        assert_eq!(
            corners[2].normal.get(),
            expected.and(Some(DVec3::Y)),
            "{faces}"
        );
    }
}

#[test]
fn every_way_to_write_opacity_is_read() {
    for (statements, opacity) in [
        ("d 0.25", 0.25),
        ("d -halo 0.25", 0.25),
        ("Tr 0.75", 0.25),
        ("d 0.25\nTr 0.25", 0.25),
        ("Tr 1", 1.0),
    ] {
        assert_eq!(material(statements).opacity, opacity, "{statements}");
    }
    assert_eq!(material("map_Kd a.png\nmap_d a.png").alpha_texture, None);
    let masked = material("map_Kd a.png\nmap_d -imfchan l b.png");
    assert_eq!(masked.alpha_texture.as_deref(), Some("b.png"));
}

#[test]
fn colours_are_read_as_their_exporter_means_them() {
    for (comment, statements, grey) in [
        ("", "Kd 0.214", 0.214),
        ("Blender 3.4.1 MTL File", "Kd 0.214 0.214 0.214", 0.5),
        ("Blender MTL File", "Kd 0.8 0.8 0.8\nmap_Kd a.png", 1.0),
        ("", "Kd 0.8 0.8 0.8\nmap_Kd a.png", 0.8),
        ("", "Kd 0 0 0\nmap_Kd a.png", 1.0),
        ("", "Kd 0 0 0", 0.0),
    ] {
        let (material, ..) = defined(comment, statements);
        assert!(
            material.color.abs_diff_eq(Vec3::splat(grey), 0.001),
            "{statements}"
        );
    }
    let (neon, ..) = defined("Blender", "Ke 0 0.214 1");
    assert!(neon.emission.abs_diff_eq(Vec3::new(0.0, 0.5, 1.0), 0.001));
    let screen = material("Ke 0 0 0\nmap_Ke glow.png");
    assert_eq!(screen.emission, Vec3::ONE);
    assert_eq!(screen.emission_texture.as_deref(), Some("glow.png"));
}

#[test]
fn a_maps_options_move_the_texture_and_are_no_part_of_its_path() {
    for (rest, path, uv) in [
        ("2 old walls.png", "2 old walls.png", [0.5, 0.25]),
        ("-s 2 4 1 2 old walls.png", "2 old walls.png", [1.0, 1.0]),
        (
            "-o -1 1 -s 2 -blendu off -mm 0 1 a.png",
            "a.png",
            [0.0, 1.25],
        ),
        ("-s 2 2 7", "7", [1.0, 0.5]),
    ] {
        let (material, found, warnings) = defined("", &format!("map_Kd {rest}"));
        assert_eq!(
            (material.texture.as_deref(), found.to_array()),
            (Some(path), uv)
        );
        assert_eq!((material.wrap, warnings), ([Wrap::Repeat; 2], vec![]));
    }
    assert_eq!(material("map_Kd -clamp on a.png").wrap, [Wrap::Clamp; 2]);
}

#[test]
fn what_would_change_the_picture_and_is_ignored_gets_a_warning() {
    for (statements, word) in [
        ("map_Bump -bm 1 a.png", "`map_Bump`"),
        ("map_Kd -mm 0.2 0.5 a.png", "`-mm`"),
        ("Kd spectral a.rfl", "`spectral`"),
        ("Tf 1 0 0", "`Tf`"),
        ("map_Kd -s 2 2 a.png\nmap_Ke b.png", "`-s`"),
    ] {
        let (.., warnings) = defined("", statements);
        assert_eq!(warnings.len(), 1, "{statements}");
        assert!(warnings[0].message.contains(word) && warnings[0].file == "my walls.mtl");
    }
}
