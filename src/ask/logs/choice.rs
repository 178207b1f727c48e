//! Which logs a question means, and which of those the input lacks.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use super::sources::{LogFile, Source};
use crate::ask::about::About;
use crate::ask::remarks::{JOURNAL, Remarks};
use crate::ask::unread;
use crate::ask::window::Window;
use crate::facts::kinds::log::LogStream;
use crate::facts::kinds::workloads::Pod;
use crate::facts::{Kind, Scope, Store};
use crate::report::{redact, words};
use crate::rules::{pod_subject, shell_word};
use crate::timeline::{Clocks, source_of};

const MOST_COMMANDS: usize = 3;

pub struct Choice<'q> {
    /// As it was typed, and as it is understood.
    pub about: Option<(&'q str, About)>,
    pub node: Option<String>,
    pub namespace: Option<&'q str>,
    pub window: Window,
}

impl Choice<'_> {
    fn covers(&self, scope: &Scope) -> bool {
        self.is_in_place(scope)
            && self.about.as_ref().is_none_or(|(_, about)| about.covers(scope, None))
    }

    fn is_in_place(&self, scope: &Scope) -> bool {
        self.node.as_deref().is_none_or(|node| scope.node.as_deref() == Some(node))
            && self.namespace.is_none_or(|own| scope.namespace.as_deref() == Some(own))
    }

    /// Whether a log is meant, by its scope and path. A unit's name need not be its program's, so
    /// where nothing bears the name, a file or a program that has it in its own will do.
    fn chooser(
        &self,
        store: &Store,
        unread: &[(String, Scope)],
        remarks: &mut Remarks,
    ) -> impl Fn(&Scope, &str) -> bool + use<'_> {
        let read =
            store.of_kind(LogStream::SCHEMA.name).iter().map(|own| (&*own.scope, &*own.span.path));
        let mut all = read.chain(unread.iter().map(|(path, scope)| (scope, &**path)));
        let names = self.about.iter().flat_map(|(_, about)| &about.names);
        let names =
            names.filter(|own| matches!(own.kind.as_deref(), None | Some("unit" | "container")));
        let is_known = all.clone().any(|(scope, _)| self.covers(scope));
        let names: Vec<_> = names.filter(|_| !is_known).map(|own| &*own.name).collect();
        let is_namesake = move |scope: &Scope, path: &str| {
            let file = path.rsplit(['/', '!']).next().filter(|_| scope.pod.is_none());
            let own = [
                file,
                scope.component.as_deref(),
                scope.container.as_deref(),
                scope.namespace.as_deref(),
            ];
            self.is_in_place(scope)
                && own.into_iter().flatten().any(|own| names.iter().any(|name| has_word(own, name)))
        };
        if !is_known && all.any(|(scope, path)| is_namesake(scope, path)) {
            remarks.note("No log bears that very name. These have it in the name of their file, program or namespace.");
        }
        move |scope, path| self.covers(scope) || is_namesake(scope, path)
    }

    /// Those with chosen lines. A container's earlier run comes first, which orders undated lines.
    pub fn files<'a>(
        &self,
        store: &'a Store,
        clocks: &Clocks,
        remarks: &mut Remarks,
    ) -> Vec<LogFile<'a>> {
        let mut files: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        let unread = unread::logs(store);
        let is_meant = self.chooser(store, &unread, remarks);
        // Lines without times are worth seeing where somebody asks for their program.
        let takes_undated = self.window == Window::ALL || self.about.is_some();
        let (mut meant, mut undated, mut ends) = (Vec::new(), 0, Vec::new());
        for (stream, fact) in store.each::<LogStream>() {
            let dial = clocks.of_stream(stream, fact);
            let [start, end] = [fact.seen.first, fact.seen.last].map(|own| dial.read(own?));
            let is_meant = is_meant(&fact.scope, &fact.span.path);
            let is_in_time = match start.zip(end) {
                Some((start, end)) => {
                    start.seconds <= self.window.1 && self.window.0 <= end.seconds
                }
                None => takes_undated,
            };
            if is_meant {
                meant.push(&*fact.scope);
                undated += usize::from(start.is_none() && self.window != Window::ALL);
                ends.extend([start, end].into_iter().flatten().map(|own| own.seconds));
            }
            let source = Source {
                scope: Cow::Borrowed(&fact.scope),
                takes_undated: true,
                embedded: stream.embedded.0,
                lines: stream.first_line..=fact.span.line,
                dial,
                start,
                is_chosen: is_meant && is_in_time,
                node: fact.scope.node.as_deref().map(redact::line),
                label: label(&fact.scope).map(|own| redact::line(&own)),
            };
            files.entry(&fact.span.path).or_default().push((Some(stream), source));
        }
        for (path, scope) in unread.iter().filter(|(path, scope)| is_meant(scope, path)) {
            meant.push(scope);
            let source = Source {
                scope: Cow::Owned(scope.clone()),
                lines: 1..=u32::MAX,
                dial: clocks.of_machine(scope.node.as_ref()),
                start: None,
                is_chosen: true,
                takes_undated,
                embedded: false,
                node: scope.node.as_deref().map(redact::line),
                label: label(scope).map(|own| redact::line(&own)),
            };
            files.insert(path, vec![(None, source)]);
        }
        let files = files.into_iter().map(|(path, streams)| LogFile::new(path.to_owned(), streams));
        let mut files: Vec<_> = files.filter(|own| own.last_chosen() > 0).collect();
        files.sort_by_key(|own| !own.is_previous);
        if let Some((start, end)) =
            ends.iter().min().zip(ends.iter().max()).filter(|_| files.is_empty())
        {
            let [start, end] = [start, end].map(|own| clocks.calendar.write(*own));
            remarks.note(format!("No such log holds that time. They run from {start} to {end}."));
        }
        if undated > 0 {
            let fate =
                if self.about.is_some() { "given whole, after the others" } else { "left out" };
            remarks
                .note(format!("Without times, and so {fate}: {}.", words::count(undated, "log")));
        }
        self.note_missing(store, &meant, remarks);
        remarks.note_unread(store);
        files
    }

    fn note_missing(&self, store: &Store, meant: &[&Scope], remarks: &mut Remarks) {
        let node = self.node.as_deref();
        let Some((text, about)) = &self.about else {
            if meant.iter().all(|own| node.is_some() && own.is_in_pod()) {
                remarks.lacks(store, "the journal", JOURNAL, node);
            }
            return;
        };
        let logged: HashSet<_> = meant.iter().filter_map(|own| pod_subject(own)).collect();
        let silent = store.each::<Pod>().filter(|(_, fact)| {
            self.covers(&fact.scope)
                && pod_subject(&fact.scope).is_some_and(|own| !logged.contains(&own))
        });
        let silent: Vec<_> = silent.collect();
        let mut unknown = None;
        if meant.is_empty() {
            unknown = about.unknown(text, store);
            *remarks = unknown
                .clone()
                .unwrap_or_else(|| Remarks::saying(format!("The input holds no log of `{text}`.")));
        }
        for name in &about.names {
            let unit = format!("journalctl -u {} --no-pager -n 2000", shell_word(&name.name));
            match name.kind.as_deref() {
                Some("node") if meant.iter().all(|own| own.is_in_pod()) => {
                    remarks.lacks(store, "the journal", JOURNAL, Some(&name.name));
                }
                None | Some("unit")
                    if meant.is_empty() && silent.is_empty() && !name.name.contains('/') =>
                {
                    let what = if unknown.is_some() {
                        "its log, if it is a systemd unit"
                    } else {
                        "its log"
                    };
                    remarks.lacks(store, what, &unit, node);
                }
                _ => {}
            }
        }
        for (pod, fact) in silent.iter().take(MOST_COMMANDS) {
            let namespace =
                fact.scope.namespace.as_deref().map(|own| format!(" -n {}", shell_word(own)));
            let command = format!(
                "kubectl{} logs {} --all-containers --timestamps",
                namespace.unwrap_or_default(),
                shell_word(&pod.name)
            );
            remarks.lacks(
                store,
                &format!("the log of {}, unless it is empty", pod.name),
                &command,
                None,
            );
        }
        if silent.len() > MOST_COMMANDS {
            remarks.note(format!("The input holds no log of {} of its pods.", silent.len()));
        }
    }
}

/// As in `pod/shop/till-0 web`.
fn label(scope: &Scope) -> Option<String> {
    let source = source_of(scope)?;
    let container = scope.container.as_ref().filter(|_| scope.pod.is_some());
    Some(container.map_or(source.clone(), |own| format!("{source} {own}")))
}

/// Also with a daemon's `d` after it.
fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        let after = &text[at + word.len()..];
        !text[..at].ends_with(char::is_alphanumeric)
            && !after.strip_prefix('d').unwrap_or(after).starts_with(char::is_alphanumeric)
    })
}
