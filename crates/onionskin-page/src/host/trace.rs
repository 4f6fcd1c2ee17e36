//! Turns the engine's stack traces into lines of the page's own source: through source maps, with a
//! blob named by the file that it was made from, and with the frames of libraries marked.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use onionskin::{CallSite, StackFrame};
use percent_encoding::percent_decode_str;
use sourcemap::{DecodedMap, SourceMap};
use twox_hash::XxHash3_64;
use url::Url;

use super::Host;
use crate::files::decode_text;
use crate::problems::printable;
use crate::shim::SHIM_SCHEME;

/// Stacks are remembered until there are this many.
const MOST_STACKS: usize = 10_000;

/// Folders that hold other people's code, and the files of common engines.
const LIBRARY_FOLDERS: &str =
    "node_modules bower_components vendor vendors lib libs third_party third-party";
const LIBRARIES: &str = "phaser pixi p5 kontra kaboom kaplay melonjs crafty createjs easeljs konva fabric \
    paper two matter excalibur littlejs chart d3 jquery react react-dom zrender echarts";

#[derive(Default)]
pub(crate) struct Traces {
    stacks: HashMap<String, Arc<[StackFrame]>>,
    /// By a script's name: its source map, and what that map's paths are relative to.
    maps: HashMap<String, Option<Rc<(SourceMap, Url)>>>,
    /// The files that have been read, by a hash of their bytes, and the blobs that are copies of one.
    files: HashMap<u64, String>,
    blobs: HashMap<String, String>,
}

impl Traces {
    pub fn note_file(&mut self, url: &Url, name: &str, bytes: &[u8]) {
        if !matches!(url.scheme(), "blob" | "data") {
            self.files
                .insert(XxHash3_64::oneshot(bytes), name.to_owned());
        }
    }

    pub fn note_blob(&mut self, url: &str, bytes: &[u8]) {
        if let Some(name) = self.file_with(XxHash3_64::oneshot(bytes)) {
            self.blobs.insert(url.to_owned(), name);
        }
    }

    /// The name of a file that the page has read whose bytes have this hash.
    pub fn file_with(&self, hash: u64) -> Option<String> {
        self.files.get(&hash).cloned()
    }
}

/// A line of the engine's trace: the function, file, line and column.
fn parse(frame: &str) -> Option<(&str, &str, u32, u32)> {
    let frame = frame.trim_start().strip_prefix("at ")?;
    let named = frame
        .strip_suffix(')')
        .and_then(|named| named.split_once(" ("));
    let (function, place) = named.unwrap_or(("", frame));
    let (place, column) = place.rsplit_once(':')?;
    let (file, line) = place.rsplit_once(':')?;
    let is_the_pages = !file.starts_with(SHIM_SCHEME) && !file.starts_with('<');
    let function = if function.starts_with('<') {
        ""
    } else {
        function
    };
    is_the_pages.then_some((
        function,
        file,
        line.parse().ok()?,
        column.parse().unwrap_or(1),
    ))
}

fn is_library(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", &path));
    // `pixi.js`, `phaser-3.60.js` and `chart.umd.js`, but not `chart-axis.js`, nor a game's own `chart.js`.
    let is_engine = |name: &str| {
        let rest = file.strip_prefix(name).unwrap_or("x");
        let is_build = rest
            .trim_start_matches(['-', '.'])
            .starts_with(|c: char| c.is_ascii_digit())
            || [
                ".umd",
                ".esm",
                ".module",
                ".bundle",
                ".production",
                ".development",
            ]
            .iter()
            .any(|it| rest.starts_with(it));
        let is_a_word = ["chart", "paper", "two", "matter", "fabric"].contains(&name);
        is_build || !is_a_word && matches!(rest, ".js" | ".mjs")
    };
    let is_library_folder = |folder| LIBRARY_FOLDERS.split(' ').any(|known| known == folder);
    path.contains("://")
        || file.contains(".min.")
        || folders.split('/').any(is_library_folder)
        || LIBRARIES.split(' ').any(is_engine)
}

/// A map's source as a path from the root. Bundlers write `webpack://game/./src/hero.ts`, or a path
/// from the map.
fn source_path(source: &str, map: &Url) -> String {
    match map.join(source) {
        Ok(url) => percent_decode_str(url.path().trim_start_matches('/'))
            .decode_utf8_lossy()
            .into_owned(),
        Err(_) => source.to_owned(),
    }
}

impl Host {
    /// The calls in a stack trace that are the page's own, innermost first.
    pub(super) fn frames_in(&self, stack: &str) -> Arc<[StackFrame]> {
        if let Some(frames) = self.traces.borrow().stacks.get(stack) {
            return frames.clone();
        }
        let frames = stack.lines().filter_map(parse);
        let frames: Arc<[StackFrame]> = frames.map(|frame| self.original(frame)).collect();
        let stacks = &mut self.traces.borrow_mut().stacks;
        if stacks.len() == MOST_STACKS {
            stacks.clear();
        }
        stacks.insert(stack.to_owned(), frames.clone());
        frames
    }

    /// The line to name for a stack trace: the innermost that is not a library's, if any is not.
    pub(crate) fn site_in(&self, stack: &str) -> Option<CallSite> {
        let frames = self.frames_in(stack);
        let own = frames.iter().find(|frame| !frame.in_library);
        Some(CallSite {
            stack: Some(frames.clone()),
            ..own.or(frames.first())?.site.clone()
        })
    }

    /// The code round the place where a stack trace ends.
    pub fn code_at(&self, stack: &str) -> Option<String> {
        let (_, script, line, column) = parse(stack.lines().next()?)?;
        let scripts = self.scripts.try_borrow().ok()?;
        let text = if script == self.root.page_name() {
            scripts.inline_line(line, column)?.to_owned()
        } else {
            let url = scripts.url_of(script)?;
            let bytes = self.read(url.as_str(), url).ok()?.bytes;
            let line = line.checked_sub(1)? as usize;
            decode_text(&bytes).lines().nth(line)?.to_owned()
        };
        // The column counts bytes, and is that of the call's last argument.
        let [start, end] = [column.saturating_sub(50), column.saturating_add(20)]
            .map(|at| text.floor_char_boundary(at as usize));
        Some(text[start..end].trim().to_owned()).filter(|code| !code.is_empty())
    }

    fn original(&self, (function, script, line, column): (&str, &str, u32, u32)) -> StackFrame {
        let blob = self.traces.borrow().blobs.get(script).cloned();
        let script = blob.as_deref().unwrap_or(script);
        let mapped = self.source_map(script).and_then(|found| {
            let (map, url) = &*found;
            let token = map.lookup_token(line.checked_sub(1)?, column.saturating_sub(1));
            let token = token.filter(|token| token.get_dst_line() + 1 == line)?;
            let file = source_path(token.get_source()?, url);
            let is_ignored = map
                .ignore_list()
                .any(|&source| source == token.get_src_id());
            Some(StackFrame {
                // A name of one or two letters is the minifier's.
                function: if function.len() > 2 {
                    printable(function)
                } else {
                    String::new()
                },
                in_library: is_ignored || is_library(&file),
                site: CallSite::new(printable(&file), token.get_src_line().saturating_add(1)),
            })
        });
        let file = script.split_once('?').map_or(script, |(file, _query)| file);
        mapped.unwrap_or_else(|| StackFrame {
            function: printable(function),
            in_library: is_library(file),
            site: CallSite::new(printable(file), line),
        })
    }

    fn source_map(&self, script: &str) -> Option<Rc<(SourceMap, Url)>> {
        if let Some(known) = self.traces.borrow().maps.get(script) {
            return known.clone();
        }
        let map = self.read_source_map(script).map(Rc::new);
        self.traces
            .borrow_mut()
            .maps
            .insert(script.to_owned(), map.clone());
        map
    }

    /// A map that is missing or broken is no error, as in a browser: the script's own lines are named.
    fn read_source_map(&self, script: &str) -> Option<(SourceMap, Url)> {
        let known = self.scripts.try_borrow().ok()?.url_of(script).cloned();
        let url = known.or_else(|| self.root.page_url().join(&format!("/{script}")).ok())?;
        // The lines of a script in the page do not count from where its map does.
        let file = self
            .read(url.as_str(), &url)
            .ok()
            .filter(|_| script != self.root.page_name())?;
        let text = String::from_utf8_lossy(&file.bytes);
        let (_, comment) = text.rsplit_once("# sourceMappingURL=")?;
        let file = self.read(comment.split_whitespace().next()?, &url).ok()?;
        let map = match sourcemap::decode_slice(&file.bytes).ok()? {
            DecodedMap::Regular(map) => map,
            DecodedMap::Index(sections) => sections.flatten().ok()?,
            DecodedMap::Hermes(_) => return None,
        };
        let is_inline = file.place.url.scheme() == "data";
        Some((map, if is_inline { url } else { file.place.url }))
    }
}
