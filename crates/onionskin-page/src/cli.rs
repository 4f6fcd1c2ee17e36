//! The arguments that say which page to run and how.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint, value_parser};
use onionskin::cli::{self, Status};
use onionskin::internal::say;
use onionskin::{Color, limits};

use crate::{Kind, Limits, Page, Supervisor};

const HEADING: &str = "Page";
const LIMITS: &str = "Limits";

/// Which page to run, and how.
#[derive(Args)]
pub struct PageArgs {
    /// The game's HTML file; a query and a fragment may follow, as in 'game.html?level=2#map'
    #[arg(value_name = "PAGE.html", value_hint = ValueHint::FilePath, help_heading = None)]
    path: PathBuf,

    /// The canvas to capture; mouse input is relative to it [default: the first that is visible]
    #[arg(long, value_name = "SELECTOR", help_heading = HEADING)]
    canvas: Option<String>,

    /// Accept these kinds of error, such as webgl,outside-url, or all; each error names its kind
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', value_parser = kinds_parser(), hide_possible_values = true, help_heading = HEADING)]
    allow: Vec<&'static [Kind]>,

    /// The folder that the page may read, and that its "/" means [default: the page's own]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = HEADING)]
    root: Option<PathBuf>,

    /// Serve a URL, such as a script on a CDN, from a file; or all the URLs under it from a folder
    #[arg(long, value_name = "URL=PATH", value_parser = parse_mapping, help_heading = HEADING)]
    map: Vec<(String, PathBuf)>,

    /// A script to run before the page's own
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = HEADING)]
    init: Vec<PathBuf>,

    /// A font for what others lack, such as emoji. It also answers to its family's name
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = HEADING)]
    font: Vec<PathBuf>,

    /// Capture every visible canvas that --canvas matches, layered as on the page
    #[arg(long, help_heading = HEADING)]
    stack: bool,

    /// A CSS colour to put behind the picture [default: none]
    #[arg(long, value_name = "COLOR", help_heading = HEADING)]
    background: Option<Color>,

    /// The size of the window and the screen
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size, help_heading = HEADING)]
    window: (u32, u32),

    /// The page's devicePixelRatio, such as 2 for a dense screen
    #[arg(long, value_name = "RATIO", default_value = "1", value_parser = parse_ratio, help_heading = HEADING)]
    dpr: f64,

    /// Give the page a touch screen [default: only if the input touches it]
    #[arg(long, help_heading = HEADING)]
    touch: bool,

    /// The canvas's CSS size, where the page takes it from layout [default: from its style sheets]
    #[arg(long, value_name = "WxH", value_parser = parse_size, help_heading = HEADING)]
    canvas_size: Option<(u32, u32)>,

    /// Stop the page when loading it, or one frame, takes this much processor time; 0 for never
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds, help_heading = LIMITS)]
    timeout: Duration,

    /// Stop the page when loading it, or one frame, takes this many million steps [default: no limit]
    #[arg(long, value_name = "MILLIONS", value_parser = value_parser!(u32).range(1..), help_heading = LIMITS)]
    max_steps: Option<u32>,

    /// Stop the page when its scripts, canvases and images need more memory than this
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().memory_mib, value_parser = value_parser!(u32).range(4..), help_heading = LIMITS)]
    max_memory: u32,

    /// The size of the page's call stack; each MiB is 2,048 calls
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().stack_mib, value_parser = value_parser!(u32).range(1..=1024), help_heading = LIMITS)]
    max_stack: u32,
}

/// Reads a kind's name, or `all`.
fn kinds_parser() -> impl TypedValueParser<Value = &'static [Kind]> {
    let names = Kind::ALL.iter().map(|kind| kind.name()).chain(["all"]);
    PossibleValuesParser::new(names).map(|name| {
        let named = Kind::ALL.iter().find(|kind| kind.name() == name);
        named.map_or(Kind::ALL, std::slice::from_ref)
    })
}

/// A URL's query may hold `=` too.
fn parse_mapping(text: &str) -> Result<(String, PathBuf), &'static str> {
    let sides = text
        .rsplit_once('=')
        .filter(|(url, path)| !url.is_empty() && !path.is_empty());
    let (url, path) =
        sides.ok_or("expected URL=PATH, as in https://cdn.example/engine.js=vendor/engine.js")?;
    Ok((url.into(), path.into()))
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, as in 90 or 0.5")
}

fn parse_ratio(text: &str) -> Result<f64, String> {
    let (least, most) = Page::DPR_RANGE.into_inner();
    let ratio = text
        .trim_end_matches('x')
        .parse()
        .ok()
        .filter(|ratio| Page::DPR_RANGE.contains(ratio));
    ratio.ok_or_else(|| format!("expected a number from {least} to {most}, as in 2 or 1.5"))
}

fn parse_size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (1..=limits::MAX_SIDE).contains(side))
    };
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| {
        format!(
            "expected a width and a height from 1 to {}, as in 800x600",
            limits::MAX_SIDE
        )
    })
}

struct AtTerminal;

impl Supervisor for AtTerminal {
    fn notice(&self, message: &str) {
        say(message);
    }

    fn interrupted(&self) -> bool {
        cli::interrupted()
    }

    fn stuck(&self, message: &str) {
        say(format_args!("error: {message}"));
        std::process::exit(Status::Failed as i32);
    }
}

impl PageArgs {
    /// What messages and reports call the page.
    pub fn name(&self) -> String {
        Page::new(&self.path)
            .file()
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    /// The limits that the flags set.
    pub fn limits(&self) -> Limits {
        Limits {
            million_steps: self.max_steps.unwrap_or(0),
            memory_mib: self.max_memory,
            stack_mib: self.max_stack,
        }
    }

    /// The page, which tells the terminal how it goes.
    pub fn page(&self) -> Page {
        let mut page = Page::new(&self.path)
            .allow(&self.allow.concat())
            .stack(self.stack)
            .touch(self.touch)
            .window(self.window.0, self.window.1)
            .dpr(self.dpr)
            .limits(self.limits())
            .timeout(self.timeout)
            .supervisor(AtTerminal)
            .console(|line| say(line));
        if let Some(selector) = &self.canvas {
            page = page.canvas(selector);
        }
        for (url, path) in &self.map {
            page = page.map(url, path);
        }
        page = self.init.iter().fold(page, Page::init);
        page = self.font.iter().fold(page, Page::font);
        if let Some(root) = &self.root {
            page = page.root(root);
        }
        if let Some(color) = self.background {
            page = page.background(color);
        }
        if let Some((width, height)) = self.canvas_size {
            page = page.canvas_size(width, height);
        }
        page
    }
}
