//! SVG files become art. `usvg` resolves styles, references, units and text; no other file is read.

mod colors;
mod convert;
mod fonts;
mod lacks;
mod size;

use std::sync::Arc;

use usvg::roxmltree::{Document, ParsingOptions};

use super::decode::damaged;
use crate::art::Art;
use crate::call::Origin;
use crate::file::text_of;
use crate::{Error, Image, limits};
use lacks::Lacks;
use size::Stated;

/// What an image has besides pixels when it is an SVG.
pub(crate) struct Svg {
    /// In the image's pixels.
    pub art: Arc<Art>,
    stated: Stated,
}

impl Image {
    /// The image of an SVG file, and what it uses that is left out.
    pub(super) fn of_svg(bytes: &[u8]) -> Result<(Self, Vec<String>), Error> {
        let (text, lacks) = (text_of(bytes), Lacks::default());
        let document = parse(&text)?;
        let stated = Stated::of(&document);
        let (width, height) = stated.own_size();
        limits::check_size(width, height)?;
        let mut text = stated.rewrite(&document, (width, height));
        for (written, plain) in lacks.survey(&document) {
            text = colors::respell(&text, &written, &plain);
        }
        let root = convert::convert(&tree(&text, &lacks)?, &lacks)?;
        let art = Arc::new(Art::new(root));
        let pixmap = art.to_pixmap(width, height);
        let image = Self {
            svg: Some(Arc::new(Svg { art, stated })),
            origin: Origin::File(bytes.into()),
            ..Self::from_pixmap(pixmap.ok_or(Error::Empty { width, height })?)?
        };
        Ok((image, lacks.into_list()))
    }

    /// Whether it was decoded from an SVG file.
    pub fn is_svg(&self) -> bool {
        self.svg.is_some()
    }

    /// An SVG that does not state its size, at the size that a browser gives it in a box of `width`
    /// by `height`: as large as fits, if it has a `viewBox`. `None` for any other image.
    ///
    /// # Errors
    /// If that size is past the [limits](crate::limits).
    pub fn fitted_within(&self, width: u32, height: u32) -> Result<Option<Self>, Error> {
        let (Some(svg), Some(file)) = (&self.svg, self.file()) else {
            return Ok(None);
        };
        let Some(size) = svg.stated.size_within([width, height].map(f64::from)) else {
            return Ok(None);
        };
        let text = svg.stated.rewrite(&parse(&text_of(file))?, size);
        Ok(Some(Self {
            name: self.name.clone(),
            ..Self::of_svg(text.as_bytes())?.0
        }))
    }

    /// Whether it shows the same at any size that it is [fitted](Self::fitted_within) to.
    pub(crate) fn has_view_box(&self) -> bool {
        self.svg
            .as_ref()
            .is_some_and(|svg| svg.stated.has_view_box())
    }
}

fn parse(text: &str) -> Result<Document<'_>, Error> {
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options).map_err(damaged)?;
    if !document
        .root_element()
        .has_tag_name((lacks::NAMESPACE, "svg"))
    {
        let cause = format!(
            "it does not start with <svg xmlns=\"{}\">, as a browser needs too",
            lacks::NAMESPACE
        );
        return Err(Error::Image(cause.into()));
    }
    Ok(document)
}

fn tree(text: &str, lacks: &Lacks) -> Result<usvg::Tree, Error> {
    let options = usvg::Options {
        font_size: 16.0,
        max_depth: limits::MAX_SVG_DEPTH,
        ..usvg::Options::default()
    };
    let embedded = usvg::ImageHrefResolver::default_data_resolver();
    let resolvers = usvg::Resolvers {
        image_href: usvg::ImageHrefResolver {
            resolve_data: Box::new(|kind, bytes, options, resolvers| {
                if let Ok(inner) = parse(&text_of(&bytes)) {
                    for (color, _) in lacks.survey(&inner) {
                        lacks.add(format!("the colour {color} in an SVG within it"));
                    }
                }
                let image = embedded(kind, bytes, options, resolvers);
                if image.is_none() {
                    lacks.add(format!("an <image> of the type {kind}"));
                }
                image
            }),
            resolve_string: Box::new(|_, _, _| None),
        },
        font: &fonts::Embedded(lacks),
    };
    usvg::Tree::from_str(text, &options, &resolvers).map_err(|error| match error {
        usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => {
            convert::too_intricate()
        }
        error => damaged(error),
    })
}
