//! `bird.cfg`: who a node says it is, and whom it peers with.

use foldhash::HashMap;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_until, take_while, take_while1};
use nom::combinator::{not, recognize, rest};
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};

use super::directives::{Config, Dialect};
use super::text::{extent, first};
use crate::facts::Address;
use crate::facts::kinds::bgp::{BgpNeighbour, BgpSpeaker};
use crate::parse::document::is_omission;
use crate::parse::grammar::{Parsed, quoted};
use crate::parse::{Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "bird.cfg",
    printed_by: |command| {
        matches!(command.file_name(), Some("bird.cfg" | "bird6.cfg" | "bird.conf" | "bird6.conf"))
    },
    claims,
    parse,
};

fn claims(lines: &[Line]) -> usize {
    let top = first(lines);
    let opens = (top.starts_with("router id ") && top.contains(';'))
        || ((top.starts_with("protocol bgp ") || top.starts_with("template bgp "))
            && top.contains('{'));
    if !opens {
        return 0;
    }
    extent(lines, |text| {
        let code = text.split('#').next().unwrap_or_default().trim();
        code.ends_with([';', '{', '}']) || code.is_empty() || is_omission(text)
    })
}

const DIALECT: Dialect = Dialect {
    word,
    gap,
    is_outermost: |words| matches!(words, ["protocol" | "template" | "listen", "bgp", ..]),
};

/// A line's end stands in for a semicolon that was lost.
fn word(input: &str) -> Parsed<'_, &str> {
    let blanks = take_while(|c: char| c.is_whitespace() && c != '\n');
    let bare = take_till1(|c: char| c.is_whitespace() || ";{}#".contains(c));
    preceded((blanks, not(tag("/*"))), alt((quoted, bare))).parse(input)
}

fn gap(input: &str) -> Parsed<'_, &str> {
    let comment = alt((
        preceded(tag("#"), take_till(|c| c == '\n')),
        preceded(tag("/*"), alt((terminated(take_until("*/"), tag("*/")), rest))),
    ));
    let blanks = take_while1(|c: char| c.is_whitespace() || c == ';');
    recognize(many0_count(alt((blanks, comment)))).parse(input)
}

/// A `protocol bgp` or `template bgp` block.
struct Block<'a> {
    is_template: bool,
    line: Line<'a>,
    neighbour: BgpNeighbour,
    fields: Vec<(&'static str, Line<'a>)>,
}

impl<'a> Block<'a> {
    fn set(&mut self, words: &[&str], line: Line<'a>) {
        let as_number = || words.iter().skip_while(|word| **word != "as").nth(1)?.parse().ok();
        let neighbour = &mut self.neighbour;
        match words {
            ["neighbor", rest @ ..] => {
                neighbour.ip = rest.first().and_then(|word| Address::parse(word)).or(neighbour.ip);
                neighbour.peer_as = as_number().or(neighbour.peer_as);
                self.line = line;
            }
            ["local", rest @ ..] => {
                neighbour.source =
                    rest.first().and_then(|word| Address::parse(word)).or(neighbour.source);
                neighbour.local_as = as_number().or(neighbour.local_as);
                self.cite("local_as", line);
            }
            ["source", "address", address] => {
                neighbour.source = Address::parse(address);
                self.cite("source", line);
            }
            ["password", ..] => neighbour.password = Some(true),
            ["multihop", ..] => neighbour.multihop = Some(true),
            ["passive", rest @ ..] => neighbour.passive = Some(!matches!(rest, ["off" | "no"])),
            _ => {}
        }
    }

    fn cite(&mut self, field: &'static str, line: Line<'a>) {
        self.fields.retain(|(own, _)| *own != field);
        self.fields.push((field, line));
    }
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    sink.scan_nothing_else();
    let mut speaker = BgpSpeaker { origin: "bird", ..BgpSpeaker::default() };
    let mut speaker_fields = Vec::new();
    let mut blocks: Vec<Block> = Vec::new();
    let mut templates = HashMap::<&str, usize>::default();
    let config = Config::new(lines, DIALECT);
    for directive in config.directives() {
        let line = directive.line;
        match directive.words[..] {
            ["router", "id", id] => {
                speaker.router_id = Address::parse(id);
                speaker_fields.push(("router_id", line));
            }
            ["listen", "bgp", .., "port", port] => {
                speaker.listen_port = port.parse().ok();
                speaker_fields.push(("listen_port", line));
            }
            [keyword @ ("protocol" | "template"), "bgp", ref rest @ ..] => {
                let template = rest.last().filter(|_| rest.contains(&"from"));
                let inherited = template.and_then(|name| blocks.get(*templates.get(name)?));
                // Without its template, what a block does not say is unknown.
                let unset = template.is_none().then_some(false);
                let neighbour = BgpNeighbour {
                    origin: "bird",
                    password: unset,
                    multihop: unset,
                    passive: unset,
                    ..BgpNeighbour::default()
                };
                let (neighbour, fields) = inherited.map_or((neighbour, Vec::new()), |own| {
                    (own.neighbour.clone(), own.fields.clone())
                });
                let mut block =
                    Block { is_template: keyword == "template", line, neighbour, fields };
                let name = rest.first().copied().unwrap_or_default();
                block.neighbour.name = name.to_owned();
                directive
                    .inner()
                    .iter()
                    .for_each(|setting| block.set(&setting.words, setting.line));
                if block.is_template {
                    templates.insert(name, blocks.len());
                }
                blocks.push(block);
            }
            _ => {}
        }
    }
    if let Some(block) = blocks.first() {
        speaker.local_as = block.neighbour.local_as;
        speaker.source = block.neighbour.source;
        speaker_fields.extend(&block.fields);
    }
    if let Some(&(_, line)) = speaker_fields.first() {
        sink.add_with_fields(line, speaker, &speaker_fields).cite_alone();
    }
    for block in blocks.into_iter().filter(|block| !block.is_template) {
        sink.add_with_fields(block.line, block.neighbour, &block.fields).cite_alone();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::read;

    #[test]
    fn strings_comments_and_lost_braces_hide_no_neighbour() {
        let block = |n| {
            format!(
                "protocol bgp p{n} {{ password \"a}}#\"; /* passive;\n*/ neighbor 10.6.1.{n} as 1;\n"
            )
        };
        let found = read::<BgpNeighbour>("cat bird.cfg", &(1..=40).map(block).collect::<String>());
        assert_eq!(
            (found.len(), found[39].ip, found[39].passive),
            (40, Address::parse("10.6.1.40"), Some(false))
        );
    }
}
