//! How a packet comes out of one stage of a hook, remembered across the journeys of one query.

use std::rc::Rc;

use foldhash::HashMap;

use super::chains::{Decision, Note};
use super::choices::Doubt;
use super::packet::Packet;

#[derive(Clone)]
pub struct Passage<'a> {
    pub decision: Decision<'a>,
    pub packet: Packet,
    pub notes: Vec<Note>,
}

/// The different ways in which a packet can come out of a stage, and the doubt between them.
pub struct Passages<'a> {
    pub distinct: Vec<Passage<'a>>,
    pub doubt: Option<Doubt>,
}

/// Stages already worked out, by the choices that led to them and their number along the way.
pub type KnownStages<'a> = HashMap<(Vec<usize>, usize), Rc<Passages<'a>>>;
