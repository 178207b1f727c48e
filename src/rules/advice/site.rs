//! What advice knows of the cluster that it is for.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::here;
use super::terms::{self, distributions};
use crate::facts::kinds::cluster::{ProductVersion, Uses};
use crate::facts::kinds::host::Process;
use crate::facts::kinds::kubernetes::Node;
use crate::facts::products::spec::Term;
use crate::facts::{Fact, FieldType, Labels, Products, Shared, Signal, SignalFact, Span, Store};

/// Stands for the distribution where the input shows two, neither of them the usual one.
const SEVERAL: &str = "several";

pub struct Site<'a> {
    store: &'a Store,
    distribution: Option<&'static str>,
    /// Of the programs that terms ask about.
    namespaces: BTreeMap<String, String>,
    pub(super) here_kind: Arc<Signal>,
}

impl<'a> Site<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self {
            store,
            distribution: distribution(store),
            namespaces: namespaces(store),
            here_kind: here::kind(&store.products),
        }
    }

    pub(super) fn products(&self) -> &'a Products {
        &self.store.products
    }

    #[cfg(test)]
    pub fn of_distribution(store: &'a Store, distribution: &'static str) -> Self {
        Self { distribution: Some(distribution), ..Self::new(store) }
    }

    /// The distribution that advice is written for.
    pub(super) fn assumed(&self) -> &'static str {
        self.distribution.unwrap_or_else(|| self.products().usual_distribution())
    }

    /// Whether a command is one of that distribution's own.
    pub(super) fn is_own_tool(&self, command: &str) -> bool {
        let program = self.products().of_program(command.split(' ').next().unwrap_or_default());
        program.is_some_and(|(product, _)| product.id == self.assumed())
    }

    /// Whether a link leads into the manual of a distribution other than the one that was seen.
    pub fn is_foreign(&self, link: &str) -> bool {
        let is_other = |folder| {
            folder != self.assumed() && distributions(self.products()).any(|own| own == folder)
        };
        self.distribution.is_some() && link.split('/').any(is_other)
    }

    pub(super) fn expanded(&self, text: &str, node: Option<&str>) -> Option<String> {
        let seen = |term: &Term| {
            let namespace = term.namespace_of.iter().find_map(|name| self.namespaces.get(name));
            namespace.cloned().or_else(|| self.flag(term.flag_of.as_ref()?, node))
        };
        terms::expanded(self.products(), text, self.assumed(), &seen)
    }

    /// Of a list, the first item. Another node's value stands in only where no node is at fault.
    fn flag(&self, [program, flag]: &[String; 2], node: Option<&str>) -> Option<String> {
        let mut own = self.processes(node).filter(|process| process.program == *program);
        let value = own.find_map(|process| process.flags.get(flag))?.split(',').next()?;
        is_plain(value).then(|| value.to_owned())
    }

    fn processes(&self, node: Option<&str>) -> impl Iterator<Item = &Process> {
        let all = self.store.each::<Process>();
        all.filter(move |(_, fact)| could_be_on(fact, node)).map(|(process, _)| process)
    }

    /// The fact that `here` stands for, in advice about this node.
    pub(super) fn here(&self, node: Option<&str>) -> Fact {
        let nodes = || self.store.each::<Node>().map(|(node, _)| node);
        let only_one = nodes().next().filter(|_| node.is_none() && nodes().nth(1).is_none());
        let listed = nodes().find(|own| Some(own.name.as_str()) == node).or(only_one);
        let serves_api = || {
            let mut running = self.processes(node).filter(|_| node.is_some());
            running.any(|process| process.program == "kube-apiserver").then_some(true)
        };
        let control_plane = serves_api().or(listed.and_then(|node| node.control_plane));
        let control_planes = nodes().filter(|node| node.control_plane == Some(true)).count();
        let version = |product: &str| {
            let all = self.store.each::<ProductVersion>().filter(|(own, _)| own.product == product);
            let best = all.min_by_key(|(own, fact)| (own.mentioned_only, !could_be_on(fact, node)));
            best.map(|(own, _)| own.version)
        };
        let cni = in_use(self.store, "cni").max_by_key(|own| strength(own)).map(|own| own.name);
        let is_sole = control_plane
            .filter(|is_one| !is_one || control_planes > 0)
            .map(|is_one| is_one && control_planes == 1);
        let namespaces: Labels = self.namespaces.clone().into_iter().collect();
        let own = [
            self.distribution.value(),
            cni.value(),
            control_plane.value(),
            is_sole.value(),
            namespaces.value(),
        ];
        let versions = self.products().iter().map(|product| version(&product.id).value());
        let values = own.into_iter().chain(versions).collect();
        let here = SignalFact { signal: self.here_kind.clone(), values, line: None };
        let nowhere = Span { path: "".into(), line: 0, text: "".into(), around: None };
        Fact::new(here, nowhere, Shared::default())
    }
}

fn could_be_on(fact: &Fact, node: Option<&str>) -> bool {
    node.zip(fact.scope.node.as_deref()).is_none_or(|(one, other)| one == other)
}

/// A value from the input goes into a template as it is, so it must mean nothing to that or a shell.
fn is_plain(value: &str) -> bool {
    !value.is_empty() && value.chars().all(|c| c.is_ascii_alphanumeric() || "_-.:/".contains(c))
}

fn in_use<'a>(store: &'a Store, role: &'a str) -> impl Iterator<Item = &'a Uses> {
    store.each::<Uses>().map(|(own, _)| own).filter(move |own| own.role == role)
}

fn strength(sign: &Uses) -> (bool, bool) {
    (sign.live, !sign.mentioned_only)
}

/// The one with the strongest sign. People type the usual one's commands on any cluster, so it wins
/// no tie, unless both run: one may have been installed over the other.
fn distribution(store: &Store) -> Option<&'static str> {
    let usual_one = store.products.usual_distribution();
    let all = || in_use(store, "distribution");
    let strongest = all().map(strength).max()?;
    let best = all().filter(|own| strength(own) == strongest).map(|own| own.name);
    let (usual, others): (Vec<_>, Vec<_>) = best.partition(|name| *name == usual_one);
    match others[..] {
        [] => Some(usual_one),
        _ if strongest.0 && !usual.is_empty() => None,
        [only] => Some(only),
        _ => Some(SEVERAL),
    }
}

fn namespaces(store: &Store) -> BTreeMap<String, String> {
    let mut wanted: Vec<_> =
        store.products.terms.values().flat_map(|term| &term.namespace_of).collect();
    let mut found = BTreeMap::new();
    let standing = |is_current| store.all().filter(move |fact| fact.is_current() == is_current);
    for scope in standing(true).chain(standing(false)).map(|fact| &fact.scope) {
        let (Some(pod), Some(namespace)) = (&scope.pod, &scope.namespace) else { continue };
        let is_own = |name: &mut &String| {
            pod.strip_prefix(*name).is_some_and(|rest| rest.starts_with('-')) && is_plain(namespace)
        };
        found.extend(
            wanted.extract_if(.., is_own).map(|name| (name.clone(), namespace.to_string())),
        );
    }
    found
}
