//! `nft list ruleset`, and listings of single tables, chains and sets.

mod expression;
pub mod json;
mod statement;
#[cfg(test)]
mod tests;
mod tokens;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::{cut, map_opt, opt, value};
use nom::multi::{many0, many0_count, separated_list1};
use nom::sequence::{delimited, preceded};

use super::draft::{TableDraft, add_table, shared_rule};
use super::words::{first_word, unquoted};
use super::{found_nothing, is_ellipsis, is_piped};
use crate::facts::Completeness;
use crate::facts::kinds::firewall::FirewallTable;
use crate::facts::ruleset::{
    Backend, BaseChain, ChainType, Family, Hook, Pool, Set, Syntax, Table,
};
use crate::parse::grammar::{Grammar, Parsed};
use crate::parse::respelled::asks_for_json;
use crate::parse::{Format, Line, Sink, Unparsable};
use expression::{elements, of_type, verdict};
use tokens::{any_but, keyword, word};

pub const FORMAT: Format = Format {
    name: "nft list ruleset",
    printed_by: |command| {
        command.program == "nft" && command.has("list") && !asks_for_json(command)
    },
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
    let named = (map_opt(word, Family::named), word.map(unquoted));
    delimited(tag("table "), named, keyword("{")).read(text)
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
        add_table(draft.take_table(), draft.line, sink);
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
        let (kind, tail) = first_word(text);
        if nesting(text) <= 0 {
            dormant |= kind == "flags" && tail.contains("dormant");
            whole &= !is_ellipsis(text);
            continue;
        }
        let name = unquoted(first_word(tail).0);
        let (body, closed) = take_block(rest);
        match kind {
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
    let chain_type = word.map(|name| match name {
        "nat" => ChainType::Nat,
        "route" => ChainType::Route,
        _ => ChainType::Filter,
    });
    let after = |name: &'static [&str; 1]| (many0_count(any_but(name)), word);
    let (chain_type, hook, priority, policy) = (
        preceded(keyword("type"), chain_type),
        preceded(keyword("hook"), map_opt(word, Hook::named)),
        preceded(after(&["priority"]), priority),
        opt(preceded(after(&["policy"]), word)),
    )
        .read(content(&line))?;
    Some(BaseChain {
        name: name.to_owned(),
        hook,
        priority,
        chain_type,
        drops: Some(policy == Some("drop")),
        policy_packets: None,
        span: sink.span(line),
    })
}

fn priority(input: &str) -> Parsed<'_, i32> {
    let start = map_opt(word, |name| match name {
        "raw" => Some(-300),
        "mangle" => Some(-150),
        "dstnat" => Some(-100),
        "filter" => Some(0),
        "security" => Some(50),
        "srcnat" | "out" => Some(100),
        number => number.parse::<i32>().ok(),
    });
    let sign = alt((value(1, keyword("+")), value(-1, keyword("-"))));
    (start, opt((sign, cut(word.map_res(str::parse::<i32>)))))
        .map(|(start, offset)| {
            offset.map_or(start, |(sign, by)| start.saturating_add(by.saturating_mul(sign)))
        })
        .parse(input)
}

fn read_set(body: &[Line], is_cut: bool) -> Set {
    let text = body.iter().map(content).collect::<Vec<_>>().join("\n");
    let mut set = set_body.read(&text).unwrap_or_default();
    set.open |= is_cut || body.iter().any(|line| is_ellipsis(line.text));
    set
}

/// `type ipv4_addr . inet_service`, other settings, and `elements = { … }`.
fn set_body(input: &str) -> Parsed<'_, Set> {
    let types = preceded(keyword("type"), separated_list1(keyword("."), word.map(of_type)));
    let (input, (types, settings)) = (opt(types), many0(any_but(&["elements"]))).parse(input)?;
    let listed = |input| elements(input, types.as_deref().unwrap_or_default(), verdict);
    let (input, set) = opt(preceded((word, keyword("=")), listed)).parse(input)?;
    let set = set.unwrap_or_default();
    Ok((input, Set { open: set.open || settings.contains(&"dynamic"), ..set }))
}
