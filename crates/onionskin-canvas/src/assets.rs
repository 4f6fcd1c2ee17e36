//! Files that a scene loads before its first frame.

use std::collections::BTreeMap;
use std::path::Path;

use crate::{Error, Image};

/// A set of images that were all loaded at once, so that none can be missing later.
///
/// ```no_run
/// let assets = onionskin::Assets::load("art", ["hero.png", "tiles/grass.png"])?;
/// let hero = assets.image("hero.png")?;
/// # let mut ctx = onionskin::Context::new(64, 48)?;
/// // While drawing, a wrong name is a warning.
/// ctx.draw_image(&assets.image("tiles/grass.png"), (0, 32));
/// # Ok::<(), onionskin::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Assets(BTreeMap<String, Image>);

impl Assets {
    /// Loads the image files with these names from `folder`.
    ///
    /// # Errors
    /// Names the first file that is missing or broken.
    pub fn load(
        folder: impl AsRef<Path>,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let load = |name: &str| Ok((name.to_owned(), Image::open(folder.as_ref().join(name))?));
        names
            .into_iter()
            .map(|name| load(name.as_ref()))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// The image that was loaded as `name`.
    ///
    /// # Errors
    /// If `name` was not among those loaded. The error lists them.
    pub fn image(&self, name: &str) -> Result<Image, Error> {
        self.0
            .get(name)
            .cloned()
            .ok_or_else(|| Error::UnknownAsset {
                name: name.to_owned(),
                loaded: self.0.keys().cloned().collect(),
            })
    }
}
