//! Every flag and free-form setting in the evidence, in one shape.

use crate::facts::kinds::config::{KubeadmCluster, KubeadmNode, Setting as ConfigSetting};
use crate::facts::kinds::host::Process;
use crate::facts::kinds::paste::{Setting as Token, Typed};
use crate::facts::kinds::resources::ConfigMap;
use crate::facts::kinds::workloads::Container;
use crate::facts::{Fact, Labels, Store};

pub struct Setting<'s> {
    /// The program or product that it is given to; empty for a token in prose.
    pub holder: &'s str,
    pub key: &'s str,
    pub value: &'s str,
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
        maps.extend(container.flags.iter().map(|flags| (&*container.name, flags, fact, "flags")));
        maps.extend(container.env.iter().map(|env| (&*container.name, env, fact, "env")));
    }
    for (map, fact) in store.each::<ConfigMap>() {
        maps.extend(map.settings.iter().map(|settings| (&*map.name, settings, fact, "settings")));
    }
    for (config, fact) in store.each::<KubeadmCluster>() {
        maps.push(("kube-apiserver", &config.api_server_args, fact, "api_server_args"));
        maps.push((
            "kube-controller-manager",
            &config.controller_manager_args,
            fact,
            "controller_manager_args",
        ));
    }
    maps.extend(
        store
            .each::<KubeadmNode>()
            .map(|(config, fact)| ("kubelet", &config.kubelet_args, fact, "kubelet_args")),
    );
    let typed = store.each::<Typed>().filter(|(typed, _)| !typed.quoted);
    maps.extend(typed.map(|(typed, fact)| (&*typed.program, &typed.flags, fact, "flags")));

    let flags = maps.into_iter().flat_map(|(holder, map, fact, field)| {
        map.iter().map(move |(key, value)| Setting { holder, key, value, fact, field })
    });
    let configured = store.each::<ConfigSetting>().map(|(setting, fact)| Setting {
        holder: setting.product,
        key: &setting.key,
        value: &setting.value,
        fact,
        field: "value",
    });
    let tokens = store.each::<Token>().map(|(token, fact)| Setting {
        holder: "",
        key: &token.key,
        value: &token.value,
        fact,
        field: "value",
    });
    flags.chain(configured).chain(tokens).collect()
}
