//! The methods that a call can be of.

/// What a [`Method`] acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The canvas as a whole, without changing a pixel.
    Canvas,
    /// The pixels. `resize` and `reset` also reset the state, the stack and the path.
    Draw,
    /// The saved states.
    Stack,
    /// The clip, which it narrows.
    Clip,
    /// The transform.
    Transform,
    /// The current path.
    Path,
    /// One attribute of the state, which it replaces.
    State,
}

macro_rules! methods {
    ($($variant:ident $name:literal $role:ident [$($parameter:ident)*];)*) => {
        /// A method of [`Context`](crate::Context). [`Operand`](super::Operand) says which take one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Method {
            $(#[doc = concat!("`", $name, "`.")] $variant,)*
        }

        impl Method {
            /// Every method.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in Rust.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// What it acts on.
            #[inline]
            pub fn role(self) -> Role {
                [$(Role::$role),*][self as usize]
            }

            /// The names of its numbers.
            #[inline]
            pub fn parameters(self) -> &'static [&'static str] {
                const NAMES: &[&[&str]] = &[$(&[$(stringify!($parameter)),*]),*];
                NAMES[self as usize]
            }
        }
    };
}

methods! {
    NewCanvas "new" Canvas [width height];
    Snapshot "to_image" Canvas [];
    Release "drop" Canvas [];
    SetFonts "set_fonts" Canvas [];
    SetInheritedText "set_inherited_text" Canvas [font_size rtl];
    GetImageData "get_image_data" Canvas [x y width height];
    Resize "resize" Draw [width height];
    Reset "reset" Draw [];
    SetOpaque "set_opaque" Draw [opaque];
    ClearRect "clear_rect" Draw [x y width height];
    FillRect "fill_rect" Draw [x y width height];
    StrokeRect "stroke_rect" Draw [x y width height];
    Fill "fill" Draw [even_odd];
    Stroke "stroke" Draw [];
    FillText "fill_text" Draw [x y];
    FillTextWithin "fill_text_within" Draw [x y max_width];
    StrokeText "stroke_text" Draw [x y];
    StrokeTextWithin "stroke_text_within" Draw [x y max_width];
    DrawImage "draw_image" Draw [sx sy sw sh x y width height];
    PutImageData "put_image_data" Draw [x y];
    Save "save" Stack [];
    Restore "restore" Stack [];
    Clip "clip" Clip [even_odd];
    Translate "translate" Transform [x y];
    Scale "scale" Transform [x y];
    Rotate "rotate" Transform [angle];
    Transform "transform" Transform [a b c d e f];
    SetTransform "set_transform" Transform [a b c d e f];
    ResetTransform "reset_transform" Transform [];
    BeginPath "begin_path" Path [];
    MoveTo "move_to" Path [x y];
    LineTo "line_to" Path [x y];
    QuadraticCurveTo "quadratic_curve_to" Path [cpx cpy x y];
    BezierCurveTo "bezier_curve_to" Path [cp1x cp1y cp2x cp2y x y];
    ClosePath "close_path" Path [];
    Rect "rect" Path [x y width height];
    RoundRect "round_rect" Path [x y width height];
    BezierEllipse "bezier_ellipse" Path [x y width height];
    Arc "arc" Path [x y radius start end anticlockwise];
    Ellipse "ellipse" Path [x y radius_x radius_y rotation start end anticlockwise];
    ArcTo "arc_to" Path [x1 y1 x2 y2 radius];
    SetFillStyle "set_fill_style" State [];
    SetStrokeStyle "set_stroke_style" State [];
    SetGlobalAlpha "set_global_alpha" State [alpha];
    SetGlobalCompositeOperation "set_global_composite_operation" State [];
    SetImageSmoothingEnabled "set_image_smoothing_enabled" State [enabled];
    SetImageSmoothingQuality "set_image_smoothing_quality" State [];
    SetShadowColor "set_shadow_color" State [];
    SetShadowBlur "set_shadow_blur" State [blur];
    SetShadowOffsetX "set_shadow_offset_x" State [offset];
    SetShadowOffsetY "set_shadow_offset_y" State [offset];
    SetFilter "set_filter" State [];
    SetLineWidth "set_line_width" State [width];
    SetLineCap "set_line_cap" State [];
    SetLineJoin "set_line_join" State [];
    SetMiterLimit "set_miter_limit" State [limit];
    SetLineDash "set_line_dash" State [];
    SetLineDashOffset "set_line_dash_offset" State [offset];
    SetFont "set_font" State [];
    SetTextAlign "set_text_align" State [];
    SetTextBaseline "set_text_baseline" State [];
    SetDirection "set_direction" State [];
    SetLetterSpacing "set_letter_spacing" State [];
    SetWordSpacing "set_word_spacing" State [];
    SetFontKerning "set_font_kerning" State [];
    SetFontStretch "set_font_stretch" State [];
    SetFontVariantCaps "set_font_variant_caps" State [];
    SetTextRendering "set_text_rendering" State [];
    SetLang "set_lang" State [];
}
