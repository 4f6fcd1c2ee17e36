//! The shim's modules, which are embedded from `js/`.

/// What the names of the shim's modules start with.
pub(crate) const SHIM_SCHEME: &str = "onionskin:";
const SHIM: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shim.rs"));

/// Games define globals of their own called `Map`, `Set` or `Promise`, so each of the shim's
/// modules starts by taking the real ones.
const BUILT_INS: &str = "const { Array, ArrayBuffer, Date, DOMException, JSON, Map, Math, Number, Object, Promise, Proxy, Reflect, Set, String, Symbol } = globalThis;";

/// The text of the module of this name.
pub fn shim_source(name: &str) -> String {
    let entry = SHIM
        .iter()
        .find(|(path, _)| name.strip_prefix(SHIM_SCHEME) == Some(path));
    [BUILT_INS, entry.map_or("", |(_, source)| source)].concat()
}
