//! The versions of products.

use foldhash::HashSet;

use super::{drawn_from, fields};
use crate::facts::kinds::cluster::ProductVersion;
use crate::facts::kinds::kubernetes::{ApiVersion, Node};
use crate::facts::kinds::paste::Mention;
use crate::facts::kinds::system::Kernel;
use crate::facts::kinds::workloads::Container;
use crate::facts::products::KUBERNETES;
use crate::facts::products::spec::FieldMeaning;
use crate::facts::{Fact, Products, Store, Value, Version};

fn of_image(products: &Products, image: &str) -> Option<(&'static str, Option<Version>)> {
    let (name, tag) = image.split('@').next()?.rsplit_once(':')?;
    Some((&products.of_image(name)?.id, Version::parse(tag)))
}

#[derive(Default)]
struct Versions<'s> {
    facts: Vec<Fact>,
    seen: HashSet<(&'s str, Version)>,
}

impl<'s> Versions<'s> {
    fn add(&mut self, product: &'s str, version: Option<Version>, fact: &Fact, field: &str) {
        let Some(version) = version.filter(|version| self.seen.insert((product, *version))) else {
            return;
        };
        let mentioned_only = fact.get::<Mention>().is_some();
        let body = ProductVersion { product: product.to_owned(), version, mentioned_only };
        self.facts.push(drawn_from(fact, field, None, body));
    }
}

pub fn of_products(store: &Store) -> Vec<Fact> {
    let mut found = Versions::default();
    for (api, fact) in store.each::<ApiVersion>().filter(|(api, _)| api.side == "server") {
        found.add(KUBERNETES, Some(api.version), fact, "version");
    }
    for (node, fact) in store.each::<Node>() {
        found.add(KUBERNETES, node.kubelet_version, fact, "kubelet_version");
        found.add("kernel", node.kernel.as_deref().and_then(Version::parse), fact, "kernel");
        if let Some((runtime, version)) =
            node.runtime.as_ref().and_then(|text| text.split_once("://"))
        {
            found.add(runtime, Version::parse(version), fact, "runtime");
        }
    }
    for (container, fact) in store.each::<Container>() {
        let image = container.image.as_deref();
        if let Some((product, version)) = image.and_then(|own| of_image(&store.products, own)) {
            found.add(product, version, fact, "image");
        }
    }
    let wanted = [FieldMeaning::Version, FieldMeaning::KubernetesVersion, FieldMeaning::Package];
    for (field, fact, value) in fields::values(store, |field| wanted.contains(&field.meaning)) {
        match value {
            Value::Version(version) => {
                let is_own = field.meaning == FieldMeaning::Version;
                let product = if is_own { &field.product.id } else { KUBERNETES };
                found.add(product, Some(version), fact, field.name);
            }
            package => {
                if let Some(product) = store.products.of_image(&package.to_string()) {
                    let version = Version::parse(&fact.field("version").to_string());
                    found.add(&product.id, version, fact, "version");
                }
            }
        }
    }
    for (kernel, fact) in store.each::<Kernel>() {
        found.add("kernel", Some(kernel.version), fact, "version");
    }
    // Prose also names the versions that were tried or that worked, so it yields to output.
    let shown: HashSet<_> = found.seen.iter().map(|(product, _)| *product).collect();
    for (mention, fact) in store.each::<Mention>() {
        let other = store.products.get(mention.product).and_then(|own| own.numbered_as.as_deref());
        let product = other.unwrap_or(mention.product);
        if !shown.contains(product) {
            found.add(product, mention.version, fact, "version");
        }
    }
    found.facts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_gives_its_product_under_any_registry() {
        let read = |image| {
            of_image(&Products::default(), image)
                .map(|(product, version)| format!("{product} {}", version.unwrap()))
        };
        assert_eq!(
            read("hub.example:5000/calico/node:v3.27.2@sha256:00").as_deref(),
            Some("calico 3.27.2")
        );
        assert_eq!(
            read("rancher/mirrored-coredns-coredns:1.10.1").as_deref(),
            Some("coredns 1.10.1")
        );
        assert_eq!(read("library/node:20.1"), None);
        assert_eq!(read("flannel/flannel-cni-plugin:v1.4.0"), None);
    }
}
