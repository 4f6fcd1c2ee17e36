//! Calls that the script has queued as numbers, since crossing into native code costs more than a
//! small draw. They run through the same host functions as any other, before the next call that is
//! not queued. `package/lib/realm/batch.js` writes them, and queues only what cannot throw.
//!
//! A call is a head, the number of its `this`, and a number for each argument. The head holds the
//! function, the count and what the first argument is. Text has its length there, and its bytes in
//! a buffer of their own.

use std::cell::{Cell, RefCell};

use onionskin_page::embed::{Call, Ctx, Native, Result, Scope, Throw, Type, Value};

use super::queue::{END, LONGEST, TEXT_END};
use super::world::World;

/// What the first argument is, other than a number.
const OBJECT: usize = 1;
const TEXT: usize = 2;

impl World {
    /// Makes the queued calls.
    #[inline]
    pub fn flush(&self) {
        if !self.queue.is_empty() {
            self.run_queue();
        }
    }

    fn run_queue(&self) {
        let marks = self.queue.marks.cells();
        let (numbers, mut letters) = (self.queue.numbers.cells(), self.queue.letters.cells());
        let mut rest = numbers.get(..marks[END].get() as usize).unwrap_or_default();
        while let [head, this, after @ ..] = rest
            && let head = head.get() as u32 as usize
            && let Some((numbers, next)) = after.split_at_checked(head & 15)
            && let Some((_, (name, _, code))) = self.functions.get(head >> 6)
        {
            let mut queued = Queued {
                world: self,
                this: this.get() as u32 as usize,
                first: head >> 4 & 3,
                numbers,
                text: &[],
            };
            if let (TEXT, [length, ..]) = (queued.first, numbers) {
                let parts = letters.split_at_checked(length.get() as usize);
                (queued.text, letters) = parts.unwrap_or_default();
            }
            let (ctx, host) = (Ctx(&queued), &*self.host);
            if let Err(Throw::Stop) = (Call { ctx, host }).run(name, 0, code) {
                break;
            }
            rest = next;
        }
        marks[END].set(0);
        marks[TEXT_END].set(0);
        self.limit_tape();
    }
}

struct Queued<'a> {
    world: &'a World,
    this: usize,
    first: usize,
    numbers: &'a [Cell<f64>],
    text: &'a [Cell<u8>],
}

impl Scope for Queued<'_> {
    fn count(&self) -> usize {
        self.numbers.len()
    }

    fn type_of(&self, index: usize) -> Type {
        match index {
            _ if index >= self.count() => Type::Undefined,
            0 if self.first == TEXT => Type::Text,
            _ => Type::Other,
        }
    }

    fn numbers(&self, first: usize, numbers: &mut [f64]) -> Result<()> {
        let given = self.numbers.get(first..first + numbers.len());
        for (number, given) in numbers.iter_mut().zip(given.ok_or(Throw::Pending)?) {
            *number = given.get();
        }
        Ok(())
    }

    fn truthy(&self, index: usize) -> bool {
        (self.numbers.get(index)).is_some_and(|number| number.get().abs() > 0.0)
    }

    fn lend_text(&self, _index: usize, read: &mut dyn FnMut(&str)) -> Result<()> {
        let mut bytes = [0; LONGEST.1];
        let bytes = bytes.get_mut(..self.text.len()).ok_or(Throw::Pending)?;
        for (byte, letter) in bytes.iter_mut().zip(self.text) {
            *byte = letter.get();
        }
        str::from_utf8(bytes).map(read).map_err(|_| Throw::Pending)
    }

    fn lend_bytes(&self, _: usize, _: &mut (dyn FnMut(&mut [u8]) + Send)) -> Result<()> {
        Err(Throw::Pending)
    }

    fn value(&self, _: usize) -> Result<Value> {
        Err(Throw::Pending)
    }

    fn native(&self, index: Option<usize>) -> Option<&RefCell<Native>> {
        self.world.objects.get(match index {
            None => self.this,
            Some(0) if self.first == OBJECT => self.numbers.first()?.get() as u32 as usize,
            Some(_) => return None,
        })
    }

    fn stack(&self, _: Option<usize>) -> Option<String> {
        None
    }

    fn collect(&self, _: bool) {}

    fn call_shim(&self, _: &str, _: Vec<Value>) -> Result<Value> {
        Err(Throw::Pending)
    }
}
