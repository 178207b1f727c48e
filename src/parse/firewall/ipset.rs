//! `ipset list` and `ipset save`.

use super::words::first_word;
use super::{found_nothing, is_ellipsis, is_piped, run_length, values};
use crate::facts::kinds::firewall::FirewallIpSet;
use crate::facts::ruleset::{Element, IpSet, Pattern, Pool, Set};
use crate::facts::{Completeness, Opaque};
use crate::parse::{Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "ipset list",
    printed_by: |command| {
        command.program == "ipset"
            && ["list", "save", "-L", "-S"].iter().any(|verb| command.has(verb))
    },
    claims,
    parse,
};

static SETS: Pool<IpSet> = Pool::new();

const HEADINGS: [&str; 8] = [
    "Name:",
    "Type:",
    "Revision:",
    "Header:",
    "Size in memory:",
    "References:",
    "Number of entries:",
    "Members:",
];

fn is_type(word: &str) -> bool {
    ["hash:", "bitmap:", "list:set"].iter().any(|method| word.starts_with(method))
}

fn claims(lines: &[Line]) -> usize {
    let word = |line: usize, at| lines.get(line)?.text.split_whitespace().nth(at);
    match word(0, 0) {
        Some("Name:") if word(1, 0) == Some("Type:") && word(1, 1).is_some_and(is_type) => {
            run_length(lines, |text| {
                let first = first_word(text).0.split(',').next().unwrap_or_default();
                HEADINGS.iter().any(|heading| text.starts_with(heading))
                    || values::addresses(first).is_some()
                    || first.parse::<u16>().is_ok()
            })
        }
        Some("create") if word(0, 2).is_some_and(is_type) => {
            run_length(lines, |text| matches!(first_word(text).0, "create" | "add"))
        }
        _ => 0,
    }
}

struct Draft<'a> {
    line: Line<'a>,
    name: &'a str,
    set_type: &'a str,
    revision: Option<u32>,
    stated_size: Option<usize>,
    /// `None` until members are listed, which `ipset list -t` never does.
    members: Option<Vec<&'a str>>,
    cut: bool,
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let mut drafts: Vec<Draft> = Vec::new();
    for &line in lines {
        let text = line.text.trim();
        let (first, rest) = first_word(text);
        let (second, tail) = first_word(rest);
        if matches!(first, "Name:" | "create") {
            let (set_type, members) = (first_word(tail).0, (first == "create").then(Vec::new));
            let (revision, stated_size, cut) = (None, None, is_piped(sink));
            drafts.push(Draft {
                line,
                name: second,
                set_type,
                revision,
                stated_size,
                members,
                cut,
            });
            continue;
        }
        let Some(draft) = drafts.last_mut() else { continue };
        match (first, &mut draft.members) {
            ("Type:", _) => draft.set_type = second,
            ("Revision:", _) => draft.revision = second.parse().ok(),
            ("Number", _) => draft.stated_size = first_word(tail).1.parse().ok(),
            ("Members:", members) => *members = Some(Vec::new()),
            _ if is_ellipsis(text) => draft.cut = true,
            ("add", Some(members)) if second == draft.name => members.push(tail),
            ("add", _) => draft.cut = true,
            (_, Some(members)) if !text.is_empty() => members.push(text),
            _ => {}
        }
    }
    if sink.command().is_some_and(|command| command.operands().count() <= 1) {
        sink.covers::<FirewallIpSet>();
    }
    let Some(last) = drafts.last_mut() else {
        return found_nothing(lines, sink);
    };
    last.cut |= sink.completeness() == Completeness::Truncated;
    for draft in drafts {
        let fact = FirewallIpSet {
            name: draft.name.to_owned(),
            set_type: draft.set_type.to_owned(),
            revision: draft.revision,
            members: draft.stated_size.or(draft.members.as_ref().map(Vec::len)).unwrap_or(0) as u64,
            contents: Opaque(contents(&draft).map(|set| SETS.intern(set))),
        };
        sink.add(draft.line, fact);
    }
    Ok(())
}

fn contents(draft: &Draft) -> Option<IpSet> {
    let dimensions: Vec<&str> = draft.set_type.split_once(':')?.1.split(',').collect();
    let members = draft.members.as_ref()?;
    let mut elements: Vec<Element> =
        members.iter().map(|text| element(text, &dimensions)).collect();
    // The narrowest network decides, and hashing must not make equal sets differ between nodes.
    elements.sort_by_cached_key(|element| {
        let bounds = |pattern: &Pattern| match *pattern {
            Pattern::Range(low, high) => (high.saturating_sub(low), low),
            _ => (0, 0),
        };
        element.key.iter().map(bounds).collect::<Vec<_>>()
    });
    let open = draft.cut || draft.stated_size.is_some_and(|size| size > members.len());
    let dimensions = dimensions.into_iter().map(str::to_owned).collect();
    Some(IpSet { dimensions, members: Set { elements, open } })
}

fn element(text: &str, dimensions: &[&str]) -> Element {
    let (member, options) = first_word(text);
    let mut parts = member.split(',');
    let mut key = Vec::new();
    for dimension in dimensions {
        let part = parts.next().unwrap_or_default();
        match (*dimension, part.split_once(':')) {
            ("ip" | "net", _) => key.push(values::addresses_or_unreadable(part)),
            ("port", Some((protocol, port))) => key.extend([
                values::protocol(protocol)
                    .map_or_else(|| values::unreadable(part), Pattern::exactly),
                values::ports(port),
            ]),
            ("port", None) => key.extend([Pattern::Range(0, 255), values::ports(part)]),
            _ => key.push(Pattern::Name(part.into())),
        }
    }
    Element {
        key,
        action: None,
        excluded: first_word(options).0 == "nomatch" || options.ends_with(" nomatch"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::parse_output;

    fn only_set(command: &str, text: &str) -> FirewallIpSet {
        parse_output(command, text).each::<FirewallIpSet>().next().unwrap().0.clone()
    }

    #[test]
    fn list_and_save_give_one_set() {
        let listed = only_set(
            "ipset list",
            "Name: web\nType: hash:ip,port\nRevision: 6\nNumber of entries: 2\nMembers:\n\
             10.7.0.2,udp:53\n10.7.0.1,tcp:80\n",
        );
        let saved = only_set(
            "ipset save",
            "create web hash:ip,port family inet\nadd web 10.7.0.1,tcp:80\nadd web 10.7.0.2,udp:53\n",
        );
        assert_eq!((listed.members, listed.revision), (2, Some(6)));
        assert_eq!(listed.contents, saved.contents);
        assert_eq!(saved.contents.0.unwrap().members.elements[0].key[2], Pattern::exactly(80_u16));
    }

    #[test]
    fn a_set_without_its_members_is_not_empty() {
        let text = "Name: web\nType: hash:net\nNumber of entries: 9\n";
        assert_eq!(only_set("ipset list -t", text).contents.0, None);
        let cut = only_set("ipset list", &format!("{text}Members:\n10.7.0.0/24\n"));
        assert!(cut.contents.0.unwrap().members.open);
    }
}
