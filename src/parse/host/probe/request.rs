//! `curl`, `wget`, `nc` and `telnet`.

use super::{classify, is_timing, operands, timed, tool};
use crate::facts::Address;
use crate::facts::kinds::probe::Request;
use crate::parse::host::text::{after, between, extent, first_word, words};
use crate::parse::{Command, Format, Line, Sink, Unparsable};

pub const FORMAT: Format = Format {
    name: "curl, wget, nc, telnet",
    printed_by: |command| tool(command, TOOLS).is_some(),
    claims: |lines| {
        extent(lines, |text| speaker(text).is_some(), |text| is_trace(text) || is_timing(text))
    },
    parse,
};

const TOOLS: &[&str] = &["curl", "wget", "nc", "ncat", "netcat", "telnet"];
const CURL_VALUED: &[&str] = &[
    "cacert",
    "cert",
    "key",
    "connect-timeout",
    "max-time",
    "header",
    "output",
    "data",
    "request",
    "user",
    "proxy",
    "noproxy",
    "resolve",
    "retry",
    "write-out",
    "interface",
    "unix-socket",
    "timeout",
];
const FAILURES: &[(&str, &str)] = &[
    ("connection refused", "refused"),
    ("no route to host", "no-route"),
    ("unreachable", "no-route"),
    ("resolving timed out", "unresolved"),
    ("timed out", "timeout"),
    ("timeout was reached", "timeout"),
    ("ncat: timeout", "timeout"),
    ("curl: (28)", "timeout"),
    ("reset by peer", "reset"),
    ("empty reply", "reset"),
    ("not resolve", "unresolved"),
    ("n't resolve", "unresolved"),
    ("unable to resolve", "unresolved"),
    ("bad address", "unresolved"),
    ("not known", "unresolved"),
    ("name resolution", "unresolved"),
    ("ssl certificate problem", "tls"),
    ("cannot verify", "tls"),
    ("curl: (35)", "tls"),
    ("curl: (51)", "tls"),
    ("curl: (60)", "tls"),
];

/// The tool that alone prints such a line.
fn speaker(text: &str) -> Option<&'static str> {
    let text = text.trim_start();
    let dials = |rest: &str| rest.contains("...") && endpoint(first_word(rest)).1.is_some();
    if text.starts_with("curl: (")
        || text
            .strip_prefix('*')
            .and_then(|rest| rest.trim_start().strip_prefix("Trying "))
            .is_some_and(dials)
    {
        Some("curl")
    } else if text.starts_with("wget: ")
        || (text.starts_with("Connecting to ")
            && between(text, " (", ")").is_some_and(|inner| endpoint(inner).1.is_some()))
    {
        Some("wget")
    } else if text.starts_with("nc: ")
        || text.starts_with("Ncat: ")
        || (text.starts_with("Connection to ") && text.contains("] succeeded"))
    {
        Some("nc")
    } else {
        (text.starts_with("telnet: ") || text.strip_prefix("Trying ").is_some_and(dials))
            .then_some("telnet")
    }
}

/// Whether a line is the tool's account of its progress, and not a body or prose.
fn is_trace(text: &str) -> bool {
    let starts = [
        "* ",
        "> ",
        "< ",
        "Connecting to ",
        "Connected to ",
        "Resolving ",
        "HTTP request sent",
        "Escape character",
        "ERROR: cannot",
        "failed: ",
    ];
    starts.iter().any(|start| text.trim_start().starts_with(start))
        || text.contains("curl: (")
        || text.trim_end().ends_with(") open")
}

/// Splits `host:port`, and reads the host as an address if it is one.
fn endpoint(written: &str) -> (&str, Option<Address>, Option<u16>) {
    let written = written.trim_end_matches(['.', ';']);
    let written = if written.ends_with("::") { written } else { written.trim_end_matches(':') };
    let (host, port) = match written.rsplit_once(':') {
        Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
            (host, port.parse().ok())
        }
        _ => (written, None),
    };
    (host.trim_matches(['[', ']']), Address::parse(host), port)
}

fn asked(command: &Command) -> Request {
    let tool = match tool(command, TOOLS) {
        Some("ncat" | "netcat") | None => "nc",
        Some(tool) => tool,
    };
    let mut request = Request { tool, protocol: "tcp", ..Request::default() };
    let (host, ip, port) = if matches!(tool, "nc" | "telnet") {
        let is_udp = |word: &String| {
            word == "--udp"
                || (word.starts_with('-') && !word.starts_with("--") && word.contains('u'))
        };
        if command.arguments.iter().any(is_udp) {
            request.protocol = "udp";
        }
        let operands = operands(command, "wpsiqxX", &[]);
        let Some(target) = operands.first() else { return request };
        let (host, ip, port) = endpoint(target);
        (host, ip, port.or(operands.get(1).and_then(|port| port.parse().ok())))
    } else {
        let operands = operands(
            command,
            if tool == "curl" { "AbcdDeEFHmoTuwxX" } else { "oOPtTU" },
            CURL_VALUED,
        );
        let Some(url) = operands.iter().find(|word| word.contains("://")).or(operands.first())
        else {
            return request;
        };
        let (scheme, rest) = url.split_once("://").unwrap_or(("http", url));
        let authority = rest.split(['/', '?']).next().unwrap_or(rest);
        let (host, ip, port) = endpoint(authority.rsplit('@').next().unwrap_or(authority));
        request.proxied = command.value_of(&["-x", "--proxy"]).is_some();
        (host, ip, port.or(Some(if scheme == "https" { 443 } else { 80 })))
    };
    // A shell variable says nothing about the target.
    if host.contains('$') {
        return request;
    }
    Request { host: Some(host.to_owned()), ip, port, ..request }
}

fn http_status(text: &str) -> Option<u16> {
    let words = words(text);
    let status = match *words {
        ["<", version, status, ..] | [version, status, ..] if version.starts_with("HTTP/") => {
            status
        }
        ["wget:", "server", "returned", "error:", _, status, ..] => status,
        ["\"code\":", status] => status.trim_end_matches(','),
        _ => after(&words, "response...").or_else(|| {
            text.split_once("URL returned error: ").map(|(_, rest)| first_word(rest))
        })?,
    };
    status.parse().ok().filter(|status| (100..600).contains(status))
}

/// Only what cannot be a reporter's sentence counts as a body.
fn is_body(text: &str) -> bool {
    let lower = text.trim().to_ascii_lowercase();
    [
        "<!doctype",
        "<html",
        "<h1",
        "<?xml",
        "{\"",
        "404 page not found",
        "default backend - ",
        "client sent an http request",
    ]
    .iter()
    .any(|start| lower.starts_with(start))
        || lower == "{"
        || lower == "ok"
}

fn is_connected(text: &str) -> bool {
    text.contains("Connected to ")
        || text.contains("... connected")
        || text.contains("] succeeded")
        || text.trim_end().ends_with(") open")
}

/// Takes the target from the tool's own words, where the command did not give it.
fn note_target(text: &str, request: &mut Request) {
    let words = words(text);
    let dialled = after(&words, "Trying")
        .or_else(|| between(text, ")|", "|"))
        .or_else(|| between(text, "(", ")").filter(|inner| endpoint(inner).1.is_some()));
    let named =
        ["connect to ", "Connection to ", "Connecting to ", "Connected to ", "resolve host: "]
            .iter()
            .find_map(|lead| Some(first_word(text.split_once(lead)?.1)))
            .filter(|word| !["remote", "address", "server", "host", "host."].contains(word));
    for (host, ip, port) in named.into_iter().chain(dialled).map(endpoint) {
        request.host.get_or_insert_with(|| host.to_owned());
        request.ip = request.ip.or(ip);
        request.port = request.port.or(port);
    }
    let spelt_port = after(&words, "port")
        .into_iter()
        .chain(words.windows(2).filter(|pair| pair[1] == "port").map(|pair| pair[0]));
    request.port = request
        .port
        .or(spelt_port.into_iter().find_map(|port| port.trim_end_matches(':').parse().ok()));
}

fn parse(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let asked = sink.command().map(asked);
    // Without a command, each final message ends one run.
    let is_last = |line: &Line| {
        asked.is_none() && speaker(line.text).is_some() && classify(line.text, FAILURES).is_some()
    };
    let mut ended = false;
    let runs = lines.chunk_by(|line, next| {
        ended |= is_last(line) || (asked.is_none() && line.text.contains("] succeeded"));
        let opens_run = ended && speaker(next.text).is_some();
        ended &= !opens_run;
        !opens_run
    });
    for run in runs {
        let unasked = || Request {
            tool: speaker(run[0].text).unwrap_or("curl"),
            protocol: "tcp",
            ..Request::default()
        };
        add_run(run, asked.clone().unwrap_or_else(unasked), sink);
    }
    Ok(())
}

fn add_run(lines: &[Line], mut request: Request, sink: &mut Sink) {
    let (mut connected, mut answered, mut failed, mut spoke) = (None, None, None, None);
    for &line in lines {
        let text = line.text;
        if speaker(text).is_some() || is_trace(text) {
            spoke = Some(line);
            request.proxied |= text.contains("Uses proxy env") || text.contains("proxy tunnel");
            if !request.proxied {
                note_target(text, &mut request);
            }
            if is_connected(text) {
                // An address that failed before this one, such as `::1`, no longer matters.
                (connected, failed) = (Some(line), None);
            }
            if let Some(failure) =
                classify(text, FAILURES).filter(|_| !text.trim_start().starts_with(['<', '>']))
            {
                failed = Some((line, failure));
                let waited = between(text, " after ", " m").and_then(|figure| figure.parse().ok());
                request.elapsed_ms = waited.or(request.elapsed_ms);
            }
        }
        if let Some(status) = http_status(text) {
            request.http_status = Some(status);
            answered = Some(line);
        } else if is_body(text) {
            answered.get_or_insert(line);
        }
    }
    let is_socket_test = matches!(request.tool, "nc" | "telnet") && request.protocol == "tcp";
    let timed = timed(lines);
    let (line, outcome) = match (failed, answered.or(connected.filter(|_| is_socket_test))) {
        (Some((line, "timeout")), _)
            if connected.is_some()
                || line.text.contains("bytes received") && answered.is_some() =>
        {
            (line, Some("stalled"))
        }
        (Some((line, failure)), _) => (line, Some(failure)),
        (None, Some(line)) => (line, Some("answered")),
        (None, None) => match spoke.or(timed.map(|(line, _)| line)) {
            Some(line) => (line, None),
            None => return,
        },
    };
    request.elapsed_ms = timed.map(|(_, elapsed)| elapsed).or(request.elapsed_ms);
    let fields: Vec<_> = timed.map(|(line, _)| ("elapsed_ms", line)).into_iter().collect();
    sink.add_with_fields(line, Request { outcome, ..request }, &fields);
}
