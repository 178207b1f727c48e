//! YAML as kubectl and the API server print it: block style, with no comments, anchors or tags.
//!
//! That is nearly all the YAML in a bundle, and line by line it reads several times as fast as with a
//! general parser. For any other text this gives `None`, and of valid YAML never another tree than
//! `yaml` would.

use memchr::memchr_iter;

use super::{Content, Node, deepest, yaml};
use crate::parse::Line;

/// One map or list.
pub fn document<'a>(lines: &[Line<'a>]) -> Option<Node<'a>> {
    let mut reader = Reader { lines, row: 0, column: margin(lines.first()?.text) };
    let node = reader.collection(deepest())?;
    (reader.row == lines.len()).then_some(node)
}

struct Reader<'l, 'a> {
    lines: &'l [Line<'a>],
    row: usize,
    /// Where the unread part of that row starts.
    column: usize,
}

fn margin(text: &str) -> usize {
    text.bytes().take_while(|byte| *byte == b' ').count()
}

/// Where the first colon stands that makes a key of the text before it.
fn colon(text: &str) -> Option<usize> {
    memchr_iter(b':', text.as_bytes())
        .find(|at| matches!(text.as_bytes().get(at + 1), None | Some(b' ')))
}

/// Whether a line of a scalar without quotes stands for just itself.
fn is_literal(text: &str) -> bool {
    let has_comment = || text.contains(" #") || text.starts_with('#');
    let is_special = |byte: u8| byte < b' ' || byte == b'#' || byte > b'~';
    let is_ordinary = !text.bytes().fold(false, |seen, byte| seen | is_special(byte));
    (is_ordinary || !(has_comment() || text.contains(|c: char| c.is_control() || c == '\u{feff}')))
        && !text.is_empty()
        && !text.ends_with(' ')
}

fn opens_plain(text: &str) -> bool {
    match text.as_bytes() {
        [b'-', next, ..] => *next != b' ',
        [first, ..] => first.is_ascii_alphanumeric() || b"./_$(".contains(first),
        [] => false,
    }
}

impl<'a> Reader<'_, 'a> {
    /// Empty past the last line.
    fn rest(&self) -> &'a str {
        self.lines.get(self.row).map_or("", |line| &line.text[self.column..])
    }

    fn skip_lines(&mut self, count: usize) {
        self.row += count;
        self.column = self.lines.get(self.row).map_or(0, |line| margin(line.text));
    }

    fn is_at(&self, column: usize) -> bool {
        self.row < self.lines.len() && self.column == column
    }

    fn is_at_dash(&self) -> bool {
        self.rest().starts_with("- ")
    }

    fn collection(&mut self, depth_left: usize) -> Option<Node<'a>> {
        let (line, column, depth_left) = (
            self.lines[self.row],
            self.column,
            depth_left.checked_sub(1).filter(|left| *left > 0)?,
        );
        let content = match self.is_at_dash() {
            true => Content::List(self.items(column, depth_left)?),
            false => Content::Map(self.entries(column, depth_left)?),
        };
        (self.column <= column).then_some(Node { line, content })
    }

    fn items(&mut self, column: usize, depth_left: usize) -> Option<Vec<Node<'a>>> {
        let mut items = Vec::new();
        while self.is_at(column) && self.is_at_dash() {
            self.column += 2;
            let text = self.rest();
            if self.is_at_dash() || (opens_plain(text) && colon(text).is_some()) {
                items.push(self.collection(depth_left)?);
                continue;
            }
            // A block stands on its first line, and not on its dash.
            let line = *self.lines.get(self.row + usize::from(text.starts_with('|')))?;
            items.push(Node { line, content: self.scalar(column)? });
        }
        Some(items)
    }

    fn entries(&mut self, column: usize, depth_left: usize) -> Option<Vec<(String, Node<'a>)>> {
        const LONGEST_KEY: usize = 1000;
        let mut entries = Vec::new();
        while self.is_at(column) {
            let (line, text) = (self.lines[self.row], self.rest());
            let key = &text[..colon(text)?];
            let is_marker = key.starts_with("---") || key.starts_with("...");
            if !opens_plain(key) || !is_literal(key) || is_marker || key.len() > LONGEST_KEY {
                return None;
            }
            let content = if text.len() > key.len() + 1 {
                self.column += key.len() + 2;
                self.scalar(column)?
            } else {
                self.skip_lines(1);
                match self.column > column || (self.is_at(column) && self.is_at_dash()) {
                    true => self.collection(depth_left)?.content,
                    false => Content::Scalar(String::new()),
                }
            };
            entries.push((key.to_owned(), Node { line, content }));
        }
        Some(entries)
    }

    /// A value that starts in this row, and takes the rows that are indented further than its parent.
    fn scalar(&mut self, parent: usize) -> Option<Content<'a>> {
        let (start, below) = (self.rest(), &self.lines[self.row + 1..]);
        let is_inside = |line: &&Line| line.text.is_empty() || margin(line.text) > parent;
        let further = &below[..below.iter().take_while(is_inside).count()];
        let first = Line { text: start, ..self.lines[self.row] };
        self.skip_lines(1 + further.len());
        match start.as_bytes() {
            b"|" | b"|-" => block(further, start == "|"),
            b"{}" if further.is_empty() => Some(Content::Map(Vec::new())),
            b"[]" if further.is_empty() => Some(Content::List(Vec::new())),
            [b'"' | b'\'', ..] => quoted(first, further),
            _ if opens_plain(start) => plain(start, further),
            _ => None,
        }
    }
}

fn plain<'a>(start: &str, further: &[Line]) -> Option<Content<'a>> {
    let is_whole = |part: &str| is_literal(part) && colon(part).is_none();
    let mut text = is_whole(start).then(|| start.to_owned())?;
    for part in further.iter().map(|line| &line.text[margin(line.text)..]) {
        is_whole(part).then(|| text.extend([" ", part]))?;
    }
    Some(Content::Scalar(text))
}

fn quoted<'a>(first: Line<'a>, further: &[Line<'a>]) -> Option<Content<'a>> {
    if let Some(text) = without_escapes(first.text, further) {
        return Some(Content::Scalar(text));
    }
    let [node] =
        <[Node; 1]>::try_from(yaml::documents(&[&[first], further].concat()).ok()?).ok()?;
    matches!(node.content, Content::Scalar(_)).then_some(node.content)
}

/// A quoted text in which each line stands for just itself.
fn without_escapes(start: &str, further: &[Line]) -> Option<String> {
    let (quote, rest) = start.split_at(1);
    let mut text = rest.to_owned();
    for part in further.iter().map(|line| &line.text[margin(line.text)..]) {
        let is_folded = !(text.is_empty() || text.ends_with(' ') || part.is_empty());
        is_folded.then(|| text.extend([" ", part]))?;
    }
    text.truncate(text.strip_suffix(quote)?.len());
    let [one, other] = if quote == "'" { *b"''" } else { *b"\"\\" };
    let is_special = |byte: u8| !matches!(byte, b' '..=b'}') | (byte == one) | (byte == other);
    (!text.bytes().fold(false, |seen, byte| seen | is_special(byte))).then_some(text)
}

fn block<'a>(lines: &[Line<'a>], keeps_break: bool) -> Option<Content<'a>> {
    let lines = &lines[..=lines.iter().rposition(|line| !line.text.is_empty())?];
    let width = margin(lines[0].text);
    let is_written = |line: &Line| !line.text.trim().is_empty();
    let is_regular =
        |line: &Line| line.text.is_empty() || (margin(line.text) >= width && is_written(line));
    if !lines[0].text[width..].starts_with(|c: char| !c.is_whitespace())
        || !lines.iter().all(is_regular)
    {
        return None;
    }
    let dedent =
        |line: &Line<'a>| Line { text: line.text.get(width..).unwrap_or_default(), ..*line };
    let lines: Vec<Line> = lines.iter().map(dedent).collect();
    let mut text = String::with_capacity(lines.iter().map(|line| line.text.len() + 1).sum());
    text.extend(lines.iter().flat_map(|line| [line.text, "\n"]));
    text.truncate(text.len() - usize::from(!keeps_break));
    Some(Content::Block(text, lines))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::parse::lines;

    /// Says whether the text is one that this reader takes.
    fn agrees_with_the_general_parser(text: &str) -> bool {
        let lines = lines(text);
        let Some(node) = document(&lines) else { return false };
        assert_eq!(
            format!("{:?}", yaml::documents(&lines).ok()),
            format!("{:?}", Some([node])),
            "{text}"
        );
        true
    }

    #[test]
    fn it_takes_what_kubectl_prints() {
        assert!(agrees_with_the_general_parser(
            r#"- apiVersion: v1
  data:
    Corefile: |
      .:53 {

          # errors
      }
    motd: |-
      welcome
  message: 'Readiness probe failed: it''s
    not up'
  metadata:
    annotations: {}
    finalizers: []
    labels:
    managedFields:
    - fieldsV1:
        f:spec:
          .: {}
          k:{"name":"web"}: {}
    resourceVersion: "17"
  note: pulled example.org/web:1.4 in 2s,
    - or so
  spec:
    args:
    - --port=80
    - "a\tb"
    - - nested
"#
        ));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_never_gives_another_tree(
            text in r#"(( {0,2}|    )(- )?([ab]:| ?c: |d: |d: \|-?|e: "|f: ')?(x|x|x y|é|\{\}|["'\\ :#\t~&|-]){0,2}\n){1,4}"#
        ) {
            agrees_with_the_general_parser(&text);
        }
    }
}
