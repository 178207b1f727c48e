//! Collects one table's chains and rules, sharing them with the other nodes that have them.

use std::sync::Arc;

use foldhash::HashMap;

use crate::facts::Opaque;
use crate::facts::kinds::firewall::FirewallTable;
use crate::facts::ruleset::{Chain, ChainBody, Pool, Rule, Syntax, Table, hash_of};
use crate::parse::{Line, Sink};

static RULES: Pool<Rule> = Pool::new();
static CHAINS: Pool<ChainBody> = Pool::new();

/// The rule with this text, which is parsed only the first time that any node shows it.
pub fn shared_rule(syntax: Syntax, text: &str, parse: impl FnOnce() -> Rule) -> Arc<Rule> {
    let make = || Rule { text: text.into(), ..parse() };
    RULES.share(hash_of(&(syntax, text)), |rule| *rule.text == *text, make)
}

pub struct ChainDraft<'a> {
    pub name: &'a str,
    /// The line that declares it, or else its first rule.
    pub line: Line<'a>,
    pub rules: Vec<(u32, Arc<Rule>)>,
    pub whole: bool,
}

pub struct TableDraft<'a> {
    pub line: Line<'a>,
    pub table: Table,
    pub chains: Vec<ChainDraft<'a>>,
    positions: HashMap<&'a str, usize>,
}

impl<'a> TableDraft<'a> {
    pub fn new(line: Line<'a>, table: Table) -> Self {
        Self { line, table, chains: Vec::new(), positions: HashMap::default() }
    }

    pub fn has_chain(&self, name: &str) -> bool {
        self.positions.contains_key(name)
    }

    /// The chain of this name. A new one is not whole until its caller says so.
    pub fn chain(&mut self, name: &'a str, line: Line<'a>) -> &mut ChainDraft<'a> {
        let position = *self.positions.entry(name).or_insert(self.chains.len());
        if position == self.chains.len() {
            self.chains.push(ChainDraft { name, line, rules: Vec::new(), whole: false });
        }
        &mut self.chains[position]
    }

    /// Notes that lines may be missing anywhere in the table.
    pub fn doubt_everything(&mut self) {
        self.table.whole = false;
        self.chains.iter_mut().for_each(|chain| chain.whole = false);
    }

    pub fn finish(mut self, sink: &mut Sink) {
        self.chains.sort_unstable_by_key(|chain| chain.name);
        let mut table = self.table;
        table.whole &= self.chains.iter().all(|chain| chain.whole);
        table.chains = self.chains.iter().map(share_chain).collect();
        table.path = sink.span(self.line).path;
        let fact = FirewallTable {
            name: table.name.clone(),
            family: table.family.name(),
            tool: if table.syntax == Syntax::Nft { "nft" } else { table.family.iptables() },
            backend: table.backend.map(|backend| backend.name()),
            whole: table.whole,
            rules: table.rule_count() as u64,
            contents: Opaque(Arc::new(table)),
        };
        sink.add(self.line, fact);
        // Comments and log prefixes quote messages without anything having failed.
        sink.scan_nothing_else();
    }
}

fn share_chain(draft: &ChainDraft) -> Chain {
    let first_line = draft.rules.first().map_or(draft.line.number, |(line, _)| *line);
    let rules = || draft.rules.iter().map(|(line, rule)| (line.saturating_sub(first_line), rule));
    let identity: Vec<_> = rules().map(|(offset, rule)| (offset, Arc::as_ptr(rule))).collect();
    let is_same = |body: &ChainBody| {
        let own = body.rules.iter().map(|(offset, rule)| (*offset, Arc::as_ptr(rule)));
        *body.name == *draft.name && own.eq(identity.iter().copied())
    };
    let make = || ChainBody {
        name: draft.name.into(),
        rules: rules().map(|(offset, rule)| (offset, rule.clone())).collect(),
    };
    let body = CHAINS.share(hash_of(&(draft.name, &identity)), is_same, make);
    Chain { body, first_line, whole: draft.whole }
}
