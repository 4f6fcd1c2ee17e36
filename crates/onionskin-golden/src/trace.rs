//! The stack behind each call of a run that is being explained.
//!
//! An interpreter gives its own with the call site. For Rust the return addresses are kept, and
//! turned into lines only for the few calls that a failure names.

use std::ffi::c_void;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use onionskin::call::{Method, Recorder};
use onionskin::{CallSite, StackFrame};
use rustc_hash::FxHashMap;

const MOST_ADDRESSES: usize = 40;

/// The stacks of one run. A call's tag is one more than its stack's place here.
#[derive(Clone, Default)]
pub(crate) struct Stacks(Arc<Shared>);

#[derive(Default)]
struct Shared {
    is_on: AtomicBool,
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    tags: FxHashMap<Trace, u64>,
    traces: Vec<Trace>,
    resolved: FxHashMap<u64, Arc<[StackFrame]>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Trace {
    site: CallSite,
    addresses: Vec<usize>,
}

impl Stacks {
    /// A recorder that tags its calls from here, while [tracing](Self::set_tracing).
    pub fn recorder(&self) -> Recorder {
        let stacks = self.clone();
        Recorder::tagging(move |call, site| {
            let is_wanted = stacks.0.is_on.load(Ordering::Relaxed)
                && !matches!(
                    call.method,
                    Method::Save | Method::Restore | Method::BeginPath
                );
            if is_wanted { stacks.tag(site) } else { 0 }
        })
    }

    pub fn set_tracing(&self, on: bool) {
        self.0.is_on.store(on, Ordering::Relaxed);
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.0.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tag(&self, site: CallSite) -> u64 {
        let mut addresses = Vec::new();
        if site.stack.is_none() && !is_ours(&site.file) {
            backtrace::trace(|frame| {
                addresses.push(frame.ip().expose_provenance());
                addresses.len() < MOST_ADDRESSES
            });
        }
        let (trace, table) = (Trace { site, addresses }, &mut *self.table());
        *table.tags.entry(trace).or_insert_with_key(|trace| {
            table.traces.push(trace.clone());
            table.traces.len() as u64
        })
    }

    /// The site of the call with this tag, with its stack. An untraced call is at line 0.
    pub fn site(&self, tag: u64) -> CallSite {
        let site = self
            .table()
            .traces
            .get((tag as usize).wrapping_sub(1))
            .map(|trace| trace.site.clone());
        CallSite {
            stack: Some(self.get(tag)),
            ..site.unwrap_or_else(|| CallSite::new("untraced", 0))
        }
    }

    /// The functions behind the call with this tag, innermost first.
    pub fn get(&self, tag: u64) -> Arc<[StackFrame]> {
        let table = &mut *self.table();
        let Some(trace) = table.traces.get((tag as usize).wrapping_sub(1)) else {
            return Arc::default();
        };
        let resolve = || {
            trace
                .site
                .stack
                .clone()
                .unwrap_or_else(|| resolve(trace).into())
        };
        table.resolved.entry(tag).or_insert_with(resolve).clone()
    }
}

/// Whether `file` is in the `src` folder of one of onionskin's crates, wherever Cargo has put it.
fn is_ours(file: &str) -> bool {
    let folders: Vec<_> = file.split(['/', '\\']).collect();
    folders.windows(2).any(|pair| {
        let name = pair[0].trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c));
        let crates = ["", "-canvas", "-golden", "-page", "-node"];
        pair[1] == "src"
            && name
                .strip_prefix("onionskin")
                .is_some_and(|rest| crates.contains(&rest))
    })
}

/// The lines from the call out to where onionskin called the scene. Without debug information
/// there is only the line that `#[track_caller]` gave.
fn resolve(Trace { site, addresses }: &Trace) -> Vec<StackFrame> {
    let mut lines = Vec::new();
    for &address in addresses {
        backtrace::resolve(
            std::ptr::with_exposed_provenance_mut::<c_void>(address),
            |symbol| {
                let name = symbol
                    .name()
                    .map(|name| format!("{name:#}"))
                    .unwrap_or_default();
                let file = symbol.filename().map(Path::to_owned).unwrap_or_default();
                lines.push((name, file, symbol.lineno().unwrap_or(0)));
            },
        );
    }
    let frame = |function: &str, site: CallSite| StackFrame {
        function: short_name(function),
        in_library: is_dependency(&site.file),
        site,
    };
    let is_in_file = |file: &PathBuf| file.ends_with(&*site.file);
    let own = lines
        .iter()
        .position(|(_, file, line)| is_in_file(file) && *line == site.line);
    // Debug information has whole paths, and the compiler's messages those from the workspace.
    let root = lines.iter().find(|line| is_in_file(&line.1));
    let root = root.and_then(|line| {
        line.1
            .ancestors()
            .nth(Path::new(&*site.file).components().count())
    });
    let (function, callers) = match own {
        Some(own) => (lines[own].0.as_str(), own + 1),
        None if is_ours(&site.file) => return Vec::new(),
        // A function that ends with the call may have left the stack. Its callers follow the canvas.
        None => {
            let is_canvas = |(name, file, _): &(String, PathBuf, u32)| {
                name.contains("onionskin_canvas::")
                    || file.to_string_lossy().contains("onionskin-canvas")
            };
            (
                "",
                lines
                    .iter()
                    .rposition(is_canvas)
                    .map_or(lines.len(), |last| last + 1),
            )
        }
    };
    let mut frames = vec![frame(function, site.clone())];
    for (name, file, line) in &lines[callers..] {
        let path = root
            .and_then(|root| file.strip_prefix(root).ok())
            .unwrap_or(file)
            .to_string_lossy();
        if is_ours(&path)
            || name.trim_start_matches('<').starts_with("onionskin") && !name.contains(" as ")
        {
            break;
        }
        let is_std =
            path.starts_with("/rustc/") || path.replace('\\', "/").contains("/rustlib/src/");
        if *line > 0 && !is_std {
            frames.push(frame(name, CallSite::new(path.into_owned(), *line)));
        }
    }
    frames
}

fn is_dependency(file: &str) -> bool {
    let file = file.replace('\\', "/");
    file.contains("/registry/src/") || file.contains("/git/checkouts/")
}

/// `draw` for `<game::Hero as Sprite>::draw<T>::{{closure}}`.
fn short_name(function: &str) -> String {
    let mut depth = 0;
    let outside_brackets = function.chars().filter(|&c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0 && c != '>'
    });
    let path: String = outside_brackets.collect();
    let name = path
        .rsplit("::")
        .find(|part| !part.is_empty() && !part.starts_with('{'));
    name.unwrap_or_default().to_owned()
}
