use crate::assets::{AssetLoader, Catalog};
use crate::diag::Diagnostic;
use crate::vfs::Vfs;

/// That of a mod of `files`, or else its errors.
fn catalog_of(files: &[(&str, &str)]) -> Result<Catalog, Vec<String>> {
    let files = files
        .iter()
        .map(|(path, text)| (format!("assets/{path}"), text.as_bytes().into()));
    let files = Vfs::in_memory("a.ac", files.collect());
    let mut loader = AssetLoader::new(&files);
    match &loader.load_own_kinds()[..] {
        [] => Ok(loader.catalog),
        errors => Err(errors.iter().map(Diagnostic::to_string).collect()),
    }
}

#[test]
fn a_mods_player_gives_only_the_keys_that_it_changes() {
    let own = "health = 40\nammo = { shells = 5 }";
    let player = catalog_of(&[("player.toml", own)]).unwrap().player;
    let usual = catalog_of(&[]).unwrap().player;
    assert_eq!(player.health, 40);
    assert_eq!(player.ammo, [("shells".into(), 5)].into());
    assert_eq!(
        (player.weapons, player.most_ammo),
        (usual.weapons, usual.most_ammo)
    );
}

#[test]
fn a_fault_in_a_mods_player_is_reported_once_at_any_offset() {
    for indent in (0..250).step_by(10) {
        let own = format!("{}helth = 40\narmour_share = 'x'", " ".repeat(indent));
        let expected = [
            "assets/player.toml:2: invalid type: string \"x\", expected a number",
            "assets/player.toml:1: unknown key `helth`; did you mean `health`?",
        ];
        assert_eq!(
            catalog_of(&[("player.toml", &own)]).err().unwrap(),
            expected
        );
    }
}

#[test]
fn accents_are_joined_to_their_letters_in_titles_and_captions() {
    let catalog = catalog_of(&[
        (
            "pickups/cup.toml",
            "title = 'Cafe\u{301}'\nmodel = 'pod.ac'",
        ),
        ("captions.toml", "step = 'Cafe\u{301}'"),
    ])
    .unwrap();
    assert_eq!(catalog.pickups[0].rules.title, "Café");
    assert_eq!(catalog.captions["step"], "Café");
}
