//! The image and font files that calls use. Each lies beside the calls just as the game had it, so
//! Git stores no second copy.

use std::collections::BTreeMap;
use std::sync::Arc;

use onionskin::Image;
use onionskin::run::frame_hash;
use twox_hash::XxHash3_64;

use super::Fault;
use super::bytes::Cursor;

/// Files by name.
pub(crate) type Files = BTreeMap<String, Arc<[u8]>>;

/// How each kind of file begins, and its extension. A file holds places in this list.
const KINDS: [(&[u8], &str); 9] = [
    (b"\x89PNG", "png"),
    (b"\xff\xd8", "jpg"),
    (b"GIF8", "gif"),
    (b"RIFF", "webp"),
    (b"BM", "bmp"),
    (b"wOF2", "woff2"),
    (b"wOFF", "woff"),
    (b"OTTO", "otf"),
    (b"", "ttf"),
];
const IMAGE_KINDS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    /// The hash of an image's pixels or of a font's bytes, which names the file.
    pub(super) content: u64,
    /// The hash of its bytes.
    bytes: u64,
    kind: usize,
}

impl Source {
    /// `None` unless `file` is of a kind that no checkout alters, as it might a text file.
    pub(super) fn of_image(file: &[u8], pixels: u64) -> Option<Self> {
        let mut kinds = KINDS[..IMAGE_KINDS].iter();
        Some(Self {
            content: pixels,
            kind: kinds.position(|(start, _)| file.starts_with(start))?,
            bytes: XxHash3_64::oneshot(file),
        })
    }

    pub(super) fn of_font(file: &[u8], hash: u64) -> Self {
        let is_its = |&kind: &usize| file.starts_with(KINDS[kind].0);
        Self {
            content: hash,
            bytes: hash,
            kind: (IMAGE_KINDS..KINDS.len()).find(is_its).unwrap_or_default(),
        }
    }

    pub fn name(&self) -> String {
        format!("source-{:016x}.{}", self.content, KINDS[self.kind].1)
    }

    /// Whether `file` is this source, or the same picture after an optimiser has been over it.
    pub fn is(&self, file: &[u8]) -> bool {
        XxHash3_64::oneshot(file) == self.bytes
            || self.kind < IMAGE_KINDS
                && super::pixels::decode_file(file)
                    .is_ok_and(|image: Image| frame_hash(image.pixmap()) == self.content)
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.content.to_le_bytes());
        out.extend(self.bytes.to_le_bytes());
        out.push(self.kind as u8);
    }

    pub(super) fn read(from: &mut Cursor<'_>) -> Result<Self, Fault> {
        Ok(Self {
            content: u64::from_le_bytes(from.array()?),
            bytes: u64::from_le_bytes(from.array()?),
            kind: from.count(KINDS.len() - 1)?,
        })
    }
}

pub(crate) fn is_source_name(name: &str) -> bool {
    let parts = name.strip_prefix("source-");
    parts
        .and_then(|rest| rest.split_once('.'))
        .is_some_and(|(hash, extension)| {
            hash.len() == 16
                && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
                && KINDS.iter().any(|(_, known)| extension == *known)
        })
}
