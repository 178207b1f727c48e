//! YAML and JSON as trees whose nodes remember their lines.
//!
//! [`documents`] takes only what is valid. [`salvage`] takes whatever a paste has left of it, and
//! [`stream`] does the same without holding more than one item of a list.

mod extent;
mod json;
mod outline;
mod printed;
mod stream;
#[cfg(test)]
mod tests;
mod yaml;

use std::cell::Cell;

pub use extent::extent;
pub use stream::{salvage, stream};
pub use yaml::documents;

use super::{Line, Unparsable};
use crate::facts::Labels;

/// Readers recurse, and a thread's stack holds this many levels with room to spare.
const DEEPEST_SAFE: usize = 500;

thread_local! {
    static DEEPEST: Cell<usize> = const { Cell::new(200) };
}

/// Bounds the nesting of every document that `read` parses on this thread. Formats also read
/// documents to recognise them, where no settings are at hand.
pub fn with_depth_limit<T>(limit: usize, read: impl FnOnce() -> T) -> T {
    let outer = DEEPEST.replace(limit.min(DEEPEST_SAFE));
    let result = read();
    DEEPEST.set(outer);
    result
}

fn deepest() -> usize {
    DEEPEST.get()
}

#[derive(Debug, Clone)]
pub struct Node<'a> {
    /// For the value of a map entry, the line of its key.
    pub line: Line<'a>,
    pub content: Content<'a>,
}

#[derive(Debug, Clone)]
pub enum Content<'a> {
    Scalar(String),
    /// A YAML block scalar, and the lines that it stands on, without their common indentation.
    Block(String, Vec<Line<'a>>),
    List(Vec<Node<'a>>),
    Map(Vec<(String, Node<'a>)>),
}

pub struct Piece<'a> {
    pub node: Node<'a>,
    pub place: Place,
    /// False where the text is cut, invalid or marked as incomplete, so that a missing key proves nothing.
    pub intact: bool,
}

pub enum Place {
    /// An item of a document that is a list or has `items`, with the document's `kind` if known.
    Item(Option<String>),
    /// A document. Its items came before it, and are not in it.
    Document,
}

impl<'a> Node<'a> {
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(own, _)| own == key).map(|(_, node)| node)
    }

    /// Follows keys joined by dots.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, |node, key| node.get(key))
    }

    /// The value of a key here or, failing that, the first at any depth. This still works where a
    /// paste has lost its indentation or the outer part of the document.
    pub fn find(&self, key: &str) -> Option<&Self> {
        self.get(key).or_else(|| self.children().find_map(|child| child.find(key)))
    }

    /// The values of a key at every depth, in the order written.
    pub fn find_all(&self, key: &str) -> Vec<&Self> {
        let mut found = Vec::new();
        for (own, node) in self.entries() {
            found.extend((own == key).then_some(node));
            found.extend(node.find_all(key));
        }
        found.extend(self.items().iter().flat_map(|item| item.find_all(key)));
        found
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.entries().iter().map(|(_, node)| node).chain(self.items())
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Scalar(text) | Content::Block(text, _) => Some(text),
            _ => None,
        }
    }

    pub fn text_at(&self, path: &str) -> Option<&str> {
        self.at(path)?.text()
    }

    /// A scalar's text as lines. Those of a block scalar have their true numbers; those of a quoted
    /// one all have the number of its key.
    pub fn lines(&self) -> Vec<Line<'_>> {
        match &self.content {
            Content::Block(_, lines) => lines.clone(),
            Content::Scalar(text) => text.lines().map(|text| Line { text, ..self.line }).collect(),
            _ => Vec::new(),
        }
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
        let entries = self.entries().iter();
        let mut labels = Labels::with_capacity(entries.len());
        labels
            .extend(entries.filter_map(|(key, node)| Some((key.clone(), node.text()?.to_owned()))));
        labels
    }
}

fn too_deep(line: Line) -> Unparsable {
    let advice = "raise --max-document-depth, or cut it with `jq 'delpaths([paths | select(length == 50)])' FILE`";
    Unparsable(format!("line {}: nested more than {} deep; {advice}", line.number, deepest()))
}

/// Whether a line stands for lines that the author left out.
pub fn is_omission(text: &str) -> bool {
    let text = text.trim_ascii();
    let is_entry = || {
        text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.bytes().any(|byte| byte == b':')
    };
    if text.len() > 24 || is_entry() {
        return false;
    }
    let word = text.trim_matches(|c: char| !c.is_alphanumeric());
    let is_marked = word.len() < text.len() && !text.contains([':', '"', '-']);
    let says_so = ["snip", "snipped", "omitted", "truncated", "cut"].contains(&word);
    (word.is_empty() && (text.contains("..") || text.contains('…'))) || (is_marked && says_so)
}

/// In bytes.
pub fn indentation(text: &str) -> usize {
    text.len() - text.trim_ascii_start().len()
}

/// Takes off the indentation that all lines share.
pub fn dedented<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let written = lines.iter().filter(|line| !line.text.trim().is_empty());
    let shared = written.map(|line| indentation(line.text)).min().unwrap_or(0);
    lines.iter().map(|line| Line { text: line.text.get(shared..).unwrap_or(""), ..*line }).collect()
}
