//! How a page of a menu is laid out and drawn.

use glam::{Vec2, Vec4, vec2};

use super::card::Card;
use super::hud::draw_crosshair;
use super::overlay::{GLYPH, Overlay, TextStyle, colors, elide, width_of, wrap};
use crate::assets::Catalog;
use crate::format::settings::Crosshair;

// All in the overlay's pixels.
pub const LOGO: Vec2 = vec2(200.0, 56.0);
const HEADING_HEIGHT: f32 = 30.0;
const ROW_HEIGHT: f32 = 12.0;
const NARROWEST: f32 = 130.0;
const WIDEST_TEXT: f32 = 330.0;
const PADDING: f32 = 8.0;
const FOOTER_HEIGHT: f32 = 16.0;
const SLIDER_WIDTH: f32 = 70.0;
/// Beside a slider, for its number.
const NUMBER_WIDTH: f32 = 32.0;

#[derive(Default)]
pub struct MenuPage {
    /// With none, the game's logo is shown.
    pub heading: Option<String>,
    pub text: String,
    /// Rows that cannot be selected.
    pub facts: Vec<Row>,
    pub rows: Vec<Row>,
    pub selected: usize,
    /// The first row that shows, when there is no room for all.
    pub scrolled: usize,
    pub hint: &'static str,
    pub card: Option<Card>,
}

#[derive(Default)]
pub struct Row {
    pub label: String,
    pub value: String,
    /// From 0 to 1.
    pub slider: Option<f32>,
    /// It is drawn before the value.
    pub icon: Option<Crosshair>,
}

impl Row {
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            value: value.into(),
            ..Self::default()
        }
    }

    fn width(&self) -> f32 {
        let value = self
            .slider
            .map_or(width_of(&self.value), |_| SLIDER_WIDTH + NUMBER_WIDTH);
        width_of(&self.label) + value + 5.0 * PADDING
    }
}

/// Where the parts of a page are on a screen of a given size.
pub struct PageLayout {
    /// Of the box under the heading, without any card.
    top_left: Vec2,
    size: Vec2,
    text: Vec<String>,
    rows_top: f32,
    /// How many rows show, and the first of them.
    shown: usize,
    pub scrolled: usize,
}

impl PageLayout {
    pub fn row_at(&self, point: Vec2) -> Option<usize> {
        let place = (point.y - self.rows_top) / ROW_HEIGHT;
        let is_across = (0.0..self.size.x).contains(&(point.x - self.top_left.x));
        (is_across && (0.0..self.shown as f32).contains(&place))
            .then(|| self.scrolled + place as usize)
    }

    /// How far along the sliders a point is, if it is on them or just off an end.
    pub fn slider_at(&self, point: Vec2) -> Option<f32> {
        let along = point.x - self.slider_left();
        (along > -PADDING).then(|| (along / SLIDER_WIDTH).clamp(0.0, 1.0))
    }

    fn slider_left(&self) -> f32 {
        self.top_left.x + self.size.x - PADDING - NUMBER_WIDTH - SLIDER_WIDTH
    }
}

impl MenuPage {
    pub fn layout(&self, screen: Vec2) -> PageLayout {
        let text = match self.text.as_str() {
            "" => Vec::new(),
            text => wrap(text, WIDEST_TEXT.min(screen.x - 4.0 * PADDING)),
        };
        let rows = self.facts.iter().chain(&self.rows).map(Row::width);
        let lines = text.iter().map(|line| width_of(line) + 4.0 * PADDING);
        let card = self.card.as_ref().map_or(Vec2::ZERO, |_| Card::SIZE);
        let width = rows
            .chain(lines)
            .fold(NARROWEST, f32::max)
            .min(screen.x - card.x);

        let above = match self.heading {
            Some(_) => HEADING_HEIGHT,
            None => logo_size(screen).y + PADDING,
        };
        let preamble = match text.len() + self.facts.len() {
            0 => 0.0,
            lines => lines as f32 * ROW_HEIGHT + PADDING,
        };
        let room = screen.y - above - preamble - FOOTER_HEIGHT - 2.0 * PADDING;
        let shown = ((room / ROW_HEIGHT) as usize).max(1).min(self.rows.len());
        let height = preamble + shown as f32 * ROW_HEIGHT + 2.0 * PADDING;
        let size = vec2(width, height.max(card.y));
        let top_left = ((screen - size + vec2(-card.x, above - FOOTER_HEIGHT)) / 2.0).floor();
        // Scrolls only as far as it must, so that rows stay still under the pointer.
        let scrolled = self
            .scrolled
            .min(self.selected)
            .min(self.rows.len() - shown);
        PageLayout {
            top_left,
            size,
            text,
            rows_top: top_left.y + PADDING + preamble,
            shown,
            scrolled: scrolled.max((self.selected + 1).saturating_sub(shown)),
        }
    }

    pub fn draw(&self, overlay: &mut Overlay, catalog: &Catalog) {
        let layout = self.layout(overlay.size);
        let middle = overlay.size.x / 2.0;
        self.draw_heading(overlay, catalog, layout.top_left.y);
        draw_box(overlay, layout.top_left, layout.size);
        if let Some(card) = &self.card {
            let corner = layout.top_left + Vec2::X * layout.size.x;
            draw_box(overlay, corner, layout.size.with_x(Card::SIZE.x));
            overlay.panel(corner, layout.size.with_x(1.0), colors::MOSS.with_w(0.3));
            card.draw(overlay, corner);
        }

        let mut top = layout.top_left.y + PADDING;
        for line in &layout.text {
            overlay.write(
                vec2(middle, top + 2.0),
                line,
                TextStyle::new(colors::FADED).centred(),
            );
            top += ROW_HEIGHT;
        }
        for fact in &self.facts {
            draw_row(overlay, &layout, fact, top, [colors::FADED, colors::AMBER]);
            top += ROW_HEIGHT;
        }
        self.draw_rows(overlay, &layout);
        let footer = vec2(middle, overlay.size.y - FOOTER_HEIGHT + 2.0);
        overlay.write(footer, self.hint, TextStyle::new(colors::FADED).centred());
    }

    pub(super) fn draw_heading(&self, overlay: &mut Overlay, catalog: &Catalog, bottom: f32) {
        let screen = overlay.size;
        let Some(heading) = &self.heading else {
            let [clear, dark] = [0.15, 0.7].map(|opacity| colors::NIGHT.with_w(opacity));
            let corners = [
                (Vec2::ZERO, clear),
                (Vec2::X, clear),
                (Vec2::ONE, dark),
                (Vec2::Y, dark),
            ];
            overlay.shaded(corners.map(|(corner, color)| (corner * screen, color)));
            let size = logo_size(screen);
            let place = vec2(
                (screen.x - size.x) / 2.0,
                (bottom - size.y - 2.0 * PADDING).max(PADDING / 2.0),
            )
            .floor();
            overlay.picture(catalog.logo, place + 2.0, size, Vec4::W * 0.6);
            return overlay.picture(catalog.logo, place, size, Vec4::ONE);
        };
        overlay.tint(colors::NIGHT.with_w(0.6));
        let scale = if 2.0 * width_of(heading) <= screen.x {
            2.0
        } else {
            1.0
        };
        let top = vec2(screen.x / 2.0, bottom - GLYPH.y * (scale + 0.5));
        let style = TextStyle::new(colors::BONE).scaled(scale).centred();
        overlay.write(top, &elide(heading, screen.x), style);
    }

    fn draw_rows(&self, overlay: &mut Overlay, layout: &PageLayout) {
        let rows = self.rows.iter().enumerate().skip(layout.scrolled);
        for (place, (index, row)) in rows.take(layout.shown).enumerate() {
            let corner = vec2(
                layout.top_left.x,
                layout.rows_top + place as f32 * ROW_HEIGHT,
            );
            let mut colors = [colors::BONE, colors::FADED];
            if index == self.selected {
                overlay.panel(
                    corner,
                    vec2(layout.size.x, ROW_HEIGHT),
                    colors::RUST.with_w(0.3),
                );
                let arrow = [vec2(6.0, 2.5), vec2(11.0, 6.0), vec2(6.0, 9.5)];
                overlay.shape(arrow.map(|point| corner + point), colors::AMBER);
                colors = [colors::AMBER; 2];
            }
            draw_row(overlay, layout, row, corner.y, colors);
        }
        if layout.shown < self.rows.len() {
            let each = ROW_HEIGHT * layout.shown as f32 / self.rows.len() as f32;
            let top = layout.rows_top + each * layout.scrolled as f32;
            let right = layout.top_left.x + layout.size.x;
            overlay.panel(
                vec2(right - 3.0, top),
                vec2(2.0, each * layout.shown as f32),
                colors::MOSS,
            );
        }
    }
}

fn logo_size(screen: Vec2) -> Vec2 {
    LOGO * (screen * vec2(0.7, 0.35) / LOGO)
        .min_element()
        .floor()
        .max(1.0)
}

fn draw_box(overlay: &mut Overlay, top_left: Vec2, size: Vec2) {
    overlay.panel(top_left, size, colors::NIGHT.with_w(0.75));
    for top in [top_left, top_left + Vec2::Y * (size.y - 1.0)] {
        overlay.panel(top, vec2(size.x, 1.0), colors::MOSS);
    }
}

fn draw_row(
    overlay: &mut Overlay,
    layout: &PageLayout,
    row: &Row,
    top: f32,
    [label, value]: [Vec4; 2],
) {
    let left = vec2(layout.top_left.x, top + (ROW_HEIGHT - GLYPH.y + 1.0) / 2.0);
    let room = layout.size.x - 3.5 * PADDING - width_of(&row.value);
    overlay.text(
        left + Vec2::X * 2.0 * PADDING,
        &elide(&row.label, room),
        label,
    );
    let right = left + Vec2::X * (layout.size.x - PADDING);
    overlay.write(right, &row.value, TextStyle::new(value).flush_right());
    if let Some(crosshair) = row.icon {
        let centre = vec2(layout.slider_left() + PADDING, top + ROW_HEIGHT / 2.0);
        draw_crosshair(overlay, centre, crosshair);
    }
    if let Some(share) = row.slider {
        let (start, filled) = (
            vec2(layout.slider_left(), top + 5.0),
            (SLIDER_WIDTH * share).round(),
        );
        overlay.panel(start, vec2(SLIDER_WIDTH, 3.0), colors::FADED.with_w(0.3));
        overlay.panel(start, vec2(filled, 3.0), colors::MOSS);
        overlay.panel(start + vec2(filled - 1.0, -2.0), vec2(3.0, 7.0), label);
    }
}
