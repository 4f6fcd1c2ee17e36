//! The few operations of QuickJS that rquickjs does not offer in the form that a page needs.
#![expect(unsafe_code, reason = "the boundary with QuickJS")]

use std::ffi::CString;
use std::ptr;

use rquickjs::{Ctx, Error, Result, Value, qjs};

/// Runs a classic script that starts at `line` of `file`.
pub(super) fn run_script<'js>(
    ctx: &Ctx<'js>,
    source: &str,
    file: &str,
    line: u32,
) -> Result<Value<'js>> {
    let file = CString::new(file)?;
    let terminated = [source.as_bytes(), &[0]].concat();
    let mut options = qjs::JSEvalOptions {
        version: qjs::JS_EVAL_OPTIONS_VERSION as _,
        eval_flags: qjs::JS_EVAL_TYPE_GLOBAL as _,
        filename: file.as_ptr(),
        line_num: line as _,
    };
    // SAFETY: the source ends in the zero that QuickJS requires, and the `Value` owns the result.
    let value = unsafe {
        let raw = qjs::JS_Eval2(
            ctx.as_raw().as_ptr(),
            terminated.as_ptr().cast(),
            source.len() as _,
            &raw mut options,
        );
        Value::from_raw(ctx.clone(), raw)
    };
    if value.is_exception() {
        Err(Error::Exception)
    } else {
        Ok(value)
    }
}

/// Runs the next microtask; false when there is none.
pub(super) fn run_microtask(ctx: &Ctx<'_>) -> Result<bool> {
    let mut owner = ptr::null_mut();
    // SAFETY: the context is live, and this thread holds its runtime.
    match unsafe {
        qjs::JS_ExecutePendingJob(qjs::JS_GetRuntime(ctx.as_raw().as_ptr()), &raw mut owner)
    } {
        ..0 => Err(Error::Exception),
        ran => Ok(ran > 0),
    }
}
