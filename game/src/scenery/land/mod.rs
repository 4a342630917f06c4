//! What frames the bay: two headlands, the mountains, and the lights of those who live there.

mod buildings;
mod headlands;
mod mountains;

use super::set::Set;

pub fn build(set: &mut Set) {
    headlands::build(set);
    mountains::build(set);
    buildings::village(set);
}
