//! YAML and JSON as trees whose nodes remember their lines.

use granit_parser::{Event, Parser};

use super::{Line, Unparsable};
use crate::facts::Labels;

const DEEPEST: usize = 200;

#[derive(Debug, Clone)]
pub struct Node<'a> {
    /// For the value of a map entry, the line of its key.
    pub line: Line<'a>,
    pub content: Content<'a>,
}

#[derive(Debug, Clone)]
pub enum Content<'a> {
    Scalar(String),
    List(Vec<Node<'a>>),
    Map(Vec<(String, Node<'a>)>),
}

impl<'a> Node<'a> {
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(own, _)| own == key).map(|(_, node)| node)
    }

    /// Follows keys joined by dots.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, |node, key| node.get(key))
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Scalar(text) => Some(text),
            _ => None,
        }
    }

    pub fn text_at(&self, path: &str) -> Option<&str> {
        self.at(path)?.text()
    }

    pub fn items(&self) -> &[Self] {
        match &self.content {
            Content::List(items) => items,
            _ => &[],
        }
    }

    pub fn entries(&self) -> &[(String, Self)] {
        match &self.content {
            Content::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The entries whose values are scalars.
    pub fn labels(&self) -> Labels {
        self.entries()
            .iter()
            .filter_map(|(key, node)| Some((key.clone(), node.text()?.to_owned())))
            .collect()
    }
}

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
            Event::SequenceStart { .. } | Event::MappingStart { .. } if open.len() == DEEPEST => {
                return Err(Unparsable(format!(
                    "line {}: nested more than {DEEPEST} deep",
                    line.number
                )));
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
            Event::Scalar { value, .. } => node(Content::Scalar(value.into_owned())),
            Event::Alias { .. } => node(Content::Scalar(String::new())),
            _ => continue,
        };
        match open.last_mut() {
            None => documents.push(finished),
            Some((Node { content: Content::Map(entries), .. }, pending)) => match pending.take() {
                None => *pending = Some(finished),
                Some(key) => {
                    entries.push((
                        key.text().unwrap_or_default().to_owned(),
                        Node { line: key.line, ..finished },
                    ));
                }
            },
            Some((Node { content: Content::List(items), .. }, _)) => items.push(finished),
            Some(_) => {}
        }
    }
    Ok(documents)
}
