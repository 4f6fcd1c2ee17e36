//! A golden's `calls.bin`: whatever it holds, a failing check ends soon, in a verdict or an error.
//!
//! An input that begins as the file does is taken whole. No mutation survives inflating, so any other
//! is the columns of one segment: each an index in two bytes and its data, with `SEPARATOR` between.

#![no_main]

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use onionskin::{Context, Scene};
use onionskin_golden::Golden;
use tempfile::TempDir;

const MAGIC: &[u8] = b"onionskin calls\0";
const SEPARATOR: &[u8] = b"\xfe\xed\xfe";
/// The one column that is not deflated.
const PICTURES: u16 = 2;
const FIXTURE: &[u8] = include_bytes!("../../onionskin-golden/tests/format-2/calls.bin");
/// What comes before the fixture's segments, its one source included, and after them.
const HEAD: usize = MAGIC.len() + 2 + 17;
const TAIL: usize = 1 + 6 * 4 + 8;

static GOLDEN: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = tempfile::Builder::new().prefix("golden").tempdir().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../onionskin-golden/tests/format-2");
    for file in fs::read_dir(fixture).unwrap().flatten() {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
});

struct Square;

impl Scene for Square {
    const SIZE: (u32, u32) = (48, 32);
    const FRAMES: u32 = 6;

    fn draw(&self, ctx: &mut Context) {
        ctx.fill_rect(1.0, 2.0, 30.0, 20.0);
    }
}

fn put_varint(out: &mut Vec<u8>, mut value: usize) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

fn file_of(mut input: &[u8]) -> Vec<u8> {
    let mut columns = BTreeMap::new();
    while let Some((index, rest)) = input.split_first_chunk() {
        let end = rest.windows(SEPARATOR.len()).position(|it| it == SEPARATOR);
        let (data, rest) = rest.split_at(end.unwrap_or(rest.len()));
        columns.insert(u16::from_le_bytes(*index), &data[..data.len().min(0xffff)]);
        input = rest.get(SEPARATOR.len()..).unwrap_or_default();
    }
    let mut segment = Vec::new();
    for (index, data) in columns {
        // A deflate stream of one stored block.
        let ([low, high], is_deflated) = ((data.len() as u16).to_le_bytes(), index != PICTURES);
        let header = if is_deflated {
            &[1, low, high, !low, !high][..]
        } else {
            &[]
        };
        put_varint(&mut segment, index.into());
        put_varint(&mut segment, header.len() + data.len());
        segment.extend([header, data].concat());
    }
    let mut file = [&FIXTURE[..HEAD], &[1]].concat();
    put_varint(&mut file, segment.len());
    [&file, &segment, &FIXTURE[FIXTURE.len() - TAIL..]].concat()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let calls = GOLDEN.path().join("calls.bin");
    let file = if input.starts_with(MAGIC) {
        input.to_vec()
    } else {
        file_of(input)
    };
    fs::write(&calls, file).unwrap();
    // No report can be written under a file, which saves the time.
    let golden = Golden::at(GOLDEN.path()).report_dir(calls.join("report"));
    let error = golden
        .update(false)
        .only([1, 3])
        .check_scene(&|| Square, &mut ());
    assert!(!error.unwrap_err().to_string().is_empty());
});
