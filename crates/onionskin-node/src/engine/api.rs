//! The calls of Node-API that the host functions need, made directly: napi-rs's own wrappers check
//! and allocate too much for a function that is called once for each sprite.
#![expect(unsafe_code, reason = "the boundary with Node")]

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::{ptr, slice};

use napi::bindgen_prelude::{FromNapiValue, ToNapiValue};
use napi::sys;
use onionskin_page::embed::{Result, Throw};

/// A value of the script's, which is live until the native call that got it returns. None is kept
/// for longer, other than as a [`Reference`].
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Handle(sys::napi_value);

impl FromNapiValue for Handle {
    unsafe fn from_napi_value(_: sys::napi_env, value: sys::napi_value) -> napi::Result<Self> {
        Ok(Self(value))
    }
}

impl ToNapiValue for Handle {
    unsafe fn to_napi_value(_: sys::napi_env, value: Self) -> napi::Result<sys::napi_value> {
        Ok(value.0)
    }
}

/// The thread's Node environment.
#[derive(Clone, Copy)]
pub(crate) struct Js(pub sys::napi_env);

/// Makes a call of Node-API whose last argument is its result.
macro_rules! ask {
    ($js:expr, $function:ident($($argument:expr),*)) => {{
        let mut result = MaybeUninit::uninit();
        // SAFETY: the environment and the handles are live, and a call that succeeds writes its result.
        unsafe {
            (sys::$function($js.0, $($argument,)* result.as_mut_ptr()) == sys::Status::napi_ok)
                .then(|| result.assume_init())
                .ok_or(Throw::Pending)
        }
    }};
}

/// The code of a function: it is given `this` and the arguments.
type Code = Box<dyn Fn(Handle, &[Handle]) -> Result<Handle>>;

impl Handle {
    /// What a function returns for `undefined`.
    pub const NONE: Self = Self(ptr::null_mut());
}

impl Js {
    pub fn undefined(self) -> Result<Handle> {
        ask!(self, napi_get_undefined()).map(Handle)
    }

    pub fn boolean(self, flag: bool) -> Result<Handle> {
        ask!(self, napi_get_boolean(flag)).map(Handle)
    }

    pub fn number(self, number: f64) -> Result<Handle> {
        ask!(self, napi_create_double(number)).map(Handle)
    }

    pub fn text(self, text: &str) -> Result<Handle> {
        let (start, length) = (text.as_ptr().cast(), text.len() as isize);
        ask!(self, napi_create_string_utf8(start, length)).map(Handle)
    }

    pub fn symbol(self, name: &str) -> Result<Handle> {
        let name = self.text(name)?;
        ask!(self, napi_create_symbol(name.0)).map(Handle)
    }

    /// A zeroed `ArrayBuffer`, and where its bytes are for as long as it lives.
    pub fn buffer(self, length: usize) -> Result<(Handle, *mut c_void)> {
        let mut start = ptr::null_mut();
        let buffer = ask!(self, napi_create_arraybuffer(length, &raw mut start))?;
        Ok((Handle(buffer), start))
    }

    /// One of `sys::ValueType`.
    pub fn type_of(self, value: Handle) -> sys::napi_valuetype {
        ask!(self, napi_typeof(value.0)).unwrap_or(sys::ValueType::napi_undefined)
    }

    #[inline]
    pub fn as_number(self, value: Handle) -> Option<f64> {
        ask!(self, napi_get_value_double(value.0)).ok()
    }

    pub fn truthy(self, value: Handle) -> bool {
        let flag = ask!(self, napi_coerce_to_bool(value.0));
        flag.is_ok_and(|flag| ask!(self, napi_get_value_bool(flag)).unwrap_or(false))
    }

    /// Lends a string's text, or fails for anything else.
    pub fn lend_text(self, value: Handle, read: &mut dyn FnMut(&str)) -> Result<()> {
        let copy =
            |to: *mut u8, room| ask!(self, napi_get_value_string_utf8(value.0, to.cast(), room));
        let mut short = [0; 128];
        let mut length = copy(short.as_mut_ptr(), short.len())?;
        // Node leaves out a character that would not fit before its closing zero.
        if length + 4 < short.len() {
            read(&String::from_utf8_lossy(&short[..length]));
        } else {
            let mut long = vec![0; copy(ptr::null_mut(), 0)? + 1];
            length = copy(long.as_mut_ptr(), long.len())?;
            read(&String::from_utf8_lossy(&long[..length]));
        }
        Ok(())
    }

    pub fn as_text(self, value: Handle) -> Option<String> {
        let mut copy = String::new();
        self.lend_text(value, &mut |text| copy.push_str(text))
            .ok()?;
        Some(copy)
    }

    /// Lends the bytes of an `ArrayBuffer` or a byte array to `work`, which cannot reach the engine.
    pub fn lend_bytes(self, value: Handle, work: &mut (dyn FnMut(&mut [u8]) + Send)) -> Option<()> {
        use sys::TypedarrayType::{uint8_array, uint8_clamped_array};
        let (mut start, mut kind, mut length) = (ptr::null_mut(), uint8_array, 0);
        if ask!(self, napi_is_arraybuffer(value.0)).ok()? {
            length = ask!(self, napi_get_arraybuffer_info(value.0, &raw mut start)).ok()?;
        } else {
            let (kind, length, start) = (&raw mut kind, &raw mut length, &raw mut start);
            let buffer = ptr::null_mut();
            ask!(
                self,
                napi_get_typedarray_info(value.0, kind, length, start, buffer)
            )
            .ok()?;
        }
        if kind != uint8_array && kind != uint8_clamped_array {
            return None;
        }
        work(match length {
            0 => &mut [],
            // SAFETY: Node has said where the bytes are, and no script runs while they are lent.
            _ => unsafe { slice::from_raw_parts_mut(start.cast(), length) },
        });
        Some(())
    }

    /// The items of an array; nothing for another value.
    pub fn items(self, value: Handle) -> Option<Result<Vec<Handle>>> {
        let length = ask!(self, napi_get_array_length(value.0)).ok()?;
        let item = |index| ask!(self, napi_get_element(value.0, index)).map(Handle);
        Some((0..length).map(item).collect())
    }

    pub fn keys(self, object: Handle) -> Result<Vec<Handle>> {
        let keys = ask!(self, napi_get_property_names(object.0))?;
        self.items(Handle(keys)).ok_or(Throw::Pending)?
    }

    #[inline]
    pub fn get(self, object: Handle, key: Handle) -> Result<Handle> {
        ask!(self, napi_get_property(object.0, key.0)).map(Handle)
    }

    pub fn call(self, function: Handle, arguments: &[Handle]) -> Result<Handle> {
        let (this, count, start) = (
            self.undefined()?,
            arguments.len(),
            arguments.as_ptr().cast(),
        );
        ask!(self, napi_call_function(this.0, function.0, count, start)).map(Handle)
    }

    pub fn throw(self, error: Handle) {
        // SAFETY: the environment and the handle are live.
        unsafe { sys::napi_throw(self.0, error.0) };
    }

    /// Takes the exception that is on its way, if there is one.
    pub fn catch(self) -> Option<Handle> {
        let is_pending = ask!(self, napi_is_exception_pending()).ok()?;
        let error = is_pending.then(|| ask!(self, napi_get_and_clear_last_exception()))?;
        error.ok().map(Handle)
    }

    /// Tells the collector that objects hold this many more bytes outside its heap.
    pub fn count_outside(self, bytes: i64) {
        let _ = ask!(self, napi_adjust_external_memory(bytes));
    }

    /// Frees the handles that `work` gets as soon as it is done. It must return none of them.
    pub fn briefly<T>(self, work: impl FnOnce() -> T) -> T {
        let scope = ask!(self, napi_open_handle_scope());
        let result = work();
        if let Ok(scope) = scope {
            // SAFETY: it is the innermost scope that is open.
            unsafe { sys::napi_close_handle_scope(self.0, scope) };
        }
        result
    }

    /// A function that runs `code`, which must have thrown if it fails, and must not panic.
    pub fn function(self, name: &str, code: Code) -> Result<Handle> {
        let (name, length) = (name.as_ptr().cast(), name.len() as isize);
        let (code, no_hint) = (Box::into_raw(Box::new(code)).cast(), ptr::null_mut());
        let function = ask!(self, napi_create_function(name, length, Some(enter), code))?;
        // SAFETY: the function is live, and owns `code` until `release`.
        unsafe {
            sys::napi_add_finalizer(
                self.0,
                function,
                code,
                Some(release),
                no_hint,
                ptr::null_mut(),
            )
        };
        Ok(Handle(function))
    }
}

unsafe extern "C" fn enter(env: sys::napi_env, info: sys::napi_callback_info) -> sys::napi_value {
    let (mut this, mut code) = (ptr::null_mut(), ptr::null_mut());
    let mut read = |arguments: &mut [Handle]| {
        let (mut count, start) = (arguments.len(), arguments.as_mut_ptr().cast());
        // SAFETY: Node passes a live call, and writes no more arguments than there is room for.
        unsafe {
            sys::napi_get_cb_info(
                env,
                info,
                &raw mut count,
                start,
                &raw mut this,
                &raw mut code,
            )
        };
        count
    };
    let (mut few, mut many) = ([Handle::NONE; 10], Vec::new());
    let count = read(&mut few);
    if count > few.len() {
        many.resize(count, Handle::NONE);
        read(&mut many);
    }
    // SAFETY: it is the box that `function` gave, which stays valid while the function is called.
    let code = unsafe { &*code.cast::<Code>() };
    let answer = code(Handle(this), few.get(..count).unwrap_or(&many));
    answer.unwrap_or(Handle::NONE).0
}

unsafe extern "C" fn release(_: sys::napi_env, code: *mut c_void, _: *mut c_void) {
    // SAFETY: Node calls this once, with the box that `function` gave it.
    drop(unsafe { Box::from_raw(code.cast::<Code>()) });
}

/// A way to an object, a function or a symbol that outlasts a call.
pub(crate) struct Reference(Js, sys::napi_ref);

impl Reference {
    /// One that keeps it alive.
    pub fn strong(js: Js, value: Handle) -> Result<Self> {
        ask!(js, napi_create_reference(value.0, 1)).map(|reference| Self(js, reference))
    }

    pub fn weak(js: Js, value: Handle) -> Result<Self> {
        ask!(js, napi_create_reference(value.0, 0)).map(|reference| Self(js, reference))
    }

    /// Nothing once it has been collected.
    #[inline]
    pub fn get(&self) -> Option<Handle> {
        let value = ask!(self.0, napi_get_reference_value(self.1)).ok()?;
        (!value.is_null()).then_some(Handle(value))
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        // SAFETY: it is deleted once, on its own thread. Whatever holds one is dropped by a
        // finalizer at the latest, and those run before the environment ends.
        unsafe { sys::napi_delete_reference(self.0.0, self.1) };
    }
}

/// Memory that a script reads and writes as a typed array, between native calls.
pub(crate) struct Shared<T> {
    pub buffer: Reference,
    start: *mut std::cell::Cell<T>,
    length: usize,
}

/// A type for which any bytes are a value, and that needs no more alignment than an `f64`.
pub(crate) trait Plain: Copy {}
impl Plain for u8 {}
impl Plain for i32 {}
impl Plain for f64 {}

impl<T: Plain> Shared<T> {
    pub fn new(js: Js, length: usize) -> Result<Self> {
        let (buffer, start) = js.buffer(length * size_of::<T>())?;
        Ok(Self {
            buffer: Reference::strong(js, buffer)?,
            start: start.cast(),
            length,
        })
    }

    #[inline]
    pub fn cells(&self) -> &[std::cell::Cell<T>] {
        // SAFETY: the reference keeps the buffer alive, and only this package's own script on this
        // thread has it, which never detaches it.
        unsafe { slice::from_raw_parts(self.start, self.length) }
    }
}
