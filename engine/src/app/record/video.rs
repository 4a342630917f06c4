//! A film as a video, which ffmpeg encodes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use glam::UVec2;
use image::RgbImage;
use tempfile::TempDir;

use crate::assets::OutputFile;
use crate::{Error, Result};

/// What every player takes: even sides, and BT.709 colour that is marked as such.
const YUV: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

/// This mode of quantisation spends bits on dark areas, where bands would show.
const H264: &str = "-c:v libx264 -crf 17 -aq-mode 3";

/// Each extension, with ffmpeg's options for it.
const FORMATS: [(&str, &[&str]); 5] = [
    ("mp4", &[YUV, H264, "-movflags +faststart -f mp4"]),
    ("mov", &[YUV, H264, "-f mov"]),
    ("mkv", &[YUV, H264, "-f matroska"]),
    ("webm", &[YUV, "-c:v libvpx-vp9 -crf 22 -b:v 0 -cpu-used 4 -row-mt 1 -f webm"]),
    ("gif", &["-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1 -f gif"]),
];

/// ffmpeg's files in its own folder. It never sees the user's path, which it might take for an option or a protocol.
const DRAFT: &str = "draft";
const LOG: &str = "log";

pub(in crate::app) struct Video {
    ffmpeg: Process,
    folder: TempDir,
    file: OutputFile,
    has_frames: bool,
}

/// A child that does not outlive its owner.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Video {
    pub(super) fn create(path: &Path, UVec2 { x, y }: UVec2, fps: f64) -> Result<Self> {
        let is_named = |extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        let Some((_, encoding)) = FORMATS.iter().find(|format| is_named(format.0)) else {
            let (known, path) = (FORMATS.map(|format| format.0).join(", ."), path.display());
            return Err(Error::Usage(format!("--record writes .{known} or a folder, such as frames/, not {path}")));
        };
        let file = OutputFile::create(path)?;
        let no_folder = |error| Error::writing(&std::env::temp_dir(), error);
        let folder = tempfile::tempdir().map_err(no_folder)?;
        let log = File::create(folder.path().join(LOG)).map_err(no_folder)?;

        let input = format!("-v error -f rawvideo -pixel_format rgb24 -video_size {x}x{y} -framerate {fps} -i pipe:0");
        let mut command = Command::new("ffmpeg");
        command.args([&[&*input], *encoding, &[DRAFT]].concat().iter().flat_map(|part| part.split_whitespace()));
        command.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log);
        shield_from_ctrl_c(&mut command);
        let ffmpeg = command.spawn().map(Process).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Error::writing(
                path,
                "a video needs ffmpeg, which is not on the PATH; install it (on Debian and Ubuntu, the package \
                 ffmpeg), or record to a folder, such as frames/",
            ),
            _ => Error::writing(path, format!("ffmpeg does not start: {error}")),
        })?;
        Ok(Self { ffmpeg, folder, file, has_frames: false })
    }

    pub(super) fn add(&mut self, frame: &RgbImage) -> Result {
        self.has_frames = true;
        match self.ffmpeg.0.stdin.as_mut().map(|pipe| pipe.write_all(frame)) {
            Some(Ok(())) => Ok(()),
            _ => self.wait().and(Err(Error::writing(self.file.path(), "ffmpeg ended early"))),
        }
    }

    pub(super) fn finish(mut self) -> Result {
        if !self.has_frames {
            return Err(Error::writing(self.file.path(), "no frame was drawn"));
        }
        self.wait()?;
        self.file.write(|out| io::copy(&mut File::open(self.folder.path().join(DRAFT))?, out))?;
        self.file.finish()
    }

    /// Closes the pipe, which is ffmpeg's sign to complete the file, and gives its complaints if it fails.
    fn wait(&mut self) -> Result {
        let status = self.ffmpeg.0.wait().map_err(|error| Error::writing(self.file.path(), error))?;
        let log = fs::read_to_string(self.folder.path().join(LOG)).unwrap_or_default();
        // Some versions end well after failing to write the end of a file, and say so only in the log.
        if status.success() && !log.contains("Error") {
            return Ok(());
        }
        let complaints = match log.is_empty() {
            true => format!("it could write no log, so {} may be full", std::env::temp_dir().display()),
            false => log.lines().take(3).collect::<Vec<_>>().join("; "),
        };
        Err(Error::writing(self.file.path(), format!("ffmpeg failed ({status}): {complaints}")))
    }
}

/// A terminal sends Ctrl-C to a whole process group, but ffmpeg must go on until it has every frame.
fn shield_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}
