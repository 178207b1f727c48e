//! Each stage, on an input that spends its time there. Run with `cargo bench --bench stages`.

#[path = "support/inputs.rs"]
#[allow(dead_code, reason = "only whole runs read sessions")]
mod inputs;
#[path = "support/objects.rs"]
#[allow(dead_code, reason = "only whole runs read dumps")]
mod objects;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use netopsy::Analyzer;

const PASTE: &str = include_str!("../fixtures/examples/two-subnets.txt");

fn rules(c: &mut Criterion) {
    c.bench_function("rules/load", |b| b.iter(Analyzer::new));
    c.bench_function("rules/check", |b| b.iter(|| Analyzer::with_rules(&[]).unwrap()));
}

fn generated(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    bytes
}

/// A tar of sos reports from part of a split mesh.
fn mesh(out: &mut Vec<u8>) -> std::io::Result<()> {
    let mut tar = tar::Builder::new(out);
    for node in 0..20 {
        for (name, text) in inputs::mesh_node(node, 100, 500) {
            let mut header = tar::Header::new_gnu();
            header.set_size(text.len() as u64);
            tar.append_data(
                &mut header,
                format!("sosreport-w{node}/sos_commands/{name}"),
                text.as_bytes(),
            )?;
        }
    }
    tar.finish()
}

fn reading(c: &mut Criterion) {
    let analyzer = Analyzer::new();
    let mut group = c.benchmark_group("analyze");
    group.sample_size(10);
    for (name, content) in [
        ("paste.txt", PASTE.as_bytes().to_vec()),
        ("quiet.log", generated(|out| inputs::journal(out, 20_000_000, false))),
        ("noisy.log", generated(|out| inputs::journal(out, 20_000_000, true))),
        ("pods.json", generated(|out| objects::pod_list(out, 10_000_000, false))),
        ("pods.yaml", generated(|out| objects::pod_list(out, 10_000_000, true))),
        ("mesh.tar", generated(mesh)),
    ] {
        group.throughput(Throughput::Bytes(content.len() as u64));
        group.bench_function(name, |b| {
            b.iter(|| analyzer.analyze_bytes(name, content.clone()).unwrap())
        });
    }
}

fn reporting(c: &mut Criterion) {
    let report = Analyzer::new().analyze_bytes("paste.txt", PASTE).unwrap();
    c.bench_function("report/json", |b| b.iter(|| serde_json::to_string(&report).unwrap()));
}

criterion_group!(stages, rules, reading, reporting);
criterion_main!(stages);
