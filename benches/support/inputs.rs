//! Generates logs and hosts' outputs for the benchmarks. The same arguments give the same bytes.

use std::io::{self, Write};

const SPELLED: &[u8] = b"bcdfghjklmnpqrstvwxz";

/// A word that no masking of numbers folds together with its neighbours.
pub fn word(mut number: u64) -> String {
    let mut word = String::new();
    while number > 0 || word.len() < 3 {
        word.push(char::from(SPELLED[number as usize % SPELLED.len()]));
        word.push(char::from(b"aeiou"[number as usize % 5]));
        number /= SPELLED.len() as u64;
    }
    word
}

/// A message that a built-in signal knows.
fn known_message(n: u64, address: &str) -> String {
    let name = word(n);
    match n % 8 {
        0 => format!("Get \"https://{address}:8443/\": dial tcp {address}:8443: i/o timeout"),
        1 => format!(
            "Get \"https://{address}:6443/api/v1/nodes/{name}\": dial tcp {address}:6443: connect: connection refused"
        ),
        2 => format!("dial tcp {address}:10250: connect: no route to host"),
        3 => format!("dial tcp: lookup {name}.example.org on {address}:53: no such host"),
        4 => format!("x509: certificate is valid for 10.96.0.1, not {address}"),
        5 => {
            format!("MountVolume.SetUp failed for volume \"{name}\" : secret \"{name}\" not found")
        }
        6 => format!(
            "pods is forbidden: User \"system:serviceaccount:shop:{name}\" cannot list resource \"pods\" in API group \"\" at the cluster scope"
        ),
        _ => format!(
            "\"Error syncing pod, skipping\" err=\"failed to \\\"StartContainer\\\" for \\\"server\\\" with CrashLoopBackOff: \\\"back-off 5m0s restarting failed container=server pod={name}_shop({n:032x})\\\"\" pod=\"shop/{name}\""
        ),
    }
}

/// A journal whose last line is decisive. In a noisy one every fourth line is a known message or
/// an unexplained error, and no two of those are alike.
pub fn journal(out: &mut impl Write, bytes: u64, noisy: bool) -> io::Result<()> {
    let mut written = 0;
    let mut stamp = String::new();
    for n in 0_u64.. {
        if written >= bytes {
            break;
        }
        let second = n / 1000 % 86_400;
        let time = format!("{:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60);
        let klog = |level, file| {
            format!(
                "kubelet[912]: {level}0402 {time}.{:06}     912 {file}:{}]",
                n % 1_000_000,
                n % 900
            )
        };
        let (a, b, c) = (n >> 16 & 255, n >> 8 & 255, n & 255);
        let message = match n % 8 {
            0 if noisy => format!(
                "{} {}",
                klog('E', "client.go"),
                known_message(n / 8, &format!("10.{a}.{b}.{c}"))
            ),
            4 if noisy => format!(
                "{} could not reconcile {} with its shadow copy",
                klog('E', "sync.go"),
                word(n)
            ),
            0 | 1 => format!(
                "{} \"SyncLoop (PLEG): event for pod\" pod=\"shop/cart-{n}\" event={{\"ID\":\"{n:032x}\"}}",
                klog('I', "kubelet.go")
            ),
            2 | 4 => format!(
                "containerd[704]: time=\"2024-04-02T{time}.000000000Z\" level=info msg=\"StartContainer for \\\"{n:064x}\\\" returns successfully\""
            ),
            3 => format!(
                "systemd[1]: run-containerd-runc-k8s.io-{n:064x}-runc.mount: Deactivated successfully."
            ),
            5 => format!("kernel: cni0: port {}(veth{n:08x}) entered forwarding state", n % 110),
            6 => format!(
                "sshd[{}]: Accepted publickey for ops from 10.{a}.{b}.{c} port {} ssh2",
                n % 60_000,
                1024 + n % 60_000
            ),
            _ => format!(
                "{} \"Volume attached\" volume=\"kube-api-access-{}\" pod=\"shop/cart-{n}\"",
                klog('I', "reconciler.go"),
                word(n)
            ),
        };
        stamp = format!("Apr 02 {time} w1");
        writeln!(out, "{stamp} {message}")?;
        written += (stamp.len() + message.len() + 2) as u64;
    }
    writeln!(out, "{stamp} kernel: nf_conntrack: nf_conntrack: table full, dropping packet")
}

/// Even nodes are in one subnet and odd ones in another.
pub fn node_address(node: u64) -> String {
    format!("172.20.{}.{}", node / 500 * 2 + node % 2, 2 + node % 500 / 2)
}

/// What one node of a mesh that is split between its two subnets shows, as file names and contents.
pub fn mesh_node(node: u64, nodes: u64, services: u64) -> [(&'static str, String); 5] {
    let (own, side) = (node_address(node), node % 2);
    let peers = || (0..nodes).filter(|peer| *peer != node);
    let row = |peer| {
        let (state, info) = if peer % 2 == side {
            ("up", "Established")
        } else {
            ("start", "Active Socket: Connection closed")
        };
        format!(
            "Mesh_{} BGP master {state} 09:14:02 {info}\n",
            node_address(peer).replace('.', "_")
        )
    };
    let route = |peer| {
        format!(
            "10.{}.{}.0/24 via {} dev tunl0 proto bird onlink\n",
            64 + peer / 250,
            peer % 250,
            node_address(peer)
        )
    };
    let routes: String = peers().filter(|peer| peer % 2 == side).map(route).collect();
    [
        ("host/hostname", format!("w{node}\n")),
        (
            "bird/birdc_show_protocols",
            "name proto table state since info\n".to_owned()
                + &peers().map(row).collect::<String>(),
        ),
        (
            "networking/ip_-d_address",
            format!(
                "2: eth0: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 1500 qdisc fq state UP\n    inet {own}/24 scope global eth0\n\
             3: tunl0@NONE: <NOARP,UP,LOWER_UP> mtu 1480 qdisc noqueue state UNKNOWN\n    ipip any remote any local any\n    inet 10.{}.{}.1/32 scope global tunl0\n",
                64 + node / 250,
                node % 250
            ),
        ),
        (
            "networking/ip_route_show_table_all",
            format!(
                "default via 172.20.{side}.1 dev eth0\n172.20.{side}.0/24 dev eth0 proto kernel scope link src {own}\nblackhole 10.{}.{}.0/24 proto bird\n{routes}",
                64 + node / 250,
                node % 250
            ),
        ),
        ("firewall_tables/iptables-save_-c", service_rules(node, services)),
    ]
}

/// kube-proxy's rules, with counters and one rule of the node's own so that no two files are equal.
fn service_rules(node: u64, services: u64) -> String {
    let mut chains = "*nat\n:PREROUTING ACCEPT [0:0]\n:OUTPUT ACCEPT [0:0]\n:POSTROUTING ACCEPT [0:0]\n:KUBE-SERVICES - [0:0]\n:KUBE-MARK-MASQ - [0:0]\n".to_owned();
    let mut rules = format!(
        "[9:540] -A PREROUTING -j KUBE-SERVICES\n[9:540] -A OUTPUT -j KUBE-SERVICES\n[0:0] -A KUBE-MARK-MASQ -j MARK --set-xmark 0x4000/0x4000\n\
         [0:0] -A POSTROUTING -s 10.{}.{}.0/24 ! -d 10.64.0.0/12 -j MASQUERADE\n",
        64 + node / 250,
        node % 250
    );
    for n in 0..services {
        let (comment, backend) = (
            format!("-m comment --comment \"team/app{n}:http\""),
            format!("10.{}.{}.{}", 64 + n % 500 / 250, n % 250, 2 + n / 500),
        );
        let (hits, service, endpoint) =
            ((n + node) % 7, format!("KUBE-SVC-{n:016X}"), format!("KUBE-SEP-{n:016X}"));
        let rule = format!("[{hits}:{}] -A", hits * 60);
        chains += &format!(":{service} - [0:0]\n:{endpoint} - [0:0]\n");
        rules += &format!(
            "{rule} KUBE-SERVICES -d 10.96.{}.{}/32 -p tcp {comment} -m tcp --dport 443 -j {service}\n\
             {rule} {service} {comment} -j {endpoint}\n\
             [0:0] -A {endpoint} -s {backend}/32 {comment} -j KUBE-MARK-MASQ\n\
             {rule} {endpoint} -p tcp {comment} -m tcp -j DNAT --to-destination {backend}:8080\n",
            n / 250,
            1 + n % 250
        );
    }
    format!(
        "{chains}{rules}COMMIT\n*filter\n:INPUT ACCEPT [0:0]\n:FORWARD ACCEPT [0:0]\n:OUTPUT ACCEPT [0:0]\nCOMMIT\n"
    )
}

/// Half of it is one packet capture, and half is short commands on three nodes.
pub fn session(out: &mut impl Write, bytes: u64) -> io::Result<()> {
    let mut written = 0;
    out.write_all(b"root@w0:~# tcpdump -ni ens4\n")?;
    for n in 0_u64.. {
        let (host, port) = (n % 250 + 1, 32_768 + n % 28_000);
        let text = if written < bytes / 2 {
            format!(
                "10:{:02}:{:02}.{:06} IP 10.8.0.{host}.{port} > 10.8.1.9.443: Flags [P.], seq {n}:{}, ack 1, win 501, length 39\n",
                n / 6_000_000 % 60,
                n / 100_000 % 60,
                n % 100_000 * 10,
                n + 39
            )
        } else if written < bytes {
            let route = |at| format!("10.244.{at}.0/24 via 10.8.0.{at} dev ens4\n");
            let (node, routes) = (n % 3, (1..40).map(route).collect::<String>());
            format!(
                "root@w{node}:~# ip route\n{routes}root@w{node}:~# cat /tmp/{}\n{}\n",
                word(n),
                word(n).repeat(20)
            )
        } else {
            break;
        };
        written += text.len() as u64;
        out.write_all(text.as_bytes())?;
    }
    out.write_all(b"root@w0:~# dmesg\n[ 12.000000] nf_conntrack: table full, dropping packet\n")
}

/// As `journalctl -o json` prints it, with the decisive record last.
pub fn json_journal(out: &mut impl Write, bytes: u64) -> io::Result<()> {
    let record = |n: u64, program: &str, message: &str| {
        let record = serde_json::json!({
            "__CURSOR": format!("s={n:032x};i={n:x};b={n:032x};m={n:x};t={n:x};x={n:016x}"),
            "__REALTIME_TIMESTAMP": (1_712_016_000_000_000 + n * 1000).to_string(),
            "_BOOT_ID": format!("{:032x}", 7),
            "_HOSTNAME": "w0",
            "_PID": "704",
            "_SYSTEMD_UNIT": format!("{program}.service"),
            "_TRANSPORT": "stdout",
            "PRIORITY": "6",
            "SYSLOG_IDENTIFIER": program,
            "MESSAGE": message,
        });
        format!("{record}\n")
    };
    let (mut written, mut n) = (0, 0);
    while written < bytes {
        let message =
            format!(r#"level=info msg="StartContainer for \"{n:064x}\" returns successfully""#);
        let text = record(n, "containerd", &message);
        out.write_all(text.as_bytes())?;
        (written, n) = (written + text.len() as u64, n + 1);
    }
    out.write_all(record(n, "kernel", "nf_conntrack: table full, dropping packet").as_bytes())
}
