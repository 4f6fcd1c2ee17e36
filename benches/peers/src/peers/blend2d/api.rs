//! Safe wrappers for the part of Blend2D's C API (0.21) that the comparison uses.

use std::ffi::c_void;
use std::ptr::null;

/// Any Blend2D object: each is 16 bytes, may be moved, and is freed by `bl_var_destroy`.
#[repr(C)]
#[derive(Default)]
pub struct Object([u64; 2]);

impl Drop for Object {
    fn drop(&mut self) {
        // SAFETY: an `Object` only leaves this module once an `init` function has filled it.
        unsafe { bl_var_destroy(self) };
    }
}

#[repr(C)]
#[derive(Default)]
pub struct CreateInfo {
    pub flags: u32,
    pub thread_count: u32,
    pub cpu_features: u32,
    pub rest: [u32; 5],
}

#[repr(C)]
struct ImageData {
    pixels: *mut u8,
    stride: isize,
    size: [i32; 2],
    format_and_flags: [u32; 2],
}

type Point = [f64; 2];
type Rect = [f64; 4];

// A function is marked safe where references and values describe all that it reads.
// It is still the caller's job to pass the kind of object that a parameter is named after.
#[link(name = "blend2d")]
unsafe extern "C" {
    fn bl_var_destroy(object: &mut Object) -> u32;
    fn bl_image_init(image: &mut Object) -> u32;
    fn bl_image_init_as(image: &mut Object, width: i32, height: i32, format: u32) -> u32;
    fn bl_image_get_data(image: &Object, data: &mut ImageData) -> u32;
    fn bl_image_read_from_data(
        image: &mut Object,
        data: *const u8,
        size: usize,
        codecs: *const c_void,
    ) -> u32;
    fn bl_path_init(path: &mut Object) -> u32;
    fn bl_gradient_init_as(
        gradient: &mut Object,
        kind: u32,
        values: &[f64; 6],
        extend: u32,
        stops: *const c_void,
        count: usize,
        matrix: *const c_void,
    ) -> u32;
    fn bl_pattern_init_as(
        pattern: &mut Object,
        image: &Object,
        area: *const c_void,
        extend: u32,
        matrix: &[f64; 6],
    ) -> u32;
    fn bl_font_data_init(data: &mut Object) -> u32;
    fn bl_font_data_create_from_data(
        data: &mut Object,
        bytes: *const u8,
        size: usize,
        free: *const c_void,
        user: *const c_void,
    ) -> u32;
    fn bl_font_face_init(face: &mut Object) -> u32;
    fn bl_font_face_create_from_data(face: &mut Object, data: &Object, index: u32) -> u32;
    fn bl_font_init(font: &mut Object) -> u32;
    fn bl_font_create_from_face(font: &mut Object, face: &Object, size: f32) -> u32;
    fn bl_context_init_as(ctx: &mut Object, image: &mut Object, info: &CreateInfo) -> u32;
    fn bl_context_fill_utf8_text_d(
        ctx: &mut Object,
        at: &Point,
        font: &Object,
        text: *const u8,
        size: usize,
    ) -> u32;

    pub safe fn bl_path_move_to(path: &mut Object, x: f64, y: f64) -> u32;
    pub safe fn bl_path_line_to(path: &mut Object, x: f64, y: f64) -> u32;
    pub safe fn bl_path_cubic_to(
        path: &mut Object,
        a: f64,
        b: f64,
        c: f64,
        d: f64,
        x: f64,
        y: f64,
    ) -> u32;
    pub safe fn bl_path_clear(path: &mut Object) -> u32;
    pub safe fn bl_context_set_stroke_style(ctx: &mut Object, style: &Object) -> u32;
    pub safe fn bl_context_set_fill_rule(ctx: &mut Object, rule: u32) -> u32;
    pub safe fn bl_context_clear_rect_i(ctx: &mut Object, rect: &[i32; 4]) -> u32;
    pub safe fn bl_context_clear_rect_d(ctx: &mut Object, rect: &Rect) -> u32;
    pub safe fn bl_path_close(path: &mut Object) -> u32;
    pub safe fn bl_gradient_add_stop_rgba32(gradient: &mut Object, offset: f64, argb: u32) -> u32;
    pub safe fn bl_context_flush(ctx: &mut Object, flags: u32) -> u32;
    pub safe fn bl_context_apply_transform_op(ctx: &mut Object, op: u32, matrix: &[f64; 6]) -> u32;
    pub safe fn bl_context_set_hint(ctx: &mut Object, hint: u32, value: u32) -> u32;
    pub safe fn bl_context_set_fill_style(ctx: &mut Object, style: &Object) -> u32;
    pub safe fn bl_context_set_fill_style_rgba32(ctx: &mut Object, argb: u32) -> u32;
    pub safe fn bl_context_set_stroke_style_rgba32(ctx: &mut Object, argb: u32) -> u32;
    pub safe fn bl_context_set_global_alpha(ctx: &mut Object, alpha: f64) -> u32;
    pub safe fn bl_context_set_comp_op(ctx: &mut Object, op: u32) -> u32;
    pub safe fn bl_context_set_stroke_width(ctx: &mut Object, width: f64) -> u32;
    pub safe fn bl_context_set_stroke_miter_limit(ctx: &mut Object, limit: f64) -> u32;
    pub safe fn bl_context_set_stroke_caps(ctx: &mut Object, cap: u32) -> u32;
    pub safe fn bl_context_set_stroke_join(ctx: &mut Object, join: u32) -> u32;
    pub safe fn bl_context_clip_to_rect_d(ctx: &mut Object, rect: &Rect) -> u32;
    pub safe fn bl_context_restore_clipping(ctx: &mut Object) -> u32;
    pub safe fn bl_context_clear_all(ctx: &mut Object) -> u32;
    pub safe fn bl_context_fill_all_rgba32(ctx: &mut Object, argb: u32) -> u32;
    pub safe fn bl_context_fill_rect_i(ctx: &mut Object, rect: &[i32; 4]) -> u32;
    pub safe fn bl_context_fill_rect_d(ctx: &mut Object, rect: &Rect) -> u32;
    pub safe fn bl_context_stroke_rect_d(ctx: &mut Object, rect: &Rect) -> u32;
    pub safe fn bl_context_fill_path_d(ctx: &mut Object, at: &Point, path: &Object) -> u32;
    pub safe fn bl_context_stroke_path_d(ctx: &mut Object, at: &Point, path: &Object) -> u32;
    pub safe fn bl_context_blit_image_i(
        ctx: &mut Object,
        at: &[i32; 2],
        image: &Object,
        cell: &[i32; 4],
    ) -> u32;
    pub safe fn bl_context_blit_scaled_image_i(
        ctx: &mut Object,
        to: &[i32; 4],
        image: &Object,
        cell: &[i32; 4],
    ) -> u32;
    pub safe fn bl_context_blit_scaled_image_d(
        ctx: &mut Object,
        to: &Rect,
        image: &Object,
        cell: &[i32; 4],
    ) -> u32;
}

const EXTEND_PAD: u32 = 0;
const EXTEND_REPEAT: u32 = 1;

fn made(init: impl FnOnce(&mut Object) -> u32) -> Object {
    let mut object = Object::default();
    assert_eq!(init(&mut object), 0, "Blend2D could not make an object");
    object
}

impl Object {
    /// An image holding premultiplied BGRA pixels.
    pub fn image([width, height]: [u32; 2], opaque: bool, pixels: &[u8]) -> Self {
        let format = if opaque { 2 } else { 1 };
        // SAFETY: initialises a new object.
        let mut image = made(|it| unsafe { bl_image_init_as(it, width as _, height as _, format) });
        for (to, from) in image.rows().zip(pixels.chunks(width as usize * 4)) {
            to.copy_from_slice(from);
        }
        image
    }

    pub fn decode(file: &[u8]) -> Self {
        // SAFETY: initialises a new object, then reads `file` within its length.
        made(|it| unsafe {
            bl_image_init(it) | bl_image_read_from_data(it, file.as_ptr(), file.len(), null())
        })
    }

    /// The pixels of an image whose rows are not padded.
    pub fn pixels(&mut self) -> &mut [u8] {
        let (bytes, [row, stride]) = self.memory();
        assert_eq!(row, stride, "rows are padded");
        bytes
    }

    /// The rows of any image.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let (bytes, [row, stride]) = self.memory();
        bytes
            .chunks_mut(stride)
            .map(move |padded| &mut padded[..row])
    }

    /// An image's bytes, and how many are in a row without and with its padding.
    fn memory(&mut self) -> (&mut [u8], [usize; 2]) {
        let mut data = ImageData {
            pixels: std::ptr::null_mut(),
            stride: 0,
            size: [0; 2],
            format_and_flags: [0; 2],
        };
        // SAFETY: the image owns `stride` bytes for each row, and contexts on it are synchronous,
        // so nothing else touches them while they are borrowed.
        unsafe {
            assert_eq!(bl_image_get_data(self, &mut data), 0);
            let (stride, [width, height]) =
                (data.stride as usize, data.size.map(|side| side as usize));
            (
                std::slice::from_raw_parts_mut(data.pixels, stride * height),
                [width * 4, stride],
            )
        }
    }

    pub fn context(image: &mut Self, info: &CreateInfo) -> Self {
        // SAFETY: initialises a new object, which keeps the image alive.
        made(|it| unsafe { bl_context_init_as(it, image, info) })
    }

    pub fn path() -> Self {
        // SAFETY: initialises a new object.
        made(|it| unsafe { bl_path_init(it) })
    }

    pub fn gradient(kind: u32, values: [f64; 6]) -> Self {
        // SAFETY: initialises a new object; no kind of gradient has more than six values.
        made(|it| unsafe { bl_gradient_init_as(it, kind, &values, EXTEND_PAD, null(), 0, null()) })
    }

    pub fn pattern(image: &Self, matrix: [f64; 6], repeats: bool) -> Self {
        let extend = if repeats { EXTEND_REPEAT } else { EXTEND_PAD };
        // SAFETY: initialises a new object, which keeps the image alive.
        made(|it| unsafe { bl_pattern_init_as(it, image, null(), extend, &matrix) })
    }

    pub fn font(file: &'static [u8], size: f32) -> Self {
        // SAFETY: each object is initialised before it is filled, and `file` lives for ever.
        unsafe {
            let data = made(|it| {
                bl_font_data_init(it)
                    | bl_font_data_create_from_data(it, file.as_ptr(), file.len(), null(), null())
            });
            let face =
                made(|it| bl_font_face_init(it) | bl_font_face_create_from_data(it, &data, 0));
            made(|it| bl_font_init(it) | bl_font_create_from_face(it, &face, size))
        }
    }

    pub fn fill_text(&mut self, at: &Point, font: &Self, text: &str) -> u32 {
        // SAFETY: reads `text` within its length.
        unsafe { bl_context_fill_utf8_text_d(self, at, font, text.as_ptr(), text.len()) }
    }
}
