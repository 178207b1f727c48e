//! What files let slip about their own bundle: the host's name, the time, which commands failed.

use std::collections::BTreeMap;

use arcstr::ArcStr;
use jiff::civil::DateTime;
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::Offset;
use serde::Deserialize;

use super::plan::Note;
use crate::facts::kinds::host::Clock;
use crate::facts::{Completeness, Span};
use crate::parse::log::month_named;
use crate::parse::{Command, Line};
use crate::path_pattern::matches;

/// Where a host's name comes from, the most trusted first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Witness {
    Hostname,
    Uname,
    /// What the host will be called after its next boot.
    HostnameFile,
    FolderName,
    LogLine,
    /// A link to a machine's folder, named after a unit on it or after its address.
    UnitLink,
    AddressLink,
}

#[derive(Default)]
pub struct Clues {
    pub names: Vec<(Witness, String)>,
    pub clock: Option<Box<(Clock, Span)>>,
    /// Files, named from the bundle's root, whose command failed or was cut short.
    pub incomplete: Vec<(String, Completeness)>,
    /// Set if the file is a whole bundle by itself.
    pub collector: Option<String>,
}

pub fn names_host(command: &Command) -> bool {
    witness(command).is_some()
}

fn witness(command: &Command) -> Option<Witness> {
    match (command.program.as_str(), command.file()) {
        ("hostname", _) if command.arguments.is_empty() => Some(Witness::Hostname),
        ("uname", _) if command.has("-a") => Some(Witness::Uname),
        (_, Some("/proc/sys/kernel/hostname")) => Some(Witness::Uname),
        (_, Some("/etc/hostname")) => Some(Witness::HostnameFile),
        _ => None,
    }
}

impl Clues {
    pub fn note_output(&mut self, command: &Command, lines: &[Line]) {
        let Some(witness) = witness(command) else { return };
        let line = lines.iter().map(|line| line.text.trim()).find(|text| !matches("(|#*)", text));
        let name = match line {
            Some(line) if command.program == "uname" => {
                line.strip_prefix("Linux ").and_then(|rest| rest.split(' ').next())
            }
            _ => line,
        };
        self.note_name(witness, name);
    }

    /// Takes the host field of a journal's or syslog's line. A late line is better than the first,
    /// which may be from before the host was given its name.
    pub fn note_log(&mut self, head: &[u8]) {
        let head = String::from_utf8_lossy(head);
        let name = head.lines().rev().take(20).find_map(|line| {
            let words: Vec<&str> = line.split_whitespace().take(5).collect();
            match words[..] {
                [_, _, time, host, tag] if matches("*:*:*", time) && tag.ends_with(':') => {
                    Some(host)
                }
                [time, host, tag, ..] if matches("20*T*:*:*", time) && tag.ends_with("]:") => {
                    Some(host)
                }
                _ => None,
            }
            .filter(|_| month_named(words[0]).is_some() || words[0].contains('T'))
        });
        self.note_name(Witness::LogLine, name);
    }

    fn note_name(&mut self, witness: Witness, name: Option<&str>) {
        let is_name = |name: &&str| {
            (1..=253).contains(&name.len())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
                && !matches("localhost(|.localdomain)", name)
        };
        self.names.extend(name.filter(is_name).map(|name| (witness, name.to_owned())));
    }

    pub fn note_run(&mut self, note: Note, text: &str, path: &ArcStr) {
        let mut lines = (1..).zip(text.lines());
        let found = match note {
            Note::Manifest => {
                self.incomplete = incomplete_commands(text);
                lines.find(|(_, line)| line.trim_start().starts_with("\"end_time\"")).and_then(
                    |(number, line)| {
                        Some((number, line, clock_in(line, "%Y-%m-%d %H:%M:%S", false)?))
                    },
                )
            }
            Note::Timestamps => {
                lines.filter_map(|(number, line)| Some((number, line, zoned_clock(line)?))).last()
            }
        };
        self.clock = found.map(|(line, text, clock)| {
            let text = text.trim();
            let text = text[..text.floor_char_boundary(200)].into();
            (clock, Span { path: path.clone(), line, text, around: None }).into()
        });
    }
}

/// As Go prints a time: `2021-08-03 12:11:56.915 +0200 CEST`.
fn zoned_clock(line: &str) -> Option<Clock> {
    let (time, _) = BrokenDownTime::parse_prefix("%Y-%m-%d %H:%M:%S%.f %z", line).ok()?;
    Some(Clock { time: time.to_timestamp().ok()?, utc_offset: Some(0), utc_by_request: false })
}

/// The time that a collector wrote somewhere into a name.
pub fn clock_in(name: &str, format: &str, is_utc: bool) -> Option<Clock> {
    let utc_offset = is_utc.then_some(0);
    let is_plausible = |time: &DateTime| (2014..2100).contains(&time.year());
    let time = name.char_indices().find_map(|(start, _)| {
        let (time, _) = BrokenDownTime::parse_prefix(format, &name[start..]).ok()?;
        time.to_datetime().ok().filter(is_plausible)
    })?;
    Some(Clock { time: Offset::UTC.to_timestamp(time).ok()?, utc_offset, utc_by_request: false })
}

fn incomplete_commands(manifest: &str) -> Vec<(String, Completeness)> {
    /// The status with which `timeout` ends a command.
    const TIMED_OUT: i32 = 124;
    #[derive(Deserialize)]
    struct Manifest {
        components: Components,
    }
    #[derive(Deserialize)]
    struct Components {
        report: Report,
    }
    #[derive(Deserialize)]
    struct Report {
        plugins: BTreeMap<String, Plugin>,
    }
    #[derive(Deserialize)]
    struct Plugin {
        #[serde(default)]
        commands: Vec<Run>,
    }
    #[derive(Deserialize)]
    struct Run {
        filepath: Option<String>,
        return_code: Option<i32>,
        truncated: Option<bool>,
    }
    let Ok(manifest) = serde_json::from_str::<Manifest>(manifest) else { return Vec::new() };
    let runs = manifest.components.report.plugins.into_values().flat_map(|plugin| plugin.commands);
    let judged = runs.filter_map(|run| match (run.return_code, run.truncated) {
        (Some(TIMED_OUT), _) | (_, Some(true)) => Some((run.filepath?, Completeness::Truncated)),
        (Some(0) | None, _) => None,
        _ => Some((run.filepath?, Completeness::Failed)),
    });
    judged.collect()
}
