//! The games to measure: the project's scenes, goldens, or the pages that a file lists.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::in_checkout;

pub struct Game {
    pub name: String,
    source: Source,
}

enum Source {
    Golden(PathBuf),
    /// What to tell the `onionskin` program.
    Page(Vec<OsString>),
}

impl Game {
    fn in_golden(folder: PathBuf) -> Self {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        Self {
            name: name.into_owned(),
            source: Source::Golden(folder),
        }
    }

    /// The golden that has its calls. A page is recorded first.
    pub fn golden(&self) -> Result<PathBuf> {
        let arguments = match &self.source {
            Source::Golden(folder) => return Ok(folder.clone()),
            Source::Page(arguments) => arguments,
        };
        let name = self.name.replace(|c: char| !c.is_alphanumeric(), "-");
        let folder = in_checkout("target/peers-goldens").join(name);
        let output = Command::new(in_checkout("target/release/onionskin"))
            .arg("test")
            .args(arguments)
            .args([
                "--update", "--allow", "all", "--budget", "1000000", "--golden",
            ])
            .arg(&folder)
            .env_remove("CI")
            .output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "cannot record {}: {said}",
            self.name
        );
        Ok(folder)
    }
}

/// The project's scenes.
pub fn scenes() -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for entry in std::fs::read_dir(in_checkout("golden"))? {
        let folder = entry?.path();
        if folder.join("calls.bin").exists() {
            games.push(Game::in_golden(folder));
        }
    }
    games.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(games)
}

/// A golden or an HTML file stands for itself. Any other file has lines of a name, a page and
/// optionally its root, canvas and input script, between tabs. Paths start from the file's folder,
/// and `-` leaves a field out.
pub fn at(path: &Path) -> Result<Vec<Game>> {
    if path.is_dir() {
        return Ok(vec![Game::in_golden(path.to_owned())]);
    }
    if path.extension().is_some_and(|it| it == "html") {
        let name = path.display().to_string();
        return Ok(vec![page(Path::new(""), &[&name, &name])?]);
    }
    let text =
        std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let lines = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let folder = path.parent().unwrap_or(Path::new(""));
    lines
        .map(|line| page(folder, &line.split('\t').collect::<Vec<_>>()))
        .collect()
}

fn page(folder: &Path, fields: &[&str]) -> Result<Game> {
    let field = |at: usize| fields.get(at).filter(|text| !["", "-"].contains(text));
    let path = |at| field(at).map(|path| folder.join(path).into_os_string());
    let file =
        path(1).with_context(|| format!("{:?} needs a tab and a page after it", fields[0]))?;
    let flags = [
        ("--root", path(2)),
        ("--canvas", field(3).map(OsString::from)),
        ("--input", path(4)),
    ];
    let given = flags
        .into_iter()
        .filter_map(|(flag, value)| Some([flag.into(), value?]));
    Ok(Game {
        name: fields[0].to_owned(),
        source: Source::Page([file].into_iter().chain(given.flatten()).collect()),
    })
}
