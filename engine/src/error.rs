//! The engine's one error type.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// A result whose error is the engine's [`Error`].
pub type Result<T = ()> = std::result::Result<T, Error>;

/// What went wrong, as one sentence for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The command line asks for something that does not exist or is out of range.
    #[error("{0}")]
    Usage(String),
    /// The work could not be done.
    #[error("{0}")]
    Failed(String),
    /// The user stopped slow work, with Ctrl-C or by closing the window.
    #[error("cancelled before the work was done")]
    Cancelled,
    /// A file could not be read, understood or written.
    #[error("cannot {action} {}: {cause}", path.display())]
    File {
        /// "read" or "write".
        action: &'static str,
        /// The file as the user named it.
        path: PathBuf,
        /// The reason, with the place in the file where there is one.
        cause: String,
    },
}

impl Error {
    /// A file that could not be read or understood.
    pub fn reading(path: &Path, cause: impl ToString) -> Self {
        Self::File { action: "read", path: path.into(), cause: cause.to_string() }
    }

    /// A file that could not be written.
    pub fn writing(path: &Path, cause: impl ToString) -> Self {
        Self::File { action: "write", path: path.into(), cause: cause.to_string() }
    }

    /// Prints the error on standard error, and gives 2 for wrong usage and 1 for the rest.
    pub fn report(&self) -> ExitCode {
        eprintln!("error: {self}");
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}

impl From<hecs::ComponentError> for Error {
    fn from(error: hecs::ComponentError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<hecs::NoSuchEntity> for Error {
    fn from(error: hecs::NoSuchEntity) -> Self {
        Self::Failed(error.to_string())
    }
}

/// Says that `name` is no known `kind`, and names the nearest one or, where few exist, all of them.
pub(crate) fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let lower = name.to_lowercase();
    let likeness = |other: &str| {
        let other = other.to_lowercase();
        strsim::normalized_damerau_levenshtein(&lower, &other) + f64::from(other.contains(&lower))
    };
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let advice = match nearest {
        None => "there are none".into(),
        Some(nearest) if known.len() > 8 || likeness(nearest) > 0.6 => format!("did you mean \"{nearest}\"?"),
        Some(_) => format!("choose one of: {}", known.join(", ")),
    };
    format!("there is no {kind} named \"{name}\"; {advice}")
}
