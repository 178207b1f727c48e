//! `kubectl version`.

use crate::facts::Version;
use crate::facts::kinds::kubernetes::ApiVersion;
use crate::parse::document;
use crate::parse::{Line, Sink, Unparsable};

pub fn claims(lines: &[Line]) -> usize {
    let is_version = |line: &Line| release(line.text).is_some();
    if !lines.first().is_some_and(is_version) {
        return 0;
    }
    lines
        .iter()
        .take_while(|line| {
            is_version(line) || line.text.trim_start().starts_with("Kustomize Version")
        })
        .count()
}

pub fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let mut found: Vec<_> =
        lines.iter().filter_map(|line| Some((*line, release(line.text)?))).collect();
    let documents = if found.is_empty() { document::salvage(lines)? } else { Vec::new() };
    for document in &documents {
        // `info` is what a support bundle calls the server's answer.
        for (key, side) in
            [("clientVersion", "client"), ("serverVersion", "server"), ("info", "server")]
        {
            let node = document.get(key).and_then(|version| version.get("gitVersion"));
            found.extend(node.and_then(|node| Some((node.line, (side, node.text()?)))));
        }
    }
    for (line, (side, release)) in found {
        if let Some(version) = Version::parse(release) {
            sink.add(line, ApiVersion { side, version, release: release.to_owned() });
        }
    }
    Ok(())
}

fn release(text: &str) -> Option<(&'static str, &str)> {
    let sides = [
        ("Client Version:", "client"),
        ("Server Version:", "server"),
        ("Kubernetes Version:", "server"),
    ];
    let (side, rest) = sides
        .iter()
        .find_map(|(label, side)| Some((*side, text.trim_start().strip_prefix(label)?)))?;
    let rest = rest.split_once("GitVersion:").map_or(rest, |(_, quoted)| quoted);
    let release = rest.trim_start_matches([' ', '"', '“']).split(['"', '”', ' ', ',']).next()?;
    // Docker and OpenShift print their own numbers under the same labels.
    release.starts_with("v1.").then_some((side, release))
}
