//! Every printed command against a shell, and against the real program where that is installed.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::Command;

use rayon::prelude::*;
use regex::Regex;

use super::{all_commands, assert_none};
use crate::locate::paste::shell::pipelines;

/// These check their subcommands and flags before they act on `--help`.
const ASKED_FOR_HELP: &[&str] =
    &["kubectl", "oc", "kubeadm", "etcdctl", "etcdutl", "talosctl", "crictl", "ctr"];
/// These check their arguments only as they run, so they run in a network namespace of their own.
const RUN_APART: &[&str] =
    &["ip", "bridge", "nft", "ethtool", "ss", "iptables", "iptables-save", "ipset", "nstat"];
/// The rest, so that a mistyped name is noticed.
const OTHERS: &str = "\
    ansible ansible-config ansible-inventory ansible-playbook apt-mark arping ausearch awk aws \
    base64 calicoctl cat ceph chcon chown cilium command conntrack containerd cp curl date dd df \
    dhcp dig dmesg dnf docker du e2fsck env etcd exportfs findmnt firewall-cmd free getenforce \
    getent grep gzip head helm hostname hostnamectl id iostat iptables-legacy-save \
    iptables-nft-save ipvsadm iscsiadm istioctl journalctl juju k3s k8s kubelet ldd linkerd \
    loopback ls lsblk lscpu lslocks lsmod lspci microk8s minikube modinfo modprobe mount multipath \
    mv nc networkctl nmcli nproc nslookup nvidia-smi openssl openstack ovn-appctl ovn-sbctl \
    ovs-vsctl pgrep ping pip ps resolvectl restorecon rke2 rmdir rpcinfo rpm runc sed sha256sum \
    showmount skopeo sleep smartctl snap sort stat swapoff sysctl systemctl systemd-detect-virt \
    tail tar tcpdump test timedatectl ufw umask umount uname uniq update-alternatives uptime \
    useradd usermod vault vmstat wc wg which wipefs xfs_repair";

/// The shell's own words, and the etcdctl of the v2 API, which current releases lack.
const UNCHECKED: &[&str] = &["for", "done", "ETCDCTL_API=2"];

/// With a plausible value in each blank.
fn filled(command: &str) -> String {
    let blank = Regex::new(r"<([A-Za-z][\w -]*)>").unwrap();
    let value = |found: &regex::Captures| match &found[1] {
        "ip" | "client ip" | "peer" | "gateway" | "pod range" => "10.9.0.2",
        "port" | "tunnel_port" => "8472",
        "local ip" => "10.9.0.1",
        _ => "spare",
    };
    blank.replace_all(command, value).into_owned()
}

/// The simple commands of a line, each from its program's name on.
fn simple_commands(line: &str) -> Vec<Vec<String>> {
    // What is put in a command's place is a command too.
    let inner = Regex::new(r"\$\(([^)]*)\)").unwrap();
    let substituted = inner.captures_iter(line).map(|found| found[1].to_owned());
    let lines = substituted.chain([inner.replace_all(line, "spare").replace(['(', ')'], "")]);
    let stages = lines.flat_map(|line| pipelines(&line)).flat_map(|pipeline| pipeline.stages);
    let commands = stages.filter(|words| !UNCHECKED.contains(&&*words[0])).map(|words| {
        let is_prefix = |word: &String| {
            ["do", "sudo", "timeout", "20"].contains(&&**word) || word.contains('=')
        };
        let mut words: Vec<String> = words.into_iter().skip_while(is_prefix).collect();
        words[0] = words[0].rsplit('/').next().unwrap().to_owned();
        words
    });
    commands.collect()
}

/// Each distinct one with a place at which it is printed.
fn all_simple_commands() -> Vec<(String, Vec<String>)> {
    let mut seen = BTreeSet::new();
    let all = all_commands().into_iter().flat_map(|(place, line)| {
        simple_commands(&filled(&line)).into_iter().map(move |words| (place.clone(), words))
    });
    all.filter(|(_, words)| seen.insert(words.clone())).collect()
}

fn is_installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_there = std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    if !is_there {
        // Past the harness, which hides what a passing test prints.
        let _ =
            writeln!(std::io::stderr(), "SKIPPED the commands of {program}: it is not installed");
    }
    is_there
}

fn objection_to_help(words: &[String]) -> Option<String> {
    let own: Vec<&str> =
        words[1..].iter().map(String::as_str).take_while(|word| *word != "--").collect();
    let output =
        Command::new(&words[0]).args(&own).arg("--help").env("KUBECONFIG", "/dev/null").output();
    let output = output.unwrap();
    let help = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    // An unknown subcommand gets the help of its parent, which does not name it.
    let after_namespace = own.strip_prefix(&["-n"]).map_or(&*own, |rest| &rest[1..]);
    let path: Vec<&str> =
        after_namespace.iter().copied().take_while(|word| !word.starts_with('-')).collect();
    let has_subcommands = help.contains("Commands:\n") || help.contains("COMMANDS:\n");
    let is_named = help.contains(&format!("{} {} ", words[0], path.join(" ")));
    let is_right = output.status.success() && (!has_subcommands || is_named);
    (!is_right).then(|| help.lines().take(2).collect())
}

fn objection_to_run(words: &[String]) -> Option<String> {
    let devices = "ip link add spare type veth peer name cni0 && ip link add flannel.1 type veth peer name tunl0 \
        && ip link add kube-ipvs0 type veth \
        && ip address add 10.9.0.1/24 dev spare && ip link set spare up && exec \"$@\"";
    let mut apart = Command::new("unshare");
    let output = apart.args(["--net", "sh", "-c", devices, "sh"]).args(words).output().unwrap();
    (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn a_shell_can_read_every_command() {
    let faults = all_commands().into_par_iter().filter_map(|(place, line)| {
        let output = Command::new("sh").args(["-n", "-c", &filled(&line)]).output().unwrap();
        (!output.status.success()).then(|| format!("{place}: {line}"))
    });
    assert_none(faults.collect::<Vec<_>>());
}

#[test]
fn the_real_program_takes_every_subcommand_and_flag() {
    let commands = all_simple_commands();
    let known = || OTHERS.split_whitespace().chain(ASKED_FOR_HELP.iter().chain(RUN_APART).copied());
    let unknown = commands.iter().filter(|(_, words)| !known().any(|own| own == words[0]));
    assert_none(unknown.map(|(place, words)| format!("{place}: no such program: {words:?}")));

    let installed = |programs: &[&'static str]| {
        BTreeSet::from_iter(programs.iter().copied().filter(|own| is_installed(own)))
    };
    let has_namespaces = std::env::var_os("NETOPSY_KERNEL_TEST").is_some_and(|value| value == "1");
    let (asked, run) =
        (installed(ASKED_FOR_HELP), installed(if has_namespaces { RUN_APART } else { &[] }));
    let faults = commands.par_iter().filter_map(|(place, words)| {
        let objection = match &*words[0] {
            program if asked.contains(program) => objection_to_help(words),
            program if run.contains(program) => objection_to_run(words),
            _ => None,
        };
        Some(format!("{place}: {}: {}", words.join(" "), objection?))
    });
    assert_none(faults.collect::<Vec<_>>());

    if asked.contains("kubeadm") {
        for wrong in
            ["kubeadm certs refresh all", "kubeadm init phase addon dns", "kubeadm reset --all"]
        {
            assert!(objection_to_help(&simple_commands(wrong)[0]).is_some(), "{wrong}");
        }
    }
}
