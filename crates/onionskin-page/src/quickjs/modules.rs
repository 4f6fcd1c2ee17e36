//! Finds ES modules: the shim's, which are embedded, and the page's, which are files under its root.

use std::rc::Rc;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Exception, Module, Result};
use url::Url;

use crate::host::Host;
use crate::shim::{SHIM_SCHEME, shim_source};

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
