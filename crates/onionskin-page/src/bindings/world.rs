//! The page's settings, its timers and its random numbers.

use onionskin::TimerId;
use onionskin::internal::Timers;

use super::call::{Answer, Call, Function};
use crate::script::{Record, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    ("settings", 0, settings),
    ("allows", 1, |call| {
        call.reply(call.with_text(0, |kind| call.host.page.accepts(kind))?)
    }),
    ("now", 0, |call| {
        Ok(Value::Number(call.host.timers.borrow().now()))
    }),
    ("setTimer", 3, |call| {
        let (handle, delay) = (call.get(0)?, call.number(1)?);
        let set = if call.truthy(2) {
            Timers::set_interval
        } else {
            Timers::set_timeout
        };
        Ok(Value::Number(
            set(&mut call.host.timers.borrow_mut(), delay, handle).0 as f64,
        ))
    }),
    ("clearTimer", 1, |call| {
        let id = TimerId(call.number(0)? as u64);
        call.host.timers.borrow_mut().clear(id);
        Ok(Value::Undefined)
    }),
    ("spareRandom", 0, |call| {
        Ok(Value::Number(
            call.host.spare_random.borrow_mut().next_f64(),
        ))
    }),
];

fn settings(call: &Call<'_>) -> Answer {
    let page = &call.host.page;
    call.reply(
        Record::default()
            .with("url", call.host.root.page_url().as_str())
            .with("encoding", call.host.encoding.name())
            .with("width", page.window.0)
            .with("height", page.window.1)
            .with("pixelRatio", page.pixel_ratio)
            .with("touch", call.host.document.window().touch)
            .with("selector", page.selector.as_deref())
            .with("stack", page.stack)
            .with(
                "canvasSize",
                page.canvas_size.map(|(width, height)| vec![width, height]),
            ),
    )
}
