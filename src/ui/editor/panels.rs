//! The editor's toolbar, its two columns and its status lines.
//!
//! One [`PanelLayout`] is both drawn and clicked on. `A` is whatever a click asks for.

use glam::{Vec2, Vec4, vec2};

use super::Rectangle;
use crate::ui::overlay::{GLYPH, Overlay, TextStyle, colors, elide, width_of, wrap};

/// In the overlay's pixels.
const MARGIN: f32 = 4.0;
const BAR_HEIGHT: f32 = GLYPH.y + MARGIN;
const SCROLL_BAR_WIDTH: f32 = 2.0;
/// The columns leave room for this many status lines, and any more cover them.
const STATUS_LINES: f32 = 3.0;
/// The share of the screen's width that a column may take.
const WIDEST_COLUMN: f32 = 0.4;
const BACKING: Vec4 = Vec4::new(0.02, 0.035, 0.03, 0.82);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dock {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Plain,
    Faded,
    Heading,
    Chosen,
    /// The text of a field.
    Typed,
    Alarm,
}

#[derive(Clone)]
pub struct PanelItem<A> {
    /// With no `value` beside it, it takes as many lines as it needs.
    pub label: String,
    pub value: String,
    pub look: Look,
    pub action: Option<A>,
    /// For the status line, while it is pointed at.
    pub help: String,
}

impl<A> PanelItem<A> {
    pub fn new(label: impl Into<String>, look: Look, action: Option<A>) -> Self {
        Self {
            label: label.into(),
            value: String::new(),
            look,
            action,
            help: String::new(),
        }
    }

    pub fn with_value(self, value: impl Into<String>) -> Self {
        let value = value.into();
        Self { value, ..self }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        let help = help.into();
        Self { help, ..self }
    }

    fn lines(&self, width: f32) -> Vec<String> {
        match self.value.is_empty() {
            true => wrap(&self.label, width),
            false => vec![self.label.clone()],
        }
    }
}

pub struct Column<A> {
    /// In characters.
    pub width: usize,
    /// These do not scroll. The items of each go side by side.
    pub head: Vec<Vec<PanelItem<A>>>,
    pub rows: Vec<PanelItem<A>>,
    /// How many rows are scrolled out of view, unless that would leave room below.
    pub scrolled: usize,
}

pub struct Panels<A> {
    pub toolbar: Vec<PanelItem<A>>,
    pub columns: Vec<(Dock, Column<A>)>,
}

struct PlacedColumn {
    dock: Dock,
    area: Rectangle,
    most_scrolled: usize,
    scroll_bar: Option<Rectangle>,
}

pub struct PanelLayout<A> {
    toolbar: Rectangle,
    columns: Vec<PlacedColumn>,
    items: Vec<(Rectangle, PanelItem<A>)>,
}

impl<A> PanelLayout<A> {
    /// On a screen of `size`, which is free below `top`.
    pub fn new(panels: Panels<A>, size: Vec2, top: f32) -> Self {
        let mut layout = Self {
            toolbar: Rectangle {
                corner: vec2(0.0, top.ceil()),
                size: vec2(size.x, BAR_HEIGHT),
            },
            columns: Vec::new(),
            items: Vec::new(),
        };
        layout.add_line(panels.toolbar, vec2(0.0, top.ceil() + MARGIN / 2.0), size.x);
        for (dock, column) in panels.columns {
            layout.add_column(dock, column, size);
        }
        layout
    }

    /// Gives the y below it.
    fn add_line(&mut self, items: Vec<PanelItem<A>>, mut corner: Vec2, width: f32) -> f32 {
        let (is_alone, mut bottom) = (items.len() == 1, corner.y);
        for item in items {
            let size = match is_alone {
                true => vec2(width, height_of(&item, width)),
                false => vec2(width_of(&item.label) + 2.0 * MARGIN, GLYPH.y),
            };
            self.items.push((Rectangle { corner, size }, item));
            (corner.x, bottom) = (corner.x + size.x, corner.y + size.y);
        }
        bottom
    }

    fn add_column(&mut self, dock: Dock, column: Column<A>, screen: Vec2) {
        let widest = (screen.x * WIDEST_COLUMN).floor();
        let width = (column.width as f32 * GLYPH.x + 2.0 * MARGIN).min(widest);
        let left = match dock {
            Dock::Left => 0.0,
            Dock::Right => screen.x.floor() - width,
        };
        let top = self.toolbar.corner.y + BAR_HEIGHT;
        let mut y = top + MARGIN / 2.0;
        for line in column.head {
            y = self.add_line(line, vec2(left, y), width) + MARGIN / 2.0;
        }
        let (rows_top, count) = (y, column.rows.len());
        let room = (screen.y - STATUS_LINES * GLYPH.y - 2.0 * MARGIN - y).max(GLYPH.y);
        let heights = Vec::from_iter(column.rows.iter().map(|row| height_of(row, width)));
        let most_scrolled = count - fitting(heights.iter().rev(), room);
        let first = column.scrolled.min(most_scrolled);
        let shown = fitting(heights[first..].iter(), room);
        for row in column.rows.into_iter().skip(first).take(shown) {
            y = self.add_line(vec![row], vec2(left, y), width);
        }
        let along = |rows: usize| (y - rows_top) * rows as f32 / count as f32;
        self.columns.push(PlacedColumn {
            dock,
            area: Rectangle {
                corner: vec2(left, top),
                size: vec2(width, y + MARGIN / 2.0 - top),
            },
            most_scrolled,
            scroll_bar: (shown < count).then(|| Rectangle {
                corner: vec2(left + width - SCROLL_BAR_WIDTH, rows_top + along(first)),
                size: vec2(SCROLL_BAR_WIDTH, along(shown)),
            }),
        });
    }

    pub fn covers(&self, point: Vec2) -> bool {
        self.toolbar.holds(point) || self.column_at(point).is_some()
    }

    /// Which column is there, and the most rows by which it scrolls.
    pub fn column_at(&self, point: Vec2) -> Option<(Dock, usize)> {
        let column = self.columns.iter().find(|one| one.area.holds(point))?;
        Some((column.dock, column.most_scrolled))
    }

    pub fn item_at(&self, point: Vec2) -> Option<&PanelItem<A>> {
        let found = self.items.iter().find(|(area, _)| area.holds(point));
        found.map(|(_, item)| item)
    }

    /// Each item that shows, with its middle.
    #[cfg(test)]
    pub fn items(&self) -> impl Iterator<Item = (Vec2, &PanelItem<A>)> {
        let items = self.items.iter();
        items.map(|(area, item)| (area.corner + area.size / 2.0, item))
    }

    /// `note` is the line or lines above `hint`, and `state` is to the right of it.
    pub fn draw(&self, overlay: &mut Overlay, pointer: Option<Vec2>, status: [&str; 3]) {
        overlay.panel(self.toolbar.corner, self.toolbar.size, colors::NIGHT);
        for column in &self.columns {
            overlay.panel(column.area.corner, column.area.size, BACKING);
        }
        for (area, item) in &self.items {
            if item.action.is_some() && pointer.is_some_and(|point| area.holds(point)) {
                overlay.panel(area.corner, area.size, colors::BONE.with_w(0.18));
            }
            draw_item(overlay, item, area);
        }
        for bar in self.columns.iter().filter_map(|column| column.scroll_bar) {
            overlay.panel(bar.corner, bar.size, colors::AMBER);
        }
        draw_status(overlay, status);
    }
}

fn height_of<A>(item: &PanelItem<A>, width: f32) -> f32 {
    item.lines(width - 2.0 * MARGIN).len() as f32 * GLYPH.y
}

/// How many of `heights` fit in `room`. The first always does.
fn fitting<'a>(heights: impl Iterator<Item = &'a f32>, room: f32) -> usize {
    let mut used = 0.0;
    let fits = |height: &&f32| {
        let is_first = used == 0.0;
        used += **height;
        is_first || used <= room
    };
    heights.take_while(fits).count()
}

fn draw_item<A>(overlay: &mut Overlay, item: &PanelItem<A>, area: &Rectangle) {
    let color = match item.look {
        Look::Plain | Look::Chosen | Look::Typed => colors::BONE,
        Look::Faded => colors::FADED,
        Look::Heading => colors::SKY,
        Look::Alarm => colors::AMBER,
    };
    match item.look {
        Look::Chosen => overlay.panel(area.corner, area.size, colors::MOSS.with_w(0.5)),
        Look::Typed => overlay.panel(area.corner, area.size, colors::FADED.with_w(0.25)),
        _ => {}
    }
    let width = area.size.x - 2.0 * MARGIN;
    for (row, line) in item.lines(width).iter().enumerate() {
        overlay.text(
            area.corner + vec2(MARGIN, GLYPH.y * row as f32),
            line,
            color,
        );
    }
    let value = elide(&item.value, width - width_of(&item.label) - GLYPH.x);
    let right = area.corner + vec2(MARGIN + width, 0.0);
    overlay.write(right, &value, TextStyle::new(color).flush_right());
}

fn draw_status(overlay: &mut Overlay, [note, hint, state]: [&str; 3]) {
    let size = overlay.size;
    let width = size.x - 2.0 * MARGIN;
    let wrapped = |text, width, color| wrap(text, width).into_iter().map(move |line| (line, color));
    let notes = wrapped(note, width, colors::AMBER).filter(|(line, _)| !line.is_empty());
    let hints = wrapped(hint, width - width_of(state) - GLYPH.x, colors::BONE);
    let lines: Vec<_> = notes.chain(hints).collect();
    let top = (size.y - lines.len() as f32 * GLYPH.y - MARGIN).floor();
    overlay.panel(vec2(0.0, top), vec2(size.x, size.y - top), BACKING);
    let top_of = |row: usize| top + MARGIN / 2.0 + GLYPH.y * row as f32;
    for (row, (line, color)) in lines.iter().enumerate() {
        overlay.text(vec2(MARGIN, top_of(row)), line, *color);
    }
    let right = vec2(size.x - MARGIN, top_of(lines.len().saturating_sub(1)));
    overlay.write(right, state, TextStyle::new(colors::FADED).flush_right());
}
