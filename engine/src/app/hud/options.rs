//! The options panel, with a control for each setting that is kept.

use egui::{Align2, Button, Context, DragValue, Grid, RichText, Slider, SliderClamping, Ui};

use super::style;
use crate::settings::{Entry, Kind, Settings, Source, Value};

/// In points.
const WIDTH: f32 = 390.0;

pub(super) fn show(egui: &Context, settings: &mut Settings) -> Result<(), String> {
    let (mut chosen, mut reset) = (None, None);
    style::cover(egui, "options", Align2::CENTER_TOP, WIDTH, |ui| {
        style::scrolling(ui, |ui| {
            ui.heading("Options");
            ui.add_space(6.0);
            Grid::new("options").spacing([12.0, 8.0]).show(ui, |ui| {
                for entry in settings.entries().filter(|entry| entry.kept) {
                    ui.label(entry.name).on_hover_text(entry.help);
                    let mut value = settings.value(entry);
                    if ui.horizontal(|ui| edit(ui, entry.kind, &mut value)).inner {
                        chosen = Some((entry.name, value));
                    }
                    if ui.add_enabled(is_chosen(entry), Button::new("Reset")).clicked() {
                        reset = Some(entry.name);
                    }
                    ui.end_row();
                }
            });
            ui.add_space(6.0);
            ui.label(
                RichText::new("Changes are kept for the next run. Point at a name for its help.").color(style::FAINT),
            );
        });
    });
    chosen.map_or(Ok(()), |(name, value)| settings.set(name, &value.to_string(), Source::Viewer))?;
    reset.map_or(Ok(()), |name| settings.reset(name))
}

/// Whether there is anything for a reset to forget.
fn is_chosen(entry: &Entry) -> bool {
    [Source::Kept, Source::CommandLine, Source::Viewer].into_iter().any(|source| entry.wish(source).is_some())
}

/// Says whether the viewer changed the value.
pub(super) fn edit(ui: &mut Ui, kind: Kind, value: &mut Value) -> bool {
    let before = *value;
    match (kind, &mut *value) {
        (_, Value::Flag(flag)) => drop(ui.checkbox(flag, "")),
        (_, Value::Vector(vector)) => {
            vector.as_mut().iter_mut().for_each(|part| drop(ui.add(DragValue::new(part).speed(0.1))));
        }
        (Kind::Number { min, max }, Value::Number(number)) => drop(ui.add(slider(number, min, max))),
        (Kind::Whole { min, max }, Value::Number(number)) => {
            ui.add(slider(number, min as f32, max as f32).integer());
        }
        (Kind::NumberOrAuto { min, max }, _) => {
            let shown = if let Value::Number(number) = before { number } else { 1_f32.clamp(min, max) };
            let (mut number, mut is_auto) = (shown, before == Value::Auto);
            is_auto &= !ui.add(slider(&mut number, min, max)).changed();
            ui.checkbox(&mut is_auto, "auto");
            *value = if is_auto { Value::Auto } else { Value::Number(number) };
        }
        _ => kind.words().iter().for_each(|&word| drop(ui.selectable_value(value, Value::Choice(word), word))),
    }
    *value != before
}

/// It leaves a value alone until it is touched.
fn slider(number: &mut f32, min: f32, max: f32) -> Slider<'_> {
    Slider::new(number, min..=max).clamping(SliderClamping::Edits)
}
