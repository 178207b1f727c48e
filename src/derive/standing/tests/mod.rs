//! Each test is a small incident, captured at 12:00 UTC on 4 March 2024 unless it says otherwise.

mod clocks;
mod rulings;

use std::sync::Arc;

use super::judge_messages;
use crate::facts::{Scope, Signal, SignalPattern, Store, Type};
use crate::parse::{Command, Origin, Scanner, lines, read_output};

const NOON: &str = "Mon, 04 Mar 2024 12:00:00 +0000";

struct Incident {
    scanner: Scanner,
    store: Store,
    /// The place of the next piece, if the incident is a paste.
    order: Option<u32>,
}

impl Incident {
    fn new() -> Self {
        let signal = |id: &str, lasting, cleared_by: &[&str]| {
            let regex = format!(r"{id} (?<name>[a-z]+)");
            Arc::new(Signal {
                unfolded: false,
                id: id.into(),
                patterns: vec![SignalPattern {
                    regex,
                    literals: vec![id.into()],
                    further_literals: Vec::new(),
                }],
                fields: vec![("name".into(), Type::Text)],
                lasting,
                refines: Vec::new(),
                cleared_by: cleared_by.iter().map(|id| (*id).into()).collect(),
                unchecked: false,
            })
        };
        let signals = vec![
            signal("lost", false, &["found"]),
            signal("found", false, &[]),
            signal("using", true, &[]),
        ];
        Self { scanner: Scanner::new(signals), store: Store::default(), order: None }
    }

    fn captured() -> Self {
        Self::new().output("date -R", NOON)
    }

    fn pasted() -> Self {
        Self { order: Some(0), ..Self::new() }
    }

    fn origin(&mut self, file: &str) -> Origin {
        self.order = self.order.map(|order| order + 1);
        let scope = Scope { node: Some("oak".into()), order: self.order, ..Scope::default() };
        Origin { scope, ..Origin::new(format!("bundle/{file}").into()) }
    }

    fn output(mut self, command: &str, text: &str) -> Self {
        let origin = Origin { command: Some(Command::parse(command)), ..self.origin(command) };
        read_output(&lines(text), &origin, &self.scanner, &mut self.store);
        self
    }

    fn log(mut self, file: &str, text: &str) -> Self {
        let mut origin = self.origin(file);
        if file.starts_with("web") {
            origin.scope.namespace = Some("shop".into());
            origin.scope.pod = Some("web".into());
            origin.scope.container = Some("app".into());
        }
        self.scanner.scan_log(&mut text.as_bytes(), &origin, &mut self.store).unwrap();
        self
    }

    /// The pod `shop/web`, whose container started at one time and has been as it is since another.
    fn pod(self, ready: bool, restarts: u32, started: &str, since: &str) -> Self {
        let status = if ready { "True" } else { "False" };
        let yaml = format!(
            "apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Pod
  metadata: {{name: web, namespace: shop}}
  spec:
    nodeName: oak
    containers:
    - name: app
  status:
    phase: Running
    conditions:
    - {{type: Ready, status: '{status}', lastTransitionTime: '2024-03-04T{since}Z'}}
    containerStatuses:
    - name: app
      ready: {ready}
      restartCount: {restarts}
      state:
        running: {{startedAt: '2024-03-04T{started}Z'}}
"
        );
        self.output("kubectl get pods -A -o yaml", &yaml)
    }

    fn node(self, ready: &str, since: &str) -> Self {
        let yaml = format!(
            "apiVersion: v1
kind: Node
metadata: {{name: oak}}
status:
  addresses: [{{type: InternalIP, address: 10.0.0.7}}]
  conditions:
  - type: Ready
    status: '{ready}'
    lastTransitionTime: '2024-03-04T{since}Z'
    lastHeartbeatTime: '2024-03-04T12:00:00Z'
"
        );
        self.output("kubectl get node oak -o yaml", &yaml)
    }

    fn events(self, rows: &str) -> Self {
        let header = "NAMESPACE   LAST SEEN   TYPE   REASON   OBJECT   MESSAGE";
        self.output("kubectl get events -A", &format!("{header}\n{rows}"))
    }

    fn judged(mut self) -> Store {
        judge_messages(&mut self.store);
        self.store
    }

    /// The names in the `lost` and `using` messages that still hold.
    fn current(self) -> Vec<String> {
        let store = self.judged();
        let facts = store.of_kind("lost").iter().chain(store.of_kind("using"));
        facts.filter(|fact| fact.is_current()).map(|fact| fact.field("name").to_string()).collect()
    }
}

/// Entries are `time message`, and are parted by commas.
fn log_of(entries: &str, line: impl Fn(&str, &str) -> String) -> String {
    let entries = entries.split(',').map(|entry| entry.trim().split_once(' ').unwrap());
    entries.map(|(time, message)| line(time, message) + "\n").collect()
}

fn journal(entries: &str) -> String {
    log_of(entries, |time, message| format!("Mar 04 {time} oak kubelet[1]: {message}"))
}

fn cri(entries: &str) -> String {
    log_of(entries, |time, message| format!("2024-03-04T{time}Z stderr F {message}"))
}

fn klog(entries: &str) -> String {
    log_of(entries, |time, message| format!("W0304 {time}.000000 1 a.go:1] {message}"))
}
