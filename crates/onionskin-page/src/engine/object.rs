//! Script objects that hold native data: canvases, contexts, images, paths and paints.
#![expect(unsafe_code, reason = "the boundary with QuickJS")]

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ffi::c_void;
use std::ptr;
use std::rc::Rc;

use rquickjs::{Ctx, Error, Object, Result, qjs};

use super::{Answer, Call, Reply};
use crate::canvas::Native;

type Addresses = RefCell<BTreeSet<*mut c_void>>;

/// The class of these objects in one engine.
#[derive(Default)]
pub(crate) struct Objects {
    class: Cell<qjs::JSClassID>,
    /// The live gradients and patterns, so that `fillStyle` can give back the very object that it
    /// was given without keeping it alive.
    paints: Rc<Addresses>,
}

struct Slot {
    native: RefCell<Native>,
    listed_in: Option<Rc<Addresses>>,
}

unsafe extern "C" fn finalize(_runtime: *mut qjs::JSRuntime, object: qjs::JSValue) {
    let mut class = 0;
    // SAFETY: QuickJS calls this once for each object of our class, to which `create_object` gave a box.
    let (slot, address) = unsafe {
        (
            Box::from_raw(qjs::JS_GetAnyOpaque(object, &raw mut class).cast::<Slot>()),
            qjs::JS_VALUE_GET_PTR(object),
        )
    };
    if let Some(addresses) = &slot.listed_in {
        addresses.borrow_mut().remove(&address);
    }
}

impl Objects {
    pub(super) fn register(&self, ctx: &Ctx<'_>) -> Result<()> {
        let mut class = 0;
        let definition = qjs::JSClassDef {
            class_name: c"Object".as_ptr(),
            finalizer: Some(finalize),
            gc_mark: None,
            call: None,
            exotic: ptr::null_mut(),
        };
        // SAFETY: the context is live, and QuickJS copies the definition.
        let status = unsafe {
            let runtime = qjs::JS_GetRuntime(ctx.as_raw().as_ptr());
            qjs::JS_NewClass(
                runtime,
                qjs::JS_NewClassID(runtime, &raw mut class),
                &raw const definition,
            )
        };
        self.class.set(class);
        ctx.store_userdata(class)?;
        if status == 0 {
            Ok(())
        } else {
            Err(Error::Allocation)
        }
    }

    /// # Safety
    /// `value` must stay live for `'a`.
    #[inline]
    unsafe fn native<'a>(&self, value: qjs::JSValue) -> Option<&'a RefCell<Native>> {
        // SAFETY: the pointer is null unless the object is of our class, and then lives as long as it.
        unsafe {
            qjs::JS_GetOpaque(value, self.class.get())
                .cast::<Slot>()
                .as_ref()
        }
        .map(|slot| &slot.native)
    }

    pub fn native_of<'a>(&self, object: &'a Object<'_>) -> Option<&'a RefCell<Native>> {
        // SAFETY: `object` holds a reference for as long as it is borrowed.
        unsafe { self.native(object.as_raw()) }
    }
}

impl Call<'_> {
    /// The data of an argument, if it is one of these objects.
    #[inline]
    pub fn native(&self, index: usize) -> Option<&RefCell<Native>> {
        // SAFETY: arguments are live for the call.
        unsafe { self.host.objects.native(self.raw(index)) }
    }

    #[inline]
    pub fn native_this(&self) -> Option<&RefCell<Native>> {
        // SAFETY: `this` is live for the call.
        unsafe { self.host.objects.native(self.this) }
    }

    /// A new object whose prototype is the argument at `prototype`.
    pub fn create_object(&self, prototype: usize, native: Native) -> Answer {
        let objects = &self.host.objects;
        let listed_in = matches!(native, Native::Paint(..)).then(|| objects.paints.clone());
        // SAFETY: the prototype is live, and the new object owns the box until `finalize`.
        unsafe {
            let object = qjs::JS_NewObjectProtoClass(
                self.raw_context(),
                self.raw(prototype),
                objects.class.get(),
            );
            if qjs::JS_IsException(object) {
                return Err(Error::Exception);
            }
            if let Some(addresses) = &listed_in {
                addresses.borrow_mut().insert(qjs::JS_VALUE_GET_PTR(object));
            }
            qjs::JS_SetOpaque(
                object,
                Box::into_raw(Box::new(Slot {
                    native: RefCell::new(native),
                    listed_in,
                }))
                .cast(),
            );
            Ok(Reply(object))
        }
    }

    /// The live gradient or pattern object that `wanted` accepts.
    pub fn find_paint(&self, wanted: impl Fn(&Native) -> bool) -> Option<Reply> {
        let objects = &self.host.objects;
        let paints = objects.paints.borrow();
        paints.iter().find_map(|&address| {
            let object = qjs::JS_MKPTR(qjs::JS_TAG_OBJECT, address);
            // SAFETY: `finalize` takes an object off the list before it is freed.
            unsafe {
                wanted(&objects.native(object)?.borrow())
                    .then(|| Reply(qjs::JS_DupValue(self.raw_context(), object)))
            }
        })
    }
}
