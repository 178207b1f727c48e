//! GitHub's JSON, read as one paste.

use serde_json::json;

use super::*;

#[test]
fn an_event_is_read_in_thread_order_and_cites_the_json() {
    let event = json!({
        "action": "created",
        "comment": {"body": format!("```\r\nops@oak:~$ ip r\r\n{ROUTES}\r\n```")},
        "issue": {"title": "Calico 3.27 is down", "body": format!("```\n{TIMEOUT}"), "comments": 1},
    });
    let text = serde_json::to_string_pretty(&event).unwrap();
    let store = read(&text);
    assert_eq!(pieces(&store), ["log 7 - filtered", "ip route 4 oak complete"]);
    assert_eq!(shown(&store, "paste.mention", &["product", "line"]), ["calico 7"]);
    assert_eq!(misquoted(&store, &text), [""; 0]);
}

#[test]
fn own_comments_and_quotations_are_not_evidence() {
    let thread = json!({"title": "Broken", "body": null, "comments": [
        {"body": format!("<!-- netopsy -->\n{TIMEOUT}")},
        {"body": format!("> {TIMEOUT}\n\nHere it is:\n{ROUTES}")},
        {"body": format!("> <!-- netopsy -->\n> edited {TIMEOUT}\n\nThanks")},
    ]});
    assert_eq!(pieces(&read(thread.to_string())), ["ip route 1 - filtered"]);
}

#[test]
fn other_json_is_no_thread() {
    assert!(
        super::super::thread::posts(r#"{"log": "x", "spec": {"title": "a", "body": "b"}}"#)
            .is_none()
    );
}
