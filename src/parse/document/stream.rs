//! Documents and the items of lists, one at a time and whatever their damage.

use super::outline::{self, is_block_header, split_key};
use super::{Content, Node, Piece, Place, indentation, is_omission, json, printed, yaml};
use crate::parse::{Line, Unparsable};

/// Fails only on text that is nested too deep, after visiting all that came before.
pub fn stream<'a>(lines: &[Line<'a>], mut visit: impl FnMut(Piece<'a>)) -> Result<(), Unparsable> {
    if json::opens(lines) {
        return json::Reader::new(lines).stream(&mut visit);
    }
    let written = lines.iter().find(|line| is_written(line));
    let margin = written.map_or(0, |line| indentation(line.text));
    let is_separator = |line: &Line| line.text.trim() == "---" && indentation(line.text) <= margin;
    lines.split(is_separator).try_for_each(|document| stream_yaml(document, &mut visit))
}

/// Whatever can be read of pasted YAML or JSON: a fragment, a text that is cut off, has lost its
/// indentation, has `...` for omitted parts or runs into prose. [`Node::find`] suits the result.
pub fn salvage<'a>(lines: &[Line<'a>]) -> Result<Vec<Node<'a>>, Unparsable> {
    let (mut documents, mut items) = (Vec::new(), Vec::new());
    stream(lines, |Piece { mut node, place, .. }| {
        if let Place::Item(_) = place {
            return items.push(node);
        }
        let list = match &mut node.content {
            Content::Map(entries) => entries
                .iter_mut()
                .find(|(key, _)| key.eq_ignore_ascii_case("items"))
                .map(|(_, list)| &mut list.content),
            list => Some(list),
        };
        if let Some(list) = list.filter(|_| !items.is_empty()) {
            *list = Content::List(std::mem::take(&mut items));
        }
        documents.push(node);
    })?;
    Ok(documents)
}

fn stream_yaml<'a>(
    lines: &[Line<'a>],
    visit: &mut impl FnMut(Piece<'a>),
) -> Result<(), Unparsable> {
    let (start, items) = item_lines(lines);
    let outer = [&lines[..start], &lines[start + items.len()..]].concat();
    let (document, mut all_intact) = read(&outer)?;
    let kind = document.as_ref().and_then(|node| node.text_at("kind")).map(str::to_owned);
    let column = items.first().map_or(0, |line| indentation(line.text));
    for item in items.chunk_by(|_, next| !is_dash_at(next, column)) {
        let (list, intact) = read(item)?;
        all_intact &= intact;
        if let Some(Node { content: Content::List(nodes), .. }) = list {
            for node in nodes {
                visit(Piece { node, place: Place::Item(kind.clone()), intact });
            }
        }
    }
    let bare_list = items.first().map(|&line| Node { line, content: Content::List(Vec::new()) });
    if let Some(node) = document.or(bare_list) {
        visit(Piece { node, place: Place::Document, intact: all_intact });
    }
    Ok(())
}

/// The lines of a document's list, and where they start.
fn item_lines<'l, 'a>(lines: &'l [Line<'a>]) -> (usize, &'l [Line<'a>]) {
    let none = (0, &lines[..0]);
    let Some(first) = lines.iter().position(is_written) else { return none };
    let margin = indentation(lines[first].text);
    let is_bare = is_dash_at(&lines[first], margin);
    let is_key =
        |line: &Line| line.text.get(margin..).is_some_and(|text| text.trim_end() == "items:");
    let start =
        if is_bare { Some(first) } else { lines.iter().position(is_key).map(|key| key + 1) };
    let Some(start) = start.filter(|&start| start < lines.len()) else { return none };
    let column = indentation(lines[start].text);
    let is_inside = |line: &&Line| {
        indentation(line.text) > column || is_dash_at(line, column) || !is_written(line)
    };
    let end = start + lines[start..].iter().take_while(is_inside).count();
    let is_list = is_dash_at(&lines[start], column) && (!is_bare || end == lines.len());
    if is_list { (start, &lines[start..end]) } else { none }
}

fn is_written(line: &Line) -> bool {
    let text = line.text.trim_start();
    !(text.is_empty() || text.starts_with('#') || is_omission(text))
}

fn is_dash_at(line: &Line, column: usize) -> bool {
    let text = line.text.get(column..).unwrap_or_default();
    (text == "-" || text.starts_with("- ")) && indentation(line.text) == column
}

fn read<'a>(lines: &[Line<'a>]) -> Result<(Option<Node<'a>>, bool), Unparsable> {
    let seems_whole = !lines.iter().any(|line| is_omission(line.text)) && !has_flat_block(lines);
    if seems_whole && let Some(document) = printed::document(lines) {
        return Ok((Some(document), true));
    }
    if seems_whole
        && let Ok(mut documents) = yaml::documents(lines)
        && documents.len() <= 1
        && documents.iter().all(|node| node.text().is_none())
    {
        return Ok((documents.pop(), true));
    }
    Ok((outline::read(lines)?, !lines.iter().any(is_written)))
}

/// A block scalar that lost its indentation may still be valid: an empty one, and more keys.
fn has_flat_block(lines: &[Line]) -> bool {
    lines.windows(2).any(|pair| {
        split_key(pair[0].text).is_some_and(|(_, value)| is_block_header(value))
            && split_key(pair[1].text).is_some()
    })
}
