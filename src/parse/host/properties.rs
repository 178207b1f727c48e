//! Every host and Juju format survives lines that are cut, shuffled and mixed with each other's.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::facts::Store;
use crate::parse::{Command, Origin, Scanner, host, juju, lines, parse};

const SAMPLES: &str = "\
default via 192.0.2.1 dev ens4 nexthop via inet6 fe80::1 dev ens5
2: ens4@if3: <UP> mtu 1500 \\ inet 192.0.2.9/24 scope global ens4:1
RX: bytes packets errors
ens4 UP 192.0.2.9/24
9: not from all fwmark 0x1/0x1 lookup 7
net.ipv4.conf.é.rp_filter = 1
vx.1: flags=1<UP> mtu 1450
tcp LISTEN 0 8 [::]:179 [::]:* users:((\"é\"))
Server: 10.5.0.10
;; ->>HEADER<<- status: NOERROR
PING é (10.5.1.4) 56(84) bytes of data.
From 10.5.0.1 icmp_seq=1 Frag needed (mtu = 1400)
curl: (7) Failed to connect to é port 443 after 2 ms: Connection refused
10:00:00.1 IP 192.0.2.9.1 > 192.0.2.10.otv: IP a > b: ICMP
root 812 1 3 Feb10 ? 0:22 /hyperkube proxy --v=2 \\
KUBELET_ARGS=\"--v=é…
● kubelet.service - Agent
Active: failed (Result: x) since Tue 2024-03-05 10:00:00 +0100; 1min 4s ago
└─61 etcd --name=a>
/opt/cni/bin:
-rwxr-xr-x 1 root root 9 Mar 5 10:00 é -> b
pod1 ethernet connecting (é) x
Link 2 (ens4): 192.0.2.53
search a.svc.b svc.b é
Mem: 1.5Gi 2 3 4 5 6
Local time: 2024年 03月 05日 21:04:05 CST
Offer User Relation id Status
mq admin 4 joined amqp
web 1.2 active 1/2 nginx edge 7 no é
web/0* error executing 1 10.1.4.4 80/tcp (é
1 started 10.9.0.7 i-1 focal
bind-addresses: address: 10.9.0.7 cidr: é";
const COMMANDS: &[&str] =
    &["ls /opt/cni/bin", "ip -6 r s t", "dig @", "curl -o", "nc", "juju run network-get -r", "cat"];

/// A run of characters from each of two samples.
fn damaged_line() -> impl Strategy<Value = String> {
    let part = || {
        let sample = prop::sample::select(SAMPLES.lines().collect::<Vec<_>>());
        let start = prop_oneof![4 => Just(0), 1 => 0..30_usize];
        (sample, start, 0..90_usize).prop_map(|(text, start, length)| {
            text.chars().skip(start).take(length).collect::<String>()
        })
    };
    (part(), prop::option::weighted(0.2, part()))
        .prop_map(|(first, second)| first + &second.unwrap_or_default())
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn nothing_panics_and_every_span_lies_on_its_line(
        texts in prop::collection::vec(damaged_line(), 0..10),
        command in prop::option::of(prop::sample::select(COMMANDS)),
    ) {
        let text = texts.join("\n");
        let lines = lines(&text);
        let origin = Origin { command: command.map(Command::parse), ..Origin::new("test.txt".into()) };
        let (scanner, mut store) = (Scanner::new(Vec::new()), Store::default());
        for format in host::FORMATS.iter().chain(juju::FORMATS) {
            prop_assert!((format.claims)(&lines) <= lines.len(), "{}", format.name);
            parse(format, &lines, &origin, &scanner, &mut store);
        }
        for fact in store.all() {
            prop_assert!(texts[fact.span.line as usize - 1].contains(&*fact.span.text), "{fact:?}");
        }
    }
}
