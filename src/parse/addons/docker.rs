//! Docker's `daemon.json` and `docker info`.

use super::text::{cite_alone, first, json_extent, range};
use super::tree::{Reader, read_objects};
use crate::facts::kinds::config::{RegistryMirror, RuntimeConfig};
use crate::parse::document::Node;
use crate::parse::{Format, Line, Sink, Unparsable};

pub const DAEMON_JSON: Format = Format {
    name: "Docker daemon.json",
    printed_by: |command| command.file_name() == Some("daemon.json"),
    claims: |lines| {
        json_extent(
            lines,
            &["\"exec-opts\"", "\"bip\"", "\"insecure-registries\"", "\"registry-mirrors\""],
        )
    },
    parse: |lines, sink| read_objects(lines, sink, daemon),
};

pub const INFO: Format = Format {
    name: "docker info",
    printed_by: |command| command.program == "docker" && command.has("info"),
    claims: |lines| usize::from(driver(first(lines)).is_some()),
    parse: parse_info,
};

fn daemon(node: &Node, sink: &mut Sink) {
    let mut reader = Reader::new(node, sink);
    let options = reader.list("cgroup_driver", "exec-opts").unwrap_or_default();
    let body = RuntimeConfig {
        runtime: "docker",
        cgroup_driver: options
            .iter()
            .find_map(|option| Some(option.strip_prefix("native.cgroupdriver=")?.to_owned())),
        bip: reader.text("bip", "bip").and_then(|text| range(&text)),
        insecure_registries: reader
            .list("insecure_registries", "insecure-registries")
            .or(Some(Vec::new())),
        ..RuntimeConfig::default()
    };
    cite_alone(reader.add("", body, sink));
    let mut reader = Reader::new(node, sink);
    if let Some(endpoints) = reader.list("endpoints", "registry-mirrors") {
        cite_alone(reader.add(
            "endpoints",
            RegistryMirror { registry: "docker.io".into(), endpoints },
            sink,
        ));
    }
}

fn driver(text: &str) -> Option<&str> {
    text.trim()
        .strip_prefix("Cgroup Driver: ")
        .filter(|name| matches!(*name, "systemd" | "cgroupfs"))
}

fn parse_info(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    if let Some((name, line)) = lines.iter().find_map(|line| Some((driver(line.text)?, *line))) {
        sink.add(
            line,
            RuntimeConfig {
                runtime: "docker",
                cgroup_driver: Some(name.into()),
                ..RuntimeConfig::default()
            },
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::testing::{cidr, read};
    use super::*;

    #[test]
    fn both_sources_give_the_cgroup_driver() {
        let json = r#"{"bip": "10.52.0.1/24", "exec-opts": ["native.cgroupdriver=systemd"]}"#;
        let config = &read::<RuntimeConfig>("cat /etc/docker/daemon.json", json)[0];
        assert_eq!(
            (config.cgroup_driver.as_deref(), config.bip),
            (Some("systemd"), Some(cidr("10.52.0.1/24")))
        );
        let info = &read::<RuntimeConfig>("docker info", "Server:\n Cgroup Driver: cgroupfs\n")[0];
        assert_eq!(info.cgroup_driver.as_deref(), Some("cgroupfs"));
    }
}
