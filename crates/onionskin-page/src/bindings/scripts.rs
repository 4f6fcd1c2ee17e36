//! Where scripts and modules come from. Running them is each engine's own business.

use url::Url;

use super::call::Function;
use crate::script::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    // `nameScript(site, url?)` returns its file and line.
    ("nameScript", 1, |call| {
        let (site, url) = (call.text(0)?, call.optional_text(1)?);
        call.reply(call.host.name_script(&site, url.as_deref()))
    }),
    // `resolveModule(specifier, importer)` returns its name.
    ("resolveModule", 2, |call| {
        let name = call.host.resolve_module(&call.text(0)?, &call.text(1)?);
        call.reply(name.map_err(|message| call.type_error(&message))?)
    }),
    // `moduleSource(name, type?)` returns its text and its URL.
    ("moduleSource", 1, |call| {
        let (name, kind) = (call.text(0)?, call.optional_text(1)?);
        let url = call.host.scripts.borrow().url_of(&name).cloned();
        let url = url.ok_or_else(|| call.type_error("the module has not been resolved"))?;
        let source = call.host.module_source(&name, &url, kind.as_deref());
        call.reply((
            source.map_err(|message| call.type_error(&message))?,
            url.as_str(),
        ))
    }),
    // `mapImport(name, target, base, scope)`.
    ("mapImport", 4, |call| {
        let base = call.with_text(2, Url::parse)?;
        let base = base.map_err(|error| call.type_error(&error.to_string()))?;
        let entry = [call.text(0)?, call.text(1)?, call.text(3)?];
        call.host.scripts.borrow_mut().map_import(entry, &base);
        Ok(Value::Undefined)
    }),
    ("siteInPage", 2, |call| {
        let text = call.text(0)?;
        let mut scripts = call.host.scripts.borrow_mut();
        call.reply(scripts.site_of(&text, call.truthy(1)))
    }),
];
