//! The kubelet's and kube-proxy's configuration, and kubeconfigs.

use super::text::{cite_alone, host_and_port};
use super::tree::{Reader, read_objects, yaml_extent};
use crate::facts::Address;
use crate::facts::kinds::config::{KubeProxyConfig, Kubeconfig, KubeletConfig};
use crate::parse::document::Node;
use crate::parse::{Command, Format, Sink};

pub const KUBELET: Format = Format {
    name: "kubelet config",
    printed_by: |command| {
        command.file().is_some_and(|path| {
            path == "kubelet"
                || [
                    "kubelet/config.yaml",
                    "kubelet-config.yaml",
                    "kubelet-config.json",
                    "kubelet/config.json",
                ]
                .iter()
                .any(|end| path.ends_with(end) && !path.ends_with("lib/kubelet/config.json"))
        })
    },
    claims: |lines| {
        yaml_extent(
            lines,
            &["apiVersion", "kind", "address"],
            &["apiVersion: kubelet.config.k8s.io", "kind: KubeletConfiguration"],
        )
        .max(yaml_extent(
            lines,
            &["clusterDNS", "cgroupDriver", "resolvConf", "clusterDomain"],
            &["clusterDNS:", "cgroupDriver:", "resolvConf:"],
        ))
    },
    parse: |lines, sink| read_objects(lines, sink, kubelet),
};

pub const KUBE_PROXY: Format = Format {
    name: "kube-proxy config",
    printed_by: |command| {
        command
            .file()
            .is_some_and(|path| path == "config.conf" || path.ends_with("kube-proxy/config.conf"))
    },
    claims: |lines| {
        yaml_extent(
            lines,
            &["apiVersion", "kind"],
            &["apiVersion: kubeproxy.config.k8s.io", "kind: KubeProxyConfiguration"],
        )
    },
    parse: |lines, sink| {
        // Other ConfigMaps have a key called `config.conf` too, in any syntax.
        let is_ours = lines.iter().any(|line| {
            ["KubeProxyConfiguration", "kubeproxy.", "clusterCIDR:"]
                .iter()
                .any(|mark| line.text.contains(mark))
        });
        if is_ours { read_objects(lines, sink, kube_proxy) } else { Ok(()) }
    },
};

pub const KUBECONFIG: Format = Format {
    name: "kubeconfig",
    printed_by: |command| {
        let is_view = command.program == "kubectl" && command.has("config") && command.has("view");
        is_view || command.file().is_some_and(|path| client(path).is_some())
    },
    claims: |lines| yaml_extent(lines, &["apiVersion", "clusters"], &["cluster:"]),
    parse: |lines, sink| read_objects(lines, sink, kubeconfig),
};

/// Whose kubeconfig a file is, if it is one.
fn client(path: &str) -> Option<&'static str> {
    let name = path.rsplit('/').next()?;
    let stem =
        name.trim_end_matches(".conf").trim_end_matches(".config").trim_end_matches(".kubeconfig");
    // OpenShift keeps the kubelet's settings in kubelet.conf; `kind` tells them apart.
    Some(match stem {
        "kubeconfig" if name != stem => "kube-proxy",
        "kube-proxy" | "kubeproxy" if name.ends_with("kubeconfig") => "kube-proxy",
        "kubelet" | "bootstrap-kubelet" if name != stem && !path.contains(".d/") => "kubelet",
        "kubeconfig" if path.contains("kubelet") => "kubelet",
        "kubeconfig" if path.contains("kube-proxy") => "kube-proxy",
        "controller-manager" if name != stem => "kube-controller-manager",
        "scheduler" if name != stem => "kube-scheduler",
        "calico-kubeconfig" => "cni",
        "admin" | "super-admin" if name != stem => "user",
        "kubeconfig" | "k3s.yaml" | "rke2.yaml" => "user",
        "config" if path.ends_with(".kube/config") => "user",
        _ => return None,
    })
}

pub fn kubelet(node: &Node, sink: &mut Sink) {
    let mut reader = Reader::new(node, sink);
    // An empty `resolvConf` turns inheritance off, which is not the default.
    let resolv_conf =
        reader.node("resolv_conf", "resolvConf").and_then(Node::text).map(str::to_owned);
    let body = KubeletConfig {
        cluster_dns: reader.addresses("cluster_dns", "clusterDNS"),
        cluster_domain: reader.text("cluster_domain", "clusterDomain"),
        resolv_conf: resolv_conf.or(reader.unset("/etc/resolv.conf".to_owned())),
        cgroup_driver: reader.text("cgroup_driver", "cgroupDriver"),
        fail_swap_on: reader.boolean("fail_swap_on", "failSwapOn").or(reader.unset(true)),
        max_pods: reader.number("max_pods", "maxPods").or(reader.unset(110)),
        runtime_endpoint: reader.text("runtime_endpoint", "containerRuntimeEndpoint"),
        hairpin_mode: reader.text("hairpin_mode", "hairpinMode"),
    };
    if body != KubeletConfig::default() {
        reader.add("", body, sink);
    }
}

pub fn kube_proxy(node: &Node, sink: &mut Sink) {
    let mut reader = Reader::new(node, sink);
    let is_default_mode = reader.whole || node.get("mode").is_some();
    let body = KubeProxyConfig {
        mode: reader.text("mode", "mode").or(is_default_mode.then(|| "iptables".to_owned())),
        cluster_cidrs: reader.ranges("cluster_cidrs", "clusterCIDR"),
        hostname_override: reader
            .text("hostname_override", "hostnameOverride")
            .or(reader.unset(String::new())),
        masquerade_all: reader.boolean("masquerade_all", "iptables.masqueradeAll"),
        ipvs_scheduler: reader.text("ipvs_scheduler", "ipvs.scheduler"),
        strict_arp: reader.boolean("strict_arp", "ipvs.strictARP"),
        conntrack_max_per_core: reader.number("conntrack_max_per_core", "conntrack.maxPerCore"),
    };
    reader.add("mode", body, sink);
}

pub fn kubeconfig(node: &Node, sink: &mut Sink) {
    let client = sink.command().and_then(Command::file).and_then(client).unwrap_or("user");
    let named = |list: &str, name: Option<&str>| {
        node.get(list)?.items().iter().find(|item| item.text_at("name") == name)
    };
    let context = named("contexts", node.text_at("current-context"));
    let current = context.and_then(|context| {
        named("clusters", context.text_at("context.cluster"))?.at("cluster.server")
    });
    let servers: Vec<_> = node
        .find_all("server")
        .into_iter()
        .filter_map(|server| Some((server.text()?, server.line)))
        .collect();
    for &(url, line) in &servers {
        let (host, port) = host_and_port(url);
        let body = Kubeconfig {
            client,
            selected: servers.len() == 1 || current.is_some_and(|server| server.line == line),
            host: host.to_owned(),
            ip: Address::parse(host),
            port: port.unwrap_or(if url.starts_with("http:") { 80 } else { 443 }),
        };
        let fact = sink.add(line, body);
        cite_alone(fact);
        // In JSON on one line, the credentials stand beside the server.
        if let Some(start) = line.text.find(host).filter(|_| line.text.contains('{')) {
            fact.span.text = line.text[start..start + host.len()].into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{cidr, ip, read};
    use super::*;
    use crate::parse::parse_output;

    #[test]
    fn a_whole_kubelet_config_has_defaults_and_a_fragment_has_none() {
        let fragment = "clusterDNS:\n- 10.60.0.10\n";
        let whole = format!(
            "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n{fragment}"
        );
        let config =
            |text| read::<KubeletConfig>("cat /var/lib/kubelet/config.yaml", text).remove(0);
        assert_eq!(config(&whole).resolv_conf.as_deref(), Some("/etc/resolv.conf"));
        assert_eq!(config(fragment).resolv_conf, None);
        assert_eq!(config(fragment).cluster_dns, Some(vec![ip("10.60.0.10")]));
    }

    #[test]
    fn an_empty_proxy_mode_means_iptables() {
        let text = "clusterCIDR: 10.52.0.0/16\nkind: KubeProxyConfiguration\nmode: \"\"\n";
        let config = &read::<KubeProxyConfig>("cat config.conf", text)[0];
        assert_eq!(config.mode.as_deref(), Some("iptables"));
        assert_eq!(config.cluster_cidrs, Some(vec![cidr("10.52.0.0/16")]));
    }

    #[test]
    fn a_kubeconfig_gives_servers_and_no_credentials() {
        let text = "\
clusters:
- {name: old, cluster: {server: 'https://api.fir.example'}}
- name: new
  cluster:
    server: https://10.6.1.3:6443
users: [{name: me, user: {token: sesame}}]
contexts: [{name: here, context: {cluster: new}}]
current-context: here
";
        let servers = read::<Kubeconfig>("cat /etc/kubernetes/kubelet.conf", text);
        assert_eq!(
            (servers[0].selected, servers[0].port, servers[0].client),
            (false, 443, "kubelet")
        );
        assert_eq!((servers[1].selected, servers[1].ip), (true, Some(ip("10.6.1.3"))));
        assert!(!format!("{:?}", parse_output("kubectl config view", text)).contains("sesame"));
    }
}
