//! `cargo xtask package`: packs the published crates and tries them as a new user would.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use onionskin::cli::Status;
use scenes::project;

use crate::npm;
use crate::shell::{self, cargo, command};

const CRATES: [&str; 8] = [
    "onionskin",
    "onionskin-canvas",
    "onionskin-cli",
    "onionskin-dom",
    "onionskin-fonts",
    "onionskin-golden",
    "onionskin-page",
    "onionskin-raster",
];
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The most that crates.io accepts.
const SIZE_LIMIT: u64 = 10_000_000;
const PAGE: &str = "<canvas width=64 height=48></canvas><script>
const ctx = document.querySelector('canvas').getContext('2d');
let x = 0;
setInterval(() => { ctx.fillStyle = 'teal'; ctx.fillText('Hi', x++, 20); }, 16);
</script>";

/// Where a user gets the crates from.
enum Origin {
    /// Unpacked packages, standing in for the registry by these `--config` arguments.
    Packages(Vec<String>),
    Git(String),
}

/// One user's folder, outside the checkout.
struct Trial<'a> {
    folder: &'a Path,
    origin: Origin,
}

/// Packs the committed crates, then installs and depends on them from the packages and from git.
/// The npm tarballs are packed and installed too.
pub fn run(args: &npm::Args) -> Result<Status> {
    npm::run(args)?;
    use_the_tarballs(tempfile::tempdir()?.path()).context("the npm package failed")?;
    println!("From the npm tarballs: the program and the canvas work.");

    let mut package = cargo(&["package", "--locked"]);
    package.args(CRATES.map(|name| format!("--package={name}")));
    shell::run(package.env("CARGO_TARGET_DIR", build_folder()))?;

    let (first, second) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let patches = CRATES
        .iter()
        .map(|name| unpack(name, first.path()))
        .collect::<Result<_>>()?;
    Trial {
        folder: first.path(),
        origin: Origin::Packages(patches),
    }
    .run()?;
    println!("From the packages: the program and the README's scene work.");
    let url = format!("file://{}", project().display());
    Trial {
        folder: second.path(),
        origin: Origin::Git(url),
    }
    .run()?;
    println!("From a git URL: the program and the README's scene work.");
    Ok(Status::Fine)
}

/// Installs them in an empty `folder`, with no download.
fn use_the_tarballs(folder: &Path) -> Result<()> {
    let tarballs = fs::read_dir(project().join("target/npm"))?;
    let tarballs: Vec<_> = tarballs.map(|it| Ok(it?.path())).collect::<Result<_>>()?;
    let mut install = npm::npm(&["install", "--silent", "--offline", "--prefix", "."]);
    shell::run(install.args(tarballs).current_dir(folder))?;
    fs::write(folder.join("game.html"), PAGE)?;
    let render = "exec --offline -- onionskin render game.html --frames 1 --out frames";
    shell::run(npm::npm(&[]).args(render.split(' ')).current_dir(folder))?;
    let script = "import { loadImage } from 'onionskin-canvas';
        process.exitCode = (await loadImage('frames/00000.png')).width === 64 ? 0 : 1;";
    shell::run(command("node", &["--input-type=module", "--eval", script]).current_dir(folder))
}

/// Shared by every build here, so that each dependency is compiled once.
fn build_folder() -> std::path::PathBuf {
    project().join("target/trials")
}

/// Checks a package's size and contents, and gives the argument that makes cargo use it.
fn unpack(name: &str, into: &Path) -> Result<String> {
    let file = build_folder().join(format!("package/{name}-{VERSION}.crate"));
    let size = fs::metadata(&file)?.len();
    println!("{name:17} {:>5} KB", size.div_ceil(1000));
    ensure!(
        size < SIZE_LIMIT,
        "{name} is over the 10 MB that can be published"
    );
    // Files get the present time, or cargo would take them for those of an earlier trial.
    shell::run(command("tar", &["-xmzf"]).arg(file).current_dir(into))?;
    let folder = into.join(format!("{name}-{VERSION}"));
    for needed in ["LICENSE-APACHE", "LICENSE-MIT", "README.md"] {
        ensure!(
            folder.join(needed).is_file(),
            "the package of {name} lacks {needed}"
        );
    }
    Ok(format!(
        "--config=patch.crates-io.{name}.path='{}'",
        folder.display()
    ))
}

impl Trial<'_> {
    fn run(&self) -> Result<()> {
        self.use_the_program()
            .context("the installed program failed")?;
        self.follow_the_readme()
            .context("the README's scene and test failed")
    }

    fn cargo(&self, arguments: &[&str], folder: &Path) -> Command {
        let mut cargo = cargo(arguments);
        cargo
            .arg("--quiet")
            .current_dir(folder)
            .env("CARGO_TARGET_DIR", build_folder());
        cargo.env_remove("CI").env_remove("ONIONSKIN_UPDATE");
        if let Origin::Packages(patches) = &self.origin {
            cargo.args(patches);
        }
        cargo
    }

    fn use_the_program(&self) -> Result<()> {
        let mut install = self.cargo(&["install", "--debug", "--root", "."], self.folder);
        match &self.origin {
            Origin::Packages(_) => install.arg(format!("--path=onionskin-cli-{VERSION}")),
            Origin::Git(url) => install.args(["--locked", "--git", url, "onionskin-cli"]),
        };
        shell::run(&mut install)?;
        let onionskin = |arguments: &str| {
            let mut program = Command::new(self.folder.join("bin/onionskin"));
            program
                .args(arguments.split(' '))
                .current_dir(self.folder)
                .env_remove("CI");
            program
        };
        let (page, test) = (
            self.folder.join("game.html"),
            "test game.html --frames 3 --golden golden",
        );
        fs::write(&page, PAGE)?;
        shell::run(&mut onionskin("render game.html --frames 3 --out frames"))?;
        onionskin::Image::open(self.folder.join("frames/00002.png"))?;
        shell::run(onionskin(test).arg("--update"))?;
        shell::run(&mut onionskin(test))?;
        fs::write(&page, PAGE.replace("teal", "red"))?;
        let status = onionskin(test).output()?.status;
        ensure!(
            status.code() == Some(1),
            "a changed page ended with {status}, not 1"
        );
        Ok(())
    }

    fn follow_the_readme(&self) -> Result<()> {
        let readme = fs::read_to_string(project().join("README.md")).context("README.md")?;
        let [program, test, ..] = blocks(&readme, "rust")[..] else {
            bail!("README.md must have two blocks of Rust: a scene, then its golden test");
        };
        let source = match &self.origin {
            Origin::Packages(_) => format!("{VERSION:?}"),
            Origin::Git(url) => format!("{{ git = {url:?} }}"),
        };
        let game = self.folder.join("game");
        let manifest = format!(
            "[package]\nname = \"game\"\nedition = \"2024\"\n\n\
             [dependencies]\nonionskin = {source}\n\n\
             [dev-dependencies]\nonionskin-golden = {source}\n\n{}",
            blocks(&readme, "toml").concat()
        );
        shell::write(&game.join("Cargo.toml"), manifest)?;
        shell::write(&game.join("src/main.rs"), format!("{program}\n{test}"))?;
        shell::run(&mut self.cargo(&["run"], &game))?;
        let unrecorded = self.cargo(&["test"], &game).output()?;
        ensure!(
            !unrecorded.status.success(),
            "the test passed with no golden"
        );
        shell::run(self.cargo(&["test"], &game).env("ONIONSKIN_UPDATE", "1"))?;
        shell::run(&mut self.cargo(&["test"], &game))
    }
}

/// The code of each fenced block in `language`.
fn blocks<'a>(markdown: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = markdown.split("```").skip(1).step_by(2);
    let wanted = fenced.filter(|block| block.starts_with(language));
    wanted
        .filter_map(|block| Some(block.split_once('\n')?.1))
        .collect()
}
