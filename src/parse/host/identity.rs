//! What a machine is: `uname`, os-release and its machine id.

use super::text::{add_rows, extent, judge_listing, shows_file, words};
use crate::facts::Version;
use crate::facts::kinds::system::{Kernel, MachineId, OperatingSystem};
use crate::parse::{Format, Line, Sink, Unparsable};

pub const UNAME: Format = Format {
    name: "uname",
    printed_by: |command| command.program == "uname" || shows_file(command, "/proc/version"),
    claims: |lines| {
        usize::from(lines.first().is_some_and(|line| {
            line.text.trim_start().starts_with("Linux ")
                && line.text.contains(" #")
                && kernel(line.text).is_some()
        }))
    },
    parse: |lines, sink| {
        add_rows(lines, sink, kernel);
        Ok(())
    },
};

pub const OS_RELEASE: Format = Format {
    name: "os-release",
    printed_by: |command| {
        command
            .file_name()
            .is_some_and(|name| matches!(name, "os-release" | "*-release" | "*release"))
    },
    claims: |lines| {
        const REACH: usize = 6;
        let is_key = |line: &Line, keys: &[&str]| {
            assignment(line.text).is_some_and(|(key, _)| keys.contains(&key))
        };
        let opens = lines.first().is_some_and(|line| is_key(line, &["NAME", "PRETTY_NAME"]))
            && lines.iter().take(REACH).any(|line| is_key(line, &["ID", "VERSION_ID"]));
        if opens { extent(lines, |text| assignment(text).is_some(), |_| false) } else { 0 }
    },
    parse: parse_os_release,
};

pub const MACHINE_ID: Format = Format {
    name: "machine-id",
    printed_by: |command| command.file_name() == Some("machine-id"),
    claims: |_| 0,
    parse: |lines, sink| {
        let is_id =
            |text: &&str| text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        add_rows(lines, sink, |text| {
            Some(text.trim()).filter(is_id).map(|id| MachineId { id: id.to_owned() })
        });
        Ok(())
    },
};

fn kernel(text: &str) -> Option<Kernel> {
    const ARCHITECTURES: &[&str] =
        &["x86_64", "aarch64", "armv7l", "armv6l", "ppc64le", "s390x", "i686", "riscv64"];
    let words = words(text);
    let is_release = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            && Version::parse(word).is_some_and(|version| version.patch.is_some())
    };
    let (hostname, release) = match *words {
        ["Linux", "version", release, ..] => (None, release),
        ["Linux", hostname, release, ..] if is_release(release) => (Some(hostname), release),
        ["Linux", release, ..] | [release] | [release, _] => (None, release),
        _ => return None,
    };
    Some(Kernel {
        version: Version::parse(release).filter(|_| is_release(release))?,
        release: release.to_owned(),
        hostname: hostname.map(str::to_owned),
        architecture: ARCHITECTURES
            .iter()
            .find(|name| words.contains(name))
            .map(|name| (*name).to_owned()),
    })
}

fn assignment(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.trim().split_once('=')?;
    key.bytes()
        .all(|byte| byte.is_ascii_uppercase() || byte == b'_')
        .then(|| (key, value.trim_matches(['"', '\''])))
}

fn parse_os_release(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let entry = |key| {
        lines.iter().find_map(|line| {
            assignment(line.text).filter(|(own, _)| *own == key).map(|(_, value)| (*line, value))
        })
    };
    let value = |key| entry(key).map(|(_, value)| value);
    let cited = entry("PRETTY_NAME").or(entry("NAME")).or(entry("ID"));
    judge_listing(lines, sink, cited.is_some());
    if let Some((line, name)) = cited {
        let system = OperatingSystem {
            id: value("ID").map(str::to_owned),
            like: value("ID_LIKE")
                .unwrap_or_default()
                .split_whitespace()
                .map(str::to_owned)
                .collect(),
            version: value("VERSION_ID")
                .and_then(|id| Version::parse(id).or_else(|| Version::parse(&format!("{id}.0")))),
            name: Some(name.to_owned()),
        };
        sink.add(line, system);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::host::testing::{parse_bare, rows};
    use crate::parse::parse_output;

    #[test]
    fn the_kernel_is_read_in_long_and_short_form() {
        let fields = "release version hostname architecture";
        let store = parse_bare(
            "Linux n1 6.1.0-18-arm64 #1 SMP Thu Feb 1 10:00:00 UTC 2024 aarch64 GNU/Linux",
        );
        assert_eq!(rows::<Kernel>(&store, fields), ["6.1.0-18-arm64|6.1.0|n1|aarch64"]);
        assert_eq!(
            rows::<Kernel>(&parse_output("uname -r", "3.10.0-1062.el7"), fields),
            ["3.10.0-1062.el7|3.10.0|?|?"]
        );
    }

    #[test]
    fn a_release_without_a_minor_number_has_a_version() {
        let store = parse_bare(
            "NAME=\"CentOS Linux\"\nID=\"centos\"\nID_LIKE=\"rhel fedora\"\nVERSION_ID=\"7\"",
        );
        assert_eq!(
            rows::<OperatingSystem>(&store, "id like version name"),
            ["centos|rhel, fedora|7.0|CentOS Linux"]
        );
    }

    #[test]
    fn a_masked_machine_id_is_none() {
        let read = |text: String| {
            rows::<MachineId>(&parse_output("cat /etc/machine-id", &text), "id").len()
        };
        assert_eq!((read("0f".repeat(16)), read("x".repeat(32))), (1, 0));
    }
}
