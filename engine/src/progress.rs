//! Slow work, such as a bake: a bar with the time left, and a way to cancel.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{Error, Result};

/// How often the bar is drawn. Work that ends sooner shows none.
pub(crate) const TICK: Duration = Duration::from_millis(100);

/// All of the work. Shares are kept as whole numbers, so that threads can add to them.
const WHOLE: f64 = (1_u64 << 40) as f64;

/// Set by Ctrl-C.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// What shows this thread's bars in place of the terminal.
    static SCREEN: RefCell<Option<Box<Screen>>> = const { RefCell::new(None) };
}

/// Shows a status, and cancels the work by failing.
type Screen = dyn FnMut(&Status) -> Result;

/// How far some work has come. Any thread may report to it. The default is one that nobody watches.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Says that this share of the work, from 0 to 1, is done. The bar never goes back.
    /// Fails with [`Error::Cancelled`] once the work should stop.
    pub fn report(&self, share: f64) -> Result {
        self.done.fetch_max((share.min(1.0) * WHOLE) as u64, Relaxed);
        self.check()
    }

    /// As [`Self::report`], for a share that is done on top of what was reported before.
    pub fn advance(&self, share: f64) -> Result {
        self.done.fetch_add((share.min(1.0) * WHOLE) as u64, Relaxed);
        self.check()
    }

    /// Fails with [`Error::Cancelled`] once the work should stop.
    pub fn check(&self) -> Result {
        if self.is_cancelled.load(Relaxed) || is_interrupted() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// The share that is done, from 0 to 1.
    pub fn share(&self) -> f64 {
        (self.done.load(Relaxed) as f64 / WHOLE).min(1.0)
    }
}

/// Runs `work` on another thread, and shows its progress until it returns: in the window if this is a `Load`
/// system of a program that has one, and otherwise in the terminal. Esc, closing the window and Ctrl-C cancel it.
///
/// ```
/// let sum = moonwake::progress::watch("Counting", |progress| {
///     (1..=100).map(|number| progress.advance(0.01).map(|()| number)).sum::<moonwake::Result<u32>>()
/// });
/// assert_eq!(sum.unwrap(), 5050);
/// ```
pub fn watch<T: Send>(title: &str, work: impl FnOnce(&Progress) -> Result<T> + Send) -> Result<T> {
    let progress = &Progress::default();
    // A worker that only watched might be the one that the work waits for.
    if rayon::current_thread_index().is_some() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        let (alive, ended) = mpsc::channel::<()>();
        let worker = scope.spawn(move || {
            let _alive = alive;
            work(progress)
        });
        let (mut bar, mut shown) = (Bar::new(title), Ok(()));
        while shown.is_ok() && ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            shown = bar.show(progress.share());
        }
        progress.cancel();
        let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        shown.and(result)
    })
}

/// What a bar shows.
pub(crate) struct Status<'a> {
    pub title: &'a str,
    pub share: f64,
    elapsed: Duration,
}

impl Status<'_> {
    /// Such as "about 12 s left". Empty until there is enough to go by.
    pub(crate) fn time_left(&self) -> String {
        let seconds = self.elapsed.as_secs_f64() * (1.0 - self.share) / self.share;
        match seconds {
            _ if self.share * self.elapsed.as_secs_f64() < 0.02 => String::new(),
            ..90.0 => format!("about {:.0} s left", seconds.max(1.0)),
            ..5400.0 => format!("about {:.0} min left", seconds / 60.0),
            _ => format!("about {:.0} h left", seconds / 3600.0),
        }
    }
}

/// A bar, which goes when it is dropped. Standard error gets it only if that is a terminal.
pub(crate) struct Bar {
    title: String,
    start: Instant,
    terminal: ProgressBar,
}

impl Bar {
    const NOTCHES: u64 = 1000;

    pub(crate) fn new(title: &str) -> Self {
        let style = ProgressStyle::with_template("{prefix} {bar:30.cyan/blue} {percent:>3}%  {msg}");
        let style = style.expect("the template is well formed").progress_chars("━╸─");
        let terminal = ProgressBar::new(Self::NOTCHES).with_style(style).with_prefix(title.to_owned());
        Self { title: title.into(), start: Instant::now(), terminal: terminal.with_finish(ProgressFinish::AndClear) }
    }

    pub(crate) fn show(&mut self, share: f64) -> Result {
        let status = Status { title: &self.title, share, elapsed: self.start.elapsed() };
        SCREEN.with_borrow_mut(|screen| screen.as_mut().map(|screen| screen(&status))).unwrap_or_else(|| {
            self.terminal.set_position((status.share * Self::NOTCHES as f64) as u64);
            self.terminal.set_message(status.time_left());
            Ok(())
        })
    }
}

/// Runs `work`, whose bars go to `screen`.
pub(crate) fn shown_by<T>(screen: impl FnMut(&Status) -> Result + 'static, work: impl FnOnce() -> T) -> T {
    let earlier = SCREEN.replace(Some(Box::new(screen)));
    let result = work();
    SCREEN.set(earlier);
    result
}

/// From now on Ctrl-C asks the program to stop, and only a second one ends it at once.
/// A program with a handler of its own keeps that.
#[doc(hidden)]
pub fn catch_ctrl_c() {
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(1);
        }
    });
}

pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screen_sees_the_share_and_its_failure_stops_the_work() {
        let screen = |status: &Status| match (status.title, status.share) {
            ("Baking", 0.5) => Err(Error::Failed("closed".into())),
            _ => Ok(()),
        };
        let endless = |progress: &Progress| -> Result {
            progress.report(0.25)?;
            progress.advance(0.25)?;
            loop {
                progress.report(0.1)?;
                std::thread::sleep(TICK / 10);
            }
        };
        assert_eq!(shown_by(screen, || watch("Baking", endless)).unwrap_err().to_string(), "closed");
    }

    #[test]
    fn the_time_left_follows_the_rate_so_far() {
        let left = |share, seconds| Status { title: "", share, elapsed: Duration::from_secs(seconds) }.time_left();
        assert_eq!([left(0.0, 5), left(0.25, 4), left(0.1, 60)], ["", "about 12 s left", "about 9 min left"]);
    }
}
