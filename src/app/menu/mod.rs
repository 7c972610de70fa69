//! The menus: a stack of pages, worked by keys, the mouse or a gamepad. They need no window.

mod arrow;
mod context;
mod mod_list;
mod name;
mod options;
mod pages;
mod pointer;
#[cfg(test)]
mod tests;

use glam::{DVec2, Vec2};
use options::{Change, HUD_PAGE, OPTION_PAGES};
use pages::{Choice, PageContents};

use self::arrow::Arrow;
use self::name::pick_letter;
use self::pointer::Pointer;
use super::command::{AppCommand, Request};
use crate::format::settings::{Bindings, InputAction, Settings};
use crate::ui::MenuPage;

pub use context::MenuContext;
pub use name::LONGEST_SAVE_NAME;
pub use pages::{LevelResult, PageId, RecordStatus};

/// Seconds before a held direction repeats, and then between repeats.
const REPEAT_DELAY: f64 = 0.4;
const REPEAT_INTERVAL: f64 = 0.09;

pub const SELECTING: [&str; 4] = ["Return", "Keypad Enter", "Space", "Pad A"];
pub const LEAVING: [&str; 5] = ["Escape", "Backspace", "Mouse Right", "Pad B", "Pad Start"];
pub const CLICK: &str = "Mouse Left";
const DELETING: [&str; 2] = ["Delete", "Pad X"];

#[derive(Default)]
pub struct Menu {
    pub context: MenuContext,
    /// The overlay's size.
    pub screen: Vec2,
    pointer: Pointer,
    stack: Vec<OpenPage>,
    /// The action that the next button will be bound to.
    rebinding: Option<InputAction>,
    /// The arrow that is held, and the seconds until it acts again.
    repeating: Option<(Arrow, f64)>,
    stick: Option<Arrow>,
    is_dragging: bool,
    /// The name of a sound that is waiting to be played.
    pub sound: Option<&'static str>,
}

struct OpenPage {
    page: PageId,
    selected: usize,
    scrolled: usize,
}

impl Menu {
    pub fn new(page: PageId, context: MenuContext) -> Self {
        let mut menu = Self {
            context,
            ..Self::default()
        };
        menu.open(page);
        menu
    }

    /// The one that shows.
    fn page(&self) -> Option<&PageId> {
        self.stack.last().map(|top| &top.page)
    }

    pub fn is_asking(&self, request: &Request) -> bool {
        matches!(self.page(), Some(PageId::Confirm(asked)) if asked == request)
    }

    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn is_rebinding(&self) -> bool {
        self.rebinding.is_some()
    }

    /// Whether the page has options whose effect shows in the HUD.
    pub fn previews_hud(&self) -> bool {
        self.page() == Some(&PageId::OptionPage(HUD_PAGE))
    }

    /// Whether a slider may be on the move.
    pub fn is_adjusting(&self) -> bool {
        self.is_open() && (self.is_dragging || self.repeating.is_some())
    }

    /// Whether the menu has a use for `button`.
    pub fn needs(&self, button: &str) -> bool {
        let lists = [&SELECTING[..], &LEAVING, &DELETING, &[CLICK]];
        let is_own = lists.iter().any(|list| list.contains(&button)) || self.is_typed(button);
        self.is_rebinding() || is_own || Arrow::of_button(button).is_some()
    }

    pub fn open(&mut self, page: PageId) {
        self.stack.pop_if(|top| top.page == page);
        if page == PageId::Mods {
            self.context.mods.refresh();
        }
        let selected = page.first_selected(&self.context);
        self.stack.push(OpenPage {
            page,
            selected,
            scrolled: 0,
        });
        self.repeating = None;
    }

    /// Takes in what may have changed while it was covered.
    pub fn set_context(&mut self, context: MenuContext) {
        self.context = context;
        if self.stack.iter().any(|open| open.page == PageId::Mods) {
            self.context.mods.refresh();
        }
    }

    pub fn menu_page(&self, settings: &Settings) -> Option<MenuPage> {
        Some(self.contents(settings)?.menu_page)
    }

    fn contents(&self, settings: &Settings) -> Option<PageContents> {
        let place = self.stack.last()?;
        let mut contents = place.page.contents(&self.context, settings, place.selected);
        let menu_page = &mut contents.menu_page;
        menu_page.scrolled = place.scrolled;
        if self.is_rebinding() {
            menu_page.rows[menu_page.selected].value = "Press a button".into();
            menu_page.hint = "Esc or Start cancels";
        }
        Some(contents)
    }

    pub fn press(&mut self, button: &str, settings: &mut Settings) -> Option<AppCommand> {
        if let Some(action) = self.rebinding.take() {
            settings.bindings.bind(action, button);
            return None;
        }
        match button {
            _ if self.is_typed(button) => self.repeat(button),
            _ if DELETING.contains(&button) => {
                let slot = self.contents(settings)?.selected_save?;
                return Some(AppCommand::Ask(Request::DeleteSave(slot)));
            }
            _ if SELECTING.contains(&button) => return self.choose(settings),
            CLICK => return self.click(settings),
            _ if LEAVING.contains(&button) => self.go_back(),
            _ => self.hold(Arrow::of_button(button)?, settings),
        }
        None
    }

    pub fn release(&mut self) {
        self.repeating = None;
        self.is_dragging = false;
    }

    /// Follows the stick, and repeats a held direction.
    pub fn advance(&mut self, seconds: f64, tilt: DVec2, settings: &mut Settings) {
        self.pointer.count_frame();
        let stick = Arrow::of_stick(tilt).filter(|_| !self.is_rebinding());
        if std::mem::replace(&mut self.stick, stick) != stick {
            return match stick {
                Some(arrow) => self.hold(arrow, settings),
                None => self.release(),
            };
        }
        // One slow frame must not turn a tap into two.
        match self.repeating {
            Some((arrow, wait)) if wait <= 0.0 => {
                self.repeating = Some((arrow, REPEAT_INTERVAL));
                self.follow(arrow, settings);
            }
            Some((arrow, wait)) => {
                self.repeating = Some((arrow, wait - seconds.min(REPEAT_INTERVAL)))
            }
            None => {}
        }
    }

    /// `pointer` is from 0 to 1 across the window and down it.
    pub fn point(&mut self, pointer: Vec2, settings: &mut Settings) {
        self.pointer.move_to(pointer * self.screen);
        if self.is_dragging {
            self.drag(settings);
        } else if let Some(row) = self
            .row_under_pointer(settings)
            .filter(|_| !self.is_rebinding())
        {
            self.select(row, settings);
        }
    }

    fn row_under_pointer(&self, settings: &Settings) -> Option<usize> {
        self.menu_page(settings)?
            .layout(self.screen)
            .row_at(self.pointer.position()?)
    }

    fn click(&mut self, settings: &mut Settings) -> Option<AppCommand> {
        self.select(self.row_under_pointer(settings)?, settings);
        self.is_dragging = self.drag(settings).is_some();
        if self.is_dragging {
            None
        } else {
            self.choose(settings)
        }
    }

    /// Moves the selected slider to the pointer, if there is one and the pointer is on it.
    fn drag(&mut self, settings: &mut Settings) -> Option<()> {
        let menu_page = self.menu_page(settings)?;
        menu_page.rows[menu_page.selected].slider?;
        let share = menu_page
            .layout(self.screen)
            .slider_at(self.pointer.position()?)?;
        self.adjust(Change::Slide(share), settings);
        Some(())
    }

    fn hold(&mut self, arrow: Arrow, settings: &mut Settings) {
        self.repeating = Some((arrow, REPEAT_DELAY));
        self.follow(arrow, settings);
    }

    fn follow(&mut self, arrow: Arrow, settings: &mut Settings) {
        if let Some(name) = self.name() {
            return pick_letter(name, arrow);
        }
        let Some(MenuPage { rows, selected, .. }) = self.menu_page(settings) else {
            return;
        };
        match arrow {
            Arrow::Up => return self.select((selected + rows.len() - 1) % rows.len(), settings),
            Arrow::Down => return self.select((selected + 1) % rows.len(), settings),
            Arrow::Left => self.adjust(Change::Step(-1), settings),
            Arrow::Right => self.adjust(Change::Step(1), settings),
        }
        // A switch would flicker for as long as the arrow was held.
        if rows[selected].slider.is_none() {
            self.repeating = None;
        }
    }

    fn select(&mut self, row: usize, settings: &Settings) {
        let (Some(mut menu_page), Some(place)) = (self.menu_page(settings), self.stack.last_mut())
        else {
            return;
        };
        if place.selected != row {
            self.sound = Some("menu_move");
        }
        menu_page.selected = row;
        place.selected = row;
        place.scrolled = menu_page.layout(self.screen).scrolled;
    }

    fn selected_choice(&self, settings: &Settings) -> Option<Choice> {
        let PageContents {
            menu_page,
            mut choices,
            ..
        } = self.contents(settings)?;
        Some(choices.swap_remove(menu_page.selected))
    }

    fn adjust(&mut self, change: Change, settings: &mut Settings) {
        let Some(Choice::Adjust(page, index)) = self.selected_choice(settings) else {
            return;
        };
        let (before, (.., find)) = (settings.clone(), OPTION_PAGES[page].1[index]);
        find(settings).change(change);
        if *settings != before {
            self.sound = Some("menu_move");
        }
    }

    fn choose(&mut self, settings: &mut Settings) -> Option<AppCommand> {
        self.sound = Some("menu_select");
        match self.selected_choice(settings)? {
            Choice::Open(page) => self.open(page),
            Choice::Back => self.go_back(),
            Choice::Adjust(..) => self.adjust(Change::Flip, settings),
            Choice::Rebind(action) => self.rebinding = Some(action),
            Choice::ResetBindings => settings.bindings = Bindings::default(),
            Choice::Request(request) => return Some(AppCommand::Ask(request)),
            Choice::Confirmed(request) => return Some(AppCommand::Do(request)),
        }
        None
    }

    pub fn go_back(&mut self) {
        self.release();
        if !matches!(&self.stack[..], [only] if only.page.is_dead_end()) {
            self.stack.pop();
            self.sound = Some("menu_select");
        }
    }
}
