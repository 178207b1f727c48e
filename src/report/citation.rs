//! Says which object and field a cited line of YAML, JSON or a description belongs to.

use std::collections::HashMap;

use arcstr::ArcStr;

use super::model::{Evidence, Neighbour};
use super::{redact, words};
use crate::diagnose;
use crate::facts::kinds::kubernetes::Event;
use crate::facts::{Fact, Span, Store};

/// In characters.
const LONGEST_MEANING: usize = 300;
/// Lists inside an object, each with the field of a fact that tells its item.
const ITEMS: [(&str, &str); 3] =
    [("conditions", "condition"), ("containers", "container"), ("ports", "port")];

/// A fact that stands on a line, and the field if it is only that.
struct Claim<'a> {
    span: &'a Span,
    fact: &'a Fact,
    field: Option<&'static str>,
}

pub struct Citations<'a> {
    store: &'a Store,
    by_line: HashMap<u32, Vec<Claim<'a>>, foldhash::fast::RandomState>,
}

impl<'a> Citations<'a> {
    pub fn new<'e>(store: &'a Store, cited: impl Iterator<Item = &'e diagnose::Evidence>) -> Self {
        let keyed = cited.filter(|own| key_of(&own.span.text).is_some());
        let mut by_line: HashMap<_, Vec<_>, _> =
            keyed.map(|own| (own.span.line, Vec::new())).collect();
        let is_wanted = !by_line.is_empty();
        for fact in store.all().take_while(|_| is_wanted).filter(|own| own.body.schema().is_some())
        {
            let fields = fact.field_spans.iter().map(|(field, span)| (Some(*field), span));
            for (field, span) in fields.chain([(None, &fact.span)]) {
                if let Some(claims) = by_line.get_mut(&span.line) {
                    claims.push(Claim { span, fact, field });
                }
            }
        }
        Self { store, by_line }
    }

    /// Adds what makes a line speak for itself.
    pub fn explained(&self, span: &Span, evidence: Evidence) -> Evidence {
        let header =
            span.header().map(|own| Neighbour { line: own.line, text: own.text.to_string() });
        let Some(((object, claim), key)) = self.claim(span).zip(key_of(&span.text)) else {
            return Evidence { header, ..evidence };
        };
        let meaning = meaning(claim).map(|own| redact::line(&redact::Cited::new(span).part(&own)));
        Evidence {
            object: Some(object),
            field: Some(place(claim.fact, key)),
            meaning: meaning.map(|own| words::abridged(&own, LONGEST_MEANING)),
            ..evidence
        }
    }

    fn claim(&self, span: &Span) -> Option<(String, &Claim<'a>)> {
        let claims = self.by_line.get(&span.line)?.iter();
        let claims = claims.filter(|own| own.span.path == span.path && own.span.text == span.text);
        let named: Vec<_> =
            claims.filter_map(|own| Some((self.store.object_of(own.fact)?, own))).collect();
        // In a list on one line, many objects have the same words at the same place.
        let same = named.iter().find(|(_, own)| ArcStr::ptr_eq(&own.span.text, &span.text));
        let object =
            &same.or(named.first().filter(|first| named.iter().all(|own| own.0 == first.0)))?.0;
        let own = named.iter().filter(|own| own.0 == *object);
        own.min_by_key(|(_, own)| item(own.fact).is_none()).cloned()
    }
}

/// The key of `"key": value`, `- key: value` or `Some Key:  value`.
fn key_of(text: &str) -> Option<&str> {
    let (key, rest) = text.trim_start_matches(['-', ' ']).split_once(':')?;
    let name = key.trim_matches('"');
    let is_name = !name.contains("  ")
        && name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "-_./ ".contains(c));
    (is_name && (name != key || rest.is_empty() || rest.starts_with([' ', '\t']))).then_some(name)
}

fn item(fact: &Fact) -> Option<String> {
    if let Some(event) = fact.get::<Event>() {
        return Some(format!("events[{}]", event.reason));
    }
    let mut lists = ITEMS.iter().map(|(list, field)| (list, fact.field(field)));
    lists.find(|(_, name)| name.is_known()).map(|(list, name)| format!("{list}[{name}]"))
}

fn place(fact: &Fact, key: &str) -> String {
    item(fact).map_or_else(|| key.to_owned(), |item| format!("{item}.{key}"))
}

fn meaning(claim: &Claim) -> Option<String> {
    let text =
        |field| claim.fact.field(field).as_text().filter(|own| !own.is_empty()).map(str::to_owned);
    if let Some((condition, status)) = text("condition").zip(text("status")) {
        let reason = text("reason").map(|own| format!(" ({own})")).unwrap_or_default();
        let message = text("message").filter(|_| claim.field != Some("message"));
        return Some(format!(
            "{condition} is {status}{reason}{}",
            message.map(|own| format!(": {own}")).unwrap_or_default()
        ));
    }
    // The line only opens a list, a map or a block of text.
    let opens = claim.span.text.trim_end_matches(['-', '+']).ends_with([':', '[', '{', '|', '>']);
    let field = claim
        .field
        .or(key_of(&claim.span.text).filter(|key| *key == "message"))
        .filter(|_| opens)?;
    let value = redact::value(field, &claim.fact.field(field))?;
    Some(format!("{} is {value}", field.replace('_', " "))).filter(|_| !value.is_empty())
}

impl Evidence {
    /// As in "node/elm-2, conditions[Ready].status: Ready is False".
    pub(crate) fn context(&self) -> Option<String> {
        let place = format!("{}, {}", self.object.as_ref()?, self.field.as_ref()?);
        Some(self.meaning.as_ref().map_or(place.clone(), |own| format!("{place}: {own}")))
    }
}
