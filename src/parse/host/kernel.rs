//! What the kernel has loaded and how it was booted: `lsmod`, `/proc/cgroups`, `/proc/cmdline`.

use std::collections::BTreeMap;

use super::text::{add_rows, extent, is_number, opens_with, shows_file, words};
use crate::facts::kinds::system::{BootParameters, CgroupController, Module};
use crate::parse::Format;

pub const MODULES: Format = Format {
    name: "lsmod",
    printed_by: |command| command.program == "lsmod" || shows_file(command, "/proc/modules"),
    claims: |lines| {
        const FAMILIES: &[&str] = &[
            "nf_",
            "ip_vs",
            "ip_set",
            "xt_",
            "br_netfilter",
            "vxlan",
            "ipip",
            "overlay",
            "iptable_",
            "ip_tables",
        ];
        let is_familiar =
            |module: Module| FAMILIES.iter().any(|family| module.name.starts_with(family));
        extent(
            lines,
            |text| opens_with(text, "Module Size Used") || module(text).is_some_and(is_familiar),
            |text| module(text).is_some(),
        )
    },
    parse: |lines, sink| {
        add_rows(lines, sink, module);
        sink.covers::<Module>();
        Ok(())
    },
};

pub const CGROUPS: Format = Format {
    name: "/proc/cgroups",
    printed_by: |command| shows_file(command, "/proc/cgroups"),
    claims: |lines| {
        extent(
            lines,
            |text| opens_with(text, "#subsys_name hierarchy"),
            |text| controller(text).is_some(),
        )
    },
    parse: |lines, sink| {
        add_rows(lines, sink, controller);
        sink.covers::<CgroupController>();
        Ok(())
    },
};

pub const BOOT_PARAMETERS: Format = Format {
    name: "/proc/cmdline",
    printed_by: |command| shows_file(command, "/proc/cmdline"),
    claims: |lines| {
        usize::from(
            lines.first().is_some_and(|line| line.text.trim_start().starts_with("BOOT_IMAGE=")),
        )
    },
    parse: |lines, sink| {
        add_rows(lines, sink, boot_parameters);
        Ok(())
    },
};

fn module(text: &str) -> Option<Module> {
    let [name, size, users, ..] = *words(text) else { return None };
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (is_name && is_number(size) && is_number(users.trim_start_matches('-')))
        .then(|| Module { name: name.to_owned() })
}

fn controller(text: &str) -> Option<CgroupController> {
    let [name, hierarchy, _, enabled @ ("0" | "1")] = *words(text) else { return None };
    is_number(hierarchy)
        .then(|| CgroupController { name: name.to_owned(), enabled: enabled == "1" })
}

fn boot_parameters(text: &str) -> Option<BootParameters> {
    let mut parameters = BTreeMap::<String, String>::new();
    for word in text.split_whitespace() {
        let (name, value) = word.split_once('=').unwrap_or((word, "true"));
        parameters
            .entry(name.to_owned())
            .and_modify(|values| values.extend([",", value]))
            .or_insert_with(|| value.to_owned());
    }
    ["BOOT_IMAGE", "root", "console"]
        .iter()
        .any(|name| parameters.contains_key(*name))
        .then(|| BootParameters { parameters: parameters.into_iter().collect() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::host::testing::{covered, parse_bare, rows};
    use crate::parse::parse_output;

    #[test]
    fn modules_are_listed() {
        let store =
            parse_output("lsmod", "Module Size Used by\nvxlan 81920 0\nudp_tunnel 20480 1 vxlan");
        assert_eq!(rows::<Module>(&store, "name"), ["vxlan", "udp_tunnel"]);
        assert!(covered::<Module>(&store));
    }

    #[test]
    fn a_disabled_controller_is_seen() {
        let store = parse_bare(
            "#subsys_name\thierarchy\tnum_cgroups\tenabled\ncpu\t2\t90\t1\nmemory\t0\t1\t0",
        );
        assert_eq!(rows::<CgroupController>(&store, "name enabled"), ["cpu|true", "memory|false"]);
    }

    #[test]
    fn repeated_boot_parameters_add_up() {
        let store = parse_output(
            "cat /proc/cmdline",
            "root=/dev/sda1 ro cgroup_enable=cpuset cgroup_enable=memory",
        );
        assert_eq!(
            rows::<BootParameters>(&store, "parameters"),
            ["cgroup_enable=cpuset,memory,ro=true,root=/dev/sda1"]
        );
    }
}
