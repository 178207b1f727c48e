//! Services, their endpoints, and the Ingresses in front of them.

use super::Object;
use crate::facts::Address;
use crate::facts::kinds::kubernetes::{EndpointSlice, Endpoints, Service, ServicePort};
use crate::facts::kinds::resources::IngressBackend;
use crate::parse::Sink;
use crate::parse::kubernetes::view::View;

pub fn read(object: &Object, sink: &mut Sink) {
    let spec = object.view.at("spec");
    let balancer = object.view.at("status.loadBalancer");
    let service_type = spec.at("type").string_or("ClusterIP");
    let balanced = balancer.at("ingress").items().map(|item| item.at("ip"));
    let external = balanced.chain(spec.at("externalIPs").items());
    let shows_external = !object.is_manifest && balancer.at("ingress").is_known();
    let has_external = external_count(object) > 0;
    let body = Service {
        name: object.name.to_owned(),
        cluster_ip: spec.at("clusterIP").text().and_then(Address::parse),
        headless: spec.at("clusterIP").string_or("").map(|ip| ip == "None"),
        selector: spec.at("selector").labels(),
        created: object.created(),
        external_ips: (shows_external || has_external)
            .then(|| external.filter_map(|ip| Address::parse(ip.text()?)).collect()),
        pending: service_type
            .as_deref()
            .filter(|_| shows_external)
            .map(|own| own == "LoadBalancer" && !has_external),
        service_type,
        external_traffic_policy: spec
            .at("externalTrafficPolicy")
            .word()
            .map(str::to_owned)
            .or(spec.whole.then(|| "Cluster".to_owned())),
        internal_traffic_policy: spec.at("internalTrafficPolicy").string_or("Cluster"),
        labels: object.metadata("labels").labels(),
        annotations: object.annotations(),
    };
    let selector = spec.at("selector");
    let fields = [
        ("service_type", spec.at("type")),
        ("cluster_ip", spec.at("clusterIP")),
        ("selector", selector.entries().next().map_or(selector, |(_, first)| first)),
        ("created", object.metadata("creationTimestamp")),
        ("pending", balancer),
        ("external_traffic_policy", spec.at("externalTrafficPolicy")),
    ];
    object.add(sink, object.view, body, &fields);
    for item in spec.at("ports").items() {
        let Some(port) = item.at("port").parse::<u16>() else { continue };
        let body = ServicePort {
            service: object.name.to_owned(),
            port,
            protocol: item.at("protocol").word().unwrap_or("TCP").to_owned(),
            name: item.at("name").string_or(""),
            target_port: item.at("targetPort").string_or(&port.to_string()),
            node_port: item.at("nodePort").parse().filter(|port| *port != 0),
        };
        let fields = [
            ("protocol", item.at("protocol")),
            ("target_port", item.at("targetPort")),
            ("node_port", item.at("nodePort")),
        ];
        object.add(sink, item.at("port"), body, &fields);
    }
    if object.view.at("printed.subsets").exists() {
        read_endpoints(object, object.view.at("printed.subsets"), sink);
    }
}

fn external_count(object: &Object) -> usize {
    ["status.loadBalancer.ingress", "spec.externalIPs"]
        .iter()
        .map(|path| object.view.at(path).items().count())
        .sum()
}

pub fn read_endpoints(object: &Object, subsets: View, sink: &mut Sink) {
    // Older control planes keep their leader locks in Endpoints without addresses.
    let is_lock = object
        .annotations()
        .is_some_and(|all| all.contains_key("control-plane.alpha.kubernetes.io/leader"));
    if !subsets.is_known() || is_lock {
        return;
    }
    let all = |key| subsets.items().flat_map(move |subset| subset.at(key).items());
    let addresses =
        |key| distinct(all(key).filter_map(|item| Address::parse(item.at("ip").text()?)));
    let ready = addresses("addresses");
    // An address that its author replaced with a word must not read as no address.
    let ready = if ready.is_empty() && all("addresses").next().is_some() {
        vec![Address::Hidden]
    } else {
        ready
    };
    let shows_unready =
        subsets.whole || subsets.items().any(|subset| subset.at("notReadyAddresses").exists());
    let body = Endpoints {
        service: object.name.to_owned(),
        ready,
        not_ready: shows_unready.then(|| addresses("notReadyAddresses")),
        ports: distinct(all("ports").filter_map(|item| item.at("port").parse())),
    };
    object.add(sink, object.view, body, &[("ready", subsets)]);
}

pub fn read_slice(object: &Object, sink: &mut Sink) {
    let endpoints = object.view.at("endpoints");
    if !endpoints.is_known() {
        return;
    }
    let labelled = object
        .metadata("labels")
        .labels()
        .and_then(|mut labels| labels.remove("kubernetes.io/service-name"));
    let stem = object
        .name
        .rsplit_once('-')
        .filter(|(_, suffix)| suffix.len() == 5)
        .map_or(object.name, |(stem, _)| stem);
    let addresses = |keep: fn(View) -> bool| {
        let kept = endpoints.items().filter(|endpoint| keep(*endpoint));
        distinct(
            kept.flat_map(|endpoint| endpoint.at("addresses").items())
                .filter_map(|ip| Some(Address::parse(ip.text()?).unwrap_or_default())),
        )
    };
    let shows_readiness = endpoints.whole
        || endpoints.items().all(|endpoint| endpoint.at("conditions.ready").exists());
    let body = EndpointSlice {
        name: object.name.to_owned(),
        service: labelled.unwrap_or_else(|| stem.to_owned()),
        addresses: addresses(|_| true),
        not_ready: shows_readiness
            .then(|| addresses(|endpoint| endpoint.at("conditions.ready").text() == Some("false"))),
        ports: distinct(object.view.at("ports").items().filter_map(|item| item.at("port").parse())),
    };
    object.add(sink, object.view, body, &[]);
}

pub fn read_ingress(object: &Object, sink: &mut Sink) {
    let spec = object.view.at("spec");
    let routed = spec
        .at("rules")
        .items()
        .flat_map(|rule| rule.at("http.paths").items())
        .map(|path| path.at("backend"));
    for backend in routed.chain([spec.at("defaultBackend").or(spec.at("backend"))]) {
        let service = backend.at("service.name").or(backend.at("serviceName"));
        let port = backend
            .at("service.port.number")
            .or(backend.at("service.port.name"))
            .or(backend.at("servicePort"));
        if let (Some(name), Some(number)) = (service.string(), port.string()) {
            let body = IngressBackend {
                ingress: object.name.to_owned(),
                service: name,
                port: number,
                ..IngressBackend::default()
            };
            object.add(sink, service, body, &[("port", port)]);
        }
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<std::collections::BTreeSet<T>>().into_iter().collect()
}
