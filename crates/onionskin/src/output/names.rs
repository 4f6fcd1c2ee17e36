//! The names of frames' files.

/// The name of a frame's file: `00042.png`.
pub fn frame_file_name(frame: u32) -> String {
    format!("{frame:05}.png")
}

/// The frame that [`frame_file_name`] gives this name to, if any.
pub fn frame_of_file_name(name: &str) -> Option<u32> {
    name.strip_suffix(".png")?
        .parse()
        .ok()
        .filter(|&frame| frame_file_name(frame) == name)
}
