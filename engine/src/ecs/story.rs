//! Chapters, which `--at`, `--until` and profiles know by name.

/// Where the scene's story stands. A resource, which the scene's own systems move on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    chapters: &'static [&'static str],
    /// How many chapters have ended.
    ended: usize,
}

impl Story {
    /// A story at the start of the first of these chapters.
    pub fn new(chapters: &'static [&'static str]) -> Self {
        Self { chapters, ended: 0 }
    }

    /// The chapters' names, in order.
    pub fn chapters(&self) -> &'static [&'static str] {
        self.chapters
    }

    /// The present chapter, or the last once the story is over. `None` if there are no chapters.
    pub fn chapter(&self) -> Option<&'static str> {
        self.chapters.get(self.ended).or(self.chapters.last()).copied()
    }

    /// Ends the present chapter.
    pub fn advance(&mut self) {
        self.ended = (self.ended + 1).min(self.chapters.len());
    }

    /// Whether the named chapter has begun, and perhaps ended.
    pub fn has_reached(&self, chapter: &str) -> bool {
        self.chapters.iter().take(self.ended + 1).any(|&begun| begun == chapter)
    }

    /// How many chapters have ended, which is the index of the present one.
    pub(crate) fn ended(&self) -> usize {
        self.ended
    }

    /// Whether the last chapter has ended.
    pub fn is_over(&self) -> bool {
        self.ended == self.chapters.len() && self.ended > 0
    }
}
