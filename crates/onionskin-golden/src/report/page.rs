//! Puts `report.html` together from the failures' parts.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use onionskin::internal::write_file;
use onionskin::run::RunError;

use super::PART;

const PAGE: &str = "report.html";
/// Every version of the page has this near its start.
const MARK: &str = "<title>onionskin report</title>";
const START: u64 = 512;
/// The failures share this many bytes of frames, besides those that are essential.
const BUDGET: usize = 32 << 20;

const SCRIPTS: [&str; 6] = [
    include_str!("page/data.js"),
    include_str!("page/gestures.js"),
    include_str!("page/viewer.js"),
    include_str!("page/timeline.js"),
    include_str!("page/panels.js"),
    include_str!("page/main.js"),
];

/// Writes the page, and gives its path.
pub(super) fn assemble(reports: &Path) -> Result<PathBuf, RunError> {
    let page = reports.join(PAGE);
    spare_other_page(&page)?;
    let entries = fs::read_dir(reports).map_err(RunError::reading(reports))?;
    let mut parts: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path().join(PART))
        .filter(|part| part.is_file())
        .collect();
    parts.sort();
    let mut data = String::new();
    for part in &parts {
        add_part(&mut data, part, BUDGET / parts.len()).map_err(RunError::reading(part))?;
    }
    let html = include_str!("page/report.html")
        .replace("/* style */", include_str!("page/report.css"))
        .replace("/* script */", &SCRIPTS.map(without_imports).concat())
        .replace("<!-- data -->", &data);
    write_file(&page, html.as_bytes()).map(|()| page)
}

fn add_part(data: &mut String, part: &Path, share: usize) -> io::Result<()> {
    let (start, mut is_optional) = (data.len(), false);
    for (index, line) in BufReader::new(File::open(part)?).lines().enumerate() {
        // With every `<` escaped, no name or drawn text can end the element or open a comment.
        let line = line?.replace('<', "\\u003c");
        is_optional |= line.is_empty();
        if is_optional && data.len() - start + line.len() > share {
            break;
        }
        if !line.is_empty() {
            let kind = if index == 0 { "failure" } else { "frame" };
            *data +=
                &format!("<script type=\"application/json\" class=\"{kind}\">{line}</script>\n");
        }
    }
    Ok(())
}

/// Refuses to go on if a file of the user's has the page's name.
fn spare_other_page(page: &Path) -> Result<(), RunError> {
    let mut start = Vec::new();
    let read = File::open(page).and_then(|file| file.take(START).read_to_end(&mut start));
    if page.symlink_metadata().is_err()
        || read.is_ok() && String::from_utf8_lossy(&start).contains(MARK)
    {
        return Ok(());
    }
    Err(RunError::writing(page)(io::Error::other(
        "a file that onionskin did not write is there; move it or choose another --report folder",
    )))
}

/// The scripts are modules, each import on one line; joined in order they are one module.
fn without_imports(script: &str) -> String {
    script
        .lines()
        .filter(|line| !line.starts_with("import "))
        .flat_map(|line| [line, "\n"])
        .collect()
}
