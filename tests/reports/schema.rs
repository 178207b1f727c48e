//! The JSON report against `netopsy schema`, and SARIF against what its consumers rely on.

use serde_json::Value as Json;

use super::*;

/// The part of JSON Schema that the report's uses. Stricter than the standard: a field that the
/// schema does not declare is a mistake.
fn conforms(value: &Json, schema: &Json, root: &Json) -> bool {
    let kind = match value {
        Json::Null => "null",
        Json::Bool(_) => "boolean",
        Json::Number(_) => "integer",
        Json::String(_) => "string",
        Json::Array(_) => "array",
        Json::Object(_) => "object",
    };
    let fits = |value: &Json, schema: &Json| schema.is_object() && conforms(value, schema, root);
    let list = |own: &Json| own.as_array().cloned().unwrap_or_else(|| vec![own.clone()]);
    let fields = || value.as_object().into_iter().flatten();
    schema.as_object().unwrap().iter().all(|(keyword, rule)| match keyword.as_str() {
        "$ref" => fits(value, root.pointer(&rule.as_str().unwrap()[1..]).unwrap()),
        "type" => list(rule).contains(&kind.into()),
        "const" | "enum" => list(rule).contains(value),
        "oneOf" | "anyOf" => list(rule).iter().any(|choice| fits(value, choice)),
        "required" => list(rule).iter().all(|name| value.get(name.as_str().unwrap()).is_some()),
        "properties" => fields().all(|(name, field)| fits(field, &rule[name])),
        "additionalProperties" => fields().all(|(_, field)| fits(field, rule)),
        "items" => list(value).iter().all(|item| fits(item, rule)),
        "minItems" => Some(list(value).len() as u64) >= rule.as_u64(),
        "maxItems" => Some(list(value).len() as u64) <= rule.as_u64(),
        "minimum" => value.as_i64() >= rule.as_i64(),
        "$schema" | "$defs" | "title" | "description" | "default" | "format" => true,
        other => panic!("this check does not know `{other}`"),
    })
}

#[test]
fn reports_conform_to_the_printed_schema() {
    let schema = json(&Command::new(NETOPSY).arg("schema").output().unwrap());
    let baseline = tempfile::NamedTempFile::new().unwrap();
    let baseline = baseline.path().to_str().unwrap();
    netopsy("analyze", &["--format", "json", "-o", baseline, SYMPTOMS]);
    let mesh = SYMPTOMS.replace("symptoms.txt", "mesh.txt");
    for inputs in
        [&[SYMPTOMS][..], &[HEALTHY], &[&mesh], &["--baseline", baseline, SYMPTOMS, PROOF]]
    {
        let mut report = json(&netopsy("analyze", &[&["--format", "json"], inputs].concat()));
        assert!(conforms(&report, &schema, &schema), "{report:#}");
        report["read"]["nodes"] = 1.into();
        assert!(!conforms(&report, &schema, &schema));
    }
}

#[test]
fn sessions_are_listed_by_node_pair_in_address_order() {
    let mesh = SYMPTOMS.replace("symptoms.txt", "mesh.txt");
    let network = &json(&netopsy("analyze", &["--format", "json", &mesh]))["network"];
    let names: Vec<_> =
        network["members"].as_array().unwrap().iter().map(|own| &own["name"]).collect();
    assert_eq!(names, ["tern-2", "10.20.0.3", "10.20.7.4", "10.20.7.5"]);
    let expected = serde_json::json!([
        {"from": 0, "to": [1, 1], "state": "established"},
        {"from": 0, "to": [2, 3], "state": "reset"},
    ]);
    assert_eq!(network["sessions"], expected);
}

#[test]
fn sarif_gives_a_cause_as_an_error_at_its_line_and_a_candidate_for_review() {
    let first = |inputs: &[&str]| {
        let run = &json(&netopsy("analyze", &[&["--format", "sarif"], inputs].concat()))["runs"][0];
        assert_eq!(run["tool"]["driver"]["rules"][0]["id"], run["results"][0]["ruleId"]);
        run["results"][0].clone()
    };
    let (cause, candidate) = (first(&[SYMPTOMS, PROOF]), first(&[SYMPTOMS]));
    assert_eq!([&cause["ruleId"], &cause["level"]], ["depot.storage-mtu", "error"]);
    assert_eq!(cause["locations"][0]["physicalLocation"]["region"]["startLine"], 2);
    assert_eq!([&candidate["kind"], &candidate["level"]], ["review", "none"]);
}

#[test]
fn flows_that_end_alike_are_still_listed_for_every_pair() {
    let node = |number: u8| {
        format!(
            "root@tern-{number}:~# ip addr
2: eth0: <BROADCAST,UP,LOWER_UP> mtu 1500 state UP
    inet 10.20.0.{number}/24 scope global eth0
root@tern-{number}:~# ip route
10.20.0.0/24 dev eth0 proto kernel scope link src 10.20.0.{number}
root@tern-{number}:~# iptables-save
*filter
:INPUT {policy} [0:0]
:FORWARD ACCEPT [0:0]
:OUTPUT ACCEPT [0:0]
-A INPUT -m conntrack --ctstate ESTABLISHED -j ACCEPT
COMMIT
root@tern-{number}:~# calicoctl node status
| PEER ADDRESS | PEER TYPE | STATE | SINCE | INFO |
| 10.20.0.3 | node-to-node mesh | start | 09:40:02 | Connect |
",
            policy = if number == 3 { "DROP" } else { "ACCEPT" }
        )
    };
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "{}", [1, 2, 3].map(node).concat()).unwrap();
    let report = json(&netopsy("analyze", &["--format", "json", file.path().to_str().unwrap()]));
    let outcomes = report["network"]["outcomes"].as_array().unwrap();
    let dropped = outcomes.iter().filter(|run| run["state"] == "dropped");
    let pairs: Vec<_> = dropped.map(|run| format!("{} {}", run["from"], run["to"])).collect();
    assert_eq!(pairs, ["0 [2,2]", "1 [2,2]"], "{:#}", report["network"]);
}
