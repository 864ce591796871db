//! State that a step keeps between its runs, such as a cache or a reusable buffer.

use std::any::Any;

/// Holds at most one value of each type.
#[derive(Default)]
pub(crate) struct Scratch(Vec<Box<dyn Any>>);

impl Scratch {
    pub(crate) fn take<T: Any>(&mut self) -> Option<Box<T>> {
        let index = self.0.iter().position(|value| value.is::<T>())?;
        self.0.swap_remove(index).downcast().ok()
    }

    pub(crate) fn store(&mut self, value: Box<dyn Any>) {
        self.0.push(value);
    }
}
