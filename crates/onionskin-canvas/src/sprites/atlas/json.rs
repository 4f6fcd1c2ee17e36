//! JSON whose objects keep their order, as an atlas's frames must. `serde_json::Value` sorts them.

use std::fmt;

use serde_core::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::Error;

#[derive(Debug)]
pub(super) enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        serde_json::from_str(text).map_err(|cause| Error::Sheet(NotJson(cause).into()))
    }

    /// A member of an object, or null.
    pub fn get(&self, key: &str) -> &Self {
        let member = self.members().find(|(name, _)| *name == Some(key));
        member.map_or(&Self::Null, |(_, value)| value)
    }

    /// What an object or an array holds, with its key if it has one.
    pub fn members(&self) -> impl Iterator<Item = (Option<&str>, &Self)> {
        let (named, listed): (&[_], &[_]) = match self {
            Self::Object(named) => (named, &[]),
            Self::Array(listed) => (&[], listed),
            _ => (&[], &[]),
        };
        let named = named.iter().map(|(key, value)| (Some(key.as_str()), value));
        named.chain(listed.iter().map(|value| (None, value)))
    }

    pub fn values(&self) -> impl Iterator<Item = &Self> {
        self.members().map(|(_, value)| value)
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Exporters write some numbers as text.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => self.text()?.parse().ok().filter(|it: &f64| it.is_finite()),
        }
    }

    pub fn whole(&self) -> Option<u32> {
        let number = self.number()?;
        (f64::from(number as u32) == number).then_some(number as u32)
    }

    /// The members with these keys, if `read` accepts them all.
    pub fn each<T, const N: usize>(
        &self,
        keys: [&str; N],
        read: fn(&Self) -> Option<T>,
    ) -> Option<[T; N]> {
        let found: Option<Vec<_>> = keys.iter().map(|key| read(self.get(key))).collect();
        found?.try_into().ok()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("it is not JSON ({0}); export the atlas as JSON, as a hash or an array")]
struct NotJson(#[source] serde_json::Error);

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(Json::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<Json, A::Error> {
        let values = std::iter::from_fn(|| values.next_element().transpose());
        values.collect::<Result<_, _>>().map(Json::Array)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Json, A::Error> {
        let members = std::iter::from_fn(|| members.next_entry().transpose());
        members.collect::<Result<_, _>>().map(Json::Object)
    }
}
