//! What script objects hold, by the number that each object carries.
//!
//! Node runs finalizers only between tasks, so a loop that makes canvases would keep them all. Each
//! object has a weak reference instead, and a sweep drops what the dead ones held.

use std::cell::{Cell, OnceCell, RefCell};

use onionskin_page::embed::{Native, Result, Throw};

use super::api::{Handle, Js, Reference};

const CHUNK: usize = 4096;
const MOST_CHUNKS: usize = 4096;

type Chunk = Box<[RefCell<Native>]>;

pub(super) struct Objects {
    js: Js,
    /// In chunks that never move, so that one can be borrowed while another is added.
    natives: Box<[OnceCell<Chunk>]>,
    /// The objects that were alive at the last sweep, or have been made since; the newest last.
    owners: RefCell<Vec<(usize, Reference)>>,
    free: RefCell<Vec<usize>>,
    /// The highest number given out. None has 0.
    highest: Cell<usize>,
}

impl Objects {
    pub fn new(js: Js) -> Self {
        Self {
            js,
            natives: (0..MOST_CHUNKS).map(|_| OnceCell::new()).collect(),
            owners: RefCell::default(),
            free: RefCell::default(),
            highest: Cell::new(0),
        }
    }

    #[inline]
    pub fn get(&self, number: usize) -> Option<&RefCell<Native>> {
        self.natives.get(number / CHUNK)?.get()?.get(number % CHUNK)
    }

    pub fn count(&self) -> usize {
        self.owners.borrow().len()
    }

    /// Keeps `native` for as long as the object lives that `make` gives for its number.
    pub fn add(
        &self,
        native: Native,
        make: impl FnOnce(usize) -> Result<Handle>,
    ) -> Result<Handle> {
        let number = self.free.borrow_mut().pop().unwrap_or_else(|| {
            self.highest.set(self.highest.get() + 1);
            self.highest.get()
        });
        let chunk = self.natives.get(number / CHUNK);
        let chunk = chunk.ok_or_else(|| Throw::new("RangeError", "there are too many objects"))?;
        let object = make(number)?;
        let owner = Reference::weak(self.js, object)?;
        let empty = || (0..CHUNK).map(|_| RefCell::new(Native::Nothing)).collect();
        chunk.get_or_init(empty)[number % CHUNK].replace(native);
        self.owners.borrow_mut().push((number, owner));
        Ok(object)
    }

    /// The newest live object that holds what `wanted` accepts.
    pub fn find(&self, wanted: impl Fn(&Native) -> bool) -> Option<Handle> {
        self.owners
            .borrow()
            .iter()
            .rev()
            .find_map(|(number, owner)| {
                wanted(&*self.get(*number)?.try_borrow().ok()?).then(|| owner.get())?
            })
    }

    /// Drops what the objects held that the collector has found dead.
    pub fn sweep(&self) {
        self.js.briefly(|| {
            self.owners.borrow_mut().retain(|(number, owner)| {
                let is_dead = owner.get().is_none();
                let native = self.get(*number).filter(|_| is_dead);
                let Some(mut native) = native.and_then(|native| native.try_borrow_mut().ok())
                else {
                    return true;
                };
                *native = Native::Nothing;
                self.free.borrow_mut().push(*number);
                false
            });
        });
    }
}
