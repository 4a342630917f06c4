//! The files that a run writes. They are checked before it starts, and put in place when it ends.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageFormat};

use super::Options;
use crate::assets::OutputFile;
use crate::profile::{Columns, Frame, Profile, Run, Trace};
use crate::{Error, Result};

pub(super) struct Screenshot {
    file: OutputFile,
    pub format: ImageFormat,
}

impl Screenshot {
    /// A PNG in the working folder, with the first number that no file there has.
    pub(super) fn numbered(program: &str) -> Result<Self> {
        let mut paths = (1_u64..).map(|number| PathBuf::from(format!("{program}-{number:03}.png")));
        Self::create(&paths.find(|path| path.symlink_metadata().is_err()).expect("the numbers do not run out"))
    }

    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    fn create(path: &Path) -> Result<Self> {
        match ImageFormat::from_path(path) {
            Ok(format @ (ImageFormat::Png | ImageFormat::OpenExr)) => {
                Ok(Self { file: OutputFile::create(path)?, format })
            }
            _ => Err(Error::Usage(format!("--screenshot writes .png or .exr files, not {}", path.display()))),
        }
    }

    pub(super) fn save(self, picture: DynamicImage) -> Result {
        // In memory first, since the EXR encoder takes a full disk for a fault of the format.
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, self.format).map_err(|error| Error::writing(self.path(), error))?;
        self.file.save(bytes.get_ref())
    }
}

/// `--profile` and `--trace`.
pub(super) struct Recording {
    profile: Option<OutputFile>,
    trace: Option<(OutputFile, Trace)>,
    samples: Columns,
    /// Each chapter's name and first frame.
    chapters: Vec<(&'static str, usize)>,
}

/// Opens the files that the options name.
pub(super) fn create(options: &Options, program: &str) -> Result<(Option<Screenshot>, Option<Recording>)> {
    let paths: Vec<_> = options.outputs().filter_map(|path| std::path::absolute(path).ok()).collect();
    if let Some((_, twice)) = paths.iter().enumerate().find(|(index, path)| paths[..*index].contains(path)) {
        return Err(Error::Usage(format!("two options would both write {}", twice.display())));
    }

    let screenshot = options.screenshot.as_deref().map(Screenshot::create).transpose()?;
    let profile = options.profile.as_deref().map(OutputFile::create).transpose()?;
    let trace = match &options.trace {
        None => None,
        Some(path) => {
            let mut file = OutputFile::create(path)?;
            let trace = file.write(|out| Trace::begin(out, program))?;
            Some((file, trace))
        }
    };
    let is_recording = profile.is_some() || trace.is_some();
    Ok((
        screenshot,
        is_recording.then(|| Recording { profile, trace, samples: Columns::default(), chapters: Vec::new() }),
    ))
}

/// Refuses to write over a file that the run reads, by whatever name.
pub(super) fn spare<'a>(inputs: impl IntoIterator<Item = &'a Path>, options: &Options) -> Result {
    let inputs = Vec::from_iter(inputs);
    options.outputs().try_for_each(|output| OutputFile::spare(output, &inputs))
}

impl Recording {
    pub(super) fn add(&mut self, frame: &Frame) -> Result {
        let row = self.samples.frame_ms.len();
        if !self.samples.push(frame) {
            return Ok(());
        }
        self.chapters.extend(
            frame
                .chapter
                .filter(|&name| self.chapters.last().is_none_or(|last| last.0 != name))
                .map(|name| (name, row)),
        );
        match &mut self.trace {
            Some((file, trace)) => file.write(|out| trace.frame(out, frame)),
            None => Ok(()),
        }
    }

    /// Writes the files, and prints a summary.
    pub(super) fn finish(self, run: Run) -> Result {
        let profile = Profile::new(run, &self.samples, &self.chapters);
        if let Some(mut file) = self.profile {
            file.write(|out| serde_json::to_writer(out, &profile))?;
            file.finish()?;
        }
        if let Some((mut file, trace)) = self.trace {
            file.write(|out| trace.end(out))?;
            file.finish()?;
        }
        // The files matter more than a reader that has gone away.
        let _ = write!(std::io::stdout(), "{profile}");
        Ok(())
    }
}
