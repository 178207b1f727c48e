//! Decides which of a host's firewall listings describe one table, and which tables were not collected.

use std::cmp::Reverse;

use crate::facts::Fact;
use crate::facts::kinds::firewall::FirewallTable;
use crate::facts::ruleset::{Backend, Family, Syntax, Table};

/// One table of a host, in its best listing.
#[derive(Debug, Clone, Copy)]
pub struct Ruleset<'a> {
    pub table: &'a Table,
    pub fact: &'a Fact,
    /// From the listing itself, or from how it compares with nft's.
    pub backend: Option<Backend>,
}

/// `nft_is_complete` says that `nft list ruleset` was collected in full, so that what it lacks is legacy.
pub fn distinct_tables<'a>(
    listings: &[(&'a FirewallTable, &'a Fact)],
    nft_is_complete: bool,
) -> Vec<Ruleset<'a>> {
    let tables = || listings.iter().map(|(listing, fact)| (listing.contents.0.as_ref(), *fact));
    let by_nft: Vec<&Table> =
        tables().map(|(table, _)| table).filter(|table| table.syntax == Syntax::Nft).collect();
    let mut candidates: Vec<Ruleset> = tables()
        .map(|(table, fact)| {
            let backend = table.backend.or_else(|| {
                let twin =
                    by_nft.iter().any(|other| is_same_name(table, other) && agree(table, other));
                let is_legacy = nft_is_complete && !table.is_idle();
                if twin { Some(Backend::Nft) } else { is_legacy.then_some(Backend::Legacy) }
            });
            Ruleset { table, fact, backend }
        })
        .collect();
    // The last of equally good listings is the latest in a paste, and has exact counters in sos.
    candidates.reverse();
    candidates.sort_by_key(|candidate| {
        let table = candidate.table;
        Reverse((table.whole, !table.is_idle(), table.syntax, candidate.fact.scope.order))
    });
    let mut kept: Vec<Ruleset> = Vec::new();
    for candidate in candidates {
        match kept.iter_mut().find(|better| repeats(&candidate, better)) {
            Some(better) if hides_chains(better.table, candidate.table) => *better = candidate,
            Some(better) => better.backend = better.backend.or(candidate.backend),
            None => kept.push(candidate),
        }
    }
    kept.sort_by_key(|ruleset| (&ruleset.table.path, ruleset.fact.span.line));
    kept
}

fn is_same_name(a: &Table, b: &Table) -> bool {
    a.family == b.family && a.name == b.name
}

/// Whether two listings, taken moments apart, can be of one table.
fn agree(a: &Table, b: &Table) -> bool {
    let size = |table: &Table, name| table.chain(name).map_or(0, |chain| chain.body().rules.len());
    let drops =
        |table: &Table, name| table.base_chain(name).is_some_and(|base| base.drops == Some(true));
    let base_chains_agree = a.base_chains.iter().all(|base| {
        let name = base.name.as_str();
        drops(a, name) == drops(b, name) && size(a, name) == size(b, name)
    });
    let own = || a.chains.iter().filter(|chain| a.base_chain(&chain.body().name).is_none());
    let shared = own().filter(|chain| b.chain(&chain.body().name).is_some()).count();
    base_chains_agree && shared * 2 >= own().count()
}

fn repeats(candidate: &Ruleset, better: &Ruleset) -> bool {
    let (table, other) = (candidate.table, better.table);
    let same_backend = match (candidate.backend, better.backend) {
        (Some(a), Some(b)) => a == b,
        (None, None) => true,
        _ => agree(table, other),
    };
    let is_shown = || table.chains.iter().all(|chain| other.chain(&chain.body().name).is_some());
    is_same_name(table, other) && same_backend && (other.whole || is_shown())
}

/// Whether nft shows base chains that were added to the table behind iptables' back.
fn hides_chains(kept: &Table, other: &Table) -> bool {
    other.syntax == Syntax::Nft
        && kept.syntax != Syntax::Nft
        && other.base_chains.iter().any(|base| kept.base_chain(&base.name).is_none())
}

/// What is known of one host's packet filters.
#[derive(Debug, Default)]
pub struct Firewall<'a> {
    pub rulesets: Vec<Ruleset<'a>>,
    /// The tools whose listing of every table was collected in full.
    pub complete_tools: Vec<&'a str>,
    pub warns_of_legacy_tables: bool,
}

impl Firewall<'_> {
    pub fn lists_all(&self, tool: &str) -> bool {
        self.complete_tools.contains(&tool)
    }

    /// Whether one of iptables' fixed tables could hold rules that were not collected.
    pub fn lacks(&self, family: Family, name: &str) -> bool {
        let own = || self.rulesets.iter().filter(|ruleset| ruleset.table.family == family);
        let is_legacy = |ruleset: &&Ruleset| ruleset.backend == Some(Backend::Legacy);
        let is_listed = |ruleset: &Ruleset| ruleset.table.name == name && ruleset.table.whole;
        let uses_legacy = own().any(|ruleset| is_legacy(&ruleset));
        if self.warns_of_legacy_tables && !uses_legacy {
            return true;
        }
        if self.lists_all(family.iptables()) {
            return false;
        }
        match uses_legacy {
            true => !own().filter(is_legacy).any(is_listed),
            false => !self.lists_all("nft") && !own().any(is_listed),
        }
    }
}
