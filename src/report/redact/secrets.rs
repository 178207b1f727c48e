//! Finds the secrets in one line.
//!
//! Some are known by their shape, others by the name that they are assigned to. A name alone is not
//! enough: `token: abc123` is a setting, but `failed to get token: context canceled` is an error.

use std::ops::Range;
use std::sync::OnceLock;

use crate::line_regex::{Groups, LineRegex};

struct Shape {
    /// Every match holds one of these in lower case. Until one is seen, nothing is compiled.
    triggers: &'static [&'static str],
    /// The secret is the last group that took part, or else the whole match.
    pattern: &'static str,
    is_secret: fn(&Hit) -> bool,
}

struct Hit<'a> {
    secret: &'a str,
    /// The group called `key`.
    key: &'a str,
    whole: &'a str,
    before: &'a str,
}

const KEY_WORDS: &[&str] = &["pass", "pwd", "secret", "token", "key", "psk", "credential"];

const SHAPES: &[Shape] = &[
    Shape {
        triggers: KEY_WORDS,
        pattern: r#"(?ix) (?<key>[\w.-]* (?:pass(?:word|wd|phrase)?|_pwd|secret|token|key(?:-data)?|psk|credentials?))
            (?: \\*["']?\s*[:=]\s* | \s+ )
            (?: \\+"([^"\\]*) | "((?:[^"\\]|\\.)*) | '([^']*) | ([^\s"'\\`]+) )"#,
        is_secret: is_assignment,
    },
    Shape {
        triggers: &["value"],
        pattern: r#"(?i)name\\*"?:\s*\\*"?(?<key>[\w.-]+)\\*"?,\s*\\*"?value\\*"?:\s*\\*"?([^"\\,}]+)"#,
        is_secret: |hit| is_setting(hit.key, hit.secret),
    },
    Shape {
        triggers: &["stringdata"],
        pattern: r#"stringData\\*":\s*\{([^}]+)"#,
        is_secret: |_| true,
    },
    Shape {
        triggers: &["authorization", "cookie"],
        pattern: r#"(?i)(?:authorization["':=\[ \\]+(?:basic|bearer|token|negotiate) +|cookie: +[\w.-]+=)([\w.~+/=%-]+)"#,
        is_secret: |hit| !matches!(hit.secret, "token" | "realm=" | "auth" | "authentication"),
    },
    Shape {
        triggers: &["bearer "],
        pattern: r"(?i)\bbearer +([\w.~+/=-]{8,})",
        is_secret: |hit| hit.secret.contains(|c: char| c.is_ascii_digit()) || hit.secret.len() > 20,
    },
    // A JSON Web Token, or any other JSON in base64.
    Shape {
        triggers: &["eyj"],
        pattern: r"\beyJ[\w+/=-]{8,}(?:\.[\w-]+){0,4}",
        is_secret: |_| true,
    },
    // A bootstrap token, also where a template has masked its first half.
    Shape {
        triggers: &["."],
        pattern: r"(?:\b|\\n)([a-z0-9]{6}\.[a-z0-9]{16})\b|<\*>\.([a-z]{16})\b",
        is_secret: |hit| !is_event(hit.secret),
    },
    // The join tokens of k3s, RKE2 and MicroK8s.
    Shape {
        triggers: &["k10", ":25000/"],
        pattern: r"\bK10[0-9a-f]{20,}::[\w:.-]+|:25000/([0-9A-Za-z]{32}(?:/[0-9a-f]+)?)",
        is_secret: |_| true,
    },
    Shape {
        triggers: &["@"],
        pattern: r#"://(?:[^\s/:@"']*:([^\s/"']+)|([\w-]{20,}))@|\b[\w.-]+:([^\s:@/"']+)@(?:tcp\(|[\w.-]+:\d{2,5}\b)"#,
        is_secret: |hit| !is_stand_in(hit.secret) && !hit.whole.contains("@sha256:"),
    },
    Shape {
        triggers: &["-u ", "--user", "--proxy-user"],
        pattern: r#"\s(?:-u |--user[ =]|--proxy-user[ =])["']?[A-Za-z][\w.@-]*:([^\s"']+)"#,
        is_secret: |hit| !is_stand_in(hit.secret) && !hit.whole.contains("system:"),
    },
    Shape {
        triggers: &["sig", "credential"],
        pattern: r"(?i)(?:[?&]|\\u0026)(?:x-amz-|x-goog-)?(?:sig|signature|credential)=([\w%+/=.~-]+)",
        is_secret: |_| true,
    },
    // Cloud and service keys that announce themselves.
    Shape {
        triggers: &[
            "akia", "asia", "aiza", "ya29.", "ghp_", "gho_", "ghs_", "ghu_", "_pat_", "glpat-",
            "xox", "hvs.", "sha256~",
        ],
        pattern: r"\b(?:A[KS]IA[0-9A-Z]{16}\b|(?:AIza|ya29\.|gh[pous]_|github_pat_|dckr_pat_|glpat-|xox[abp]-|hvs\.|sha256~)[\w.-]{20,})",
        is_secret: |_| true,
    },
    Shape {
        triggers: &["private key"],
        pattern: r"-----BEGIN [A-Z ]*PRIVATE KEY-----(.+?)(?:-----END|$)",
        is_secret: |hit| hit.secret.contains(|c: char| c.is_ascii_alphanumeric()),
    },
    Shape {
        triggers: &[""],
        pattern: r"[A-Za-z0-9+/]{40,}={0,2}",
        is_secret: |hit| is_base64(hit.secret),
    },
    // A Secret's data, under whatever key.
    Shape {
        triggers: &[":"],
        pattern: r#"^\s*[\w.-]+: +([A-Za-z0-9+/]{2,}={0,2})\s*$|": ?\\*"([A-Za-z0-9+/]{2,}={0,2})\\*""#,
        is_secret: |hit| is_encoded_text(hit.secret),
    },
];

static COMPILED: [OnceLock<LineRegex>; SHAPES.len()] = [const { OnceLock::new() }; SHAPES.len()];

/// The secrets in a line, in order and without overlap.
pub fn find(text: &str) -> Vec<Range<usize>> {
    // No shape fits a short plain word, which is what most of a report's strings are.
    if text.len() < 20 && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') {
        return Vec::new();
    }
    let lower = text.to_ascii_lowercase();
    let mut found: Vec<Range<usize>> = Vec::new();
    for (shape, compiled) in SHAPES.iter().zip(&COMPILED) {
        if !shape.triggers.iter().any(|trigger| lower.contains(trigger)) {
            continue;
        }
        let regex = compiled.get_or_init(|| {
            LineRegex::mostly_failing(shape.pattern).expect("the tests compile it")
        });
        let mut from = 0;
        while let Some(groups) = regex.find_at(text.as_bytes(), from) {
            let key = regex.group_named("key").and_then(|key| groups.get(key));
            let (range, hit) = hit(text, &groups, key.clone());
            let is_secret = !range.is_empty() && (shape.is_secret)(&hit);
            // What is no secret may itself hold one: `secret token=abc123`.
            from = match key {
                Some(key) if !is_secret && hit.secret.len() < LONGEST_RESCAN => key.end,
                _ => groups.whole().end,
            };
            found.extend(is_secret.then_some(range));
        }
    }
    found.sort_by_key(|range| range.start);
    found.dedup_by(|later, earlier| {
        let overlaps = later.start <= earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    found
}

/// Bounds the work on a line that is one long chain of keys.
const LONGEST_RESCAN: usize = 4096;

fn hit<'a>(text: &'a str, groups: &Groups, key: Option<Range<usize>>) -> (Range<usize>, Hit<'a>) {
    let (whole, last) = (groups.whole(), groups.last());
    let part = |range: Range<usize>| text.get(range).unwrap_or_default();
    let secret = part(last.clone());
    let is_quoted = part(0..last.start).ends_with(['"', '\'']);
    let secret = if is_quoted { secret } else { secret.trim_end_matches([',', ';', ')', '}']) };
    let hit =
        Hit { secret, key: key.map_or("", part), before: part(0..whole.start), whole: part(whole) };
    (last.start..last.start + secret.len(), hit)
}

/// How surely a name stands for a secret.
#[derive(Clone, Copy, PartialEq)]
enum Name {
    Password,
    Token,
    /// `secret`, which in Kubernetes mostly names an object.
    Secret,
    /// Any other `…_KEY`: often a file, a label or an entry in a store.
    Key,
}

fn classify(name: &str) -> Option<Name> {
    let name = name.to_ascii_lowercase();
    let joined = name.replace(['-', '_', '.'], "");
    let ends = |endings: &[&str]| endings.iter().any(|ending| joined.ends_with(ending));
    let keys = ["apikey", "accesskey", "secretkey", "privatekey", "certificatekey", "accountkey"];
    if ends(&["password", "passwd", "passphrase", "psk"])
        || ["_pass", "-pass", "_pwd"].iter().any(|ending| name.ends_with(ending))
    {
        Some(Name::Password)
    } else if ends(&keys) || ends(&["token", "keydata", "clientsecret", "tokensecret"]) {
        Some(Name::Token)
    } else if ends(&["secret", "credential", "credentials"]) {
        Some(Name::Secret)
    } else {
        (ends(&["key"]) && joined != "key" && !ends(&["publickey"])).then_some(Name::Key)
    }
}

pub fn names_secret(name: &str) -> bool {
    classify(name).is_some()
}

/// Whether a value that is known to be assigned to this name is a secret.
pub fn is_setting(name: &str, value: &str) -> bool {
    let is_path = ["/", "./", "~/"].iter().any(|start| value.starts_with(start));
    let is_object = value.contains(['-', '/', '.'])
        && !value.contains(|c: char| c.is_ascii_uppercase())
        && !value.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    match classify(name) {
        _ if is_stand_in(value) => false,
        Some(Name::Password) => !(is_path && value.rfind('/') > Some(1)),
        Some(Name::Token) => !is_path,
        Some(Name::Secret) => !is_path && !is_object,
        Some(Name::Key) => !is_path && !is_object && value.len() >= 16 && looks_random(value),
        None => false,
    }
}

fn is_assignment(hit: &Hit) -> bool {
    const PROSE: &[&str] = &["is", "was", "flag", "option", "and", "or", "must", "to", "for"];
    let joint = hit.whole[hit.key.len()..].trim_start();
    let is_quoted = hit.whole.strip_suffix(hit.secret).is_some_and(|to| to.ends_with(['"', '\'']));
    let is_stated = if joint.starts_with(':') {
        let before = hit.before.trim_end();
        let in_sentence = before.ends_with(|c: char| c.is_alphanumeric() || c == ']');
        !hit.before.ends_with('/') && (!in_sentence || is_quoted || looks_random(hit.secret))
    } else if joint.trim_start_matches(['\\', '"', '\'']).starts_with([':', '=']) {
        true
    } else if hit.key.starts_with("--") {
        !hit.secret.starts_with('-') && !PROSE.contains(&hit.secret)
    } else {
        // BIRD's `password "…";` and FRR's `neighbor … password …`
        hit.key == "password" && (is_quoted || looks_random(hit.secret))
    };
    is_stated && is_setting(hit.key, hit.secret)
}

/// What stands where a secret would, and is none.
fn is_stand_in(value: &str) -> bool {
    const WORDS: &[&str] = &["true", "false", "null", "nil", "none", "redacted", "data+omitted"];
    let is_variable = value.strip_prefix('$').is_some_and(|name| {
        name.starts_with(['(', '{']) || name.chars().all(|c| c.is_ascii_uppercase() || c == '_')
    });
    is_variable
        || (value.starts_with('<') && (value.ends_with('>') || value == "<set"))
        || value.starts_with("***")
        || value.starts_with(super::REDACTED)
        || value.chars().all(|c| "*x|>-{}[]".contains(c))
        || WORDS.iter().any(|word| value.eq_ignore_ascii_case(word))
}

/// Whether a word is unlike those that messages are made of.
pub fn looks_random(word: &str) -> bool {
    word.len() >= 6
        && word.contains(|c: char| c.is_ascii_digit())
        && word.contains(|c: char| c.is_ascii_alphabetic())
        && !word.contains("://")
}

/// An Event's name has the shape of a bootstrap token, but ends in a time in hexadecimal.
fn is_event(name: &str) -> bool {
    let time = name.rsplit('.').next().and_then(|time| u64::from_str_radix(time, 16).ok());
    time.is_some_and(|time| (0x13..0x20).contains(&(time >> 56)))
}

/// Ids are in one case, and paths and CamelCase names have few capitals.
fn is_base64(run: &str) -> bool {
    let fifth = |class: fn(&u8) -> bool| 5 * run.bytes().filter(class).count() >= run.len();
    fifth(u8::is_ascii_uppercase) && fifth(u8::is_ascii_lowercase)
}

/// Padded base64, or base64 of printable text: a plain word hardly ever decodes to that.
fn is_encoded_text(word: &str) -> bool {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let decodes_to_text = |group: &[u8]| {
        let value = |digit| DIGITS.iter().position(|own| own == digit).unwrap_or(0);
        let bits = group.iter().fold(0, |bits, digit| bits << 6 | value(digit));
        [16, 8, 0].iter().all(|shift| matches!(bits >> shift & 0xff, 0x20..0x7f | 0x0a))
    };
    word.len().is_multiple_of(4)
        && (word.ends_with('=')
            || word.len() >= 8 && word.as_bytes().chunks(4).all(decodes_to_text))
}
