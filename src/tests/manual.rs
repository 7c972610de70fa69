//! The manual's examples have to load.

use crate::testing::{ac3d_text, level_from, room};

const PAGES: [&str; 5] = [
    include_str!("../../docs/sound.md"),
    include_str!("../../docs/kinds.md"),
    include_str!("../../docs/mechanisms.md"),
    include_str!("../../docs/placements.md"),
    include_str!("../../docs/light.md"),
];

#[test]
fn every_example_in_the_manual_loads() {
    let mesh = ac3d_text(room([-9., 0., -9.], [9., 4., 9.]))
        .replace("numvert", "texture \"water.png\"\nnumvert");
    let examples: Vec<&str> = PAGES
        .iter()
        .flat_map(|page| page.split("```toml\n").skip(1))
        .collect();
    assert!(examples.len() >= 3);
    for example in examples.iter().filter_map(|rest| rest.split("```").next()) {
        // An example of a kind starts with its path.
        let level = match example
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# assets/enemies/"))
        {
            Some(file) => {
                let placements = format!(
                    "[[enemy]]\nkind = '{}'\nat = [0, 0, 0]",
                    file.replace(".toml", "")
                );
                let kind = (&*format!("assets/enemies/{file}"), example.as_bytes());
                level_from(&[
                    ("level.ac", mesh.as_bytes()),
                    ("level.toml", placements.as_bytes()),
                    kind,
                ])
            }
            None => level_from(&[
                ("level.ac", mesh.as_bytes()),
                ("level.toml", example.as_bytes()),
            ]),
        };
        assert_eq!(level.warnings, [], "{example}");
    }
}
