//! The ways between a realm and the host: its calls of the host functions, and a session's calls of its shim.

use std::rc::Rc;

use onionskin_page::PageError;
use onionskin_page::embed::{Call, Ctx, Engine, Function, Result, Throw, Value};

use super::api::{Handle, Reference};
use super::arguments::Arguments;
use super::realm::{Helper, Realm};
use super::world::World;

impl Realm {
    /// Answers a call that was not queued.
    #[inline]
    fn answer(
        &self,
        (name, required, code): Function,
        this: Handle,
        given: &[Handle],
    ) -> Result<Handle> {
        let world = &*self.world;
        world.flush();
        let scope = Arguments {
            realm: self,
            this,
            given,
        };
        let (ctx, host) = (Ctx(&scope), &*world.host);
        let answer = Call { ctx, host }.run(name, required, |call| {
            // Once it is stopped, the watchdog must see that the page does not stop.
            if host.stop_error().is_some() || !host.may_go_on(&ctx, 0) {
                return Err(Throw::Stop);
            }
            match code(call)? {
                Value::Undefined => Ok(Handle::NONE),
                value => self.make(value, given),
            }
        });
        world.settle();
        answer.map_err(|throw| self.raise(&ctx, throw))
    }

    /// Makes `throw` the engine's exception.
    #[cold]
    fn raise(&self, ctx: &Ctx<'_>, throw: Throw) -> Throw {
        let World { js, host, .. } = &*self.world;
        let (name, message) = match throw {
            Throw::Pending => return Throw::Pending,
            Throw::Error(error) => *error,
            Throw::Stop => {
                js.catch();
                host.note_stop(|| ctx.0.stack(None));
                ("Error".to_owned(), host.explain_stop())
            }
        };
        let error = [name, message].map(|text| js.text(&text).unwrap_or(Handle::NONE));
        if let Ok(error) = self.help(Helper::Error, &error) {
            js.throw(error);
        }
        Throw::Pending
    }
}

/// The realm that lends these `helpers`, and the list that `package/lib/realm/host.js` takes apart.
pub(crate) fn bind(world: &Rc<World>, helpers: Handle) -> Result<(Rc<Realm>, Handle)> {
    let World { js, queue, key, .. } = &**world;
    let helpers = js.items(helpers).ok_or(Throw::Pending)??.into_iter();
    let realm = Rc::new(Realm {
        world: world.clone(),
        helpers: (helpers.map(|helper| Reference::weak(*js, helper))).collect::<Result<_>>()?,
    });
    let shared = [
        key,
        &queue.numbers.buffer,
        &queue.letters.buffer,
        &queue.marks.buffer,
        &queue.roles.buffer,
    ];
    let mut parts: Vec<_> = shared.into_iter().filter_map(Reference::get).collect();
    for &(group, function) in &world.functions {
        let callee = realm.clone();
        let code = move |this, given: &[Handle]| callee.answer(function, this, given);
        let required = js.number(function.1 as f64)?;
        let entry = [
            js.text(group)?,
            js.text(function.0)?,
            required,
            js.function(function.0, Box::new(code))?,
        ];
        parts.push(realm.list(&entry)?);
    }
    let list = realm.list(&parts)?;
    Ok((realm, list))
}

/// A page's realm, for a session to run.
pub(crate) struct PageEngine {
    realm: Rc<Realm>,
    _helpers: Vec<Reference>,
}

impl PageEngine {
    pub fn new(realm: Rc<Realm>) -> Result<Self> {
        let helpers = realm.helpers.iter().filter_map(Reference::get);
        let helpers = helpers.map(|helper| Reference::strong(realm.world.js, helper));
        Ok(Self {
            _helpers: helpers.collect::<Result<_>>()?,
            realm,
        })
    }
}

fn ended(world: &World, throw: Throw) -> PageError {
    let (js, error) = (world.js, world.js.catch());
    let part = |name| js.as_text(js.get(error?, js.text(name).ok()?).ok()?);
    let cause = match throw {
        Throw::Error(error) => Some(error.1),
        _ => part("message"),
    };
    let stack = part("stack");
    js.catch();
    (world.host).ended_by(stack, cause.as_deref().unwrap_or("an exception"))
}

impl Engine for PageEngine {
    fn enter(&self, work: &mut dyn FnMut(&Ctx<'_>) -> Result<()>) -> Result<(), PageError> {
        let (realm, world) = (&*self.realm, &*self.realm.world);
        let (this, given) = (Handle::NONE, &[][..]);
        world.js.briefly(|| {
            let outcome = work(&Ctx(&Arguments { realm, this, given }));
            let outcome = outcome.map_err(|throw| ended(world, throw));
            world.settle();
            world.host.stop_error().map_or(outcome, Err)
        })
    }
}
