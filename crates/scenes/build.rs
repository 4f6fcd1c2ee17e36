//! Writes copies of the scenes with the faults of `tests/planted.tsv` in them, as modules that only
//! the tests compile. A copy keeps its original's line numbers.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=tests/planted.tsv\ncargo::rerun-if-changed=src");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut modules = String::new();
    for line in fs::read_to_string("tests/planted.tsv")?
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let mut fields = line.split('\t');
        let [name, file, text, fault] = [(); 4].map(|()| fields.next().unwrap_or_default());
        // If the text has gone the copy has no fault, and its test says so.
        let copy = out.join(format!("{name}.rs"));
        fs::write(
            &copy,
            fs::read_to_string(format!("src/{file}"))?.replacen(text, fault, 1),
        )?;
        writeln!(modules, "#[path = {copy:?}]\npub mod {name};")?;
    }
    Ok(fs::write(out.join("planted.rs"), modules)?)
}
