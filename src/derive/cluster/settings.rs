//! Every flag and free-form setting in the evidence, in one shape.

use std::borrow::Cow;

use super::fields;
use crate::facts::kinds::config::Setting as ConfigSetting;
use crate::facts::kinds::host::Process;
use crate::facts::kinds::paste::{Setting as Token, Typed};
use crate::facts::kinds::resources::ConfigMap;
use crate::facts::kinds::workloads::Container;
use crate::facts::products::spec::FieldMeaning;
use crate::facts::{Fact, Labels, Store, Value};

pub struct Setting<'s> {
    /// The program or product that it is given to; empty for a token in prose.
    pub holder: &'s str,
    pub key: Cow<'s, str>,
    pub value: Cow<'s, str>,
    pub fact: &'s Fact,
    /// The field of `fact` that shows it.
    pub field: &'static str,
}

impl Setting<'_> {
    pub fn is_weak(&self) -> bool {
        self.holder.is_empty()
    }
}

/// The strongest evidence comes first.
pub fn all(store: &Store) -> Vec<Setting<'_>> {
    let mut maps: Vec<(&str, &Labels, &Fact, &'static str)> = Vec::new();
    maps.extend(
        store
            .each::<Process>()
            .map(|(process, fact)| (&*process.program, &process.flags, fact, "flags")),
    );
    for (container, fact) in store.each::<Container>() {
        maps.extend(
            container.flags.as_deref().map(|flags| (&*container.name, flags, fact, "flags")),
        );
        maps.extend(container.env.as_deref().map(|env| (&*container.name, env, fact, "env")));
    }
    for (map, fact) in store.each::<ConfigMap>() {
        maps.extend(map.settings.iter().map(|settings| (&*map.name, settings, fact, "settings")));
    }
    let typed = store.each::<Typed>().filter(|(typed, _)| !typed.quoted);
    let typed = typed.map(|(typed, fact)| (&*typed.program, &typed.flags, fact, "flags"));

    let configured = store.each::<ConfigSetting>().map(|(setting, fact)| Setting {
        holder: setting.product,
        key: (&setting.key).into(),
        value: (&setting.value).into(),
        fact,
        field: "value",
    });
    let tokens = store.each::<Token>().map(|(token, fact)| Setting {
        holder: "",
        key: (&token.key).into(),
        value: (&token.value).into(),
        fact,
        field: "value",
    });
    let flags = maps.into_iter().flat_map(of_map).chain(passed_on(store));
    flags.chain(typed.flat_map(of_map)).chain(configured).chain(tokens).collect()
}

fn of_map<'s>(
    (holder, map, fact, field): (&'s str, &'s Labels, &'s Fact, &'static str),
) -> impl Iterator<Item = Setting<'s>> {
    map.iter().map(move |(key, value)| Setting {
        holder,
        key: key.into(),
        value: value.into(),
        fact,
        field,
    })
}

/// The flags that an installer hands to Kubernetes's programs.
fn passed_on(store: &Store) -> Vec<Setting<'_>> {
    let holder_of = |meaning| match meaning {
        FieldMeaning::ApiServerFlags => Some("kube-apiserver"),
        FieldMeaning::ControllerManagerFlags => Some("kube-controller-manager"),
        FieldMeaning::KubeletFlags => Some("kubelet"),
        _ => None,
    };
    let mut found = Vec::new();
    for (field, fact, value) in fields::values(store, |field| holder_of(field.meaning).is_some()) {
        if let (Some(holder), Value::Map(flags)) = (holder_of(field.meaning), value) {
            found.extend(flags.iter().map(|(key, value)| Setting {
                holder,
                key: key.clone().into(),
                value: value.clone().into(),
                fact,
                field: field.name,
            }));
        }
    }
    found
}
