//! The rows of Juju's tables. Cells may be empty and pastes are squeezed, so each row is read by the
//! shape of its words and not by their position.

use crate::facts::kinds::juju::{
    Application, Machine, Model, Offer, OfferConnection, Relation, Saas, Unit,
};
use crate::facts::{Address, Cidr, Version};
use crate::parse::host::text::{is_number, skip_words, words};
use crate::parse::juju::{application_of, is_name};

const WORKLOAD_STATES: &[&str] =
    &["active", "blocked", "waiting", "maintenance", "error", "unknown", "terminated", "unset"];
const AGENT_STATES: &[&str] =
    &["idle", "executing", "allocating", "lost", "failed", "error", "rebooting", "running"];
const MACHINE_STATES: &[&str] = &["started", "pending", "down", "error", "stopped"];
const CONNECTION_STATES: &[&str] =
    &["joining", "joined", "suspending", "suspended", "broken", "error"];

fn owned(word: &str) -> Option<String> {
    Some(word.to_owned())
}

pub fn model(text: &str) -> Option<Model> {
    let words = words(text);
    let version = words.iter().skip(2).take(3).find_map(|word| Version::parse(word))?;
    Some(Model {
        name: words[0].rsplit('/').next()?.to_owned(),
        controller: owned(words[1]),
        cloud: words[2].split('/').next().and_then(owned),
        version: Some(version),
    })
}

pub fn application(text: &str) -> Option<Application> {
    let words = words(text);
    let scale = |word: &str| word.rsplit('/').next()?.parse::<u32>().ok();
    let at = (1..words.len().saturating_sub(2))
        .find(|&at| WORKLOAD_STATES.contains(&words[at]) && scale(words[at + 1]).is_some())
        .filter(|_| is_name(words[0]))?;
    let source = &words[at + 3..];
    let revision_at = source.iter().take(3).position(|word| is_number(word));
    let is_channel = |word: &&&str| {
        word.split('/').any(|part| ["stable", "candidate", "beta", "edge"].contains(&part))
    };
    let mut next = at + 3 + revision_at.map_or(0, |at| at + 1);
    let mut exposed = None;
    while let Some(&word) = words.get(next).filter(|_| exposed.is_none()) {
        match word {
            "yes" | "exposed" => exposed = Some(true),
            "no" => exposed = Some(false),
            "ubuntu" | "centos" | "kubernetes" | "windows" => {}
            address if Address::parse(address).is_some() => {}
            _ => break,
        }
        next += 1;
    }
    Some(Application {
        name: words[0].to_owned(),
        version: owned(&words[1..at].join(" ")),
        status: owned(words[at]),
        scale: scale(words[at + 1]),
        charm: owned(words[at + 2]),
        channel: source[..revision_at.unwrap_or(0)]
            .iter()
            .find(is_channel)
            .and_then(|word| owned(word)),
        revision: revision_at.and_then(|at| source[at].parse().ok()),
        exposed,
        message: owned(skip_words(text, next)),
    })
}

pub fn is_machine_id(word: &str) -> bool {
    match *word.split('/').collect::<Vec<_>>() {
        [host] => is_number(host),
        [host, "lxd" | "lxc" | "kvm", container] => is_number(host) && is_number(container),
        _ => false,
    }
}

/// The numbers in `80,443/tcp`, `53/udp,8000-8010/tcp` or `icmp`.
pub fn ports(word: &str) -> Option<Vec<u16>> {
    let lower = word.to_ascii_lowercase();
    let parts = || lower.split([',', '/', '-']);
    let is_protocol = |part: &str| ["tcp", "udp", "icmp"].contains(&part);
    (parts().any(is_protocol) && parts().all(|part| is_protocol(part) || is_number(part)))
        .then(|| parts().filter_map(|part| part.parse().ok()).collect())
}

/// Some clouds give a host name where the address belongs.
fn is_host_name(word: &str) -> bool {
    word.contains('.')
        && word.split('.').all(|label| {
            !label.is_empty()
                && label.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'-')
        })
}

fn named_unit(name: &str, workload: &str, agent: &str) -> Option<Unit> {
    let bare = name.trim_end_matches('*');
    let application = application_of(bare)?;
    (WORKLOAD_STATES.contains(&workload) && AGENT_STATES.contains(&agent)).then(|| Unit {
        name: bare.to_owned(),
        application: application.to_owned(),
        workload: owned(workload),
        agent: owned(agent),
        ..Unit::default()
    })
}

pub fn unit(text: &str) -> Option<Unit> {
    let mut start = text.split_whitespace();
    let (name, second, third) = (start.next()?, start.next()?, start.next()?);
    // python-libjuju reports progress as `etcd/0 [idle] active: message`.
    if let Some(agent) = second.strip_prefix('[').and_then(|word| word.strip_suffix(']')) {
        let unit = named_unit(name, third.strip_suffix(':')?, agent)?;
        return Some(Unit { message: owned(skip_words(text, 3)), ..unit });
    }
    let mut unit = named_unit(name, second, third)?;
    unit.leader = Some(name.ends_with('*'));
    let mut opened = Vec::new();
    let mut taken = 3;
    for word in start {
        if taken == 3 && is_machine_id(word) {
            unit.machine = owned(word);
        } else if let Some(ports) = ports(word) {
            opened.extend(ports);
        } else if unit.address.is_none() && Address::parse(word).is_some() {
            unit.address = Address::parse(word);
        } else if !(unit.address.is_none() && taken == 4 && is_host_name(word)) {
            break;
        }
        taken += 1;
    }
    let message = skip_words(text, taken);
    let hook = message.strip_prefix('(').filter(|_| third == "executing");
    let message =
        hook.and_then(|rest| rest.split_once(')')).map_or(message, |(_, rest)| rest.trim_start());
    Some(Unit { ports: Some(opened), message: owned(message), ..unit })
}

pub fn machine(text: &str) -> Option<Machine> {
    let words = words(text);
    let [id, state, ref rest @ ..] = *words else { return None };
    if !is_machine_id(id) || !MACHINE_STATES.contains(&state) {
        return None;
    }
    let address = rest.first().and_then(|word| Address::parse(word));
    let located = address.is_some()
        || (state == "started" && rest.first().is_some_and(|word| is_host_name(word)));
    let instance_at = 2 + usize::from(located);
    // The base follows the instance; then come the zone and the message.
    let tail = skip_words(text, instance_at + 2);
    Some(Machine {
        id: id.to_owned(),
        state: owned(state),
        address,
        instance: words.get(instance_at).and_then(|word| owned(word)),
        message: owned(tail.split_once("  ").map_or(tail, |(_, message)| message.trim_start())),
        ..Machine::default()
    })
}

pub fn offer(text: &str) -> Option<Offer> {
    let [name, application, _charm, revision, connected, ..] = *words(text) else { return None };
    (is_name(name) && is_number(revision)).then(|| Offer {
        name: name.to_owned(),
        application: owned(application),
        connected: connected.split('/').next().and_then(|count| count.parse().ok()),
    })
}

/// A further connection to the same offer leaves the first cell empty.
pub fn connection(text: &str, previous_offer: &str) -> Option<OfferConnection> {
    let words = words(text);
    let at = words.iter().take(4).rposition(|word| CONNECTION_STATES.contains(word))?;
    if at < 2 || !is_number(words[at - 1]) {
        return None;
    }
    Some(OfferConnection {
        offer: if at == 3 { words[0] } else { previous_offer }.to_owned(),
        status: words[at].to_owned(),
        endpoint: (*words.get(at + 1)?).to_owned(),
        ingress_subnets: words[at..].iter().flat_map(|word| Cidr::parse_list(word)).collect(),
    })
}

/// The URL is `[controller:]owner/model.offer`.
pub fn saas(name: &str, status: Option<&str>, url: &str) -> Option<Saas> {
    let (model, offer) = url.rsplit_once('/')?.1.split_once('.')?;
    is_name(name).then(|| Saas {
        name: name.to_owned(),
        status: status.and_then(owned),
        offer_model: model.to_owned(),
        offer: offer.to_owned(),
    })
}

pub fn relation(text: &str) -> Option<Vec<Relation>> {
    let mut words = text.split_whitespace();
    let mut end = || {
        words.next()?.split_once(':').filter(|(name, endpoint)| is_name(name) && is_name(endpoint))
    };
    let (provider, requirer) = (end()?, end()?);
    let interface = words.next()?;
    let fact = |(application, endpoint): (&str, &str), other: &str, role| Relation {
        application: application.to_owned(),
        endpoint: endpoint.to_owned(),
        other: other.to_owned(),
        interface: owned(interface),
        role: Some(role),
    };
    match words.next()? {
        "peer" => Some(vec![fact(provider, provider.0, "peer")]),
        "regular" | "subordinate" => Some(vec![
            fact(provider, requirer.0, "provider"),
            fact(requirer, provider.0, "requirer"),
        ]),
        _ => None,
    }
}
