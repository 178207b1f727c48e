//! Cuts a file that holds many outputs into its sections, as it streams by.

use std::io::{self, BufRead, Read};

use super::collectors::HOST;
use super::context::{Context, is_wanted};
use super::job::{Reading, too_large};
use super::plan::{Plan, Readers, Role, Skip, Split, Splitter, TableId};
use super::{arrow_headings, output, text};
use crate::facts::{Completeness, Problem, Scope, Store};
use crate::input::Stream;
use crate::parse::{Command, Line, Origin};
use crate::path_pattern::Captures;

/// A log is scanned in pieces of about this many bytes.
const LOG_PIECE: usize = 16 << 20;
/// A whole cluster's dump may be one file, whose facts are made small in portions of this many.
const FACTS_AT_ONCE: usize = 10_000;
const LOG_START: &str = "==== START logs for container ";
const LOG_END: &str = "==== END logs for container ";
const BANNER: &str = "#==[ ";

/// How to cut a file that has no telling name.
pub fn recognise(head: &[u8]) -> Option<Split> {
    let head = String::from_utf8_lossy(head);
    let opening: Vec<&str> =
        head.lines().map(str::trim_end).filter(|line| !line.is_empty()).take(8).collect();
    let first = *opening.first()?;
    let body = &opening[usize::from(first.contains("cluster-info dump"))..];
    let lists_nodes = match body {
        ["{", rest @ ..] => rest.iter().any(|line| {
            matches!(line.trim(), r#""kind": "NodeList","# | r#""selfLink": "/api/v1/nodes","#)
        }),
        // Only a dump's items lack a kind, and only nodes lack a namespace.
        ["apiVersion: v1", "items:", "- metadata:", ..] => {
            let first_list = head.split("\nkind: ").next().unwrap_or_default();
            first_list.contains("\n    nodeInfo:")
                || first_list.contains("kubernetes.io/hostname: ")
        }
        _ => false,
    };
    if lists_nodes || body.first().is_some_and(|line| line.starts_with(LOG_START)) {
        Some(Split::ListsAndLogs)
    } else if first.starts_with(BANNER) {
        Some(Split::Banners)
    } else {
        arrow_headings::opens(head.as_bytes()).then_some(Split::ArrowHeadings)
    }
}

enum Section {
    Ignored,
    /// Text between sections, where a client's errors land.
    Stray,
    Log(Scope),
    /// kubectl's own error, where a pod's log should be.
    Refusal(Scope),
    Output(Command, Readers, Scope, Completeness),
    /// A list of objects. What it lists shows only in its text.
    Objects,
    /// After a banner, before the line that says what follows.
    Announced,
}

struct Cutter<'a> {
    context: &'a Context<'a>,
    readers: Readers,
    origin: &'a Origin,
    reading: &'a mut Reading,
    /// What earlier sections gave, made small.
    earlier: Store,
    section: Section,
    /// The section's lines that are not yet read, and the number of the first.
    text: String,
    first_line: u32,
    /// The number of the line in hand.
    line: u32,
    /// In bytes.
    objects_read: u64,
}

pub fn read(
    context: &Context,
    splitter: &Splitter,
    readers: Readers,
    mut stream: Stream,
    origin: &Origin,
    reading: &mut Reading,
) -> io::Result<()> {
    // Its sections refer to each other, so it is read whole.
    if let Splitter::Known(Split::ArrowHeadings, table) = splitter {
        let limit = context.limits.buffered_size;
        if !stream.ends_within(limit) {
            return Err(io::Error::new(io::ErrorKind::QuotaExceeded, too_large(limit)));
        }
        let (bytes, failure) = stream.into_buffered();
        arrow_headings::read(context, *table, &text::lines(&text::decode(&bytes)), origin, reading);
        return failure.map_or(Ok(()), Err);
    }
    let mut cutter = Cutter {
        context,
        readers,
        origin,
        reading,
        earlier: Store::default(),
        section: Section::Ignored,
        text: String::new(),
        first_line: 1,
        line: 0,
        objects_read: 0,
    };
    match splitter {
        Splitter::Fenced(command) => cutter.open_planned(Plan::new(Role::Output(command.clone()))),
        _ => cutter.open(Section::Stray),
    }
    let mut bytes = Vec::new();
    let outcome = loop {
        match next_line(&mut stream, context.limits.line_length, &mut bytes) {
            Ok(true) => cutter.line = cutter.line.saturating_add(1),
            other => break other.map(drop),
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_end_matches(['\n', '\r']);
        match splitter {
            Splitter::Known(Split::Banners, _) => cutter.banners(line),
            Splitter::Known(..) => cutter.lists_and_logs(line),
            Splitter::Headings(table) => cutter.headed(line, *table),
            Splitter::Fenced(_) => cutter.fenced(line),
        }
    };
    cutter.open(Section::Ignored);
    let latest = std::mem::replace(&mut cutter.reading.store, cutter.earlier);
    reading.store.absorb(latest);
    // One unused section does not make the file unused.
    let is_unused = readers == Readers::Declared && reading.store.artifacts.is_empty();
    reading.skipped = is_unused.then_some(Skip::Unused);
    outcome
}

/// Keeps the beginning of an overlong line.
fn next_line(stream: &mut Stream, longest: usize, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let length = stream.by_ref().take(longest.max(1) as u64).read_until(b'\n', line)?;
    if length > 0 && !line.ends_with(b"\n") {
        stream.skip_until(b'\n')?;
    }
    Ok(length > 0)
}

impl Cutter<'_> {
    fn lists_and_logs(&mut self, line: &str) {
        let mut parts = Captures::default();
        if let Some(subject) = line.strip_prefix(LOG_START) {
            parts.take("{container} of pod {namespace}/{pod} ====*", subject);
            let part = |name| parts.get(name).map(Into::into);
            let (namespace, pod, container) = (part("namespace"), part("pod"), part("container"));
            let component = container.clone();
            return self.open(Section::Log(Scope {
                namespace,
                pod,
                container,
                component,
                ..Scope::default()
            }));
        }
        match &self.section {
            Section::Log(scope) if self.text.is_empty() && is_refusal_of_log(line) => {
                let scope =
                    Scope { container: None, component: Some("kubectl".into()), ..scope.clone() };
                self.open(Section::Refusal(scope));
                self.lists_and_logs(line);
            }
            Section::Log(_) | Section::Refusal(_) => match line.rsplit_once(LOG_END) {
                // A last line without its line break has the END line glued to it.
                Some((last, _)) => {
                    self.push(last);
                    self.open(Section::Stray);
                }
                None => self.push(line),
            },
            Section::Objects if line == "---" => self.open(Section::Stray),
            Section::Objects if line == "}" => {
                self.push(line);
                self.open(Section::Stray);
            }
            _ => {
                if line == "{" || line.starts_with("apiVersion: ") {
                    self.open(Section::Objects);
                }
                self.push(line);
            }
        }
    }

    fn banners(&mut self, line: &str) {
        if let Some(title) = line.strip_prefix(BANNER) {
            let has_body = ["Command", "Configuration File", "Log File"]
                .iter()
                .any(|kind| title.starts_with(kind));
            return self.open(if has_body { Section::Announced } else { Section::Ignored });
        }
        let Section::Announced = self.section else {
            if line.starts_with("ERROR: Command not found") || line.starts_with("# NOTE: ") {
                return self.open(Section::Ignored);
            }
            return self.push(line);
        };
        let heading = line.trim_start_matches(['#', ' ']);
        let (subject, remark) = heading.split_once(" - ").unwrap_or((heading, ""));
        let command = Command::parse(subject);
        let component = |name: Option<&str>| Scope {
            component: name.map(|unit| self.context.layouts().component_of(unit)),
            ..self.origin.scope.clone()
        };
        let is_program =
            subject.contains(' ') || subject.contains("bin/") || !subject.starts_with('/');
        if remark.starts_with("File not found") || subject.contains("netns exec") {
            self.open(Section::Ignored);
        } else if command.program == "dmesg" {
            self.open(Section::Log(component(Some("kernel"))));
        } else if command.program == "journalctl" {
            self.open(Section::Log(component(command.value_of(&["-u", "--unit"]))));
        } else if subject.starts_with("/var/log/") {
            let mut plan = self.context.plan_by(HOST, "/", subject).unwrap_or(Plan::new(Role::Log));
            if plan.command().is_some() && !remark.is_empty() {
                plan.completeness = Completeness::Truncated;
            }
            self.open_planned(plan);
        } else {
            let (subject, filter) = subject.split_once('|').unwrap_or((subject, ""));
            let command = if is_program { Command::parse(subject) } else { Command::cat(subject) };
            let completeness = match (remark, filter) {
                ("", "") => Completeness::Complete,
                ("", _) => Completeness::Filtered,
                _ => Completeness::Truncated,
            };
            self.open_planned(Plan { completeness, ..Plan::new(Role::Output(command)) });
        }
    }

    fn headed(&mut self, line: &str, table: TableId) {
        match self.context.layouts().plan(table, "", line.trim_end()) {
            Some(plan) => self.open_planned(plan),
            None => self.push(line),
        }
    }

    fn fenced(&mut self, line: &str) {
        if line.starts_with("> Error while running") {
            if let Section::Output(.., completeness) = &mut self.section {
                *completeness = Completeness::Failed;
            }
            self.open(Section::Stray);
        }
        let is_markup = line.starts_with("```") || self.line == 1 && line.starts_with("# ");
        self.push(if is_markup { "" } else { line });
    }

    fn open_planned(&mut self, plan: Plan) {
        let readers = if self.readers == Readers::All { plan.readers } else { Readers::Declared };
        let (own, outer) = (plan.scope, &self.origin.scope);
        let scope = Scope {
            node: own.node.or_else(|| outer.node.clone().filter(|_| !plan.anywhere)),
            namespace: own.namespace.or_else(|| outer.namespace.clone()),
            pod: own.pod.or_else(|| outer.pod.clone()),
            ..own
        };
        self.open(match plan.role {
            Role::Output(command) if is_wanted(self.context.scanner, &command, readers) => {
                Section::Output(command, readers, scope, plan.completeness)
            }
            Role::Log => Section::Log(scope),
            Role::Loose => Section::Stray,
            _ => Section::Ignored,
        });
    }

    fn open(&mut self, section: Section) {
        self.flush();
        if self.reading.store.fact_count() > FACTS_AT_ONCE {
            self.context.economise(&mut self.reading.store);
            self.earlier.absorb(std::mem::take(&mut self.reading.store));
        }
        let is_scanned = matches!(section, Section::Stray | Section::Log(_) | Section::Refusal(_));
        let is_unwanted = is_scanned && self.readers == Readers::Declared;
        self.section = if is_unwanted { Section::Ignored } else { section };
        self.first_line = self.line;
    }

    fn push(&mut self, line: &str) {
        if let Section::Ignored = self.section {
            return;
        }
        if self.text.is_empty() {
            self.first_line = self.line;
        }
        self.text.extend([line, "\n"]);
        if let Section::Log(_) | Section::Stray = self.section {
            if self.text.len() > LOG_PIECE {
                self.flush();
            }
        } else if self.text.len() as u64 > self.context.limits.buffered_size {
            let cause = too_large(self.context.limits.buffered_size);
            let message = format!("The section at line {} is not read: {cause}", self.first_line);
            self.reading.store.problems.push(Problem::unread(self.origin.path.clone(), message));
            (self.section, self.text) = (Section::Ignored, String::new());
        }
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.text);
        let mut origin = self.origin.clone();
        origin.objects_before += self.objects_read;
        if let Section::Log(scope) = &self.section {
            origin.scope = scope.clone();
            let (log, store) = (&mut text.as_bytes(), &mut self.reading.store);
            let scanned = self.context.scanner.scan_log_from(self.first_line, log, &origin, store);
            return scanned.expect("reading from memory cannot fail");
        }
        let numbered = (self.first_line..=u32::MAX).zip(text.trim_end().lines());
        let lines: Vec<Line> = numbered.map(|(number, text)| Line { number, text }).collect();
        let command = match &self.section {
            Section::Ignored | Section::Announced | Section::Log(_) => return,
            Section::Stray => None,
            Section::Refusal(scope) => {
                origin.scope = scope.clone();
                None
            }
            Section::Output(command, readers, scope, completeness) => {
                origin.scope = scope.clone();
                origin.completeness = origin.completeness.min(*completeness);
                Some((command.clone(), *readers))
            }
            Section::Objects => {
                self.objects_read += text.len() as u64;
                let (command, completeness) = listing_command(&lines);
                origin.completeness = origin.completeness.min(completeness);
                Some((command, self.readers))
            }
        };
        match command {
            Some((command, readers)) => {
                output::read(self.context, &command, readers, &lines, &origin, self.reading)
            }
            None => self.context.scanner.scan_lines(&lines, &origin, &mut self.reading.store),
        }
    }
}

fn is_refusal_of_log(line: &str) -> bool {
    [
        "Request log error: ",
        "unable to retrieve container logs for ",
        "failed to try resolving symlinks in path ",
    ]
    .iter()
    .any(|opening| line.starts_with(opening))
}

/// The `kubectl get` that would print a dumped list. An empty list does not say which namespace it
/// is about, so it vouches for none.
fn listing_command(lines: &[Line]) -> (Command, Completeness) {
    let values = |key: &'static str| {
        lines.iter().filter_map(move |line| {
            let (name, value) = line.text.split_once(':')?;
            (name.trim().trim_matches('"') == key).then(|| value.trim_matches([' ', '"', ',']))
        })
    };
    let kind =
        values("kind").find_map(|kind| kind.strip_suffix("List")).filter(|kind| !kind.is_empty());
    let linked = || Some(values("selfLink").next()?.rsplit('/').next()?.to_owned());
    let resource = kind.map(|kind| format!("{}s", kind.to_lowercase())).or_else(linked);
    let resource = resource.unwrap_or_else(|| "all".to_owned());
    let form = if lines.first().is_some_and(|line| line.text == "{") { "json" } else { "yaml" };
    let command = format!("kubectl get {resource} -o {form}");
    match values("namespace").next() {
        _ if resource == "nodes" => (Command::parse(&command), Completeness::Complete),
        Some(namespace) => {
            (Command::parse(&format!("{command} -n {namespace}")), Completeness::Complete)
        }
        None => (Command::parse(&command), Completeness::Filtered),
    }
}
