//! The panels that a program's systems fill.

use egui::{CollapsingHeader, RichText, Ui};
use indexmap::IndexSet;

use super::{Subject, options, style};
use crate::ecs::Row;
use crate::settings::{Settings, Source};

/// In points.
const SLIDER_WIDTH: f32 = 170.0;

pub(super) fn show(ui: &mut Ui, Subject { drawings, settings, .. }: &mut Subject) {
    let panels = drawings.map(|drawings| &drawings.panels);
    let rows = || panels.into_iter().flat_map(|all| all.rows.iter().map(|(title, row)| (*title, row, &all.text)));
    for title in rows().map(|(title, ..)| title).collect::<IndexSet<_>>() {
        CollapsingHeader::new(title).id_salt(("panel", title)).default_open(true).show_unindented(ui, |ui| {
            ui.spacing_mut().slider_width = SLIDER_WIDTH;
            for (_, row, text) in rows().filter(|row| row.0 == title) {
                match row {
                    Row::Value(name, value) => {
                        style::row(ui, *name, [RichText::new(&text[value.clone()]).monospace()].into_iter());
                    }
                    Row::Setting(name) => {
                        if let Err(error) = show_setting(ui, name, settings) {
                            ui.colored_label(style::ALARM, error);
                        }
                    }
                }
            }
        });
    }
}

fn show_setting(ui: &mut Ui, name: &str, settings: &mut Settings) -> Result<(), String> {
    let entry = settings.find(name)?;
    let mut value = settings.value(entry);
    ui.label(name).on_hover_text(entry.help);
    if ui.horizontal_wrapped(|ui| options::edit(ui, entry.kind, &mut value)).inner {
        settings.set(name, &value.to_string(), Source::Viewer)?;
    }
    Ok(())
}
