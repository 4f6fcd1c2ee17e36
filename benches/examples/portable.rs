//! The fingerprints that need no files, for WebAssembly. `portable.cjs` runs it there.

use onionskin::AnyError;
use onionskin::run::RunError;
use onionskin_benches::fingerprints;

#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "naming an import counts as unsafe")]
fn print(text: &str) {
    #[link(wasm_import_module = "node")]
    unsafe extern "C" {
        safe fn write(text: *const u8, length: usize);
    }
    write(text.as_ptr(), text.len());
}

#[cfg(not(target_arch = "wasm32"))]
fn print(text: &str) {
    print!("{text}");
}

fn main() -> Result<(), AnyError> {
    print(&format!("{}\n", onionskin::simd_level()?));
    for (name, scene) in scenes::all() {
        match fingerprints::of_frames(&format!("scene {name}"), &*scene, u32::MAX) {
            Err(RunError::Start(cause))
                if matches!(cause.downcast_ref(), Some(onionskin::Error::File { .. })) => {}
            lines => print(&lines?),
        }
    }
    print(&fingerprints::of_workloads());
    Ok(())
}
