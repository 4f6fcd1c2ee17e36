//! Errors, warnings and the console, for the shim.

use super::call::{Answer, Call, Function};
use crate::host::written;
use crate::problems::{Level, printable};
use crate::script::Value;
use crate::{Kind, unbuilt};

/// `uncaught(thrown, prefix, fallbackSite, text)` reports it and returns its text and site.
fn uncaught(call: &Call<'_>) -> Answer {
    let stack = call.ctx.0.stack(Some(0));
    call.host.note_stop(|| stack.clone());
    let stack = stack.unwrap_or_default();
    if call.host.budget.stopped().is_some() {
        return Ok(Value::Undefined);
    }
    let mut text = call.text(3)?;
    if text.contains("Maximum call stack size exceeded") {
        text.push_str("; if the recursion does end, raise --max-stack");
    }
    // QuickJS does not say what, and a line of minified code does not either.
    if text.ends_with(": not a function") || text.ends_with(": not a constructor") {
        let code = call.host.code_at(&stack);
        text.extend(code.map(|code| format!(", near `{code}`")));
    }
    if unbuilt::is_jsx(&text) {
        text = format!("{text}; if that is JSX, {}", unbuilt::ADVICE);
    }
    let site = call
        .host
        .site_in(&stack)
        .map_or_else(|| call.text(2), |site| Ok(written(Some(site))))?;
    let message = format!("{} {text}{}", call.text(1)?, call.host.trace_of(&stack));
    call.host
        .problems
        .borrow_mut()
        .add(Level::Error, &site, &message);
    call.reply(vec![text, site])
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("uncaught", 4, uncaught),
    ("site", 0, |call| {
        call.reply(written(call.host.site(&call.ctx)))
    }),
    ("siteOfError", 1, |call| {
        let stack = call.ctx.0.stack(Some(0)).unwrap_or_default();
        call.reply(written(call.host.site_in(&stack)))
    }),
    // `report(kind, message, site)`; with no kind, a warning.
    ("report", 3, |call| {
        let kind = call.optional_text(0)?.map(|name| name.parse::<Kind>());
        let kind = kind
            .transpose()
            .map_err(|error| call.type_error(&error.to_string()))?;
        let (message, site) = (call.text(1)?, call.text(2)?);
        let level = kind.map_or(Level::Warning, Level::Kind);
        call.host.problems.borrow_mut().add(level, &site, &message);
        Ok(Value::Undefined)
    }),
    // `refuseUnbuilt(name, site)` is true, with an error, for a file that needs a build.
    ("refuseUnbuilt", 2, |call| {
        let (refusal, site) = (call.with_text(0, unbuilt::refusal)?, call.text(1)?);
        if let Some(message) = &refusal {
            call.host
                .problems
                .borrow_mut()
                .add(Level::Error, &site, message);
        }
        call.reply(refusal.is_some())
    }),
    ("missFont", 3, |call| {
        use onionskin_canvas::internal::FontsInternals;
        let (family, message, site) = (call.text(0)?, call.text(1)?, call.text(2)?);
        if !call.host.fonts.has_installed(&family) {
            call.host
                .problems
                .borrow_mut()
                .skip_font(&family, message, site);
        }
        Ok(Value::Undefined)
    }),
    ("print", 1, |call| {
        let line = call.with_text(0, printable)?;
        (call.host.page.console)(&line);
        Ok(Value::Undefined)
    }),
];
