//! iptables and ip6tables, of either backend.

mod columns;
mod listing;
mod options;
mod save;
mod targets;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use memchr::memmem::Finder;
pub use targets::action as target_action;

use super::draft::{RuleDraft, TableDraft, add_table};
use super::{found_nothing, is_piped};
use crate::facts::kinds::firewall::FirewallTool;
use crate::facts::ruleset::{
    Action, Backend, BaseChain, ChainType, Family, Hook, Rule, Syntax, Table,
};
use crate::facts::{Completeness, Version};
use crate::parse::{Command, Format, Line, Sink, Unparsable};

pub const SAVE: Format = Format {
    name: "iptables-save",
    printed_by: |command| {
        is_iptables(command) && (command.program.ends_with("-save") || lists_rules(command))
    },
    claims: save::claims,
    parse: save::parse,
};

pub const LISTING: Format = Format {
    name: "iptables -L",
    printed_by: |command| is_iptables(command) && (has_flag(command, 'L') || command.has("--list")),
    claims: listing::claims,
    parse: listing::parse,
};

pub const VERSION: Format = Format {
    name: "iptables -V",
    printed_by: |command| is_iptables(command) && (command.has("-V") || command.has("--version")),
    claims: |lines| lines.first().and_then(|line| backend_of_version(line.text)).map_or(0, |_| 1),
    parse: parse_version,
};

const TABLES: [&str; 5] = ["filter", "nat", "mangle", "raw", "security"];

fn is_iptables(command: &Command) -> bool {
    command.program.starts_with("iptables") || command.program.starts_with("ip6tables")
}

fn has_flag(command: &Command, flag: char) -> bool {
    let is_short = |word: &&String| word.starts_with('-') && !word.starts_with("--");
    command.arguments.iter().filter(is_short).any(|word| word.contains(flag))
}

fn lists_rules(command: &Command) -> bool {
    has_flag(command, 'S') || command.has("--list-rules")
}

/// From `iptables v1.8.7 (nf_tables)`. Only the legacy programs leave the backend unnamed.
fn backend_of_version(text: &str) -> Option<Backend> {
    let text = text.trim();
    let rest = text.strip_prefix("iptables v").or_else(|| text.strip_prefix("ip6tables v"))?;
    let (version, backend) = rest.split_once(' ').unwrap_or((rest, "(legacy)"));
    Version::parse(version)?;
    match backend {
        "(nf_tables)" => Some(Backend::Nft),
        "(legacy)" => Some(Backend::Legacy),
        _ => None,
    }
}

fn parse_version(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let found = lines.iter().find_map(|line| Some((*line, backend_of_version(line.text)?)));
    let Some((line, backend)) = found else {
        return found_nothing(lines, sink);
    };
    sink.add(line, FirewallTool { backend: backend.name(), legacy_tables_present: false });
    Ok(())
}

fn is_legacy_warning(text: &str) -> bool {
    text.starts_with("# Warning: ip") && text.contains("-legacy tables present")
}

/// What the command and the tool's warnings say about all tables of one listing.
struct Context {
    family: Option<Family>,
    backend: Option<Backend>,
    table: Option<&'static str>,
    piped: bool,
    cut: bool,
}

impl Context {
    fn read(lines: &[Line], sink: &mut Sink) -> Self {
        let command = sink.command().filter(|command| is_iptables(command));
        let program = command.map_or("", |command| &command.program);
        let mut backend = [("-legacy", Backend::Legacy), ("-nft", Backend::Nft)]
            .into_iter()
            .find_map(|(word, backend)| program.contains(word).then_some(backend));
        let mut ends = lines.iter().take(3).chain(lines.iter().rev().take(3));
        if let Some(line) = ends.find(|line| is_legacy_warning(line.text.trim())) {
            backend = Some(Backend::Nft);
            sink.add(*line, FirewallTool { backend: "nft", legacy_tables_present: true });
        }
        let named = |command: &Command| {
            let is_named = |table: &&str| command.has(table) || command.has(&format!("-t{table}"));
            let flag = command.value_of(&["--table"]);
            TABLES.into_iter().find(|table| is_named(table) || flag == Some(table))
        };
        let default = (!program.ends_with("-save")).then_some("filter");
        Self {
            family: command.map(|_| if program.contains('6') { Family::Ip6 } else { Family::Ip }),
            backend,
            table: command.and_then(|command| named(command).or(default)),
            piped: is_piped(sink),
            cut: sink.completeness() == Completeness::Truncated,
        }
    }
}

/// A table being read, with the policies seen so far.
struct Draft<'a, R> {
    contents: TableDraft<'a, R>,
    /// Each built-in chain, whether it drops, and its counter.
    policies: Vec<(&'a str, bool, Option<u64>)>,
    family: Option<Family>,
}

impl<'a, R: RuleDraft> Draft<'a, R> {
    fn new(line: Line<'a>, syntax: Syntax, context: &Context) -> Self {
        let table = Table { syntax, backend: context.backend, whole: true, ..Table::default() };
        Self {
            contents: TableDraft::new(line, table),
            policies: Vec::new(),
            family: context.family,
        }
    }

    /// Whether a built-in chain here can only be the start of another table's listing.
    fn is_ended_by(&self, chain: &str) -> bool {
        let Some(hook) = built_in(chain) else {
            return false;
        };
        self.policies.last().is_some_and(|(last, ..)| built_in(last) >= Some(hook))
    }

    fn finish(mut self, context: &Context, asked: Option<&'static str>, sink: &mut Sink) {
        if context.piped {
            self.contents.doubt_everything();
        }
        let mut table = self.contents.take_table();
        if table.name.is_empty() {
            table.name = guess_name(&table, asked).to_owned();
        }
        table.family = self.family.unwrap_or_else(|| guess_family(&table));
        for chain in &self.contents.chains {
            let Some(hook) = built_in(chain.name) else { continue };
            let policy = self.policies.iter().find(|(name, ..)| *name == chain.name);
            table.base_chains.push(BaseChain {
                name: chain.name.to_owned(),
                hook,
                priority: hook.iptables_priority(&table.name),
                chain_type: match table.name.as_str() {
                    "nat" => ChainType::Nat,
                    "mangle" => ChainType::Route,
                    _ => ChainType::Filter,
                },
                drops: policy.map(|(_, drops, _)| *drops),
                policy_packets: policy.and_then(|(.., packets)| *packets),
                span: sink.span(chain.line),
            });
        }
        let shown = |hook: &Hook| table.base_chains.iter().any(|base| base.hook == *hook);
        // Old kernels have no INPUT chain in nat.
        let optional = |hook: &Hook| table.name == "nat" && *hook == Hook::Input;
        table.whole &= Hook::of_iptables(&table.name).iter().all(|h| shown(h) || optional(h));
        add_table(table, self.contents.line, sink);
    }
}

fn rules(table: &Table) -> impl Iterator<Item = &Rule> {
    table.chains.iter().flat_map(|chain| chain.rules()).map(|(_, rule)| rule)
}

/// The table that the chains and targets give away, or else the one that was asked for.
fn guess_name(table: &Table, asked: Option<&'static str>) -> &'static str {
    let has = |name| table.chain(name).is_some();
    let fits = |name: &&str| {
        let mut hooks = table.chains.iter().filter_map(|chain| built_in(&chain.body().name));
        hooks.all(|hook| Hook::of_iptables(name).contains(&hook))
    };
    if let Some(name) = asked.filter(fits) {
        return name;
    }
    let translates = rules(table).any(|rule| {
        matches!(
            rule.action(),
            Some(Action::Dnat(_) | Action::Snat(_) | Action::Masquerade | Action::Redirect(_))
        )
    });
    match (has("PREROUTING"), has("FORWARD"), has("POSTROUTING")) {
        (true, true, _) | (_, true, true) => "mangle",
        (true, false, false) if has("OUTPUT") && !has("INPUT") && !translates => "raw",
        (true, ..) | (.., true) => "nat",
        _ if translates => "nat",
        _ => "filter",
    }
}

fn guess_family(table: &Table) -> Family {
    let shows_v6 = |text: &str| text.contains("::") || text.contains("icmp6-");
    let is_v6 = rules(table).any(|rule| rule.comment.is_none() && shows_v6(&rule.text));
    if is_v6 { Family::Ip6 } else { Family::Ip }
}

fn built_in(chain: &str) -> Option<Hook> {
    matches!(chain, "PREROUTING" | "INPUT" | "FORWARD" | "OUTPUT" | "POSTROUTING")
        .then(|| Hook::named(chain))?
}

/// Whether a rule's counter is worth the memory of a copy for each node.
fn refuses(text: &str) -> bool {
    static VERDICTS: LazyLock<[Finder; 2]> = LazyLock::new(|| ["DROP", "REJECT"].map(Finder::new));
    VERDICTS.iter().any(|verdict| verdict.find(text.as_bytes()).is_some())
}
