//! Holds `netopsy trace` against the kernel. Seeded clusters are built in network namespaces and
//! captured with the real tools; then real packets are sent, and their fates compared with the verdicts.
//!
//! The program plays several parts, since a process lives in one network namespace: it starts itself
//! again inside a sandbox for each cluster, and in each of its hosts to answer and to send probes.

mod cluster;
mod firewall;
mod probe;
mod random;
mod shell;

use std::collections::BTreeMap;
use std::env;
use std::process::{Command, ExitCode};
use std::time::Duration;

use cluster::Cluster;
use probe::{Fate, Flow};
use serde_json::Value;

const TOOLS: [&str; 10] = [
    "bridge",
    "ip",
    "ipset",
    "iptables-legacy",
    "iptables-nft",
    "mount",
    "nft",
    "ping",
    "sysctl",
    "unshare",
];
const CLUSTERS: u64 = 24;
const FLOWS_PER_CLUSTER: usize = 100;
const QUICK: Duration = Duration::from_millis(600);
/// For a second try, so that a busy machine does not pass for a dropped packet.
const PATIENT: Duration = Duration::from_secs(4);

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--answer", ref addresses @ ..] => probe::answer(addresses),
        ["--send", timeout, ref flows @ ..] => probe::send_all(timeout, flows),
        ["--cluster", seed] => compare(seed.parse().expect("a seed")),
        _ => return run(),
    }
    ExitCode::SUCCESS
}

fn run() -> ExitCode {
    if env::var_os("NETOPSY_KERNEL_TEST").is_none_or(|value| value != "1") {
        println!("kernel test SKIPPED: it needs root, and runs only with NETOPSY_KERNEL_TEST=1");
        return ExitCode::SUCCESS;
    }
    let works = |script: &str| {
        shell::command("sh").args(["-c", script]).output().is_ok_and(|done| done.status.success())
    };
    let missing: Vec<_> =
        TOOLS.into_iter().filter(|tool| !works(&format!("command -v {tool}"))).collect();
    if !missing.is_empty() || !works("unshare --net --mount true") {
        println!(
            "kernel test SKIPPED: it needs root and network namespaces; missing tools: {missing:?}"
        );
        return ExitCode::SUCCESS;
    }
    let first: u64 =
        env::var("NETOPSY_KERNEL_SEED").map_or(1, |seed| seed.parse().expect("a number"));
    let seeds: Vec<u64> = (first..first + CLUSTERS).collect();
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for batch in seeds.chunks(4) {
        let outputs: Vec<String> = std::thread::scope(|scope| {
            let running: Vec<_> = batch
                .iter()
                .map(|seed| scope.spawn(|| shell::output(&mut sandbox(*seed), "")))
                .collect();
            running.into_iter().map(|thread| thread.join().expect("a cluster failed")).collect()
        });
        for line in outputs.concat().lines() {
            match line.strip_prefix("count ") {
                Some(name) => *counts.entry(name.to_owned()).or_default() += 1,
                None => println!("{line}"),
            }
        }
    }
    judge(&counts)
}

/// Everything that a cluster makes goes when its first process ends, and nothing in it has a way out.
fn sandbox(seed: u64) -> Command {
    let mut command = shell::command("unshare");
    command.args(["--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]);
    command.arg(env::current_exe().expect("own path")).args(["--cluster", &seed.to_string()]);
    command
}

fn judge(counts: &BTreeMap<String, usize>) -> ExitCode {
    counts.iter().for_each(|(name, count)| println!("{count:6} {name}"));
    let count = |part: &str| -> usize {
        counts.iter().filter(|(name, _)| name.contains(part)).map(|(_, count)| count).sum()
    };
    let (flows, wrong, unknown) = (count(""), count("CONTRADICTION"), count("trace: unknown"));
    let undelivered = flows - count("kernel: Answered");
    println!(
        "{flows} flows, {undelivered} not delivered, {unknown} unknown, {wrong} contradictions"
    );
    let holds = flows >= 2000 && undelivered * 3 >= flows && unknown * 50 < flows && wrong == 0;
    if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Whether the sender could see this fate. An error message may itself be lost on its way back.
fn allows(verdict: &Value, fate: Fate, flow: &Flow) -> bool {
    match verdict.as_str().expect("a verdict") {
        "delivered" => fate == Fate::Answered,
        "rejected" | "no-route" => fate != Fate::Answered,
        "dropped" => fate == Fate::Lost || (fate == Fate::Error && flow.size.is_some()),
        _ => true,
    }
}

/// A verdict is that of the worst backend, and the kernel may have picked another.
fn agrees(report: &Value, fate: Fate, flow: &Flow) -> bool {
    let backends = report["backends"].as_array().expect("a list");
    allows(&report["verdict"], fate, flow)
        || (backends.len() > 1
            && backends.iter().any(|backend| allows(&backend["verdict"], fate, flow)))
}

fn compare(seed: u64) {
    assert_eq!(std::process::id(), 1, "a cluster is built only inside its sandbox");
    let mut cluster = Cluster::build(seed);
    let flows: Vec<Flow> = (0..FLOWS_PER_CLUSTER).map(|_| cluster.random_flow()).collect();
    let mut folder = tempfile::tempdir().expect("a temporary folder");
    cluster.capture(folder.path());
    let requests: Vec<_> = flows.iter().map(Flow::request).collect();
    let reports =
        netopsy::Analyzer::new().trace_each(folder.path(), &requests).expect("readable captures");
    let _responders = cluster.start_responders();
    let fates = probe::fates(&flows, QUICK);
    for ((flow, report), mut fate) in flows.iter().zip(reports).zip(fates) {
        let report: Value = serde_json::from_str(&report.expect("a valid request")).expect("JSON");
        if !agrees(&report, fate, flow) {
            fate = probe::fates(std::slice::from_ref(flow), PATIENT)[0];
        }
        let verdict = report["verdict"].as_str().unwrap_or_default();
        if agrees(&report, fate, flow) {
            let own = allows(&report["verdict"], fate, flow);
            let told = if own { verdict } else { "backends differ" };
            println!("count trace: {told}, kernel: {fate:?}");
            continue;
        }
        folder.disable_cleanup(true);
        println!("count CONTRADICTION, kernel: {fate:?}");
        println!(
            "seed {seed}, captured in {}: {flow:?} was {fate:?}, not {verdict}: {}",
            folder.path().display(),
            report["summary"]
        );
    }
}
