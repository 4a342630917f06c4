//! The command-line options that every program shares.

use std::path::PathBuf;

use glam::UVec2;

use super::Moment;
use crate::ecs::{STEPS_PER_SECOND, Story};
use crate::error::unknown;
use crate::settings::{Settings, Source};
use crate::{Error, Result};

/// The latest time that can be named, which is also how long a chapter is waited for.
pub(super) const MAX_SECONDS: f64 = 86_400.0;

/// Runs a scene, in a window or with none.
#[derive(Clone, Debug, Default, clap::Parser)]
#[command(version)]
pub struct Options {
    /// Draw with no window; each frame advances exactly 1/60 s
    #[arg(long)]
    pub headless: bool,
    /// The output size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<UVec2>,
    /// A named set of settings [default: chosen for the device]
    #[arg(long, value_name = "low|medium|high")]
    pub quality: Option<String>,
    /// Simulate up to there without drawing, then start
    #[arg(long, value_name = "SECONDS|CHAPTER", allow_negative_numbers = true)]
    pub at: Option<Moment>,
    /// Stop after this many frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=u64::MAX))]
    pub frames: Option<u64>,
    /// Stop there
    #[arg(long, value_name = "SECONDS|CHAPTER", allow_negative_numbers = true)]
    pub until: Option<Moment>,
    /// Look through a named camera [default: the scene's director, or its first camera]
    #[arg(long, value_name = "NAME")]
    pub camera: Option<String>,
    /// Save the last frame: .png as the screen shows it, or .exr in cd/m²
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// Record with no window: a video (.mp4, .mov, .mkv, .webm or .gif) through ffmpeg, or a folder of frames
    #[arg(long, value_name = "PATH")]
    pub record: Option<PathBuf>,
    /// Frames for each second of a recording [default: 60]
    #[arg(long, value_name = "N", requires = "record", value_parser = parse_fps, allow_negative_numbers = true)]
    pub fps: Option<f64>,
    /// Save every frame's times, and their statistics
    #[arg(long, value_name = "FILE.json")]
    pub profile: Option<PathBuf>,
    /// Save CPU and GPU spans in Chrome's trace format, for Perfetto
    #[arg(long, value_name = "FILE.json")]
    pub trace: Option<PathBuf>,
    /// Give a console setting a value; repeatable
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// Run Vulkan's core and synchronization validation; any error fails the run
    #[arg(long)]
    pub validate: bool,
    /// Use the GPU whose name contains this [default: the best one]
    #[arg(long, value_name = "NAME")]
    pub device: Option<String>,
    /// How many worker threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Options {
    pub(super) fn output_size(&self) -> UVec2 {
        self.size.unwrap_or(UVec2::new(1280, 720))
    }

    /// How many frames of a run with no window make a second of the scene.
    pub(super) fn frame_rate(&self) -> f64 {
        self.fps.unwrap_or(STEPS_PER_SECOND.into())
    }

    /// The paths that the run writes.
    pub(super) fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.screenshot, &self.record, &self.profile, &self.trace].into_iter().flatten()
    }

    pub(super) fn check_camera(&self, cameras: &[&str]) -> Result {
        match self.camera.as_deref().filter(|camera| !cameras.contains(camera)) {
            Some(camera) => Err(Error::Usage(unknown("camera", camera, cameras.iter().copied()))),
            None => Ok(()),
        }
    }

    /// Checks the chapters that the options name against the story's, and applies the settings.
    pub(super) fn apply(&self, settings: &mut Settings, story: &Story) -> Result {
        let [at, until] =
            [&self.at, &self.until].map(|moment| moment.as_ref().map(|moment| moment.rank(story)).transpose());
        if let (Some(at), Some(until)) = (at?, until?)
            && at.0 == until.0
            && at.1 > until.1
        {
            return Err(Error::Usage("--until comes before --at, so there is nothing to draw".into()));
        }

        parse_fps(&self.frame_rate().to_string()).map_err(|cause| Error::Usage(cause.into()))?;
        if let Some(quality) = &self.quality {
            settings.set("quality", quality, Source::CommandLine).map_err(Error::Usage)?;
        }
        for pair in &self.set {
            let (name, value) =
                pair.split_once('=').ok_or_else(|| Error::Usage(format!("--set takes NAME=VALUE, not \"{pair}\"")))?;
            settings.set(name, value, Source::CommandLine).map_err(Error::Usage)?;
        }
        Ok(())
    }
}

fn parse_size(text: &str) -> std::result::Result<UVec2, &'static str> {
    let side = |text: &str| text.trim().parse::<u32>().ok();
    let text = match text.trim().to_lowercase().as_str() {
        "360p" => "640x360",
        "720p" => "1280x720",
        "1080p" => "1920x1080",
        "1440p" => "2560x1440",
        "2160p" | "4k" => "3840x2160",
        _ => text,
    };
    let size = text
        .split_once(['x', 'X', '×', '*', ','])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    match size {
        None => Err("a size is a width and a height, such as 1280x720"),
        Some(size) if size.min_element() == 0 => Err("each side must be at least 1 pixel"),
        Some(size) => Ok(size),
    }
}

fn parse_fps(text: &str) -> std::result::Result<f64, &'static str> {
    let rate = text.trim().trim_end_matches("fps").trim().parse().ok();
    rate.filter(|rate| (1.0..=1000.0).contains(rate)).ok_or("a frame rate is a number from 1 to 1000, such as 30")
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[test]
    fn flags_read_as_people_type_them() {
        let read = |flag, text| Options::try_parse_from(["test", "--record=a", flag, text]);
        for size in ["1280x720", "1280 X 720", "1280*720", "1280,720", "720p"] {
            assert_eq!(read("--size", size).unwrap().size, Some(UVec2::new(1280, 720)), "{size}");
        }
        for time in ["90.5", "90.5s", "90.5 s", "1:30.5"] {
            assert_eq!(read("--at", time).unwrap().at, Some(Moment::Seconds(90.5)), "{time}");
        }
        assert_eq!(["29.97", "30fps"].map(|rate| read("--fps", rate).unwrap().fps), [Some(29.97), Some(30.0)]);
        for (flag, text) in [("--fps", "0"), ("--fps", "nan"), ("--at", "nan"), ("--at", "1e9"), ("--size", "big")] {
            assert!(read(flag, text).is_err(), "{flag} {text}");
        }
    }

    #[test]
    fn a_time_that_cannot_be_read_is_not_taken_for_a_chapter() {
        let options = Options::parse_from(["test", "--at", "1,5"]);
        let error = options.apply(&mut Settings::default(), &Story::new(&["day"])).unwrap_err();
        assert_eq!(error.to_string(), "\"1,5\" is not a time; write seconds as 90.5 or 1:30.5");
    }
}
