//! The values that rules see in a fact's fields, and their types.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use arcstr::ArcStr;
use jiff::Timestamp;

use super::{Address, Cidr, Commons, Version};

/// Labels, annotations, flags: any map from text to text. It is a sorted vector, which takes a
/// fraction of a tree's room. Each insertion moves its entries, so collect one and do not grow it.
pub type Labels = litemap::LiteMap<String, String>;

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    /// The evidence does not say.
    Unknown,
    Bool(bool),
    Int(i64),
    Text(ArcStr),
    Address(Address),
    Cidr(Cidr),
    Version(Version),
    Time(Timestamp),
    List(Arc<[Value]>),
    Map(Arc<Labels>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Type {
    Bool,
    Int,
    Text,
    Address,
    Cidr,
    Version,
    Time,
    List(Box<Type>),
    Map,
    /// For Rust code alone; rules cannot name the field.
    Opaque,
}

impl Value {
    pub fn text(text: impl AsRef<str>) -> Self {
        Self::Text(text.as_ref().into())
    }

    pub fn is_known(&self) -> bool {
        *self != Self::Unknown
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Reads text as a scalar type; `Unknown` if it is not of that type.
    pub fn parse(text: &str, as_type: &Type) -> Self {
        match as_type {
            Type::Bool => text.to_ascii_lowercase().parse::<bool>().ok().value(),
            Type::Int => text.parse::<i64>().ok().value(),
            Type::Text => Self::text(text),
            Type::Address => Address::parse(text).value(),
            Type::Cidr => Cidr::parse(text).value(),
            Type::Version => Version::parse(text).value(),
            Type::Time => text.parse::<Timestamp>().ok().value(),
            Type::List(_) | Type::Map | Type::Opaque => Self::Unknown,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("unknown"),
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
            Self::Address(value) => value.fmt(f),
            Self::Cidr(value) => value.fmt(f),
            Self::Version(value) => value.fmt(f),
            Self::Time(value) => value.fmt(f),
            Self::List(items) => {
                f.write_str(&items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Map(map) => f.write_str(
                &map.iter().map(|(k, v)| format!("{k}={v}")).collect::<Vec<_>>().join(","),
            ),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Text => "string",
            Self::Address => "address",
            Self::Cidr => "cidr",
            Self::Version => "version",
            Self::Time => "time",
            Self::List(item) => return write!(f, "list of {item}"),
            Self::Map => "map",
            Self::Opaque => "opaque",
        })
    }
}

/// A Rust type that a fact's field may have. `Option::None` is unknown to rules; what is known to
/// be absent is an empty string, list or map.
pub trait FieldType: Sized {
    fn field_type() -> Type;

    fn value(&self) -> Value;

    fn of(_value: Value) -> Option<Self> {
        None
    }

    /// Says whether the value is one of this type.
    fn set(&mut self, value: Value) -> bool {
        Self::of(value).map(|own| *self = own).is_some()
    }

    /// Takes `other`'s value if this one is unknown, and says whether it did.
    fn fill_from(&mut self, _other: &Self) -> bool {
        false
    }

    /// As in `Body`.
    fn share(&mut self, _commons: &mut Commons) {}
}

macro_rules! scalar_fields {
    ($($rust:ty => $variant:ident, $convert:expr, $back:expr $(, among $common:ident)?;)*) => {$(
        impl FieldType for $rust {
            fn field_type() -> Type {
                Type::$variant
            }

            fn value(&self) -> Value {
                let convert: fn(&Self) -> _ = $convert;
                Value::$variant(convert(self))
            }

            fn of(value: Value) -> Option<Self> {
                if let Value::$variant(own) = value { $back(own) } else { None }
            }

            $(fn share(&mut self, commons: &mut Commons) {
                commons.$common.share(self);
            })?
        }
    )*};
}

scalar_fields! {
    bool => Bool, |value| *value, Some;
    i64 => Int, |value| *value, Some;
    u8 => Int, |value| i64::from(*value), narrowed;
    u16 => Int, |value| i64::from(*value), narrowed;
    u32 => Int, |value| i64::from(*value), narrowed;
    u64 => Int, |value| i64::try_from(*value).unwrap_or(i64::MAX), narrowed;
    String => Text, |value| ArcStr::from(value.as_str()), |text: ArcStr| Some(text.to_string());
    ArcStr => Text, ArcStr::clone, Some, among texts;
    &'static str => Text, |value| ArcStr::from(*value), |text: ArcStr| Some(kept(&text));
    Address => Address, |value| *value, Some;
    Cidr => Cidr, |value| *value, Some;
    Version => Version, |value| *value, Some;
    Timestamp => Time, |value| *value, Some;
    Arc<Labels> => Map, Arc::clone, Some, among labels;
    Labels => Map, |value| Arc::new(value.clone()), |map| Some(Arc::unwrap_or_clone(map));
}

/// A name from a rule file, kept for as long as the program runs. Loading it again costs nothing more.
pub fn kept(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut all = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let own = all.get(text).copied().unwrap_or_else(|| text.to_owned().leak());
    all.insert(own);
    own
}

fn narrowed<T: TryFrom<i64>>(number: i64) -> Option<T> {
    number.try_into().ok()
}

impl<T: FieldType + Clone> FieldType for Option<T> {
    fn field_type() -> Type {
        T::field_type()
    }

    fn value(&self) -> Value {
        self.as_ref().map_or(Value::Unknown, T::value)
    }

    fn of(value: Value) -> Option<Self> {
        Some(T::of(value))
    }

    fn fill_from(&mut self, other: &Self) -> bool {
        let fills = self.is_none() && other.is_some();
        if fills {
            self.clone_from(other);
        }
        fills
    }

    fn share(&mut self, commons: &mut Commons) {
        self.iter_mut().for_each(|own| own.share(commons));
    }
}

impl<T: FieldType> FieldType for Vec<T> {
    fn field_type() -> Type {
        Type::List(Box::new(T::field_type()))
    }

    fn value(&self) -> Value {
        Value::List(self.iter().map(T::value).collect())
    }

    fn of(value: Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        items.iter().cloned().map(T::of).collect()
    }
}

/// Carries a structure that only Rust code reads, such as a firewall's ruleset.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Opaque<T>(pub T);

impl<T> FieldType for Opaque<T> {
    fn field_type() -> Type {
        Type::Opaque
    }

    fn value(&self) -> Value {
        Value::Unknown
    }
}
