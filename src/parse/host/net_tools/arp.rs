//! `arp`, as a table and in the BSD form of `arp -a`.

use crate::facts::Address;
use crate::facts::kinds::network::Neighbour;
use crate::parse::host::text::{add_rows, extent, mac, opens_with, words};
use crate::parse::{Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "arp",
    printed_by: |command| command.program == "arp" && !command.has("-d") && !command.has("-s"),
    claims: |lines| {
        extent(lines, |text| opens_with(text, "Address HWtype") || entry(text).is_some(), |_| false)
    },
    parse,
};

fn entry(text: &str) -> Option<Neighbour> {
    let (ip, hardware, is_permanent, device) = match *words(text) {
        [ip, "ether", hardware, flags, device] => (ip, hardware, flags.contains('M'), device),
        [ip, hardware @ "(incomplete)", device] => (ip, hardware, false, device),
        [_, ip, "at", hardware, ref notes @ .., "on", device] => {
            (ip, hardware, notes.contains(&"PERM"), device)
        }
        _ => return None,
    };
    // `arp` does not tell a fresh entry from a stale one.
    let state = match (is_permanent, hardware.contains("incomplete")) {
        (true, _) => "PERMANENT",
        (_, true) => "INCOMPLETE",
        _ => "REACHABLE",
    };
    let ip = Address::parse(ip.trim_matches(['(', ')']))?;
    Some(Neighbour { ip, device: device.to_owned(), mac: mac(hardware), state: state.to_owned() })
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    add_rows(lines, sink, entry);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::host::testing::{parse_bare, rows};

    #[test]
    fn both_forms_are_read() {
        let store = parse_bare(
            "Address HWtype HWaddress Flags Mask Iface\n\
             10.5.1.0 ether 6a:00:11:22:33:44 CM vx.1\n\
             ? (192.0.2.7) at <incomplete> on ens4",
        );
        assert_eq!(
            rows::<Neighbour>(&store, "ip device mac state"),
            ["10.5.1.0|vx.1|6a:00:11:22:33:44|PERMANENT", "192.0.2.7|ens4|?|INCOMPLETE"]
        );
    }
}
