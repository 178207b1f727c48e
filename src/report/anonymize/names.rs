//! Stand-ins for host names and domains.

use std::collections::{BTreeMap, BTreeSet};

use aho_corasick::{AhoCorasick, AhoCorasickBuilder};
use regex::{Captures, Regex};

use super::addresses::Scrambler;
use crate::facts::kinds::config::InventoryHost;
use crate::facts::kinds::resolver::HostsEntry;
use crate::facts::{Address, Store, Value};
use crate::report::reading;

/// The fields in which facts of any kind hold a machine's name, and a domain.
const HOST_FIELDS: &[&str] = &["hostname", "hostname_override"];
const DOMAIN_FIELDS: &[&str] = &["search", "domain"];

/// Domains that tell nothing about a site.
const PUBLIC: &[&str] = &[
    "cluster.local",
    "k8s.io",
    "x-k8s.io",
    "kubernetes.io",
    "docker.io",
    "docker.com",
    "quay.io",
    "k8s.gcr.io",
    "ghcr.io",
    "projectcalico.org",
    "tigera.io",
    "coreos.com",
    "cilium.io",
    "coredns.io",
    "etcd.io",
    "metallb.io",
    "containerd.io",
    "k3s.io",
    "cattle.io",
    "openshift.io",
    "github.com",
    "golang.org",
    "go.uber.org",
    "juju.is",
];
const ENDINGS: &[&str] = &[
    "com",
    "net",
    "org",
    "edu",
    "gov",
    "mil",
    "biz",
    "info",
    "dev",
    "app",
    "cloud",
    "tech",
    "xyz",
    "online",
    "site",
    "local",
    "localdomain",
    "lan",
    "internal",
    "intra",
    "intranet",
    "corp",
    "home",
    "private",
    "lab",
    "maas",
    "example",
    "test",
    "openstacklocal",
    "novalocal",
];
/// Two letters end a domain, unless they end a file's name or a field's.
const NOT_COUNTRIES: &[&str] = &[
    "go", "sh", "py", "rs", "md", "so", "gz", "xz", "js", "rb", "cc", "ko", "db", "ip", "id", "os",
];
/// Labels that show how a name was looked up.
const COMMON_LABELS: &[&str] = &["kubernetes", "default", "svc", "pod", "cluster", "local", "www"];

pub struct Names {
    hosts: Option<AhoCorasick>,
    /// For each pattern of `hosts`, the number of its machine.
    numbers: Vec<usize>,
    /// The last labels of the site's own domains.
    endings: BTreeSet<String>,
    others: Regex,
}

impl Names {
    pub fn new(store: &Store) -> Self {
        let mut hosts = reading::nodes(store, |_| true);
        hosts.extend(values(store, HOST_FIELDS));
        let listed = store.each::<HostsEntry>().map(|(entry, _)| &entry.name);
        let inventory = store.each::<InventoryHost>().map(|(host, _)| &host.name);
        hosts.extend(listed.filter(|name| !name.starts_with("ip6-")).chain(inventory).cloned());
        hosts.retain(|host| Address::parse(host).is_none() && !host.starts_with("localhost"));
        let mut numbers: BTreeMap<String, usize> = BTreeMap::new();
        for host in &hosts {
            let next = numbers.len() + 1;
            numbers
                .entry(host.split('.').next().unwrap_or(host).to_ascii_lowercase())
                .or_insert(next);
        }
        numbers.remove("");
        let qualified = hosts.into_iter().filter(|host| host.contains('.'));
        let domains = qualified.chain(values(store, DOMAIN_FIELDS));
        let endings = domains.filter_map(|own| {
            Some(own.trim_end_matches('.').rsplit('.').next()?.to_ascii_lowercase())
        });
        let dotted_or_prompt = r"(?:[A-Za-z0-9][A-Za-z0-9-]*\.)+[A-Za-z][A-Za-z0-9_-]*|@([A-Za-z][A-Za-z0-9-]*)(?:[: ][~/])";
        Self {
            hosts: AhoCorasickBuilder::new()
                .ascii_case_insensitive(true)
                .build(numbers.keys())
                .ok(),
            numbers: numbers.into_values().collect(),
            endings: endings.filter(|ending| ending != "arpa").collect(),
            others: Regex::new(dotted_or_prompt).expect("the tests compile it"),
        }
    }

    pub fn replace(&self, text: &str, scrambler: &Scrambler) -> String {
        let stand_in = |label: &str| {
            let label = label.to_ascii_lowercase();
            let is_host =
                label.strip_prefix("node-").is_some_and(|rest| rest.parse::<usize>().is_ok());
            if is_host || COMMON_LABELS.contains(&&*label) {
                return label;
            }
            format!("x{:06x}", scrambler.hash(&label) >> 40)
        };
        let replace = |found: &Captures| match found.get(1) {
            Some(host) => found[0].replacen(host.as_str(), &stand_in(host.as_str()), 1),
            None if self.is_private_domain(&found[0]) => {
                let is_generic = |label: &str| ENDINGS.contains(&label) || label.len() == 2;
                let (labels, last) = found[0].rsplit_once('.').unwrap_or_default();
                let last = if is_generic(last) { last.to_owned() } else { stand_in(last) };
                labels.split('.').map(stand_in).chain([last]).collect::<Vec<_>>().join(".")
            }
            None => found[0].to_owned(),
        };
        self.others.replace_all(&self.replace_hosts(text), replace).into_owned()
    }

    fn replace_hosts(&self, text: &str) -> String {
        let is_whole = |found: &aho_corasick::Match| {
            !text[..found.start()].ends_with(char::is_alphanumeric)
                && !text[found.end()..].starts_with(char::is_alphanumeric)
        };
        let all = self.hosts.iter().flat_map(|hosts| hosts.find_overlapping_iter(text));
        let mut all: Vec<_> = all.filter(is_whole).collect();
        all.sort_by_key(|found| (found.start(), std::cmp::Reverse(found.len())));
        let (mut replaced, mut done) = (String::new(), 0);
        for found in all {
            if found.start() >= done {
                let number = self.numbers[found.pattern().as_usize()];
                replaced += &format!("{}node-{number}", &text[done..found.start()]);
                done = found.end();
            }
        }
        replaced + &text[done..]
    }

    fn is_private_domain(&self, name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        let ending = name.rsplit('.').next().unwrap_or_default();
        let is_country = ending.len() == 2
            && ending.bytes().all(|byte| byte.is_ascii_lowercase())
            && !NOT_COUNTRIES.contains(&ending);
        let is_under = |domain: &&str| {
            name.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
        };
        (is_country || ENDINGS.contains(&ending) || self.endings.contains(ending))
            && !PUBLIC.iter().any(is_under)
    }
}

fn values(store: &Store, fields: &[&str]) -> BTreeSet<String> {
    let all = store.all().flat_map(|fact| fields.iter().filter_map(|field| fact.body.field(field)));
    let items = all.flat_map(|value| match value {
        Value::List(items) => items.to_vec(),
        one => vec![one],
    });
    items.filter_map(|item| item.as_text().map(str::to_owned)).collect()
}
