//! Axes and shapes in SVG. Knows nothing of profiles.

use std::ops::Range;

use itertools::Itertools;
use maud::{Markup, html};

/// Told apart on the page's dark ground. They repeat.
const PALETTE: [&str; 10] =
    ["#6cb6ff", "#f6b756", "#62d2a2", "#f2789f", "#b79cff", "#e8e07a", "#4fd1dc", "#ff9466", "#a3c96b", "#8892b0"];

/// How many series get colours of their own.
pub const COLORS: usize = PALETTE.len();

/// The picture's width, and the margins around the plotted area, in SVG units.
const WIDTH: f64 = 1000.0;
const LEFT: f64 = 56.0;
const RIGHT: f64 = 24.0;
const TOP: f64 = 24.0;
const BOTTOM: f64 = 24.0;

/// The width of a label's character, about.
const CHARACTER: f64 = 6.5;

/// The colour of the series with this number.
pub fn color(series: usize) -> &'static str {
    PALETTE[series % COLORS]
}

/// An axis from 0.
pub struct Axis {
    pub end: f64,
    /// Follows each number.
    pub unit: &'static str,
    /// The least distance between ticks.
    pub finest: f64,
}

impl Axis {
    /// At most `most` ticks after 0, at multiples of 1, 2 or 5, each with its label.
    fn ticks(&self, most: f64) -> impl Iterator<Item = (f64, String)> {
        let least = (self.end / most).max(self.finest);
        let decade = 10f64.powf(least.log10().floor());
        let step = decade * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * decade >= least).unwrap_or(10.0);
        let decimals = (-step.log10()).ceil() as usize;
        let values = (0..=(self.end / step) as usize).map(move |tick| tick as f64 * step);
        values.map(move |value| (value, format!("{value:.decimals$}{}", self.unit)))
    }
}

/// Maps values to a picture. What is past an axis's end is drawn at it.
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    /// In SVG units.
    pub height: f64,
}

impl Plot {
    /// The picture: the axes, with `shapes` over them. `label` is for screen readers.
    pub fn draw(&self, label: &str, shapes: Markup) -> Markup {
        html! {
            svg viewBox={ "0 0 " (WIDTH) " " (self.height) } role="img" aria-label=(label) {
                @for (value, text) in self.y.ticks(5.0) {
                    path.grid d={ "M" (LEFT) "," (self.up(value)) "H" (WIDTH - RIGHT) } {}
                    text x=(LEFT - 8.0) y=(self.up(value) + 4.0) text-anchor="end" { (text) }
                }
                @for (value, text) in self.x.ticks(10.0) {
                    text x=(self.across(value)) y=(self.height - 7.0) text-anchor="middle" { (text) }
                }
                (shapes)
            }
        }
    }

    /// The path of equally wide steps with these heights, from 0 to `end`.
    pub fn steps(&self, heights: &[f64], end: f64) -> String {
        let step = |(index, height): (usize, &f64)| {
            format!("V{}H{}", self.up(*height), self.across((index + 1) as f64 / heights.len() as f64 * end))
        };
        format!("M{LEFT},{}{}", self.up(heights[0]), heights.iter().enumerate().map(step).join(""))
    }

    /// The same, closed along the bottom.
    pub fn area(&self, heights: &[f64], end: f64) -> String {
        format!("{}V{}H{LEFT}Z", self.steps(heights, end), self.up(0.0))
    }

    /// A vertical line at the start of `span`, with as much of `label` above it as fits the span.
    pub fn mark(&self, span: Range<f64>, label: &str) -> Markup {
        let x = self.across(span.start);
        let room = ((self.across(span.end) - x - 5.0) / CHARACTER) as usize;
        html! {
            g.mark {
                title { (label) }
                path d={ "M" (x) ",6V" (self.up(0.0)) } {}
                text x=(x + 5.0) y="16" { (label.chars().take(room).collect::<String>()) }
            }
        }
    }

    /// A dot that says `tip` under the pointer.
    pub fn dot(&self, x: f64, y: f64, tip: &str) -> Markup {
        html! { circle.dot cx=(self.across(x)) cy=(self.up(y)) r="3.5" { title { (tip) } } }
    }

    /// An unseen column that says `tip` under the pointer.
    pub fn tip(&self, span: Range<f64>, tip: &str) -> Markup {
        let (left, right) = (self.across(span.start), self.across(span.end));
        html! { path.tip d={ "M" (left) "," (TOP) "H" (right) "V" (self.up(0.0)) "H" (left) } { title { (tip) } } }
    }

    fn across(&self, value: f64) -> f64 {
        tenths(LEFT + (value / self.x.end).clamp(0.0, 1.0) * (WIDTH - LEFT - RIGHT))
    }

    fn up(&self, value: f64) -> f64 {
        tenths(self.height - BOTTOM - (value / self.y.end).clamp(0.0, 1.0) * (self.height - TOP - BOTTOM))
    }
}

/// Finer places cannot be seen, and would triple the page's size.
fn tenths(place: f64) -> f64 {
    (place * 10.0).round() / 10.0
}

/// A small square of a series's colour.
pub fn swatch(series: usize) -> Markup {
    html! { i.swatch style={ "background:" (color(series)) } {} }
}

/// Names the series, in the order of their colours.
pub fn legend<'a>(names: impl IntoIterator<Item = &'a str>) -> Markup {
    html! { ul.legend { @for (series, name) in names.into_iter().enumerate() { li { (swatch(series)) (name) } } } }
}
