//! A page that a test drives, in the process that the package has started for it.

use std::cell::OnceCell;
use std::mem;
use std::rc::{Rc, Weak};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use napi::bindgen_prelude::{Buffer, External, FunctionRef};
use napi::{Env, Result};
use napi_derive::napi;
use onionskin::Settings;
use onionskin::cli::RunArgs;
use onionskin::run::Severity;
use onionskin_page::embed::{self, Driven, Engine, Host};
use onionskin_page::{PageError, Supervisor, cli::PageArgs};

use crate::engine::{self, Handle, Js, PageEngine, Realm, World};
use crate::failure;
use crate::golden::{self, Request, Verdict};

/// Why the page of this process must be ended, if it cannot be stopped from within.
static STUCK: Mutex<Option<String>> = Mutex::new(None);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(clap::Args)]
struct Flags {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    page: PageArgs,
}

/// What a page's thread is started with.
#[napi(object)]
pub struct PageLimits {
    /// For V8's heap.
    pub memory_mib: u32,
    /// For its stack.
    pub stack_mib: u32,
    /// The error for a page that fills that heap.
    pub out_of_memory: String,
}

/// Checks a page's flags.
#[napi(catch_unwind)]
pub fn page_limits(flags: Vec<String>) -> Result<PageLimits> {
    let limits = crate::parse::<Flags>(&flags)?.page.limits();
    Ok(PageLimits {
        memory_mib: limits.memory_mib,
        stack_mib: limits.stack_mib,
        out_of_memory: embed::Stop::Memory(limits.memory_mib).to_string(),
    })
}

/// Why the page of this process must be ended, if it must.
#[napi]
pub fn take_stuck() -> Option<String> {
    locked(&STUCK).take()
}

/// The text of one of the shim's modules.
#[napi]
pub fn shim_source(name: String) -> String {
    embed::shim_source(&name)
}

/// One run of a page, while its realms are made.
pub struct Run {
    world: Rc<World>,
    /// The first to be bound, which is the page's own.
    realm: OnceCell<Weak<Realm>>,
}

/// The host functions of a run of a page, for the realm that lends these helpers.
#[napi(catch_unwind)]
pub fn bind(run: &External<Rc<Run>>, helpers: Handle) -> Result<Handle> {
    let (realm, functions) = engine::bind(&run.world, helpers).map_err(failure)?;
    run.realm.get_or_init(|| Rc::downgrade(&realm));
    Ok(functions)
}

/// What a page has had to say.
#[napi(object)]
#[derive(Default)]
pub struct Said {
    /// Its console.
    pub lines: Vec<String>,
    /// What fails nothing.
    pub warnings: Vec<String>,
}

struct OnThread(Arc<Mutex<Said>>);

impl Supervisor for OnThread {
    fn notice(&self, message: &str) {
        locked(&self.0).warnings.push(message.to_owned());
    }

    fn stuck(&self, message: &str) {
        locked(&STUCK).replace(message.to_owned());
    }
}

/// A page that has loaded.
#[napi]
pub struct Page {
    driven: Driven,
    said: Arc<Mutex<Said>>,
}

#[napi]
impl Page {
    /// `furnish` makes a realm for each run of the page.
    #[napi(constructor, catch_unwind)]
    pub fn new(
        env: Env,
        flags: Vec<String>,
        furnish: FunctionRef<External<Rc<Run>>, ()>,
    ) -> Result<Self> {
        let (Flags { run, page }, said) = (crate::parse(&flags)?, Arc::<Mutex<Said>>::default());
        let console = said.clone();
        let page = (page.page().supervisor(OnThread(said.clone())))
            .console(move |line| locked(&console).lines.push(line.to_owned()));
        let start = move |host: &Rc<Host>| {
            let engine = || {
                let world = Rc::new(World::new(Js(env.raw()), host.clone()).map_err(failure)?);
                let run = Rc::new(Run {
                    world,
                    realm: OnceCell::new(),
                });
                furnish
                    .borrow_back(&env)?
                    .call(External::new(run.clone()))?;
                let realm = run.realm.get().and_then(Weak::upgrade);
                PageEngine::new(realm.ok_or_else(|| failure("no realm was made"))?).map_err(failure)
            };
            let engine =
                engine().map_err(|error: napi::Error| host.ended_by(None, &error.reason))?;
            Ok::<Box<dyn Engine>, PageError>(Box::new(engine))
        };
        let settings = run.over(Settings::default()).map_err(failure)?;
        let driven = Driven::open(page, settings, Box::new(start)).map_err(failure)?;
        Ok(Self { driven, said })
    }

    /// Throws the errors that the page has had since this was last called.
    #[napi(catch_unwind)]
    pub fn check(&mut self) -> Result<()> {
        let mut errors = Vec::new();
        for problem in self.driven.take_problems() {
            match problem.severity {
                Severity::Error => errors.push(problem.to_string()["error: ".len()..].to_owned()),
                _ => locked(&self.said).warnings.push(problem.to_string()),
            }
        }
        errors.extend(self.driven.failure().map(str::to_owned));
        if errors.is_empty() {
            Ok(())
        } else {
            Err(failure(errors.join("\n")))
        }
    }

    /// How many frames have run.
    #[napi]
    pub fn frames(&self) -> u32 {
        self.driven.frames()
    }

    /// Runs frames, up to the first that has an error.
    #[napi(catch_unwind)]
    pub fn step(&mut self, count: u32) -> Result<()> {
        (0..count).try_for_each(|_| {
            self.driven.step();
            self.check()
        })
    }

    /// Adds an action of an input script, to start with the next frame.
    #[napi(catch_unwind)]
    pub fn input(&mut self, action: String) -> Result<()> {
        self.driven.add_input(&action).map_err(failure)
    }

    /// Has the realm evaluate the test's script of this number.
    #[napi(catch_unwind)]
    pub fn evaluate(&mut self, script: u32) -> Result<()> {
        self.driven.evaluate(script);
        self.check()
    }

    /// The picture as a PNG.
    #[napi(catch_unwind)]
    pub fn screenshot(&mut self) -> Result<Buffer> {
        let png = self.driven.screenshot().map_err(failure)?;
        self.check().map(|()| png.into())
    }

    /// Checks or records every frame so far.
    #[napi(catch_unwind)]
    pub fn hold(&self, request: Request) -> Result<Verdict> {
        if self.driven.frames() == 0 {
            return Err(failure("no frame has run; step the page first"));
        }
        Ok(golden::hold(
            &request.golden()?,
            &self.driven,
            self.driven.hashes(),
        ))
    }

    /// Takes what it has said.
    #[napi]
    pub fn take_said(&self) -> Said {
        mem::take(&mut locked(&self.said))
    }
}
