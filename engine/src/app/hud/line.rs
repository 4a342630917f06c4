//! The console's line of text, and the lines that were entered before it.

use std::collections::VecDeque;

const MAX_HISTORY: usize = 100;
const MAX_LINE_BYTES: usize = 200;

/// It is edited as each key arrives, not once a frame, so that fast typing on a slow device loses nothing.
#[derive(Default)]
pub(super) struct Line {
    /// The text on each side of the cursor.
    pub before: String,
    pub after: String,
    /// Newest first.
    history: VecDeque<String>,
    /// How many lines back the text was recalled from. 0 is the draft.
    recalled: usize,
    draft: String,
}

impl Line {
    pub(super) fn insert(&mut self, text: &str) {
        if self.before.len() + self.after.len() + text.len() <= MAX_LINE_BYTES {
            self.before.extend(text.chars().filter(|letter| !letter.is_control()));
        }
    }

    pub(super) fn backspace(&mut self) {
        self.before.pop();
    }

    pub(super) fn delete(&mut self) {
        self.after.drain(..self.after.ceil_char_boundary(1));
    }

    pub(super) fn left(&mut self) {
        self.after.insert_str(0, &self.before.pop().map(String::from).unwrap_or_default());
    }

    pub(super) fn right(&mut self) {
        self.before.extend(self.after.drain(..self.after.ceil_char_boundary(1)));
    }

    pub(super) fn home(&mut self) {
        self.after = self.take();
    }

    pub(super) fn end(&mut self) {
        self.before = self.take();
    }

    /// Goes `steps` lines back in the history, or forward if that is negative.
    pub(super) fn recall(&mut self, steps: isize) {
        let text = self.take();
        if self.recalled == 0 {
            self.draft = text;
        }
        self.recalled = self.recalled.saturating_add_signed(steps).min(self.history.len());
        self.before.clone_from(self.recalled.checked_sub(1).map_or(&self.draft, |index| &self.history[index]));
    }

    /// Moves the text into the history, and gives it unless it is blank.
    pub(super) fn enter(&mut self) -> Option<String> {
        self.recalled = 0;
        let text = Some(self.take().trim().to_owned()).filter(|text| !text.is_empty())?;
        self.history.retain(|earlier| *earlier != text);
        self.history.push_front(text.clone());
        self.history.truncate(MAX_HISTORY);
        Some(text)
    }

    fn take(&mut self) -> String {
        std::mem::take(&mut self.before) + &std::mem::take(&mut self.after)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_goes_by_letters_and_stops_at_the_ends() {
        let mut line = Line::default();
        line.insert("aéb\t€");
        let edits = [Line::right, Line::delete, Line::left, Line::left, Line::backspace, Line::right, Line::delete];
        edits.into_iter().for_each(|edit| edit(&mut line));
        line.home();
        line.left();
        line.insert("<");
        line.end();
        line.insert(">");
        assert_eq!(line.enter().unwrap(), "<ab>");
    }

    #[test]
    fn history_has_no_blanks_or_repeats_and_gives_the_draft_back() {
        let mut line = Line::default();
        for text in ["one", "two", " ", "one"] {
            line.insert(text);
            line.enter();
        }
        line.insert("draft");
        let recalled = [1, 1, 1, -1, -1, -1].map(|steps| {
            line.recall(steps);
            line.before.clone()
        });
        assert_eq!(recalled, ["one", "two", "two", "one", "draft", "draft"]);
    }
}
