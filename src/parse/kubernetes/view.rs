//! API objects as trees. Tables and descriptions are rebuilt into the tree that JSON would give, so
//! that one reader per kind serves all three.

use arcstr::ArcStr;

use crate::facts::Labels;
use crate::parse::Line;
use crate::parse::document::{Content, Node};

/// A place in an object, which may be empty.
#[derive(Clone, Copy)]
pub struct View<'a> {
    node: Option<&'a Node<'a>>,
    /// Whether the object is all there, so that a missing key means the API's default.
    pub whole: bool,
}

impl<'a> View<'a> {
    pub fn new(node: &'a Node<'a>, whole: bool) -> Self {
        Self { node: Some(node), whole }
    }

    /// Follows keys joined by dots. Case is ignored, as old dumps capitalise their keys.
    pub fn at(self, path: &str) -> Self {
        let mut keys = path.as_bytes().split(|byte| *byte == b'.').peekable();
        let mut node = self.node;
        while let (Some(parent), Some(key)) = (node, keys.next()) {
            let entry =
                parent.entries().iter().find(|(own, _)| own.as_bytes().eq_ignore_ascii_case(key));
            node = entry.map(|(_, child)| child).filter(|child| child.text() != Some("null"));
            // Without indentation, what belongs under a key stands beside it.
            let has_children = keys.peek().is_some() || matches!(key, b"spec" | b"data");
            if has_children && node.and_then(Node::text) == Some("") {
                node = Some(parent);
            }
        }
        Self { node, ..self }
    }

    /// An empty place in the same object.
    pub fn absent(self) -> Self {
        Self { node: None, ..self }
    }

    pub fn or(self, other: Self) -> Self {
        if self.exists() { self } else { other }
    }

    pub fn exists(self) -> bool {
        self.node.is_some()
    }

    pub fn node(self) -> Option<&'a Node<'a>> {
        self.node
    }

    pub fn line(self) -> Option<Line<'a>> {
        self.node.map(|node| node.line)
    }

    pub fn text(self) -> Option<&'a str> {
        self.node?.text()
    }

    fn text_or(self, default: &'a str) -> Option<&'a str> {
        self.text().or(self.whole.then_some(default))
    }

    /// Like `text`, but `None` if empty.
    pub fn word(self) -> Option<&'a str> {
        self.text().filter(|text| !text.is_empty())
    }

    pub fn string(self) -> Option<String> {
        self.text().map(str::to_owned)
    }

    pub fn string_or(self, default: &str) -> Option<String> {
        self.text_or(default).map(str::to_owned)
    }

    /// Like `string`, for a field that facts share.
    pub fn shared(self) -> Option<ArcStr> {
        self.text().map(ArcStr::from)
    }

    pub fn shared_or(self, default: &str) -> Option<ArcStr> {
        self.text_or(default).map(ArcStr::from)
    }

    pub fn parse<T: std::str::FromStr>(self) -> Option<T> {
        self.text()?.parse().ok()
    }

    pub fn parse_or<T: std::str::FromStr>(self, default: T) -> Option<T> {
        if self.exists() { self.parse() } else { self.whole.then_some(default) }
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        self.node.map_or(&[][..], Node::items).iter().map(move |node| Self::new(node, self.whole))
    }

    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let entries = self.node.map_or(&[][..], Node::entries);
        entries.iter().map(move |(key, node)| (key.as_str(), Self::new(node, self.whole)))
    }

    /// The item of a list that has this value under a key.
    pub fn item_with(self, key: &str, value: &str) -> Self {
        let found = self.items().find(|item| item.at(key).text() == Some(value));
        found.unwrap_or(self.absent())
    }

    /// Whether a list or map is shown, or known to be empty.
    pub fn is_known(self) -> bool {
        self.whole || self.node.is_some_and(|node| node.text().is_none())
    }

    pub fn list<T>(self, read: impl FnMut(Self) -> Option<T>) -> Option<Vec<T>> {
        self.is_known().then(|| self.items().filter_map(read).collect())
    }

    pub fn labels(self) -> Option<Labels> {
        self.is_known().then(|| self.node.map(Node::labels).unwrap_or_default())
    }
}

/// A tree that is being rebuilt. What only kubectl's own output shows goes under `printed`.
pub struct Draft<'a>(pub Node<'a>);

impl<'a> Draft<'a> {
    pub fn new(line: Line<'a>) -> Self {
        Self(Node { line, content: Content::Map(Vec::new()) })
    }

    pub fn of(line: Line<'a>, entries: &[(&str, &str)]) -> Self {
        let mut draft = Self::new(line);
        for (path, text) in entries {
            draft.set(path, line, text);
        }
        draft
    }

    pub fn set(&mut self, path: &str, line: Line<'a>, text: &str) {
        self.put(path, line, Content::Scalar(text.to_owned()));
    }

    pub fn put(&mut self, path: &str, line: Line<'a>, content: Content<'a>) {
        let node = path.split('.').fold(&mut self.0, |node, key| child(node, key, line));
        *node = Node { line, content };
    }

    pub fn set_list(&mut self, path: &str, line: Line<'a>, items: impl IntoIterator<Item = Self>) {
        self.put(path, line, Content::List(items.into_iter().map(|item| item.0).collect()));
    }

    pub fn set_texts<'t>(
        &mut self,
        path: &str,
        line: Line<'a>,
        texts: impl IntoIterator<Item = &'t str>,
    ) {
        self.set_list(path, line, texts.into_iter().map(|text| Self::text(line, text)));
    }

    pub fn set_map<'t>(
        &mut self,
        path: &str,
        line: Line<'a>,
        pairs: impl IntoIterator<Item = (&'t str, &'t str)>,
    ) {
        let entries =
            pairs.into_iter().map(|(key, text)| (key.to_owned(), Self::text(line, text).0));
        self.put(path, line, Content::Map(entries.collect()));
    }

    pub fn text(line: Line<'a>, text: &str) -> Self {
        Self(Node { line, content: Content::Scalar(text.to_owned()) })
    }
}

fn child<'n, 'a>(node: &'n mut Node<'a>, key: &str, line: Line<'a>) -> &'n mut Node<'a> {
    match node.content {
        Content::Map(ref mut entries) => {
            let index = entries.iter().position(|(own, _)| own == key).unwrap_or(entries.len());
            if index == entries.len() {
                entries.push((key.to_owned(), Draft::new(line).0));
            }
            &mut entries[index].1
        }
        _ => node,
    }
}
