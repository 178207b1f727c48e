//! `iptables -L`, with or without `-n`, `-v`, `-x` and `--line-numbers`.

use super::columns::Row;
use super::{Context, Draft, is_legacy_warning, refuses};
use crate::facts::ruleset::Syntax;
use crate::parse::firewall::draft::shared_rule;
use crate::parse::firewall::words::first_word;
use crate::parse::firewall::{found_nothing, is_ellipsis, run_length, values};
use crate::parse::{Line, Sink, Unparsable};

struct Heading<'a> {
    chain: &'a str,
    /// `None` for a user chain.
    drops: Option<bool>,
    packets: Option<u64>,
}

/// `Chain INPUT (policy DROP 3 packets, 180 bytes)` or `Chain web (1 references)`.
fn heading(text: &str) -> Option<Heading<'_>> {
    let (chain, rest) = first_word(text.strip_prefix("Chain ")?);
    let mut words = rest.strip_prefix('(')?.split([' ', ')', '*']).filter(|word| !word.is_empty());
    let drops = match (words.next()?, words.next()?) {
        ("policy", "ACCEPT") => Some(false),
        ("policy", "DROP") => Some(true),
        (_, "references") => None,
        _ => return None,
    };
    Some(Heading { chain, drops, packets: words.next().and_then(values::counter) })
}

fn is_column_titles(text: &str) -> bool {
    matches!(first_word(text).0, "num" | "pkts" | "target") && text.contains(" prot")
}

pub fn claims(lines: &[Line]) -> usize {
    let Some(first) = lines.first().map(|line| line.text.trim()) else {
        return 0;
    };
    let opens = heading(first).is_some()
        || is_column_titles(first)
        || (first.contains(" -- ") && Row::read(first).is_some())
        || (is_legacy_warning(first) && lines.get(1).is_some_and(|l| heading(l.text).is_some()));
    let belongs = |text: &str| {
        heading(text).is_some()
            || is_column_titles(text)
            || is_legacy_warning(text)
            || Row::read(text).is_some()
    };
    if opens { run_length(lines, belongs) } else { 0 }
}

pub fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let context = Context::read(lines, sink);
    let mut asked = context.table;
    let mut open: Option<Draft<_>> = None;
    let mut chain = "";
    for &line in lines {
        let text = line.text.trim();
        let new = || Draft::new(line, Syntax::Verbose, &context);
        if let Some(heading) = heading(text) {
            if let Some(ended) = open.take_if(|draft| draft.is_ended_by(heading.chain)) {
                ended.finish(&context, asked.take(), sink);
            }
            let draft = open.get_or_insert_with(new);
            chain = heading.chain;
            draft.contents.chain(chain, line).whole = true;
            draft.policies.extend(heading.drops.map(|drops| (chain, drops, heading.packets)));
        } else if let Some(row) = Row::read(text) {
            let draft = open.get_or_insert_with(new);
            let syntax = if row.is_verbose() { Syntax::Verbose } else { Syntax::Brief };
            draft.contents.table.syntax = draft.contents.table.syntax.min(syntax);
            let counted = refuses(row.target);
            let cited = if counted { text } else { row.after_counters };
            let rule = shared_rule(syntax, cited, || row.rule(counted));
            // After grep, the heading above a row need not be that of its chain.
            let chain = if context.piped && !has_titles(lines) { "" } else { chain };
            draft.contents.chain(chain, line).rules.push((line.number, rule));
        } else if let Some(draft) = &mut open
            && (is_ellipsis(text) || is_damaged_row(text))
        {
            draft.contents.chain(chain, line).whole = false;
        }
    }
    let Some(mut draft) = open else {
        return found_nothing(lines, sink);
    };
    if context.cut {
        draft.contents.chain(chain, draft.contents.line).whole = false;
    }
    draft.finish(&context, asked, sink);
    Ok(())
}

/// Whether the listing opens as an unfiltered one does, as after `head` or `grep -A`.
fn has_titles(lines: &[Line]) -> bool {
    lines.iter().take(3).any(|line| is_column_titles(line.text.trim()))
}

/// What is left of a row that was wrapped or cut.
fn is_damaged_row(text: &str) -> bool {
    const SIGNS: [&str; 9] =
        [" -- ", "anywhere", "0.0.0.0/0", "::/0", "dpt:", "dports", "*/", "state ", "reject-with"];
    SIGNS.iter().any(|sign| text.contains(sign))
}
