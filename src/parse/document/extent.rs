//! Where YAML or JSON ends in a paste.

use super::outline::{is_block_header, split_key};
use super::{indentation, is_omission, json};
use crate::parse::Line;

/// How many lines, from the first, look like YAML or JSON. Almost any `word: text` does, and this
/// reads to the end of it, so a format's `claims` should first look for a key of its own.
pub fn extent(lines: &[Line]) -> usize {
    match lines.first() {
        Some(first) if first.text.trim().is_empty() => 0,
        Some(_) if json::opens(lines) => json_extent(lines),
        Some(first) => yaml_extent(lines, indentation(first.text)),
        None => 0,
    }
}

fn json_extent(lines: &[Line]) -> usize {
    let mut end = 0;
    for (index, line) in lines.iter().enumerate() {
        let text = line.text.trim();
        let is_literal = matches!(text.trim_end_matches(','), "true" | "false" | "null")
            || text.trim_end_matches(',').parse::<f64>().is_ok();
        let opens_array = text.starts_with('[') && json::opens(&lines[index..]);
        if text.starts_with(['"', '{', '}', ']']) || opens_array || is_literal {
            end = index + 1;
        } else if !text.is_empty() && !is_omission(text) {
            break;
        }
    }
    end
}

fn yaml_extent(lines: &[Line], margin: usize) -> usize {
    let (mut end, mut in_flat_block) = (0, false);
    let is_capital = |key: &str| key.starts_with(char::is_uppercase);
    let opens_capital = split_key(lines[0].text.trim()).is_some_and(|(key, _)| is_capital(key));
    for (index, line) in lines.iter().enumerate() {
        let text = line.text.trim();
        if text.is_empty() || text.starts_with('#') || text == "---" || is_omission(text) {
            in_flat_block &= !text.is_empty();
            // A closing `...` says that keys are missing, which the reader must see.
            end += usize::from(end > 0 && end == index && is_omission(text));
            continue;
        }
        // `Error: no such host` and `Thanks:` are more often prose than keys.
        let entry = split_key(text).filter(|(key, value)| {
            opens_capital
                || !is_capital(key)
                || is_block_header(value)
                || (end == index && !value.contains(' '))
        });
        let is_deeper = end > 0 && indentation(line.text) > margin;
        let is_item = text.starts_with("- ") && (end == index || split_key(&text[2..]).is_some());
        if !(entry.is_some() || is_item || is_deeper || in_flat_block) {
            break;
        }
        in_flat_block = !is_deeper
            && entry.is_none_or(|(key, _)| key != "metadata")
            && (in_flat_block || entry.is_some_and(|(_, value)| is_block_header(value)));
        end = index + 1;
    }
    end
}
