//! Compiles the engine's shaders again when their sources are saved.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use crate::compiler::{FOLDER, compile};

const POLL: Duration = Duration::from_millis(200);

/// SPIR-V by the name of its source file.
type Code = BTreeMap<&'static str, Vec<u8>>;

/// What stands in for the code that was built into the program.
static RELOADED: Mutex<Code> = Mutex::new(Code::new());

/// Watches the sources, and compiles them, on a thread of its own.
pub struct Watcher {
    results: Receiver<Result<Code, String>>,
    /// The thread ends when the sender is dropped.
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Watcher {
    /// Starts from the sources as they are now.
    pub fn start() -> Self {
        let ((sender, results), (running, stop)) = (mpsc::channel(), mpsc::channel());
        let mut seen = save_times();
        let thread = thread::spawn(move || {
            // While one compiler lives, the others share its tables of built-ins, which are slow to make.
            let _tables = shaderc::Compiler::new();
            while stop.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if std::mem::replace(&mut seen, save_times()) != seen {
                    sender.send(compile_all()).expect("the watcher outlives its thread");
                }
            }
        });
        Self { results, thread: Some((running, thread)) }
    }

    /// `None` if nothing was saved since the last call. Otherwise, if every shader compiles, it puts their
    /// code in [`Shader::code`](crate::Shader::code) and calls `rebuild`. After an error, the last good code stays.
    pub fn poll(&self, rebuild: impl FnOnce() -> Result<(), String>) -> Option<Result<(), String>> {
        let install = |code| std::mem::replace(&mut *RELOADED.lock().unwrap_or_else(PoisonError::into_inner), code);
        Some(self.results.try_iter().last()?.and_then(|code| {
            let last_good = install(code);
            rebuild().inspect_err(|_| drop(install(last_good)))
        }))
    }
}

impl Drop for Watcher {
    /// The compiler must not be at work when the program's exit destroys its globals.
    fn drop(&mut self) {
        if let Some((running, thread)) = self.thread.take() {
            drop(running);
            let _ = thread.join();
        }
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
