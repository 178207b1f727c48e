//! Valid YAML, and so valid JSON.

use granit_parser::{Event, Parser, ScalarStyle};

use super::{Content, Node, dedented, deepest, too_deep};
use crate::parse::{Line, Unparsable};

/// The documents in YAML or JSON text. Aliases are left empty, so that none can multiply the input.
pub fn documents<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, Unparsable> {
    let text: String = lines.iter().flat_map(|line| [line.text, "\n"]).collect();
    let line_at = |number: usize| lines.get(number.saturating_sub(1)).or(lines.last()).copied();
    let mut documents = Vec::new();
    let mut open: Vec<(Node, Option<Node>)> = Vec::new();
    for event in Parser::new_from_str(&text) {
        let (event, span) = event.map_err(|error| {
            let number = line_at(error.marker().line()).map_or(1, |line| line.number);
            Unparsable(format!("line {number}: {}", error.info()))
        })?;
        let Some(line) = line_at(span.start.line()) else { break };
        let node = |content| Node { line, content };
        let finished = match event {
            Event::SequenceStart { .. } | Event::MappingStart { .. } if open.len() >= deepest() => {
                return Err(too_deep(line));
            }
            Event::SequenceStart { .. } => {
                open.push((node(Content::List(Vec::new())), None));
                continue;
            }
            Event::MappingStart { .. } => {
                open.push((node(Content::Map(Vec::new())), None));
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => match open.pop() {
                Some((closed, _)) => closed,
                None => continue,
            },
            Event::Scalar { value, style: ScalarStyle::Literal { .. }, .. } => {
                let block = block_lines(lines, span.start.line(), &value);
                node(Content::Block(value.into_owned(), block))
            }
            // This is how the parser spells a value that was left empty.
            Event::Scalar { value, .. } if value == "~" => node(Content::Scalar(String::new())),
            Event::Scalar { value, .. } => node(Content::Scalar(value.into_owned())),
            Event::Alias { .. } => node(Content::Scalar(String::new())),
            _ => continue,
        };
        match open.last_mut() {
            None => documents.push(finished),
            Some((Node { content: Content::Map(entries), .. }, pending)) => match pending.take() {
                None => *pending = Some(finished),
                Some(Node { line, content }) => {
                    let key = if let Content::Scalar(key) = content { key } else { String::new() };
                    entries.push((key, Node { line, ..finished }));
                }
            },
            Some((Node { content: Content::List(items), .. }, _)) => items.push(finished),
            Some(_) => {}
        }
    }
    Ok(documents)
}

/// The lines that hold a literal scalar, whose span starts on line `start` of the text.
fn block_lines<'a>(lines: &[Line<'a>], start: usize, value: &str) -> Vec<Line<'a>> {
    let value = value.trim();
    let opening = value.lines().next().unwrap_or_default().trim_end();
    let from_start = lines.get(start.saturating_sub(1)..).unwrap_or_default();
    let written = from_start.iter().enumerate().filter(|(_, line)| !line.text.trim().is_empty());
    let Some((first, _)) = written.take(2).find(|(_, line)| line.text.trim() == opening) else {
        return Vec::new();
    };
    dedented(&from_start[first..from_start.len().min(first + value.lines().count())])
}
