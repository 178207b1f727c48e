//! Works out whom a line concerns: from its source, its headers, its words and a pattern's groups.

use std::ops::Range;
use std::sync::LazyLock;

use arcstr::ArcStr;
use memchr::memmem::Finder;

use super::frame::Speaker;
use crate::facts::Scope;

/// These write into the journals of other programs' units.
const GUESTS: &[&str] = &["systemd", "kernel"];
/// Kubernetes keeps a pod's name within this.
const LONGEST_NAME: usize = 253;
/// How far from a match its pod is sought, in a line that may hold many messages.
const POD_REACH: usize = 2000;

/// The scope of all that a speaker writes in a source.
pub fn speaker_scope(origin: &Scope, speaker: &Speaker) -> Scope {
    let mut scope = origin.clone();
    // A collector knows its node's true name, whereas a paste's prompt may belong to an earlier
    // command. Inside a pod, the host's name is the pod's.
    if (origin.node.is_none() || origin.order.is_some())
        && origin.pod.is_none()
        && let Some(host) = speaker.host.filter(|host| is_node_name(host))
    {
        scope.node = Some(text(host));
    }
    if let Some(program) = speaker.program {
        let program = String::from_utf8_lossy(program);
        if origin.component.is_none() || (origin.pod.is_none() && GUESTS.contains(&&*program)) {
            scope.component = Some(component_named(&program).into());
        }
    }
    if let Some(unit) = speaker.unit {
        let unit = String::from_utf8_lossy(unit);
        scope.unit = Some(match unit.rsplit_once('-').filter(|_| !unit.contains('/')) {
            Some((application, number)) => format!("{application}/{number}").into(),
            None => unit.into(),
        });
    }
    if speaker.pod.is_some() {
        (scope.pod, scope.container) = (speaker.pod.map(text), speaker.container.map(text));
    }
    scope
}

fn is_node_name(host: &[u8]) -> bool {
    !host.starts_with(b"localhost") && !host.contains(&b'*')
}

/// Snaps log as `kubelet.daemon`, `SNAP.daemon-kubelet` or `k8s.kubelet`.
pub fn component_named(identifier: &str) -> &str {
    let name = identifier.rsplit('/').next().unwrap_or(identifier);
    let name = name.strip_suffix(".daemon").unwrap_or(name);
    name.split_once(".daemon-").map(|(_, own)| own).or(name.strip_prefix("k8s.")).unwrap_or(name)
}

/// What a line itself names, in the order of `Signal::SCOPE_GROUPS`.
pub type Named<'a> = [Option<&'a [u8]>; 5];

/// Joins a pattern's scope groups with the pod that the line names in passing.
pub fn named<'a>(groups: &[Option<&'a [u8]>], pod: Option<PodName<'a>>) -> Named<'a> {
    let mut named: Named = std::array::from_fn(|part| {
        groups.get(part).copied().flatten().filter(|name| !name.is_empty())
    });
    let [_, _, namespace, name, _] = &mut named;
    if let Some(pod) = pod.filter(|pod| name.is_none_or(|name| name == pod.name)) {
        *namespace = namespace.or(Some(pod.namespace).filter(|own| !own.is_empty()));
        *name = Some(pod.name);
    }
    named
}

pub fn refine(scope: &Scope, [node, unit, namespace, pod, container]: Named) -> Scope {
    let mut scope = scope.clone();
    // A line about another pod says nothing of where that pod is.
    if pod.zip(scope.pod.as_deref()).is_some_and(|(named, own)| named != own.as_bytes()) {
        (scope.node, scope.namespace, scope.container) = (None, None, None);
    }
    for (part, name) in [
        (&mut scope.node, node),
        (&mut scope.unit, unit),
        (&mut scope.namespace, namespace),
        (&mut scope.pod, pod),
        (&mut scope.container, container),
    ] {
        if let Some(name) = name {
            *part = Some(text(name));
        }
    }
    scope
}

fn text(bytes: &[u8]) -> ArcStr {
    String::from_utf8_lossy(bytes).into()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PodName<'a> {
    /// Empty if the line does not say.
    pub namespace: &'a [u8],
    pub name: &'a [u8],
}

/// The pod that a kubelet's or a runtime's normalised line names around a match.
pub fn pod_near<'t>(line: &'t [u8], range: &Range<usize>) -> Option<PodName<'t>> {
    pod_in(&line[range.start.saturating_sub(POD_REACH)..line.len().min(range.end + POD_REACH)])
}

fn pod_in(line: &[u8]) -> Option<PodName<'_>> {
    static STRUCTURED: LazyLock<Finder> = LazyLock::new(|| Finder::new(" pod=\""));
    static JSON: LazyLock<Finder> = LazyLock::new(|| Finder::new("\"pod\":{\"name\":\""));
    static SANDBOX: LazyLock<Finder> = LazyLock::new(|| Finder::new("PodSandboxMetadata{Name:"));
    static VOLUME: LazyLock<Finder> = LazyLock::new(|| Finder::new(") pod \""));
    let after = |opening: &Finder| Some(&line[opening.find(line)? + opening.needle().len()..]);
    let structured = || {
        let (namespace, rest) = leading_name(after(&STRUCTURED)?)?;
        Some(PodName { namespace, name: leading_name(rest.strip_prefix(b"/")?)?.0 })
    };
    let json = || {
        let (name, rest) = leading_name(after(&JSON)?)?;
        Some(PodName {
            name,
            namespace: leading_name(rest.strip_prefix(b"\",\"namespace\":\"")?)?.0,
        })
    };
    let sandbox = || {
        let (name, rest) = leading_name(after(&SANDBOX)?)?;
        let (_uid, rest) = leading_name(rest.strip_prefix(b",Uid:")?)?;
        Some(PodName { name, namespace: leading_name(rest.strip_prefix(b",Namespace:")?)?.0 })
    };
    let of_volume = || {
        let (name, rest) = leading_name(after(&VOLUME)?)?;
        rest.starts_with(b"\" (UID: ").then_some(PodName { name, namespace: b"" })
    };
    structured().or_else(json).or_else(sandbox).or_else(|| joined_name(line)).or_else(of_volume)
}

/// `name_namespace(uid)` from the kubelet, `name_namespace_uid_0` from runtimes' container
/// names, and the `"name_namespace"` of the kubelet's former network plugin.
fn joined_name(line: &[u8]) -> Option<PodName<'_>> {
    memchr::memchr_iter(b'_', line).find_map(|underscore| {
        let (namespace, rest) = leading_name(&line[underscore + 1..])?;
        let before = &line[..underscore];
        let length =
            before.iter().rev().take(LONGEST_NAME).take_while(|byte| is_name(**byte)).count();
        let (opening, name) = before.split_at(underscore - length);
        let has_uid = matches!(rest.first(), Some(b'(' | b'_'))
            && leading_name(&rest[1..]).is_some_and(|(uid, _)| is_uid(uid));
        let is_quoted = opening.ends_with(b"pod \"") && rest.starts_with(b"\"");
        (length > 0 && (has_uid || is_quoted)).then_some(PodName { namespace, name })
    })
}

/// A static pod's is a hash without dashes.
fn is_uid(text: &[u8]) -> bool {
    matches!(text.len(), 32 | 36)
        && text.iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b'-')
}

fn leading_name(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let length = text.iter().take(LONGEST_NAME).take_while(|byte| is_name(**byte)).count();
    (length > 0).then(|| text.split_at(length))
}

fn is_name(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_pod_in_each_way_of_naming_it() {
        let uid = "0b6c1f0e-5d0a-4c53-9a57-2f1f3c7e8d11";
        for line in [
            r#""Error syncing pod" err="x" pod="shop/cart-0" podUID=1"#.to_owned(),
            r#"{"msg":"x","pod":{"name":"cart-0","namespace":"shop"}}"#.to_owned(),
            format!(
                "RunPodSandbox for &PodSandboxMetadata{{Name:cart-0,Uid:{uid},Namespace:shop,}}"
            ),
            format!(r#"pod_workers.go:191] Error syncing pod {uid} ("cart-0_shop({uid})")"#),
            format!("failed to create pod network sandbox k8s_cart-0_shop_{uid}_0(ab12)"),
            r#"networkPlugin cni failed to set up pod "cart-0_shop" network"#.to_owned(),
        ] {
            let expected = PodName { namespace: b"shop", name: b"cart-0" };
            assert_eq!(pod_in(line.as_bytes()), Some(expected), "{line}");
        }
    }

    #[test]
    fn a_volumes_operation_names_its_pod_without_a_namespace() {
        let line =
            br#"SetUp failed for volume "keys" (UniqueName: "a/b") pod "cart-0" (UID: "7d1c")"#;
        assert_eq!(pod_in(line), Some(PodName { namespace: b"", name: b"cart-0" }));
    }

    #[test]
    fn takes_no_function_or_setting_for_a_pod() {
        assert_eq!(
            pod_in(br#"nf_conntrack(full) in pod_workers.go for "ip_forward" pod="x""#),
            None
        );
    }
}
