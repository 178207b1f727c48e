//! All objects of a kind, under the columns that kubectl gives it.

use std::collections::HashMap;

use rayon::prelude::*;

use super::catalog::{Catalog, Item};
use super::{Shown, related};
use crate::ask::sheet::{Row, Table};
use crate::ask::{Case, Remarks};
use crate::facts::kinds::host;
use crate::facts::kinds::juju::{Application, Unit};
use crate::facts::kinds::kubernetes::{Event, Node, Object, ServicePort};
use crate::facts::kinds::workloads::{Condition, Container, Pod};
use crate::facts::{Completeness, Fact, Kind, Store, Value, object_parts};
use crate::report::{redact, words};
use crate::rules::shell_word;
use crate::timeline::Calendar;

enum Cell {
    Field(&'static str),
    /// From all of the object's facts of that kind.
    Made(fn(&[&Fact]) -> Option<String>),
}

use Cell::{Field, Made};

/// A heading, the kind of fact that fills it, and how.
type Column = (String, &'static str, Cell);

fn own_columns(kind: &str) -> Vec<(&'static str, &'static str, Cell)> {
    let (pod, node, service) = ("k8s.pod", "k8s.node", "k8s.service");
    let (unit, application) = (Unit::SCHEMA.name, Application::SCHEMA.name);
    match kind {
        "pod" => vec![
            ("READY", "k8s.container", Made(ready_containers)),
            ("STATUS", pod, Made(pod_status)),
            ("RESTARTS", pod, Field("restarts")),
            ("IP", pod, Field("ip")),
            ("NODE", pod, Field("node")),
        ],
        "node" => vec![
            ("STATUS", node, Made(node_status)),
            ("VERSION", node, Field("release")),
            ("INTERNAL-IP", node, Field("internal_ip")),
            ("OS-IMAGE", node, Field("os_image")),
            ("KERNEL-VERSION", node, Field("kernel")),
            ("CONTAINER-RUNTIME", node, Field("runtime")),
        ],
        "service" => vec![
            ("TYPE", service, Field("service_type")),
            ("CLUSTER-IP", service, Field("cluster_ip")),
            ("EXTERNAL-IP", service, Field("external_ips")),
            ("PORT(S)", "k8s.service_port", Made(ports)),
            ("SELECTOR", service, Field("selector")),
        ],
        "endpoints" => vec![
            ("ENDPOINTS", "k8s.endpoints", Field("ready")),
            ("NOT-READY", "k8s.endpoints", Field("not_ready")),
            ("PORTS", "k8s.endpoints", Field("ports")),
        ],
        "endpointslice" => vec![("ENDPOINTS", "k8s.endpoint_slice", Field("addresses"))],
        "deployment"
        | "daemonset"
        | "statefulset"
        | "replicaset"
        | "replicationcontroller"
        | "job" => {
            vec![
                ("DESIRED", "k8s.workload", Field("desired")),
                ("READY", "k8s.workload", Field("ready")),
            ]
        }
        "configmap" => vec![("KEYS", "k8s.config_map", Field("keys"))],
        "networkpolicy" => vec![("POD-SELECTOR", "k8s.network_policy", Field("pod_selector"))],
        "unit" => vec![
            ("NODE", host::Service::SCHEMA.name, Field("node")),
            ("STATE", host::Service::SCHEMA.name, Field("state")),
            ("SUB", host::Service::SCHEMA.name, Field("sub_state")),
            ("WORKLOAD", unit, Field("workload")),
            ("AGENT", unit, Field("agent")),
            ("ADDRESS", unit, Field("address")),
            ("MESSAGE", unit, Field("message")),
        ],
        "application" => {
            vec![("STATUS", application, Field("status")), ("SCALE", application, Field("scale"))]
        }
        _ => Vec::new(),
    }
}

/// Any other kind has those of the first declaration that reads it.
fn columns(kind: &str, store: &Store) -> Vec<Column> {
    let own =
        own_columns(kind).into_iter().map(|(heading, fact, cell)| (heading.to_owned(), fact, cell));
    let mut columns: Vec<Column> = own.collect();
    let declared = store.schemas.declarations().iter().find(|own| {
        own.each.is_none() && own.spec.from.kind.0.iter().any(|own| own.eq_ignore_ascii_case(kind))
    });
    if let Some(schema) = declared.map(|own| own.schema).filter(|_| columns.is_empty()) {
        let fields =
            schema.fields.iter().filter(|own| !matches!(own.name, "name" | "kind" | "created"));
        columns.extend(
            fields.map(|own| {
                (own.name.to_uppercase().replace('_', "-"), schema.name, Field(own.name))
            }),
        );
    }
    if kind != "pod" {
        columns.push(("CONDITIONS".to_owned(), Condition::SCHEMA.name, Made(conditions)));
    }
    columns
}

/// `None` if the input has none, and does not show that the cluster has none.
pub fn show(case: &Case, catalog: &Catalog, kind: &str, namespace: Option<&str>) -> Option<Shown> {
    let is_within = |own: Option<&str>| namespace.is_none() || own == namespace;
    let mut table = if kind == "event" {
        related::events(case, |_, fact| {
            is_within(fact.scope.namespace.as_deref())
                && (catalog.node.is_none() || fact.scope.node.as_deref() == catalog.node)
        })
    } else {
        let items = catalog.items.iter().filter(|item| {
            let (own, namespace, _) = object_parts(&item.object);
            own == kind && is_within(namespace)
        });
        table("", kind, &items.collect::<Vec<_>>(), catalog, Calendar::new(&case.store))
    };
    table.heading.clear();
    let mut shown = Shown::new("", [table]);
    if shown.tables.is_empty() {
        let note = "The input lists this kind, and none fits the question.";
        return is_listed(catalog.store, kind, namespace)
            .then(|| Shown::nothing(Remarks::saying(note)));
    }
    if !is_listed(catalog.store, kind, namespace) {
        shown.remarks.note("Nothing in the input says that these are all.");
    }
    Some(shown)
}

/// The objects of one kind that are meant, as `show KIND` lists them.
pub fn objects(
    heading: &str,
    kind: &str,
    catalog: &Catalog,
    case: &Case,
    is_meant: impl Fn(&Item) -> bool,
) -> Table {
    let of_kind = |item: &&Item| item.object.split_once('/').is_some_and(|(own, _)| own == kind);
    let items: Vec<_> =
        catalog.items.iter().filter(of_kind).filter(|item| is_meant(item)).collect();
    table(heading, kind, &items, catalog, Calendar::new(&case.store))
}

fn table(
    heading: &str,
    kind: &str,
    items: &[&Item],
    catalog: &Catalog,
    calendar: Calendar,
) -> Table {
    let columns = columns(kind, catalog.store);
    let mut facts = HashMap::new();
    for (_, fact_kind, _) in columns.iter().filter(|_| !items.is_empty()) {
        facts.entry(*fact_kind).or_insert_with(|| catalog.by_object(fact_kind));
    }
    let row = |item: &&Item| {
        let (_, namespace, name) = object_parts(&item.object);
        let cells = columns.iter().map(|(_, fact_kind, cell)| {
            // Units of one name are told apart by their own facts.
            let own = if item.fact.body.kind() == *fact_kind {
                &[item.fact][..]
            } else {
                facts[fact_kind].get(&item.object)?
            };
            match cell {
                Field(field) => redact::value(field, &own[0].field(field)),
                Made(make) => make(own),
            }
        });
        let mut cells: Vec<_> = cells.collect();
        if kind == "pod" && cells[0].is_none() {
            cells[0] = ready_in_row(&item.fact.span.text);
        }
        let age = match (item.fact.field("created"), item.fact.get::<Object>()) {
            (Value::Time(created), _) => {
                Some(calendar.now - created.as_second()).filter(|age| *age >= 0)
            }
            (_, object) => object.and_then(|own| own.age_seconds),
        };
        let named = [namespace, Some(name)].map(|own| own.map(str::to_owned));
        let cells = named.into_iter().chain(cells).chain([age.map(words::duration)]);
        Row::new(cells.map(Option::unwrap_or_default), &item.fact.span)
    };
    let headings =
        ["NAMESPACE", "NAME"].into_iter().chain(columns.iter().map(|own| &*own.0)).chain(["AGE"]);
    Table::new(
        heading,
        &headings.collect::<Vec<_>>(),
        items.par_iter().map(row).collect::<Vec<_>>(),
    )
}

/// Whether the input holds a whole listing of the kind: in that namespace, or else in any.
fn is_listed(store: &Store, kind: &str, namespace: Option<&str>) -> bool {
    let columns = columns(kind, store);
    let own = columns
        .iter()
        .map(|own| own.1)
        .find(|own| !["k8s.container", "k8s.condition"].contains(own));
    let own = if kind == "event" { Some(Event::SCHEMA.name) } else { own };
    store.coverage.iter().filter(|record| record.completeness == Completeness::Complete).any(
        |record| match record.within.as_ref().map(|(field, value)| (*field, &**value)) {
            Some(("kind", listed)) => listed.eq_ignore_ascii_case(kind),
            within => {
                Some(record.kind) == own
                    && (namespace.is_none() || within.is_none_or(|(_, own)| Some(own) == namespace))
            }
        },
    )
}

pub fn note_if_unlisted(store: &Store, kind: &str, namespace: Option<&str>, remarks: &mut Remarks) {
    let place = namespace.map_or("-A".to_owned(), |own| format!("-n {}", shell_word(own)));
    let command = match kind {
        _ if is_listed(store, kind, namespace) => return,
        "unit" => "systemctl list-units --all".to_owned(),
        "application" | "container" | "package" | "certificate" => return,
        // A table names them without their data.
        "secret" => format!("kubectl get secrets {place}"),
        _ => format!("kubectl get {} {place} -o yaml", shell_word(kind)),
    };
    remarks.lacks(store, &format!("a listing of the kind {kind}"), &command, None);
}

fn ready_containers(facts: &[&Fact]) -> Option<String> {
    let containers = facts.iter().filter_map(|fact| fact.get::<Container>());
    let ready: Vec<bool> = containers
        .filter(|own| !own.init && !own.template)
        .map(|own| own.ready == Some(true))
        .collect();
    (!ready.is_empty())
        .then(|| format!("{}/{}", ready.iter().filter(|own| **own).count(), ready.len()))
}

/// A table's row has the count, and not the containers.
fn ready_in_row(row: &str) -> Option<String> {
    let is_count = |word: &&str| {
        word.split_once('/')
            .is_some_and(|own| [own.0, own.1].iter().all(|own| own.parse::<u8>().is_ok()))
    };
    row.split_whitespace().find(is_count).map(str::to_owned)
}

/// A lost node's containers still call themselves ready.
fn pod_status(facts: &[&Fact]) -> Option<String> {
    let pod = facts[0].get::<Pod>()?;
    let status = pod.status.as_ref()?.to_string();
    Some(if status == "Running" && pod.ready == Some(false) {
        status + ",NotReady"
    } else {
        status
    })
}

fn node_status(facts: &[&Fact]) -> Option<String> {
    let node = facts[0].get::<Node>()?;
    let ready = if node.ready.as_deref()? == "True" { "Ready" } else { "NotReady" };
    Some(
        ready.to_owned()
            + if node.unschedulable == Some(true) { ",SchedulingDisabled" } else { "" },
    )
}

fn ports(facts: &[&Fact]) -> Option<String> {
    let each = facts.iter().filter_map(|fact| fact.get::<ServicePort>()).map(|own| {
        let node_port = own.node_port.filter(|port| *port > 0).map(|port| format!(":{port}"));
        format!("{}{}/{}", own.port, node_port.unwrap_or_default(), own.protocol)
    });
    Some(each.collect::<Vec<_>>().join(","))
}

fn conditions(facts: &[&Fact]) -> Option<String> {
    let each = facts.iter().filter_map(|fact| fact.get::<Condition>());
    Some(each.map(|own| format!("{}={}", own.condition, own.status)).collect::<Vec<_>>().join(","))
}
