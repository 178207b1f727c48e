//! Collects one table's chains and rules, sharing them with the other nodes that have them.

use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::facts::Opaque;
use crate::facts::kinds::firewall::FirewallTable;
use crate::facts::ruleset::{Chain, ChainBody, Pool, Rule, Run, Syntax, Table, hash_of};
use crate::parse::{Line, Sink};

static RULES: Pool<Rule> = Pool::new();
static RUNS: Pool<Run> = Pool::new();

/// A run ends at one name in so many, and so at the same chains on every node.
const USUAL_RUN: u64 = 16;
const LONGEST_RUN: usize = 128;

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

    pub fn expect_chains(&mut self, count: usize) {
        self.chains.reserve(count);
        self.positions.reserve(count);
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
        let names = self.chains.iter().map(|chain| (opening(chain.name), chain.name));
        let mut order: Vec<_> = names.zip(0..).collect();
        order.sort();
        let (mut table, mut identity) = (std::mem::take(&mut self.table), Vec::new());
        table.whole &= self.chains.iter().all(|chain| chain.whole);
        table.chains.reserve_exact(order.len());
        let runs = order.split_inclusive(|((_, name), _)| hash_of(name).is_multiple_of(USUAL_RUN));
        for run in runs.flat_map(|run| run.chunks(LONGEST_RUN)) {
            let drafts = || run.iter().map(|(_, place)| &self.chains[*place]);
            identity.clear();
            drafts().for_each(|draft| draft.identify(&mut identity));
            let shared =
                RUNS.made_from(&identity, || Run(drafts().map(ChainDraft::body).collect()));
            table.chains.extend((0..).zip(drafts()).map(|(place, draft)| Chain {
                run: shared.clone(),
                place,
                first_line: draft.first_line(),
                whole: draft.whole,
            }));
        }
        table
    }
}

/// Sorts as the name's start does, and is compared without a look at the file's text.
fn opening(name: &str) -> [u64; 4] {
    let mut bytes = [0; 32];
    bytes.iter_mut().zip(name.bytes()).for_each(|(own, byte)| *own = byte);
    std::array::from_fn(|at| u64::from_be_bytes(bytes.as_chunks().0[at]))
}

impl<R: RuleDraft> ChainDraft<'_, R> {
    fn first_line(&self) -> u32 {
        self.rules.first().map_or(self.line.number, |(line, _)| *line)
    }

    /// Each with its distance from the first.
    fn rules(&self) -> impl Iterator<Item = (u32, &R)> {
        self.rules.iter().map(|(line, rule)| (line.saturating_sub(self.first_line()), rule))
    }

    fn identify(&self, identity: &mut Vec<u8>) {
        identity.extend(self.rules.len().to_le_bytes());
        identity.extend(self.name.as_bytes());
        identity.push(b'\n');
        for (offset, rule) in self.rules() {
            identity.extend(offset.to_le_bytes());
            rule.identify(identity);
            identity.push(b'\n');
        }
    }

    fn body(&self) -> ChainBody {
        let rules = self.rules().map(|(offset, rule)| (offset, rule.parsed()));
        ChainBody { name: self.name.into(), rules: rules.collect() }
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
