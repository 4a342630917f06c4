//! A film as numbered PNG files.

use std::fs;
use std::path::{Path, PathBuf};

use image::{ImageFormat, RgbImage};

use crate::assets::OutputFile;
use crate::{Error, Result};

const PREFIX: &str = "frame-";

pub(in crate::app) struct Folder {
    path: PathBuf,
    count: u64,
}

impl Folder {
    /// The folder is made with the first frame. One that holds frames is refused, as two films would mix.
    pub(super) fn create(path: &Path) -> Result<Self> {
        let folder = Self { path: path.components().collect(), count: 0 };
        if !folder.path.exists() {
            OutputFile::create(&folder.path)?;
            return Ok(folder);
        }
        let entries = fs::read_dir(&folder.path).map_err(|error| Error::writing(path, error.kind()))?;
        let is_frame = |name: &str| name.starts_with(PREFIX) && name.ends_with(".png");
        if entries.flatten().any(|entry| entry.file_name().to_str().is_some_and(is_frame)) {
            return Err(Error::writing(path, "it holds frames already; move them away, or name another folder"));
        }
        OutputFile::create(&folder.next_path())?;
        Ok(folder)
    }

    pub(super) fn add(&mut self, frame: &RgbImage) -> Result {
        fs::create_dir_all(&self.path).map_err(|error| Error::writing(&self.path, error.kind()))?;
        let path = self.next_path();
        let mut file = OutputFile::create(&path)?;
        file.write(|out| frame.write_to(out, ImageFormat::Png))?;
        self.count += 1;
        match file.finish_if_new()? {
            true => Ok(()),
            false => Err(Error::writing(&path, "something else is recording into this folder")),
        }
    }

    fn next_path(&self) -> PathBuf {
        self.path.join(format!("{PREFIX}{:06}.png", self.count))
    }
}
