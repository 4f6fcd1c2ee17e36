//! Lists the modules under `js/`, so that the library can embed them.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn list(folder: &Path, prefix: &str, table: &mut String) -> io::Result<()> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<_>>()?;
    paths.sort();
    for path in paths {
        let name = format!(
            "{prefix}/{}",
            path.file_name().unwrap_or_default().display()
        );
        if path.is_dir() {
            list(&path, &name, table)?;
        } else if name.ends_with(".js") {
            let file = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/js{name}\")");
            writeln!(table, "({name:?}, include_str!({file})),").map_err(io::Error::other)?;
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=js");
    let mut table = String::new();
    list(Path::new("js"), "", &mut table)?;
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("shim.rs"), format!("&[{table}]"))
}
