//! Input scripts: whatever parses must be written back as the same events.

#![no_main]

use onionskin::InputScript;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(script) = text.parse::<InputScript>() {
        assert_eq!(script.to_string().parse::<InputScript>().unwrap(), script);
    }
});
