//! `crictl ps` and `crictl info`.

use foldhash::HashMap;

use super::text::{extent, words};
use crate::facts::Seen;
use crate::facts::kinds::host::RuntimeContainer;
use crate::parse::{Format, Line, Sink, Unparsable, document};

/// A Job's container may need a second try.
const CRASH_LOOP_ATTEMPTS: u32 = 3;
/// The kubelet waits at most five minutes between two tries.
const LONGEST_TURN: i64 = 10 * 60;
const UNITS: [(&str, i64); 7] = [
    ("second", 1),
    ("minute", 60),
    ("hour", 3600),
    ("day", 86_400),
    ("week", 7 * 86_400),
    ("month", 30 * 86_400),
    ("year", 365 * 86_400),
];

pub const PS: Format = Format {
    name: "crictl ps",
    printed_by: |command| command.program == "crictl" && command.has("ps"),
    claims: |lines| extent(lines, is_header, |text| Row::of(text).is_some()),
    parse,
};

pub const INFO: Format = Format {
    name: "crictl info",
    printed_by: |command| command.program == "crictl" && command.has("info"),
    claims: |lines| {
        let is_json = lines.first().is_some_and(|line| line.text.trim() == "{");
        let is_own =
            is_json && lines.iter().take(12).any(|line| line.text.contains("\"RuntimeReady\""));
        if is_own { document::extent(lines) } else { 0 }
    },
    parse: parse_info,
};

/// Words each false condition as the kubelet does when it passes it on.
fn parse_info(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    // What does not parse is the client's own error, which is scanned like any leftover line.
    let documents = document::salvage(lines).unwrap_or_default();
    let conditions = documents.iter().filter_map(|own| own.at("status.conditions"));
    for condition in conditions.flat_map(document::Node::items) {
        let [name, status, reason, message] = ["type", "status", "reason", "message"]
            .map(|key| condition.text_at(key).unwrap_or_default());
        if status == "false" {
            let line = condition.get("message").unwrap_or(condition).line;
            let said = format!("{name}=false reason:{reason} message:{message}");
            sink.scan(line, &said, sink.scope(), Seen::default());
        }
    }
    Ok(())
}

fn is_header(text: &str) -> bool {
    text.starts_with("CONTAINER ") && text.contains(" ATTEMPT")
}

struct Row<'a> {
    id: &'a str,
    age: i64,
    state: &'a str,
    name: &'a str,
    attempt: u32,
    pod: Option<&'a str>,
    namespace: Option<&'a str>,
}

impl<'a> Row<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let words = words(text);
        let (before, after) = words.split_at(words.iter().position(|word| *word == "ago")?);
        // The count may be a word, as in `About an hour` and `Less than a second`.
        let ([id, .., count, unit], [_, state, name, attempt, _sandbox, rest @ ..]) =
            (before, after)
        else {
            return None;
        };
        let (_, seconds) = UNITS.iter().find(|(name, _)| *name == unit.trim_end_matches('s'))?;
        let named = |place: usize| rest.get(place).copied().filter(|name| *name != "unknown");
        Some(Self {
            id,
            age: seconds * i64::from(count.parse::<u32>().unwrap_or(1)),
            state,
            name,
            attempt: attempt.parse().ok()?,
            pod: named(0),
            namespace: named(1),
        })
    }
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let rows: Vec<_> = lines.iter().filter_map(|line| Some((*line, Row::of(line.text)?))).collect();
    let (mut last_attempts, mut youngest_running) = (HashMap::default(), HashMap::default());
    for (_, row) in &rows {
        let last = last_attempts.entry((row.name, row.pod)).or_insert(0);
        *last = row.attempt.max(*last);
        if row.state == "Running" {
            let youngest = youngest_running.entry(row.name).or_insert(row.age);
            *youngest = row.age.min(*youngest);
        }
    }
    for (line, row) in &rows {
        let has_exited = row.state == "Exited";
        let is_last = row.attempt == last_attempts[&(row.name, row.pod)];
        let crashing =
            has_exited && is_last && row.attempt >= CRASH_LOOP_ATTEMPTS && row.age <= LONGEST_TURN;
        let has_heir = youngest_running.get(row.name).is_some_and(|age| *age <= row.age);
        let body = RuntimeContainer {
            id: row.id.to_owned(),
            state: row.state.to_owned(),
            attempt: row.attempt,
            age_seconds: row.age,
            replaced: has_exited && !crashing && (!is_last || has_heir),
            crashing,
        };
        let scope = &mut sink.add(*line, body).scope;
        (scope.pod, scope.namespace) = (row.pod.map(Into::into), row.namespace.map(Into::into));
        scope.container = Some(row.name.into());
    }
    Ok(())
}
