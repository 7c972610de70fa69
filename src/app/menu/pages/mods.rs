//! The page that lists the user's mods.

use super::{Choice, PageContents, PageId};
use crate::app::command::{Beginning, Request};
use crate::app::menu::MenuContext;
use crate::ui::Row;

impl PageContents {
    pub(super) fn mods(&mut self, context: &MenuContext) {
        let mods = &context.mods;
        let advice = match &mods.folder {
            Some(folder) => format!("Put a mod's .zip or folder in {}", folder.display()),
            None => "Drop a mod's .zip on the window".into(),
        };
        self.head("Mods", &advice);
        for listed in &mods.listed {
            let choice = Choice::Open(PageId::Difficulty(Beginning::Mod(listed.root.clone())));
            self.add_row(Row::new(&listed.title, &listed.note), choice);
        }
        if mods.has_one_in_use {
            self.request("No mod", Request::LeaveMod);
        }
        self.add("Back", Choice::Back);
    }
}
