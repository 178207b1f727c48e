//! The sources in which a finding would show again.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::layout::{self, File, Layout};
use super::{Extent, Held, LOG, Need, Source};
use crate::diagnose::{Finding, Ground};
use crate::facts::kinds::firewall::{FirewallTable, Flow};
use crate::facts::kinds::kubernetes::Object;
use crate::facts::{ArtifactRecord, Fact, Home, Kind, Schema, Schemas, Span, Store};

/// What a flow is replayed through.
const STATE_OF_NODE: [&str; 3] = ["host.address", "host.route", "firewall.chain"];
/// A finding with more needs than this asks for listings, and not for each thing in them.
const MOST_NAMED: usize = 32;

type State<'a> = (&'static Schema, &'a Fact);

struct Context<'a, 'l> {
    layout: &'a Layout<'l>,
    listings: &'a Held,
    /// The firewall's tables, by node.
    tables: HashMap<Option<&'a str>, Vec<(&'a FirewallTable, &'a Span)>>,
    /// The state that the cited files show, by its lines in order.
    state: HashMap<&'a str, Vec<(&'a Span, State<'a>)>>,
}

pub fn of_each(
    findings: &[Finding],
    store: &Store,
    layout: &Layout,
    listings: &Held,
) -> Vec<Vec<Need>> {
    let grounds = findings.iter().flat_map(|finding| &finding.grounds);
    let indirect = grounds.filter(|ground| state_of(&ground.fact).is_none());
    let cited: HashSet<&str> = indirect.map(|ground| &*ground.span.path).collect();
    let mut state: HashMap<&str, Vec<_>> = HashMap::default();
    for schema in
        store.schemas.iter().filter(|schema| !cited.is_empty() && layout::is_state(schema))
    {
        for fact in store.of_kind(schema.name) {
            let spans = fact.field_spans.iter().map(|(_, span)| span).chain([&fact.span]);
            for span in spans.filter(|span| cited.contains(&*span.path)) {
                state.entry(&span.path).or_default().push((span, (schema, fact)));
            }
        }
    }
    state.values_mut().for_each(|own| own.sort_by_key(|(span, _)| span.line));
    let mut tables: HashMap<_, Vec<_>> = HashMap::default();
    for (table, fact) in store.each::<FirewallTable>() {
        tables.entry(fact.scope.node.as_deref()).or_default().push((table, &fact.span));
    }
    let context = Context { layout, listings, tables, state };
    findings.iter().map(|finding| context.needs(finding)).collect()
}

fn state_of(fact: &Fact) -> Option<State<'_>> {
    Some((fact.body.schema().filter(|own| layout::is_state(own))?, fact))
}

impl Context<'_, '_> {
    fn needs(&self, finding: &Finding) -> Vec<Need> {
        let mut needs = BTreeSet::new();
        for ground in &finding.grounds {
            needs.extend(self.of_line(ground));
            let consulted = self.consulted(ground, &finding.nodes);
            needs.extend(consulted.into_iter().map(|source| Need { any_of: vec![source] }));
        }
        if needs.len() > MOST_NAMED {
            needs = needs.into_iter().map(|need| self.widened(need)).collect();
        }
        needs.into_iter().collect()
    }

    fn widened(&self, mut need: Need) -> Need {
        for source in need.any_of.iter_mut().filter(|own| self.listings.includes(own)) {
            (source.name, source.coverage) = (None, Extent::Listing);
        }
        need
    }

    fn of_line(&self, Ground { fact, span, .. }: &Ground) -> Vec<Need> {
        let unknown = File::default();
        let file = self.layout.files.get(&*span.path).unwrap_or(&unknown);
        // One command shows another model once the user has switched.
        let command = file.command_of(fact).filter(|_| fact.scope.model.is_none());
        // Output that a command chose is as good again only from that command, or whole.
        let need = |sources: Vec<Source>| {
            let sources = sources.into_iter().map(|own| match (&command, own.coverage) {
                (Some(_), Extent::Excerpt) => Source { coverage: Extent::Item, ..own },
                _ => own,
            });
            Need { any_of: command.clone().into_iter().chain(sources).collect() }
        };
        let artifact = file.artifact_at(span.line);
        let is_in_objects =
            artifact.is_some_and(|own| layout::holds_objects(own) && !layout::is_damaged(own));
        let state = match state_of(fact) {
            Some(own) => vec![own],
            None => self.state_at(span, is_in_objects),
        };
        if !state.is_empty() {
            let is_firewall = state.iter().any(|(schema, _)| schema.name.starts_with("firewall."));
            let tools = artifact.filter(|_| is_firewall).map(|own| self.tools(file, own, span));
            let sources = state.into_iter().map(|own| vec![self.source(own, command.is_some())]);
            return sources.chain(tools).map(need).collect();
        }
        let unnamed = Source {
            kind: LOG.to_owned(),
            node: fact.scope.node.as_deref().map(str::to_owned),
            ..Source::default()
        };
        let mut sources: Vec<Source> = match artifact {
            Some(own) if ![LOG, "message"].contains(&own.format) => {
                // Another command of the same format may work where this one does not.
                let is_typed_failure = command.is_some() && layout::is_damaged(own);
                (!is_typed_failure).then(|| file.format(own)).into_iter().collect()
            }
            _ => {
                // The refusal to give a pod's log stands in that log's place.
                let refusal =
                    (fact.scope.order.is_none() && fact.scope.pod.is_some()).then_some(fact);
                let stream = file.stream_of(fact, span.line).or(refusal);
                stream.into_iter().flat_map(|own| file.log(own)).collect()
            }
        };
        if sources.is_empty() && command.is_none() {
            sources.push(unnamed);
        }
        vec![need(sources)]
    }

    /// Each of the firewall's tools may show rules that the others do not. These showed the table
    /// that a line stands in.
    fn tools(&self, file: &File, artifact: &ArtifactRecord, span: &Span) -> Vec<Source> {
        let tables = self.tables.get(&artifact.node.as_deref()).map_or(&[][..], Vec::as_slice);
        let above = tables.iter().filter(|(_, own)| own.path == span.path && own.line <= span.line);
        let shape = |table: &FirewallTable| (table.name.clone(), table.family, table.rules);
        let cited = above.max_by_key(|(_, own)| own.line).map(|(table, _)| shape(table));
        let twins =
            tables.iter().filter(|(table, _)| table.rules > 0 && Some(shape(table)) == cited);
        let mut tools = vec![file.format(artifact)];
        for (_, span) in twins {
            let file = self.layout.files.get(&*span.path);
            let tool = file.and_then(|file| Some(file.format(file.artifact_at(span.line)?)));
            tools.extend(tool.filter(|own| !tools.contains(own)));
        }
        tools
    }

    /// One thing seen again speaks only for itself, and one replica not for the others.
    fn source(&self, (schema, fact): State, is_typed: bool) -> Source {
        let item = self.layout.item(schema, fact);
        let is_replica = item.name.as_deref().is_some_and(layout::names_replicas);
        let wants_listing = match self.listings.includes(&item) {
            true => is_replica || item.coverage == Extent::Excerpt,
            false => is_replica && is_typed,
        };
        if wants_listing { Source { name: None, coverage: Extent::Listing, ..item } } else { item }
    }

    /// What a conclusion was drawn from: the state on its line, or else the object around it.
    fn state_at(&self, span: &Span, is_in_objects: bool) -> Vec<State<'_>> {
        let all = self.state.get(&*span.path).map_or(&[][..], Vec::as_slice);
        let before = &all[..all.partition_point(|(own, _)| own.line <= span.line)];
        let on_line = before.iter().rev().take_while(|(own, _)| own.line == span.line);
        let mut state: Vec<State> =
            on_line.filter(|(own, _)| own.text == span.text).map(|(_, state)| *state).collect();
        if state.is_empty() && is_in_objects {
            state.extend(before.last().or(all.first()).map(|(_, state)| *state));
        }
        let is_generic = |(schema, _): &State| schema.name == Object::SCHEMA.name;
        if !state.iter().all(is_generic) {
            state.retain(|own| !is_generic(own));
        }
        state
    }

    /// The listings that a proof went through without citing them.
    fn consulted(&self, ground: &Ground, blamed: &[String]) -> Vec<Source> {
        let scope = &ground.fact.scope;
        let own = scope.node.as_deref();
        let mut nodes = vec![own];
        if own.is_none() {
            nodes.extend(blamed.iter().map(|node| Some(node.as_str())));
        }
        let mut sources = Vec::new();
        let mut kinds = ground.consulted.clone();
        if let Some(flow) = ground.fact.get::<Flow>() {
            nodes.extend([Some(&*flow.from_node), Some(&*flow.to_node)]);
            kinds.extend(STATE_OF_NODE.into_iter().filter_map(|kind| Schemas::default().get(kind)));
            // One that a message gave rise to is not replayed once the message stops.
            let is_needed = flow.purpose != "timed-out";
            sources.extend(is_needed.then(|| Source::named(Flow::SCHEMA.name, flow.purpose, None)));
        }
        for schema in kinds {
            for node in if schema.home == Home::Node { &nodes[..] } else { &[None] } {
                let listings = || self.listings.on(schema.name, *node);
                let has_whole = listings().any(|own| own.part.is_none());
                let fitting = listings().filter(|own| {
                    let namespace = own.namespace.as_deref();
                    (own.part.is_none() || !has_whole)
                        && (namespace.is_none() || namespace == scope.namespace.as_deref())
                });
                let namespace =
                    scope.namespace.as_deref().filter(|_| schema.key.contains(&"namespace"));
                sources.extend(fitting.map(|own| Source {
                    namespace: namespace.map(str::to_owned).or(own.namespace.clone()),
                    ..own.clone()
                }));
            }
        }
        sources
    }
}
