//! Tests that somebody ran by hand.

pub mod lookup;
pub mod ping;
pub mod request;
pub mod tcpdump;

use super::text::{first_word, skip_words};
use crate::parse::{Command, Line};

/// The name of the tool that a command runs, if it is one of these.
fn tool(command: &Command, tools: &[&'static str]) -> Option<&'static str> {
    tools.iter().copied().find(|tool| *tool == command.program)
}

/// The words that are neither options nor their values. `valued` holds the letters of the short
/// options that take a value, which may end a cluster as in `-sSo file`.
fn operands<'a>(command: &'a Command, valued: &str, valued_long: &[&str]) -> Vec<&'a str> {
    let mut found = Vec::new();
    let mut words = command.arguments.iter().map(|word| word.trim_matches(['"', '\'']));
    while let Some(word) = words.next() {
        let takes_value = match (word.strip_prefix("--"), word.strip_prefix('-')) {
            (Some(long), _) => valued_long.contains(&long),
            (_, Some(letters)) => {
                letters.find(|c| valued.contains(c)).is_some_and(|at| at + 1 == letters.len())
            }
            _ => {
                found.push(word);
                false
            }
        };
        if takes_value {
            words.next();
        }
    }
    found
}

/// The wall time in a line that the shell's `time` printed: `real 1m3.04s` or `real 0m 5.01s`.
fn wall_time_ms(text: &str) -> Option<u64> {
    let figure = (first_word(text) == "real").then(|| skip_words(text, 1))?;
    let (minutes, seconds) = figure.split_once('m').unwrap_or(("0", figure));
    let seconds: f64 = seconds.trim().trim_end_matches('s').replace(',', ".").parse().ok()?;
    Some((f64::from(minutes.parse::<u32>().ok()?).mul_add(60.0, seconds) * 1000.0).round() as u64)
}

fn is_timing(text: &str) -> bool {
    matches!(first_word(text), "real" | "user" | "sys")
        && skip_words(text, 1).starts_with(|c: char| c.is_ascii_digit())
}

fn timed<'a>(lines: &[Line<'a>]) -> Option<(Line<'a>, u64)> {
    lines.iter().find_map(|line| Some((*line, wall_time_ms(line.text)?)))
}

/// The value of the first phrase that the text holds, whatever its case.
fn classify(text: &str, phrases: &[(&str, &'static str)]) -> Option<&'static str> {
    let lower = text.to_ascii_lowercase();
    phrases.iter().find(|(phrase, _)| lower.contains(phrase)).map(|(_, value)| *value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_of_options_are_no_operands() {
        let command = Command::parse("curl -sSo /dev/null -m3 --max-time 2 -v web:80");
        assert_eq!(operands(&command, "om", &["max-time"]), ["web:80"]);
    }

    #[test]
    fn wall_time_is_read_from_bash_and_busybox() {
        assert_eq!(wall_time_ms("real\t1m3.040s"), Some(63_040));
        assert_eq!(wall_time_ms("real 0m 5.01s"), Some(5_010));
        assert_eq!(wall_time_ms("real problem"), None);
    }
}
