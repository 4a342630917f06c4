//! The keys and the mouse.

use winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;
use winit::window::Fullscreen;

use super::Viewer;
use crate::Result;
use crate::app::outputs::Screenshot;
use crate::app::screen::Screen;
use crate::ecs::Key;

/// How far a touchpad scrolls to match one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 50.0;

impl Viewer {
    pub(in crate::app) fn handle(&mut self, event: &WindowEvent) -> Result {
        if let WindowEvent::MouseInput { state, .. } = event {
            self.is_button_down = state.is_pressed();
        }
        if self.screen.hud.takes(event, &mut self.session.simulation.settings) {
            if self.screen.hud.is_typing() {
                self.session.simulation.keyboard.release_all();
            }
            return Ok(());
        }
        match *event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_closing = true,
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Focused(false) => self.session.simulation.keyboard.release_all(),
            WindowEvent::MouseInput { state, button, .. } => self.lookout.button = state.is_pressed().then_some(button),
            WindowEvent::MouseWheel { delta, .. } => {
                self.lookout.wheel += match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                };
            }
            WindowEvent::CursorMoved { position, .. } => self.lookout.move_cursor(<[f32; 2]>::from(position).into()),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
                is_synthetic,
                ..
            } => {
                if !state.is_pressed() {
                    self.session.simulation.keyboard.release(key);
                } else if !is_synthetic && !repeat {
                    self.press(key);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Systems get the viewer's keys too.
    fn press(&mut self, key: Key) {
        self.session.simulation.keyboard.press(key);
        self.playback.press(key, &self.session.simulation);
        let Screen { window, hud, .. } = &mut self.screen;
        match key {
            Key::Escape | Key::F11 if window.fullscreen().is_some() => window.set_fullscreen(None),
            Key::Escape => self.is_closing = true,
            Key::F11 => window.set_fullscreen(Some(Fullscreen::Borderless(None))),
            Key::F12 => {
                let note = self.save_screenshot().unwrap_or_else(|error| format!("error: {error}"));
                eprintln!("{note}");
                self.screen.hud.hints.note(note);
            }
            Key::KeyC => {
                let camera = self.lookout.next_camera(&self.session.cameras().collect::<Vec<_>>());
                hud.hints.note(format!("Camera: {camera}"));
            }
            Key::KeyF => self.lookout.wants_framing = true,
            _ => {}
        }
    }

    /// Says where it went.
    fn save_screenshot(&mut self) -> Result<String> {
        let file = Screenshot::numbered(self.name)?;
        let note = format!("Saved {}", std::path::absolute(file.path()).as_deref().unwrap_or(file.path()).display());
        let picture = self.session.picture(file.format)?;
        file.save(picture).map(|()| note)
    }
}
