//! Finds ES modules: the shim's, which are embedded, and the page's, which are files under its root.

use std::rc::Rc;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Exception, Module, Result};
use url::Url;

use crate::host::Host;

/// What the names of the shim's modules start with.
pub(crate) const SHIM_SCHEME: &str = "onionskin:";
const SHIM: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shim.rs"));

/// Games define globals of their own called `Map`, `Set` or `Promise`, so each of the shim's
/// modules starts by taking the real ones.
const BUILT_INS: &str = "const { Array, ArrayBuffer, Date, DOMException, JSON, Map, Math, Number, Object, Promise, Proxy, Reflect, Set, String, Symbol } = globalThis;";

pub(super) fn shim_source(name: &str) -> String {
    let entry = SHIM
        .iter()
        .find(|(path, _)| name.strip_prefix(SHIM_SCHEME) == Some(path));
    [BUILT_INS, entry.map_or("", |(_, source)| source)].concat()
}

pub(super) struct Modules(pub Rc<Host>);

impl Resolver for Modules {
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        importer: &str,
        specifier: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<String> {
        let fail = |message: String| Exception::throw_type(ctx, &message);
        if importer.starts_with(SHIM_SCHEME) && specifier.starts_with('.') {
            let url = Url::parse(importer).and_then(|base| base.join(specifier));
            return url
                .map(String::from)
                .map_err(|error| fail(error.to_string()));
        }
        self.0.resolve_module(specifier, importer).map_err(fail)
    }
}

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        attributes: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js>> {
        let Some(url) = self.0.scripts.borrow().url_of(name).cloned() else {
            return Module::declare(ctx.clone(), name, shim_source(name));
        };
        let kind = attributes
            .map(|attributes| attributes.get_type())
            .transpose()?
            .flatten();
        let source = (self.0.module_source(name, &url, kind.as_deref()))
            .map_err(|message| Exception::throw_type(ctx, &message))?;
        let module = Module::declare(ctx.clone(), name, source)?;
        module.meta()?.set("url", url.as_str())?;
        Ok(module)
    }
}
