//! Script objects that hold native data: canvases, contexts, images, paths and paints.
#![expect(unsafe_code, reason = "the boundary with QuickJS")]

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ffi::c_void;
use std::ptr;
use std::rc::Rc;

use rquickjs::function::IntoArgs;
use rquickjs::{Ctx, Error, Object, Result, Value, qjs};

use crate::native::Native;

type Addresses = RefCell<BTreeSet<*mut c_void>>;

/// The class of these objects in one engine.
#[derive(Default)]
pub(super) struct Objects {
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
    // SAFETY: QuickJS calls this once for each object of our class, to which `create` gave a box.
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
    pub fn register(&self, ctx: &Ctx<'_>) -> Result<()> {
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
    pub unsafe fn native<'a>(&self, value: qjs::JSValue) -> Option<&'a RefCell<Native>> {
        // SAFETY: the pointer is null unless the object is of our class, and then lives as long as it.
        unsafe {
            qjs::JS_GetOpaque(value, self.class.get())
                .cast::<Slot>()
                .as_ref()
        }
        .map(|slot| &slot.native)
    }

    pub fn native_of<'a>(&self, value: &'a Value<'_>) -> Option<&'a RefCell<Native>> {
        // SAFETY: `value` holds a reference for as long as it is borrowed.
        unsafe { self.native(value.as_raw()) }
    }

    /// A new object that holds `native`.
    pub fn create<'js>(&self, prototype: &Value<'js>, native: Native) -> Result<Value<'js>> {
        let listed_in = matches!(native, Native::Paint(..)).then(|| self.paints.clone());
        let ctx = prototype.ctx();
        // SAFETY: the prototype is live, and the new object owns the box until `finalize`.
        unsafe {
            let object = qjs::JS_NewObjectProtoClass(
                ctx.as_raw().as_ptr(),
                prototype.as_raw(),
                self.class.get(),
            );
            if qjs::JS_IsException(object) {
                return Err(Error::Exception);
            }
            if let Some(addresses) = &listed_in {
                addresses.borrow_mut().insert(qjs::JS_VALUE_GET_PTR(object));
            }
            let native = RefCell::new(native);
            qjs::JS_SetOpaque(
                object,
                Box::into_raw(Box::new(Slot { native, listed_in })).cast(),
            );
            Ok(Value::from_raw(ctx.clone(), object))
        }
    }

    /// The live object that holds the same gradient or pattern as `paint`.
    pub fn find_paint<'js>(&self, ctx: &Ctx<'js>, paint: &Native) -> Option<Value<'js>> {
        self.paints.borrow().iter().find_map(|&address| {
            let object = qjs::JS_MKPTR(qjs::JS_TAG_OBJECT, address);
            // SAFETY: `finalize` takes an object off the list before it is freed.
            unsafe {
                let owned = || qjs::JS_DupValue(ctx.as_raw().as_ptr(), object);
                (self.native(object)?.borrow().is_same_paint(paint))
                    .then(|| Value::from_raw(ctx.clone(), owned()))
            }
        })
    }
}

fn class_of(ctx: &Ctx<'_>) -> Result<qjs::JSClassID> {
    ctx.userdata().map(|class| *class).ok_or(Error::Unknown)
}

/// Each realm has a slot for the prototype of each class, which it frees with itself. Our objects
/// are always given theirs, so the slot can keep the exports of the realm's shim.
pub(super) fn keep_exports(exports: &Object<'_>) -> Result<()> {
    let (context, class) = (exports.ctx().as_raw().as_ptr(), class_of(exports.ctx())?);
    // SAFETY: the class is registered, and the slot takes over a new reference.
    unsafe { qjs::JS_SetClassProto(context, class, qjs::JS_DupValue(context, exports.as_raw())) };
    Ok(())
}

/// Calls one of those exports.
pub(super) fn shim<'js>(
    ctx: &Ctx<'js>,
    name: &str,
    args: impl IntoArgs<'js>,
) -> Result<Value<'js>> {
    // SAFETY: the class is registered, and the `Value` owns the new reference.
    let exports = unsafe {
        Value::from_raw(
            ctx.clone(),
            qjs::JS_GetClassProto(ctx.as_raw().as_ptr(), class_of(ctx)?),
        )
    };
    let function: rquickjs::Function = exports.get::<Object>()?.get(name)?;
    function.call(args)
}
