//! Collects one table's chains and rules, sharing them with the other nodes that have them.

use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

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
    /// In place of `rules`, where each can be parsed from its line alone.
    pub unparsed: SmallVec<[Line<'a>; 2]>,
    body: Option<(Arc<ChainBody>, u32)>,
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
            let (rules, unparsed, body) = Default::default();
            self.chains.push(ChainDraft { name, line, rules, unparsed, body, whole: false });
        }
        &mut self.chains[position]
    }

    /// Parses the chains that no other node has shown with the same text.
    pub fn parse_chains(&mut self, parse: impl Fn(&str) -> Arc<Rule>) {
        let mut text = Vec::new();
        for ChainDraft { name, line, unparsed, body, .. } in &mut self.chains {
            let first_line = unparsed.first().unwrap_or(line).number;
            let offset = |line: &Line| line.number.saturating_sub(first_line);
            name.as_bytes().clone_into(&mut text);
            for line in &*unparsed {
                text.push(b'\n');
                text.extend(offset(line).to_le_bytes());
                text.extend(line.text.as_bytes());
            }
            let rules = unparsed.iter().map(|line| (offset(line), parse(line.text)));
            let make = || ChainBody { name: (*name).into(), rules: rules.collect() };
            *body = Some((CHAINS.made_from(&text, make), first_line));
        }
    }

    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        let lists = self.chains.iter().map(|chain| match &chain.body {
            Some((body, _)) => &*body.rules,
            None => &chain.rules,
        });
        lists.flatten().map(|(_, rule)| rule.as_ref())
    }

    /// Notes that lines may be missing anywhere in the table.
    pub fn doubt_everything(&mut self) {
        self.table.whole = false;
        self.chains.iter_mut().for_each(|chain| chain.whole = false);
    }

    pub fn finish(mut self, sink: &mut Sink) {
        // Drafts are large, so their places are sorted.
        let mut order: Vec<_> = self.chains.iter().map(|chain| chain.name).zip(0..).collect();
        order.sort();
        let mut table = self.table;
        table.whole &= self.chains.iter().all(|chain| chain.whole);
        table.chains =
            order.iter().map(|(_, place)| share_chain(&mut self.chains[*place])).collect();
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

fn share_chain(draft: &mut ChainDraft) -> Chain {
    if let Some((body, first_line)) = draft.body.take() {
        return Chain { body, first_line, whole: draft.whole };
    }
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
