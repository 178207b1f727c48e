//! Keeps secrets out of declared facts, also those that only a record's structure gives away.

use std::sync::Arc;

use foldhash::HashMap;

use crate::facts::{Span, Value};
use crate::parse::Line;
use crate::parse::document::Node;
use crate::secrets;

/// The secrets in a record that no word on their own line marks: a cell under its heading, or a
/// `value` beside its `name`. By the address of the line, as one number may stand for many.
#[derive(Default)]
pub struct Unmarked<'n>(HashMap<*const u8, Vec<&'n str>>);

impl<'n> Unmarked<'n> {
    pub fn within(top: &'n Node, cells: Option<&'n Node>) -> Self {
        let mut found = Self::default();
        for row in [top].into_iter().chain(cells) {
            let own = row.entries().iter().filter(|(_, own)| own.line == row.line);
            own.for_each(|(heading, cell)| found.note(heading, cell));
            found.note_pairs(row);
        }
        found
    }

    fn note_pairs(&mut self, node: &'n Node) {
        let under = |key: &str| {
            node.entries().iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|own| &own.1)
        };
        if let Some(value) = under("value")
            && let Some(name) = under("name").or_else(|| under("key")).and_then(Node::text)
        {
            self.note(name, value);
        }
        node.children().for_each(|child| self.note_pairs(child));
    }

    fn note(&mut self, name: &str, node: &'n Node) {
        let line = node.line.text;
        let is_marked = |text| secrets::find(line).into_iter().any(|own| line[own].contains(text));
        if let Some(text) =
            node.text().filter(|text| secrets::is_setting(name, text) && !is_marked(*text))
        {
            self.0.entry(node.line.text.as_ptr()).or_default().push(text);
        }
    }

    fn on(&self, line: Line) -> &[&'n str] {
        self.0.get(&line.text.as_ptr()).map_or(&[], Vec::as_slice)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn holds(&self, node: &Node) -> bool {
        node.text().is_some_and(|text| self.on(node.line).contains(&text))
    }

    pub fn remove_from(&self, span: &mut Span, line: Line) {
        for secret in self.on(line) {
            span.text = span.text.replace(secret, secrets::REDACTED).into();
        }
    }
}

/// A fact holds its values apart from the key and the line that would give a secret away.
pub fn without_secrets(value: Value, key: &str, line: &str) -> Value {
    match value {
        Value::Text(text) if secrets::is_setting(key, &text) => Value::Unknown,
        Value::Text(text) => {
            Value::text(secrets::without_those_of(line, &secrets::find(line), &text))
        }
        Value::List(items) if matches!(items.first(), Some(Value::Text(_))) => {
            let found = secrets::find(line);
            let texts = items
                .iter()
                .filter_map(Value::as_text)
                .map(|text| secrets::without_secret(key, text));
            Value::List(
                texts
                    .map(|text| Value::text(secrets::without_those_of(line, &found, &text)))
                    .collect(),
            )
        }
        Value::Map(map) => {
            // `kubectl apply` leaves a copy of the whole manifest among the annotations.
            let kept = map.iter().filter(|(key, _)| !key.ends_with("/last-applied-configuration"));
            Value::Map(Arc::new(
                kept.map(|(key, own)| (key.clone(), secrets::without_secret(key, own))).collect(),
            ))
        }
        other => other,
    }
}
