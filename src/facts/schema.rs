//! How a kind of fact is declared. One `facts!` entry gives the struct that parsers fill in, the
//! schema that rules are checked against, and its section of the generated reference.

use std::any::Any;
use std::fmt::Debug;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Commons, Type, Value};

/// What a fact describes, which decides how copies of it and its coverage are matched up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Home {
    /// One machine's state.
    Node,
    /// The cluster or a model of charms, whichever machine the command ran on.
    Cluster,
}

#[derive(Debug)]
pub struct Schema {
    pub name: &'static str,
    pub doc: &'static str,
    pub home: Home,
    /// The command that shows every fact of this kind. Without one, absence proves nothing.
    pub collect: Option<&'static str>,
    /// The fields that identify the thing described, the most selective first. Copies with one key
    /// are merged, or told apart as before and after. Empty if every fact stands alone.
    pub key: &'static [&'static str],
    pub fields: &'static [Field],
    /// For a kind that Rust code declares: a fact for a declaration to fill.
    pub blank: Option<fn() -> Box<dyn Body>>,
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub doc: &'static str,
    pub field_type: fn() -> Type,
}

/// The typed part of a fact.
pub trait Body: Any + Debug + Send + Sync {
    fn kind(&self) -> &str;

    /// `None` if the kind has no such field.
    fn field(&self, name: &str) -> Option<Value>;

    /// `None` for a signal.
    fn schema(&self) -> Option<&'static Schema> {
        None
    }

    /// Says whether the kind has such a field, and it can hold the value.
    fn set(&mut self, _name: &str, _value: Value) -> bool {
        false
    }

    fn boxed(&self) -> Box<dyn Body>;

    /// Lets fields hold the equal values that other facts hold.
    fn share(&mut self, _commons: &mut Commons) {}

    /// Fills unknown fields from another fact of the same kind, and names those it filled.
    fn fill_from(&mut self, _other: &dyn Body) -> Vec<&'static str> {
        Vec::new()
    }
}

/// A kind of fact that Rust code declares, as opposed to a signal.
pub trait Kind: Body + Clone {
    const SCHEMA: &'static Schema;
}

macro_rules! facts {
    (@collect) => { None };
    (@collect $command:literal) => { Some($command) };
    ($(
        $(#[doc = $doc:literal])+
        $rust:ident = $name:literal on $home:ident $(, key($($key:ident),+))? $(, collect $collect:literal)? {
            $($(#[doc = $field_doc:literal])* $field:ident: $field_type:ty,)+
        }
    )*) => {
        pub const SCHEMAS: &[&$crate::facts::Schema] = &[$(<$rust as $crate::facts::Kind>::SCHEMA),*];
        $(
            $(#[doc = $doc])+
            #[derive(Debug, Clone, Default, PartialEq)]
            pub struct $rust {
                $($(#[doc = $field_doc])* pub $field: $field_type,)+
            }

            impl $crate::facts::Kind for $rust {
                const SCHEMA: &'static $crate::facts::Schema = &$crate::facts::Schema {
                    name: $name,
                    doc: concat!($($doc),+),
                    home: $crate::facts::Home::$home,
                    collect: $crate::facts::facts!(@collect $($collect)?),
                    key: &[$($(stringify!($key)),+)?],
                    fields: &[$($crate::facts::Field {
                        name: stringify!($field),
                        doc: concat!($($field_doc),*),
                        field_type: <$field_type as $crate::facts::FieldType>::field_type,
                    }),+],
                    blank: Some(|| Box::new(Self::default())),
                };
            }

            impl $crate::facts::Body for $rust {
                fn kind(&self) -> &str {
                    $name
                }

                fn field(&self, name: &str) -> Option<$crate::facts::Value> {
                    match name {
                        $(stringify!($field) => Some($crate::facts::FieldType::value(&self.$field)),)+
                        _ => None,
                    }
                }

                fn schema(&self) -> Option<&'static $crate::facts::Schema> {
                    Some(<Self as $crate::facts::Kind>::SCHEMA)
                }

                fn set(&mut self, name: &str, value: $crate::facts::Value) -> bool {
                    match name {
                        $(stringify!($field) => $crate::facts::FieldType::set(&mut self.$field, value),)+
                        _ => false,
                    }
                }

                fn boxed(&self) -> Box<dyn $crate::facts::Body> {
                    Box::new(self.clone())
                }

                fn share(&mut self, commons: &mut $crate::facts::Commons) {
                    $($crate::facts::FieldType::share(&mut self.$field, commons);)+
                }

                fn fill_from(&mut self, other: &dyn $crate::facts::Body) -> Vec<&'static str> {
                    let mut filled = Vec::new();
                    if let Some(other) = (other as &dyn std::any::Any).downcast_ref::<Self>() {
                        $(if $crate::facts::FieldType::fill_from(&mut self.$field, &other.$field) {
                            filled.push(stringify!($field));
                        })+
                    }
                    filled
                }
            }
        )*
    };
}

pub(crate) use facts;
