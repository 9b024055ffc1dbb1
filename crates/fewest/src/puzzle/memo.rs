//! Room in a model for what a solver works out once, which the model need not know.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError, Weak};

#[derive(Debug, Default)]
pub(crate) struct Memo(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

impl Memo {
    /// The one that all hold who have no definition to share. It is emptied when none does.
    pub fn common() -> Arc<Self> {
        static COMMON: Mutex<Weak<Memo>> = Mutex::new(Weak::new());
        let mut common = COMMON.lock().unwrap_or_else(PoisonError::into_inner);
        let memo = common.upgrade().unwrap_or_default();
        *common = Arc::downgrade(&memo);
        memo
    }

    /// The same value at each call for one type.
    pub fn get<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        held.iter().find_map(|value| Arc::clone(value).downcast().ok()).unwrap_or_else(|| {
            let value = Arc::new(T::default());
            held.push(value.clone());
            value
        })
    }
}
