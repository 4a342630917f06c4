//! Compiles the engine's shaders again when their sources are saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use crate::compiler::{FOLDER, compile};

const POLL: Duration = Duration::from_millis(200);

/// SPIR-V by the name of its source file.
type Code = BTreeMap<&'static str, Vec<u8>>;

/// What stands in for the code that was built into the program.
static RELOADED: Mutex<Code> = Mutex::new(Code::new());

/// Watches the sources, and compiles them, on a thread that ends with the program.
pub struct Watcher(Receiver<Result<Code, String>>);

impl Watcher {
    /// Starts from the sources as they are now.
    pub fn start() -> Self {
        let (sender, results) = mpsc::channel();
        let mut seen = save_times();
        thread::spawn(move || {
            loop {
                thread::sleep(POLL);
                let now = save_times();
                if std::mem::replace(&mut seen, now) != seen && sender.send(compile_all()).is_err() {
                    break;
                }
            }
        });
        Self(results)
    }

    /// `None` if nothing was saved since the last call. Otherwise, if every shader compiles, it puts their
    /// code in [`Shader::code`](crate::Shader::code) and calls `rebuild`. After an error, the last good code stays.
    pub fn poll(&self, rebuild: impl FnOnce() -> Result<(), String>) -> Option<Result<(), String>> {
        let install = |code| std::mem::replace(&mut *RELOADED.lock().unwrap_or_else(PoisonError::into_inner), code);
        Some(self.0.try_iter().last()?.and_then(|code| {
            let last_good = install(code);
            rebuild().inspect_err(|_| drop(install(last_good)))
        }))
    }
}

pub(crate) fn reloaded(name: &str) -> Option<Vec<u8>> {
    RELOADED.lock().unwrap_or_else(PoisonError::into_inner).get(name).cloned()
}

/// Any shader may include the file that changed. It stops at the first error, which the others may only repeat.
fn compile_all() -> Result<Code, String> {
    crate::ALL.iter().map(|shader| Ok((shader.name, compile(&Path::new(FOLDER).join(shader.name))?))).collect()
}

fn save_times() -> BTreeMap<PathBuf, SystemTime> {
    let includes = fs::read_dir(Path::new(FOLDER).join("include")).into_iter().flatten().flatten();
    let includes = includes.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|end| end == "glsl"));
    let paths = crate::ALL.iter().map(|shader| Path::new(FOLDER).join(shader.name)).chain(includes);
    paths.filter_map(|path| Some((path.clone(), path.metadata().ok()?.modified().ok()?))).collect()
}
