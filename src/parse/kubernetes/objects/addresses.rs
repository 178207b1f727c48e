//! The host names that a container's settings refer to. `derive` keeps those meant for a Service.

use super::template::Template;
use crate::facts::kinds::relations::ServiceAddress;
use crate::parse::Sink;
use crate::parse::kubernetes::view::View;
use crate::secrets::without_secret;

/// A setting whose name ends so holds a host, even if its value is one bare word.
const HOST_ENDINGS: [&str; 5] = ["_host", "-host", "_addr", "_address", "_hostname"];
/// A setting with one of these in its name is not about a peer.
const NOT_A_PEER: [&str; 8] =
    ["listen", "bind", "image", "advertise", "no_proxy", "allowed", "virtual", "user"];
/// `redis:7` is an image and `a:1` a ratio.
const LOWEST_LIKELY_PORT: u16 = 21;

impl Template<'_, '_> {
    pub fn read_addresses(&self, container: View, sink: &mut Sink) {
        let env = container.at("env");
        let variables = env.items().filter_map(|item| {
            Some((item.at("value"), item.at("name").text()?, item.at("value").text()?))
        });
        let words = container.at("command").items().chain(container.at("args").items());
        let flags = words.filter_map(|word| {
            let (name, value) = word
                .text()?
                .split_once('=')
                .filter(|(name, _)| name.starts_with('-') && !name.contains(' '))?;
            Some((word, name, value))
        });
        for (place, setting, value) in variables.chain(flags) {
            let lower = setting.to_ascii_lowercase();
            if NOT_A_PEER.iter().any(|word| lower.contains(word)) {
                continue;
            }
            let names_host = HOST_ENDINGS.iter().any(|ending| lower.ends_with(ending));
            let value = without_secret(setting, value);
            for (host, port) in
                value.split(',').filter_map(|part| host_and_port(part.trim(), names_host))
            {
                let paired = || {
                    env.item_with("name", &format!("{}_PORT", setting.strip_suffix("_HOST")?))
                        .at("value")
                        .parse()
                };
                let body = ServiceAddress {
                    object: self.object.name.into(),
                    object_kind: self.object.kind.into(),
                    setting: setting.into(),
                    host: host.into(),
                    port: port.or_else(paired),
                    ..ServiceAddress::default()
                };
                self.object.add(sink, place, body, &[]).scope.container =
                    container.at("name").word().map(Into::into);
            }
        }
    }
}

fn host_and_port(text: &str, names_host: bool) -> Option<(&str, Option<u16>)> {
    let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
    let rest = if scheme == "dns" { rest.trim_start_matches('/') } else { rest };
    let authority = rest.split(['/', '?']).next()?.rsplit('@').next()?;
    let (host, port) = match authority.split_once(':') {
        Some((host, port)) => {
            (host, Some(port.parse().ok().filter(|port| *port >= LOWEST_LIKELY_PORT)?))
        }
        None => (
            authority,
            [("http", 80), ("https", 443)]
                .into_iter()
                .find(|(own, _)| *own == scheme)
                .map(|(_, port)| port),
        ),
    };
    let is_host = host.starts_with(|c: char| c.is_ascii_lowercase())
        && host
            .chars()
            .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '.')
        && !matches!(host, "localhost" | "true" | "false" | "none" | "auto");
    let is_network = ["redis", "amqp", "postgres", "mysql", "mongodb", "nats", "grpc", "tcp"]
        .iter()
        .any(|own| scheme.contains(own));
    let is_address =
        port.is_some() || is_network || host.contains(".svc") || (names_host && scheme.is_empty());
    (is_host && is_address).then_some((host, port))
}
