//! Real packets: a responder for each host, and probes that report what their sender sees.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::time::Duration;
use std::{env, thread};

use crate::shell;

/// Every host answers on these, over TCP and UDP.
pub const PORTS: [u16; 4] = [53, 443, 6443, 8080];
const EPERM: i32 = 1;

#[derive(Debug, Clone)]
pub struct Flow {
    pub namespace: String,
    /// As `netopsy trace --from` takes it.
    pub from: String,
    pub to: SocketAddr,
    pub protocol: &'static str,
    pub size: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Answered,
    /// Silence, or the sender's own firewall dropped it.
    Lost,
    /// Refused or unreachable.
    Error,
}

impl Flow {
    pub fn request(&self) -> netopsy::TraceRequest {
        let protocol = match self.protocol {
            "tcp" => 6,
            "udp" => 17,
            _ => 1,
        };
        netopsy::TraceRequest {
            from: self.from.clone(),
            to: self.to.to_string(),
            protocol: Some(protocol),
            size: self.size,
        }
    }
}

/// Answers until standard input closes. UDP is bound to each address, so that replies come from the
/// one that was dialled.
pub fn answer(addresses: &[&str]) {
    let mut listeners = Vec::new();
    for port in PORTS {
        // The kernel completes handshakes by itself, and the backlog holds them all.
        listeners.push(TcpListener::bind(("::", port)).expect("a free port"));
        for address in addresses {
            let socket = UdpSocket::bind((*address, port)).expect("an own address");
            thread::spawn(move || {
                loop {
                    if let Ok((_, sender)) = socket.recv_from(&mut [0; 8]) {
                        let _ = socket.send_to(b"pong", sender);
                    }
                }
            });
        }
    }
    println!("ready");
    let _ = io::stdin().read(&mut [0]);
}

/// Sends all flows at once, each from its own namespace.
pub fn fates(flows: &[Flow], timeout: Duration) -> Vec<Fate> {
    let mut by_sender: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, flow) in flows.iter().enumerate() {
        by_sender.entry(&flow.namespace).or_default().push(index);
    }
    let send = |namespace: &str, indexes: &[usize]| {
        let spelt = |index: &usize| {
            let flow = &flows[*index];
            format!("{} {} {}", flow.protocol, flow.to, flow.size.unwrap_or(100))
        };
        let mut command = shell::inside(namespace);
        command
            .arg(env::current_exe().expect("own path"))
            .args(["--send", &timeout.as_millis().to_string()]);
        shell::output(command.args(indexes.iter().map(spelt)), "")
    };
    let mut fates = vec![Fate::Lost; flows.len()];
    thread::scope(|scope| {
        let running: Vec<_> = by_sender
            .iter()
            .map(|(namespace, own)| (own, scope.spawn(|| send(namespace, own))))
            .collect();
        for (indexes, thread) in running {
            for (index, line) in indexes.iter().zip(thread.join().expect("probes run").lines()) {
                let all = [Fate::Answered, Fate::Lost, Fate::Error];
                fates[*index] =
                    all.into_iter().find(|fate| format!("{fate:?}") == line).expect("a fate");
            }
        }
    });
    fates
}

pub fn send_all(milliseconds: &str, flows: &[&str]) {
    let timeout = Duration::from_millis(milliseconds.parse().expect("a timeout"));
    thread::scope(|scope| {
        let running: Vec<_> =
            flows.iter().map(|flow| scope.spawn(move || send(flow, timeout))).collect();
        running
            .into_iter()
            .for_each(|thread| println!("{:?}", thread.join().expect("a probe runs")));
    });
}

fn send(flow: &str, timeout: Duration) -> Fate {
    let [protocol, to, size] = flow.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{flow} is no flow")
    };
    let to: SocketAddr = to.parse().expect("an address");
    let outcome = match protocol {
        "tcp" => TcpStream::connect_timeout(&to, timeout).map(drop),
        "udp" => exchange(to, timeout),
        _ => return ping(to.ip(), size.parse().expect("a size"), timeout),
    };
    match outcome {
        Ok(()) => Fate::Answered,
        Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock) => {
            Fate::Lost
        }
        Err(error) if error.raw_os_error() == Some(EPERM) => Fate::Lost,
        Err(_) => Fate::Error,
    }
}

fn exchange(to: SocketAddr, timeout: Duration) -> io::Result<()> {
    let socket = UdpSocket::bind(if to.is_ipv6() { "[::]:0" } else { "0.0.0.0:0" })?;
    socket.set_read_timeout(Some(timeout))?;
    socket.connect(to)?;
    socket.send(b"ping")?;
    socket.recv(&mut [0; 8]).map(drop)
}

fn ping(to: IpAddr, size: u32, timeout: Duration) -> Fate {
    let payload = size - if to.is_ipv6() { 48 } else { 28 };
    let arguments = format!("-n -c 1 -M do -s {payload} -W {} {to}", timeout.as_secs_f32());
    let done = shell::command("ping").args(arguments.split(' ')).output().expect("ping runs");
    let said = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
    if said.contains(&format!("bytes from {to}: icmp_seq")) {
        Fate::Answered
    } else if said.contains("From ") || said.contains("connect:") || said.contains("too long") {
        Fate::Error
    } else {
        Fate::Lost
    }
}
