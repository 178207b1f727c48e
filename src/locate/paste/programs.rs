//! The programs that are known by name, so that a command is recognised without its prompt.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::prose::{is_capitalised, is_common_word};

/// Programs whose name opens many lines that are not commands: one of these words must follow.
const SUBCOMMANDS: &[(&str, &str)] = &[
    ("kubectl k oc", KUBECTL),
    ("kubeadm", "init join reset upgrade config token certs alpha version kubeconfig"),
    ("calicoctl calicoctl.sh", "node get apply create delete patch replace ipam status version"),
    ("juju", JUJU),
    ("ip", "a ad addr address r ro route l link n neigh neighbor neighbour rule netns xfrm tunnel"),
    ("bridge", "fdb link vlan"),
    ("docker podman nerdctl crictl ctr", CONTAINERS),
    (
        "systemctl",
        "status restart start stop enable disable is-active is-enabled cat show daemon-reload list-units mask",
    ),
    ("helm", "install upgrade list ls get repo uninstall template status version"),
    ("etcdctl", "member endpoint get put set ls alarm cluster-health defrag snapshot del rm mk"),
    ("microk8s", "kubectl enable disable status inspect start stop join add-node ctr"),
    ("k3s k0s k8s rke2", "kubectl server agent crictl ctr status bootstrap check-config"),
    ("minikube", "start ssh kubectl status addons logs tunnel delete"),
    ("kind", "create delete export"),
    ("cilium cilium-dbg", "status install connectivity endpoint service config sysdump"),
    ("nft", "list add delete flush"),
    ("ipset", "list save"),
    ("ufw", "status allow deny enable disable default"),
    ("birdc birdcl", "show"),
    ("openssl", "x509 s_client verify req"),
    ("resolvectl networkctl nmcli timedatectl", "status query dns list device connection"),
    ("apt apt-get yum dnf zypper snap", "install update upgrade remove list info refresh"),
];
const KUBECTL: &str = "get describe logs log exec apply create delete edit patch run expose \
    version cluster-info config top rollout scale label annotate taint cordon uncordon drain debug \
    port-forward proxy auth api-resources api-versions set replace events rsh adm wait cp";
const JUJU: &str = "status run exec ssh deploy bootstrap offers offer consume relate integrate \
    add-relation add-unit add-model add-machine config model-config spaces list-spaces subnets bind \
    show-unit show-machine show-application show-status-log debug-log version switch machines \
    models controllers expose refresh resolved";
const CONTAINERS: &str =
    "ps logs exec run pull images image info inspect version pods network login inspectp";

/// Programs that may stand alone on a line.
const ALONE: &str = "ifconfig iptables-save ip6tables-save iptables-legacy-save iptables-nft-save \
    lsmod dmesg ipvsadm resolvectl getenforce sestatus timedatectl hostnamectl journalctl";
/// Programs that are known when a flag, a path or an address follows.
const WITH_OPERAND: &str = "cat less more vi vim nano head tail grep egrep ls ll ping ping6 curl wget \
    dig nslookup traceroute tracepath telnet nc ncat nmap arping arp tcpdump ss netstat \
    iptables ip6tables iptables-legacy iptables-nft conntrack ethtool sysctl modprobe df free ps \
    uname firewall-cmd systemd-resolve network-get ssh mkdir rm tar echo swapon swapoff mount \
    update-alternatives ansible-playbook brctl getent export watch";
/// Programs whose name also opens their log lines and settings: only a flag marks a command.
const WITH_FLAG: &str = "kubelet kube-apiserver kube-controller-manager kube-proxy kube-scheduler \
    flanneld etcd dockerd host route";
/// Programs whose operand is a plain word.
const WITH_NAME: &str = "ifconfig modprobe network-get nslookup dig ping brctl";
/// Programs that only a prompt makes certain.
const AT_PROMPT: &str = "hostname date exit cd env printenv uptime reboot logout weave";

pub fn is_listed(list: &str, word: &str) -> bool {
    list.as_bytes().split(|byte| *byte == b' ').any(|known| known == word.as_bytes())
}

pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path).trim_end_matches(".exe")
}

pub fn is_known(program: &str) -> bool {
    // Asked of every line's first word.
    static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let lists = [ALONE, WITH_OPERAND, WITH_FLAG, AT_PROMPT, "sudo"].into_iter();
        lists
            .chain(SUBCOMMANDS.iter().map(|(names, _)| *names))
            .flat_map(|list| list.split(' '))
            .collect()
    });
    KNOWN.contains(program) || program.starts_with("microk8s.")
}

fn subcommands(program: &str) -> Option<&'static str> {
    let program = program.strip_prefix("microk8s.").unwrap_or(program);
    SUBCOMMANDS.iter().find(|(names, _)| is_listed(names, program)).map(|(_, words)| *words)
}

/// Whether text is a command and not a sentence or output that starts with a program's name.
pub fn is_command(text: &str) -> bool {
    let is_assignment = |word: &&str| {
        word.split_once('=').is_some_and(|(name, _)| {
            !name.is_empty()
                && name
                    .bytes()
                    .all(|byte| byte.is_ascii_uppercase() || b"_0123456789".contains(&byte))
        })
    };
    let mut words = text.split_whitespace().skip_while(is_assignment).take(40);
    let Some(program) = words.next().map(base_name).filter(|name| is_known(name)) else {
        return false;
    };
    let arguments: Vec<&str> = words.collect();
    let own =
        arguments.split(|word| word.starts_with(['|', '#', '"', '\'']) || *word == "--").next();
    if reads_as_sentence(own.unwrap_or_default()) {
        return false;
    }
    let Some(first) = own.unwrap_or_default().first().map(|word| word.trim_end_matches(':')) else {
        return is_listed(ALONE, program) || (program == "echo" && !arguments.is_empty());
    };
    let is_flag = first.len() > 1 && first.starts_with('-') && first != "->";
    if program == "sudo" {
        return is_flag
            || first.starts_with(|c: char| c.is_ascii_lowercase() || "/.".contains(c))
            || is_assignment(&first);
    }
    // `kubeadm version: ...` and `docker version 24.0.5` are what the commands print.
    let prints_version = first == "version"
        && arguments.get(1).is_some_and(|next| !next.starts_with(['-', '|']) && *next != "&&");
    if let Some(known) = subcommands(program) {
        return is_flag || (is_listed(known, first) && !prints_version);
    }
    is_flag
        || match program {
            "ps" => is_listed("ax axu aux auxf auxw auxww axf faux", first),
            "watch" => is_known(first),
            "grep" | "egrep" => arguments.get(1).is_some_and(|file| file.starts_with('/')),
            _ if is_listed(WITH_FLAG, program) => false,
            _ => is_operand(first) || (arguments.len() == 1 && is_listed(WITH_NAME, program)),
        }
}

/// A path, an address, a host or an assignment; not a version.
fn is_operand(word: &str) -> bool {
    let is_version = word.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit())
        && word.matches('.').count() < 3;
    word != "=" && !is_version && word.trim_end_matches('.').contains(['/', '=', '@', '.'])
}

/// The first command that a sentence holds without backticks, as in "I ran kubeadm reset first".
pub fn embedded_command(sentence: &str) -> Option<String> {
    let mut words = sentence
        .split_whitespace()
        .skip_while(|word| !is_listed("kubectl kubeadm juju calicoctl journalctl", word));
    let mut command = vec![words.next()?];
    for word in words.take_while(|word| {
        !is_sentence_word(word) && !word.starts_with('(') && !is_capitalised(word)
    }) {
        let bare = word.trim_end_matches([',', '.', ':', ';', '?', '!', ')']);
        // Past the subcommand, a plain word is an argument only as a flag's value or a kind of object.
        let is_expected = command.len() < 2
            || command.last().is_some_and(|last| {
                last.starts_with('-') && !last.contains('=') || is_listed("get describe node", last)
            });
        if !is_expected && bare.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            break;
        }
        command.push(bare);
        if bare != word {
            break;
        }
    }
    Some(command.join(" "))
        .filter(|text| command.len() > 1 && is_command(text) && !command.ends_with(&["version"]))
}

fn is_sentence_word(word: &str) -> bool {
    const REPORTING: &str =
        "fails failed works shows gives says returns hangs prints output outputs result";
    is_common_word(word) || is_listed(REPORTING, word.trim_end_matches([':', '.', ',']))
}

fn reads_as_sentence(arguments: &[&str]) -> bool {
    let is_argument_too = |word: &str| is_listed("a all from to on no", word);
    arguments.iter().any(|word| is_sentence_word(word) && !is_argument_too(word))
        || arguments.last().is_some_and(|last| {
            last.strip_suffix(['.', '?'])
                .is_some_and(|word| word.len() > 1 && word.bytes().all(|b| b.is_ascii_alphabetic()))
        })
}

/// The components whose names their pods, units and log files carry, each with its other names.
const COMPONENTS: &[(&str, &str)] = &[
    ("kubelet", ""),
    ("kube-apiserver", "apiserver"),
    ("kube-controller-manager", "controller-manager"),
    ("kube-scheduler", ""),
    ("kube-proxy", ""),
    ("kube-router", ""),
    ("kube-dns", "kubedns"),
    ("coredns", ""),
    ("node-local-dns", "nodelocaldns"),
    ("etcd", ""),
    ("flannel", "flanneld kube-flannel"),
    ("calico-node", ""),
    ("calico-typha", "typha"),
    ("calico-kube-controllers", ""),
    ("bird", ""),
    ("felix", ""),
    ("cilium-operator", ""),
    ("cilium", ""),
    ("weave", ""),
    ("containerd", ""),
    ("crio", "cri-o"),
    ("dockerd", ""),
    ("k3s", ""),
    ("rke2", ""),
    ("metrics-server", ""),
    ("kernel", "dmesg kern"),
];

/// The component that a name such as `coredns-6d4b75cb6d-x2x7p` or `kubelet.log` starts with.
pub fn component_named(name: &str) -> Option<&'static str> {
    let opens = |known: &str| {
        !known.is_empty()
            && name.strip_prefix(known).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let found = COMPONENTS.iter().find(|(own, others)| opens(own) || others.split(' ').any(opens));
    found.map(|(own, _)| *own)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_in_a_sentence_ends_where_the_sentence_goes_on() {
        let found = |sentence| embedded_command(sentence).unwrap_or_default();
        assert_eq!(
            found("I ran kubeadm init --node-name elm yesterday."),
            "kubeadm init --node-name elm"
        );
        assert_eq!(found("Output of kubectl logs web-0 -n shop:"), "kubectl logs web-0 -n shop");
        assert_eq!(found("The kubeadm cluster is new."), "");
    }

    #[test]
    fn commands_are_told_from_lines_that_start_like_them() {
        for line in [
            "kubectl -n shop get all",
            "ip a",
            "sudo reboot",
            "ETCDCTL_API=3 etcdctl member list",
            "/usr/bin/kubelet --v=2",
            "lsmod | grep br_netfilter",
            "ping 10.3.0.1",
            "ip route get 10.3.0.7 from 10.3.0.2",
        ] {
            assert!(is_command(line), "{line}");
        }
        for line in [
            "kubectl logs fails for every pod.",
            "ip saddr 10.3.0.0/16 accept",
            "iptables v1.8.7 (nf_tables)",
            "kubeadm version: &version.Info{}",
            "etcd 3.5.9",
            "ping 10.3.0.1 from the pod",
            "kubelet",
            "docker version 24.0.5",
        ] {
            assert!(!is_command(line), "{line}");
        }
    }
}
