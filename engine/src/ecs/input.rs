//! The keyboard, as the simulation sees it.

use std::collections::BTreeMap;

/// A key, named by its place on a US keyboard.
pub use winit::keyboard::KeyCode as Key;

/// The keyboard during one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    held: Vec<Key>,
    pressed: Vec<Key>,
}

impl Input {
    /// Whether the key is down.
    pub fn held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    /// Whether the key went down since the last step. Each press is true in exactly one step.
    pub fn pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// 1 while only `positive` is down, -1 while only `negative` is, and otherwise 0.
    pub fn axis(&self, negative: Key, positive: Key) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// Puts a key down.
    pub fn press(&mut self, key: Key) {
        if !self.held(key) {
            self.held.push(key);
            self.pressed.push(key);
        }
    }

    /// Lets a key go.
    pub fn release(&mut self, key: Key) {
        self.held.retain(|&held| held != key);
    }

    /// Lets every key go.
    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Moves the oldest press of each key into `step`, so that two quick presses stay two.
    pub(super) fn deal(&mut self, step: &mut Self) {
        step.held.clone_from(&self.held);
        step.pressed.clear();
        self.pressed.retain(|&key| {
            let is_repeat = step.pressed(key);
            step.pressed.extend((!is_repeat).then_some(key));
            is_repeat
        });
    }
}

/// The input of every step so far, kept only where it changed.
#[derive(Default)]
pub(super) struct InputLog {
    changes: BTreeMap<u64, Input>,
}

impl InputLog {
    pub(super) fn at(&self, step: u64) -> &Input {
        static NO_KEYS: Input = Input { held: Vec::new(), pressed: Vec::new() };
        self.changes.range(..=step).next_back().map_or(&NO_KEYS, |(_, input)| input)
    }

    /// Playing a step live starts a new future, so what was recorded after it goes.
    pub(super) fn record(&mut self, step: u64, input: &Input) {
        while self.changes.last_key_value().is_some_and(|(&last, _)| last >= step) {
            self.changes.pop_last();
        }
        if self.at(step) != input {
            self.changes.insert(step, input.clone());
        }
        if !input.pressed.is_empty() {
            // A seek past the newest step must not go on pressing.
            self.changes.insert(step + 1, Input { held: input.held.clone(), pressed: Vec::new() });
        }
    }
}
