//! Values that there is one of, found by their type.

use std::any::{Any, TypeId, type_name};
use std::cell::{Ref, RefCell, RefMut};
use std::collections::HashMap;

/// Any value that can be cloned. A rewind puts back a clone of what the scene started with, so keep
/// anything large behind an `Arc`.
pub trait Resource: Any + Clone {}

impl<T: Any + Clone> Resource for T {}

/// A resource in its `RefCell`.
trait Slot: Any {
    fn duplicate(&self) -> Box<dyn Slot>;
}

impl<T: Resource> Slot for RefCell<T> {
    fn duplicate(&self) -> Box<dyn Slot> {
        Box::new(self.clone())
    }
}

/// One value of each type.
#[derive(Default)]
pub struct Resources {
    slots: HashMap<TypeId, Box<dyn Slot>>,
}

impl Resources {
    /// Adds a resource, or replaces the one of its type.
    pub fn insert<T: Resource>(&mut self, resource: T) {
        self.slots.insert(TypeId::of::<T>(), Box::new(RefCell::new(resource)));
    }

    /// Reads a resource.
    ///
    /// # Panics
    /// If there is none of this type, or it is being changed.
    pub fn get<T: Resource>(&self) -> Ref<'_, T> {
        self.cell().try_borrow().unwrap_or_else(|_| in_use::<T>())
    }

    /// Changes a resource.
    ///
    /// # Panics
    /// If there is none of this type, or it is in use.
    pub fn get_mut<T: Resource>(&self) -> RefMut<'_, T> {
        self.cell().try_borrow_mut().unwrap_or_else(|_| in_use::<T>())
    }

    /// Moves every resource of `other` here.
    pub(super) fn absorb(&mut self, other: &mut Self) {
        self.slots.extend(other.slots.drain());
    }

    fn cell<T: Resource>(&self) -> &RefCell<T> {
        let cell = self.slots.get(&TypeId::of::<T>()).and_then(|slot| (slot.as_ref() as &dyn Any).downcast_ref());
        cell.unwrap_or_else(|| {
            panic!("there is no resource of type {}; add one with insert_resource", type_name::<T>())
        })
    }
}

impl Clone for Resources {
    fn clone(&self) -> Self {
        Self { slots: self.slots.iter().map(|(id, slot)| (*id, slot.duplicate())).collect() }
    }
}

fn in_use<T>() -> ! {
    panic!("the resource {} is borrowed twice; drop the first borrow before changing it", type_name::<T>())
}
