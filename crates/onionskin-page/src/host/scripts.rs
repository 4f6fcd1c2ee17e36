//! Running the page's scripts, each under the file name and line by which its author knows it.

use std::collections::BTreeMap;
use std::ops::Range;

use twox_hash::XxHash3_64;
use url::Url;

use super::Host;

use crate::files::{Failure, decode_text};
use crate::problems::Level;
use crate::unbuilt;

pub(crate) struct Scripts {
    page_name: String,
    /// The page's markup, with line ends as the parser gives them.
    html: String,
    /// The inline scripts so far: the line that each starts on, and its place in `html`.
    inline: Vec<(usize, Range<usize>)>,
    /// By name: what a script's imports are relative to.
    urls: BTreeMap<String, Url>,
    /// By scope and name, each a URL if it is written as one. The top level's scope is empty.
    import_map: BTreeMap<(String, String), String>,
}

impl Scripts {
    pub fn new(page_name: String, html: &str) -> Self {
        let html = html.replace("\r\n", "\n").replace('\r', "\n");
        Self {
            page_name,
            html,
            inline: Vec::new(),
            urls: BTreeMap::new(),
            import_map: BTreeMap::new(),
        }
    }

    pub fn name(&mut self, name: &str, url: Url) {
        self.urls.insert(name.to_owned(), url);
    }

    pub fn url_of(&self, name: &str) -> Option<&Url> {
        self.urls.get(name)
    }

    /// Adds an entry of an import map that lies at `base`.
    pub fn map_import(&mut self, [name, target, scope]: [String; 3], base: &Url) {
        let full = |text: String| as_url(&text, base).unwrap_or(text);
        self.import_map
            .insert((full(scope), full(name)), full(target));
    }

    /// The URL that `specifier` stands for in `importer`; none for a bare name that the import map lacks.
    fn mapped(&self, specifier: &str, importer: &Url) -> Option<String> {
        let url = as_url(specifier, importer);
        let wanted = url.as_deref().unwrap_or(specifier);
        let mut entries = self.import_map.iter().rev();
        let longest_match = entries.find_map(|((scope, name), target)| {
            let rest = (wanted.strip_prefix(name.as_str()))
                .filter(|rest| rest.is_empty() || name.ends_with('/'))?;
            (importer.as_str().starts_with(scope)).then(|| format!("{target}{rest}"))
        });
        longest_match.or_else(|| url.map(|_| specifier.to_owned()))
    }

    /// The `file:line` of `text` in the page's markup, whose parser keeps no positions. Inline
    /// scripts are asked for in order, so that two with the same text are told apart.
    pub fn site_of(&mut self, text: &str, is_script: bool) -> String {
        let found = if is_script {
            let cursor = self.inline.last().map_or(0, |(_, place)| place.end);
            let found = self.html[cursor..].find(&format!(">{text}"));
            found.map(|at| cursor + at + 1)
        } else {
            self.html.find(text)
        };
        let Some(start) = found else {
            return self.page_name.clone();
        };
        let line = self.html[..start].matches('\n').count() + 1;
        if is_script {
            self.inline.push((line, start..start + text.len()));
        }
        format!("{}:{line}", self.page_name)
    }

    /// A line of the page as its script has it, if only one there reaches `column`.
    pub fn inline_line(&self, line: u32, column: u32) -> Option<&str> {
        let mut lines = self.inline.iter().filter_map(|(first, place)| {
            let index = (line as usize).checked_sub(*first)?;
            let text = self.html[place.clone()].lines().nth(index)?;
            (text.len() >= column as usize).then_some(text)
        });
        lines.next().filter(|_| lines.next().is_none())
    }
}

/// None for a bare name.
fn as_url(specifier: &str, base: &Url) -> Option<String> {
    let is_url = specifier.starts_with(['.', '/']) || Url::parse(specifier).is_ok();
    is_url.then(|| (base.join(specifier)).map_or_else(|_| specifier.to_owned(), String::from))
}

impl Host {
    /// Splits a site into its file and line, and notes what that file's imports are relative to.
    pub(crate) fn name_script<'a>(&self, site: &'a str, url: Option<&str>) -> (&'a str, u32) {
        let (file, line) = site
            .rsplit_once(':')
            .and_then(|(file, line)| Some((file, line.parse().ok()?)))
            .unwrap_or((site, 1));
        if let Some(url) = url.and_then(|url| Url::parse(url).ok()) {
            self.scripts.borrow_mut().name(file, url);
        }
        (file, line)
    }

    /// The name of the module that `specifier` stands for in the module or script `importer`.
    pub(crate) fn resolve_module(&self, specifier: &str, importer: &str) -> Result<String, String> {
        let mut scripts = self.scripts.borrow_mut();
        let base = scripts
            .url_of(importer)
            .unwrap_or(self.root.page_url())
            .clone();
        let reference = scripts.mapped(specifier, &base).ok_or_else(|| {
            let advice = unbuilt::ADVICE;
            format!("cannot import \"{specifier}\" in {importer}; start it with ./, name it in an import map, or {advice}")
        })?;
        let place = self.root.locate(&reference, &base).map_err(|failure| {
            let message = format!("{failure} (imported by {importer})");
            // A page may catch a failed `import()`, and go on to draw something else.
            if let Some(kind) = failure.kind() {
                self.problems
                    .borrow_mut()
                    .add(Level::Kind(kind), "", &message);
            }
            let exists = |ending| {
                self.root
                    .locate(&format!("{reference}{ending}"), &base)
                    .is_ok()
            };
            let bundler_finds_it = matches!(failure, Failure::Missing(_))
                && [".ts", ".tsx", ".js", ".jsx", "/index.ts", "/index.js"]
                    .into_iter()
                    .any(exists);
            if bundler_finds_it {
                format!("{message}; {}", unbuilt::ADVICE)
            } else {
                message
            }
        })?;
        // As in a browser, another query makes another module, and so does other data.
        let name = match (place.url.scheme(), place.url.query()) {
            ("data", _) => format!(
                "{}?{:x}",
                place.name,
                XxHash3_64::oneshot(place.url.as_str().as_bytes())
            ),
            (_, Some(query)) => format!("{}?{query}", place.name),
            _ => place.name,
        };
        scripts.name(&name, place.url);
        Ok(name)
    }

    /// The text of a module that has been resolved. `kind` is the `type` among its import attributes.
    pub(crate) fn module_source(
        &self,
        name: &str,
        url: &Url,
        kind: Option<&str>,
    ) -> Result<String, String> {
        let file = self
            .read(url.as_str(), url)
            .map_err(|failure| failure.to_string())?;
        let text = decode_text(&file.bytes);
        match kind {
            Some("json") => Ok(format!("export default {text}")),
            Some(other) => Err(format!("{name}: modules of type {other} are not supported")),
            None => unbuilt::refusal(name).map_or_else(|| Ok(text.into_owned()), Err),
        }
    }
}
