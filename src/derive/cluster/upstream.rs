//! The resolvers that each node's kubelet hands to pods.

use foldhash::HashMap;

use super::{drawn_from, settings};
use crate::facts::kinds::cluster::Upstream;
use crate::facts::kinds::config::KubeletConfig;
use crate::facts::kinds::resolver::ResolvConf;
use crate::facts::{Fact, Store};

const DEFAULT_FILE: &str = "/etc/resolv.conf";
/// Resolvers read no more nameservers than this.
const USED: usize = 3;

pub fn of_nodes(store: &Store) -> Vec<Fact> {
    let settings = settings::all(store);
    let runs_kubelet =
        |program| program == "kubelet" || store.products.has_daemon("distribution", program);
    let flags = (settings.iter())
        .filter(|flag| flag.key == "resolv-conf" && runs_kubelet(flag.holder))
        .map(|flag| (&*flag.value, flag.fact, flag.field));
    let configs = store
        .each::<KubeletConfig>()
        .filter_map(|(config, fact)| Some((config.resolv_conf.as_deref()?, fact, "resolv_conf")));
    let mut chosen = HashMap::default();
    for (file, fact, field) in flags.chain(configs).filter(|(_, fact, _)| fact.is_current()) {
        chosen.entry(fact.scope.node.clone()).or_insert((file, fact.span_of(field)));
    }
    let upstream = |(resolvers, fact): (&ResolvConf, &Fact)| {
        // A config without a node is the cluster's own, which every kubelet starts from.
        let setting = chosen.get(&fact.scope.node).or(chosen.get(&None));
        let file = setting.map_or(DEFAULT_FILE, |(file, _)| file);
        if resolvers.of_pod || resolvers.file.as_deref() != Some(file) {
            return None;
        }
        let body = Upstream {
            file: file.to_owned(),
            configured: setting.is_some(),
            nameservers: resolvers.nameservers.clone(),
            search: resolvers.search.clone(),
            loopback: resolvers
                .nameservers
                .iter()
                .take(USED)
                .any(|server| server.ip().is_some_and(|ip| ip.is_loopback())),
        };
        let mut derived = drawn_from(fact, "nameservers", fact.scope.node.clone(), body);
        if let Some((_, span)) = setting {
            derived.field_spans =
                ["file", "configured"].map(|field| (field, (*span).clone())).into();
        }
        Some(derived)
    };
    store.each::<ResolvConf>().filter_map(upstream).collect()
}

#[cfg(test)]
mod tests {
    use super::super::testing::{derived, ip};
    use super::*;

    #[test]
    fn each_node_uses_the_file_that_its_kubelet_names() {
        let found = derived::<Upstream>(&[
            (
                "fir-1",
                "cat /var/lib/kubelet/config.yaml",
                "resolvConf: /run/systemd/resolve/resolv.conf",
            ),
            ("fir-1", "cat /etc/resolv.conf", "nameserver 127.0.0.53"),
            ("fir-1", "cat /run/systemd/resolve/resolv.conf", "nameserver 10.6.0.53"),
            ("fir-2", "cat /etc/resolv.conf", "nameserver 127.0.0.53"),
        ]);
        let summary: Vec<_> = found
            .iter()
            .map(|found| (found.nameservers[0], found.configured, found.loopback))
            .collect();
        assert_eq!(summary, [(ip("10.6.0.53"), true, false), (ip("127.0.0.53"), false, true)]);
    }
}
