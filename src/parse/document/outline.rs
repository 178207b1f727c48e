//! YAML that is no longer valid, read by its keys, dashes and indentation alone.
//!
//! Prose and marks of omission are passed over. A key belongs to the nearest key above it that is
//! indented less, so a text that lost its indentation becomes one flat map. A list with no key of
//! its own is kept under the empty key.

use super::{Content, Node, dedented, deepest, indentation, is_omission, json, too_deep, yaml};
use crate::parse::{Line, Unparsable};

pub fn read<'a>(lines: &[Line<'a>]) -> Result<Option<Node<'a>>, Unparsable> {
    let mut reader = Reader { lines, row: 0, offset: 0 };
    while let Some(token) = reader.peek() {
        if token.is_dash() || split_key(token.text).is_some() {
            let content = reader.map(None, 0)?;
            return Ok(Some(match content {
                Content::Map(mut entries) if entries.len() == 1 && entries[0].0.is_empty() => {
                    entries.remove(0).1
                }
                content => Node { line: token.line, content },
            }));
        }
        reader.next_line();
    }
    Ok(None)
}

/// Splits `key: value`. A key has no blanks, which tells it from a sentence.
pub fn split_key(text: &str) -> Option<(&str, &str)> {
    let (word, value) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    let key = word.strip_suffix(':')?.trim_matches(['"', '\'']);
    let is_key = key.starts_with(|c: char| c.is_alphanumeric() || "._/".contains(c));
    is_key.then(|| (key, value.trim()))
}

#[derive(Clone, Copy)]
struct Token<'a> {
    line: Line<'a>,
    column: usize,
    text: &'a str,
}

impl Token<'_> {
    fn is_dash(self) -> bool {
        self.text == "-" || self.text.starts_with("- ")
    }
}

struct Reader<'l, 'a> {
    lines: &'l [Line<'a>],
    row: usize,
    /// How far into the line its dashes have been read.
    offset: usize,
}

impl<'a> Reader<'_, 'a> {
    fn peek(&mut self) -> Option<Token<'a>> {
        loop {
            let line = *self.lines.get(self.row)?;
            let rest = &line.text[self.offset..];
            let text = rest.trim_ascii();
            if !(text.is_empty() || text.starts_with('#') || is_omission(text)) {
                return Some(Token { line, column: self.offset + indentation(rest), text });
            }
            self.next_line();
        }
    }

    fn peek_inside(&mut self, parent: Option<usize>) -> Option<Token<'a>> {
        self.peek().filter(|token| Some(token.column) > parent)
    }

    fn next_line(&mut self) {
        (self.row, self.offset) = (self.row + 1, 0);
    }

    fn map(&mut self, parent: Option<usize>, depth: usize) -> Result<Content<'a>, Unparsable> {
        let mut entries = Vec::new();
        while let Some(token) = self.peek_inside(parent) {
            let (key, content) = if token.is_dash() {
                ("", self.list(token.column, depth + 1)?)
            } else if let Some((key, value)) = split_key(token.text) {
                self.next_line();
                (key, self.entry_value(token, value, depth + 1)?)
            } else {
                self.next_line();
                continue;
            };
            entries.push((key.to_owned(), Node { line: token.line, content }));
        }
        Ok(Content::Map(entries))
    }

    fn list(&mut self, column: usize, depth: usize) -> Result<Content<'a>, Unparsable> {
        let mut items = Vec::new();
        while let Some(dash) = self.peek().filter(|token| token.is_dash() && token.column == column)
        {
            self.offset = column + 1;
            items.push(Node { line: dash.line, content: self.nested(column, depth + 1)? });
        }
        Ok(Content::List(items))
    }

    fn entry_value(
        &mut self,
        key: Token<'a>,
        value: &'a str,
        depth: usize,
    ) -> Result<Content<'a>, Unparsable> {
        if !value.is_empty() && !value.starts_with('#') {
            return self.inline(Line { text: value, ..key.line }, key.column, depth);
        }
        match self.peek() {
            Some(next) if next.is_dash() && next.column == key.column => {
                self.list(key.column, depth)
            }
            _ => self.nested(key.column, depth),
        }
    }

    fn nested(&mut self, parent: usize, depth: usize) -> Result<Content<'a>, Unparsable> {
        match self.peek_inside(Some(parent)) {
            None => Ok(Content::Scalar(String::new())),
            Some(token) if depth >= deepest() => Err(too_deep(token.line)),
            Some(token) if token.is_dash() => self.list(token.column, depth),
            Some(token) if split_key(token.text).is_some() => self.map(Some(parent), depth),
            Some(token) => {
                self.next_line();
                self.inline(Line { text: token.text, ..token.line }, parent, depth)
            }
        }
    }

    /// A value that starts on the line just left, and may go on in the next ones.
    fn inline(
        &mut self,
        start: Line<'a>,
        parent: usize,
        depth: usize,
    ) -> Result<Content<'a>, Unparsable> {
        if is_block_header(start.text) {
            return Ok(self.block(parent));
        }
        let is_plain = !start.text.starts_with(['"', '\'', '[', '{']);
        let is_closed = start.text.len() > 1 && start.text.ends_with(['"', '\'', ']', '}']);
        let mut parts = vec![start];
        while let Some(next) = self.peek_inside(Some(parent)).filter(|_| is_plain || !is_closed) {
            if is_plain && (next.is_dash() || split_key(next.text).is_some()) {
                break;
            }
            parts.push(Line { text: next.text, ..next.line });
            self.next_line();
        }
        if !is_plain && let Some(node) = yaml::documents(&parts).ok().and_then(|mut all| all.pop())
        {
            return Ok(node.content);
        }
        if start.text.starts_with(['[', '{']) {
            return json::Reader::new(&parts).value(depth.min(deepest()));
        }
        let texts =
            parts.iter().map(|part| part.text.split(" #").next().unwrap_or_default().trim());
        let text = texts.collect::<Vec<_>>().join(" ");
        Ok(Content::Scalar(text.trim_start_matches(['"', '\'']).to_owned()))
    }

    /// Without indentation, a block runs to the next block or to the keys that follow a ConfigMap's data.
    fn block(&mut self, parent: usize) -> Content<'a> {
        let rest = self.lines.get(self.row..).unwrap_or_default();
        let is_blank = |line: &Line| line.text.trim().is_empty();
        let is_inside = |line: &Line| indentation(line.text) > parent;
        let is_flat = rest.iter().find(|line| !is_blank(line)).is_some_and(|line| !is_inside(line));
        let ends_flat = |line: &Line| {
            split_key(line.text.trim()).is_some_and(|entry| {
                is_block_header(entry.1)
                    || matches!(entry, ("kind", "ConfigMap") | ("metadata", ""))
            })
        };
        let belongs = |line: &&Line| match is_flat {
            true => parent == 0 && !ends_flat(line),
            false => is_blank(line) || is_inside(line),
        };
        let lines = dedented(&rest[..rest.iter().take_while(belongs).count()]);
        self.row += lines.len();
        Content::Block(lines.iter().flat_map(|line| [line.text, "\n"]).collect(), lines)
    }
}

pub fn is_block_header(value: &str) -> bool {
    value
        .strip_prefix(['|', '>'])
        .is_some_and(|rest| rest.bytes().all(|b| b"+-0123456789".contains(&b)))
}
