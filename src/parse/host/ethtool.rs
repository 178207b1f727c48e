//! `ethtool -k` and `ethtool -i`.

use super::text::{between, extent, first_word, judge_listing};
use crate::facts::kinds::network::{Driver, Offload};
use crate::parse::{Command, Format, Line, Sink, Unparsable};

pub const FEATURES: Format = Format {
    name: "ethtool -k",
    printed_by: |command| asks(command, &["-k", "--show-features", "--show-offload"]),
    claims: |lines| {
        let opens = |text: &str| {
            header(text).is_some()
                || feature(text).is_some_and(|(name, _)| {
                    name.contains("x-checksum") || name.starts_with("tx-udp_tnl")
                })
        };
        extent(lines, opens, |text| feature(text).is_some())
    },
    parse: parse_features,
};

pub const DRIVER: Format = Format {
    name: "ethtool -i",
    printed_by: |command| asks(command, &["-i", "--driver"]),
    claims: |lines| {
        const KEYS: &[&str] =
            &["version:", "firmware-version:", "expansion-rom-version:", "bus-info:"];
        let opens = lines.first().is_some_and(|line| first_word(line.text) == "driver:")
            && lines.iter().take(4).any(|line| first_word(line.text) == "firmware-version:");
        let continues = |line: &&Line| {
            KEYS.contains(&first_word(line.text)) || first_word(line.text).starts_with("supports-")
        };
        if opens { 1 + lines[1..].iter().take_while(continues).count() } else { 0 }
    },
    parse: parse_driver,
};

fn asks(command: &Command, options: &[&str]) -> bool {
    command.program == "ethtool" && options.iter().any(|option| command.has(option))
}

fn named_device<'a>(sink: &Sink<'a>) -> Option<&'a str> {
    sink.command()?.operands().next().filter(|device| !device.starts_with('$'))
}

fn header(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let is_header =
        text.starts_with("Features for ") || text.starts_with("Offload parameters for ");
    between(text, " for ", ":").filter(|device| is_header && !device.contains(' '))
}

fn feature(text: &str) -> Option<(&str, bool)> {
    let (name, value) = text.trim().split_once(':')?;
    let value = first_word(value);
    (!name.contains(' ') && matches!(value, "on" | "off")).then_some((name, value == "on"))
}

fn parse_features(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let mut has_rows = false;
    for block in lines.chunk_by(|_, next| header(next.text).is_none()) {
        let device = header(block[0].text).or(named_device(sink));
        let mut offload = Offload { device: device.map(str::to_owned), ..Offload::default() };
        let mut fields = Vec::new();
        for &line in block {
            let Some((name, is_on)) = feature(line.text) else { continue };
            has_rows = true;
            let (field, value) = match name {
                "tx-checksumming" => ("tx_checksum", &mut offload.tx_checksum),
                "tx-checksum-ip-generic" => {
                    ("tx_checksum_ip_generic", &mut offload.tx_checksum_ip_generic)
                }
                "rx-checksumming" => ("rx_checksum", &mut offload.rx_checksum),
                "tx-udp_tnl-segmentation" => {
                    ("tunnel_segmentation", &mut offload.tunnel_segmentation)
                }
                "tx-udp_tnl-csum-segmentation" => {
                    ("tunnel_checksum_segmentation", &mut offload.tunnel_checksum_segmentation)
                }
                _ => continue,
            };
            *value = Some(is_on);
            fields.push((field, line));
        }
        if let Some(&(_, first)) = fields.first() {
            let line = if header(block[0].text).is_some() { block[0] } else { first };
            sink.add_with_fields(line, offload, &fields);
        }
    }
    judge_listing(lines, sink, has_rows);
    Ok(())
}

fn parse_driver(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let value = |key| {
        lines
            .iter()
            .find_map(|line| Some((*line, line.text.trim().strip_prefix(key)?.trim().to_owned())))
    };
    let found = value("driver:");
    judge_listing(lines, sink, found.is_some());
    if let Some((line, driver)) = found {
        let device = named_device(sink).map(str::to_owned);
        sink.add(
            line,
            Driver {
                device,
                driver,
                driver_version: value("version:").map(|(_, version)| version),
            },
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::host::testing::{parse_bare, rows};
    use crate::parse::parse_output;

    #[test]
    fn the_device_comes_from_the_header_or_the_command() {
        let fields = "device tx_checksum tx_checksum_ip_generic";
        let store = parse_bare(
            "Features for vx.1:\ntx-checksumming: on\n\ttx-checksum-ip-generic: on\nhighdma: off [fixed]\n\
             Features for ens4:\ntx-checksumming: off",
        );
        assert_eq!(rows::<Offload>(&store, fields), ["vx.1|true|true", "ens4|false|?"]);
        let store = parse_output("ethtool -k vx.1", "tx-checksum-ip-generic: off [requested on]");
        assert_eq!(rows::<Offload>(&store, fields), ["vx.1|?|false"]);
    }

    #[test]
    fn the_driver_is_read() {
        let store =
            parse_output("ethtool -i ens4", "driver: e1000\nversion: 7.3\nfirmware-version:");
        assert_eq!(rows::<Driver>(&store, "device driver driver_version"), ["ens4|e1000|7.3"]);
    }
}
