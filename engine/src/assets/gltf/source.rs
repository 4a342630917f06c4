//! What every part of the reader works from.

use std::cell::RefCell;

use indexmap::IndexSet;

use super::budget::Budget;
use super::buffers::View;
use super::schema::Root;

pub struct Source<'a> {
    pub root: &'a Root,
    pub views: Vec<View<'a>>,
    pub budget: Budget,
    pub ignored: RefCell<IndexSet<String>>,
}

impl Source<'_> {
    /// Notes, once, a part of the file that is passed over.
    pub fn ignore(&self, phrase: String) {
        self.ignored.borrow_mut().insert(phrase);
    }
}
