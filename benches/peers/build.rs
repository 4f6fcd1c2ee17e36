//! Tells the linker and the loader where Blend2D is.

fn main() {
    println!("cargo::rerun-if-env-changed=BLEND2D_DIR");
    if let Ok(prefix) = std::env::var("BLEND2D_DIR") {
        for folder in ["lib", "lib64"] {
            println!("cargo::rustc-link-search={prefix}/{folder}");
            println!("cargo::rustc-link-arg=-Wl,-rpath,{prefix}/{folder}");
        }
    }
}
