//! The set of fonts that a context can use, and the choice among them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard};

use harfrust::font::Blob;

use super::face::Face;
use super::{FontDescriptors, embedded};
use crate::Error;
use crate::css::font::Font;

/// The fonts that text is drawn in: the embedded Liberation families, and any that you add.
/// The machine's own fonts are never used.
///
/// Clones share one set, so a font added to any of them reaches every context that has it.
///
/// ```no_run
/// # let mut ctx = onionskin::Context::new(100, 100)?;
/// ctx.fonts().open("Pixel", "art/pixel.woff2")?;
/// ctx.fonts().alias("Verdana", "sans-serif");
/// ctx.set_font("16px Pixel, Verdana");
/// # Ok::<(), onionskin::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Fonts(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// By lower-case name.
    names: RwLock<BTreeMap<String, Entry>>,
    /// The families of the fallback fonts, in order.
    fallbacks: RwLock<Vec<String>>,
    changes: Mutex<Vec<FontChange>>,
    /// Counts changes, so that caches can tell when they are stale.
    revision: AtomicU64,
}

/// Something that was done to a set of [`Fonts`], as a kept call has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FontChange {
    /// [`Fonts::add`].
    Add {
        /// The family; empty for [`Fonts::add_fallback`].
        family: String,
        /// The font file; empty for [`Fonts::add_local`], whose family is then the `face` descriptor.
        file: Arc<Vec<u8>>,
        /// The fields of its [`FontDescriptors`], in order. Those that are missing are empty.
        descriptors: Vec<String>,
    },
    /// [`Fonts::alias`].
    Alias {
        /// The new name.
        name: String,
        /// What it stands for.
        family: String,
    },
}

type Faces = Vec<Arc<Face>>;

#[derive(Default)]
struct Entry {
    faces: Faces,
    alias: Option<String>,
    /// The fallback fonts of this name, which count as if they were installed.
    installed: Faces,
}

impl Fonts {
    /// Adds the bytes of a TTF, OTF, TTC, WOFF or WOFF2 file as a face of `family`. It may be a
    /// colour font: COLR, CBDT or sbix.
    ///
    /// A family that you add hides an embedded one of the same name.
    ///
    /// # Errors
    /// If the bytes are not such a font, or a descriptor is not valid CSS.
    pub fn add(
        &self,
        family: &str,
        bytes: impl Into<Vec<u8>>,
        descriptors: FontDescriptors,
    ) -> Result<(), Error> {
        self.apply(FontChange::Add {
            family: family.to_owned(),
            file: Arc::new(bytes.into()),
            descriptors: descriptors.to_kept(),
        })
    }

    /// Adds a font file as a face of `family`, with the weight and style that the file declares.
    ///
    /// # Errors
    /// If the file cannot be read or is not a font. The error names it.
    pub fn open(&self, family: &str, path: impl AsRef<Path>) -> Result<(), Error> {
        self.open_with(family, path, FontDescriptors::default())
    }

    /// As [`open`](Self::open), with `descriptors`: to pick a face of a collection, or for a pixel font.
    ///
    /// # Errors
    /// The same, and if a descriptor is not valid.
    pub fn open_with(
        &self,
        family: &str,
        path: impl AsRef<Path>,
        descriptors: FontDescriptors,
    ) -> Result<(), Error> {
        crate::file::read(path.as_ref(), |bytes| self.add(family, bytes, descriptors))
    }

    /// Adds a font as if it were installed, such as one for emoji or Chinese. It supplies the
    /// characters that the listed and embedded families lack, and answers to its own family's name.
    ///
    /// # Errors
    /// If the bytes are not a font.
    pub fn add_fallback(&self, bytes: impl Into<Vec<u8>>) -> Result<(), Error> {
        self.add("", bytes, FontDescriptors::default())
    }

    /// As [`add_fallback`](Self::add_fallback), from a file.
    ///
    /// # Errors
    /// If the file cannot be read or is not a font. The error names it.
    pub fn open_fallback(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.open("", path)
    }

    /// Adds a face of the embedded or fallback family `local` to `family`, as `local()` does in
    /// `@font-face`. Unlike an [`alias`](Self::alias), it can be adjusted by `descriptors`.
    ///
    /// # Errors
    /// If there is no such family, or a descriptor is not valid.
    pub fn add_local(
        &self,
        family: &str,
        local: &str,
        descriptors: FontDescriptors,
    ) -> Result<(), Error> {
        self.add(
            family,
            [],
            FontDescriptors {
                face: local,
                ..descriptors
            },
        )
    }

    /// Makes `name` stand for `family`. Either may be a generic name such as `sans-serif`.
    pub fn alias(&self, name: &str, family: &str) {
        let (name, family) = (name.to_owned(), family.to_owned());
        self.apply(FontChange::Alias { name, family })
            .expect("only a file can be refused");
    }

    /// Removes every font and alias that has been added.
    pub fn clear(&self) {
        let mut changes = (self.0.changes.lock()).unwrap_or_else(PoisonError::into_inner);
        changes.clear();
        (self
            .0
            .fallbacks
            .write()
            .unwrap_or_else(PoisonError::into_inner))
        .clear();
        (self.0.names.write().unwrap_or_else(PoisonError::into_inner)).clear();
        self.0.revision.fetch_add(1, Ordering::Release);
    }

    /// The name that a font file gives its family.
    pub fn family_in(bytes: &[u8]) -> Option<String> {
        let face = Face::new(bytes.to_vec().into(), FontDescriptors::default()).ok()?;
        face.family_names().into_iter().next()
    }

    /// Whether `name` is an embedded family, an added one, or an alias of either.
    pub fn has_family(&self, name: &str) -> bool {
        !family(&self.names(), name).is_empty()
    }

    /// Whether `name` is an embedded family or a fallback font's, which is what `local()` can name.
    pub(crate) fn has_installed(&self, name: &str) -> bool {
        !installed(&self.names(), &name.to_lowercase()).is_empty()
    }

    fn names(&self) -> RwLockReadGuard<'_, BTreeMap<String, Entry>> {
        self.0.names.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// A new set with `changes` made to it.
    pub(crate) fn after(changes: &[FontChange]) -> Result<Self, Error> {
        let fonts = Self::default();
        changes
            .iter()
            .try_for_each(|change| fonts.apply(change.clone()))?;
        Ok(fonts)
    }

    pub(crate) fn changes(&self) -> Arc<[FontChange]> {
        self.0
            .changes
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .as_slice()
            .into()
    }

    /// Whether `other` is a clone of this.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    fn apply(&self, change: FontChange) -> Result<(), Error> {
        let mut changes = self
            .0
            .changes
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        match &change {
            FontChange::Add {
                family,
                file,
                descriptors,
            } => {
                let descriptors = FontDescriptors::from_kept(descriptors);
                let face = match file.is_empty() && !descriptors.face.is_empty() {
                    true => self.local(descriptors),
                    false => Face::new(Blob::Shared(file.clone()), descriptors),
                };
                let face = face.map_err(|cause| Error::Font {
                    family: family.clone(),
                    cause: cause.into(),
                })?;
                match family.as_str() {
                    "" => self.install(&Arc::new(face)),
                    _ => self.change(family, |entry| entry.faces.push(Arc::new(face))),
                }
            }
            FontChange::Alias { name, family } => {
                self.change(name, |entry| entry.alias = Some(family.to_lowercase()));
                // A scene may set an alias on every frame.
                changes.retain(
                    |old| !matches!(old, FontChange::Alias { name: same, .. } if same == name),
                );
            }
        }
        changes.push(change);
        Ok(())
    }

    /// The installed face that is nearest to what `descriptors` call it.
    fn local(&self, descriptors: FontDescriptors) -> Result<Face, String> {
        let names = self.names();
        let faces = installed(&names, &descriptors.face.to_lowercase());
        let missing = || {
            format!(
                "{:?} is neither embedded nor a fallback font",
                descriptors.face
            )
        };
        let wanted = Face::of(faces.first().ok_or_else(missing)?.font.clone(), descriptors)?;
        let distance = |face: &Face| {
            face.distance(
                *wanted.widths.start(),
                wanted.italic,
                *wanted.weights.start(),
            )
        };
        let nearest = faces
            .iter()
            .reduce(|a, b| if distance(b) < distance(a) { b } else { a });
        Face::of(nearest.ok_or_else(missing)?.font.clone(), descriptors)
    }

    fn install(&self, face: &Arc<Face>) {
        let mut names = face.family_names();
        // Subsets often have no name.
        names.push(format!("\0{}", self.revision()));
        let mut fallbacks = self
            .0
            .fallbacks
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        fallbacks.push(names[0].to_lowercase());
        drop(fallbacks);
        for name in names {
            self.change(&name, |entry| entry.installed.push(Arc::clone(face)));
        }
    }

    fn change(&self, name: &str, change: impl FnOnce(&mut Entry)) {
        let mut names = self.0.names.write().unwrap_or_else(PoisonError::into_inner);
        change(names.entry(name.to_lowercase()).or_default());
        self.0.revision.fetch_add(1, Ordering::Release);
    }

    pub(crate) fn revision(&self) -> u64 {
        self.0.revision.load(Ordering::Acquire)
    }

    /// The faces to try for `font`, in order, and the families that it would have
    /// preferred but that are missing.
    pub(super) fn select(&self, font: &Font, width: f32) -> (Faces, Vec<String>) {
        let names = self.names();
        let (mut chosen, mut missing) = (Faces::new(), Vec::new());
        let listed = font
            .families
            .iter()
            .map(|wanted| (family(&names, &wanted.name), Some(wanted)));
        let fallbacks = self
            .0
            .fallbacks
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        let added = fallbacks
            .iter()
            .filter_map(|name| Some(&names.get(name)?.installed[..]));
        let unlisted = embedded::FACES.iter().map(|faces| &faces[..]).chain(added);
        for (faces, wanted) in listed.chain(unlisted.map(|faces| (faces, None))) {
            let distance = |face: &Face| face.distance(width, font.italic, font.weight.into());
            let Some(best) = faces
                .iter()
                .map(|face| distance(face))
                .reduce(|a, b| if b < a { b } else { a })
            else {
                missing.extend(
                    wanted
                        .filter(|_| chosen.is_empty())
                        .map(|wanted| wanted.name.clone()),
                );
                continue;
            };
            // Faces that tie share the characters between them, and the latest comes first.
            for face in faces.iter().rev().filter(|face| distance(face) == best) {
                if !chosen.iter().any(|known| Arc::ptr_eq(known, face)) {
                    chosen.push(Arc::clone(face));
                }
            }
        }
        (chosen, missing)
    }
}

/// The faces that `name` stands for, if any.
fn family<'a>(names: &'a BTreeMap<String, Entry>, name: &str) -> &'a [Arc<Face>] {
    let lower = name.to_lowercase();
    let mut name = &lower;
    // A longer chain of aliases than there are names has gone in a circle.
    for _ in 0..names.len() {
        match names.get(name) {
            Some(Entry { faces, .. }) if !faces.is_empty() => return faces,
            Some(Entry {
                alias: Some(next), ..
            }) => name = next,
            _ => break,
        }
    }
    installed(names, name)
}

/// The embedded or fallback faces that have this lower-case name.
fn installed<'a>(names: &'a BTreeMap<String, Entry>, name: &str) -> &'a [Arc<Face>] {
    match (embedded::index_of(name), names.get(name)) {
        (Some(index), _) => &embedded::FACES[index],
        (None, entry) => entry.map_or(&[], |entry| &entry.installed),
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Fonts").field(&self.names().keys()).finish()
    }
}
