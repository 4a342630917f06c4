//! What a window shows over the scene: the HUD, the console, the options, the timeline and the keys.

mod clips;
mod commands;
mod console;
mod digest;
mod drawings;
mod graph;
pub(super) mod keys;
mod line;
mod loading;
mod monitor;
mod night;
mod options;
mod panels;
mod style;
mod timeline;
mod times;

use std::sync::Arc;

use egui::{Align2, Event, Pos2, RichText, ViewportId};
use hecs::World;
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::PhysicalKey;
use winit::window::Window;

use self::console::Console;
use self::keys::Hints;
use self::monitor::Monitor;
use self::timeline::Timeline;
use super::playback::Playback;
use crate::ecs::{Drawings, Key, Resources, Simulation, Story};
use crate::geometry::View;
use crate::profile::{History, SpanKind};
use crate::progress::Status;
use crate::render::Painting;
use crate::settings::Settings;

/// The width of the font's texture, and its greatest height.
const GLYPH_TEXTURE_SIDE: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
enum Panel {
    Monitor,
    Options,
    Console,
}

/// What the panels show and steer.
struct Subject<'a> {
    world: &'a World,
    resources: &'a Resources,
    drawings: [&'a Drawings; 2],
    settings: &'a mut Settings,
    step: u64,
    chapter: Option<&'static str>,
    history: &'a History,
    playback: &'a mut Playback,
    view: &'a View,
}

pub(super) struct Hud {
    /// Shown until it is taken away, whichever panels are open.
    pub alarm: Option<String>,
    pub timeline: Timeline,
    pub hints: Hints,
    /// In the order of opening.
    open: Vec<Panel>,
    monitor: Monitor,
    console: Console,
    /// Whether the last frame showed anything.
    is_painted: bool,
    input: egui_winit::State,
    painting: Painting,
    window: Arc<Window>,
}

impl Hud {
    pub(super) fn new(window: &Arc<Window>) -> Self {
        let egui = egui::Context::default();
        style::install(&egui);
        Self {
            alarm: None,
            open: Vec::new(),
            monitor: Monitor::default(),
            console: Console::default(),
            timeline: Timeline::default(),
            hints: Hints::default(),
            is_painted: false,
            input: egui_winit::State::new(egui, ViewportId::ROOT, window, None, None, Some(GLYPH_TEXTURE_SIDE)),
            painting: Painting::default(),
            window: window.clone(),
        }
    }

    /// Says so on standard error and in the console.
    pub(super) fn warn(&mut self, warning: &str) {
        eprintln!("warning: {warning}");
        self.console.print(warning, style::NOTICE);
    }

    /// Whether the keyboard is writing text, and so steers nothing else.
    pub(super) fn is_typing(&self) -> bool {
        self.open.contains(&Panel::Console) || self.is_editing_option()
    }

    /// Says whether the event is the HUD's alone. A key or a button that goes up never is.
    pub(super) fn takes(&mut self, event: &WindowEvent, settings: &mut Settings) -> bool {
        let is_taken = match event {
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } if key.state.is_pressed() => {
                if !self.is_editing_option() {
                    return self.takes_key(key, settings);
                }
                true
            }
            WindowEvent::MouseInput { state, .. } => state.is_pressed() && self.is_pointed_at(),
            WindowEvent::MouseWheel { .. } => self.is_pointed_at(),
            WindowEvent::CursorMoved { position, .. } => {
                let above_bottom = f64::from(self.window.inner_size().height) - position.y;
                self.timeline.is_pointed_at = above_bottom / self.window.scale_factor() < timeline::HEIGHT.into();
                false
            }
            WindowEvent::CursorLeft { .. } => {
                self.timeline.is_pointed_at = false;
                false
            }
            _ => false,
        };
        let _ = self.input.on_window_event(&self.window, event);
        is_taken
    }

    /// Lays out a frame. With nothing to show, egui does not run.
    pub(super) fn paint(
        &mut self,
        simulation: &mut Simulation,
        history: &History,
        playback: &mut Playback,
        view: &View,
    ) -> Option<&Painting> {
        let has_hints = self.alarm.is_some() || self.hints.is_visible() || self.timeline.is_wanted(playback);
        self.is_painted = has_hints || !self.open.is_empty();
        if !self.is_painted {
            // A panel that opens needs to know only where the pointer is.
            self.input.egui_input_mut().events = Vec::from_iter(self.last_move().map(Event::PointerMoved));
            return None;
        }
        let (step, chapter) = (simulation.step_count(), simulation.resources.get::<Story>().chapter());
        let Simulation { world, resources, settings, profiler, step_drawings, frame_drawings, .. } = simulation;
        let _span = profiler.span(SpanKind::Engine, "hud");
        let drawings = [&*step_drawings, frame_drawings];
        let mut subject = Subject { world, resources, drawings, settings, step, chapter, history, playback, view };
        Some(self.lay_out(|hud, egui| hud.show(egui, &mut subject)))
    }

    /// Lays out a frame with nothing but a progress bar.
    pub(super) fn paint_loading(&mut self, status: &Status) -> &Painting {
        self.lay_out(|_, egui| loading::show(egui, status))
    }

    fn lay_out(&mut self, mut show: impl FnMut(&mut Self, &egui::Context)) -> &Painting {
        let egui = self.input.egui_ctx().clone();
        let output = egui.run_ui(self.input.take_egui_input(&self.window), |_| show(self, &egui));
        self.input.handle_platform_output(&self.window, output.platform_output);
        let primitives = egui.tessellate(output.shapes, output.pixels_per_point);
        self.painting.set(primitives, output.textures_delta, output.pixels_per_point);
        &self.painting
    }

    fn show(&mut self, egui: &egui::Context, subject: &mut Subject) {
        if self.timeline.is_wanted(subject.playback) && !self.open.contains(&Panel::Console) {
            self.timeline.show(egui, subject);
            self.hints.show(egui, self.open.is_empty().then_some(timeline::HEIGHT - 6.0));
        } else {
            subject.playback.is_dragged = false;
            self.hints.show(egui, self.open.is_empty().then_some(0.0));
        }
        for panel in &self.open {
            match panel {
                Panel::Monitor => self.monitor.show(egui, &self.window, subject),
                Panel::Console => self.console.show(egui, subject.settings),
                Panel::Options => {
                    options::show(egui, subject.settings)
                        .unwrap_or_else(|error| self.console.print(&error, style::ALARM));
                }
            }
        }
        if let Some(alarm) = &self.alarm {
            style::cover(egui, "alarm", Align2::CENTER_TOP, style::room(egui).x, |ui| {
                style::scrolling(ui, |ui| drop(ui.label(RichText::new(alarm).monospace().color(style::ALARM))));
            });
        }
    }

    fn takes_key(&mut self, key: &KeyEvent, settings: &mut Settings) -> bool {
        let panel = match key.physical_key {
            PhysicalKey::Code(Key::F1) => Some(Panel::Monitor),
            PhysicalKey::Code(Key::F2) => Some(Panel::Options),
            PhysicalKey::Code(Key::Backquote) => Some(Panel::Console),
            PhysicalKey::Code(Key::Escape) => self.open.last().copied(),
            PhysicalKey::Code(Key::Tab) if self.open.is_empty() => {
                if !key.repeat {
                    self.hints.toggle_card();
                }
                return true;
            }
            PhysicalKey::Code(Key::F3) if self.open.contains(&Panel::Monitor) => {
                self.monitor.is_frozen ^= !key.repeat;
                return true;
            }
            _ => None,
        };
        match panel {
            Some(panel) if !key.repeat => self.toggle(panel),
            Some(_) => {}
            None if self.open.contains(&Panel::Console) => self.console.press(key, settings),
            None => return false,
        }
        true
    }

    fn toggle(&mut self, panel: Panel) {
        match self.open.iter().position(|&open| open == panel) {
            Some(index) => drop(self.open.remove(index)),
            None => self.open.push(panel),
        }
        // On many layouts the console's key is an accent, which would land on the first letter typed.
        self.window.reset_dead_keys();
        self.window.set_cursor(winit::window::CursorIcon::Default);
    }

    fn is_editing_option(&self) -> bool {
        self.open.contains(&Panel::Options) && self.input.egui_ctx().egui_wants_keyboard_input()
    }

    /// From where the pointer is now, which on a slow device may be far from where the last frame saw it.
    fn is_pointed_at(&self) -> bool {
        let egui = self.input.egui_ctx();
        let layer =
            self.last_move().or_else(|| egui.pointer_latest_pos()).and_then(|position| egui.layer_id_at(position));
        self.is_painted && layer.is_some_and(|layer| layer.order != egui::Order::Background)
    }

    /// Where the pointer went, if it has moved since egui last ran.
    fn last_move(&self) -> Option<Pos2> {
        let moved = |event: &Event| if let Event::PointerMoved(position) = *event { Some(position) } else { None };
        self.input.egui_input().events.iter().rev().find_map(moved)
    }
}
