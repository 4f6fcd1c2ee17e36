//! Files, blobs and what is in them, for the shim.

use std::io::{self, Read};
use std::rc::Rc;

use flate2::{Compression, read as coders};
use rquickjs::{Object, Result};
use url::Url;

use super::Host;
use crate::budget::Charge;
use crate::engine::{Answer, Call, Function, Reply};
use crate::files::{Blob, Failure, File, Place};
use crate::{Kind, sound};

impl Host {
    /// Reads what `reference` names, within the page's root and budgets.
    pub fn read(&self, reference: &str, base: &Url) -> std::result::Result<File, Failure> {
        self.root.locate(reference, base)?.read(self.budget.room())
    }
}

/// The arguments `(reference, base)`.
fn reference_and_base(call: &Call<'_>) -> Result<(String, Url)> {
    let base = call
        .with_text(1, Url::parse)?
        .unwrap_or_else(|_| call.host.root.page_url().clone());
    Ok((call.text(0)?, base))
}

fn describe<'js>(call: &Call<'js>, failure: &Failure) -> Result<Object<'js>> {
    let object = Object::new(call.ctx.clone())?;
    object.set("message", failure.to_string())?;
    object.set("kind", failure.kind().map(Kind::name))?;
    if let Failure::Outside(url) = failure {
        object.set("url", url.as_str())?;
    }
    Ok(object)
}

fn read(call: &Call<'_>) -> Answer {
    let (reference, base) = reference_and_base(call)?;
    let file = match call.host.read(&reference, &base) {
        Ok(file) => file,
        Err(failure) => return call.reply(describe(call, &failure)?),
    };
    let (traces, Place { url, name, .. }) = (&call.host.traces, &file.place);
    traces.borrow_mut().note_file(url, name, &file.bytes);
    let object = Object::new(call.ctx.clone())?;
    object.set("bytes", call.buffer(&file.bytes)?)?;
    object.set("url", file.place.url.as_str())?;
    object.set("name", file.place.name)?;
    object.set("type", file.mime)?;
    call.reply(object)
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
        // One byte more than fits, so that the copy below stops the page.
        coder.take(room as u64 + 1).read_to_end(&mut output)?;
        Ok(output)
    })?;
    let output = output
        .map_err(|error| call.type_error(&format!("the data is not valid {format}: {error}")))?;
    call.reply(call.buffer(&output)?)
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
                .map(|failure| describe(call, &failure))
                .transpose()?,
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
        Ok(Reply::UNDEFINED)
    }),
    ("revokeBlob", 1, |call| {
        let url = call.text(0)?;
        call.host.root.blobs.borrow_mut().remove(&url);
        Ok(Reply::UNDEFINED)
    }),
    // `measureSound(bytes)` returns its seconds and channels, or nothing.
    ("measureSound", 1, |call| {
        let sound = call.with_bytes(0, |bytes| sound::measure(bytes))?;
        call.reply(sound.map(|sound| vec![sound.seconds, sound.channels as f64]))
    }),
    ("zlib", 3, zlib),
];
