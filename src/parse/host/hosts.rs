//! `/etc/hosts`.

use super::text::{extent, judge_listing, shows_file};
use crate::facts::Address;
use crate::facts::kinds::resolver::HostsEntry;
use crate::parse::{Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "/etc/hosts",
    printed_by: |command| shows_file(command, "/etc/hosts"),
    claims: |lines| {
        let opens = |text: &str| entry(text).is_some_and(|(_, names)| names.contains(&"localhost"));
        extent(lines, opens, |text| text.starts_with('#') || entry(text).is_some())
    },
    parse,
};

fn entry(text: &str) -> Option<(Address, Vec<&str>)> {
    let mut words = text.split('#').next()?.split_whitespace();
    let ip = Address::parse(words.next()?)?;
    let names: Vec<&str> = words.collect();
    let is_name =
        |name: &&str| name.bytes().all(|b| b.is_ascii_alphanumeric() || b"._-".contains(&b));
    (!names.is_empty() && names.iter().all(is_name)).then_some((ip, names))
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let mut has_rows = false;
    for line in lines {
        let Some((ip, names)) = entry(line.text) else { continue };
        has_rows = true;
        for name in names.iter().filter(|name| !name.starts_with("ip6-")) {
            sink.add(*line, HostsEntry { ip, name: name.to_ascii_lowercase() });
        }
    }
    judge_listing(lines, sink, has_rows);
    sink.covers::<HostsEntry>();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::host::testing::{parse_bare, rows};

    #[test]
    fn each_name_is_a_fact() {
        let store =
            parse_bare("127.0.0.1 localhost\n# 192.0.2.8 old\n192.0.2.9\tAPI.lan api # moved");
        assert_eq!(
            rows::<HostsEntry>(&store, "ip name"),
            ["127.0.0.1|localhost", "192.0.2.9|api.lan", "192.0.2.9|api"]
        );
    }
}
