//! Valid YAML, and so valid JSON.

use foldhash::{HashMap, HashSet};
use granit_parser::{Event, Parser, ScalarStyle};

use super::{Content, Node, dedented, deepest, too_deep};
use crate::parse::{Line, Unparsable};

/// What aliases may add to a text, in bytes and nodes, beside as much again as it has.
const SPARE_FOR_ALIASES: usize = 1 << 16;

/// The documents in YAML or JSON text.
pub fn documents<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, Unparsable> {
    let text: String = lines.iter().flat_map(|line| [line.text, "\n"]).collect();
    let line_at = |number: usize| lines.get(number.saturating_sub(1)).or(lines.last()).copied();
    let mut documents = Vec::new();
    let mut open: Vec<(Node, Option<Node>, usize)> = Vec::new();
    let (mut anchored, mut spare) =
        (HashMap::<usize, Node>::default(), text.len() + SPARE_FOR_ALIASES);
    for event in Parser::new_from_str(&text) {
        let (event, span) = event.map_err(|error| {
            let number = line_at(error.marker().line()).map_or(1, |line| line.number);
            Unparsable(format!("line {number}: {}", error.info()))
        })?;
        let Some(line) = line_at(span.start.line()) else { break };
        let node = |content| Node { line, content };
        let mut copy = |own: &Node<'a>, depth: usize| {
            let size = size_within(own, deepest() - depth).ok_or_else(|| too_deep(line))?;
            let too_many = || Unparsable(format!("line {}: aliases repeat too much", line.number));
            spare = spare.checked_sub(size).ok_or_else(too_many)?;
            Ok(own.clone())
        };
        let (finished, anchor) = match event {
            Event::SequenceStart { .. } | Event::MappingStart { .. } if open.len() >= deepest() => {
                return Err(too_deep(line));
            }
            Event::SequenceStart { anchor_id, .. } => {
                open.push((node(Content::List(Vec::new())), None, anchor_id));
                continue;
            }
            Event::MappingStart { anchor_id, .. } => {
                open.push((node(Content::Map(Vec::new())), None, anchor_id));
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => match open.pop() {
                Some((closed, _, anchor)) => (merged(closed), anchor),
                None => continue,
            },
            Event::Scalar { value, style: ScalarStyle::Literal { .. }, anchor_id, .. } => {
                let block = block_lines(lines, span.start.line(), &value);
                (node(Content::Block(value.into_owned(), block)), anchor_id)
            }
            Event::Scalar { value, anchor_id, .. } => {
                // This is how the parser spells a value that was left empty.
                let text = if value == "~" { String::new() } else { value.into_owned() };
                (node(Content::Scalar(text)), anchor_id)
            }
            Event::Alias { anchor_id, .. } => match anchored.get(&anchor_id) {
                Some(own) => (copy(own, open.len())?, 0),
                None => (node(Content::Scalar(String::new())), 0),
            },
            _ => continue,
        };
        if anchor != 0 {
            anchored.insert(anchor, copy(&finished, 0)?);
        }
        match open.last_mut() {
            None => documents.push(finished),
            Some((Node { content: Content::Map(entries), .. }, pending, _)) => match pending.take()
            {
                None => *pending = Some(finished),
                Some(Node { line, content }) => {
                    let key = if let Content::Scalar(key) = content { key } else { String::new() };
                    entries.push((key, Node { line, ..finished }));
                }
            },
            Some((Node { content: Content::List(items), .. }, ..)) => items.push(finished),
            Some(_) => {}
        }
    }
    Ok(documents)
}

/// `None` if it is nested deeper.
fn size_within(node: &Node, depth: usize) -> Option<usize> {
    let keys: usize = node.entries().iter().map(|(key, _)| key.len()).sum();
    let below = node.children().map(|own| size_within(own, depth.checked_sub(1)?));
    Some(1 + keys + node.text().map_or(0, str::len) + below.sum::<Option<usize>>()?)
}

/// A map with the entries under its `<<` after its own.
fn merged(mut node: Node) -> Node {
    if let Content::Map(entries) = &mut node.content
        && let Some(at) = entries.iter().position(|(key, _)| key == "<<")
    {
        let (_, others) = entries.remove(at);
        let mut keys: HashSet<String> = entries.iter().map(|(key, _)| key.clone()).collect();
        let inherited = [&others].into_iter().chain(others.items()).flat_map(Node::entries);
        entries.extend(inherited.filter(|(key, _)| keys.insert(key.clone())).cloned());
    }
    node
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
