//! `--record`: a run's frames as a video, or as a folder of pictures.

mod folder;
mod video;

use std::path::Path;

use glam::UVec2;
use image::RgbImage;

use self::folder::Folder;
use self::video::Video;
use crate::Result;

/// A recording in progress. Dropped without [`Self::finish`], it leaves a video's path as it was.
pub(super) enum Film {
    Video(Box<Video>),
    Folder(Folder),
}

impl Film {
    /// Checks that the film can be made. A path is a folder's if it has no extension, ends in a slash or is one.
    pub(super) fn create(path: &Path, size: UVec2, fps: f64) -> Result<Self> {
        if path.extension().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir() {
            Folder::create(path).map(Self::Folder)
        } else {
            Video::create(path, size, fps).map(|video| Self::Video(video.into()))
        }
    }

    pub(super) fn add(&mut self, frame: &RgbImage) -> Result {
        match self {
            Self::Video(video) => video.add(frame),
            Self::Folder(folder) => folder.add(frame),
        }
    }

    pub(super) fn finish(self) -> Result {
        match self {
            Self::Video(video) => video.finish(),
            Self::Folder(_) => Ok(()),
        }
    }
}
