//! `systemctl list-units` and `systemctl is-active`.

use super::{STATES, kept_name, operands_of, without_bullet};
use crate::facts::kinds::host::Service;
use crate::parse::host::text::{extent, judge_listing, opens_with};
use crate::parse::{Format, Line, Sink, Unparsable};

pub const UNITS: Format = Format {
    name: "systemctl list-units",
    printed_by: |command| operands_of(command, "list-units").is_some() && !command.has("--version"),
    claims: |lines| extent(lines, |text| is_header(text) || row(text).is_some(), |_| false),
    parse: parse_units,
};

pub const IS_ACTIVE: Format = Format {
    name: "systemctl is-active",
    printed_by: |command| operands_of(command, "is-active").is_some(),
    claims: |_| 0,
    parse: parse_is_active,
};

fn is_header(text: &str) -> bool {
    opens_with(text, "UNIT LOAD ACTIVE")
}

fn row(text: &str) -> Option<[&str; 4]> {
    let mut words = without_bullet(text).split_whitespace();
    let cells = [words.next()?, words.next()?, words.next()?, words.next()?];
    let is_loaded = ["loaded", "not-found", "masked", "error", "bad-setting"].contains(&cells[1]);
    (cells[0].contains('.') && is_loaded && STATES.contains(&cells[2])).then_some(cells)
}

fn parse_units(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let mut has_rows = false;
    for line in lines {
        has_rows |= is_header(line.text) || line.text.contains("loaded units listed");
        let Some([unit, load_state, state, sub_state]) = row(line.text) else { continue };
        has_rows = true;
        if let Some(name) = kept_name(unit) {
            let service = Service {
                name: name.to_owned(),
                state: state.to_owned(),
                sub_state: Some(sub_state.to_owned()),
                load_state: Some(load_state.to_owned()),
                ..Service::default()
            };
            sink.add(*line, service);
        }
    }
    judge_listing(lines, sink, has_rows);
    let is_plain = |word: &String| {
        ["list-units", "--all", "-a", "--no-pager", "--type=service"].contains(&word.as_str())
    };
    if sink.command().is_some_and(|command| command.arguments.iter().all(is_plain)) {
        sink.covers::<Service>();
    }
    Ok(())
}

fn parse_is_active(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let units =
        sink.command().and_then(|command| operands_of(command, "is-active")).unwrap_or_default();
    for (unit, line) in units.into_iter().zip(lines) {
        // Older releases say `unknown` of a unit that is not loaded.
        let state = line.text.trim().replace("unknown", "inactive");
        if STATES.contains(&state.as_str()) {
            sink.add(
                *line,
                Service {
                    name: kept_name(unit).unwrap_or(unit).to_owned(),
                    state,
                    ..Service::default()
                },
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::host::testing::{covered, rows};
    use crate::parse::parse_output;

    #[test]
    fn services_are_kept_and_only_a_plain_listing_covers() {
        let text = "  UNIT LOAD ACTIVE SUB DESCRIPTION\n  boot.mount loaded active mounted /boot\n● crio.service loaded failed failed CRI-O";
        let store = parse_output("systemctl list-units", text);
        assert_eq!(rows::<Service>(&store, "name state sub_state"), ["crio|failed|failed"]);
        assert!(covered::<Service>(&store));
        assert!(!covered::<Service>(&parse_output("systemctl --failed", text)));
    }

    #[test]
    fn each_answer_belongs_to_its_unit() {
        let store = parse_output("systemctl is-active kubelet crio.service", "active\ninactive");
        assert_eq!(rows::<Service>(&store, "name state"), ["kubelet|active", "crio|inactive"]);
    }
}
