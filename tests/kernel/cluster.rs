//! Three nodes with two uplinks and two pods each, wired and broken at random.
//!
//! Node N has 172.20.0.N and fd20::N on eth0, and 172.21.0.N and fd21::N on eth1. Its pods are
//! 10.60.N.2, 10.60.N.3, fd60:N::2 and fd60:N::3. Neighbours are pinned, since ARP and neighbour
//! discovery are not replayed.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Stdio};

use crate::firewall::{self, SERVICES};
use crate::probe::{Flow, PORTS};
use crate::random::Random;
use crate::shell;

pub const NODES: [usize; 3] = [1, 2, 3];
pub const PODS: [usize; 2] = [2, 3];

/// Spells the cluster's addresses in one family.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    V4,
    V6,
}

impl Family {
    pub const BOTH: [Self; 2] = [Self::V4, Self::V6];

    pub fn either<T>(self, v4: T, v6: T) -> T {
        if self == Self::V4 { v4 } else { v6 }
    }

    pub fn node(self, node: usize, uplink: usize) -> String {
        self.either(format!("172.2{uplink}.0.{node}"), format!("fd2{uplink}::{node}"))
    }

    /// 0 is the node's tunnel address and 1 its bridge's.
    pub fn pod(self, node: usize, pod: usize) -> String {
        self.either(format!("10.60.{node}.{pod}"), format!("fd60:{node}::{pod}"))
    }

    pub fn pods(self, node: usize) -> String {
        self.either(format!("10.60.{node}.0/24"), format!("fd60:{node}::/64"))
    }

    pub fn all_pods(self) -> &'static str {
        self.either("10.60.0.0/16", "fd60::/16")
    }

    pub fn service(self, service: usize) -> String {
        self.either(format!("10.96.0.{service}"), format!("fd96::{service}"))
    }

    fn subnet(self, address: String) -> String {
        address + self.either("/24", "/64 nodad")
    }

    fn single(self, address: String) -> String {
        address + self.either("/32", "/128 nodad")
    }

    fn tunnel(self, node: usize) -> String {
        self.either(self.pod(node, 0), format!("fd60:ff::{node}"))
    }
}

fn mac(node: usize, device: usize) -> String {
    format!("02:00:00:00:0{node}:{device:02}")
}

const TUNNEL_DEVICE: usize = 10;
const GATEWAY_DEVICE: usize = 11;

fn neighbour(address: &str, mac: &str, device: &str) -> String {
    format!("neigh replace {address} lladdr {mac} dev {device} nud permanent\n")
}

fn batch(namespace: &str, commands: &str) {
    shell::output(shell::command("ip").args(["-n", namespace, "-batch", "-"]), commands);
}

pub struct Cluster {
    random: Random,
    bridged: bool,
    tunnelled: bool,
    /// The commands that list each node's firewall.
    listings: Vec<Vec<String>>,
}

impl Cluster {
    pub fn build(seed: u64) -> Self {
        let mut random = Random(seed);
        let (bridged, tunnelled) = (!random.one_in(3), !random.one_in(3));
        let mut cluster = Self { random, bridged, tunnelled, listings: Vec::new() };
        shell::output(shell::command("mount").args(["-t", "tmpfs", "tmpfs", "/run"]), "");
        let names = NODES
            .iter()
            .flat_map(|node| [format!("n{node}"), format!("p{node}-2"), format!("p{node}-3")]);
        let mut wiring: String = names.map(|name| format!("netns add {name}\n")).collect();
        for uplink in 0..2 {
            wiring += &format!("link add lan{uplink} up type bridge\n");
            for node in NODES {
                let (port, mac) = (format!("port{node}{uplink}"), mac(node, uplink));
                wiring += &format!(
                    "link add {port} type veth peer name eth{uplink} address {mac} netns n{node}\n"
                );
                wiring += &format!("link set {port} master lan{uplink} up\n");
            }
        }
        shell::output(shell::command("ip").args(["-batch", "-"]), &wiring);
        let narrow = cluster.random.below(6);
        let services = firewall::services(&mut cluster.random);
        for node in NODES {
            cluster.set_up_node(node, node == narrow);
            cluster.set_up_pods(node);
            cluster.route_to_peers(node);
            cluster.disturb_routing(node);
            cluster.listings.push(firewall::install(&mut cluster.random, node, &services));
        }
        cluster
    }

    fn set_up_node(&mut self, node: usize, narrow: bool) {
        let random = &mut self.random;
        let settings = [
            ("ipv4.ip_forward", usize::from(!random.one_in(14))),
            ("ipv6.conf.all.forwarding", usize::from(!random.one_in(14))),
            ("ipv4.conf.all.rp_filter", random.pick(&[0, 0, 1, 2])),
            ("ipv4.conf.default.rp_filter", random.pick(&[0, 0, 1, 2])),
            ("ipv4.conf.eth1.rp_filter", random.below(3)),
            ("bridge.bridge-nf-call-iptables", usize::from(!random.one_in(4))),
            ("bridge.bridge-nf-call-ip6tables", usize::from(!random.one_in(4))),
            ("ipv4.icmp_ratelimit", 0),
            ("ipv6.icmp.ratelimit", 0),
            ("ipv6.conf.default.accept_dad", 0),
        ];
        let settings = settings.map(|(name, value)| format!("net.{name}={value}"));
        shell::output(
            shell::inside(&format!("n{node}")).args(["sysctl", "-qw"]).args(settings),
            "",
        );
        let mut commands = format!(
            "link set lo up\nlink set eth0 mtu {} up\nlink set eth1 up\n",
            if narrow { 1400 } else { 1500 }
        );
        for family in Family::BOTH {
            for uplink in 0..2 {
                commands += &format!(
                    "addr add {} dev eth{uplink}\n",
                    family.subnet(family.node(node, uplink))
                );
                for peer in NODES.into_iter().filter(|peer| *peer != node) {
                    commands += &neighbour(
                        &family.node(peer, uplink),
                        &mac(peer, uplink),
                        &format!("eth{uplink}"),
                    );
                }
            }
            commands +=
                &format!("route add {}/{} dev eth0\n", family.service(0), family.either(16, 64));
        }
        batch(&format!("n{node}"), &commands);
    }

    fn set_up_pods(&self, node: usize) {
        let gateway_mac = mac(node, GATEWAY_DEVICE);
        let mut commands = String::new();
        if self.bridged {
            commands += &format!("link add cni0 address {gateway_mac} mtu 1450 up type bridge\n");
            commands.extend(Family::BOTH.map(|family| {
                format!("addr add {} dev cni0\n", family.subnet(family.pod(node, 1)))
            }));
        }
        for pod in PODS {
            let (port, own_mac) =
                (format!("{}{pod}", if self.bridged { "veth" } else { "cali" }), mac(node, pod));
            let port_mac = if self.bridged { mac(node, 20 + pod) } else { gateway_mac.clone() };
            commands += &format!(
                "link add {port} address {port_mac} mtu 1450 up type veth peer name eth0 address {own_mac} mtu 1450 netns p{node}-{pod}\n"
            );
            if self.bridged {
                commands += &format!(
                    "link set {port} master cni0\nlink set {port} type bridge_slave hairpin on\n"
                );
            }
            for address in Family::BOTH.map(|family| family.pod(node, pod)) {
                commands +=
                    &neighbour(&address, &own_mac, if self.bridged { "cni0" } else { &port });
                if !self.bridged {
                    commands += &format!("route add {address} dev {port}\n");
                }
            }
        }
        batch(&format!("n{node}"), &commands);
        for pod in PODS {
            let mut commands = "link set lo up\nlink set eth0 up\n".to_owned();
            for family in Family::BOTH {
                let (own, gateway) = (family.pod(node, pod), family.pod(node, 1));
                let address = if self.bridged { family.subnet(own) } else { family.single(own) };
                commands += &format!("addr add {address} dev eth0\n");
                commands += &neighbour(&gateway, &gateway_mac, "eth0");
                commands += &neighbour(&family.pod(node, 5 - pod), &mac(node, 5 - pod), "eth0");
                commands += &format!("route add default via {gateway} dev eth0 onlink\n");
            }
            batch(&format!("p{node}-{pod}"), &commands);
        }
    }

    fn route_to_peers(&mut self, node: usize) {
        let (mut commands, mut entries) = (String::new(), String::new());
        if self.tunnelled {
            let (own, port) =
                (Family::V4.node(node, 0), if self.random.one_in(25) { 4789 } else { 8472 });
            commands += &format!(
                "link add flannel.1 address {} type vxlan id 1 local {own} dstport {port} nolearning\n",
                mac(node, TUNNEL_DEVICE)
            );
            commands += "link set flannel.1 mtu 1450 up\n";
            commands.extend(Family::BOTH.map(|family| {
                format!("addr add {} dev flannel.1\n", family.single(family.tunnel(node)))
            }));
        }
        for peer in NODES.into_iter().filter(|peer| *peer != node) {
            let peer_mac = mac(peer, TUNNEL_DEVICE + 20 * usize::from(self.random.one_in(25)));
            if self.tunnelled && !self.random.one_in(25) {
                entries += &format!(
                    "fdb add {peer_mac} dev flannel.1 dst {} self permanent\n",
                    Family::V4.node(peer, 0)
                );
            }
            for family in Family::BOTH {
                if self.random.one_in(25) {
                    continue;
                }
                let (pods, tunnel) = (family.pods(peer), family.tunnel(peer));
                if self.tunnelled && !self.random.one_in(12) {
                    commands += &neighbour(&tunnel, &peer_mac, "flannel.1");
                    commands += &format!(
                        "route add {tunnel} dev flannel.1\nroute add {pods} via {tunnel} dev flannel.1\n"
                    );
                } else {
                    // Now and then through the other uplink, or through the third node.
                    let next = if self.random.one_in(8) { 6 - node - peer } else { peer };
                    commands += &format!(
                        "route add {pods} via {}\n",
                        family.node(next, usize::from(self.random.one_in(4)))
                    );
                }
            }
        }
        batch(&format!("n{node}"), &commands);
        shell::output(
            shell::command("bridge").args(["-n", &format!("n{node}"), "-batch", "-"]),
            &entries,
        );
    }

    fn disturb_routing(&mut self, node: usize) {
        let random = &mut self.random;
        let mut script = String::new();
        for family in Family::BOTH {
            let ip = family.either("ip -4", "ip -6");
            let peer = NODES[(node + random.below(2)) % 3];
            let refusal = random.pick(&["blackhole", "unreachable", "prohibit"]);
            if random.one_in(4) {
                script +=
                    &format!("{ip} route add {refusal} {}\n", family.pod(peer, random.pick(&PODS)));
            }
            if random.one_in(2) {
                let own = family.pod(node, random.pick(&PODS));
                let selector = random.pick(&[
                    "fwmark 1/1".to_owned(),
                    "fwmark 2/2".to_owned(),
                    format!("from {own}"),
                    format!("to {}", family.pod(peer, 2)),
                    "iif cni0".to_owned(),
                ]);
                let route = random.pick(&[
                    format!("{} via {}", family.pods(peer), family.node(peer, 1)),
                    format!("{refusal} {}", family.pods(peer)),
                    format!("throw {}", family.pods(peer)),
                ]);
                script += &format!(
                    "{ip} rule add {selector} lookup 100 priority 500\n{ip} route add {route} table 100\n"
                );
            }
            if random.one_in(10) {
                script +=
                    &format!("{ip} rule add to {} {refusal} priority 400\n", family.node(peer, 1));
            }
        }
        shell::script(&format!("n{node}"), &script);
    }

    pub fn random_flow(&mut self) -> Flow {
        let random = &mut self.random;
        let family = if random.one_in(3) { Family::V6 } else { Family::V4 };
        let (node, pod) = (random.pick(&NODES), random.pick(&PODS));
        let (namespace, from) = match random.one_in(3) {
            true => (format!("n{node}"), format!("n{node}")),
            false => (format!("p{node}-{pod}"), family.pod(node, pod)),
        };
        let (far, mut protocol, mut port) = (
            random.pick(&NODES),
            random.pick(&["tcp", "tcp", "udp", "udp", "icmp"]),
            random.pick(&PORTS),
        );
        let to = match random.below(4) {
            0 => family.node(far, usize::from(random.one_in(4))),
            1 => {
                let service = random.below(SERVICES.len());
                (protocol, port) = SERVICES[service];
                family.service(service + 1)
            }
            _ => family.pod(far, if far == node { 5 - pod } else { random.pick(&PODS) }),
        };
        let size = (protocol == "icmp" && random.one_in(2)).then(|| random.pick(&[1300, 1440]));
        Flow {
            namespace,
            from,
            to: SocketAddr::new(to.parse().expect("an address"), port),
            protocol,
            size,
        }
    }

    /// Writes a terminal transcript for each node.
    pub fn capture(&self, folder: &Path) {
        const ALWAYS: [&str; 10] = [
            "ip -d address",
            "ip -d link",
            "ip route show table all",
            "ip -4 rule",
            "ip -6 rule",
            "ip neigh",
            "bridge fdb show",
            "sysctl -a --pattern 'forward|rp_filter|bridge-nf-call'",
            "nft -a list ruleset",
            "ipset list",
        ];
        for (node, listings) in NODES.iter().zip(&self.listings) {
            let commands = ALWAYS.into_iter().chain(listings.iter().map(String::as_str));
            let script: String = commands
                .map(|command| format!("echo \"root@n{node}:~# {command}\"\n{command} 2>&1\n"))
                .collect();
            let transcript =
                shell::script(&format!("n{node}"), &script) + &format!("root@n{node}:~#\n");
            std::fs::write(folder.join(format!("n{node}.txt")), transcript)
                .expect("a writable folder");
        }
    }

    /// They end when their handles are dropped.
    pub fn start_responders(&self) -> Vec<Child> {
        let mut responders = Vec::new();
        for node in NODES {
            let mut own = vec!["127.0.0.1".to_owned(), "::1".to_owned()];
            for family in Family::BOTH {
                own.extend([family.node(node, 0), family.node(node, 1)]);
                own.extend(self.bridged.then(|| family.pod(node, 1)));
                own.extend(self.tunnelled.then(|| family.tunnel(node)));
            }
            responders.push(respond(&format!("n{node}"), &own));
            responders.extend(PODS.map(|pod| {
                respond(
                    &format!("p{node}-{pod}"),
                    &Family::BOTH.map(|family| family.pod(node, pod)),
                )
            }));
        }
        for responder in &mut responders {
            let said = BufReader::new(responder.stdout.take().expect("a pipe")).lines().next();
            assert!(said.is_some_and(|line| line.is_ok()), "a responder did not start");
        }
        responders
    }
}

fn respond(namespace: &str, addresses: &[String]) -> Child {
    let mut command = shell::inside(namespace);
    command.arg(std::env::current_exe().expect("own path")).arg("--answer").args(addresses);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("a responder starts")
}
