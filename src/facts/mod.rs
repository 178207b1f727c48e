//! The vocabulary that every stage shares: typed facts, where each was seen, and what was collected.

mod address;
mod commons;
mod coverage;
pub mod declared;
mod excerpt;
mod fact;
pub mod kinds;
pub mod notations;
mod object;
pub mod products;
pub mod ruleset;
mod schema;
mod shared;
mod signal;
mod standing;
mod store;
mod time;
mod value;
mod version;

pub use address::{Address, Cidr};
pub use commons::Commons;
pub use coverage::{ArtifactRecord, Completeness, Coverage, FileRecord, NOT_UNDERSTOOD, Problem};
pub use declared::Schemas;
pub use excerpt::{Excerpt, Header};
pub use fact::{Fact, SCOPE_FIELDS, Scope, Span};
pub use object::object_parts;
pub use products::{ProductSpec, Products};
pub(crate) use schema::facts;
pub use schema::{Body, Field, Home, Kind, Schema};
pub use shared::Shared;
pub use signal::{Signal, SignalFact, SignalPattern, Statement};
pub use standing::Standing;
pub use store::Store;
pub use time::{Moment, Seen};
pub use value::{FieldType, Labels, Opaque, Type, Value, kept};
pub use version::Version;
