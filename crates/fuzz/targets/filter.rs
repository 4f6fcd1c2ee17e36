//! Filter lists and colours: whatever parses must draw, and a colour must read back as a colour.

#![no_main]

use onionskin::{Color, Context};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut ctx = Context::new(4, 4).unwrap();
    if let Ok(color) = text.parse::<Color>() {
        assert!(
            color
                .components()
                .iter()
                .all(|share| (0.0..=1.0).contains(share))
        );
        ctx.set_fill_style(color.to_string().parse::<Color>().unwrap());
    }
    ctx.set_filter(text);
    ctx.fill_rect(1.0, 1.0, 2.0, 2.0);
    ctx.pixmap();
});
