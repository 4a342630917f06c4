//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::{Error, Result};

/// A file that is being written. What was at its path stays untouched until [`Self::finish`].
pub struct OutputFile {
    path: PathBuf,
    /// Nameless, so that a killed program leaves nothing behind.
    draft: BufWriter<File>,
}

impl OutputFile {
    /// How the name of a file starts in the moment before it takes its place.
    pub(crate) const DRAFT_PREFIX: &str = ".moonwake-";

    /// Checks that `path` can be written, so that a mistake shows before any long work.
    pub fn create(path: &Path) -> Result<Self> {
        let check = || {
            match fs::metadata(path) {
                Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a regular file")),
                Ok(_) => drop(File::options().append(true).open(path)?),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => {
                    return Err(io::ErrorKind::IsADirectory.into());
                }
                Err(_) => {}
            }
            tempfile::tempfile_in(folder(&destination(path)))
        };
        let draft = check().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Error::writing(path, "its folder does not exist or takes no new files"),
            io::ErrorKind::Other => Error::writing(path, error),
            kind => Error::writing(path, kind),
        })?;
        Ok(Self { path: path.into(), draft: BufWriter::new(draft) })
    }

    /// As [`Self::create`], but refuses to take the place of one of `inputs`, by whatever name.
    pub fn sparing(path: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        Self::spare(path, inputs).and_then(|()| Self::create(path))
    }

    /// That check alone.
    pub(crate) fn spare(path: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result {
        let is_same = |output: PathBuf| inputs.into_iter().any(|input| destination(input.as_ref()) == output);
        if path.canonicalize().is_ok_and(is_same) {
            return Err(Error::Usage(format!("{} is an input, so it is not written over", path.display())));
        }
        Ok(())
    }

    /// Puts a file with these contents in place.
    pub fn save(mut self, bytes: &[u8]) -> Result {
        self.write(|file| file.write_all(bytes))?;
        self.finish()
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds to the file with `write`, and names the file if that fails.
    pub fn write<T, E: ToString>(
        &mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> std::result::Result<T, E>,
    ) -> Result<T> {
        write(&mut self.draft).map_err(|error| Error::writing(&self.path, error))
    }

    /// Puts the file in place in one step.
    pub fn finish(self) -> Result {
        self.close()?.place()
    }

    /// The same, unless a file has that place by then. Says whether it took it.
    pub(crate) fn finish_if_new(self) -> Result<bool> {
        let WholeFile { path, copy } = self.close()?;
        match copy.persist_noclobber(&path) {
            Ok(()) => Ok(true),
            Err(_) if path.exists() => Ok(false),
            // Some file systems cannot check and rename in one step.
            Err(failure) => WholeFile { path, copy: failure.path }.place().map(|()| true),
        }
    }

    /// Does all that a full disk can fail, so that several files can be put in place together.
    pub(crate) fn close(mut self) -> Result<WholeFile> {
        let destination = destination(&self.path);
        let mut copy = || -> io::Result<TempPath> {
            self.draft.flush()?;
            self.draft.rewind()?;
            // Made as any new file is, so that it does not get a temporary file's private permissions.
            let mut named = tempfile::Builder::new();
            let mut whole =
                named.prefix(Self::DRAFT_PREFIX).make_in(folder(&destination), |path| File::create_new(path))?;
            if let Ok(old) = fs::metadata(&destination) {
                whole.as_file().set_permissions(old.permissions())?;
            }
            io::copy(self.draft.get_mut(), whole.as_file_mut())?;
            whole.as_file().sync_all()?;
            Ok(whole.into_temp_path())
        };
        let copy = copy().map_err(|error| Error::writing(&self.path, error))?;
        Ok(WholeFile { path: self.path, copy })
    }
}

/// A file that is safely on the disk, beside its place. It is deleted if it is dropped.
pub(crate) struct WholeFile {
    path: PathBuf,
    copy: TempPath,
}

impl WholeFile {
    pub(crate) fn place(self) -> Result {
        self.copy.persist(destination(&self.path)).map_err(|failure| Error::writing(&self.path, failure.error))
    }
}

/// Where a link leads, so that the link itself survives.
fn destination(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_new_one_is_finished() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "old").unwrap();
        let mut file = OutputFile::create(&path).unwrap();
        file.write(|out| out.write_all(b"new")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        file.finish().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }

    #[test]
    fn of_two_that_want_a_new_file_only_the_first_gets_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let files = [b"one", b"two"].map(|text| {
            let mut file = OutputFile::create(&path).unwrap();
            file.write(|out| out.write_all(text)).map(|()| file).unwrap()
        });
        assert_eq!(files.map(|file| file.finish_if_new().unwrap()), [true, false]);
        assert_eq!((fs::read(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()), (b"one".into(), 1));
    }
}
