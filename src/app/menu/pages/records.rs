//! The pages that show records: the list of levels, and a level's end.

use super::{Choice, PageContents, PageId};
use crate::app::command::{Beginning, Request};
use crate::app::menu::MenuContext;
use crate::game::LevelStats;
use crate::level::EPISODE;
use crate::save::Record;
use crate::ui::{Card, Row, capitalised, clock_time};

/// A level that has been won.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelResult {
    pub stats: LevelStats,
    pub next: Option<String>,
    pub status: RecordStatus,
    /// The record as it was before.
    pub best: Option<Record>,
}

/// Whether a win is in the records.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecordStatus {
    Entered,
    NotWritten,
    Cheated,
    /// It was a demo's.
    Watched,
}

const MEASURES: [&str; 3] = ["Time", "Kills", "Secrets"];

fn figures(record: &Record) -> [String; 3] {
    [
        clock_time(record.seconds),
        format!("{}/{}", record.kills, record.enemies),
        format!("{}/{}", record.secrets_found, record.secrets),
    ]
}

/// What to say beside each of the figures. A win that is not entered beats no record.
fn comparisons(now: &Record, best: &Record, is_entered: bool) -> [String; 3] {
    let remark = |is_better: bool, old: String| match is_better && is_entered {
        true => format!("New best! Was {old}"),
        false => format!("Best {old}"),
    };
    let [time, kills, secrets] = figures(best);
    [
        remark(now.seconds < best.seconds, time),
        remark(now.kills > best.kills, kills),
        remark(now.secrets_found > best.secrets_found, secrets),
    ]
}

impl PageContents {
    pub(super) fn levels(&mut self, context: &MenuContext) {
        self.head("Choose a level", "");
        for (name, _) in &context.levels {
            let part = EPISODE.iter().position(|own| own == name);
            let note = part.map_or(String::new(), |index| format!("Part {}", index + 1));
            let choice = Choice::Open(PageId::Difficulty(Beginning::Level(name.clone())));
            self.add_row(Row::new(capitalised(name), note), choice);
        }
        self.add("Back", Choice::Back);

        let mut card = Card::default();
        if let Some((_, records)) = context.levels.get(self.menu_page.selected) {
            for (difficulty, record) in records {
                let [time, kills, secrets] = figures(record);
                let heading = Row::new(format!("Best on {difficulty}"), time);
                card.groups.push(vec![
                    heading,
                    Row::new("Kills", kills),
                    Row::new("Secrets", secrets),
                ]);
            }
            if records.is_empty() {
                card.groups.push(vec![Row::new("No record yet", "")]);
            }
        }
        self.menu_page.card = Some(card);
    }

    pub(super) fn stats(&mut self, context: &MenuContext, result: &LevelResult) {
        let remark = match result.status {
            RecordStatus::Entered | RecordStatus::Watched => "Level complete",
            RecordStatus::NotWritten => "The record was not kept: see the console",
            RecordStatus::Cheated => "No record after cheats, flight or edits",
        };
        self.head(&context.title, remark);
        let now = Record::from(&result.stats);
        let is_entered = result.status == RecordStatus::Entered;
        let remarks = result.best.map(|best| comparisons(&now, &best, is_entered));
        let remarks = remarks.unwrap_or_default();
        let width = remarks.iter().map(String::len).max().unwrap_or(0);
        for ((label, figure), remark) in MEASURES.into_iter().zip(figures(&now)).zip(remarks) {
            let value = match width {
                0 => figure,
                _ => format!("{figure}   {remark:width$}"),
            };
            self.menu_page.facts.push(Row::new(label, value));
        }
        let next = result.next.clone();
        self.request(
            "Go on",
            next.map_or(Request::ShowEnding, Request::NextLevel),
        );
        self.request("Play it again", Request::Restart);
        self.ways_out();
    }
}
