//! What the kernel test cannot reach: IPVS, IP-in-IP, and evidence with holes in it.

use super::{Network, Request, Verdict, replay};
use crate::Analyzer;
use crate::facts::kinds::network::ServiceAddresses;
use crate::input::Input;

const EMPTY_FIREWALL: &str = "$ nft list ruleset\ntable inet idle {\n}\n";

/// Node 1 is `ash` and node 2 `elm`. Each has a pod at 10.60.N.7, reached through IP-in-IP.
fn node(own: u8, more: &str) -> (String, Vec<u8>) {
    let (name, far) = if own == 1 { ("ash", 2) } else { ("elm", 1) };
    let text = format!(
        "$ ip -d addr
2: ens5: <BROADCAST,UP,LOWER_UP> mtu 1500 state UP
    inet 172.19.4.{own}/24 scope global ens5
3: tunl0@NONE: <NOARP,UP,LOWER_UP> mtu 1490 state UNKNOWN
    link/ipip 0.0.0.0 brd 0.0.0.0
    inet 10.60.{own}.0/32 scope global tunl0
4: cali01@if3: <BROADCAST,UP,LOWER_UP> mtu 1490 state UP
5: kube-ipvs0: <BROADCAST,NOARP> mtu 1500 state DOWN
    inet 10.96.0.10/32 scope global kube-ipvs0
$ ip route show table all
default via 172.19.4.254 dev ens5
10.60.{own}.7 dev cali01 scope link
10.60.{far}.0/26 via 172.19.4.{far} dev tunl0 proto bird onlink
172.19.4.0/24 dev ens5 proto kernel scope link src 172.19.4.{own}
$ sysctl net.ipv4.ip_forward
net.ipv4.ip_forward = 1
{more}"
    );
    (format!("{name}.txt"), text.replace("$ ", &format!("root@{name}:~# ")).into_bytes())
}

struct Told {
    verdict: Verdict,
    /// `NODE ACTION` for each hop of the deciding path.
    steps: Vec<String>,
    reasons: String,
}

fn trace(on_ash: &str, on_elm: &str, to: &str, size: Option<u32>) -> Told {
    let store =
        Analyzer::new().facts(&[Input::Files(vec![node(1, on_ash), node(2, on_elm)])]).unwrap();
    let network = Network::new(&store);
    let request = Request { from: "10.60.1.7".to_owned(), to: to.to_owned(), protocol: None, size };
    let trace = replay(&network, request.resolve(&store, &network).unwrap());
    let hops = &trace.paths[trace.decisive].hops;
    assert!(hops.iter().all(|hop| !hop.evidence.is_empty()), "{hops:#?}");
    Told {
        verdict: trace.verdict,
        steps: hops.iter().map(|hop| format!("{} {}", hop.node, hop.action)).collect(),
        reasons: trace.reasons().iter().map(|doubt| doubt.reason.as_str()).collect(),
    }
}

fn to_far_pod(on_elm: &str) -> Told {
    trace(EMPTY_FIREWALL, on_elm, "10.60.2.7:80", None)
}

fn saved(rules: &str) -> String {
    format!(
        "$ iptables-save\n*filter\n:INPUT ACCEPT [0:0]\n:FORWARD ACCEPT [0:0]\n:OUTPUT ACCEPT [0:0]\n{rules}\nCOMMIT\n"
    )
}

#[test]
fn the_outer_packet_of_ipip_meets_both_firewalls() {
    let told = to_far_pod(EMPTY_FIREWALL);
    assert_eq!(told.verdict, Verdict::Delivered);
    let tunnel: Vec<_> = told.steps.iter().filter(|step| step.ends_with("capsulate")).collect();
    assert_eq!(
        tunnel,
        ["ash encapsulate", "elm decapsulate", "elm encapsulate", "ash decapsulate"]
    );
    assert_eq!(to_far_pod(&saved("-A INPUT -p ipencap -j DROP")).verdict, Verdict::Dropped);
    assert_eq!(to_far_pod(&saved("-A OUTPUT -p 4 -j REJECT")).verdict, Verdict::Rejected);
}

#[test]
fn an_ipip_answer_is_established_where_the_request_went_out() {
    let stateful = saved("-A INPUT -m conntrack --ctstate ESTABLISHED -j ACCEPT\n-A INPUT -j DROP");
    assert_eq!(trace(&stateful, EMPTY_FIREWALL, "10.60.2.7:80", None).verdict, Verdict::Delivered);
    assert_eq!(to_far_pod(&stateful).verdict, Verdict::Dropped);
}

#[test]
fn ipip_needs_twenty_bytes() {
    let verdict = |size| trace(EMPTY_FIREWALL, EMPTY_FIREWALL, "10.60.2.7", Some(size)).verdict;
    assert_eq!((verdict(1480), verdict(1481)), (Verdict::Delivered, Verdict::Dropped));
}

#[test]
fn ipvs_is_followed_to_every_backend() {
    let table =
        |backends: &str| format!("{EMPTY_FIREWALL}$ ipvsadm -Ln\nTCP 10.96.0.10:53 rr\n{backends}");
    let verdict = |backends, on_elm: &str| trace(&table(backends), on_elm, "10.96.0.10:53", None);
    let both = "-> 172.19.4.1:5353 Masq 1 0 0\n-> 10.60.2.7:5353 Masq 1 0 0\n";
    let told = verdict(both, EMPTY_FIREWALL);
    assert_eq!(told.verdict, Verdict::Delivered);
    assert!(
        told.steps.contains(&"ash balance".into()) && told.steps.contains(&"ash undo-nat".into())
    );
    assert_eq!(
        verdict(both, &saved("-A FORWARD -p tcp --dport 5353 -j DROP")).verdict,
        Verdict::Dropped
    );
    assert_eq!(verdict("", EMPTY_FIREWALL).verdict, Verdict::Rejected);
}

#[test]
fn a_service_address_without_the_ipvs_table_is_unknown() {
    let told = trace(EMPTY_FIREWALL, EMPTY_FIREWALL, "10.96.0.10:53", None);
    assert_eq!(told.verdict, Verdict::Unknown);
    assert!(told.reasons.contains("ipvsadm"), "{}", told.reasons);
}

#[test]
fn an_unmodelled_match_matters_only_if_its_answers_disagree() {
    let odd = "-A FORWARD -m string --string \"x\" --algo bm -j DROP";
    let told = to_far_pod(&saved(odd));
    assert_eq!(told.verdict, Verdict::Unknown);
    assert!(told.reasons.contains("-m string"), "{}", told.reasons);
    assert_eq!(to_far_pod(&saved(&format!("{odd}\n-A FORWARD -j DROP"))).verdict, Verdict::Dropped);
    assert_eq!(to_far_pod(&saved(&odd.replace("DROP", "ACCEPT"))).verdict, Verdict::Delivered);
    assert_eq!(to_far_pod(&saved(&odd.replace("-m", "-p udp -m"))).verdict, Verdict::Delivered);
}

#[test]
fn a_firewall_that_was_not_collected_is_not_empty() {
    let told = to_far_pod("");
    assert_eq!(told.verdict, Verdict::Unknown);
    assert!(told.reasons.contains("table filter"), "{}", told.reasons);
    assert_eq!(
        trace(&saved("-A FORWARD -j DROP"), "", "10.60.2.7:80", None).verdict,
        Verdict::Dropped
    );
    assert_eq!(
        to_far_pod(&saved("-A FORWARD -m set --match-set bad src -j DROP")).verdict,
        Verdict::Unknown
    );
}

#[test]
fn one_table_listed_by_both_tools_runs_once() {
    // Run twice, the two flips would cancel out.
    let listings = "$ iptables-save\n*mangle\n:PREROUTING ACCEPT [0:0]\n:INPUT ACCEPT [0:0]\n\
        :FORWARD ACCEPT [0:0]\n:OUTPUT ACCEPT [0:0]\n:POSTROUTING ACCEPT [0:0]\n\
        -A FORWARD -j MARK --set-xmark 0x1/0x0\nCOMMIT\n\
        $ nft list ruleset\ntable ip mangle {\nchain FORWARD {\n\
        type filter hook forward priority mangle; policy accept;\nmeta mark set mark xor 0x1\n}\n}\n\
        table inet own {\nchain on {\ntype filter hook forward priority 5; policy drop;\nmeta mark 0x1 accept\n}\n}\n";
    assert_eq!(to_far_pod(listings).verdict, Verdict::Delivered);
}

#[test]
fn a_service_in_nftables_mode_goes_through_its_maps() {
    let rules = "$ nft list ruleset\ntable ip kube-proxy {\nmap service-ips {\n\
        type ipv4_addr . inet_proto . inet_service : verdict\n\
        elements = { 10.96.3.3 . tcp . 80 : goto service-web }\n}\n\
        chain nat-prerouting {\ntype nat hook prerouting priority dstnat; policy accept;\n\
        ip daddr . meta l4proto . th dport vmap @service-ips\n}\n\
        chain service-web {\nnumgen random mod 2 vmap { 0 : goto near, 1 : goto far }\n}\n\
        chain near {\nmeta l4proto tcp dnat to 172.19.4.1:8080\n}\n\
        chain far {\nmeta l4proto tcp dnat to 10.60.2.7:8080\n}\n}\n";
    let verdict = |on_elm: &str| trace(rules, on_elm, "10.96.3.3:80", None).verdict;
    assert_eq!(verdict(EMPTY_FIREWALL), Verdict::Delivered);
    assert_eq!(verdict(&saved("-A FORWARD -j REJECT")), Verdict::Rejected);
}

#[test]
fn chains_that_jump_in_a_circle_end() {
    let told = to_far_pod(&saved(":a - [0:0]\n-A FORWARD -j a\n-A a -j a\n-A a -j a"));
    assert_eq!(told.verdict, Verdict::Unknown);
}

#[test]
fn every_service_address_is_local_however_many_there_are() {
    let each = |line: fn(String) -> String| -> String {
        (0..1000).map(|number| line(format!("10.97.{}.{}", number / 250, number % 250))).collect()
    };
    let addresses = each(|ip| format!("    inet {ip}/32 scope global kube-ipvs0\n"));
    let routes =
        each(|ip| format!("local {ip} dev kube-ipvs0 table local proto kernel scope host\n"));
    for listing in [
        format!(
            "$ ip addr show kube-ipvs0\n5: kube-ipvs0: <BROADCAST,NOARP> mtu 1500 state DOWN\n{addresses}"
        ),
        format!("$ ip route show table local\n{routes}"),
    ] {
        let on_ash = format!(
            "{EMPTY_FIREWALL}{listing}$ ipvsadm -Ln\nTCP 10.97.3.200:53 rr\n-> 10.60.2.7:5353 Masq 1 0 0\n"
        );
        let told = trace(&on_ash, EMPTY_FIREWALL, "10.97.3.200:53", None);
        assert_eq!(told.verdict, Verdict::Delivered);
        assert!(told.steps.contains(&"ash balance".into()));

        let store = Analyzer::new().facts(&[Input::Files(vec![node(1, &on_ash)])]).unwrap();
        assert!(store.all().count() < 600);
        assert_eq!(
            store.each::<ServiceAddresses>().map(|(list, _)| list.further).sum::<u64>(),
            744
        );
    }
}
