//! Learns a site's names and addresses: from the fields that declare them, and from all other text.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::{Arc, LazyLock};

use arcstr::ArcStr;

use super::addresses::{self, Address, Known};
use super::clues::Clues;
use super::domains::{self, CLUSTER_DOMAIN, Dotted, LONGEST_NAME, Labels, suffixes};
use super::lists::{LISTS, Lists, Words};
use super::plain::Plain;
use super::scramble;
use super::wording::WORDING;
use crate::facts::kinds::kubernetes::Node;
use crate::facts::{Fact, SignalFact, Store, Value};
use crate::report::reading;

static MACHINE_SHOWN_BY: LazyLock<Clues> = LazyLock::new(|| Clues::new(&LISTS.machine_shown_by));
static HOSTS_SHOWN_BY: LazyLock<Clues> = LazyLock::new(|| Clues::new(&LISTS.hosts_shown_by));

/// All names are in lower case.
#[derive(Clone, Default)]
pub struct Site {
    /// With what users' products add.
    pub lists: Lists,
    /// Short or qualified, each with its rank: nodes come first.
    pub machines: BTreeMap<String, u8>,
    /// Domains and hosts that the site's settings hold.
    pub domains: BTreeSet<String>,
    /// Domains and hosts that only stand in some text.
    pub mentioned: BTreeSet<String>,
    pub aliases: BTreeSet<String>,
    /// The names of namespaces, Services, workloads, containers and programs.
    pub objects: BTreeSet<String>,
    pub addresses: Known,
    pods: HashSet<String>,
    /// What `settle` decides on, once all else is known.
    dotted: BTreeSet<Dotted>,
    shown_machines: BTreeSet<String>,
}

const NODE: u8 = 0;
const OTHER_MACHINE: u8 = 1;
const FORMER_MACHINE: u8 = 2;

impl Site {
    pub fn new(store: &Store) -> Self {
        let lists = LISTS.clone().with(&store.products);
        let fields = lists.fields.clone();
        let mut site = Self { lists, ..Self::default() };
        let scopes = || store.all().map(|fact| &fact.scope);
        let inside =
            scopes().flat_map(|scope| [&scope.namespace, &scope.container, &scope.component]);
        let inside: BTreeSet<_> = inside.flatten().collect();
        site.objects.extend(inside.into_iter().map(|name| name.to_ascii_lowercase()));
        site.objects.extend(values(store, &fields.objects));
        site.pods = scopes().filter_map(|scope| scope.pod.as_deref()).map(str::to_owned).collect();
        store.each::<Node>().for_each(|(node, _)| _ = site.pods.remove(&node.name));

        reading::nodes(store, |_| true).iter().for_each(|node| site.add_machine(node, NODE));
        for name in values(store, &fields.machines) {
            site.add_machine(&name, OTHER_MACHINE);
        }
        values(store, &fields.domains).iter().for_each(|name| site.add_domain(name));
        values(store, &fields.endpoints).iter().for_each(|text| site.add_endpoint(text));
        for image in values(store, &fields.images) {
            let registry = image.split_once('/').map(|(registry, _)| registry);
            if let Some(registry) = registry.filter(|own| own.contains(['.', ':'])) {
                site.add_endpoint(registry);
            }
        }
        site.aliases.extend(values(store, &fields.aliases).iter().filter_map(|own| as_name(own)));
        site.read_all(store);
        site
    }

    fn read_all(&mut self, store: &Store) {
        let (mut texts, mut excerpts) = (HashSet::<ArcStr>::new(), HashSet::new());
        let mut read = |text: &str| {
            if !texts.contains(text) {
                texts.insert(text.into());
                self.read_input(text);
            }
        };
        for fact in store.all() {
            fields(fact).for_each(|value| each_text(&value, &mut read));
            for span in fact.field_spans.iter().map(|(_, span)| span).chain([&fact.span]) {
                [&span.path, &span.text].into_iter().for_each(|text| read(text));
                let around = span.around.iter().filter(|own| excerpts.insert(Arc::as_ptr(own)));
                around.for_each(|excerpt| excerpt.lines().iter().for_each(|(_, line)| read(line)));
            }
            let scope = &fact.scope;
            let parts = [&scope.node, &scope.pod, &scope.component, &scope.model, &scope.unit];
            parts.into_iter().flatten().for_each(|text| read(text));
        }
        store.artifacts.iter().for_each(|artifact| read(&artifact.path));
        for problem in &store.problems {
            [&*problem.path, &problem.message].into_iter().for_each(&mut read);
        }
    }

    pub fn read_input(&mut self, text: &str) {
        let plain = Plain::new(text);
        for found in addresses::find(&plain, &Known::default()).iter().filter(|own| own.is_whole) {
            self.add_address(found.address);
        }
        self.shown_machines.extend(MACHINE_SHOWN_BY.names(&plain).filter_map(as_name));
        for host in HOSTS_SHOWN_BY.names(&plain).filter_map(as_name) {
            if host.contains('.') {
                self.dotted.insert(Dotted::host(host));
            } else if host.ends_with(|c: char| c.is_ascii_digit()) {
                // Without a number, a bare name is more often a Service's.
                self.shown_machines.insert(host);
            }
        }
        self.dotted.extend(domains::dotted_in(&plain));
    }

    /// Text that is about to be shown, and may come from a user's rule or an earlier report.
    pub fn read_output(&mut self, text: &str) {
        let plain = Plain::new(text);
        let dotted = domains::dotted_in(&plain);
        self.dotted.extend(dotted.filter(|own| !WORDING.has_phrase(own.text())));
    }

    pub fn add_address(&mut self, address: Address) {
        if !scramble::is_universal(address) {
            self.addresses.add(address);
        }
    }

    /// A machine of an earlier report. It does not change the numbers of this one's.
    pub fn add_former_machine(&mut self, name: &str) {
        self.add_machine(name, FORMER_MACHINE);
    }

    fn add_machine(&mut self, name: &str, rank: u8) {
        // A program in a pod takes the pod's name for its host's.
        let Some(name) = as_name(name).filter(|name| !self.pods.contains(name)) else { return };
        if !self.lists.shared_hosts.has(&name) {
            self.machines.entry(name).or_insert(rank);
        }
    }

    pub fn add_domain(&mut self, name: &str) {
        let Some(name) = as_name(name) else { return };
        let name = domains::outside_cluster(&name, &self.objects);
        let last = name.rsplit('.').next().unwrap_or_default();
        let is_inside = matches!(last, "svc" | "arpa" | "default")
            || (self.objects.contains(last) && self.objects.contains(first_label(name)));
        if !is_inside && domains::public_suffix(&self.lists, name) != Some(CLUSTER_DOMAIN) {
            self.domains.insert(name.to_owned());
        }
    }

    fn add_endpoint(&mut self, text: &str) {
        let rest = text.split_once("://").map_or(text, |(_, rest)| rest);
        let authority = rest.split('/').next().unwrap_or_default();
        let host = authority.rsplit('@').next().unwrap_or_default();
        let host = host.split(':').next().unwrap_or_default();
        if host.contains('.') {
            if domains::public_suffix(&self.lists, host.trim_end_matches('.')).is_none() {
                self.add_domain(host);
            }
        } else if !self.objects.contains(host)
            && !authority.starts_with('[')
            && !text.contains("::")
        {
            self.add_machine(host, OTHER_MACHINE);
        }
    }

    /// Decides which of the words that were read are machines and domains.
    pub fn settle(&mut self) {
        self.objects
            .extend(self.dotted.iter().flat_map(Dotted::objects).map(str::to_ascii_lowercase));
        let short: BTreeSet<String> = self.short_names().map(str::to_owned).collect();
        for name in std::mem::take(&mut self.shown_machines) {
            // An archive's name may have a label or a case number after the host's.
            let mut starts = name.match_indices('-').map(|(at, _)| &name[..at]);
            let is_labelled = starts.any(|own| short.contains(own) && !WORDING.is_ordinary(own));
            if !is_labelled && !self.objects.contains(&name) {
                self.add_machine(&name, OTHER_MACHINE);
            }
        }
        let short: BTreeSet<String> = self.short_names().map(str::to_owned).collect();
        let declared = self.machines.keys().filter(|name| name.contains('.')).chain(&self.domains);
        let mut owned: BTreeSet<String> =
            declared.filter_map(|name| registered(&self.lists, name)).collect();
        let dotted = std::mem::take(&mut self.dotted);
        // A domain that one line shows plainly makes the names under it plain in all others.
        for _ in 0..2 {
            for name in dotted.iter().filter_map(|own| own.name(&self.lists, &owned, &self.objects))
            {
                let name = domains::outside_cluster(&name, &self.objects);
                self.mentioned.insert(without_prefix(&self.lists, name, &short).to_owned());
            }
            owned.extend(self.mentioned.iter().filter_map(|name| registered(&self.lists, name)));
        }
    }

    fn short_names(&self) -> impl Iterator<Item = &str> {
        self.machines.keys().map(|name| first_label(name))
    }
}

pub fn first_label(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// The shortest domain above a name that is the site's own, unless that is one ordinary word.
fn registered(lists: &Lists, name: &str) -> Option<String> {
    let labels = Labels::new(lists, name);
    let domain = suffixes(name).nth(labels.private.iter().rposition(|is_private| *is_private)?)?;
    let is_word = WORDING.is_ordinary(domain) || LISTS.endings.files.has(domain);
    (domain.contains('.') || !is_word).then(|| domain.to_owned())
}

/// `cp1.example.com` is left of the pod's name `kube-proxy-cp1.example.com`.
fn without_prefix<'n>(lists: &Lists, name: &'n str, machines: &BTreeSet<String>) -> &'n str {
    let label = first_label(name);
    let starts = std::iter::once(0).chain(label.match_indices('-').map(|(at, _)| at + 1));
    let machine =
        starts.map(|start| &name[start..]).find(|rest| machines.contains(first_label(rest)));
    let host = || {
        let mut rests = lists.host_prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix));
        rests.find(|rest| rest.starts_with(char::is_alphabetic))
    };
    machine.or_else(host).unwrap_or(name)
}

/// `None` for an address, a placeholder, or anything else that no host is called.
fn as_name(text: &str) -> Option<String> {
    let name = text.trim_start_matches(['*', '~', '.']).trim_end_matches(['.', '-']);
    let is_label = |label: &str| {
        label.starts_with(char::is_alphanumeric)
            && label.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
    };
    let is_name = name.len() <= LONGEST_NAME
        && name.split('.').all(is_label)
        && name.contains(char::is_alphabetic)
        && crate::facts::Address::parse(name).is_none();
    is_name.then(|| name.to_ascii_lowercase())
}

/// The texts in the fields that are listed as `KIND/FIELD`.
fn values(store: &Store, listed: &Words) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    for (kind, field) in listed.iter().filter_map(|entry| entry.split_once('/')) {
        let schemas = store.schemas.iter().filter(|schema| kind == "*" || schema.name == kind);
        let holders = schemas.filter(|schema| schema.fields.iter().any(|own| own.name == field));
        let facts = holders.flat_map(|schema| store.of_kind(schema.name));
        for value in facts.filter_map(|fact| fact.body.field(field)) {
            each_text(&value, &mut |text| _ = all.insert(text.to_ascii_lowercase()));
        }
    }
    all
}

fn fields(fact: &Fact) -> impl Iterator<Item = Value> {
    let declared = fact.body.schema().into_iter().flat_map(|schema| schema.fields);
    let captured = fact.get::<SignalFact>().into_iter().flat_map(|signal| signal.values.clone());
    declared.filter_map(|field| fact.body.field(field.name)).chain(captured)
}

fn each_text(value: &Value, take: &mut impl FnMut(&str)) {
    match value {
        Value::Text(text) => take(text),
        Value::Address(_) | Value::Cidr(_) => take(&value.to_string()),
        Value::List(items) => items.iter().for_each(|item| each_text(item, take)),
        // The key often says what the value is.
        Value::Map(map) => map.iter().for_each(|(key, value)| take(&format!("{key}={value}"))),
        _ => {}
    }
}
