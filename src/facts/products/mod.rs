//! The products that a cluster may use, as the `products` of rule files describe them.

mod check;
pub mod spec;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, LazyLock, OnceLock};

use foldhash::HashMap;
use regex::Regex;

use self::check::FieldTypes;
pub use self::spec::ProductSpec;
use self::spec::{
    Contents, Daemon, Device, FieldMeaning, HostPod, Name, Port, Protocol, RangeRole,
    SettingMeaning, Short, Term, Tool,
};
use super::ruleset::protocol;
use crate::authoring::Mistakes;

/// Facts borrow their products' names, so an entry lives as long as the program.
pub type Product = &'static ProductSpec;

/// The id of the product that every distribution implies.
pub const KUBERNETES: &str = "kubernetes";

static BUILT_IN: LazyLock<Vec<ProductSpec>> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/products.json")))
        .expect("the tests load the built-in products")
});

/// The known products. The default is the built-in ones.
#[derive(Debug, Clone, Default)]
pub struct Products(Option<Arc<Catalog>>);

impl Products {
    /// The built-in ones, with these laid over them in order.
    pub fn with(added: Vec<ProductSpec>, field_types: FieldTypes) -> Result<Self, Mistakes> {
        let added = &*added.leak();
        let catalog = Catalog::new(added);
        let known = check::Known { products: &catalog.all, terms: &catalog.terms, field_types };
        let checked = added.iter().map(|product| known.check(product)).enumerate();
        let mistakes: Mistakes =
            checked.filter_map(|(index, outcome)| Some((index, outcome.err()?))).collect();
        if mistakes.is_empty() { Ok(Self(Some(Arc::new(catalog)))) } else { Err(mistakes) }
    }

    /// Whether the built-in rules may no longer be sound with these.
    pub fn has_replaced(&self) -> bool {
        self.has_replaced
    }
}

impl Deref for Products {
    type Target = Catalog;

    fn deref(&self) -> &Catalog {
        static ALONE: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(&[]));
        self.0.as_deref().unwrap_or_else(|| &ALONE)
    }
}

#[derive(Debug)]
pub struct Catalog {
    /// By id.
    all: Vec<Product>,
    /// In the order given, the replaced ones too.
    advisers: Vec<Product>,
    has_replaced: bool,
    /// Asked of the first word of every pasted line.
    tools: HashMap<&'static str, &'static Tool>,
    /// Asked of every flag and variable of every container.
    settings: HashMap<&'static str, (Product, SettingMeaning)>,
    /// Asked of every chain of every node.
    chains: Vec<(Product, &'static str)>,
    ports: Vec<&'static Port>,
    pub terms: BTreeMap<&'static str, Term>,
    destructive: OnceLock<Vec<(Regex, &'static str)>>,
}

impl Catalog {
    fn new(added: &'static [ProductSpec]) -> Self {
        let advisers: Vec<Product> = BUILT_IN.iter().chain(added).collect();
        let by_id: BTreeMap<_, _> = advisers.iter().map(|own| (&own.id, *own)).collect();
        let all: Vec<Product> = by_id.into_values().collect();
        let tools = all.iter().flat_map(|own| &own.commands).map(|tool| (&*tool.name, &**tool));
        let settings = all.iter().flat_map(|&own| {
            own.settings.0.iter().map(move |(key, meaning)| (key.as_str(), (own, *meaning)))
        });
        let chains =
            all.iter().flat_map(|&own| own.chains.iter().map(move |chain| (own, &**chain)));
        let mut ports: Vec<_> = all.iter().flat_map(|own| &own.ports).collect();
        ports.sort_by_key(|own| own.port);
        let mut terms = BTreeMap::<_, Term>::new();
        for (name, part) in advisers.iter().flat_map(|own| &own.advice.terms.0) {
            let term = terms.entry(name.as_str()).or_default();
            term.namespace_of.extend_from_slice(&part.namespace_of);
            term.flag_of = part.flag_of.clone().or(term.flag_of.take());
            term.entries.extend(part.entries.clone());
        }
        let has_terms = added.iter().any(|own| !own.advice.terms.0.is_empty());
        Self {
            has_replaced: has_terms || all.len() < advisers.len(),
            tools: tools.collect(),
            settings: settings.collect(),
            chains: chains.collect(),
            destructive: OnceLock::new(),
            all,
            advisers,
            ports,
            terms,
        }
    }

    /// By id.
    pub fn iter(&self) -> impl Iterator<Item = Product> + Clone {
        self.all.iter().copied()
    }

    pub fn get(&self, id: &str) -> Option<Product> {
        self.all.binary_search_by_key(&id, |own| &own.id).ok().map(|place| self.all[place])
    }

    pub fn with_role(&self, role: &str) -> impl Iterator<Item = Product> + Clone {
        self.iter().filter(move |own| own.role == role)
    }

    /// The entries of one list in all products, each with its product.
    pub fn each<T: 'static>(
        &self,
        list: impl Fn(Product) -> &'static [T],
    ) -> impl Iterator<Item = (Product, &'static T)> {
        self.iter().flat_map(move |product| list(product).iter().map(move |own| (product, own)))
    }

    /// The product of a pod, a program or a unit.
    pub fn of_program(&self, name: &str) -> Option<(Product, &'static Name)> {
        let ends_word = |rest: &str| rest.is_empty() || rest.starts_with(['-', '.']);
        self.longest(|own| &own.programs, |own| name.strip_prefix(own).is_some_and(ends_word))
    }

    /// The product that a setting's value chooses.
    pub fn of_value(&self, value: &str) -> Option<(Product, &'static Name)> {
        let value = value.to_ascii_lowercase();
        self.longest(|own| &own.values, |own| value.starts_with(own))
    }

    fn longest(
        &self,
        list: fn(Product) -> &'static [Short<Name>],
        fits: impl Fn(&str) -> bool,
    ) -> Option<(Product, &'static Name)> {
        let fitting = self.each(list).filter(|(_, own)| fits(&own.name));
        fitting.max_by_key(|(_, own)| own.name.len()).map(|(product, own)| (product, &**own))
    }

    pub fn of_device(&self, name: &str) -> Option<(Product, &'static Device)> {
        let fitting = self.each(|own| &own.devices).filter(|(_, own)| name.starts_with(&own.name));
        fitting.max_by_key(|(_, own)| own.name.len()).map(|(product, own)| (product, &**own))
    }

    pub fn of_chain(&self, table: &str, chain: &str) -> Option<Product> {
        // Most differ in their first byte, which is far quicker to compare.
        let opens = |text: &str, start: &str| {
            text.bytes().next() == start.bytes().next() && text.starts_with(start)
        };
        let chains = || self.chains.iter();
        let by_table = chains().find(|(product, _)| opens(table, &product.id));
        let by_chain =
            || chains().filter(|(_, own)| opens(chain, own)).max_by_key(|(_, own)| own.len());
        by_table.or_else(by_chain).map(|(product, _)| *product)
    }

    /// The product whose release an image's tag or a charm's workload version gives.
    pub fn of_image(&self, name: &str) -> Option<Product> {
        let name = name.trim_end_matches("-amd64").trim_end_matches("-arm64");
        let (repository, last) = name.rsplit_once('/').unwrap_or(("", name));
        let last = last.trim_start_matches("mirrored-").trim_start_matches("hardened-");
        let found = self.each(|own| &own.images).find(|(_, image)| {
            let (owner, own) = image.rsplit_once('/').unwrap_or(("", image));
            own == last && repository.contains(owner)
        });
        found.map(|(product, _)| product)
    }

    pub fn setting(&self, key: &str) -> Option<(Product, SettingMeaning)> {
        self.settings.get(key).copied()
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.each(|own| &own.fields.0).filter_map(|(product, (place, meaning))| {
            let (kind, name) = place.split_once('/')?;
            Some(Field { product, kind, name, meaning: *meaning })
        })
    }

    /// By number.
    pub fn ports(&self) -> impl Iterator<Item = &'static Port> + Clone {
        self.ports.iter().copied()
    }

    pub fn program_on(&self, port: u16) -> Option<&'static str> {
        let found = self.each(|own| &own.listeners.0).find(|(_, (_, ports))| ports.contains(&port));
        found.map(|(_, (program, _))| program.as_str())
    }

    /// The namespaces in which a Service of this name is the cluster's DNS.
    pub fn dns_namespaces(&self, service: &str) -> impl Iterator<Item = &'static str> {
        let all = self.each(|own| &own.dns_services).filter_map(|(_, own)| own.split_once('/'));
        all.filter(move |(_, name)| *name == service).map(|(namespace, _)| namespace)
    }

    pub fn host_pods(&self) -> impl Iterator<Item = &'static HostPod> {
        self.each(|own| &own.host_pods).map(|(_, own)| &**own)
    }

    pub fn tool(&self, name: &str) -> Option<&'static Tool> {
        self.tools.get(name).copied()
    }

    /// The component that a name such as `kube-proxy-x2x7p` or `kubelet.log` starts with.
    pub fn component(&self, name: &str) -> Option<&'static str> {
        let spellings = self.each(|own| &own.components).flat_map(|(_, own)| {
            own.aliases.iter().chain([&own.name]).map(|spelling| (spelling, &own.name))
        });
        let fitting = spellings.filter(|(spelling, _)| {
            name.strip_prefix(*spelling).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
        });
        fitting.max_by_key(|(spelling, _)| spelling.len()).map(|(_, own)| own.as_str())
    }

    pub fn daemons(&self) -> impl Iterator<Item = (Product, &'static Daemon)> {
        self.each(|own| &own.daemons).map(|(product, own)| (product, &**own))
    }

    pub fn has_daemon(&self, role: &str, program: &str) -> bool {
        self.with_role(role).flat_map(|own| &own.daemons).any(|own| own.name == program)
    }

    /// Whether a namespace or a ConfigMap is named after an add-on.
    pub fn names_add_on(&self, name: &str) -> bool {
        self.each(|own| &own.namespaces).any(|(_, word)| name.contains(word))
    }

    pub fn path_holds(&self, path: &str, contents: Contents) -> bool {
        self.each(|own| &own.paths).any(|(_, own)| own.holds == contents && own.path.fits(path))
    }

    /// Such a file is neither collected nor shown.
    pub fn holds_credentials(&self, path: &str) -> bool {
        crate::secrets::is_private_file(path) || self.path_holds(path, Contents::Credentials)
    }

    /// The distribution that advice assumes where none was seen; empty if there is none.
    pub fn usual_distribution(&self) -> &'static str {
        self.advisers.iter().rfind(|own| own.advice.usual).map_or("", |own| &own.id)
    }

    /// What advice runs in place of the command that lists some kind of fact in general.
    pub fn listing(&self, general: &str) -> Option<&'static str> {
        let mut all = self.advisers.iter().flat_map(|own| &own.advice.listings.0);
        all.rfind(|(own, _)| own == general).map(|(_, fitted)| fitted.as_str())
    }

    /// All that a sentence or a command is known to lose.
    pub fn losses(&self, step: &str) -> Vec<&'static str> {
        let known = self.destructive.get_or_init(|| {
            let all = self.advisers.iter().flat_map(|own| &own.advice.destructive);
            all.filter_map(|own| Some((Regex::new(&own.pattern).ok()?, &*own.loses))).collect()
        });
        let mut losses: Vec<_> =
            known.iter().filter(|(own, _)| own.is_match(step)).map(|(_, loses)| *loses).collect();
        losses.sort_unstable();
        losses.dedup();
        losses
    }
}

/// A field of a kind of fact, to which a product gives a meaning.
#[derive(Clone, Copy)]
pub struct Field {
    pub product: Product,
    pub kind: &'static str,
    pub name: &'static str,
    pub meaning: FieldMeaning,
}

impl Protocol {
    pub fn number(self) -> u8 {
        match self {
            Self::Tcp => protocol::TCP,
            Self::Udp => protocol::UDP,
            Self::Ipip => protocol::IPIP,
        }
    }
}

impl RangeRole {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pod => "pod",
            Self::Service => "service",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_name_counts_and_a_program_matches_by_whole_words() {
        let products = Products::default();
        let of = |name| products.of_program(name).map(|(product, _)| product.id.as_str());
        assert_eq!(of("aws-node-x7k2p"), Some("aws-vpc-cni"));
        assert_eq!(of("aws-node-termination-handler"), Some("aws"));
        assert_eq!(of("canalyzer"), None);
        assert_eq!(products.component("cilium-operator-6d4b"), Some("cilium-operator"));
    }

    #[test]
    fn a_step_is_known_by_all_that_it_loses() {
        let losses =
            Products::default().losses("Run `etcdctl member remove 1a`, then `conntrack -F`.");
        assert_eq!(losses, ["data in etcd", "open connections"]);
    }
}
