//! What names suggest: those of hosts and files, and the captions that people put over output.

use std::net::Ipv4Addr;

use arcstr::ArcStr;

use super::programs::{base_name, is_listed};
use crate::facts::{Products, Scope, Version};
use crate::parse::Command;

/// Stands for a pod or container that the text does not name. What is seen in it is no node's state.
pub const UNNAMED_POD: &str = "(unnamed)";

/// Where a shell with this host name runs.
pub fn on_host(host: &str, base: &Scope) -> Scope {
    // Kubernetes makes the random ends of pod names from these.
    let is_generated =
        |part: &str| part.bytes().all(|b| b"bcdfghjklmnpqrstvwxz2456789".contains(&b));
    let mut parts = host.rsplit('-');
    let is_pod = parts.next().is_some_and(|end| end.len() == 5 && is_generated(end))
        && parts.next().is_some_and(|hash| (8..=10).contains(&hash.len()) && is_generated(hash));
    let is_container = host.len() == 12 && host.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_tool_pod =
        is_listed("dnsutils busybox netshoot tmp-shell dnstools", host) || host.ends_with("pod");
    match host {
        "localhost" | "localhost.localdomain" => base.clone(),
        _ if is_pod || is_tool_pod => in_pod(host, base),
        _ if is_container => in_pod(UNNAMED_POD, base),
        _ => Scope { node: Some(host.into()), ..base.clone() },
    }
}

pub fn in_pod(pod: &str, base: &Scope) -> Scope {
    Scope { node: None, pod: Some(pod.into()), ..base.clone() }
}

/// If a path is a log's, says so and notes whose log it is.
pub fn describe_log_file(products: &Products, path: &str, scope: &mut Scope) -> bool {
    let name = base_name(path);
    let mut set = |namespace: &str, pod: &str, container: &str| {
        scope.namespace = Some(namespace.into());
        scope.pod = Some(pod.into());
        scope.container = Some(container.into());
    };
    if let Some((_, rest)) = path.split_once("log/pods/")
        && let [folder, container, _] = rest.split('/').collect::<Vec<_>>()[..]
        && let [namespace, pod, _] = folder.split('_').collect::<Vec<_>>()[..]
    {
        set(namespace, pod, container);
    } else if path.contains("log/containers/")
        && let [pod, namespace, rest] = name.split('_').collect::<Vec<_>>()[..]
        && let Some((container, _)) = rest.rsplit_once('-')
    {
        set(namespace, pod, container);
    } else if !(name.contains(".log") || path.contains("/log/") || name.contains("-log")) {
        return false;
    }
    if let Some((application, number)) =
        name.strip_prefix("unit-").and_then(|unit| unit.strip_suffix(".log")?.rsplit_once('-'))
    {
        scope.unit = Some(format!("{application}/{number}").into());
    }
    let names = [scope.container.as_deref(), scope.pod.as_deref(), Some(name)];
    let component =
        names.into_iter().flatten().find_map(|name| products.component(name)).map(ArcStr::from);
    scope.component = scope.component.take().or(component);
    true
}

/// What a line that introduces output says about it.
pub enum Caption {
    /// `/etc/resolv.conf:`
    File(Command),
    /// `On worker-2:`, `Inside the pod:`, `kubelet log:`
    Place(Scope),
}

/// The lines that `tail` and `kubectl cluster-info dump` put between the logs that they print.
fn banner(products: &Products, line: &str, base: &Scope) -> Option<Caption> {
    match line.split(' ').take(10).collect::<Vec<_>>()[..] {
        ["==>", path, "<=="] => Some(Caption::File(Command::cat(path))),
        ["====", "START", "logs", "for", "container", container, "of", "pod", pod, _] => {
            let (namespace, pod) = pod.split_once('/')?;
            Some(Caption::Place(Scope {
                namespace: Some(namespace.into()),
                container: Some(container.into()),
                component: products.component(container).map(ArcStr::from),
                ..in_pod(pod, base)
            }))
        }
        ["====", "END", "logs", ..] => Some(Caption::Place(base.clone())),
        _ => None,
    }
}

/// The one component that a short caption names as the writer of a log.
fn component_logged(products: &Products, words: &[&str]) -> Option<&'static str> {
    let words: Vec<String> = words.iter().map(|word| word.to_ascii_lowercase()).collect();
    let is_log = words.iter().any(|word| is_listed("log logs journal", word));
    let mut named = words.iter().filter_map(|word| products.component(word));
    named.next().filter(|_| is_log && words.len() <= 8 && named.next().is_none())
}

pub fn caption(products: &Products, line: &str, base: &Scope) -> Option<Caption> {
    if line.starts_with('=') {
        return banner(products, line, base);
    }
    if line.len() > 100 {
        return None;
    }
    let text = line.trim_matches(['#', '-', ' ']);
    let words: Vec<&str> = text.trim_end_matches([':', ',', ' ']).split(' ').collect();
    let (first, rest) = words.split_first()?;
    let is_file = |word: &str| {
        let extension = base_name(word).rsplit_once('.').map_or("", |(_, end)| end);
        is_listed("conf conflist toml env log", extension)
            || word.starts_with("/etc/")
            || word.starts_with("/var/log/")
            || word == "Corefile"
    };
    if rest.is_empty() && (text.ends_with(':') || line.starts_with('#')) && is_file(first) {
        return Some(Caption::File(Command::cat(first)));
    }

    if let Some(component) = component_logged(products, &words).filter(|_| text.ends_with(':')) {
        return Some(Caption::Place(Scope { component: Some(component.into()), ..base.clone() }));
    }
    if !is_listed("on in from inside within", &first.to_ascii_lowercase()) {
        return None;
    }
    let is_filler = |word: &&str| is_listed("a an any the my our node host inside within", word);
    let names: Vec<&str> = rest.iter().copied().filter(|word| !is_filler(word)).collect();
    let is_name = |name: &str| {
        name.contains(|c: char| c.is_ascii_digit())
            && name
                .bytes()
                .all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b"-.".contains(&b))
            && (name.starts_with(char::is_alphabetic)
                && Version::parse(name).is_none()
                && products.get(name).is_none()
                || name.parse::<Ipv4Addr>().is_ok())
    };
    match names[..] {
        ["pod" | "container"] | [_, "pod" | "container"] => {
            Some(Caption::Place(in_pod(UNNAMED_POD, base)))
        }
        [name] if first.eq_ignore_ascii_case("on") && is_name(name) => {
            Some(Caption::Place(on_host(name, base)))
        }
        _ => None,
    }
}
