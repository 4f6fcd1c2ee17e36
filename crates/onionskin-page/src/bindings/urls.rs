//! URLs and query strings for the shim.

use url::{Url, form_urlencoded, quirks};

use super::call::{Answer, Call, Function};
use crate::script::Value;

fn resolve(call: &Call<'_>) -> Answer {
    let base = call
        .optional_text(1)?
        .and_then(|base| Url::parse(&base).ok());
    let url = call.with_text(0, |reference| {
        Url::options().base_url(base.as_ref()).parse(reference)
    })?;
    call.reply(url.ok().map(String::from))
}

fn part(call: &Call<'_>) -> Answer {
    let Ok(url) = call.with_text(0, Url::parse)? else {
        return call.reply("");
    };
    let read = match call.text(1)?.as_str() {
        "origin" => return call.reply(quirks::origin(&url)),
        "protocol" => quirks::protocol,
        "username" => quirks::username,
        "password" => quirks::password,
        "host" => quirks::host,
        "hostname" => quirks::hostname,
        "port" => quirks::port,
        "pathname" => quirks::pathname,
        "search" => quirks::search,
        _ => quirks::hash,
    };
    call.reply(read(&url))
}

fn with_part(call: &Call<'_>) -> Answer {
    let Ok(mut url) = call.with_text(0, Url::parse)? else {
        return Ok(Value::Argument(0));
    };
    let value = call.text(2)?;
    // As in a browser, a value that the part cannot take changes nothing.
    match call.text(1)?.as_str() {
        "protocol" => quirks::set_protocol(&mut url, &value).unwrap_or(()),
        "username" => quirks::set_username(&mut url, &value).unwrap_or(()),
        "password" => quirks::set_password(&mut url, &value).unwrap_or(()),
        "host" => quirks::set_host(&mut url, &value).unwrap_or(()),
        "hostname" => quirks::set_hostname(&mut url, &value).unwrap_or(()),
        "port" => quirks::set_port(&mut url, &value).unwrap_or(()),
        "pathname" => quirks::set_pathname(&mut url, &value),
        "search" => quirks::set_search(&mut url, &value),
        "hash" => quirks::set_hash(&mut url, &value),
        _ => {}
    }
    call.reply(url.as_str())
}

pub(super) const FUNCTIONS: &[Function] = &[
    ("resolveUrl", 1, resolve),
    ("urlPart", 2, part),
    ("withUrlPart", 3, with_part),
    ("parseQuery", 1, |call| {
        call.reply(
            form_urlencoded::parse(call.text(0)?.as_bytes())
                .into_owned()
                .collect::<Vec<_>>(),
        )
    }),
    ("writeQuery", 1, |call| {
        let pairs = call
            .get::<Vec<Vec<String>>>(0)?
            .into_iter()
            .filter_map(|pair| Some((pair.first()?.clone(), pair.get(1)?.clone())));
        call.reply(
            form_urlencoded::Serializer::new(String::new())
                .extend_pairs(pairs)
                .finish(),
        )
    }),
];
