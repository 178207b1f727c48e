//! A GitHub thread: an `issues` or `issue_comment` event, or the output of `gh issue view --json`.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::witnesses::Witnesses;
use super::{Place, Row, rows_of};
use crate::locate::text;
use crate::parse::{Line, Origin, Scanner};

/// Marks the comments that netopsy writes, which must not come back as evidence.
const OWN_MARK: &str = "<!-- netopsy -->";
/// GitHub delivers no larger event.
const LARGEST_THREAD: usize = 25 << 20;

/// A title, a report or a comment.
pub struct Post {
    /// The line of the JSON on which it stands.
    number: u32,
    text: String,
}

impl Post {
    pub(super) fn rows(&self, origin: &Origin, scanner: &Scanner) -> Vec<Row<'_>> {
        let number = self.number;
        let lines: Vec<Line> = self.text.lines().map(|text| Line { number, text }).collect();
        let mut rows = rows_of(lines, origin, scanner);
        rows.push(Row::new(number, "", Place::FenceEnd));
        rows
    }
}

pub struct Thread {
    /// Those that count as evidence, in order.
    pub posts: Vec<Post>,
    /// Whether a bystander's comment may be among them, because the reporter is not named.
    pub may_hold_bystanders: bool,
}

/// `None` if the text is no such file.
pub fn read(json: &str) -> Option<Thread> {
    if !json.trim_start().starts_with('{')
        || json.len() > LARGEST_THREAD
        || !(json.contains("\"body\"") && json.contains("\"title\"")
            || json.contains("\"comments\""))
    {
        return None;
    }
    let root: Value = serde_json::from_str(json).ok()?;
    let issue = root.get("issue").unwrap_or(&root);
    let listed = issue["comments"].as_array();
    if listed.is_none() && !(issue["title"].is_string() && issue.get("body").is_some()) {
        return None;
    }
    let of_event = root.get("comment").filter(|_| root["action"] != "deleted");
    let comments = listed.into_iter().flatten().chain(of_event);
    let witnesses = Witnesses::of(issue);
    let may_hold_bystanders = comments.clone().any(|comment| witnesses.cannot_tell(comment));
    let opening = [(&issue["title"], true), (&issue["body"], true)];
    let texts = opening.into_iter().chain(comments.map(|own| (&own["body"], witnesses.wrote(own))));

    let mut places = string_lines(json);
    let mut said = HashSet::default();
    let mut posts = Vec::new();
    for (raw, counts) in texts.filter_map(|(text, counts)| Some((text.as_str()?, counts))) {
        let number = places.get_mut(raw).and_then(VecDeque::pop_front).unwrap_or(1);
        let decoded = text::decode(raw.as_bytes());
        let lines: Vec<&str> = text::lines(&decoded).iter().map(|line| line.text).collect();
        if counts && !lines.iter().any(|line| !is_quoted(line) && line.contains(OWN_MARK)) {
            posts.push(Post { number, text: news(&lines, &said) });
        }
        said.extend(lines.iter().map(|line| unquoted(line).to_owned()));
    }
    Some(Thread { posts, may_hold_bystanders })
}

/// A post without its quotations of netopsy or of earlier posts, which would pass for later evidence.
fn news(lines: &[&str], said: &HashSet<String>) -> String {
    let is_repeat = |block: &[&str]| {
        let mut words = block.iter().map(|line| unquoted(line));
        block.iter().any(|line| line.contains(OWN_MARK))
            || words.all(|line| line.is_empty() || said.contains(line))
    };
    let blocks = lines.chunk_by(|one, next| is_quoted(one) == is_quoted(next));
    let kept = blocks.filter(|block| !(is_quoted(block[0]) && is_repeat(block)));
    kept.flatten().flat_map(|line| [line, "\n"]).collect()
}

fn is_quoted(line: &str) -> bool {
    line.trim_start().starts_with('>')
}

fn unquoted(line: &str) -> &str {
    line.trim_start_matches(['>', ' ']).trim_end()
}

/// The lines on which each `title` and `body` of valid JSON stands.
fn string_lines(json: &str) -> HashMap<String, VecDeque<u32>> {
    let mut places: HashMap<String, VecDeque<u32>> = HashMap::default();
    let (mut number, mut previous) = (1, "");
    let mut bytes = json.bytes().enumerate();
    while let Some((start, byte)) = bytes.next() {
        number += u32::from(byte == b'\n');
        if byte != b'"' {
            continue;
        }
        let mut escaped = false;
        let closing = bytes.find(|&(_, byte)| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let Some((end, _)) = closing else { break };
        let literal = &json[start..=end];
        if matches!(previous, "\"title\"" | "\"body\"")
            && let Ok(text) = serde_json::from_str(literal)
        {
            places.entry(text).or_default().push_back(number);
        }
        previous = literal;
    }
    places
}
