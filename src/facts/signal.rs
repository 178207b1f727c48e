//! Signals: kinds of fact that rule files declare, each made from a message wherever it appears.

use std::sync::Arc;

use arcstr::ArcStr;

use super::{Body, Commons, Type, Value};

#[derive(Debug, Default)]
pub struct Signal {
    pub id: String,
    pub patterns: Vec<SignalPattern>,
    /// Named groups and their types. A group called `node`, `unit`, `namespace`, `pod` or
    /// `container` is not listed: it sets the fact's scope.
    pub fields: Vec<(String, Type)>,
    /// The message states a setting or an outcome that holds until its program restarts, so age
    /// alone does not put it in the past.
    pub lasting: bool,
    /// Signals that show recovery when they come later from the same source.
    pub cleared_by: Vec<String>,
    /// Broader signals, which yield on a line that this one matches.
    pub refines: Vec<String>,
    /// A pattern could not be checked against its program.
    pub unchecked: bool,
    /// Lines of different times stay different facts.
    pub unfolded: bool,
}

#[derive(Debug)]
pub struct SignalPattern {
    /// Matched against the message with escaped quotes undone and runs of blanks made one space.
    pub regex: String,
    /// Every match contains one of these, ASCII case aside. None holds a character that JSON or
    /// klog would escape, so they can be sought in raw bytes.
    pub literals: Vec<String>,
    /// Every match also contains one text from each of these lists. All literals are in lower case.
    pub further_literals: Vec<Vec<String>>,
}

impl Signal {
    /// The groups that set a fact's scope.
    pub const SCOPE_GROUPS: &[&str] = &["node", "unit", "namespace", "pod", "container"];
}

#[derive(Debug, Clone)]
pub struct SignalFact {
    pub signal: Arc<Signal>,
    /// One for each of the signal's fields; unknown where the pattern has no such group.
    pub values: Vec<Value>,
    /// Where it was logged or printed. An object's message stands in that object's own fact.
    pub line: Option<Statement>,
}

/// What the last line that a signal matched says, without headers.
#[derive(Debug, Clone)]
pub struct Statement {
    pub text: ArcStr,
    pub is_error: bool,
    pub is_fatal: bool,
    /// The pod whose own log holds the line, whichever pod the line speaks of.
    pub logged_by_pod: Option<ArcStr>,
}

impl Body for SignalFact {
    fn kind(&self) -> &str {
        &self.signal.id
    }

    fn field(&self, name: &str) -> Option<Value> {
        let index = self.signal.fields.iter().position(|(field, _)| field == name)?;
        self.values.get(index).cloned()
    }

    fn boxed(&self) -> Box<dyn Body> {
        Box::new(self.clone())
    }

    fn share(&mut self, commons: &mut Commons) {
        for value in &mut self.values {
            if let Value::Text(text) = value {
                commons.texts.share(text);
            }
        }
        self.line.iter_mut().for_each(|line| commons.texts.share(&mut line.text));
    }
}
