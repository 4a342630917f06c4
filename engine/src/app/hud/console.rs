//! The console: its keys, its log and its panel.

use std::collections::VecDeque;

use egui::text::LayoutJob;
use egui::{Align2, Color32, Context, RichText, ScrollArea, Stroke, TextFormat, TextStyle, Ui};
use winit::event::KeyEvent;
use winit::keyboard::{Key, NamedKey};

use super::line::Line;
use super::{commands, style};
use crate::settings::Settings;

const MAX_LOG_LINES: usize = 300;

/// The most of the window's height that the log takes.
const LOG_SHARE: f32 = 0.36;

pub(super) struct Console {
    line: Line,
    log: VecDeque<(String, Color32)>,
    /// Whether the log has grown since it was last shown.
    has_news: bool,
}

impl Default for Console {
    fn default() -> Self {
        Self { line: Line::default(), log: [(commands::USAGE.into(), style::FAINT)].into(), has_news: false }
    }
}

impl Console {
    /// Takes a key that went down, or repeated.
    pub(super) fn press(&mut self, key: &KeyEvent, settings: &mut Settings) {
        let line = &mut self.line;
        match key.logical_key {
            _ if matches!(key.text.as_deref(), Some("\r" | "\n")) => self.enter(settings),
            Key::Named(NamedKey::Tab) => commands::complete(&mut line.before, settings),
            Key::Named(NamedKey::ArrowUp) => line.recall(1),
            Key::Named(NamedKey::ArrowDown) => line.recall(-1),
            Key::Named(NamedKey::ArrowLeft) => line.left(),
            Key::Named(NamedKey::ArrowRight) => line.right(),
            Key::Named(NamedKey::Home) => line.home(),
            Key::Named(NamedKey::End) => line.end(),
            Key::Named(NamedKey::Backspace) => line.backspace(),
            Key::Named(NamedKey::Delete) => line.delete(),
            _ => line.insert(key.text.as_deref().unwrap_or_default()),
        }
    }

    pub(super) fn print(&mut self, text: &str, color: Color32) {
        self.log.extend(text.lines().map(|line| (line.into(), color)));
        self.log.drain(..self.log.len().saturating_sub(MAX_LOG_LINES));
        self.has_news = true;
    }

    pub(super) fn show(&mut self, egui: &Context, settings: &Settings) {
        let room = style::room(egui);
        style::cover(egui, "console", Align2::LEFT_BOTTOM, room.x, |ui| {
            ui.style_mut().override_text_style = Some(TextStyle::Monospace);
            let height = room.y * LOG_SHARE;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]).show(
                ui,
                |ui| {
                    for (line, color) in &self.log {
                        ui.label(RichText::new(line).color(*color));
                    }
                    if std::mem::take(&mut self.has_news) {
                        ui.scroll_to_cursor(Some(egui::Align::BOTTOM));
                    }
                },
            );
            ui.separator();
            self.show_line(ui, settings);
        });
    }

    fn enter(&mut self, settings: &mut Settings) {
        let Some(line) = self.line.enter() else { return };
        self.print(&format!("> {line}"), style::FAINT);
        match commands::run(&line, settings) {
            Ok(answer) => self.print(&answer, style::TEXT),
            Err(error) => self.print(&error, style::ALARM),
        }
    }

    /// The prompt, the text with its cursor, and the words that Tab chooses from.
    fn show_line(&self, ui: &mut Ui, settings: &Settings) {
        let Line { before, after, .. } = &self.line;
        let words = if before.is_empty() { Vec::new() } else { commands::candidates(before, settings).0 };
        let (font, mut job) = (TextStyle::Monospace.resolve(ui.style()), LayoutJob::default());
        let parts = [("> ", style::CPU), (before, Color32::WHITE), (after, Color32::WHITE), ("    ", style::FAINT)];
        for (text, color) in parts.into_iter().chain([(words.join("  ").as_str(), style::FAINT)]) {
            job.append(text, 0.0, TextFormat::simple(font.clone(), color));
        }
        let galley = ui.painter().layout_job(job);
        let cursor = galley.pos_from_cursor(egui::text::CCursor::new(2 + before.chars().count()));
        let cursor = cursor.translate(ui.label(galley).rect.min.to_vec2());
        ui.painter().vline(cursor.left(), cursor.y_range(), Stroke::new(1.5, style::CPU));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_keeps_only_its_newest_lines() {
        let (mut console, mut settings) = (Console::default(), Settings::default());
        for line in ["help"; 100].into_iter().chain(["vsync off"]) {
            console.line.insert(line);
            console.enter(&mut settings);
        }
        assert_eq!((console.log.len(), console.log[MAX_LOG_LINES - 1].0.as_str()), (MAX_LOG_LINES, "vsync = false"));
    }
}
