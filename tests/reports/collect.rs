//! The collect scripts. Those that read the kernel run only in namespaces of their own.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::Value;

use super::*;

/// Runs a script in `folder`, after `prelude`, and gives the path of its tarball.
fn gather(mut shell: Command, folder: &Path, prelude: &str, script: &str, part: &str) -> String {
    fs::write(folder.join("collect.sh"), script).unwrap();
    shell.args(["-ec", &format!("{prelude}\nsh collect.sh {part}")]).current_dir(folder);
    let output = shell.output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    folder.join(stdout(&output).trim()).to_str().unwrap().to_owned()
}

fn script(inputs: &[&str]) -> String {
    stdout(&netopsy("collect-script", inputs)).to_owned()
}

fn unpacked(tarball: &str) -> String {
    stdout(&Command::new("tar").args(["xzOf", tarball]).output().unwrap()).to_owned()
}

/// Puts a shell script in the way of a program, for `PATH=$PWD:$PATH`.
fn stand_in(folder: &Path, program: &str, body: &str) {
    fs::write(folder.join(program), format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(folder.join(program), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn the_targeted_script_asks_each_command_once_and_none_with_a_blank() {
    let script = script(&[SYMPTOMS]);
    let asked: Vec<&str> = script.lines().filter(|line| line.starts_with("ask ")).collect();
    assert_eq!(
        asked,
        ["ask echo 'echo ledger'", "ask ip 'ip link show bond1'", "ask ip 'ip -s link'"]
    );
    assert!(script.contains("# ask echo 'echo <pod>'") && script.contains("as root on tern-2"));
}

#[test]
fn a_hostile_value_is_inert_in_the_targeted_script() {
    // A command with a blank to fill in, or with what looks like one, would be left out.
    let input = hostile::bundle(|text| text.replace(hostile::TOKEN, "").replace("script>", "!--"));
    let folder = tempfile::tempdir().unwrap();
    stand_in(folder.path(), "ip", "true");
    let script = script(&[input.path().to_str().unwrap()]);
    let tarball = gather(Command::new("sh"), folder.path(), "PATH=$PWD:$PATH", &script, "");
    assert!(
        unpacked(&tarball)
            .lines()
            .any(|line| line.starts_with("<!--") && line.contains("'$(touch pwned)'"))
    );
    assert!(!folder.path().join("pwned").exists());
}

#[test]
fn the_cluster_part_survives_failures_and_takes_no_secret() {
    let folder = tempfile::tempdir().unwrap();
    let kubectl = r#"echo "$*" >>calls
case "$*" in
"config current-context") echo admin ;;
version) exec sleep 20 ;;
"get nodes"*) printf 'apiVersion: v1\nitems: []\nkind: List\n' ;;
"get deployments"*) printf -- '- name: DB_PASSWORD\n  value: swordfish\n- --token=swordfish\n- http://a:swordfish@b\npassword: swordfish\n' ;;
*custom-columns*) echo 'shop web-0 app false' ;;
logs*) echo '2026-03-03T10:15:07Z depot: mount of ledger stalled' ;;
*) echo 'Error from server (Forbidden)' >&2; exit 1 ;;
esac"#;
    stand_in(folder.path(), "kubectl", kubectl);
    stand_in(folder.path(), "calicoctl", "exit 1");
    let prelude = "export PATH=$PWD:$PATH NETOPSY_TIMEOUT=3";
    let tarball = gather(Command::new("sh"), folder.path(), prelude, &script(&[]), "cluster");

    let contents = unpacked(&tarball);
    assert!(contents.contains("DB_PASSWORD") && !contents.contains("swordfish"), "{contents}");
    assert!(contents.contains("\tkubectl version") && !contents.contains("0\tkubectl version"));
    assert!(contents.contains("1\tkubectl get services -A -o yaml"));
    let calls = fs::read_to_string(folder.path().join("calls")).unwrap();
    let verbs = ["config current-context", "version", "get ", "logs ", "api-resources "];
    assert!(calls.lines().all(|call| verbs.iter().any(|verb| call.starts_with(verb))));
    assert!(!calls.contains("secret"));

    let report = json(&netopsy("analyze", &["--format", "json", &tarball]));
    assert_eq!(report["read"]["collectors"]["netopsy collect-script"], 1);
    assert!(report["not_covered"].to_string().contains("kubectl get services"));
    let log = json(&netopsy(
        "facts",
        &["--kind", "log.stream", "--where", "fact.path.endsWith('.log')", &tarball],
    ));
    assert_eq!([&log["namespace"], &log["pod"], &log["container"]], ["shop", "web-0", "app"]);
}

/// The full script, made to look for a host's files under `root/`, and to ask only `programs`.
fn script_for_a_made_up_node(folder: &Path, files: &[(&str, &str)], programs: &str) -> String {
    for (path, text) in files {
        let path = folder.join("root").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    stand_in(folder, "hostname", "echo tern-2");
    let has = r#"has() { command -v "$1" >/dev/null 2>&1; }"#;
    let only =
        format!(r#"has() {{ case $1 in hostname|timeout|{programs}) ;; *) false ;; esac; }}"#);
    let script = script(&[]);
    assert!(script.contains(has));
    let script = script.replace(has, &only).replace("$out$file", "$out${file#root}");
    let script = script.replace(r#""$out${file%/*}""#, r#""$(dirname "$out${file#root}")""#);
    let host_path = regex::Regex::new(r#"([ "=])/(etc|var|run|proc|opt|usr/lib)"#).unwrap();
    host_path.replace_all(&script, "${1}root/$2").into_owned()
}

const ONLY_STAND_INS: &str =
    "export PATH=$PWD:$PATH; unset KUBECONFIG KUBERNETES_SERVICE_HOST CONTAINER_RUNTIME_ENDPOINT";

#[test]
fn a_worker_without_a_kubeconfig_does_not_ask_the_cluster() {
    let folder = tempfile::tempdir().unwrap();
    let kubectl = r#"echo "$*" >>calls
echo 'The connection to the server localhost:8080 was refused - did you specify the right host or port?' >&2
exit 1"#;
    stand_in(folder.path(), "kubectl", kubectl);
    let script = script_for_a_made_up_node(folder.path(), &[], "kubectl");
    let tarball = gather(Command::new("sh"), folder.path(), ONLY_STAND_INS, &script, "cluster");
    assert_eq!(
        fs::read_to_string(folder.path().join("calls")).unwrap(),
        "config current-context\n"
    );
    let contents = unpacked(&tarball);
    assert!(contents.contains("unused\tkubectl get nodes") && !contents.contains("refused"));
}

#[test]
fn a_distribution_s_own_kubeconfig_socket_and_files_are_found() {
    let folder = tempfile::tempdir().unwrap();
    let kubectl = r#"[ "$1" != config ] && echo "asked with $KUBECONFIG""#;
    stand_in(folder.path(), "kubectl", kubectl);
    stand_in(folder.path(), "crictl", r#"echo "$1 at $CONTAINER_RUNTIME_ENDPOINT""#);
    stand_in(folder.path(), "containerd", "echo 'the defaults'");
    let files = [
        ("etc/rancher/rke2/rke2.yaml", "client-key-data: swordfish\n"),
        ("etc/rancher/rke2/config.yaml", "token: swordfish\ncni: cilium\n"),
        ("var/lib/rancher/rke2/agent/logs/kubelet.log", "the kubelet's own file\n"),
        ("run/k3s/containerd/containerd.sock", ""),
        ("run/containerd/containerd.sock", ""),
    ];
    let script = script_for_a_made_up_node(folder.path(), &files, "kubectl|crictl|containerd");
    let tarball =
        gather(Command::new("sh"), folder.path(), ONLY_STAND_INS, &script, "node cluster");
    let contents = unpacked(&tarball);
    for expected in [
        "asked with root/etc/rancher/rke2/rke2.yaml",
        "pods at unix://root/run/k3s/containerd/containerd.sock",
        "cni: cilium",
        "the kubelet's own file",
    ] {
        assert!(contents.contains(expected), "{expected}: {contents}");
    }
    assert!(!contents.contains("swordfish") && !contents.contains("the defaults"), "{contents}");
}

#[test]
fn container_logs_are_taken_from_disk_for_the_system_and_for_what_restarted() {
    let folder = tempfile::tempdir().unwrap();
    let line = "2026-03-03T10:15:07.000000001Z stderr F starting\n";
    let files = [
        ("var/log/pods/kube-system_etcd-tern-2_0a1b/etcd/0.log", line),
        ("var/log/pods/shop_web-0_2c3d/app/4.log", line),
        ("var/log/pods/shop_cart-0_6a7b/app/0.log", line),
        ("var/log/pods/shop_cart-0_6a7b/app/1.log", line),
        ("var/log/pods/shop_till-0_4e5f/app/0.log", line),
    ];
    let script = script_for_a_made_up_node(folder.path(), &files, "uname");
    stand_in(folder.path(), "uname", "echo tern-2");
    let tarball = gather(Command::new("sh"), folder.path(), ONLY_STAND_INS, &script, "node");
    let logs = netopsy("facts", &["--kind", "log.stream", "--where", "has(fact.pod)", &tarball]);
    let mut pods: Vec<Value> = stdout(&logs)
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["pod"].clone())
        .collect();
    pods.sort_by_key(Value::to_string);
    assert_eq!(pods, ["cart-0", "cart-0", "etcd-tern-2", "web-0"]);
}

#[test]
fn no_form_of_secret_reaches_the_tarball() {
    let folder = tempfile::tempdir().unwrap();
    let samples: Vec<_> = secrets::samples().collect();
    let texts: Vec<&str> = samples.iter().map(|(text, _)| text.as_str()).collect();
    fs::write(folder.path().join("forms"), texts.join("\n- -\n")).unwrap();
    stand_in(folder.path(), "juju", "cat forms");
    let tarball =
        gather(Command::new("sh"), folder.path(), "PATH=$PWD:$PATH", &script(&[]), "juju");
    let contents = unpacked(&tarball);
    let scrubbed: Vec<&str> = contents.split("\n- -\n").collect();
    for ((text, secrets), scrubbed) in samples.iter().zip(scrubbed).skip(1) {
        assert!(scrubbed.contains("REDACTED"), "{text}");
        assert!(secrets.iter().all(|secret| !scrubbed.contains(secret)), "{scrubbed}");
    }
}

#[test]
fn nothing_is_asked_of_what_is_not_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let programs = [
        "iptables-legacy-save",
        "iptables-nft-save",
        "iptables-save",
        "nft",
        "ipset",
        "ipvsadm",
        "conntrack",
    ];
    for program in programs {
        stand_in(folder.path(), program, "echo \"${0##*/}\" >>calls");
    }
    stand_in(folder.path(), "iptables", "echo 'iptables v1.8.9 (nf_tables)'");
    stand_in(folder.path(), "uname", "echo tern-2");
    // A kernel that has all these modules, and has loaded only nf_tables.
    let root = folder.path().join("root");
    fs::create_dir_all(root.join("sys/module/nf_tables")).unwrap();
    fs::create_dir_all(root.join("lib/modules/tern-2")).unwrap();
    let modules = "k/nf_tables.ko:\nk/ip_set.ko.zst:\nk/nf_conntrack_netlink.ko:\n";
    fs::write(root.join("lib/modules/tern-2/modules.dep"), modules).unwrap();
    let script = script(&[SYMPTOMS]);
    let (helpers, _) = script.split_once("\n# depot").unwrap();
    let asked = programs.map(|program| format!("ask {program} '{program} -c | cat'\n")).concat();
    let script = ["/sys/module/", "/lib/modules/", "/proc/net/"]
        .into_iter()
        .fold(format!("{helpers}\n{asked}finish\n"), |script, path| {
            script.replace(path, &format!("root{path}"))
        });
    let tarball = gather(Command::new("sh"), folder.path(), "PATH=$PWD:$PATH", &script, "");
    let calls = fs::read_to_string(folder.path().join("calls")).unwrap();
    assert_eq!(calls, "iptables-nft-save\niptables-save\nnft\n");
    assert!(unpacked(&tarball).contains("unused\tiptables-legacy-save"));
}

#[test]
fn the_juju_part_asks_each_leader_for_its_related_endpoints() {
    let folder = tempfile::tempdir().unwrap();
    let juju = r#"case $1 in
status) printf '%s\n' 'Unit      Workload  Agent  Machine  Public address  Ports  Message' \
    'depot/0   active    idle   0        10.20.0.2' 'depot/1*  active    idle   1        10.20.0.3' '' \
    'Integration provider  Requirer   Interface  Type     Message' \
    'depot:store           shop:disk  depot      regular' ;;
exec) printf 'egress-subnets:\n- 10.20.0.3/32\ningress-addresses:\n- 10.20.0.3\n' ;;
esac"#;
    stand_in(folder.path(), "juju", juju);
    let tarball =
        gather(Command::new("sh"), folder.path(), "PATH=$PWD:$PATH", &script(&[]), "juju");
    let network = json(&netopsy("facts", &["--kind", "juju.network", &tarball]));
    assert_eq!(network["unit"], "depot/1", "{network}");
    assert!(unpacked(&tarball).contains("0\tjuju exec --unit depot/1 -- network-get store"));
}

#[test]
fn a_fault_in_a_real_kernel_is_collected_and_diagnosed() {
    if std::env::var_os("NETOPSY_KERNEL_TEST").is_none_or(|value| value != "1") {
        return skip("it needs root; set NETOPSY_KERNEL_TEST=1");
    }
    let folder = tempfile::tempdir().unwrap();
    let message = folder.path().join("message.txt");
    let proof = fs::read_to_string(PROOF).unwrap();
    fs::write(&message, proof.lines().take(2).collect::<Vec<_>>().join("\n")).unwrap();
    let known = [SYMPTOMS, message.to_str().unwrap()];
    let verdict = |more: &[&str]| {
        let report = json(&netopsy("analyze", &[&["--format", "json"], &known[..], more].concat()));
        let findings = report["findings"].as_array().unwrap();
        findings.iter().find(|own| own["id"] == "depot.storage-mtu").unwrap()["confidence"].clone()
    };
    assert_eq!(verdict(&[]), "possible");

    for (script, part) in [(script(&known), ""), (script(&[]), "node")] {
        for (mtu, expected) in [(1500, "likely"), (9000, "possible")] {
            let mut shell = Command::new("unshare");
            shell.args(["--net", "--uts", "--pid", "--fork", "--mount-proc", "sh"]);
            // An empty /run and /var/log hide the host's daemons and journal.
            let prelude = format!(
                "mount -t tmpfs none /run; mount -t tmpfs none /var/log; hostname tern-2
                 ip link add bond1 mtu {mtu} type veth peer name far; ip link set bond1 up"
            );
            let tarball = gather(shell, folder.path(), &prelude, &script, part);
            assert_eq!(verdict(&[&tarball]), expected, "MTU {mtu}, part {part:?}");
        }
    }
}

#[test]
fn the_scripts_and_the_workflow_pass_their_linters() {
    if lacks(&["shellcheck", "actionlint"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (full, targeted) = (folder.path().join("full.sh"), folder.path().join("targeted.sh"));
    fs::write(&full, script(&[])).unwrap();
    fs::write(&targeted, script(&[SYMPTOMS])).unwrap();
    let scripts =
        Command::new("shellcheck").arg("action/triage.sh").args([full, targeted]).output();
    let workflow = Command::new("actionlint").arg("examples/triage-workflow.yml").output();
    for output in [scripts.unwrap(), workflow.unwrap()] {
        assert!(output.status.success(), "{}", stdout(&output));
    }
}
