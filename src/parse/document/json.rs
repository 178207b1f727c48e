//! JSON, read in place. serde_json would give no lines, and nothing at all for a text that is cut
//! off or has parts left out.

use super::{Content, Node, Piece, Place, deepest, too_deep};
use crate::parse::{Line, Unparsable};

/// Whether the first line that is not blank opens a JSON object, array or entry.
pub fn opens(lines: &[Line]) -> bool {
    let mut written = lines.iter().map(|line| line.text.trim()).filter(|text| !text.is_empty());
    let first = written.next().unwrap_or_default();
    let mut marks = first.chars().chain(written.take(1).flat_map(str::chars));
    match (marks.next(), marks.find(|c| !c.is_whitespace())) {
        (Some('{'), Some('"' | '}' | '.')) | (Some('['), Some('{' | '[' | '"' | ']')) => true,
        (Some('"'), _) => first.contains("\":") && first.ends_with([',', '{', '[']),
        _ => false,
    }
}

pub struct Reader<'l, 'a> {
    lines: &'l [Line<'a>],
    row: usize,
    /// What is left of the current line.
    rest: &'a str,
    /// Whether nothing was skipped or missing since the last piece.
    intact: bool,
}

type Visit<'v, 'a> = &'v mut dyn FnMut(Piece<'a>);

impl<'l, 'a> Reader<'l, 'a> {
    pub fn new(lines: &'l [Line<'a>]) -> Self {
        Self { lines, row: 0, rest: lines.first().map_or("", |line| line.text), intact: true }
    }

    /// Reads one document after another, passing over text between them.
    pub fn stream(&mut self, visit: Visit<'_, 'a>) -> Result<(), Unparsable> {
        let mut is_first = true;
        while let Some(mark) = self.peek() {
            let line = self.here();
            self.intact = mark != b'"';
            let content = match mark {
                b'{' | b'[' => self.collection(0, Some((&mut *visit, None)))?,
                b'"' if is_first => self.entries(0, Some(&mut *visit))?,
                _ => {
                    self.rest = "";
                    continue;
                }
            };
            is_first = false;
            visit(Piece {
                node: Node { line, content },
                place: Place::Document,
                intact: self.intact,
            });
        }
        Ok(())
    }

    pub fn value(&mut self, depth: usize) -> Result<Content<'a>, Unparsable> {
        Ok(match self.peek() {
            Some(b'{' | b'[') => self.collection(depth, None)?,
            _ => Content::Scalar(self.scalar()),
        })
    }

    /// With a visitor, the items of a list go to it and not into the tree.
    fn collection(
        &mut self,
        depth: usize,
        visitor: Option<(Visit<'_, 'a>, Option<String>)>,
    ) -> Result<Content<'a>, Unparsable> {
        if depth >= deepest() {
            return Err(too_deep(self.here()));
        }
        if self.take('{') {
            return self.entries(depth, visitor.map(|(visit, _)| visit));
        }
        self.take('[');
        let (mut visitor, mut items, mut all_intact) = (visitor, Vec::new(), true);
        while self.has_member(b']') {
            let start = self.here();
            let content = self.value(depth + 1)?;
            let node = Node { line: self.cited(start), content };
            match &mut visitor {
                Some((visit, kind)) => {
                    visit(Piece { node, place: Place::Item(kind.clone()), intact: self.intact });
                    all_intact &= std::mem::replace(&mut self.intact, true);
                }
                None => items.push(node),
            }
        }
        self.intact &= all_intact;
        Ok(Content::List(items))
    }

    fn entries(
        &mut self,
        depth: usize,
        mut visit: Option<Visit<'_, 'a>>,
    ) -> Result<Content<'a>, Unparsable> {
        let mut entries: Vec<(String, Node)> = Vec::new();
        let mut kind = None;
        while self.has_member(b'}') {
            let start = self.here();
            if self.rest.starts_with(['{', '[']) {
                self.intact = false;
                entries
                    .push((String::new(), Node { line: start, content: self.value(depth + 1)? }));
                continue;
            }
            let key = self.scalar();
            if !self.take(':') {
                self.intact = false;
                continue;
            }
            let is_list = self.peek() == Some(b'[') && key.eq_ignore_ascii_case("items");
            let opening = self.cited(start);
            let content = match &mut visit {
                Some(visit) if is_list => {
                    self.collection(depth + 1, Some((&mut **visit, kind.clone())))?
                }
                _ => self.value(depth + 1)?,
            };
            let line =
                if matches!(content, Content::Scalar(_)) { self.cited(start) } else { opening };
            let node = Node { line, content };
            if visit.is_some() && key == "kind" {
                kind = node.text().map(str::to_owned);
            }
            entries.push((key, node));
        }
        Ok(Content::Map(entries))
    }

    /// Moves to the next member of a collection, or past its end.
    fn has_member(&mut self, closer: u8) -> bool {
        loop {
            match self.peek() {
                Some(b',') => self.rest = &self.rest[1..],
                Some(b'.' | b':') => {
                    self.intact = false;
                    self.rest = &self.rest[1..];
                }
                Some(mark @ (b'}' | b']')) => {
                    self.intact &= mark == closer;
                    self.rest = &self.rest[1..];
                    return false;
                }
                Some(_) => return true,
                None => {
                    self.intact = false;
                    return false;
                }
            }
        }
    }

    fn scalar(&mut self) -> String {
        let text = self.rest;
        if !text.starts_with('"') {
            let (word, rest) = text.split_at(text.find([',', ':', '}', ']']).unwrap_or(text.len()));
            self.rest = rest;
            return word.trim_end().trim_matches('\'').to_owned();
        }
        let Some(end) = closing_quote(text) else {
            (self.rest, self.intact) = ("", false);
            return text[1..].to_owned();
        };
        self.rest = &text[end + 1..];
        let inner = &text[1..end];
        let unescaped = inner.contains('\\').then(|| serde_json::from_str(&text[..=end]).ok());
        unescaped.flatten().unwrap_or_else(|| inner.to_owned())
    }

    fn peek(&mut self) -> Option<u8> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            if let Some(mark) = self.rest.bytes().next() {
                return Some(mark);
            }
            self.rest = self.lines.get(self.row + 1)?.text;
            self.row += 1;
        }
    }

    fn take(&mut self, mark: char) -> bool {
        self.peek();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn here(&self) -> Line<'a> {
        Line { number: self.lines.get(self.row).map_or(1, |line| line.number), text: self.rest }
    }

    /// From `start` to the reader's place, so that minified text is cited by the part that matters.
    fn cited(&self, start: Line<'a>) -> Line<'a> {
        let same_line =
            start.text.as_bytes().as_ptr_range().end == self.rest.as_bytes().as_ptr_range().end;
        let length = start.text.len().saturating_sub(if same_line { self.rest.len() } else { 0 });
        Line { text: start.text.get(..length).unwrap_or(start.text), ..start }
    }
}

/// Where the string that opens `text` ends.
pub fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 1;
    loop {
        let found = from + memchr::memchr2(b'"', b'\\', text.as_bytes().get(from..)?)?;
        if text.as_bytes()[found] == b'"' {
            return Some(found);
        }
        from = found + 2;
    }
}
