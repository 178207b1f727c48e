//! Events, as objects and as the rows of every table that kubectl has printed them in.
//!
//! All of those tables have the event's type, and then its reason. What stands around the two tells
//! which table it is, so a row needs no header:
//!
//! ```text
//!                                   Warning Failed  2m (x4 over 9m)  kubelet, n1  MESSAGE   describe
//! [NAMESPACE] 2m                    Warning Failed  pod/web                       MESSAGE   get, events
//! 9m 2m 4 {kubelet n1}              Warning Failed                                MESSAGE   describe, old
//! [NAMESPACE] 2m 9m 4 web Pod       Warning Failed  kubelet, n1                   MESSAGE   get, old
//! ```

use arcstr::ArcStr;

use super::request::kind_named;
use super::values::{self, age, is_age};
use crate::facts::kinds::kubernetes::Event;
use crate::facts::{Moment, Scope, Seen};
use crate::parse::document::is_omission;
use crate::parse::{Line, Sink};

/// The type stands within this many words of the start of a row.
const WORDS_BEFORE_TYPE: usize = 12;

#[derive(Default)]
pub struct Row<'a> {
    pub warning: bool,
    pub reason: &'a str,
    pub message: &'a str,
    pub namespace: Option<&'a str>,
    /// Kind and name.
    pub object: Option<(&'a str, &'a str)>,
    pub field_path: Option<&'a str>,
    pub component: Option<&'a str>,
    pub host: Option<&'a str>,
    pub seen: Seen,
}

/// What the rows of a table are about, where they do not say.
pub struct Context<'a> {
    pub object: Option<(&'a str, &'a str)>,
    pub scope: Scope,
}

pub fn on_one_line(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn is_event_row(text: &str) -> bool {
    Row::parse(text).is_some()
}

/// Reads the row that opens `lines` and the lines that its message runs over, and counts them.
pub fn read_row(lines: &[Line], context: &Context, sink: &mut Sink) -> usize {
    let Some(row) = lines.first().and_then(|line| Row::parse(line.text)) else { return 0 };
    let length = row_length(lines);
    let parts = lines[1..length].iter().map(|line| line.text.trim());
    let message = [row.message].into_iter().chain(parts).collect::<Vec<_>>().join(" ");
    row.add(lines[0], &message, context, sink);
    sink.skip(&lines[1..length]);
    length
}

/// How many lines the row that opens `lines` takes.
pub fn row_length(lines: &[Line]) -> usize {
    1 + lines[1..].iter().take_while(|line| continues_message(line.text)).count()
}

fn continues_message(line: &str) -> bool {
    let text = line.trim();
    let is_sentence = text.starts_with(char::is_uppercase)
        && text.ends_with([':', '.', '?', '!'])
        && !text.contains(": ")
        || ["I ", "I'", "We ", "My ", "Our "].iter().any(|start| text.starts_with(start));
    let is_other_output = text.starts_with(['$', '#'])
        || text.starts_with("Name:")
        || text.starts_with("kubectl ")
        || is_header(text)
        || values::is_objects_header(text);
    !(text.is_empty()
        || is_sentence
        || is_other_output
        || is_omission(text)
        || Row::parse(line).is_some())
}

pub fn is_header(text: &str) -> bool {
    let has = |word: &str| {
        text.split_whitespace().take(WORDS_BEFORE_TYPE).any(|own| own.eq_ignore_ascii_case(word))
    };
    let opens = ["Type", "LAST", "NAMESPACE", "FirstSeen", "FIRSTSEEN"]
        .iter()
        .any(|word| text.trim_start().starts_with(word));
    opens && has("reason") && has("message") && !has("status")
}

/// Takes the next word off the front.
fn word<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_start();
    let (word, after) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    *rest = after;
    word
}

fn word_if<'a>(rest: &mut &'a str, fits: impl Fn(&str) -> bool) -> Option<&'a str> {
    let mut after = *rest;
    let next = Some(word(&mut after)).filter(|next| fits(next))?;
    *rest = after;
    Some(next)
}

fn ago(text: &str) -> Option<Moment> {
    age(text).map(Moment::Ago)
}

impl<'a> Row<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut rest = text;
        let position = text
            .split_whitespace()
            .take(WORDS_BEFORE_TYPE)
            .position(|word| matches!(word, "Normal" | "Warning"))?;
        let before: Vec<&str> = (0..position).map(|_| word(&mut rest)).collect();
        let warning = word(&mut rest) == "Warning";
        let reason = word_if(&mut rest, |word| {
            word.starts_with(char::is_alphabetic) && !word.ends_with(':')
        })?;
        let mut row = Self { warning, reason, ..Self::default() };
        match before.as_slice() {
            [] => {
                row.take_times(&mut rest)?;
                row.take_source(&mut rest);
            }
            [first, after @ ..] if !is_age(first) => {
                row.namespace = Some(*first).filter(|name| values::is_name(name));
                row.namespace?;
                row.take_listed(after, &mut rest)?;
            }
            all => row.take_listed(all, &mut rest)?,
        }
        row.message = rest.trim();
        Some(row)
    }

    /// `2m`, or `2m (x4 over 9m)`.
    fn take_times(&mut self, rest: &mut &str) -> Option<()> {
        self.seen = Seen::once(ago(word_if(rest, is_age)?));
        if let Some(count) = word_if(rest, |word| word.starts_with("(x")) {
            self.seen.count = count[2..].parse().unwrap_or(1);
            word(rest);
            self.seen.first = ago(word(rest).trim_end_matches(')'));
        }
        Some(())
    }

    /// `kubelet`, `kubelet, n1` or `{kubelet n1}`. The cell may be empty, and a message's first word
    /// is seldom in lower case and never followed by a gap.
    fn take_source(&mut self, rest: &mut &'a str) {
        let mut after = *rest;
        let first = word(&mut after);
        let is_aligned = rest.starts_with("  ") || rest.starts_with('\t');
        let is_cell = if is_aligned {
            after.is_empty() || after.starts_with("  ") || after.starts_with('\t')
        } else {
            first.starts_with(char::is_lowercase)
        };
        let has_host = (first.ends_with(',') && first.starts_with(char::is_lowercase))
            || first.starts_with('{');
        if first.is_empty() || !(is_cell || has_host) {
            return;
        }
        self.component = Some(first.trim_matches(['{', '}', ',']));
        if has_host && !first.ends_with('}') {
            // Newer versions print a controller's instance here, which is no node.
            let is_on_node = matches!(self.component, Some("kubelet" | "kube-proxy"));
            self.host = Some(word(&mut after).trim_end_matches('}'))
                .filter(|host| is_on_node && !host.is_empty());
        }
        *rest = after;
    }

    /// The forms whose times stand `before` the type.
    fn take_listed(&mut self, before: &[&'a str], rest: &mut &'a str) -> Option<()> {
        let is_path = |word: &str| word.starts_with("spec.");
        if let [a, b, count, others @ ..] = before
            && is_age(a)
            && is_age(b)
        {
            let (last, first) = if age(a) <= age(b) { (a, b) } else { (b, a) };
            self.seen =
                Seen { count: count.parse().ok()?, first: ago(first), last: ago(last), age: None };
            self.field_path = others.iter().copied().find(|word| is_path(word));
            match others {
                [name, kind, ..] if kind.starts_with(char::is_uppercase) => {
                    let is_event_name = |suffix: &str| {
                        suffix.len() == 16 && suffix.bytes().all(|b| b.is_ascii_hexdigit())
                    };
                    self.object = Some((
                        kind,
                        name.rsplit_once('.')
                            .filter(|(_, suffix)| is_event_name(suffix))
                            .map_or(name, |(stem, _)| stem),
                    ));
                    self.take_source(rest);
                }
                [component, after @ ..] => {
                    self.component = Some(component.trim_matches(['{', '}', ',']));
                    self.host = after
                        .first()
                        .map(|host| host.trim_end_matches('}'))
                        .filter(|host| values::is_name(host));
                }
                [] => {}
            }
            return Some(());
        }
        self.take_times(&mut before.join(" ").as_str())?;
        let object = word_if(rest, |word| word.contains('/') || kind_named(word).is_some());
        self.object = object.and_then(|object| object.split_once('/'));
        self.field_path = word_if(rest, is_path);
        self.take_wide_columns(rest);
        Some(())
    }

    /// `-o wide` puts the source before the message, and first time, count and name after it.
    fn take_wide_columns(&mut self, rest: &mut &'a str) -> Option<()> {
        let (front, name) = rest.trim_end().rsplit_once(char::is_whitespace)?;
        let (front, count) = front.trim_end().rsplit_once(char::is_whitespace)?;
        let (front, first) = front.trim_end().rsplit_once(char::is_whitespace)?;
        self.seen.count = count.parse().ok().filter(|_| is_age(first) && name.contains('.'))?;
        self.seen.first = ago(first);
        *rest = front;
        self.take_source(rest);
        Some(())
    }

    pub fn add(&self, line: Line, message: &str, context: &Context, sink: &mut Sink) {
        let object = self
            .object
            .map(|(kind, name)| (kind_named(kind).unwrap_or(kind), name))
            .or(context.object);
        let named = |wanted| {
            object
                .filter(|(kind, name)| *kind == wanted && !name.is_empty())
                .map(|(_, name)| ArcStr::from(name))
        };
        let container = self
            .field_path
            .and_then(|path| path.split_once('{'))
            .map(|(_, name)| name.trim_end_matches('}'));
        let namespace =
            self.namespace.map(ArcStr::from).or_else(|| context.scope.namespace.clone());
        let scope = Scope {
            node: named("Node")
                .or(self.host.map(ArcStr::from))
                .or_else(|| context.scope.node.clone()),
            namespace: namespace.filter(|_| named("Node").is_none()),
            pod: named("Pod"),
            container: container.map(ArcStr::from),
            component: self.component.map(ArcStr::from),
            ..context.scope.clone()
        };
        let body = Event {
            warning: self.warning,
            reason: self.reason.into(),
            message: message.into(),
            object_kind: object.map(|(kind, _)| kind.into()),
            object: object.map(|(_, name)| ArcStr::from(name)).filter(|name| !name.is_empty()),
            workload: None,
        };
        // With the reason in front, as kubectl shows it, a signal can ask for either.
        sink.scan(line, &format!("{} {message}", self.reason), &scope, self.seen);
        sink.add_boxed(line, Box::new(body), scope, &[]).seen = self.seen.into();
    }
}
