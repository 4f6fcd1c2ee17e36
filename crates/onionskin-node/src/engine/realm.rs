//! A realm: the test's own, a page's or a worker's. Node-API makes every object in the thread's
//! main realm, where it would be no `instanceof` this one's classes, so the realm lends functions
//! that make them.

use std::rc::{Rc, Weak};

use onionskin_page::PageError;
use onionskin_page::embed::{Call, Ctx, Engine, Function, Record, Result, Throw, Value};

use super::api::{Handle, Reference};
use super::arguments::Arguments;
use super::world::World;

/// The functions of `package/lib/realm/host.js`, in its order.
#[derive(Clone, Copy)]
pub(super) enum Helper {
    ToNumber,
    ToText,
    Error,
    List,
    Append,
    Record,
    Buffer,
    Object,
    Stack,
    StackOf,
    Shim,
}

pub(super) struct Realm {
    pub world: Rc<World>,
    /// Weak, or the realm and its functions would keep each other for ever.
    helpers: Vec<Reference>,
}

impl Realm {
    pub fn help(&self, helper: Helper, arguments: &[Handle]) -> Result<Handle> {
        let function = self.helpers.get(helper as usize).and_then(Reference::get);
        let result = (self.world.js).call(function.ok_or(Throw::Pending)?, arguments);
        // A conversion or the shim may have drawn.
        self.world.flush();
        result
    }

    pub fn list(&self, items: &[Handle]) -> Result<Handle> {
        // Arguments take stack.
        let mut parts = items.chunks(4096);
        let list = self.help(Helper::List, parts.next().unwrap_or_default())?;
        for part in parts {
            self.help(Helper::Append, &[list, self.help(Helper::List, part)?])?;
        }
        Ok(list)
    }

    /// `value` for the script, which has passed these `arguments`.
    pub fn make(&self, value: Value, arguments: &[Handle]) -> Result<Handle> {
        let World { js, objects, .. } = &*self.world;
        let argument = |index| arguments.get(index).map_or(js.undefined(), |it| Ok(*it));
        match value {
            Value::Undefined | Value::Canvas(_) => js.undefined(),
            Value::Bool(flag) => js.boolean(flag),
            Value::Number(number) => js.number(number),
            Value::Text(text) => js.text(&text),
            Value::Argument(index) => argument(index),
            Value::List(items) => self.list(&self.make_all(items, arguments)?),
            Value::Record(Record(properties)) => {
                let mut parts = Vec::new();
                for (name, value) in properties {
                    parts.extend([js.text(&name)?, self.make(value, arguments)?]);
                }
                self.help(Helper::Record, &parts)
            }
            Value::Bytes(bytes) => {
                let buffer = self.help(Helper::Buffer, &[js.number(bytes.len() as f64)?])?;
                js.lend_bytes(buffer, &mut |room| room.copy_from_slice(&bytes));
                Ok(buffer)
            }
            Value::Paint(prototype, native) => match objects.find(|it| it.is_same_paint(&native)) {
                Some(object) => Ok(object),
                None => self.make(Value::Object(prototype, native), arguments),
            },
            Value::Object(prototype, native) => objects.add(*native, |number| {
                self.world.touched.borrow_mut().push(number);
                self.help(
                    Helper::Object,
                    &[argument(prototype)?, js.number(number as f64)?],
                )
            }),
        }
    }

    pub fn make_all(&self, items: Vec<Value>, arguments: &[Handle]) -> Result<Vec<Handle>> {
        let items = items.into_iter().map(|item| self.make(item, arguments));
        items.collect()
    }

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

/// Gives the realm that lends these `helpers` the list that `package/lib/realm/host.js` takes apart.
pub(crate) fn bind(world: &Rc<World>, helpers: Handle) -> Result<Handle> {
    let World { js, queue, key, .. } = &**world;
    let helpers = js.items(helpers).ok_or(Throw::Pending)??.into_iter();
    let realm = Rc::new(Realm {
        world: world.clone(),
        helpers: (helpers.map(|helper| Reference::weak(*js, helper))).collect::<Result<_>>()?,
    });
    world.first_realm.get_or_init(|| Rc::downgrade(&realm));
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
    realm.list(&parts)
}

/// A page's realm, for a session to run.
pub(crate) struct PageEngine {
    realm: Rc<Realm>,
    _helpers: Vec<Reference>,
}

impl PageEngine {
    /// That of the first realm that was bound to `world`.
    pub fn new(world: &World) -> Result<Self> {
        let realm = world.first_realm.get().and_then(Weak::upgrade);
        let realm = realm.ok_or(Throw::Pending)?;
        let helpers = realm.helpers.iter().filter_map(Reference::get);
        let helpers = helpers.map(|helper| Reference::strong(world.js, helper));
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
