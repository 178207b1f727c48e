//! The report as SARIF 2.1.0.

use serde_json::{Value as Json, json};

use super::model::{Evidence, Finding, Report};
use super::words;
use crate::diagnose::Status;
use crate::rules::spec::Kind;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub fn document(report: &Report) -> Json {
    let results = report.findings.iter().enumerate().map(|(index, own)| result(report, index, own));
    let problems = report.problems.iter().map(|problem| {
        json!({"level": "warning", "message": message(&format!("{}: {}", problem.path, problem.message))})
    });
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "netopsy",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": report.findings.iter().map(rule).collect::<Json>(),
            }},
            "invocations": [{
                "executionSuccessful": true,
                "toolExecutionNotifications": problems.collect::<Json>(),
            }],
            "results": results.collect::<Json>(),
            "properties": {
                "verdict": report.verdict,
                "unexplained": report.unexplained,
                "notCovered": report.not_covered,
                "changes": report.changes,
            },
        }],
    })
}

fn rule(finding: &Finding) -> Json {
    let mut rule = json!({"id": finding.id, "shortDescription": {"text": finding.title}});
    if let Some(link) = finding.links.iter().find(|link| words::is_web_link(link)) {
        rule["helpUri"] = json!(link);
    }
    rule
}

fn result(report: &Report, index: usize, finding: &Finding) -> Json {
    // SARIF allows a level other than `none` only for a result of kind `fail`.
    let (kind, level) = match (finding.status, finding.kind) {
        (Status::Resolved, _) | (_, Kind::Harmless) => ("informational", "none"),
        _ if finding.is_candidate() => ("review", "none"),
        (_, Kind::Cause) => ("fail", "error"),
        (_, Kind::Symptom) => ("fail", "warning"),
        (_, Kind::Risk) => ("fail", "note"),
    };
    let related = finding
        .evidence
        .iter()
        .enumerate()
        .skip(1)
        .map(|(id, evidence)| json!({"id": id, "physicalLocation": location(evidence)}));
    let first =
        finding.evidence.iter().take(1).map(|own| json!({"physicalLocation": location(own)}));
    let mut result = json!({
        "ruleId": finding.id,
        "ruleIndex": index,
        "kind": kind,
        "level": level,
        "message": message(&finding.summary),
        "locations": first.collect::<Json>(),
        "relatedLocations": related.collect::<Json>(),
        "properties": {
            "findingKind": finding.kind,
            "confidence": finding.confidence,
            "status": finding.status,
            "nodes": finding.nodes,
            "subjects": finding.subjects,
            "explains": finding.explains,
            "next": finding.next,
            "fix": finding.fix,
        },
    });
    if let Some(changes) = &report.changes {
        let is_new = changes.new.iter().any(|change| change.id == finding.id);
        result["baselineState"] = json!(if is_new { "new" } else { "unchanged" });
    }
    result
}

/// In a SARIF message, brackets make links and braces make placeholders.
fn message(text: &str) -> Json {
    let text = text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    json!({"text": text.replace('{', "{{").replace('}', "}}")})
}

fn location(evidence: &Evidence) -> Json {
    json!({
        "artifactLocation": {"uri": uri(&evidence.path)},
        "region": {"startLine": evidence.line.max(1), "snippet": {"text": evidence.text}},
    })
}

fn uri(path: &str) -> String {
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    let encoded = path.bytes().map(|byte| match byte {
        b'-' | b'.' | b'_' | b'~' | b'/' | b'!' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    });
    scheme.to_owned() + &encoded.collect::<String>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_become_uri_references() {
        assert_eq!(uri("a b.tar!x/ip_-d#é"), "a%20b.tar!x/ip_-d%23%C3%A9");
        assert_eq!(uri("/tmp/c:d"), "file:///tmp/c%3Ad");
    }
}
