//! The card of keys, which shows at the start and on Tab, and the short notes that answer a key.

use std::time::Instant;

use egui::{Align2, Context, Grid, RichText};

use super::style;

/// A key, and what it does.
pub(in crate::app) type KeyHelp = (&'static str, &'static str);

const TIME: [KeyHelp; 3] = [("Space", "pause"), ("[  ]", "scrub"), ("<  >", "one step")];
const STORY: [KeyHelp; 1] = [("1 - 9", "chapters")];
const CAMERA: [KeyHelp; 3] = [("W A S D", "fly"), ("Q  E", "down, up"), ("C", "next camera")];
const OPEN_SCENE: [KeyHelp; 1] = [("drag", "look around")];
const FILE: [KeyHelp; 2] = [("drag", "orbit"), ("F", "frame it all")];
const WINDOW: [KeyHelp; 7] = [
    ("F1", "HUD"),
    ("F2", "options"),
    ("~", "console"),
    ("F11", "full screen"),
    ("F12", "screenshot"),
    ("Tab", "these keys"),
    ("Esc", "quit"),
];

/// How many seconds the card stays at the start, and a note after its key.
const CARD_SECONDS: f32 = 10.0;
const NOTE_SECONDS: f32 = 2.5;
const FADE_SECONDS: f32 = 0.5;

/// In points.
const COLUMN_WIDTH: f32 = 190.0;

/// The keys that mean something in this scene, with the program's `own` among them.
pub(in crate::app) fn list(has_story: bool, is_file: bool, own: &[KeyHelp]) -> Vec<KeyHelp> {
    let mouse: &[_] = if is_file { &FILE } else { &OPEN_SCENE };
    [&TIME, &STORY[..usize::from(has_story)], &CAMERA, mouse, own, &WINDOW].concat()
}

#[derive(Default)]
pub(in crate::app) struct Hints {
    keys: Vec<KeyHelp>,
    /// When the card went up, and for how many seconds.
    card: Option<(Instant, f32)>,
    note: Option<(String, Instant)>,
}

impl Hints {
    pub(in crate::app) fn new(keys: Vec<KeyHelp>, shows_card: bool) -> Self {
        Self { keys, card: shows_card.then(|| (Instant::now(), CARD_SECONDS)), note: None }
    }

    pub(super) fn toggle_card(&mut self) {
        self.card = (self.opacities()[0] == 0.0).then(|| (Instant::now(), f32::INFINITY));
    }

    pub(in crate::app) fn note(&mut self, text: String) {
        self.note = Some((text, Instant::now()));
    }

    pub(super) fn is_visible(&self) -> bool {
        self.opacities() != [0.0; 2]
    }

    /// The card stands `raised` points above the bottom of the window, unless that is `None`.
    pub(super) fn show(&self, egui: &Context, raised: Option<f32>) {
        let [card, note] = self.opacities();
        if let Some(raised) = raised.filter(|_| card > 0.0) {
            let columns = ((style::room(egui).x / COLUMN_WIDTH) as usize).clamp(1, 4);
            let rows = self.keys.len().div_ceil(columns);
            style::hint(egui, "keys", Align2::CENTER_BOTTOM, raised, card, |ui| {
                Grid::new("keys").spacing([10.0, 3.0]).min_col_width(0.0).min_row_height(0.0).show(ui, |ui| {
                    for row in 0..rows {
                        for &(key, action) in self.keys.iter().skip(row).step_by(rows) {
                            ui.label(RichText::new(key).color(style::CPU));
                            ui.label(format!("{action}    "));
                        }
                        ui.end_row();
                    }
                });
            });
        }
        if let Some((text, _)) = self.note.as_ref().filter(|_| note > 0.0) {
            style::hint(egui, "note", Align2::CENTER_TOP, 0.0, note, |ui| drop(ui.label(text)));
        }
    }

    /// Of the card and of the note.
    fn opacities(&self) -> [f32; 2] {
        let left = |(since, seconds): (Instant, f32)| (seconds - since.elapsed().as_secs_f32()) / FADE_SECONDS;
        let note = self.note.as_ref().map(|&(_, since)| (since, NOTE_SECONDS));
        [self.card, note].map(|shown| shown.map_or(0.0, left).clamp(0.0, 1.0))
    }
}
