//! The ways of compiling the `fingerprints` program, each in a target folder that it can reuse.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use scenes::project;

use crate::shell::{self, cargo, command, has_target, works};
use crate::web::{self, WASM};

const PROGRAM: &str = "examples/fingerprints";
const ARM: &str = "aarch64-unknown-linux-gnu";
const ARM_LINKER: &str = "aarch64-linux-gnu-gcc";
const TINY_SKIA_FEATURES: &str = r#"features = ["std", "simd"]"#;

/// A way of compiling.
#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// As `cargo test` does.
    Debug,
    /// The default debug profile of a user's crate.
    Unoptimised,
    Release,
    Native,
    /// Without tiny-skia's feature `simd`.
    PlainTinySkia,
    Arm,
    /// With SIMD. It has no files and no pages.
    Wasm,
}

impl Build {
    /// What this machine lacks for the build, if anything.
    pub fn lacks(self) -> Option<&'static str> {
        let has = |tool| works(tool, &["--version"]);
        match self {
            Self::Arm if !has_target(ARM) => {
                Some("needs `rustup target add aarch64-unknown-linux-gnu`")
            }
            Self::Arm if !(has(ARM_LINKER) && has("qemu-aarch64")) => {
                Some("needs gcc-aarch64-linux-gnu and qemu-user")
            }
            Self::Wasm if !has_target(WASM) => {
                Some("needs `rustup target add wasm32-unknown-unknown`")
            }
            Self::Wasm if !has("node") => Some("needs Node.js"),
            _ => None,
        }
    }

    /// Whether it leaves out some of the baseline's frames.
    pub fn is_partial(self) -> bool {
        matches!(self, Self::Unoptimised | Self::Wasm)
    }

    /// Compiles, and gives the command that starts the result.
    pub fn make(self) -> Result<Command> {
        let mut build = cargo(&[
            "build",
            "--quiet",
            "--workspace",
            "--example",
            "fingerprints",
        ]);
        let (folder, profile) = match self {
            Self::Debug => (project().join("target"), "debug"),
            Self::Release => (project().join("target"), "release"),
            Self::Unoptimised => {
                for package in ["", r#".package."*""#, ".package.onionskin-raster"] {
                    build
                        .arg("--config")
                        .arg(format!("profile.dev{package}.opt-level=0"));
                }
                (scratch("unoptimised"), "debug")
            }
            Self::Native => {
                build
                    .env("RUSTFLAGS", "-C target-cpu=native")
                    .env("CFLAGS", "-march=native");
                (scratch("native"), "release")
            }
            Self::PlainTinySkia => {
                build.current_dir(copy_with_tiny_skia("std")?);
                (scratch("tiny-skia"), "debug")
            }
            Self::Wasm => {
                let mut node = command("node", &["benches/examples/portable.cjs"]);
                node.arg(web::build("onionskin-benches", "portable")?);
                return Ok(node);
            }
            Self::Arm => {
                build.args(["--target", ARM]);
                build.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", ARM_LINKER);
                (scratch("arm"), "release")
            }
        };
        build.args((profile == "release").then_some("--release"));
        shell::run(build.arg("--target-dir").arg(&folder))?;
        if self != Self::Arm {
            return Ok(command(folder.join(profile).join(PROGRAM), &[]));
        }
        let mut qemu = command("qemu-aarch64", &["-L", "/usr/aarch64-linux-gnu"]);
        qemu.arg(folder.join(ARM).join(profile).join(PROGRAM));
        Ok(qemu)
    }
}

/// Type-checks the libraries for another system. `None` if its target is not installed.
pub fn compiles_for(target: &str) -> Option<bool> {
    let mut check = cargo(&["check", "--quiet", "--all-features", "--target", target]);
    // The crates for pages would need a C compiler for that system.
    check.args(["onionskin", "onionskin-golden"].map(|it| format!("-p={it}")));
    check.arg("--target-dir").arg(scratch("systems"));
    has_target(target).then(|| shell::run(&mut check).is_ok())
}

fn scratch(name: &str) -> PathBuf {
    project().join("target/determinism").join(name)
}

/// Cargo can add features but not take them away, so this edits a copy of the checkout.
fn copy_with_tiny_skia(feature: &str) -> Result<PathBuf> {
    let copy = scratch("source");
    let files = [
        "ls-files",
        "-z",
        "--cached",
        "--others",
        "--exclude-standard",
    ];
    for name in shell::read(&mut command("git", &files))?.split_terminator('\0') {
        let mut bytes = fs::read(project().join(name))?;
        if name == "Cargo.toml" {
            let wanted = format!(r#"features = ["{feature}"]"#);
            bytes = String::from_utf8(bytes)?
                .replace(TINY_SKIA_FEATURES, &wanted)
                .into();
        }
        // An untouched file is not compiled again.
        if fs::read(copy.join(name)).ok().as_ref() != Some(&bytes) {
            shell::write(&copy.join(name), bytes)?;
        }
    }
    let mut tree = cargo(&["tree", "--quiet", "--workspace", "--prefix", "none"]);
    let tree = shell::read(tree.args(["--format", "{f} {p}"]).current_dir(&copy))?;
    let alone = format!("{feature} tiny-skia v");
    ensure!(
        tree.lines().any(|line| line.starts_with(&alone)),
        "tiny-skia has features besides `{feature}`: some crate asks for them"
    );
    Ok(copy)
}
