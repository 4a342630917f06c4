//! Chooses and times the clips of a glTF file.

use std::collections::HashSet;
use std::sync::Arc;

use super::Playing;
use crate::assets::{Clip, Document};
use crate::error::unknown;
use crate::{Error, Result};

/// Picks a clip: by name with a string, or by its index in the file with a `usize`.
pub trait ClipKey {
    /// The clip's index, or a sentence that says which clips there are.
    fn index_in(&self, clips: &[Clip]) -> Result<usize>;
}

impl ClipKey for &str {
    fn index_in(&self, clips: &[Clip]) -> Result<usize> {
        let names = || clips.iter().map(|clip| clip.name.as_str());
        let missing = || Error::Failed(unknown("clip", self, names().filter(|name| !name.is_empty())));
        names().position(|name| name == *self).ok_or_else(missing)
    }
}

impl ClipKey for &String {
    fn index_in(&self, clips: &[Clip]) -> Result<usize> {
        self.as_str().index_in(clips)
    }
}

impl ClipKey for usize {
    fn index_in(&self, clips: &[Clip]) -> Result<usize> {
        let missing = || Error::Failed(format!("there is no clip {self}; the file has {}, from 0", clips.len()));
        clips.get(*self).map(|_| *self).ok_or_else(missing)
    }
}

/// Plays a file's clips. A component, on the root of a spawned document that has any. Change it in `Start`
/// or `Simulate` systems, so that a replay does the same.
#[derive(Clone)]
pub struct Animator {
    document: Arc<Document>,
    /// At most one for each clip, in the clips' order.
    layers: Vec<Playing>,
}

impl Animator {
    /// Loops the first clip, and every later one that moves only other nodes: Blender writes a clip for
    /// each object.
    pub(super) fn new(document: Arc<Document>) -> Self {
        let (mut moved, mut layers) = (HashSet::new(), Vec::new());
        for (index, clip) in document.clips.iter().enumerate() {
            if clip.channels.iter().all(|channel| !moved.contains(&channel.node)) {
                moved.extend(clip.channels.iter().map(|channel| channel.node));
                layers.push(Playing::new(index, clip));
            }
        }
        Self { document, layers }
    }

    /// Every clip of the file, with its name and its duration.
    pub fn clips(&self) -> &[Clip] {
        &self.document.clips
    }

    /// The clips that play or are fading, in the file's order.
    pub fn playing(&self) -> impl Iterator<Item = &Playing> {
        self.layers.iter().filter(|layer| !layer.is_silent())
    }

    /// The same, to change their time, speed or looping.
    pub fn playing_mut(&mut self) -> impl Iterator<Item = &mut Playing> {
        self.layers.iter_mut().filter(|layer| !layer.is_silent())
    }

    /// Cuts to the start of a clip, which loops, and stops all others.
    pub fn play(&mut self, clip: impl ClipKey) -> Result<&mut Playing> {
        let clip = clip.index_in(self.clips())?;
        self.stop();
        self.play_also(clip)
    }

    /// Starts a clip beside those that play. What several of them move takes their mean.
    pub fn play_also(&mut self, clip: impl ClipKey) -> Result<&mut Playing> {
        let clip = clip.index_in(self.clips())?;
        let fresh = Playing::new(clip, &self.clips()[clip]);
        let index = self.find(clip).unwrap_or_else(|index| {
            self.layers.insert(index, fresh);
            index
        });
        self.layers[index] = fresh;
        Ok(&mut self.layers[index])
    }

    /// Fades a clip in and all others out, over this many seconds. One that is playing already keeps its
    /// time, so this may be called in every step.
    pub fn cross_fade(&mut self, clip: impl ClipKey, seconds: f32) -> Result<&mut Playing> {
        let clip = clip.index_in(self.clips())?;
        if self.layer(clip).is_none_or(Playing::is_silent) {
            self.play_also(clip)?.silence();
        }
        let goal = |layer: &Playing| f32::from(layer.clip() == clip);
        if self.layers.iter().any(|layer| layer.goal() != goal(layer)) {
            self.layers.iter_mut().for_each(|layer| layer.fade_to(goal(layer), seconds));
        }
        let index = self.layers.partition_point(|layer| layer.clip() < clip);
        Ok(&mut self.layers[index])
    }

    /// Stops every clip. What they moved goes back to rest.
    pub fn stop(&mut self) {
        self.layers.iter_mut().for_each(Playing::silence);
    }

    /// A clip that plays, or that stopped so lately that what it moved must still be put back.
    pub(super) fn layer(&self, clip: usize) -> Option<&Playing> {
        self.find(clip).ok().map(|index| &self.layers[index])
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        self.layers.retain_mut(|layer| layer.advance(seconds));
    }

    fn find(&self, clip: usize) -> std::result::Result<usize, usize> {
        self.layers.binary_search_by_key(&clip, Playing::clip)
    }
}
