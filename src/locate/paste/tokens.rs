//! The tokens that prose may be trusted for: settings, and the names and versions of products.

use super::programs::is_listed;
use super::prose::is_common_word;
use crate::facts::kinds::paste::{Mention, Setting};
use crate::facts::{Products, Version};
use crate::secrets;

const WRAPPING: &[char] = &['"', '\'', '`', '(', ')', '[', ']', ',', ';', '*'];

/// Each setting on a line, with the offset at which it stands.
pub fn settings(line: &str) -> Vec<(usize, Setting)> {
    let (mut found, mut secrets) = (Vec::new(), None);
    // On a line that is nothing but a key and a value, the key may be any word.
    let is_entry = line
        .trim_start()
        .trim_start_matches("- ")
        .split_whitespace()
        .filter(|word| *word != "=")
        .take(3)
        .count()
        == 2;
    let is_config_key =
        |key: &str| is_config_key(key) || (is_entry && key.starts_with(char::is_lowercase));
    let mut words = words(line).peekable();
    while let Some((at, word)) = words.next() {
        let word = word.trim_start_matches(WRAPPING);
        // A variable that holds flags: `KUBELET_EXTRA_ARGS=--node-ip=10.0.0.4`.
        let inner =
            word.find("--").filter(|at| word[..*at].trim_end_matches(WRAPPING).ends_with('='));
        let word = &word[inner.unwrap_or(0)..];
        let next = words.peek().map(|(_, next)| *next).filter(|next| is_value(next));
        let pair = if let Some(pair) = word.split_once('=') {
            Some(pair)
        } else if word.starts_with("--") {
            let is_sentence_end = word.ends_with(WRAPPING) || word.ends_with('.');
            Some((
                word.trim_end_matches(WRAPPING).trim_end_matches('.'),
                next.filter(|_| !is_sentence_end).unwrap_or("true"),
            ))
        } else if let Some(key) = word.strip_suffix(':') {
            let key = key.trim_end_matches(WRAPPING);
            next.filter(|_| is_config_key(key)).map(|value| (key, value))
        } else if words.next_if(|(_, next)| *next == "=").is_some() {
            words.peek().filter(|_| is_config_key(word)).map(|(_, value)| (word, *value))
        } else {
            None
        };
        let Some((key, value)) = pair else { continue };
        let key = key.trim_start_matches('-');
        let value = value.trim_end_matches(['.', ':', '\\']).trim_matches(WRAPPING);
        if is_key(key) && !value.is_empty() && !secrets::is_setting(key, value) {
            let start = value.as_ptr().addr().checked_sub(line.as_ptr().addr());
            let place = start.map_or(0..0, |start| start..start + value.len());
            let secrets = secrets.get_or_insert_with(|| secrets::find(line));
            if !secrets.iter().any(|own| own.start < place.end && place.start < own.end) {
                found.push((at, Setting { key: key.to_owned(), value: value.to_owned() }));
            }
        }
    }
    found
}

/// Each product named on a line, with the offset of its name.
pub fn mentions(products: &Products, line: &str) -> Vec<(usize, Mention)> {
    // Issue templates list what the answer could be: "Backend (e.g. vxlan or udp):".
    let mut in_example = false;
    let is_meant = |(_, word): &(usize, &str)| {
        let is_example = in_example || word.trim_start_matches('(').starts_with("e.g");
        in_example = is_example && !word.contains(')');
        !is_example && !word.contains("://")
    };
    let words: Vec<(usize, &str)> = words(line).filter(is_meant).collect();
    let mut found: Vec<(usize, Mention)> = Vec::new();
    for (index, &(at, word)) in words.iter().enumerate() {
        let is_denied =
            index > 0 && is_listed("no not without", &words[index - 1].1.to_ascii_lowercase());
        if is_denied || word.starts_with(['/', '.', '-']) {
            continue;
        }
        let parts: Vec<&str> = word
            .split(['/', '=', ':', '+', '(', ','])
            .map(|part| bare(part).trim_end_matches("'s").trim_end_matches("’s"))
            .filter(|part| !part.is_empty())
            .take(4)
            .collect();
        for (place, part) in parts.iter().enumerate() {
            let is_among =
                |known: &[String]| known.iter().any(|own| own.eq_ignore_ascii_case(part));
            for product in
                products.iter().filter(|own| is_among(&own.words) || is_among(&own.related_words))
            {
                let later = words[index + 1..].iter().take(3).map(|(_, word)| bare(word));
                let ends_clause = word.ends_with(['.', ',', ';']) && place + 1 == parts.len();
                let version = version_in(parts[place + 1..].iter().copied().chain(later))
                    .filter(|_| is_among(&product.words) && !ends_clause);
                let implied =
                    product.implies.iter().map(|id| Mention { product: id, version: None });
                for mention in implied.chain([Mention { product: &product.id, version }]) {
                    if !found.iter().rev().take(64).any(|(_, known)| *known == mention) {
                        found.push((at, mention));
                    }
                }
            }
        }
    }
    found
}

fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

fn version_in<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Version> {
    let is_filler = |word: &str| {
        word.is_empty()
            || is_listed("version ver release is cli linux server", &word.to_ascii_lowercase())
    };
    let word = words.find(|word| !is_filler(word))?;
    let number = word.split(['-', '+']).next()?;
    let is_address = number.matches('.').count() > 2;
    Version::parse(word).filter(|_| !is_address)
}

/// The words of a line with their offsets.
pub fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    line.split_ascii_whitespace()
        .map(move |word| (word.as_ptr().addr() - line.as_ptr().addr(), word))
}

fn is_key(key: &str) -> bool {
    (2..=80).contains(&key.len())
        && key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
}

/// `Note:` and `error:` introduce sentences; `kube_proxy_mode:` and `podSubnet:` do not.
fn is_config_key(key: &str) -> bool {
    let is_camel = key.starts_with(char::is_lowercase) && key.contains(char::is_uppercase);
    is_camel
        || key.contains('_')
        || key.starts_with("net.")
        || key.starts_with("fs.")
        || is_listed("mode mtu backend", key)
}

fn is_value(word: &str) -> bool {
    !word.starts_with(['-', '|', '{', '>', '&', '\\', '#'])
        && !word.ends_with(':')
        && (word == "no" || !is_common_word(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(line: &str) -> Vec<String> {
        settings(line).iter().map(|(_, found)| format!("{}={}", found.key, found.value)).collect()
    }

    fn named(line: &str) -> Vec<String> {
        let show = |(_, found): &(usize, Mention)| match found.version {
            Some(version) => format!("{} {version}", found.product),
            None => found.product.to_owned(),
        };
        mentions(&Products::default(), line).iter().map(show).collect()
    }

    #[test]
    fn settings_are_found_in_every_spelling() {
        assert_eq!(
            pairs("I set cni=\"weave\", then --node-ip 10.3.0.4."),
            ["cni=weave", "node-ip=10.3.0.4"]
        );
        assert_eq!(
            pairs("pods_subnet: 10.8.0.0/16 hostNetwork: true"),
            ["pods_subnet=10.8.0.0/16", "hostNetwork=true"]
        );
        assert_eq!(pairs("bin_dir = \"/srv/cni\""), ["bin_dir=/srv/cni"]);
        assert_eq!(
            pairs("Environment=\"ARGS=--max-pods=20 --rotate\""),
            ["max-pods=20", "rotate=true"]
        );
        assert_eq!(pairs("  - port: 8080"), ["port=8080"]);
        assert!(pairs("Note: see https://a.test/?page=2 --- it failed").is_empty());
    }

    #[test]
    fn secrets_are_never_taken() {
        assert!(
            pairs("--user ann:pw --token abc db_password: pw PROXY=http://ann:pw@proxy:3128")
                .is_empty()
        );
    }

    #[test]
    fn a_version_belongs_to_the_name_before_it() {
        assert_eq!(
            named("Kubernetes (v1.27.3) and Cilium version: v1.14"),
            ["kubernetes 1.27.3", "cilium 1.14"]
        );
        assert_eq!(named("Backend (e.g. vxlan or ipip): wireguard"), ["wireguard"]);
        assert_eq!(
            named("Kubespray 2.23 with etcd 10.3.0.4, no firewalld"),
            ["kubeadm", "kubespray 2.23", "etcd"]
        );
    }
}
