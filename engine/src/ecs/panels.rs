//! A program's own panels in the HUD.

use std::fmt::{Display, Write};
use std::ops::Range;

use crate::settings::Setting;

/// Past this many in one step or one frame, the rest are dropped.
const MAX_ROWS: usize = 256;

pub(crate) enum Row {
    /// A name, and its value's part of the text.
    Value(&'static str, Range<usize>),
    /// A control for the setting with this name.
    Setting(&'static str),
}

/// Every panel's rows, each with its panel's title.
#[derive(Default)]
pub(crate) struct Panels {
    pub rows: Vec<(&'static str, Row)>,
    pub text: String,
}

/// Takes the rows of one panel. [`Drawings::panel`](super::Drawings::panel) gives it.
pub struct Panel<'a> {
    pub(super) title: &'static str,
    pub(super) panels: &'a mut Panels,
}

impl Panel<'_> {
    /// Shows a value. With `format_args!`, that allocates nothing.
    pub fn row(&mut self, name: &'static str, value: impl Display) -> &mut Self {
        let Panels { rows, text } = self.panels;
        if rows.len() < MAX_ROWS {
            let start = text.len();
            // A `String` takes everything.
            let _ = write!(text, "{value}");
            rows.push((self.title, Row::Value(name, start..text.len())));
        }
        self
    }

    /// Shows a slider, a tick box or a choice that changes a setting.
    pub fn setting<T>(&mut self, setting: &Setting<T>) -> &mut Self {
        if self.panels.rows.len() < MAX_ROWS {
            self.panels.rows.push((self.title, Row::Setting(setting.name())));
        }
        self
    }
}
