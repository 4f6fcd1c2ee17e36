//! Finds ES modules: the shim's, which are embedded, and the page's, which are files under its root.

use std::rc::Rc;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Exception, Module, Result};
use url::Url;

use crate::files::decode_text;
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
        let mut scripts = self.0.scripts.borrow_mut();
        let base = scripts
            .url_of(importer)
            .unwrap_or(self.0.root.page_url())
            .clone();
        let reference = scripts.mapped(specifier).ok_or_else(|| {
            fail(format!("cannot import \"{specifier}\" in {importer}; start it with ./ or name it in an import map"))
        })?;
        let place = self
            .0
            .root
            .locate(&reference, &base)
            .map_err(|failure| fail(format!("{failure} (imported by {importer})")))?;
        // As in a browser, another query makes another module.
        let name = place.url.query().map_or(place.name.clone(), |query| {
            format!("{}?{query}", place.name)
        });
        scripts.name(&name, place.url);
        Ok(name)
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
        let file = self
            .0
            .read(url.as_str(), &url)
            .map_err(|failure| Exception::throw_type(ctx, &failure.to_string()))?;
        let mut source = decode_text(&file.bytes).into_owned();
        if attributes
            .map(|attributes| attributes.get_type())
            .transpose()?
            .flatten()
            .as_deref()
            == Some("json")
        {
            source = format!("export default {source}");
        }
        let module = Module::declare(ctx.clone(), name, source)?;
        module.meta()?.set("url", url.as_str())?;
        Ok(module)
    }
}
