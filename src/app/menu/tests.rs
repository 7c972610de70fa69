use glam::vec2;

use super::*;
use crate::app::command::Beginning;
use crate::format::Difficulty;

fn menu_at(page: PageId) -> (Menu, Settings) {
    let mut menu = Menu {
        screen: vec2(427.0, 240.0),
        ..Menu::default()
    };
    menu.open(page);
    (0..2).for_each(|_| menu.pointer.count_frame());
    (menu, Settings::default())
}

fn tap(menu: &mut Menu, settings: &mut Settings, buttons: &[&str]) -> Option<AppCommand> {
    let mut order = None;
    for button in buttons {
        order = menu.press(button, settings);
        menu.release();
    }
    order
}

#[test]
fn a_gamepad_starts_a_hard_game() {
    let (mut menu, mut settings) = menu_at(PageId::Title);
    tap(&mut menu, &mut settings, &["Pad B", "Pad A"]);
    menu.advance(0.01, DVec2::NEG_Y, &mut settings);
    let order = tap(&mut menu, &mut settings, &["Pad A"]);
    let wanted = Request::NewGame(Beginning::Game, Difficulty::Hard);
    assert!(matches!(order, Some(AppCommand::Ask(request)) if request == wanted));
}

#[test]
fn every_setting_can_be_changed_in_the_menu() {
    let (mut menu, mut settings) = menu_at(PageId::Options);
    tap(
        &mut menu,
        &mut settings,
        &["Return", "Return", "I", "Escape"],
    );
    assert_eq!(settings.bindings.action("I"), Some(InputAction::Forward));
    for (_, options) in OPTION_PAGES {
        tap(&mut menu, &mut settings, &["Down", "Return"]);
        for _ in options {
            let before = settings.clone();
            tap(&mut menu, &mut settings, &["Left"]);
            if settings == before {
                tap(&mut menu, &mut settings, &["Right"]);
            }
            tap(&mut menu, &mut settings, &["Down"]);
        }
        tap(&mut menu, &mut settings, &["Escape"]);
    }
    let [usual, changed] =
        [Settings::default(), settings].map(|all| toml::Table::try_from(all).unwrap());
    for (key, value) in usual {
        assert_ne!(changed[&key], value, "{key}");
    }
}

#[test]
fn the_mouse_drags_a_slider() {
    let (mut menu, mut settings) = menu_at(PageId::OptionPage(0));
    let mut downwards = (0..100).map(|step| vec2(0.6, step as f32 / 100.0));
    while menu.menu_page(&settings).unwrap().selected != 1 {
        menu.point(downwards.next().unwrap(), &mut settings);
    }
    menu.press("Mouse Left", &mut settings);
    menu.point(Vec2::ONE, &mut settings);
    assert_eq!(settings.stick_sensitivity.0, 400);
}
