//! Firewalls' policies and rules as items. The order of rules is not compared.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::items::{Area, Item, Side};
use super::mask::Mask;
use crate::facts::Kind;
use crate::facts::kinds::firewall::FirewallTable;
use crate::facts::ruleset::{Backend, Family, Syntax, Table};

static COUNTERS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"counter packets \d+ bytes \d+|# handle \d+|^\[\d+:\d+\]")
        .expect("the tests use it")
});
/// The chains of one Service or endpoint. The rule that leads to a Service's is compared.
static HASHED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"-[A-Z2-7]{16}$|^[a-z]+-[A-Z2-7]{8}-").expect("the tests use it"));

type Listings<'a> = BTreeMap<(Family, &'a str, Option<Backend>, Syntax), &'a Table>;

/// One pair for each table, in the most exact form in which both sides have it.
pub fn areas<'a>(sides: &[Side<'a>; 2]) -> Vec<[Area<'a>; 2]> {
    let listings: [Listings; 2] = sides.each_ref().map(|side| {
        let tables = side
            .facts(FirewallTable::SCHEMA.name)
            .into_iter()
            .filter_map(|own| own.get::<FirewallTable>());
        tables
            .map(|own| &*own.contents.0)
            .map(|own| ((own.family, &*own.name, own.backend, own.syntax), own))
            .collect()
    });
    let shared = listings[0]
        .iter()
        .filter_map(|(key, one)| Some(((key.0, key.1, key.2), [*one, *listings[1].get(key)?])));
    let best: BTreeMap<_, [&Table; 2]> = shared.collect();
    let mut pairs: Vec<_> = best
        .values()
        .map(|tables| [0, 1].map(|side| area(&sides[side], Some(tables[side]))))
        .collect();
    // A table that only one side has is an item by itself.
    pairs.push([0, 1].map(|side| {
        let mut tables = area(&sides[side], None);
        for ((family, name, ..), table) in listings[side].iter().filter(|(_, own)| !own.is_idle()) {
            let span = table.base_chains.first().map(|own| own.span.clone());
            let is_shared = listings[1 - side].keys().any(|key| (key.0, key.1) == (*family, *name));
            tables.items.extend(
                span.filter(|_| !is_shared)
                    .map(|span| (format!("table {} {name}", family.name()), Item::at(span))),
            );
        }
        // Only these two list every table at once.
        let is_listed =
            listings[side].keys().any(|key| matches!(key.3, Syntax::Nft | Syntax::Save));
        Area { is_listed, ..tables }
    }));
    pairs
}

fn area<'a>(side: &Side, table: Option<&Table>) -> Area<'a> {
    let mut items = BTreeMap::new();
    for table in table.iter() {
        let place = |chain: &str| format!("{} {} {chain}", table.family.name(), table.name);
        for base in &table.base_chains {
            let item =
                items.entry(place(&base.name) + " policy").or_insert(Item::at(base.span.clone()));
            base.drops.iter().for_each(|drops| {
                item.add(
                    "value",
                    String::new(),
                    if *drops { "drop" } else { "accept" }.to_owned(),
                    &base.span,
                )
            });
        }
        let lasting = table.chains.iter().filter(|own| {
            !HASHED.is_match(&own.body().name) && !Mask::is_passing(&side.masked(&own.body().name))
        });
        for chain in lasting {
            for (line, rule) in chain.rules() {
                let text = COUNTERS.replace_all(&rule.text, "");
                let words = text
                    .split_whitespace()
                    .skip_while(|word| *word == "-A" || **word == *chain.body().name);
                let text = side.masked(&words.collect::<Vec<_>>().join(" "));
                if !Mask::is_passing(&text) {
                    items
                        .entry(format!("{}: {text}", place(&chain.body().name)))
                        .or_insert_with(|| Item::at(table.span(line, rule)));
                }
            }
        }
    }
    let (is_listed, collect) = (table.is_some_and(|own| own.whole), FirewallTable::SCHEMA.collect);
    Area { name: "firewall", items, is_counted: false, is_listed, is_of_cluster: false, collect }
}
