//! The clips of every animated model, which a click plays.

use egui::{Button, CollapsingHeader, ScrollArea, Ui};
use hecs::{Entity, World};

use super::style;
use crate::systems::{Animator, Name};

/// The list scrolls past this height, in points.
const MAX_HEIGHT: f32 = 220.0;

/// A choice is no part of the recorded input, so a rewind goes back to the scene's own clips.
pub(super) fn show(ui: &mut Ui, world: &World) {
    let mut query = world.query::<(Entity, Option<&Name>, &mut Animator)>();
    let mut models: Vec<_> = query.iter().collect();
    if models.is_empty() {
        return;
    }
    models.sort_unstable_by_key(|&(entity, ..)| entity);
    let is_alone = models.len() == 1;
    CollapsingHeader::new("Clips").default_open(true).show_unindented(ui, |ui| {
        ScrollArea::vertical().max_height(MAX_HEIGHT).auto_shrink([false, true]).show(ui, |ui| {
            for (entity, name, animator) in models {
                let title = name.map_or("model", |name| &name.0);
                CollapsingHeader::new(title).id_salt(entity).default_open(is_alone).show(ui, |ui| list(ui, animator));
            }
        });
    });
}

fn list(ui: &mut Ui, animator: &mut Animator) {
    let mut chosen = None;
    for (index, clip) in animator.clips().iter().enumerate() {
        let name = if clip.name.is_empty() { format!("clip {index}") } else { clip.name.clone() };
        let is_playing = animator.playing().any(|playing| playing.clip() == index);
        let button = Button::selectable(is_playing, name).right_text(format!("{:.2} s", clip.duration)).truncate();
        if ui.add(button.min_size([ui.available_width(), style::ROW_HEIGHT].into())).clicked() {
            chosen = Some(index);
        }
    }
    if let Some(index) = chosen {
        animator.play(index).expect("the clip is in the list");
    }
}
