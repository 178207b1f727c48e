//! Random firewalls, each rule spelt for both iptables and nft.

use std::net::SocketAddr;

use crate::cluster::{Family, NODES, PODS};
use crate::probe::PORTS;
use crate::random::Random;
use crate::shell;

/// The protocol and port of Service 1, 2 and so on.
pub const SERVICES: [(&str, u16); 4] = [("udp", 53), ("tcp", 443), ("tcp", 80), ("udp", 5000)];
const TABLES: [&str; 4] = ["raw", "mangle", "nat", "filter"];

/// A node, and one of its pods or else the node itself.
type Backend = (usize, Option<usize>);

pub fn services(random: &mut Random) -> Vec<Vec<Backend>> {
    let mut backends = |_| {
        let count = random.pick(&[1, 1, 2]);
        (0..count)
            .map(|_| (random.pick(&NODES), (!random.one_in(5)).then(|| random.pick(&PODS))))
            .collect()
    };
    SERVICES.iter().map(&mut backends).collect()
}

/// A part of a rule as iptables and as nft spell it.
#[derive(Clone, Default)]
struct Words(String, String);

fn words(iptables: impl Into<String>, nft: impl Into<String>) -> Words {
    Words(iptables.into(), nft.into())
}

struct Rule {
    table: &'static str,
    chain: String,
    parts: Vec<Words>,
}

struct Writer<'a> {
    random: &'a mut Random,
    family: Family,
    rules: Vec<Rule>,
    dropping: Vec<&'static str>,
}

impl Writer<'_> {
    fn add(&mut self, table: &'static str, chain: &str, parts: Vec<Words>) {
        self.rules.push(Rule { table, chain: chain.to_owned(), parts });
    }

    fn negation(&mut self) -> (&'static str, &'static str) {
        if self.random.one_in(6) { ("! ", "!= ") } else { ("", "") }
    }

    fn address(&mut self, option: &str, field: &str) -> Words {
        let (family, node, (not, unequal)) =
            (self.family, self.random.pick(&NODES), self.negation());
        let choices = [
            family.pods(node),
            family.pod(node, 2),
            family.node(node, 0),
            family.all_pods().to_owned(),
        ];
        let address = self.random.pick(&choices);
        words(
            format!("{not}{option} {address}"),
            format!("{} {field} {unequal}{address}", family.either("ip", "ip6")),
        )
    }

    fn ports(&mut self) -> Words {
        let (protocol, (not, unequal)) = (self.random.pick(&["tcp", "udp"]), self.negation());
        let port = self.random.pick(&[53, 443, 6443, 8080, 8472]);
        let (iptables, nft) = match self.random.below(5) {
            0 => (
                format!("-m multiport {not}--dports {port},1000:2000"),
                format!("dport {unequal}{{ {port}, 1000-2000 }}"),
            ),
            1 => (format!("{not}--dport 6000:8500"), format!("dport {unequal}6000-8500")),
            2 => (format!("--sport {port}"), format!("sport {port}")),
            3 => {
                let (name, number) = (
                    self.family.either("icmp", "icmpv6"),
                    self.random.pick(&["echo-request", "echo-reply"]),
                );
                return words(
                    format!("-p {name} --{name}-type {number}"),
                    format!("{name} type {number}"),
                );
            }
            _ => (format!("{not}--dport {port}"), format!("dport {unequal}{port}")),
        };
        words(format!("-p {protocol} {iptables}"), format!("{protocol} {nft}"))
    }

    fn device(&mut self, chain: &str) -> Words {
        let name = self.random.pick(&["eth0", "eth1", "eth+", "cni0", "cali+", "flannel.1", "lo"]);
        let incoming = matches!(chain, "PREROUTING" | "INPUT")
            || (chain == "FORWARD" && self.random.one_in(2));
        let (side, (not, unequal)) = (if incoming { 'i' } else { 'o' }, self.negation());
        words(
            format!("{not}-{side} {name}"),
            format!("{side}ifname {unequal}\"{}\"", name.replace('+', "*")),
        )
    }

    fn other_match(&mut self) -> Words {
        let (ip, version) = (self.family.either("ip", "ip6"), self.family.either(4, 6));
        let (bit, (not, unequal)) = (self.random.pick(&[1, 2]), self.negation());
        let (option, field) = self.random.pick(&[("src", "saddr"), ("dst", "daddr")]);
        match self.random.below(7) {
            0 => words(
                format!("-m mark {not}--mark {bit}/{bit}"),
                format!("meta mark & {bit} {unequal}{bit}"),
            ),
            1 => words(
                format!("-m connmark --mark {bit}/{bit}"),
                format!("ct mark & {bit} == {bit}"),
            ),
            2 => words("-m conntrack --ctstate NEW", "ct state new"),
            3 => words("-m conntrack --ctstate DNAT", "ct status dnat"),
            4 => words("-m state --state INVALID,UNTRACKED", "ct state invalid,untracked"),
            5 => words(
                format!("-m addrtype {not}--{option}-type LOCAL"),
                format!("fib {field} type {unequal}local"),
            ),
            _ => words(
                format!("-m set {not}--match-set some{version} {option}"),
                format!("{ip} {field} {unequal}@some"),
            ),
        }
    }

    /// Two or three matches of different kinds, and an action.
    fn random_rule(&mut self, table: &'static str, chain: &str, action: Words) {
        let mut kinds = vec![0, 1, 2, 2, 3, 4];
        let mut parts = Vec::new();
        for _ in 0..self.random.pick(&[1, 2, 2, 3]) {
            let kind = self.random.pick(&kinds);
            kinds.retain(|other| *other != kind);
            parts.push(match kind {
                0 => self.address("-s", "saddr"),
                1 => self.address("-d", "daddr"),
                2 => self.ports(),
                3 => self.device(chain),
                _ => self.other_match(),
            });
        }
        parts.push(action);
        self.add(table, chain, parts);
    }

    fn verdict(&mut self, targets: &[&str]) -> Words {
        match self.random.below(9) {
            0 | 1 => words("-j DROP", "drop"),
            2 => words("-j REJECT", "reject"),
            3 => words("-j RETURN", "return"),
            4 | 5 if !targets.is_empty() => {
                let (target, (option, verb)) = (
                    self.random.pick(targets),
                    self.random.pick(&[("-j", "jump"), ("-g", "goto")]),
                );
                words(format!("{option} {target}"), format!("{verb} filter_{target}"))
            }
            _ => words("-j ACCEPT", "accept"),
        }
    }

    fn filter(&mut self) {
        for (chain, targets) in [("inner", &[][..]), ("outer", &["inner"])] {
            for _ in 0..3 {
                let verdict = self.verdict(targets);
                self.random_rule("filter", chain, verdict);
            }
        }
        for chain in ["INPUT", "FORWARD", "OUTPUT"] {
            let drops = chain != "OUTPUT" && self.random.one_in(5);
            if drops || self.random.one_in(2) {
                let test = words(
                    "-m conntrack --ctstate RELATED,ESTABLISHED",
                    "ct state established,related",
                );
                self.add("filter", chain, vec![test, words("-j ACCEPT", "accept")]);
            }
            for _ in 0..self.random.below(3) {
                let verdict = self.verdict(&["inner", "outer"]);
                self.random_rule("filter", chain, verdict);
            }
            if drops {
                self.dropping.push(chain);
                (0..8)
                    .for_each(|_| self.random_rule("filter", chain, words("-j ACCEPT", "accept")));
            }
        }
    }

    fn mangle(&mut self) {
        let changes = [
            words("-j MARK --or-mark 1", "meta mark set meta mark | 1"),
            words("-j MARK --xor-mark 2", "meta mark set meta mark ^ 2"),
            words("-j MARK --set-mark 3", "meta mark set 3"),
            words("-j CONNMARK --or-mark 2", "ct mark set ct mark | 2"),
            words("-j CONNMARK --save-mark", "ct mark set meta mark"),
            words("-j CONNMARK --restore-mark", "meta mark set ct mark"),
        ];
        for _ in 0..self.random.below(6) {
            let (chain, change) = (
                self.random.pick(&["PREROUTING", "OUTPUT", "FORWARD"]),
                self.random.pick(&changes),
            );
            self.random_rule("mangle", chain, change);
        }
        if self.random.one_in(6) {
            let chain = self.random.pick(&["PREROUTING", "OUTPUT"]);
            let port = words("-p tcp --dport 6443", "tcp dport 6443");
            self.add("raw", chain, vec![port, words("-j CT --notrack", "notrack")]);
        }
        if self.random.one_in(8) {
            let test = words("-m rpfilter --invert", "fib saddr . iif oif missing");
            self.add("raw", "PREROUTING", vec![test, words("-j DROP", "drop")]);
        }
    }

    /// Services as kube-proxy writes them, then other translations.
    fn nat(&mut self, node: usize, services: &[Vec<Backend>]) {
        let (family, ip) = (self.family, self.family.either("ip", "ip6"));
        let mark = words("-j MARK --or-mark 0x4000", "meta mark set meta mark | 0x4000");
        let masquerade = words("-j MASQUERADE", "masquerade");
        for (index, ((protocol, port), backends)) in SERVICES.iter().zip(services).enumerate() {
            let (address, chain) = (family.service(index + 1), format!("service{index}"));
            let test = words(
                format!("-d {address} -p {protocol} --dport {port}"),
                format!("{ip} daddr {address} {protocol} dport {port}"),
            );
            for hook in ["PREROUTING", "OUTPUT"] {
                self.add(
                    "nat",
                    hook,
                    vec![test.clone(), words(format!("-j {chain}"), format!("jump nat_{chain}"))],
                );
            }
            if self.random.one_in(2) {
                self.add("nat", &chain, vec![mark.clone()]);
            }
            for (place, (host, pod)) in backends.iter().enumerate() {
                let address =
                    pod.map_or_else(|| family.node(*host, 0), |pod| family.pod(*host, pod));
                self.add(
                    "nat",
                    &chain,
                    vec![
                        words(format!("-s {address}"), format!("{ip} saddr {address}")),
                        mark.clone(),
                    ],
                );
                let to =
                    SocketAddr::new(address.parse().expect("an address"), self.random.pick(&PORTS));
                let mut parts =
                    vec![words(format!("-p {protocol}"), format!("meta l4proto {protocol}"))];
                if place + 1 < backends.len() {
                    parts.push(words(
                        "-m statistic --mode random --probability 0.5",
                        "numgen random mod 2 == 0",
                    ));
                }
                parts
                    .push(words(format!("-j DNAT --to-destination {to}"), format!("dnat to {to}")));
                self.add("nat", &chain, parts);
            }
        }
        let marked = words("-m mark --mark 0x4000/0x4000", "meta mark & 0x4000 == 0x4000");
        self.add("nat", "POSTROUTING", vec![marked, masquerade.clone()]);
        let own = family.node(node, self.random.below(2));
        let snat = words(format!("-j SNAT --to-source {own}"), format!("snat to {own}"));
        for _ in 0..self.random.below(3) {
            let action = self.random.pick(&[masquerade.clone(), snat.clone()]);
            self.random_rule("nat", "POSTROUTING", action);
        }
        if self.random.one_in(4) {
            let test = words("-p tcp --dport 8080 -i eth0", "iifname eth0 tcp dport 8080");
            self.add(
                "nat",
                "PREROUTING",
                vec![test, words("-j REDIRECT --to-ports 443", "redirect to :443")],
            );
        }
    }

    fn chains(&self, table: &str) -> Vec<&str> {
        let mut chains: Vec<&str> = self
            .rules
            .iter()
            .filter(|rule| rule.table == table)
            .map(|rule| rule.chain.as_str())
            .collect();
        chains.sort_unstable();
        chains.dedup();
        chains
    }

    fn as_iptables(&self, program: &str) -> String {
        let mut script = format!("{program}-restore <<'END'\n");
        for table in TABLES {
            script += &format!("*{table}\n");
            for chain in self.chains(table) {
                let drops = table == "filter" && self.dropping.contains(&chain);
                let policy =
                    if is_built_in(chain) { if drops { "DROP" } else { "ACCEPT" } } else { "-" };
                script += &format!(":{chain} {policy} [0:0]\n");
            }
            for rule in self.rules.iter().filter(|rule| rule.table == table) {
                let parts: Vec<&str> = rule.parts.iter().map(|part| part.0.as_str()).collect();
                script += &format!("-A {} {}\n", rule.chain, parts.join(" "));
            }
            script += "COMMIT\n";
        }
        script + "END\n"
    }

    fn as_nft(&self, members: &[String]) -> String {
        let (family, kind) =
            (self.family.either("ip own", "ip6 own"), self.family.either("ipv4_addr", "ipv6_addr"));
        let mut script = format!("nft -f - <<'END'\nadd table {family}\n");
        script += &format!(
            "add set {family} some {{ type {kind}; flags interval; elements = {{ {} }}; }}\n",
            members.join(", ")
        );
        for (table, priority) in TABLES.into_iter().zip([-290, -140, -90, 10]) {
            for chain in self.chains(table) {
                let kind = match (table, chain) {
                    ("nat", _) => "nat",
                    ("mangle", "OUTPUT") => "route",
                    _ => "filter",
                };
                let policy = if table == "filter" && self.dropping.contains(&chain) {
                    "drop"
                } else {
                    "accept"
                };
                let hook = format!(
                    "{{ type {kind} hook {} priority {priority}; policy {policy}; }}",
                    chain.to_lowercase()
                );
                script += &format!(
                    "add chain {family} {table}_{chain} {}\n",
                    if is_built_in(chain) { &hook } else { "" }
                );
            }
        }
        for rule in &self.rules {
            let parts: Vec<&str> = rule.parts.iter().map(|part| part.1.as_str()).collect();
            script +=
                &format!("add rule {family} {}_{} {}\n", rule.table, rule.chain, parts.join(" "));
        }
        script + "END\n"
    }
}

fn is_built_in(chain: &str) -> bool {
    chain.starts_with(char::is_uppercase)
}

/// Gives a node one full firewall and sometimes a second filter elsewhere. Returns the commands that
/// list what iptables holds.
pub fn install(random: &mut Random, node: usize, services: &[Vec<Backend>]) -> Vec<String> {
    const HOMES: [Option<&str>; 3] = [None, Some("nft"), Some("legacy")];
    let first = random.below(3);
    let second = random.one_in(3).then(|| HOMES[(first + 1 + random.below(2)) % 3]);
    let mut script = "nft add table inet idle\n".to_owned();
    let mut listings = Vec::new();
    for family in Family::BOTH {
        let members = [family.pods(random.pick(&NODES)), family.node(random.pick(&NODES), 0)];
        let set = family.either("some4", "some6");
        script +=
            &format!("ipset create {set} hash:net family {}\n", family.either("inet", "inet6"));
        script.extend(members.iter().map(|member| format!("ipset add {set} {member}\n")));
        for (home, is_full) in
            [(HOMES[first], true)].into_iter().chain(second.map(|home| (home, false)))
        {
            let mut writer = Writer { random, family, rules: Vec::new(), dropping: Vec::new() };
            writer.filter();
            if is_full {
                writer.mangle();
                writer.nat(node, services);
            }
            let Some(backend) = home else {
                script += &writer.as_nft(&members);
                continue;
            };
            let program = format!("{}-{backend}", family.either("iptables", "ip6tables"));
            script += &writer.as_iptables(&program);
            match random.pick(&["-save -c", "-S", "-nvL", "-vnxL --line-numbers"]) {
                save @ "-save -c" => listings.push(format!("{program}{save}")),
                flags => {
                    listings.extend(TABLES.map(|table| format!("{program} -t {table} {flags}")))
                }
            }
        }
    }
    shell::script(&format!("n{node}"), &script);
    listings
}
