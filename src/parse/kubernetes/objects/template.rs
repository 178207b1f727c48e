//! A pod's spec, in a Pod or in a workload's template.

use foldhash::HashMap;

use super::Object;
use crate::facts::kinds::workloads::{Mount, PodSpec, Reference};
use crate::parse::Sink;
use crate::parse::kubernetes::view::View;

/// The key of each type of volume, the key of its source, and the kind of object that this names.
const VOLUME_TYPES: [(&str, &str, Option<&str>); 5] = [
    ("hostPath", "path", None),
    ("persistentVolumeClaim", "claimName", Some("PersistentVolumeClaim")),
    ("configMap", "name", Some("ConfigMap")),
    ("secret", "secretName", Some("Secret")),
    ("emptyDir", "medium", None),
];

pub struct Template<'o, 'a> {
    pub object: &'o Object<'a>,
    pub spec: View<'a>,
    pub is_template: bool,
}

/// Old dumps keep it in the security context.
pub fn host_network(spec: View) -> View {
    spec.at("hostNetwork").or(spec.at("securityContext.hostNetwork"))
}

impl<'a> Template<'_, 'a> {
    pub fn read(&self, sink: &mut Sink) {
        let spec = self.spec;
        // A table shows only a pod's node.
        if spec.entries().any(|(key, _)| key != "nodeName") {
            self.read_settings(sink);
        }
        let volumes = by_name(spec.at("volumes"));
        for (init, containers, statuses) in [
            (true, "initContainers", "initContainerStatuses"),
            (false, "containers", "containerStatuses"),
        ] {
            let statuses = self.object.view.at("status").at(statuses);
            let by_name = by_name(statuses);
            let absent = statuses.absent();
            for container in spec.at(containers).items() {
                let status = by_name.get(container.at("name").text().unwrap_or_default());
                self.read_container(container, status.copied().unwrap_or(absent), init, sink);
                self.read_mounts(container, &volumes, sink);
            }
            if !spec.at(containers).exists() {
                for status in statuses.items() {
                    self.read_container(absent, status, init, sink);
                }
            }
        }
        for volume in spec.at("volumes").items().filter(|volume| !is_token(volume.at("name"))) {
            for (key, source, kind) in VOLUME_TYPES {
                if let Some(kind) = kind {
                    self.read_reference(kind, volume.at(key), source, sink);
                }
            }
        }
    }

    fn read_settings(&self, sink: &mut Sink) {
        let spec = self.spec;
        let affinity = spec.at("affinity");
        let required =
            [("nodeAffinity", "node"), ("podAffinity", "pod"), ("podAntiAffinity", "pod-anti")]
                .into_iter()
                .filter(|(key, _)| {
                    affinity.at(key).at("requiredDuringSchedulingIgnoredDuringExecution").exists()
                });
        let body = PodSpec {
            object: self.object.name.into(),
            object_kind: self.object.kind.into(),
            template: self.is_template,
            workload: None,
            labels: (self.is_template && self.object.kind == "Pod")
                .then(|| self.object.metadata("labels").labels())
                .flatten()
                .map(Into::into),
            host_network: host_network(spec).parse_or(false),
            dns_policy: spec.at("dnsPolicy").shared_or("ClusterFirst"),
            node_selector: spec.at("nodeSelector").labels().map(Into::into),
            required_affinity: affinity
                .is_known()
                .then(|| required.map(|(_, name)| name.to_owned()).collect()),
            tolerations: spec
                .at("tolerations")
                .list(|item| Some(item.at("key").word().unwrap_or("*").to_owned())),
            scheduler_name: spec.at("schedulerName").shared_or("default-scheduler"),
            service_account: spec
                .at("serviceAccountName")
                .or(spec.at("serviceAccount"))
                .shared_or("default"),
            run_as_user: spec.at("securityContext.runAsUser").shared_or(""),
            fs_group: spec.at("securityContext.fsGroup").shared_or(""),
        };
        let fields = [
            ("host_network", host_network(spec)),
            ("dns_policy", spec.at("dnsPolicy")),
            ("node_selector", spec.at("nodeSelector")),
            ("required_affinity", affinity),
            ("scheduler_name", spec.at("schedulerName")),
            ("service_account", spec.at("serviceAccountName")),
            ("run_as_user", spec.at("securityContext.runAsUser")),
            ("fs_group", spec.at("securityContext.fsGroup")),
        ];
        self.object.add(sink, self.object.view, body, &fields);
    }

    fn read_mounts(&self, container: View, volumes: &HashMap<&str, View>, sink: &mut Sink) {
        for mount in
            container.at("volumeMounts").items().filter(|mount| !is_token(mount.at("name")))
        {
            let (Some(name), Some(path)) =
                (mount.at("name").text(), mount.at("mountPath").string())
            else {
                continue;
            };
            let volume = volumes.get(name);
            let typed = volume.and_then(|volume| {
                let (key, source, _) =
                    VOLUME_TYPES.into_iter().find(|(key, ..)| volume.at(key).exists())?;
                Some((key, volume.at(key).at(source)))
            });
            let body = Mount {
                object: self.object.name.into(),
                object_kind: self.object.kind.into(),
                template: self.is_template,
                mount_path: path.into(),
                volume: name.into(),
                volume_type: volume.map(|_| typed.map_or("other", |(key, _)| key).into()),
                source: typed.and_then(|(_, source)| source.shared()),
                read_only: mount.at("readOnly").parse_or(false),
            };
            let fields = typed.map(|(_, source)| ("source", source));
            let fact = self.object.add(sink, mount.at("mountPath"), body, fields.as_slice());
            fact.scope.container = container.at("name").word().map(Into::into);
        }
    }

    pub fn read_reference(
        &self,
        kind: &'static str,
        reference: View,
        name_key: &str,
        sink: &mut Sink,
    ) {
        let name = reference.at(name_key);
        if name.word().is_none() || reference.at("optional").text() == Some("true") {
            return;
        }
        let body = Reference {
            object: self.object.name.into(),
            object_kind: self.object.kind.into(),
            template: self.is_template,
            kind,
            name: name.shared().unwrap_or_default(),
            key: reference.at("key").shared().unwrap_or_default(),
        };
        self.object.add(sink, name, body, &[("key", reference.at("key"))]);
    }
}

fn by_name(list: View<'_>) -> HashMap<&str, View<'_>> {
    list.items().map(|item| (item.at("name").text().unwrap_or_default(), item)).collect()
}

/// Whether a volume is the one that every pod is given for its service account.
fn is_token(name: View) -> bool {
    let stem =
        name.text().and_then(|name| name.rsplit_once('-')).filter(|(_, suffix)| suffix.len() == 5);
    stem.is_some_and(|(stem, _)| stem == "kube-api-access" || stem.ends_with("-token"))
}
