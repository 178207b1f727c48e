//! What the summary of a firewall needs of each chain. Nodes share most of theirs, and a large cluster
//! has millions in all, so each is looked into once.

use foldhash::HashMap;

use super::{Notable, owner_of};
use crate::facts::ruleset::{Chain, ChainBody, Table};
use crate::facts::{Cidr, Products};

/// Both the kubelet and kube-proxy have made these, so they show the backend of neither.
const SHARED_CHAINS: [&str; 4] =
    ["KUBE-FIREWALL", "KUBE-MARK-DROP", "KUBE-MARK-MASQ", "KUBE-POSTROUTING"];

#[derive(Clone, Copy)]
pub struct Gist {
    /// Empty if it tells of none.
    pub owner: &'static str,
    pub rules: u64,
    /// The pod range in its first notable rule, if that only marks other sources.
    pub marks_outside: Option<Cidr>,
    pub has_other_notable: bool,
}

pub struct Gists<'a> {
    pub products: &'a Products,
    /// By the table's name, on which the owner depends.
    known: HashMap<&'a str, HashMap<*const ChainBody, Gist>>,
}

impl<'a> Gists<'a> {
    pub fn new(products: &'a Products) -> Self {
        Self { products, known: HashMap::default() }
    }

    pub fn of(&mut self, table: &'a Table) -> Vec<(&'a Chain, Gist)> {
        let (products, known) = (self.products, self.known.entry(&table.name).or_default());
        let gist = |chain: &'a Chain| {
            let new = || Gist::new(products, table, chain);
            (chain, *known.entry(chain.body()).or_insert_with(new))
        };
        table.chains.iter().map(gist).collect()
    }
}

impl Gist {
    fn new(products: &Products, table: &Table, chain: &Chain) -> Self {
        let name = &*chain.body().name;
        let mut notable = chain.rules().filter_map(|(_, rule)| Notable::of(rule)).peekable();
        let marks_outside = notable.peek().and_then(|first| first.marks_outside);
        Self {
            owner: if SHARED_CHAINS.contains(&name) { "" } else { owner_of(products, table, name) },
            rules: chain.body().rules.len() as u64,
            marks_outside,
            has_other_notable: notable.count() > usize::from(marks_outside.is_some()),
        }
    }
}
