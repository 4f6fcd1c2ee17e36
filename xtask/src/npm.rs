//! `cargo xtask npm`: packs the npm package, and its build for this platform.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use onionskin::cli::Status;
use scenes::project;
use serde_json::{Value, json};

use crate::shell::{self, cargo, command};

const NAME: &str = "onionskin-canvas";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const CRATE: &str = "crates/onionskin-node";
const LICENCES: [&str; 3] = [
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "crates/onionskin-fonts/LICENSE-OFL",
];

/// Writes the npm package and its build for this platform to target/npm
#[derive(clap::Args)]
pub struct Args {
    /// Take the addon and the command from this folder, such as target/debug, instead of building them
    #[arg(long, value_name = "DIR")]
    built: Option<PathBuf>,
    /// The platforms whose builds the package asks for, such as linux-x64,darwin-arm64 [default: this one]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    platforms: Vec<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let (out, tools) = (project().join("target/npm"), project().join(CRATE));
    let built = args.built.clone().map_or_else(build, Ok)?;
    let platform = shell::read(&mut command(
        "node",
        &["--print", "`${process.platform}-${process.arch}`"],
    ))?;
    let (platform, staging) = (platform.trim(), tempfile::tempdir()?);
    let (package, prebuilt) = (
        staging.path().join("package"),
        staging.path().join("prebuilt"),
    );

    if !tools.join("node_modules/esbuild").exists() {
        shell::run(npm(&["ci", "--silent"]).current_dir(&tools))?;
    }
    copy(&tools.join("package"), &package)?;
    shell::run(
        command("node", &[])
            .arg(tools.join("bundle.js"))
            .arg(package.join("dist/bundle.cjs")),
    )?;
    let mut manifest: Value = serde_json::from_slice(&fs::read(package.join("package.json"))?)?;
    let own = [platform.to_owned()];
    let platforms = if args.platforms.is_empty() {
        &own[..]
    } else {
        &args.platforms
    };
    manifest["version"] = VERSION.into();
    manifest["optionalDependencies"] = platforms
        .iter()
        .map(|platform| (format!("{NAME}-{platform}"), VERSION))
        .collect();

    let program = format!("onionskin{EXE_SUFFIX}");
    copy(&built.join(&program), &prebuilt.join(program))?;
    copy(
        &built.join(format!("{DLL_PREFIX}onionskin_node{DLL_SUFFIX}")),
        &prebuilt.join("onionskin.node"),
    )?;
    let (os, cpu) = platform
        .split_once('-')
        .context("Node did not name its platform")?;
    let mut description = json!({
        "name": format!("{NAME}-{platform}"),
        "version": VERSION,
        "description": format!("The build of {NAME} for {platform}"),
        "license": manifest["license"],
        "os": [os],
        "cpu": [cpu],
        // Yarn would otherwise leave the command in an archive.
        "preferUnplugged": true,
    });
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        description["libc"] = json!(["glibc"]);
    }

    if out.exists() {
        fs::remove_dir_all(&out)?;
    }
    fs::create_dir_all(&out)?;
    for (folder, manifest) in [(&package, &manifest), (&prebuilt, &description)] {
        shell::write(&folder.join("package.json"), format!("{manifest:#}\n"))?;
        for licence in LICENCES.map(Path::new) {
            copy(
                &project().join(licence),
                &folder.join(licence.file_name().unwrap_or_default()),
            )?;
        }
        let tarball = shell::read(
            npm(&["pack", "--silent", "--pack-destination"])
                .arg(&out)
                .current_dir(folder),
        )?;
        println!("{}", out.join(tarball.trim()).display());
    }
    Ok(Status::Fine)
}

pub fn npm(arguments: &[&str]) -> Command {
    command(if cfg!(windows) { "npm.cmd" } else { "npm" }, arguments)
}

/// Returns the folder that has the results.
fn build() -> Result<PathBuf> {
    let packages = ["--package=onionskin-node", "--package=onionskin-cli"];
    shell::run(cargo(&["build", "--release", "--locked", "--target-dir=target"]).args(packages))?;
    Ok(project().join("target/release"))
}

/// Copies a file, or a folder with all that is in it.
fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        return fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(name))
        });
    }
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
    Ok(())
}
