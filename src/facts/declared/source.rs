//! Which commands, files and objects are a declaration's own.

use super::spec::SourceSpec;
use crate::path_pattern::{Captures, covers, matches};

/// How a command that a declaration knows was typed.
#[derive(Debug, Default)]
pub struct Call<'c> {
    /// What its `{name}`s stood for, unless that is a variable or a wildcard.
    pub captures: Vec<(&'c str, &'c str)>,
    /// It has options or words that the declaration does not, and so may show less.
    pub is_narrowed: bool,
    /// It shows one of the files, devices or other things that the declaration is about.
    pub is_one_of_many: bool,
    /// It shows a file that the declaration knows by its name, in any folder.
    pub is_by_name_alone: bool,
}

impl SourceSpec {
    pub fn has_text(&self) -> bool {
        !self.file.0.is_empty() || !self.command.0.is_empty() || self.pasted.is_some()
    }

    pub fn has_many_files(&self) -> bool {
        self.file.0.iter().any(|own| own.trim_start_matches("**/").contains(['*', '{']))
    }

    pub fn call<'c>(&'c self, program: &str, arguments: &'c [String]) -> Option<Call<'c>> {
        let file = arguments.last().filter(|_| program == "cat");
        let of_files = self.file.0.iter().filter_map(|own| file_call(own, file?));
        let of_commands =
            self.command.0.iter().filter_map(|own| command_call(own, program, arguments));
        let mut call = of_files.chain(of_commands).min_by_key(|own| own.is_narrowed)?;
        call.captures.retain(|(_, text)| !text.contains(['$', '*']));
        Some(call)
    }

    /// How each path starts that it may want `cat` to show, without a first `/`; the longest text
    /// that the path holds; and how it ends.
    pub fn fixed_texts(&self) -> impl Iterator<Item = [&str; 3]> {
        self.file.0.iter().map(|pattern| {
            let own = pattern.trim_start_matches('/');
            let start = own.split(['*', '{', '(']).next().filter(|_| pattern.contains('/'));
            let end = &own[own.rfind(['*', '}', ')']).map_or(0, |at| at + 1)..];
            let outside_brackets =
                own.split(['}', ')']).filter_map(|own| own.split(['{', '(']).next());
            // `**/` may stand for nothing at all.
            let texts = outside_brackets
                .flat_map(|own| own.split('*'))
                .map(|own| own.trim_start_matches('/'));
            [start.unwrap_or_default(), texts.max_by_key(|own| own.len()).unwrap_or_default(), end]
        })
    }

    /// Those of its commands, as patterns.
    pub fn programs(&self) -> impl Iterator<Item = &str> {
        self.command.0.iter().filter_map(|own| words(own).next().map(without_folder))
    }

    /// The arguments from `get` on, if the command is one of its clients'.
    pub fn client_request<'c>(
        &self,
        program: &str,
        arguments: &'c [String],
    ) -> Option<&'c [String]> {
        let is_typed = |client: &String| {
            let (own, plugin) = client
                .split_once(' ')
                .map_or((&**client, None), |(own, plugin)| (own, Some(plugin)));
            matches(own, program)
                && plugin.is_none_or(|own| arguments.iter().any(|word| word == own))
        };
        self.clients.iter().find(|client| is_typed(client))?;
        Some(&arguments[arguments.iter().position(|word| word == "get")?..])
    }

    /// The kind that a word such as `widgets` or `widget.example.org` asks for.
    pub fn kind_named(&self, word: &str) -> Option<&str> {
        self.kind.0.first()?;
        let (word, group) = word.split_once('.').unwrap_or((word, ""));
        // kubectl also takes a version before the group, or only the group's start.
        let is_group = |own: &String| {
            own.starts_with(group) || (!own.is_empty() && group.ends_with(own.as_str()))
        };
        if !self.group.0.is_empty() && !self.group.0.iter().any(is_group) {
            return None;
        }
        let is_form_of = |name: &String| {
            let is_with = |stem: &str, ending: &str| {
                word.split_at_checked(stem.len()).is_some_and(|(start, rest)| {
                    start.eq_ignore_ascii_case(stem) && rest.eq_ignore_ascii_case(ending)
                })
            };
            ["", "s", "es"].iter().any(|ending| is_with(name, ending))
                || name.strip_suffix(['y', 'Y']).is_some_and(|stem| is_with(stem, "ies"))
        };
        let kind = self.kind.0.iter().find(|kind| is_form_of(kind));
        kind.or(self.kind.0.first().filter(|_| self.names.iter().any(is_form_of)))
            .map(String::as_str)
    }

    /// The command that shows everything, as far as `from` tells.
    pub fn listing(&self) -> Option<String> {
        let plural = |kind: &String| {
            let kind = kind.to_ascii_lowercase();
            let group = self.group.0.first().filter(|own| !own.is_empty());
            let group = group.map(|own| format!(".{own}")).unwrap_or_default();
            // kubectl takes the singular too, which spares guessing at an irregular plural.
            if kind.ends_with(['s', 'x', 'y', 'h']) {
                kind + &group
            } else {
                format!("{kind}s{group}")
            }
        };
        if let Some(command) = self.command.0.first() {
            return Some(spelled(command.trim_end_matches(" ..."), |name| format!("<{name}>")));
        }
        if let Some(file) = self.file.0.first() {
            let path = spelled(file.trim_start_matches("**/"), |_| "*".to_owned());
            let is_rooted = file.contains('/') && !file.starts_with(['*', '/']);
            let program = if path.contains('*') { "tail -n +1" } else { "cat" };
            return Some(format!("{program} {}{path}", if is_rooted { "/" } else { "" }));
        }
        let kinds: Vec<String> = self.kind.0.iter().map(plural).collect();
        let everywhere = if self.namespaced == Some(false) { "" } else { " -A" };
        (!kinds.is_empty()).then(|| format!("kubectl get {}{everywhere} -o yaml", kinds.join(",")))
    }

    /// The names that its files and commands capture.
    pub fn capture_names(&self) -> impl Iterator<Item = &str> {
        let patterns = self.file.0.iter().chain(&self.command.0);
        patterns
            .flat_map(|own| own.split('{').skip(1))
            .filter_map(|rest| Some(rest.split_once('}')?.0))
    }
}

/// A pattern with its first choices taken, and its captures replaced.
fn spelled(pattern: &str, capture: impl Fn(&str) -> String) -> String {
    let pieces = pattern.split(['{', '(']).map(|piece| {
        match (piece.split_once('}'), piece.split_once(')')) {
            (Some((name, rest)), _) => capture(name) + rest,
            (_, Some((choices, rest))) => {
                choices.split('|').next().unwrap_or_default().to_owned() + rest
            }
            _ => piece.to_owned(),
        }
    });
    pieces.collect()
}

fn file_call<'c>(pattern: &'c str, path: &'c str) -> Option<Call<'c>> {
    let own = pattern.trim_start_matches('/');
    let shown = if pattern.contains('/') {
        path.trim_start_matches('/')
    } else {
        path.rsplit('/').next()?
    };
    let mut captures = Captures::default();
    captures.take(own, shown).then(|| {
        let mut parts = own.trim_start_matches("**/").rsplit('/').zip(shown.rsplit('/'));
        Call {
            captures: captures.into_pairs(),
            is_narrowed: false,
            is_by_name_alone: !pattern.contains('/'),
            is_one_of_many: parts
                .any(|(own, typed)| own.contains(['*', '{']) && !covers(typed, own)),
        }
    })
}

fn words(command: &str) -> impl Iterator<Item = &str> {
    command.split_whitespace().map(|word| word.trim_matches(['"', '\'']))
}

fn without_folder(program: &str) -> &str {
    program.rsplit('/').next().unwrap_or(program)
}

/// Options may stand anywhere. Other words must come in order, but may follow an option as its value.
fn command_call<'c>(pattern: &'c str, program: &str, arguments: &'c [String]) -> Option<Call<'c>> {
    let mut wanted = words(pattern);
    wanted.next().filter(|own| matches(without_folder(own), program))?;
    let (options, operands): (Vec<&str>, Vec<&str>) =
        wanted.partition(|word| word.trim_start_matches('(').starts_with('-'));
    let mut typed: Vec<&str> = arguments.iter().flat_map(|own| own.split_whitespace()).collect();
    for option in options {
        let found =
            (0..typed.len()).find_map(|at| Some(at..at + words_spelling(option, &typed[at..])?))?;
        typed.drain(found);
    }
    let mut call = Call::default();
    let (mut operands, mut rest, mut after_option) = (operands.as_slice(), typed.as_slice(), false);
    while let Some(&word) = rest.first() {
        let is_option = word.starts_with('-');
        let next = operands.first().filter(|_| !is_option);
        let name = next.and_then(|own| own.strip_prefix('{')?.strip_suffix('}'));
        let length =
            if name.is_some() { Some(1) } else { next.and_then(|own| words_spelling(own, rest)) };
        call.captures.extend(name.map(|name| (name, word)));
        call.is_one_of_many |= name.is_some();
        match length {
            Some(_) => operands = &operands[1..],
            None if is_option || after_option || operands == ["..."] => call.is_narrowed = true,
            None => return None,
        }
        (rest, after_option) = (&rest[length.unwrap_or(1)..], is_option);
    }
    matches!(operands, [] | ["..."]).then_some(call)
}

/// How many of the first words spell a word. A file's name may have had `_` for a blank, `=` or `:`,
/// and `.` for `/`, so that a word comes apart.
fn words_spelling(wanted: &str, words: &[&str]) -> Option<usize> {
    if wanted == "..." {
        return None;
    }
    if matches(wanted, words.first()?) {
        return Some(1);
    }
    let parts = wanted.split(['_', '=', ':']);
    let undotted = |byte: u8| if byte == b'/' { b'.' } else { byte };
    let is_same =
        |(own, word): (&str, &&str)| own.bytes().map(undotted).eq(word.bytes().map(undotted));
    let count = parts.clone().count();
    (count <= words.len() && parts.zip(words).all(is_same)).then_some(count)
}
