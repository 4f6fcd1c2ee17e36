//! The script engine's memory, counted against the page's budget.
#![expect(unsafe_code, reason = "an allocator deals in raw pointers")]

use std::ptr;
use std::rc::Rc;

use rquickjs::allocator::{Allocator, RustAllocator};

use crate::budget::Budget;

pub(super) struct Counting(pub Rc<Budget>);

impl Counting {
    /// Makes a block of `size` bytes, which replaces one of `old` bytes, if the budget allows.
    fn obtain(&self, old: usize, size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        let block = if self.0.admit(size.saturating_sub(old)) {
            allocate()
        } else {
            ptr::null_mut()
        };
        if !block.is_null() {
            // SAFETY: `RustAllocator` has just returned this block.
            self.0
                .resize(old, unsafe { RustAllocator::usable_size(block) });
        }
        block
    }
}

// SAFETY: every block is `RustAllocator`'s, passed on unchanged.
unsafe impl Allocator for Counting {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        self.obtain(0, size, || RustAllocator.alloc(size))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        self.obtain(0, count.saturating_mul(size), || {
            RustAllocator.calloc(count, size)
        })
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        // SAFETY: the caller gives a live block of ours.
        unsafe {
            self.0.resize(RustAllocator::usable_size(block), 0);
            RustAllocator.dealloc(block);
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        if block.is_null() {
            return self.alloc(size);
        }
        // SAFETY: the caller gives a live block of ours.
        unsafe {
            self.obtain(RustAllocator::usable_size(block), size, || {
                RustAllocator.realloc(block, size)
            })
        }
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        // SAFETY: the caller gives a live block of ours.
        unsafe { RustAllocator::usable_size(block) }
    }
}
