//! The HUD proper: frame times, the control of time, the program's panels and the named entities.

use std::time::{Duration, Instant};

use egui::{Align2, Button, CollapsingHeader, Context, RichText, ScrollArea, Ui};
use glam::Vec3;
use hecs::Entity;
use winit::window::Window;

use super::digest::{Digest, Pacing};
use super::{Subject, clips, drawings, night, panels, style, times};
use crate::ecs::STEP_SECONDS;
use crate::settings::{RENDER_SCALE, VSYNC};
use crate::systems::{Name, Placement};

/// Numbers that change more often than this cannot be read.
const REFRESH: Duration = Duration::from_millis(250);

/// The widths of the two panels, in points. In a window too narrow for both, the first holds everything.
const WHOLE_WIDTH: f32 = 350.0;
const PARTS_WIDTH: f32 = 250.0;
const WIDTH_FOR_BOTH: f32 = WHOLE_WIDTH + PARTS_WIDTH + 24.0;

#[derive(Default)]
pub(super) struct Monitor {
    pub is_frozen: bool,
    hides_drawings: bool,
    /// With when it was made.
    digest: Option<(Digest, Instant)>,
}

impl Monitor {
    pub(super) fn show(&mut self, egui: &Context, window: &Window, subject: &mut Subject) {
        self.refresh(window, subject);
        if !self.hides_drawings {
            drawings::show(egui, subject.view, subject.drawings);
        }
        let is_wide = style::room(egui).x >= WIDTH_FOR_BOTH;
        style::panel(egui, "whole", Align2::LEFT_TOP, WHOLE_WIDTH, |ui| {
            self.digest.iter().for_each(|(digest, _)| times::show_rate(ui, digest));
            // Above the lists, whose changing lengths would move the buttons.
            self.show_controls(ui, subject);
            if let Some((digest, _)) = &self.digest {
                times::show_whole(ui, digest, subject.settings.get(&RENDER_SCALE).is_none());
                night::show(ui, subject);
                ui.scope(|ui| times::show_counters(ui, digest));
            }
            if !is_wide {
                self.show_parts(ui, subject);
            }
        });
        if is_wide {
            style::panel(egui, "parts", Align2::RIGHT_TOP, PARTS_WIDTH, |ui| self.show_parts(ui, subject));
        }
    }

    fn refresh(&mut self, window: &Window, subject: &Subject) {
        if self.digest.as_ref().is_none_or(|(_, made)| !self.is_frozen && made.elapsed() >= REFRESH) {
            let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
            let refresh_ms = millihertz.map(|rate| 1e6 / f64::from(rate));
            let pacing = Pacing { vsync: subject.settings.get(&VSYNC), refresh_ms };
            self.digest = Digest::new(subject.history.frames(), pacing).map(|digest| (digest, Instant::now()));
        }
    }

    fn show_controls(&mut self, ui: &mut Ui, Subject { playback, step, chapter, .. }: &mut Subject) {
        let toggle =
            |ui: &mut Ui, is_on: &mut bool, text| *is_on ^= ui.add(Button::new(text).selected(*is_on)).clicked();
        ui.horizontal(|ui| {
            toggle(ui, &mut self.is_frozen, "Freeze");
            toggle(ui, &mut self.hides_drawings, "Hide lines");
            toggle(ui, &mut playback.is_paused, "Pause");
            if ui.button("Step").clicked() {
                playback.step_once();
            }
            let moment = format!("{:.2} s  {}", *step as f64 * STEP_SECONDS, chapter.unwrap_or_default());
            style::row(ui, RichText::new(moment).color(style::FAINT), std::iter::empty());
        });
        ui.add_space(3.0);
    }

    fn show_parts(&self, ui: &mut Ui, subject: &mut Subject) {
        panels::show(ui, subject);
        clips::show(ui, subject.world);
        let count = subject.world.query::<&Name>().iter().len();
        CollapsingHeader::new(format!("{count} named entities"))
            .id_salt("entities")
            .show_unindented(ui, |ui| show_entities(ui, subject));
        if let Some((digest, _)) = &self.digest {
            times::show_parts(ui, digest);
        }
    }
}

/// Each with its place in metres. Pointing at one marks it in the scene.
fn show_entities(ui: &mut Ui, subject: &Subject) {
    let mut query = subject.world.query::<(Entity, &Name, Option<&Placement>)>();
    let mut named: Vec<_> = query.iter().collect();
    named.sort_unstable_by_key(|&(entity, name, _)| (&name.0, entity));
    ScrollArea::vertical().max_height(170.0).show_rows(ui, style::ROW_HEIGHT, named.len(), |ui, rows| {
        for (_, Name(name), placement) in &named[rows] {
            let position = placement.map(Placement::position);
            let place =
                position.map(|Vec3 { x, y, z }| RichText::new(format!("{x:.1}  {y:.1}  {z:.1}")).color(style::FAINT));
            if style::row(ui, &**name, place.into_iter()).contains_pointer() {
                drawings::mark(ui.ctx(), subject.view, position.map(|position| (position, &**name)));
            }
        }
    });
}
