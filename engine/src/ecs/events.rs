//! Messages from one step to the next.

use std::any::Any;

/// What systems send in one step, every system can read in the next, whatever their order.
#[derive(Default)]
pub(super) struct Events {
    pub arrived: Vec<Box<dyn Any>>,
    pub sent: Vec<Box<dyn Any>>,
}

impl Events {
    pub(super) fn next_step(&mut self) {
        self.arrived.clear();
        std::mem::swap(&mut self.arrived, &mut self.sent);
    }
}
