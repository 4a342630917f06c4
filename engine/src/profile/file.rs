//! A run's measurements, and the JSON file that holds them.

use std::ops::Range;
use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Frame, SpanKind, Stats};
use crate::{Error, Result};

/// The version of the format that is written.
const VERSION: u32 = 1;

/// The largest file that is read. A run of [`Columns::MAX_FRAMES`] is well under it.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// A `T` for each thing that is measured. Times are in milliseconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "T: Deserialize<'de> + Default"))]
pub struct Measures<T> {
    /// See [`Frame::frame_ms`].
    pub frame_ms: T,
    /// See [`Frame::cpu_ms`].
    pub cpu_ms: T,
    /// See [`Frame::gpu_ms`].
    pub gpu_ms: T,
    /// CPU time by system.
    pub systems: IndexMap<String, T>,
    /// CPU time by scope, added up over threads.
    #[serde(default)]
    pub scopes: IndexMap<String, T>,
    /// CPU time of the engine's own work.
    #[serde(default)]
    pub engine: IndexMap<String, T>,
    /// GPU time by pass.
    pub passes: IndexMap<String, T>,
    /// See [`Counters`](super::Counters).
    #[serde(default)]
    pub counters: IndexMap<String, T>,
}

impl<T> Measures<T> {
    /// The three totals, with their names.
    pub fn totals(&self) -> [(&'static str, &T); 3] {
        [("frame", &self.frame_ms), ("CPU", &self.cpu_ms), ("GPU", &self.gpu_ms)]
    }

    /// The timed parts of a frame, each group with the word for one of its members.
    pub fn groups(&self) -> [(&'static str, &IndexMap<String, T>); 4] {
        [("system", &self.systems), ("scope", &self.scopes), ("engine", &self.engine), ("pass", &self.passes)]
    }

    fn map<U>(&self, convert: impl Fn(&T) -> U) -> Measures<U> {
        let each =
            |group: &IndexMap<String, T>| group.iter().map(|(name, value)| (name.clone(), convert(value))).collect();
        Measures {
            frame_ms: convert(&self.frame_ms),
            cpu_ms: convert(&self.cpu_ms),
            gpu_ms: convert(&self.gpu_ms),
            systems: each(&self.systems),
            scopes: each(&self.scopes),
            engine: each(&self.engine),
            passes: each(&self.passes),
            counters: each(&self.counters),
        }
    }
}

/// One sample of every measure for each frame. What did not run in a frame has 0 there.
pub type Columns = Measures<Vec<f64>>;

impl Columns {
    /// Frames past this many are not added.
    pub const MAX_FRAMES: usize = 500_000;

    /// Adds a frame, and says whether there was room.
    pub fn push(&mut self, frame: &Frame) -> bool {
        let row = self.frame_ms.len();
        if row == Self::MAX_FRAMES {
            return false;
        }
        self.frame_ms.push(frame.frame_ms);
        self.cpu_ms.push(frame.cpu_ms);
        self.gpu_ms.push(frame.gpu_ms);
        let groups = [&mut self.systems, &mut self.scopes, &mut self.engine, &mut self.passes, &mut self.counters];
        groups.into_iter().flat_map(IndexMap::values_mut).for_each(|column| column.push(0.0));

        let add = |group: &mut IndexMap<String, Vec<f64>>, name: &str, value: f64| {
            let index =
                group.get_index_of(name).unwrap_or_else(|| group.insert_full(name.into(), vec![0.0; row + 1]).0);
            group[index][row] += value;
        };
        for span in &frame.spans {
            let group = match span.kind {
                SpanKind::System => &mut self.systems,
                SpanKind::Scope => &mut self.scopes,
                SpanKind::Engine => &mut self.engine,
                SpanKind::Pass => &mut self.passes,
            };
            add(group, span.name, span.milliseconds());
        }
        frame.counters.named().into_iter().for_each(|(name, value)| add(&mut self.counters, name, value));
        true
    }

    /// The statistics of some of the frames.
    pub fn stats(&self, frames: Range<usize>) -> Measures<Stats> {
        self.map(|column| Stats::of(&column[frames.clone()]))
    }
}

/// What a profile was measured on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The GPU's name.
    pub device: String,
    /// Its driver's name and version.
    #[serde(default)]
    pub driver: String,
    /// The output size, in pixels.
    pub size: [u32; 2],
    /// Every setting's value at the end of the run, and the options that bear on speed.
    #[serde(default)]
    pub settings: IndexMap<String, String>,
}

/// A stretch of frames in one chapter of the story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    /// The chapter's name.
    pub name: String,
    /// The first frame's number.
    pub first_frame: usize,
    /// How many frames.
    pub frames: usize,
    /// Their statistics.
    #[serde(flatten)]
    pub stats: Measures<Stats>,
}

/// A profile, as `--profile` writes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// Of the format: 1.
    pub version: u32,
    /// What it was measured on.
    #[serde(flatten)]
    pub run: Run,
    /// How many frames were measured.
    pub frames: usize,
    /// The statistics of the whole run.
    #[serde(flatten)]
    pub stats: Measures<Stats>,
    /// The same for each chapter.
    #[serde(default)]
    pub chapters: Vec<Chapter>,
    /// Every frame.
    pub samples: Columns,
}

impl Profile {
    /// Summarises `samples`. `chapters` gives each chapter's name and first frame, in order.
    pub fn new(run: Run, samples: &Columns, chapters: &[(&str, usize)]) -> Self {
        // To the nanosecond, which keeps the file short.
        let samples = samples.map(|column| column.iter().map(|value| (value * 1e6).round() / 1e6).collect::<Vec<_>>());
        let frames = samples.frame_ms.len();
        let ends = chapters.iter().skip(1).map(|&(_, first)| first).chain([frames]);
        let chapter = |(&(name, first_frame), end): (&(&str, usize), usize)| Chapter {
            name: name.into(),
            first_frame,
            frames: end - first_frame,
            stats: samples.stats(first_frame..end),
        };
        let chapters = chapters.iter().zip(ends).map(chapter).collect();
        Self { version: VERSION, run, frames, stats: samples.stats(0..frames), chapters, samples }
    }

    /// Reads a profile, and checks that it is whole.
    pub fn read(path: &Path) -> Result<Self> {
        let refuse = |cause: String| Error::reading(path, cause);
        let text = crate::assets::read_text(path, MAX_FILE_BYTES)?;

        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let parsed = serde_json::from_str::<Self>(&text);
        // A newer format may not parse at all, and its version is then the better explanation.
        let version = parsed
            .as_ref()
            .map(|profile| profile.version)
            .or_else(|_| serde_json::from_str(&text).map(|header: Header| header.version));
        match version {
            Ok(VERSION) | Err(_) => {}
            Ok(0) => return Err(refuse("no profile has the version 0".into())),
            Ok(newer) => {
                return Err(refuse(format!(
                    "it is a version {newer} profile, from a newer Moonwake; this one reads version {VERSION}"
                )));
            }
        }
        let profile = parsed.map_err(|error| refuse(format!("it is damaged or not a profile: {error}")))?;
        profile.check().map_err(|cause| refuse(format!("it is damaged: {cause}")))?;
        Ok(profile)
    }

    fn check(&self) -> std::result::Result<(), String> {
        let samples = &self.samples;
        let groups = samples.groups().map(|(_, group)| group).into_iter().chain([&samples.counters]);
        for (name, column) in
            samples.totals().into_iter().chain(groups.flatten().map(|(name, column)| (name.as_str(), column)))
        {
            if column.len() != self.frames {
                return Err(format!("{name:?} has {} samples for {} frames", column.len(), self.frames));
            }
            if let Some(frame) = column.iter().position(|value| !(0.0..1e15).contains(value)) {
                return Err(format!("{name:?} is {} in frame {frame}", column[frame]));
            }
        }
        match self.chapters.iter().find(|chapter| chapter.first_frame.saturating_add(chapter.frames) > self.frames) {
            Some(chapter) => Err(format!("the chapter {:?} runs past the last frame", chapter.name)),
            None if self.frames == 0 => Err("it has no frames".into()),
            None => Ok(()),
        }
    }
}
