//! What onionskin's other crates need of this one, and users do not. It may change in any release.

use std::sync::Arc;

pub use crate::context::text_path;
pub use crate::encode::{
    SIGNATURE, Scanlines, encode_png, encode_rgba_png, start_png, straight_pixels,
};
pub use crate::file::{DRAFT_PREFIX, Draft, LFS_POINTER, text_of, write_file};
pub use crate::number::list as list_numbers;
use crate::{CallSite, Context, FontDescriptors, Fonts, Image};

/// Declares a trait whose methods are the private ones of a type that have the same names.
macro_rules! expose {
    ($name:ident for $owner:ident {$(
        $(#[$meta:meta])* fn $method:ident($this:ident: $receiver:ty $(, $argument:ident: $kind:ty)*) $(-> $result:ty)?;
    )*}) => {
        #[doc = concat!("The private methods of [`", stringify!($owner), "`] that other crates call.")]
        pub trait $name {$(
            $(#[$meta])*
            #[doc = "See the private method of this name."]
            fn $method($this: $receiver $(, $argument: $kind)*) $(-> $result)?;
        )*}

        impl $name for $owner {$(
            $(#[$meta])*
            #[inline]
            fn $method($this: $receiver $(, $argument: $kind)*) $(-> $result)? {
                $owner::$method($this $(, $argument)*)
            }
        )*}
    };
}

expose!(ContextInternals for Context {
    fn held_bytes(self: &mut Self) -> usize;
    fn saves(self: &Self) -> impl ExactSizeIterator<Item = CallSite> + DoubleEndedIterator;
    fn set_call_site(self: &mut Self, site: CallSite);
    fn set_remembering(self: &mut Self, remembering: bool);
});

expose!(ImageInternals for Image {
    fn averages_reductions(self: &Self) -> bool;
    fn file(self: &Self) -> Option<&Arc<[u8]>>;
    #[cfg(feature = "svg")]
    fn has_view_box(self: &Self) -> bool;
});

expose!(FontsInternals for Fonts {
    fn has_installed(self: &Self, name: &str) -> bool;
});

/// The descriptors that a [`FontChange`](crate::call::FontChange) lists.
pub fn kept_descriptors(kept: &[String]) -> FontDescriptors<'_> {
    FontDescriptors::from_kept(kept)
}
