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

/// A rule as a listing's parser holds it. It need not be parsed if another node has shown its chain.
pub trait RuleDraft {
    /// Adds what tells it from every other rule.
    fn identify(&self, identity: &mut Vec<u8>);

    fn parsed(&self) -> Arc<Rule>;
}

/// A chain holds its rules, so their addresses are theirs for as long as it can be found.
impl RuleDraft for Arc<Rule> {
    fn identify(&self, identity: &mut Vec<u8>) {
        identity.extend(Self::as_ptr(self).addr().to_le_bytes());
    }

    fn parsed(&self) -> Self {
        self.clone()
    }
}

pub struct ChainDraft<'a, R> {
    pub name: &'a str,
    /// The line that declares it, or else its first rule.
    pub line: Line<'a>,
    /// With their line numbers.
    pub rules: SmallVec<[(u32, R); 2]>,
    pub whole: bool,
}

pub struct TableDraft<'a, R = Arc<Rule>> {
    pub line: Line<'a>,
    pub table: Table,
    pub chains: Vec<ChainDraft<'a, R>>,
    positions: HashMap<&'a str, usize>,
    latest: usize,
}

impl<'a, R: RuleDraft> TableDraft<'a, R> {
    pub fn new(line: Line<'a>, table: Table) -> Self {
        Self { line, table, chains: Vec::new(), positions: HashMap::default(), latest: 0 }
    }

    /// The chain of this name. A new one is not whole until its caller says so.
    pub fn chain(&mut self, name: &'a str, line: Line<'a>) -> &mut ChainDraft<'a, R> {
        // Rules come chain by chain, in the order in which those were declared.
        let mut near = (self.latest..self.chains.len()).take(2);
        self.latest = (near.find(|place| self.chains[*place].name == name))
            .unwrap_or_else(|| *self.positions.entry(name).or_insert(self.chains.len()));
        if self.latest == self.chains.len() {
            self.chains.push(ChainDraft { name, line, rules: SmallVec::new(), whole: false });
        }
        &mut self.chains[self.latest]
    }

    /// Notes that lines may be missing anywhere in the table.
    pub fn doubt_everything(&mut self) {
        self.table.whole = false;
        self.chains.iter_mut().for_each(|chain| chain.whole = false);
    }

    /// The table with its chains.
    pub fn take_table(&mut self) -> Table {
        // Drafts are large, so their places are sorted.
        let mut order: Vec<_> = self.chains.iter().map(|chain| chain.name).zip(0..).collect();
        order.sort();
        let (mut table, mut identity) = (std::mem::take(&mut self.table), Vec::new());
        table.whole &= self.chains.iter().all(|chain| chain.whole);
        table.chains =
            order.iter().map(|(_, place)| self.chains[*place].shared(&mut identity)).collect();
        table
    }
}

impl<R: RuleDraft> ChainDraft<'_, R> {
    fn shared(&self, identity: &mut Vec<u8>) -> Chain {
        let first_line = self.rules.first().map_or(self.line.number, |(line, _)| *line);
        let rules =
            || self.rules.iter().map(|(line, rule)| (line.saturating_sub(first_line), rule));
        self.name.as_bytes().clone_into(identity);
        for (offset, rule) in rules() {
            identity.push(b'\n');
            identity.extend(offset.to_le_bytes());
            rule.identify(identity);
        }
        let parsed = rules().map(|(offset, rule)| (offset, rule.parsed()));
        let make = || ChainBody { name: self.name.into(), rules: parsed.collect() };
        Chain { body: CHAINS.made_from(identity, make), first_line, whole: self.whole }
    }
}

/// `line` opens the table.
pub fn add_table(mut table: Table, line: Line, sink: &mut Sink) {
    table.path = sink.span(line).path;
    let fact = FirewallTable {
        name: table.name.clone(),
        family: table.family.name(),
        tool: if table.syntax == Syntax::Nft { "nft" } else { table.family.iptables() },
        backend: table.backend.map(|backend| backend.name()),
        whole: table.whole,
        rules: table.rule_count() as u64,
        contents: Opaque(Arc::new(table)),
    };
    sink.add(line, fact);
    // Comments and log prefixes quote messages without anything having failed.
    sink.scan_nothing_else();
}
