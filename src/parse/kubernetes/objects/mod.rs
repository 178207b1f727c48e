//! Turns an API object into facts, whichever form it was printed in.

mod addresses;
mod conditions;
mod config;
mod container;
mod event;
mod node;
pub mod pod;
pub mod policy;
mod service;
mod template;
mod workload;

use arcstr::ArcStr;
use jiff::Timestamp;

use super::request::{Request, is_namespaced, kind_named};
use super::view::View;
use super::{events, values};
use crate::facts::kinds::{kubernetes, workloads::is_workload};
use crate::facts::{Fact, Kind, Labels, Moment, Scope, Seen, Shared};
use crate::parse::declared::{self, Record};
use crate::parse::document::Node;
use crate::parse::{Line, Sink};

pub struct Object<'a> {
    pub kind: &'a str,
    /// Empty for a fragment that does not show it.
    pub name: &'a str,
    /// That of its name.
    pub line: Line<'a>,
    pub view: View<'a>,
    pub scope: Shared<Scope>,
    /// Whether it is a manifest, and not an object as the cluster holds it.
    pub is_manifest: bool,
    /// Whether to save memory by keeping only what a table would show, cited by one line.
    pub is_brief: bool,
}

impl<'a> Object<'a> {
    pub fn new(
        kind: &'a str,
        view: View<'a>,
        line: Line<'a>,
        request: &Request<'a>,
        sink: &Sink,
    ) -> Self {
        let metadata = |key| metadata(view, key);
        let requested = request.only_name().filter(|_| request.only_declared_kind() == Some(kind));
        let name = metadata("name").word().or(requested);
        let name =
            name.or(view.at("status.addresses").item_with("type", "Hostname").at("address").word());
        let namespace =
            metadata("namespace").word().or(request.namespace.filter(|_| !request.all_namespaces));
        let origin = sink.scope();
        let node = match kind {
            "Node" => name,
            "Pod" => view.at("spec.nodeName").word(),
            _ => None,
        };
        let scope = Scope {
            node: node.map(ArcStr::from),
            namespace: namespace
                .map(ArcStr::from)
                .or_else(|| origin.namespace.clone())
                .filter(|_| is_namespaced(kind)),
            pod: name.filter(|_| kind == "Pod").map(ArcStr::from),
            order: origin.order,
            ..Scope::default()
        };
        let line = metadata("name").line().unwrap_or(line);
        Self {
            kind,
            name: name.unwrap_or_default(),
            line,
            view,
            scope: scope.into(),
            is_manifest: false,
            is_brief: false,
        }
    }

    /// Says whether the kind is one of Kubernetes' own that gives facts.
    pub fn read(&self, sink: &mut Sink) -> bool {
        match self.kind {
            "Event" => event::read(self, sink),
            "Pod" => pod::read(self, sink),
            "Node" => node::read(self, sink),
            "ConfigMap" => config::read_config_map(self, sink),
            kind if is_workload(kind) => workload::read(self, sink),
            "NetworkPolicy" => policy::read(self, sink),
            _ if self.name.is_empty() => return false,
            "Service" => service::read(self, sink),
            "Endpoints" => service::read_endpoints(self, self.view.at("subsets"), sink),
            "EndpointSlice" => service::read_slice(self, sink),
            "Ingress" => service::read_ingress(self, sink),
            "ResourceQuota" => config::read_quota(self, sink),
            _ => return false,
        }
        true
    }

    pub fn is_declared(&self, sink: &Sink) -> bool {
        sink.declarations()
            .iter()
            .flat_map(|own| &own.spec.from.kind.0)
            .any(|kind| kind == self.kind)
    }

    /// Gives it to the declarations of its kind. `cells` are those of its row in a table.
    pub fn read_declared(&self, cells: Option<&Node<'a>>, sink: &mut Sink) {
        if self.is_declared(sink) {
            let is_core = kind_named(self.kind).is_some();
            declared::read_object(Record { cells, ..self.as_record(sink) }, is_core, sink);
        }
    }

    /// Gives it to the declarations that the command asks for.
    pub fn read_requested(&self, request: &Request, sink: &mut Sink) {
        let declarations: Vec<_> = request.declared.iter().map(|(own, _)| *own).collect();
        declared::read_object_by(&declarations, self.as_record(sink), sink);
    }

    pub fn as_record(&self, sink: &Sink) -> Record<'_, 'a> {
        let top = self.view.node().expect("an object is made from a node");
        if self.name.is_empty() {
            return declared::configuration(top, self.kind, sink);
        }
        let whole =
            self.view.whole && (kind_named(self.kind).is_some() || declared::is_vouched_for(sink));
        let named = Record {
            line: Some(self.line),
            is_certain: true,
            name: self.name,
            ..Record::new(top, whole)
        };
        Record { kind: self.kind, scope: Some(&self.scope), ..named }
    }

    /// Notes that the object exists, whatever its kind.
    pub fn record(&self, sink: &mut Sink) {
        if self.name.is_empty() || self.kind == "Event" || self.is_brief {
            return;
        }
        let version = self.view.at("apiVersion");
        let body = kubernetes::Object {
            kind: self.kind.into(),
            name: self.name.into(),
            api_version: version.shared(),
            manifest: self.is_manifest,
            created: self.created(),
            age_seconds: self.view.at("printed.age").text().and_then(values::age),
        };
        let fields = [("api_version", version), ("created", self.metadata("creationTimestamp"))];
        let is_secret = self.kind == "Secret";
        let fact = self.add(sink, self.view, body, if is_secret { &[] } else { &fields });
        if is_secret {
            fact.cite_alone();
        }
    }

    fn metadata(&self, key: &str) -> View<'a> {
        metadata(self.view, key)
    }

    fn created(&self) -> Option<Timestamp> {
        self.metadata("creationTimestamp").text().and_then(values::time)
    }

    /// Without the copy of the whole manifest that `kubectl apply` leaves there.
    fn annotations(&self) -> Option<Labels> {
        let mut annotations = self.metadata("annotations").labels()?;
        annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
        Some(
            annotations
                .into_iter()
                .map(|(key, value)| {
                    let value = crate::secrets::without_secret(&key, &value);
                    (key, value)
                })
                .collect(),
        )
    }

    /// Its controller, as `Kind/name`.
    fn owner(&self) -> Option<String> {
        let owners = self.metadata("ownerReferences");
        let owner = owners.items().find(|owner| owner.at("controller").text() != Some("false"));
        match owner {
            Some(owner) => {
                Some(format!("{}/{}", owner.at("kind").text()?, owner.at("name").text()?))
            }
            None => owners.is_known().then(String::new),
        }
    }

    /// Adds a fact that stands at a place in the object. The object as a whole stands at its name.
    fn add<'s, K: Kind>(
        &self,
        sink: &'s mut Sink,
        place: View,
        body: K,
        fields: &[(&'static str, View)],
    ) -> &'s mut Fact {
        let is_root = place.node().zip(self.view.node()).is_some_and(|(a, b)| std::ptr::eq(a, b));
        let line = place.line().filter(|_| !is_root).unwrap_or(self.line);
        let fields: Vec<_> = fields
            .iter()
            .filter(|_| !self.is_brief)
            .filter_map(|(name, view)| Some((*name, view.line().filter(|own| *own != line)?)))
            .collect();
        sink.add_boxed(line, Box::new(body), self.scope.share(), &fields)
    }

    /// Seeks signals in a message of the object's status. Without a time, it holds at capture.
    fn scan(
        &self,
        sink: &mut Sink,
        message: View,
        container: Option<&str>,
        time: Option<Timestamp>,
    ) {
        if let (Some(line), Some(text)) = (message.line(), message.word()) {
            let scope = Scope { container: container.map(ArcStr::from), ..self.scope.clone() };
            let moment = time.map_or(Moment::Ago(0), Moment::At);
            sink.scan(line, &events::on_one_line(text), &scope, Seen::once(Some(moment)));
        }
    }
}

/// Old dumps have no `metadata`, but its keys at the top.
pub fn metadata<'a>(object: View<'a>, key: &str) -> View<'a> {
    let metadata = object.at("metadata");
    if metadata.entries().next().is_some() { metadata.at(key) } else { object.at(key) }
}

/// The places of fields that are named like their keys.
fn cited<'a>(parent: View<'a>, keys: &[&'static str]) -> Vec<(&'static str, View<'a>)> {
    keys.iter().map(|key| (*key, parent.at(key))).collect()
}
