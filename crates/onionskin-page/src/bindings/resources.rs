//! Files, blobs and what is in them, for the shim.

use std::io::{self, Read};
use std::rc::Rc;

use flate2::{Compression, read as coders};
use url::Url;

use super::call::{Answer, Call, Function};
use crate::budget::Charge;
use crate::files::{Blob, Failure, Place};
use crate::script::{Record, Result, Value};
use crate::{Kind, sound};

/// The arguments `(reference, base)`.
fn reference_and_base(call: &Call<'_>) -> Result<(String, Url)> {
    let base = call
        .with_text(1, Url::parse)?
        .unwrap_or_else(|_| call.host.root.page_url().clone());
    Ok((call.text(0)?, base))
}

fn describe(failure: &Failure) -> Record {
    let described = Record::default()
        .with("message", failure.to_string())
        .with("kind", failure.kind().map(Kind::name));
    match failure {
        Failure::Outside(url) => described.with("url", url.as_str()),
        _ => described,
    }
}

fn read(call: &Call<'_>) -> Answer {
    let (reference, base) = reference_and_base(call)?;
    let file = match call.host.read(&reference, &base) {
        Ok(file) => file,
        Err(failure) => return call.reply(describe(&failure)),
    };
    let (traces, Place { url, name, .. }) = (&call.host.traces, &file.place);
    traces.borrow_mut().note_file(url, name, &file.bytes);
    call.reply(
        Record::default()
            .with("bytes", Value::Bytes(file.bytes))
            .with("url", file.place.url.as_str())
            .with("name", file.place.name)
            .with("type", file.mime),
    )
}

/// `zlib(bytes, format, packs)` compresses or decompresses.
fn zlib(call: &Call<'_>) -> Answer {
    let (format, packs, room) = (call.text(1)?, call.truthy(2), call.host.budget.room());
    let output = call.with_bytes(0, |bytes| -> io::Result<Vec<u8>> {
        let (input, level) = (&*bytes, Compression::default());
        let coder: Box<dyn Read> = match (format.as_str(), packs) {
            ("gzip", true) => Box::new(coders::GzEncoder::new(input, level)),
            ("gzip", false) => Box::new(coders::GzDecoder::new(input)),
            ("deflate", true) => Box::new(coders::ZlibEncoder::new(input, level)),
            ("deflate", false) => Box::new(coders::ZlibDecoder::new(input)),
            (_, true) => Box::new(coders::DeflateEncoder::new(input, level)),
            (_, false) => Box::new(coders::DeflateDecoder::new(input)),
        };
        let mut output = Vec::new();
        // One byte more than fits, so that too much stops the page.
        coder.take(room as u64 + 1).read_to_end(&mut output)?;
        Ok(output)
    })?;
    let output = output
        .map_err(|error| call.type_error(&format!("the data is not valid {format}: {error}")))?;
    call.host.budget.admit(output.len());
    Ok(Value::Bytes(output))
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("read", 2, read),
    ("checkFile", 2, |call| {
        let (reference, base) = reference_and_base(call)?;
        call.reply(
            call.host
                .root
                .locate(&reference, &base)
                .err()
                .map(|failure| describe(&failure)),
        )
    }),
    // `nameBlob(url, bytes, type)`.
    ("nameBlob", 3, |call| {
        let (url, mime) = (call.text(0)?, call.text(2)?);
        let (bytes, charge) = (
            call.with_bytes(1, |bytes| bytes.to_vec())?,
            Charge::new(&call.host.budget),
        );
        call.host.charge(&call.ctx, &charge, bytes.len())?;
        call.host.traces.borrow_mut().note_blob(&url, &bytes);
        let blob = Rc::new(Blob {
            bytes,
            mime,
            _charge: charge,
        });
        call.host.root.blobs.borrow_mut().insert(url, blob);
        Ok(Value::Undefined)
    }),
    ("revokeBlob", 1, |call| {
        let url = call.text(0)?;
        call.host.root.blobs.borrow_mut().remove(&url);
        Ok(Value::Undefined)
    }),
    // `measureSound(bytes)` returns its seconds and channels, or nothing.
    ("measureSound", 1, |call| {
        let sound = call.with_bytes(0, |bytes| sound::measure(bytes))?;
        call.reply(sound.map(|sound| vec![sound.seconds, sound.channels as f64]))
    }),
    ("zlib", 3, zlib),
];
