//! Keeps bakes on disk, so that only a level's first load waits for one.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::{Bake, BakeSettings, Job, bake, pack};
use crate::assets::OutputFile;
use crate::progress::{self, Progress};
use crate::{Error, Result};

/// How long another program that is making the same bake is waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// After this long, a lock or a half-written file is taken for what a killed program left.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// The bake from the user's [`Cache`]. The first time it is made, behind a progress bar that can cancel it.
pub fn bake_cached(job: &Job, settings: &BakeSettings) -> Result<Bake> {
    progress::watch("Baking the light", |progress| Cache::default().bake(job, settings, progress))
}

/// A folder of bakes, each under a hash of its job, its settings and the baker's own code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    /// It is made when it is needed. With none, nothing is kept.
    pub folder: Option<PathBuf>,
    /// Past this size, the bakes that were used longest ago are deleted. The newest always stays.
    pub max_bytes: u64,
}

impl Default for Cache {
    /// Up to 1 GB, in `bakes` under `$MOONWAKE_CACHE` or else under the user's cache folder for Moonwake.
    fn default() -> Self {
        let chosen = std::env::var_os("MOONWAKE_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || Some(directories::ProjectDirs::from("", "", "moonwake")?.cache_dir().into());
        Self { folder: chosen.or_else(usual).map(|folder| folder.join("bakes")), max_bytes: 1 << 30 }
    }
}

impl Cache {
    /// As [`bake`], unless the result is here. A damaged one is made again, and a cache that cannot be written
    /// costs only a warning on standard error.
    pub fn bake(&self, job: &Job, settings: &BakeSettings, progress: &Progress) -> Result<Bake> {
        settings.check()?;
        let Some(folder) = &self.folder else { return bake(job, settings, progress) };
        let key = key(job, settings);
        let path = folder.join(format!("{key}.pack"));
        let _lock = if path.exists() { None } else { wait_for_turn(&path, progress)? };
        if path.exists() {
            match fetch(&path, key, job) {
                Ok(bake) => return Ok(bake),
                Err(error) => eprintln!("warning: {error}; baking it again"),
            }
        }
        let bake = bake(job, settings, progress)?;
        let file = fs::create_dir_all(folder).map_err(|error| Error::writing(folder, error.kind()));
        let key = vec![("key".into(), key.as_bytes()[..].into())];
        match file.and_then(|()| pack::write(OutputFile::create(&path)?, &bake, key)) {
            Ok(()) => self.trim(folder, &path),
            Err(error) => eprintln!("warning: {error}; the bake is not kept for next time"),
        }
        Ok(bake)
    }

    /// Deletes only files that it could have made. Whatever fails is left for the next time.
    fn trim(&self, folder: &Path, newest: &Path) {
        let mut packs = Vec::new();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let Ok((length, used)) = entry.metadata().and_then(|file| Ok((file.len(), file.modified()?))) else {
                continue;
            };
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_ours = |ending| name.strip_suffix(ending).is_some_and(|key| blake3::Hash::from_hex(key).is_ok());
            let is_abandoned = used.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
            if is_ours(".pack") {
                packs.push((entry.path() == newest, used, length, entry.path()));
            } else if is_abandoned && (is_ours(".lock") || name.starts_with(OutputFile::DRAFT_PREFIX)) {
                let _ = fs::remove_file(entry.path());
            }
        }
        packs.sort();
        let mut total = 0;
        for (is_newest, _, length, path) in packs.into_iter().rev() {
            total += length;
            if total > self.max_bytes && !is_newest {
                let _ = fs::remove_file(path);
            }
        }
    }
}

fn key(job: &Job, settings: &BakeSettings) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    hasher.update(concat!(env!("CARGO_PKG_VERSION"), env!("BAKER_HASH")).as_bytes());
    job.fingerprint(settings, |bytes| _ = hasher.update(bytes));
    hasher.finalize()
}

/// Spares two programs that start together the same work. Nothing else rests on the lock.
fn wait_for_turn(path: &Path, progress: &Progress) -> Result<Option<File>> {
    let _ = path.parent().map(fs::create_dir_all);
    let Ok(lock) = File::create(path.with_extension("lock")) else { return Ok(None) };
    let start = Instant::now();
    while matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && start.elapsed() < LONGEST_WAIT {
        progress.check()?;
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(Some(lock))
}

fn fetch(path: &Path, key: blake3::Hash, job: &Job) -> Result<Bake> {
    let (bake, parts) = pack::read(path)?;
    let mesh = |instance: usize| job.meshes.get(job.instances.get(instance)?.mesh);
    let fits = bake.patches.iter().all(|patch| mesh(patch.instance).is_some_and(|mesh| pack::fits(patch, mesh)));
    if !fits || parts.get("key").is_none_or(|found| found != key.as_bytes()) {
        return Err(Error::reading(path, "it is the bake of something else"));
    }
    let _ = File::options().append(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
    Ok(bake)
}
