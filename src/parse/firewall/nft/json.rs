//! `nft -j list`, as libnftables-json(5) describes it.

use foldhash::HashMap;

use crate::facts::Completeness;
use crate::parse::document::{self, Content, Node};
use crate::parse::respelled::{self, asks_for_json, opens_with_key, plain};
use crate::parse::sink::Respelled;
use crate::parse::{Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "nft -j",
    printed_by: |command| command.program == "nft" && command.has("list") && asks_for_json(command),
    claims: |lines| if opens_with_key(lines, &["nftables"]) { document::extent(lines) } else { 0 },
    parse,
};

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let Some(items) = respelled::items(lines, "nftables", sink)? else { return Ok(()) };
    let objects = || items.iter().filter_map(|item| item.entries().first());
    // What each table holds, and each chain.
    let mut members: HashMap<[&str; 3], Vec<&(String, Node)>> = HashMap::default();
    for object in objects() {
        members
            .entry(["family", "table", "chain"].map(|key| word(&object.1, key)))
            .or_default()
            .push(object);
    }
    let mut text = Respelled::new();
    for (_, table) in objects().filter(|(kind, _)| kind == "table") {
        let (family, name) = (word(table, "family"), word(table, "name"));
        let within = |chain| members.get(&[family, name, chain]).into_iter().flatten();
        text.push((table.line, format!("table {family} {name} {{")));
        text.extend(table.get("flags").map(|own| (own.line, format!("flags {}", expression(own)))));
        for (kind, node) in within("") {
            text.push((node.line, format!("{kind} {} {{", word(node, "name"))));
            if kind != "chain" {
                text.push((node.line, set(node)));
            } else if node.get("hook").is_some() {
                let [kind, hook, priority, policy] =
                    ["type", "hook", "prio", "policy"].map(|key| word(node, key));
                text.push((
                    node.line,
                    format!("type {kind} hook {hook} priority {priority}; policy {policy};"),
                ));
            }
            let rules = within(word(node, "name")).filter(|_| kind == "chain");
            text.extend(rules.map(|(_, own)| (own.line, rule(own))));
            text.push((node.line, "}".to_owned()));
        }
        text.push((table.line, "}".to_owned()));
    }
    // Rules come last, so a cut may have taken some from any chain. An open one is not whole.
    text.retain(|(_, own)| own != "}" || sink.completeness() > Completeness::Truncated);
    sink.read_respelled(sink.command().map(plain), &text, super::parse)
}

fn word<'n>(node: &'n Node, key: &str) -> &'n str {
    node.text_at(key).unwrap_or_default()
}

fn joined(nodes: &[Node], joint: &str, spell: fn(&Node) -> String) -> String {
    nodes.iter().map(spell).collect::<Vec<_>>().join(joint)
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace(['"', '\n'], " "))
}

fn set(node: &Node) -> String {
    let types = node.get("type").map(|own| expression(own).replace(',', " . ")).unwrap_or_default();
    // Some releases do not say `dynamic`, but only such a set has a size unasked.
    let flags = node.get("flags").map(expression).unwrap_or_default();
    let is_dynamic =
        flags.contains("dynamic") || (flags.contains("timeout") && node.get("size").is_some());
    let spell = if types == "ifname" { |own: &Node| quoted(&element(own)) } else { element };
    let elements = node
        .get("elem")
        .map(|own| format!("elements = {{ {} }}", joined(own.items(), ", ", spell)));
    format!(
        "type {types} {} {}",
        if is_dynamic { "flags dynamic" } else { "" },
        elements.unwrap_or_default()
    )
}

fn element(node: &Node) -> String {
    match &node.content {
        Content::List(pair) => joined(pair, " : ", expression),
        _ => expression(node),
    }
}

fn rule(node: &Node) -> String {
    let statements = joined(node.get("expr").map_or(&[], Node::items), " ", statement);
    statements
        + &node
            .text_at("comment")
            .map(|own| format!(" comment {}", quoted(own)))
            .unwrap_or_default()
}

fn statement(node: &Node) -> String {
    let Some((kind, body)) = node.entries().first() else { return String::new() };
    let part = |key| body.get(key).map(expression).unwrap_or_default();
    let after = |lead: &str, key| {
        body.get(key).map(|own| format!("{lead}{}", expression(own))).unwrap_or_default()
    };
    match kind.as_str() {
        "match" => {
            let (left, right) = (part("left"), part("right"));
            let is_implied = word(body, "op") == "in"
                || (word(body, "op") == "=="
                    && !left.contains(['&', '|'])
                    && !left.ends_with("flags"));
            let is_device = left.ends_with("ifname") && !right.starts_with(['@', '{']);
            let right = if is_device { quoted(&right) } else { right };
            [&*left, if is_implied { "" } else { word(body, "op") }, &*right]
                .into_iter()
                .filter(|own| !own.is_empty())
                .collect::<Vec<_>>()
                .join(" ")
        }
        "counter" => {
            format!("counter{}{}", after(" packets ", "packets"), after(" bytes ", "bytes"))
        }
        "reject" => format!("reject{}{}", after(" with ", "type"), after(" ", "expr"))
            .replace(" with icmpx port-unreachable", ""),
        "vmap" => format!("{} vmap {}", part("key"), part("data")),
        "mangle" => format!("{} set {}", part("key"), part("value")),
        "set" => format!("{} {} {{ {} }}", part("op"), part("set"), part("elem")),
        "dnat" | "snat" => {
            let address = part("addr");
            let has_brackets =
                address.contains("::") && !address.contains(' ') && body.get("port").is_some();
            let address = if has_brackets { format!("[{address}]") } else { address };
            format!("{kind}{} to {address}{}", after(" ", "family"), after(":", "port"))
        }
        "redirect" => format!("redirect{}", after(" to :", "port")),
        "masquerade" => format!("masquerade{}", after(" ", "flags")),
        "limit" => format!("limit rate {}/{}", part("rate"), part("per")),
        "xt" if body.get("name").is_some() => {
            format!("xt {} {}", part("type"), quoted(&part("name")))
        }
        "log" | "accept" | "drop" | "continue" | "return" | "notrack" | "jump" | "goto"
        | "queue" | "tproxy" | "synproxy" | "fwd" => expression(node),
        // It may test or decide anything.
        _ => format!("xt target {}", quoted(kind)),
    }
}

fn expression(node: &Node) -> String {
    let Some((kind, body)) = node.entries().first() else {
        return match node.text() {
            Some("true") => "exists".to_owned(),
            Some("false") => "missing".to_owned(),
            Some(text) => text.replace(['{', '}', '"', '\n'], "_"),
            None => joined(node.items(), ",", expression),
        };
    };
    let part = |key| body.get(key).map(expression).unwrap_or_default();
    match kind.as_str() {
        "payload" if body.get("field").is_some() => {
            format!("{} {}", part("protocol"), part("field"))
        }
        "meta" if part("key").contains("if") => part("key"),
        "meta" => format!("meta {}", part("key")),
        "ct" => {
            let words = ["dir", "family", "key"].map(part);
            words
                .iter()
                .filter(|own| !own.is_empty())
                .fold("ct".to_owned(), |all, own| all + " " + own)
        }
        "fib" => format!("fib {} {}", part("flags").replace(',', " . "), part("result")),
        "numgen" if matches!(word(body, "offset"), "" | "0") => {
            format!("numgen {} mod {}", part("mode"), part("mod"))
        }
        "prefix" => format!("{}/{}", part("addr"), part("len")),
        "range" => joined(body.items(), "-", expression),
        "concat" => joined(body.items(), " . ", expression),
        "&" | "|" | "^" | "<<" | ">>" => joined(body.items(), &format!(" {kind} "), expression),
        "set" if body.items().is_empty() => format!("{{ {} }}", expression(body)),
        "set" => format!("{{ {} }}", joined(body.items(), ", ", element)),
        "elem" => part("val"),
        "map" => format!("{} map {}", part("key"), part("data")),
        "jump" | "goto" => format!("{kind} {}", part("target")),
        _ => kind.clone(),
    }
}
