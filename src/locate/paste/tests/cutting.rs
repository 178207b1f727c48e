//! Where pieces start and end, and whose they are.

use super::*;

const RULES: &str = "*filter\n:INPUT ACCEPT [0:0]\n-A INPUT -p udp -j DROP\nCOMMIT";

#[test]
fn only_a_quotation_within_the_text_marks_a_command_as_quoted() {
    let store = read("> kubeadm reset\n> > kubeadm init");
    assert_eq!(shown(&store, "paste.command", &["quoted"]), ["false", "true"]);
}

#[test]
fn a_command_without_output_does_not_take_the_next_fence() {
    let store = read(format!("```\nroot@oak:~# ip r\n```\n```\n{RULES}\n```"));
    assert_eq!(pieces(&store), ["iptables-save 5 oak complete"]);
}

#[test]
fn events_belong_to_the_object_that_was_described() {
    let store = read(
        "`kubectl describe pod web-0` shows:\n\nWarning  BackOff  3s  kubelet  Back-off restarting failed container",
    );
    assert_eq!(shown(&store, "k8s.event", &["reason", "pod"]), ["BackOff web-0"]);
}

#[test]
fn prose_ends_a_shell_that_has_no_prompt_of_its_own() {
    let store =
        read("$ kubectl exec -it web-0 -- sh\n$ ping db\nThen I tried it from my desk:\n$ ping db");
    assert_eq!(
        shown(&store, "paste.command", &["program", "pod"])[1..],
        ["ping web-0", "ping unknown"]
    );
}

#[test]
fn banners_and_captions_say_whose_log_follows() {
    let store = read(format!(
        "==== START logs for container app of pod shop/web-0 ====\n{TIMEOUT}\n==== END logs for container app of pod shop/web-0 ====\nThe kubelet log:\n{TIMEOUT}"
    ));
    assert_eq!(
        shown(&store, "timeout", &["pod", "component"]),
        ["web-0 unknown", "unknown kubelet"]
    );
}

#[test]
fn a_long_command_keeps_its_prompt() {
    let store = read(format!("core@oak ~ $ etcdctl set /key '{}'", "Some Value ".repeat(12)));
    assert_eq!(shown(&store, "paste.command", &["program", "node"]), ["etcdctl oak"]);
}

#[test]
fn a_pipe_or_an_omission_limits_completeness() {
    let store = read(format!(
        "[root@oak ~]# ip r | grep via\n{ROUTES}\nelm:~ # ip r\n{ROUTES}\n...\nroot@localhost:~# ip r\n{ROUTES}"
    ));
    let wanted = ["ip route 2 oak filtered", "ip route 6 elm truncated", "ip route 11 - complete"];
    assert_eq!(pieces(&store), wanted);
}

#[test]
fn output_without_a_command_is_whole_only_in_a_file_or_fence_of_its_own() {
    assert_eq!(pieces(&read(RULES)), ["iptables-save 1 - complete"]);
    assert_eq!(
        pieces(&read(format!("My rules are:\n```\n{RULES}\n```"))),
        ["iptables-save 3 - complete"]
    );
    assert_eq!(pieces(&read(format!("My rules are:\n{RULES}"))), ["iptables-save 2 - filtered"]);
}

#[test]
fn a_scope_ends_where_prose_resumes() {
    let store = read(format!(
        "ops@oak:~$ journalctl -u kubelet\n{TIMEOUT}\nAnd this is from another machine:\n{TIMEOUT}"
    ));
    assert_eq!(
        shown(&store, "timeout", &["node", "component"]),
        ["oak kubelet", "unknown unknown"]
    );
}

#[test]
fn a_scope_ends_with_its_fence_and_reaches_into_the_next() {
    let store = read(format!("`kubectl logs web-0`\n\n```\n{TIMEOUT}\n```\n```\n{TIMEOUT}\n```"));
    assert_eq!(shown(&store, "timeout", &["pod"]), ["web-0", "unknown"]);
}

#[test]
fn a_sentence_may_name_the_command_of_what_follows() {
    let store = read(format!("Then `kubectl logs -n shop web-0` ends with:\n{TIMEOUT}"));
    assert_eq!(shown(&store, "timeout", &["namespace", "pod"]), ["shop web-0"]);
    assert_eq!(shown(&store, "paste.command", &["prompted", "quoted"]), ["false true"]);
}

#[test]
fn a_shell_in_a_pod_lasts_until_the_outer_prompt_returns() {
    let route = ROUTES.lines().next().unwrap();
    let store = read(format!(
        "ops@oak:~$ kubectl exec -it web-0 -- sh\n/ # ip r\n{route}\nops@oak:~$ ip r\n{route}\n/ # ip r\n{route}"
    ));
    let wanted = ["unknown web-0", "oak unknown", "unknown (unnamed)"];
    assert_eq!(shown(&store, "host.route", &["node", "pod"]), wanted);
}

#[test]
fn captions_name_the_place() {
    let store = read(format!("On elm-2:\n{ROUTES}\nInside the pod:\n$ ip r\n{ROUTES}"));
    let mut places = shown(&store, "host.route", &["node", "pod"]);
    places.dedup();
    assert_eq!(places, ["elm-2 unknown", "unknown (unnamed)"]);
}

#[test]
fn chained_commands_share_out_their_output() {
    let store = read(format!("root@oak:~# ip rule; ip route\n0:\tfrom all lookup local\n{ROUTES}"));
    assert_eq!(pieces(&store), ["ip rule 2 oak complete", "ip route 3 oak complete"]);
}

#[test]
fn later_pieces_have_a_larger_order() {
    let store = read(format!("$ ip r\n{ROUTES}\n{TIMEOUT}\nAfter my fix:\n$ ip r\n{ROUTES}"));
    let order = |kind: &str, index: usize| store.of_kind(kind)[index].scope.order.unwrap();
    assert!(
        order("host.route", 0) < order("timeout", 0)
            && order("timeout", 0) < order("host.route", 3)
    );
}

#[test]
fn a_continued_command_is_one_and_keeps_no_secret() {
    let store = read("$ sudo kubeadm join 10.3.0.2:6443 \\\n    --token abc \\\n> --node-name elm");
    let wanted = "kubeadm join, 10.3.0.2:6443, --token, [redacted], --node-name, elm true";
    let found = shown(&store, "paste.command", &["program", "arguments", "prompted"]);
    assert_eq!(found.concat().replace("[join", "join").replace("elm]", "elm"), wanted);
    assert_eq!(shown(&store, "paste.setting", &["key", "value"]), ["node-name elm"]);
}

#[test]
fn a_command_that_printed_nothing_says_so() {
    let store = read("root@oak:~# lsmod | grep br_netfilter\nroot@oak:~#");
    assert_eq!(shown(&store, "paste.command", &["filter", "silent"]), ["grep br_netfilter true"]);
}

#[test]
fn prose_gives_tokens_and_no_artifact() {
    let store = read("We run Kubernetes 1.29.1 with proxy_mode: ipvs, and I think DNS is broken.");
    assert_eq!(pieces(&store), [""; 0]);
    assert_eq!(shown(&store, "paste.setting", &["key", "value"]), ["proxy_mode ipvs"]);
    assert_eq!(shown(&store, "paste.mention", &["product", "version"])[0], "kubernetes 1.29.1");
}

#[test]
fn a_file_name_is_a_hint_that_content_overrules() {
    let odd_route = "10.9.0.0/16 dev wg0";
    assert_eq!(pieces(&read_named("ip-route.txt", odd_route)), ["ip route 1 - complete"]);
    assert_eq!(pieces(&read_named("iptables-save.txt", ROUTES)), ["ip route 1 - filtered"]);
    assert_eq!(
        shown(&read_named("logs/kubelet.log", TIMEOUT), "timeout", &["component"]),
        ["kubelet"]
    );
}

const BACK_OFF: &str = "  Warning  BackOff  3s  kubelet  Back-off restarting failed container";

#[test]
fn a_log_or_an_event_ends_a_file_of_settings() {
    let log = format!("May 02 09:11:20 oak rke2[811]: {TIMEOUT}");
    let store = read(format!("$ cat /etc/rancher/rke2/config.yaml\ndebug: true\n{log}"));
    assert_eq!(store.of_kind("timeout").len(), 1);
    let store = read(format!("$ cat /etc/containerd/config.toml\nversion = 2\n{BACK_OFF}"));
    assert_eq!(shown(&store, "k8s.event", &["reason"]), ["BackOff"]);
}

#[test]
fn a_remark_below_an_event_is_no_part_of_its_message() {
    let store = read(format!("{BACK_OFF}\nI upgraded Calico's chart yesterday"));
    assert_eq!(shown(&store, "k8s.event", &["message"]), ["Back-off restarting failed container"]);
    assert_eq!(shown(&store, "paste.mention", &["product"]), ["calico"]);
}

#[test]
fn containers_are_known_by_their_states_alone() {
    let store =
        read("Containers:\n  export:\n    State:  Terminated\n  proxy:\n    State:  Running");
    assert_eq!(
        shown(&store, "k8s.container", &["name", "state"]),
        ["export terminated", "proxy running"]
    );
}

#[test]
fn curl_has_timed_out_whatever_words_follow_its_code() {
    let store = read(
        "curl: (28) Failed to connect to 10.3.0.9 port 80 after 75003 ms: Couldn't connect to server",
    );
    assert_eq!(shown(&store, "probe.request", &["outcome"]), ["timeout"]);
}
