//! Which artifact, command and log a line of the input belongs to, and what source that makes it.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::{COMMAND, Extent, FORMAT, LOG, LOG_FILE, POD_LOG, Source};
use crate::derive::{Bundles, deployment_of, workload_stem};
use crate::facts::kinds::failure::Failure;
use crate::facts::kinds::input::Bundle;
use crate::facts::kinds::kubernetes::{Event, Object};
use crate::facts::kinds::log::LogStream;
use crate::facts::kinds::paste::Typed;
use crate::facts::kinds::workloads::Condition;
use crate::facts::{ArtifactRecord, Completeness, Fact, Home, Kind, Schema, Store, Value};

const ANY_REPLICA: &str = "-*";
const TABLE: &str = "kubectl get";
const KUBERNETES_FORMATS: [&str; 3] = [TABLE, "kubectl describe", "Kubernetes objects"];
/// Fields of a key that do not tell a fact from its neighbours, or that a fix changes.
const NOT_NAMING: [&str; 7] =
    ["namespace", "model", "kind", "object_kind", "template", "manifest", "metric"];
/// What a probe was aimed at, and what an event is about.
const TARGETS: [&str; 5] = ["name", "target", "host", "port", "object"];

/// What one file holds, each in the order of its lines.
#[derive(Default)]
pub struct File<'a> {
    pub artifacts: SmallVec<[&'a ArtifactRecord; 1]>,
    pub commands: ThinVec<(&'a Typed, &'a Fact)>,
    pub streams: SmallVec<[&'a Fact; 1]>,
    /// Whether a collector saved it, or it lists all there is of something.
    pub is_unchosen: bool,
    /// The lines on which something fails, in order.
    failures: ThinVec<u32>,
    /// The node whose bundle it lies in.
    host: Option<&'a str>,
}

pub struct Layout<'a> {
    pub files: HashMap<&'a str, File<'a>>,
    /// The one field that listings of a kind may be confined to, besides the namespace.
    parts: HashSet<(&'static str, &'static str)>,
}

impl<'a> Layout<'a> {
    pub fn new(store: &'a Store) -> Self {
        let mut files: HashMap<&str, File> = HashMap::default();
        let mut parts = HashSet::default();
        for artifact in &store.artifacts {
            files.entry(&artifact.path).or_default().artifacts.push(artifact);
        }
        for (typed, fact) in store.each::<Typed>().filter(|(typed, _)| !typed.quoted) {
            files.entry(&fact.span.path).or_default().commands.push((typed, fact));
        }
        for (_, fact) in store.each::<LogStream>() {
            files.entry(&fact.span.path).or_default().streams.push(fact);
        }
        for (_, fact) in store.each::<Failure>() {
            files.entry(&fact.span.path).or_default().failures.push(fact.span.line);
        }
        for record in &store.coverage {
            parts.extend(record.within.as_ref().map(|(field, _)| (record.kind, *field)));
            if let (Some(path), Completeness::Complete) = (&record.path, record.completeness) {
                files.entry(path).or_default().is_unchosen = true;
            }
        }
        let bundles = Bundles::new(store);
        let hosts: Vec<_> =
            store.each::<Bundle>().map(|(_, own)| own.scope.node.as_deref()).collect();
        for (path, file) in &mut files {
            if let Some(place) = bundles.holding(path) {
                (file.is_unchosen, file.host) = (true, hosts[place]);
            }
            file.failures.sort_unstable();
            file.artifacts.sort_by_key(|artifact| artifact.line);
            file.commands.sort_by_key(|(_, fact)| (fact.span.line, fact.scope.order));
        }
        Self { files, parts }
    }

    /// A fact that was read from its artifact, as that one thing.
    pub fn item(&self, schema: &Schema, fact: &Fact) -> Source {
        let text = |field: &str| {
            let value = fact.field(field);
            value.is_known().then(|| value.to_string())
        };
        let file = self.files.get(&*fact.span.path);
        let artifact = file.and_then(|file| file.artifact_at(fact.span.line));
        let node = match schema.home {
            Home::Node => fact.scope.node.as_ref(),
            // A static pod's manifest is its node's own.
            Home::Cluster if schema.name.starts_with("k8s.") => artifact
                .filter(|own| own.path.contains("/manifests/"))
                .and_then(|own| own.node.as_ref()),
            Home::Cluster => None,
        };
        let is_event = schema.name == Event::SCHEMA.name;
        let is_in_pod = schema.home == Home::Node && fact.scope.pod.is_some();
        let part = match object_kind_field(schema) {
            Some(field) => text(field),
            None if is_in_pod => fact.scope.pod.as_deref().map(replica_name),
            None => {
                let mut fields = schema.fields.iter().map(|field| field.name).chain(["model"]);
                fields.find(|field| self.parts.contains(&(schema.name, field))).and_then(text)
            }
        };
        let naming = if is_event || is_probe(schema) { &TARGETS } else { schema.key };
        let names = naming.iter().filter(|field| !NOT_NAMING.contains(field));
        let names: Vec<String> = names.filter_map(|field| text(field)).take(2).collect();
        // Neither is in any listing of its kind.
        let aside = match fact.body.field("manifest") {
            _ if is_in_pod => " in a pod",
            Some(Value::Bool(true)) => " in a manifest",
            _ => "",
        };
        // A condition may vanish with its fault, so its object stands for it.
        let (kind, names) = match fact.get::<Condition>() {
            Some(_) => (Object::SCHEMA.name, &names[..names.len().min(1)]),
            None => (schema.name, &names[..]),
        };
        Source {
            kind: format!("{kind}{aside}"),
            node: node.map(ToString::to_string),
            namespace: fact.scope.namespace.as_deref().map(str::to_owned),
            part,
            coverage: if schema.key.is_empty() { Extent::Excerpt } else { Extent::Item },
            name: (!names.is_empty()).then(|| replica_names(names)),
            summary: !is_event && artifact.is_some_and(is_table),
        }
    }
}

impl<'a> File<'a> {
    /// All posts of a thread stand on one line each, so the least complete of a line speaks for it.
    pub fn artifact_at(&self, line: u32) -> Option<&'a ArtifactRecord> {
        let before = &self.artifacts[..self.artifacts.partition_point(|own| own.line <= line)];
        let start = before.last().or(self.artifacts.first())?.line;
        let from = self.artifacts.partition_point(|own| own.line < start);
        let alike = self.artifacts[from..].iter().take_while(|own| own.line == start);
        alike.copied().min_by_key(|own| own.completeness)
    }

    /// The typed command whose output a fact stands in.
    pub fn command_of(&self, fact: &Fact) -> Option<Source> {
        let place = |fact: &Fact| (fact.span.line, fact.scope.order);
        let before = self.commands.partition_point(|(_, own)| place(own) <= place(fact));
        let (typed, own) = self.commands.get(before.checked_sub(1)?)?;
        // Prose may lie between a command and some later output that has none.
        let is_next = own.scope.order.zip(fact.scope.order).is_some_and(|(a, b)| b <= a + 1);
        (is_next && !typed.silent).then(|| command(typed, own))
    }

    pub fn format(&self, artifact: &ArtifactRecord) -> Source {
        let is_chosen = artifact.completeness == Completeness::Filtered;
        Source {
            coverage: if is_chosen { Extent::Excerpt } else { Extent::Item },
            ..Source::named(FORMAT, artifact.format, artifact.node.as_deref().or(self.host))
        }
    }

    /// Where a log could not be fetched, a line or two of complaint stand in its place.
    pub fn is_refusal(&self, stream: &Fact) -> bool {
        let is_bare = |own: &LogStream| own.last_dated_line.is_none() && own.routine == 0;
        stream.seen.count <= 2
            && stream.get().is_some_and(is_bare)
            && self.failures.binary_search(&stream.span.line).is_ok()
    }

    /// The log that a message stands in.
    pub fn stream_of(&self, fact: &Fact, line: u32) -> Option<&'a Fact> {
        let holds = |stream: &&Fact| {
            let first = stream.get::<LogStream>().map_or(0, |own| own.first_line);
            (first..=stream.span.line).contains(&line)
        };
        let (own, streams) = (&fact.scope, self.streams.iter().copied().filter(holds));
        streams.max_by_key(|Fact { scope, .. }| {
            (scope.component == own.component, scope.node == own.node, scope.pod == own.pod)
        })
    }

    /// A stream by its speaker, and by its file. Either may be missing.
    pub fn log(&self, stream: &Fact) -> impl Iterator<Item = Source> + use<> {
        let (scope, node) = (&stream.scope, stream.scope.node.as_deref());
        let artifact = self.artifact_at(stream.span.line);
        let is_whole = scope.order.is_none()
            && artifact.is_some_and(|own| own.completeness != Completeness::Filtered);
        let coverage = if is_whole { Extent::Item } else { Extent::Excerpt };
        let speaker = match (&scope.pod, scope.component.as_ref().or(scope.unit.as_ref())) {
            (Some(pod), _) => {
                // Only its node tells a DaemonSet's pod from the others.
                let name = if node.is_some() { workload_stem(pod) } else { &replica_name(pod) };
                Some(Source {
                    namespace: scope.namespace.as_deref().map(str::to_owned),
                    part: scope.container.as_deref().map(str::to_owned),
                    ..Source::named(POD_LOG, name, node)
                })
            }
            (None, program) => program.map(|program| Source::named(LOG, program, node)),
        };
        let name = stream.span.path.rsplit(['/', '!']).next().unwrap_or_default();
        let file = (is_whole && !scope.is_in_pod()).then(|| Source::named(LOG_FILE, name, node));
        speaker.map(|own| Source { coverage, ..own }).into_iter().chain(file)
    }
}

/// For a fact of a node's own: the listing that would hold it, whatever its fields say.
pub fn whole_of_node(schema: &Schema, fact: &Fact) -> Option<Source> {
    let may_be_manifest = schema.fields.iter().any(|field| field.name == "manifest");
    (schema.home == Home::Node && fact.scope.pod.is_none() && !may_be_manifest).then(|| Source {
        kind: schema.name.to_owned(),
        node: fact.scope.node.as_deref().map(str::to_owned),
        coverage: Extent::Listing,
        ..Source::default()
    })
}

pub fn command(typed: &Typed, fact: &Fact) -> Source {
    let mut text = format!("{} {}", typed.program, replica_names(&typed.arguments));
    if !typed.filter.is_empty() {
        text = format!("{} | {}", text.trim_end(), typed.filter);
    }
    Source {
        part: fact.scope.pod.as_deref().map(replica_name),
        ..Source::named(COMMAND, text.trim_end(), fact.scope.node.as_deref())
    }
}

/// Whether a kind is what an artifact says, and is there to be seen when all is well too.
pub fn is_state(schema: &Schema) -> bool {
    let is_conclusion = ["flow", "bgp.mesh", "bgp.member"].contains(&schema.name);
    !is_conclusion && (schema.collect.is_some() || !schema.key.is_empty() || is_probe(schema))
}

fn is_probe(schema: &Schema) -> bool {
    schema.name.starts_with("probe.")
}

pub fn is_table(artifact: &ArtifactRecord) -> bool {
    artifact.format == TABLE
}

pub fn holds_objects(artifact: &ArtifactRecord) -> bool {
    KUBERNETES_FORMATS.contains(&artifact.format)
}

pub fn is_damaged(artifact: &ArtifactRecord) -> bool {
    artifact.completeness <= Completeness::Truncated
}

/// For a kind of fact that objects of many kinds give: the field that says which.
pub fn object_kind_field(schema: &Schema) -> Option<&'static str> {
    let fields = ["object_kind", "kind"].into_iter().filter(|_| schema.name.starts_with("k8s."));
    fields.into_iter().find(|field| schema.key.contains(field))
}

/// A Deployment's pods stand in for each other, and a fix replaces them.
fn replica_name(pod: &str) -> String {
    deployment_of(pod)
        .map_or_else(|| pod.to_owned(), |deployment| format!("{deployment}{ANY_REPLICA}"))
}

pub fn names_replicas(name: &str) -> bool {
    name.contains(ANY_REPLICA)
}

fn replica_names(words: &[String]) -> String {
    words.iter().map(|word| replica_name(word)).collect::<Vec<_>>().join(" ")
}
