//! A scene file's text, which gives each mistake its line.

use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};
use toml::{Spanned, Table};

use super::fields::Fault;
use crate::assets::Origin;
use crate::{Error, Result};

const MAX_FILE_BYTES: u64 = 4 << 20;

pub(super) struct SceneText {
    path: PathBuf,
    text: String,
}

impl SceneText {
    pub(super) fn read(origin: &Origin, path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), text: with_forward_slashes(origin.read_text(path, MAX_FILE_BYTES)?) })
    }

    pub(super) fn parse(&self) -> Result<Table> {
        let refuse = |error: toml::de::Error| {
            let offset = self.text.floor_char_boundary(error.span().map_or(0, |span| span.start));
            let line = self.text[self.text[..offset].rfind('\n').map_or(0, |end| end + 1)..].lines().next();
            // What a word processor or a web page leaves behind looks right on the screen.
            let is_lookalike = |it: &char| !it.is_ascii() && (it.is_whitespace() || "\u{200b}‘’“”–−".contains(*it));
            let hint = line.and_then(|line| line.chars().find(is_lookalike)).map(|letter| {
                format!("; the line has '{letter}' (U+{:04X}) for a plain space, quote or minus", u32::from(letter))
            });
            self.error_at(offset, &format!("{}{}", error.message(), hint.unwrap_or_default()))
        };
        self.text.parse().map_err(refuse)
    }

    /// A missing key gets the line of the table that lacks it.
    pub(super) fn blame(&self, fault: Fault) -> Error {
        let root = DeValue::Table(DeTable::parse_recoverable(&self.text).0.into_inner());
        let (mut value, mut offset) = (&root, 0);
        for step in &fault.trail {
            let inner = match value {
                DeValue::Array(items) => step.parse().ok().and_then(|index: usize| items.get(index)),
                _ => value.get(step.as_str()),
            };
            if let Some(inner) = inner {
                (value, offset) = (inner.get_ref(), inner.span().start);
            }
        }
        self.error_at(offset, &fault.cause)
    }

    fn error_at(&self, offset: usize, cause: &str) -> Error {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Error::reading(&self.path, format!("line {line}: {cause}"))
    }
}

/// To TOML, `"props\boat.glb"` holds a backspace and `"props\mast.glb"` is a mistake. In a model's `file`,
/// every backslash parts two folders, unless it spells a letter as `\u00e9` does.
fn with_forward_slashes(text: String) -> String {
    let root = DeTable::parse_recoverable(&text).0.into_inner();
    let models = root.get("model").map_or(&[][..], |models| match models.get_ref() {
        DeValue::Array(models) => models,
        _ => std::slice::from_ref(models),
    });
    let mut mended = text.clone();
    for span in models.iter().filter_map(|model| model.get_ref().get("file")).map(Spanned::span) {
        let written = &text[span.clone()];
        for (at, _) in written.match_indices('\\') {
            let code = written[at + 1..].strip_prefix('u').and_then(|rest| rest.get(..4));
            let is_escape = written.starts_with('"') && !written[..at].ends_with('\\');
            if !(is_escape && code.is_some_and(|code| code.bytes().all(|digit| digit.is_ascii_hexdigit()))) {
                mended.replace_range(span.start + at..=span.start + at, "/");
            }
        }
    }
    mended
}
