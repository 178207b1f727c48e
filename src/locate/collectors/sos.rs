//! sos report and sos collect.

use super::host_tree;
use crate::facts::Completeness;
use crate::input::names;
use crate::locate::layout::{
    Collector, Note, Plan, Role, Skip, component_of, loose, note, output, skip, spelled, unused,
    within,
};
use crate::locate::pattern::{Captures, matches};
use crate::parse::Command;

pub const REPORT: Collector = Collector {
    name: "sos report",
    markers: &["sos_commands/**", "sos_strings/**"],
    root_names: &["sosreport-*-20*-*-*-*"],
    one_host: true,
    stamp: None,
    rows: &[
        within("**", host_tree::ROOT),
        skip("sos_commands/*/(namespaces/|ip_netns_exec_)**", Skip::Namespace),
        // These look inside containers, or belong to other hosts.
        unused("sos_commands/(lxd|libvirt|openstack_)**"),
        unused("sos_commands/*/*_get_--raw_.metrics*"),
        spelled("sos_commands/*/journalctl_--no-pager(_--catalog|)_--boot*", decode)
            .unless("journalctl_--no-pager"),
        spelled("sos_commands/*/iptables_-vnxL", decode).unless("iptables_-t_filter_-nvL"),
        spelled("sos_commands/*/ip6tables_-vnxL", decode).unless("ip6tables_-t_filter_-nvL"),
        spelled("sos_commands/*/ip_-o_addr", decode).unless("ip_-d_address"),
        spelled("sos_commands/*/route_-n", decode).unless("ip_route_show_table_all"),
        spelled("sos_commands/*/date_--utc", decode).unless("date"),
        spelled("sos_commands/process/ps_auxwww*", decode),
        spelled("sos_commands/process/ps_(aux|alx)*", decode).unless("ps_auxwwwm"),
        unused("sos_commands/process/ps_*"),
        spelled("sos_commands/**", decode),
        spelled("sos_strings/*/*.tailed", decode_tailed).partial(Completeness::Truncated),
        note("sos_reports/manifest.json", Note::SosManifest),
        output("hostname", "hostname").unless("sos_commands/host/hostname"),
        unused("version.txt"),
        loose("*.(txt|md|log|yaml)"),
        unused("**"),
    ],
};

/// The reports inside are archives, which are found by their content.
pub const COLLECT: Collector = Collector {
    name: "sos collect",
    markers: &["sos_logs/(sos|ui).log"],
    root_names: &["sos-collector-*20*-*-*-*"],
    one_host: false,
    stamp: None,
    rows: &[unused("sos_logs/**")],
};

/// The end of an oversize file or output, named by its path with dots or by its command.
fn decode_tailed(name: &str, plan: &mut Plan) {
    let name = name.trim_end_matches(".tailed");
    if matches("(.|)var.*log*", names::split(name).1) {
        if !name.contains("audit") {
            plan.role = Role::Log;
        }
    } else {
        decode(name, plan);
    }
}

/// Turns a file's name back into its command. sos writes `_` for blanks, `=` and `:`, and `.` for `/`.
pub fn decode(name: &str, plan: &mut Plan) {
    let (folder, mut spelling) = names::split(name);
    // A repeated command gains a number. So does a VLAN, but not under these programs.
    if matches("*(kubectl|journalctl|systemctl)_*.(1|2|3)", spelling) {
        plan.unless = Some(name[..name.len() - 2].to_owned());
        if !spelling.contains("_describe_") {
            spelling = &spelling[..spelling.len() - 2];
        }
    }
    let mut parts = Captures::default();
    let words = |text: &str| text.split('_').map(restored_path).collect::<Vec<_>>();
    let words = if matches("(microk8s_|microk8s.|k8s_|)(kubectl|oc)_*", spelling) {
        return decode_kubectl(folder, spelling, plan);
    } else if parts.take("journalctl_*--unit_{unit}", spelling) {
        let unit = parts.get("unit").and_then(|unit| unit.split("_-").next());
        plan.scope.component = unit.map(component_of);
        return plan.role = Role::Log;
    } else if matches("journalctl_--(disk-usage|list-boots|verify)*", spelling) {
        return;
    } else if matches("journalctl*", spelling) {
        return plan.role = Role::Log;
    } else if matches("dmesg(|_-T)", spelling) {
        plan.scope.component = Some("kernel".into());
        return plan.role = Role::Log;
    } else if matches("(crictl|docker|podman)_logs_*", spelling) {
        return plan.role = Role::Log;
    } else if matches("ls_*", spelling) && !spelling.contains("cni") {
        return;
    } else if parts.take("ethtool_-{option}_{device}", spelling) {
        ["ethtool", "-{option}", "{device}"].map(|word| parts.fill(word)).into()
    } else if parts.take("juju_status_-m_{controller}_{model}", spelling) {
        let line = parts.fill("juju_status_-m_{controller}:{model}");
        words(&line)
    } else {
        words(spelling)
    };
    plan.role = Role::Output(Command::from_words(words));
}

/// The kubeconfig's path comes first and may hold any word, so the command is read from its verb.
fn decode_kubectl(folder: &str, spelling: &str, plan: &mut Plan) {
    let spelling = spelling.replace("--all-namespaces_true", "--all-namespaces");
    let words: Vec<&str> = spelling.split('_').collect();
    let is_verb = |word: &&str| matches("(get|describe|logs|top|version|cluster-info)", word);
    let verb =
        words.iter().position(is_verb).or_else(|| words.iter().rposition(|w| *w == "config"));
    let Some(verb) = verb else { return };
    let namespace = words[..verb].windows(2).find(|pair| matches("(--namespace|-n)", pair[0]));
    let words = ["kubectl"].iter().chain(&words[verb..]).chain(namespace.unwrap_or_default());
    let command = Command::from_words(words.map(|word| restored_path(word)));
    if command.arguments[0] != "logs" {
        return plan.role = Role::Output(command);
    }
    let namespace = command.value_of(&["--namespace", "-n"]);
    let container = command.value_of(&["-c", "--container"]);
    let is_pod = |word: &&str| ![namespace, container].contains(&Some(word));
    let pod = folder.split_once("/podlogs/").and_then(|(_, pod)| pod.strip_suffix('/'));
    plan.scope.pod = pod.or_else(|| command.operands().skip(1).find(is_pod)).map(Into::into);
    plan.scope.namespace = namespace.map(Into::into);
    plan.scope.container = container.map(Into::into);
    plan.scope.component = container.map(Into::into);
    (plan.role, plan.anywhere) = (Role::Log, true);
}

/// `.etc.cni.net.d` was `/etc/cni/net.d`.
fn restored_path(word: &str) -> String {
    if !word.starts_with('.') {
        return word.to_owned();
    }
    let path = word.replace('.', "/");
    match names::split(&path) {
        (folder, end @ ("d" | "conf" | "crt" | "pem" | "key" | "yaml" | "json" | "toml")) => {
            format!("{}.{end}", folder.trim_end_matches('/'))
        }
        _ => path,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(path: &str) -> Plan {
        REPORT.plan("", &format!("sos_commands/{path}")).unwrap()
    }

    #[test]
    fn names_are_turned_back_into_commands() {
        for (path, command) in [
            ("networking/ip_-s_-d_link", "ip -s -d link"),
            ("networking/ethtool_-k_cilium_vxlan", "ethtool -k cilium_vxlan"),
            ("networking/ethtool_-k_flannel.1", "ethtool -k flannel.1"),
            ("kubernetes/ls_-l_.etc.cni.net.d", "ls -l /etc/cni/net.d"),
            (
                "juju/juju_status_-m_east_shop_--format_json",
                "juju status -m east:shop --format json",
            ),
            ("kubernetes/kubectl_--kubeconfig_.root.my_config_config_view", "kubectl config view"),
            (
                "kubernetes/k8s_kubectl_get_--all-namespaces_true_pods",
                "kubectl get --all-namespaces pods",
            ),
            (
                "kubernetes/kubectl_--namespace_shop_describe_pod_a",
                "kubectl describe pod a --namespace shop",
            ),
        ] {
            assert_eq!(plan(path).role, Role::Output(Command::parse(command)), "{path}");
        }
    }

    #[test]
    fn a_pod_log_belongs_to_its_pod_and_not_to_the_host() {
        let plan = plan("kubernetes/pods/kubectl_--namespace_shop_logs_web-0_-c_app");
        assert_eq!((plan.role, plan.anywhere), (Role::Log, true));
        let scope = [plan.scope.namespace, plan.scope.pod, plan.scope.container];
        assert_eq!(scope, ["shop", "web-0", "app"].map(|part| Some(part.into())));
    }

    #[test]
    fn a_unit_journal_names_its_program() {
        let plan = plan("kubernetes/journalctl_--no-pager_--unit_snap.kube-proxy.daemon");
        assert_eq!(plan.scope.component.as_deref(), Some("kube-proxy"));
    }
}
