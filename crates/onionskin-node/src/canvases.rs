//! The canvases that a program makes for itself, outside any page.

use std::rc::Rc;

use napi::bindgen_prelude::{AsyncTask, Buffer};
use napi::{Env, Result, Task};
use napi_derive::napi;
use onionskin::run::Severity;
use onionskin::{Context, Image};
use onionskin_page::embed::{self, Host};

use crate::engine::{self, Handle, Js, World};
use crate::failure;
use crate::film::Film;

/// Their host.
#[napi]
pub struct Canvases(Rc<World>);

#[napi]
impl Canvases {
    /// A host with no page, whose paths are from the working folder.
    #[napi(constructor, catch_unwind)]
    pub fn new(env: Env) -> Result<Self> {
        let host = Rc::new(Host::without_page().map_err(failure)?);
        Ok(Self(Rc::new(
            World::new(Js(env.raw()), host).map_err(failure)?,
        )))
    }

    /// The host functions, for the realm that lends these helpers.
    #[napi(catch_unwind)]
    pub fn bind(&self, helpers: Handle) -> Result<Handle> {
        Ok(engine::bind(&self.0, helpers).map_err(failure)?.1)
    }

    /// Drops what dead objects held.
    #[napi(catch_unwind)]
    pub fn sweep(&self) {
        self.0.flush();
        self.0.sweep(false);
    }

    /// What could not be drawn as a browser would, since this was last asked.
    #[napi(catch_unwind)]
    pub fn take_problems(&self) -> Vec<String> {
        let problems = self.0.host.take_problems().into_iter();
        let errors = problems.filter(|problem| problem.severity == Severity::Error);
        // A second line would offer a flag.
        errors
            .filter_map(|error| Some(error.message.lines().next()?.to_owned()))
            .collect()
    }

    /// Encodes a canvas as it is now, on one of Node's threads.
    #[napi(catch_unwind)]
    pub fn encode(
        &self,
        canvas: Handle,
        format: String,
        quality: f64,
    ) -> Result<AsyncTask<Encoding>> {
        Ok(AsyncTask::new(Encoding {
            picture: self.0.with_picture(canvas, Image::clone)?,
            format,
            quality,
        }))
    }

    /// Says whether to keep the calls of the canvases that are made from now on, for goldens.
    #[napi(catch_unwind)]
    pub fn set_taping(&self, on: bool) {
        self.0.flush();
        self.0.set_taping(on);
    }

    /// Says whether to keep the line behind each of those calls.
    #[napi(catch_unwind)]
    pub fn set_tracing(&self, on: bool) {
        self.0.set_tracing(on);
    }

    /// Starts a series of frames, with the flags of a run.
    #[napi(catch_unwind)]
    pub fn film(&self, flags: Vec<String>) -> Result<Film> {
        Film::new(&self.0, &flags)
    }
}

/// A picture on its way to a file's bytes.
pub struct Encoding {
    picture: Option<Image>,
    format: String,
    quality: f64,
}

impl Task for Encoding {
    type Output = Vec<u8>;
    type JsValue = Buffer;

    fn compute(&mut self) -> Result<Vec<u8>> {
        let Some(pixels) = self.picture.take().map(|picture| picture.pixmap().clone()) else {
            return Ok(Vec::new());
        };
        let canvas = Context::from_pixmap(pixels).map_err(failure)?;
        embed::encode(&canvas, &self.format, self.quality).map_err(failure)
    }

    fn resolve(&mut self, _: Env, bytes: Vec<u8>) -> Result<Buffer> {
        Ok(bytes.into())
    }
}
