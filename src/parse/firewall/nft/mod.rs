//! `nft list ruleset`, and listings of single tables, chains and sets.

mod expression;
mod statement;
#[cfg(test)]
mod tests;

use super::draft::{TableDraft, shared_rule};
use super::words::{Words, first_word, split, unquoted};
use super::{found_nothing, is_ellipsis, is_piped};
use crate::facts::Completeness;
use crate::facts::kinds::firewall::FirewallTable;
use crate::facts::ruleset::{
    Backend, BaseChain, ChainType, Family, Hook, Pool, Set, Syntax, Table,
};
use crate::parse::{Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "nft list ruleset",
    printed_by: |command| command.program == "nft" && command.has("list") && !command.has("-j"),
    claims,
    parse,
};

static SETS: Pool<Set> = Pool::new();

/// A line without `# handle 7`.
fn content<'a>(line: &Line<'a>) -> &'a str {
    let text = line.text.trim();
    text.rsplit_once("# handle ").map_or(text, |(before, _)| before.trim_end())
}

fn table_heading(text: &str) -> Option<(Family, &str)> {
    let (family, rest) = first_word(text.strip_prefix("table ")?);
    let (name, rest) = first_word(rest);
    Some((Family::named(family)?, unquoted(name))).filter(|_| rest.starts_with('{'))
}

/// By how much a line deepens the nesting.
fn nesting(text: &str) -> isize {
    let mut quoted = false;
    let step = |byte| {
        quoted ^= byte == b'"';
        isize::from(!quoted && byte == b'{') - isize::from(!quoted && byte == b'}')
    };
    text.bytes().map(step).sum()
}

fn claims(lines: &[Line]) -> usize {
    let (mut depth, mut length) = (0, 0);
    for (index, line) in lines.iter().enumerate() {
        let text = content(line);
        if depth > 0 || table_heading(text).is_some() {
            if text.starts_with("```") || text.starts_with("$ ") {
                break;
            }
            depth += nesting(text);
            length = index + 1;
        } else if !(text.starts_with("# Warning: table ") || (text.is_empty() && length > 0)) {
            break;
        }
    }
    length
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let lists = |what| sink.command().is_none_or(|command| command.has(what));
    let (everything, whole_tables) = (lists("ruleset"), lists("ruleset") || lists("table"));
    let narrowed = sink.command().is_some_and(|command| command.operands().count() > 2);
    let terse = sink.command().is_some_and(|command| command.has("-t") || command.has("--terse"));
    let mut rest = lines;
    let mut tables = 0;
    while let Some(&line) = rest.split_off_first() {
        let Some((family, name)) = table_heading(content(&line)) else { continue };
        let table = Table {
            family,
            name: name.to_owned(),
            backend: Some(Backend::Nft),
            syntax: Syntax::Nft,
            whole: whole_tables,
            ..Table::default()
        };
        let mut draft = TableDraft::new(line, table);
        if !read_table(&mut rest, &mut draft, terse, sink) {
            draft.table.whole = false;
            sink.limit(Completeness::Truncated);
        }
        if is_piped(sink) {
            draft.doubt_everything();
        }
        draft.finish(sink);
        tables += 1;
    }
    if everything && !narrowed {
        sink.covers_within::<FirewallTable>("tool", "nft");
    }
    if tables == 0 { found_nothing(lines, sink) } else { Ok(()) }
}

/// Reads up to the table's closing brace, and says whether it got there with nothing left out.
fn read_table<'a>(
    rest: &mut &[Line<'a>],
    draft: &mut TableDraft<'a>,
    terse: bool,
    sink: &mut Sink,
) -> bool {
    let (mut dormant, mut whole) = (false, true);
    while let Some(&line) = rest.first().filter(|line| table_heading(content(line)).is_none()) {
        rest.split_off_first();
        let text = content(&line);
        if text == "}" {
            draft.table.base_chains.retain(|_| !dormant);
            return whole;
        }
        let (keyword, tail) = first_word(text);
        if nesting(text) <= 0 {
            dormant |= keyword == "flags" && tail.contains("dormant");
            whole &= !is_ellipsis(text);
            continue;
        }
        let name = unquoted(first_word(tail).0);
        let (body, closed) = take_block(rest);
        match keyword {
            "chain" => {
                draft.chain(name, line).whole = closed;
                read_chain(name, body, draft, sink);
            }
            "set" | "map" => {
                let set = read_set(body, terse || !closed);
                draft.table.sets.insert(name.to_owned(), SETS.intern(set));
            }
            _ => {}
        }
    }
    false
}

/// The lines inside a block that has just opened, and whether it closes.
fn take_block<'a, 'b>(rest: &mut &'b [Line<'a>]) -> (&'b [Line<'a>], bool) {
    let lines = *rest;
    let mut depth = 1;
    for (index, line) in lines.iter().enumerate() {
        let text = content(line);
        if table_heading(text).is_some() || (text.starts_with("chain ") && text.ends_with('{')) {
            *rest = &lines[index..];
            return (&lines[..index], false);
        }
        depth += nesting(text);
        if depth <= 0 {
            *rest = &lines[index + 1..];
            return (&lines[..index], true);
        }
    }
    *rest = &[];
    (lines, false)
}

fn read_chain<'a>(
    name: &'a str,
    mut body: &[Line<'a>],
    draft: &mut TableDraft<'a>,
    sink: &mut Sink,
) {
    while let Some(&line) = body.split_off_first() {
        let text = content(&line);
        if text.starts_with("type ") {
            match base_chain(name, line, sink) {
                Some(base) => draft.table.base_chains.push(base),
                None => draft.table.whole = false,
            }
        } else if is_ellipsis(text) {
            draft.chain(name, line).whole = false;
        } else if !(text.is_empty() || text.starts_with("comment ")) {
            // The lines of an anonymous chain or a wrapped set are no rules of this chain.
            if nesting(text) > 0 {
                take_block(&mut body);
            }
            let rule = shared_rule(Syntax::Nft, text, || statement::parse(text));
            draft.chain(name, line).rules.push((line.number, rule));
        }
    }
}

/// `type filter hook input priority filter + 10; policy drop;`
fn base_chain(name: &str, line: Line, sink: &mut Sink) -> Option<BaseChain> {
    let all = split(content(&line), b";");
    let words = Words(&all);
    let priority = &all[all.iter().position(|word| *word == "priority")? + 1..];
    let start: i32 = match *priority.first()? {
        "raw" => -300,
        "mangle" => -150,
        "dstnat" => -100,
        "filter" => 0,
        "security" => 50,
        "srcnat" | "out" => 100,
        number => number.parse().ok()?,
    };
    let offset = match priority {
        [_, sign @ ("+" | "-"), offset, ..] => format!("{sign}{offset}").parse().ok()?,
        _ => 0,
    };
    Some(BaseChain {
        name: name.to_owned(),
        hook: Hook::named(words.value_of(&["hook"])?)?,
        priority: start.saturating_add(offset),
        chain_type: match words.value_of(&["type"])? {
            "nat" => ChainType::Nat,
            "route" => ChainType::Route,
            _ => ChainType::Filter,
        },
        drops: Some(words.value_of(&["policy"]) == Some("drop")),
        policy_packets: None,
        span: sink.span(line),
    })
}

fn read_set(body: &[Line], cut: bool) -> Set {
    let all: Vec<&str> = body.iter().flat_map(|line| split(content(line), b"{},")).collect();
    let start = all.iter().position(|word| *word == "elements").unwrap_or(all.len());
    let (settings, elements) = all.split_at(start);
    let mut words = Words(elements);
    let types: Vec<_> = match settings.iter().position(|word| *word == "type") {
        Some(at) => {
            settings[at + 1..].iter().step_by(2).map(|name| expression::of_type(name)).collect()
        }
        None => Vec::new(),
    };
    let mut set = match words.eat_all(&["elements", "=", "{"]) {
        true => expression::elements(&mut words, &types, statement::verdict),
        false => Set::default(),
    };
    set.open |=
        cut || settings.contains(&"dynamic") || body.iter().any(|line| is_ellipsis(line.text));
    set
}
