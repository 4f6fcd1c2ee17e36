//! The font shorthand and spacing: what a canvas reads back must parse to itself, and measure.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut ctx = onionskin::Context::new(8, 8).unwrap();
    ctx.set_font(text);
    ctx.set_letter_spacing(text);
    if ctx.take_warnings().len() < 2 {
        assert!(ctx.measure_text(text).width.is_finite());
        let font = ctx.font();
        ctx.set_font(&font);
        assert_eq!((ctx.font(), ctx.take_warnings()), (font, vec![]));
    }
});
