//! Lists that are long enough to be read in pages.

use super::*;
use crate::facts::Completeness;
use crate::facts::kinds::workloads::Pod;

const PODS: usize = 700;
const IN_REPORT: &str = "sos_commands/kubernetes/kubectl_get_-o_json_--all-namespaces_true_pods";

fn yaml_item(name: &str, filler: &str) -> String {
    format!(
        "- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: {name}\n    namespace: shop\n    annotations:\n      note: |\n        - {filler}\n\n        items:\n  spec: {{}}\n  status: {{}}\n"
    )
}

fn json_item(name: &str, filler: &str) -> String {
    format!(
        "    {{\n      \"kind\": \"Pod\",\n      \"metadata\": {{\n        \"name\": \"{name}\",\n        \"namespace\": \"shop\",\n        \"uid\": \"{filler}\"\n      }},\n      \"spec\": {{}},\n      \"status\": {{}}\n    }}"
    )
}

/// The same list as YAML and as JSON, each about 3 MB.
fn lists() -> [String; 2] {
    let items = |item: fn(&str, &str) -> String| -> Vec<String> {
        (0..PODS).map(|number| item(&format!("web-{number}"), &"x".repeat(4000))).collect()
    };
    [
        format!("apiVersion: v1\nitems:\n{}kind: List\n", items(yaml_item).concat()),
        format!(
            "{{\n  \"apiVersion\": \"v1\",\n  \"items\": [\n{}\n  ],\n  \"kind\": \"List\"\n}}\n",
            items(json_item).join(",\n")
        ),
    ]
}

fn names(store: &Store) -> Vec<String> {
    store.each::<Pod>().map(|(pod, _)| pod.name.to_string()).collect()
}

fn first_names(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("web-{number}")).collect()
}

fn pod_coverage(store: &Store) -> Vec<Completeness> {
    let of_pods = store.coverage.iter().filter(|record| record.kind == "k8s.pod");
    of_pods.map(|record| record.completeness).collect()
}

#[test]
fn every_item_is_read_once_and_cited_at_its_own_line() {
    for list in lists() {
        for (name, list) in [("pods.txt", list.replace('\n', "\r\n")), (IN_REPORT, list)] {
            let store = read_files(&[(name, &list)]);
            assert_eq!(names(&store), first_names(PODS));
            let lines: Vec<&str> = list.lines().collect();
            for (pod, fact) in store.each::<Pod>() {
                let item = lines[fact.span.line as usize - 1..].iter().take(5);
                assert!(
                    item.map(|line| line.trim_end_matches([',', '"']))
                        .any(|line| line.ends_with(&*pod.name))
                );
            }
            assert_eq!(store.artifacts.len(), 1);
            assert_eq!(problems(&store), [""; 0]);
        }
    }
}

#[test]
fn only_a_list_that_is_sound_throughout_vouches_for_all_pods() {
    let coverage = |list: &str| pod_coverage(&read_files(&[(IN_REPORT, list)]));
    let [yaml, json] = lists();
    assert_eq!(coverage(&yaml), [Completeness::Complete]);
    assert_eq!(coverage(&json), [Completeness::Complete]);
    for unsound in [
        json[..json.len() - 3000].to_owned(),
        json.replace("\"web-90\",", "\"web-90\",\n        ..."),
        yaml.replace("web-90\n", "web-90\n    ...\n"),
        yaml.replace("web-90\n", "web-90\n...\n"),
        format!("{yaml}metadata:\n  continue: abc\n"),
    ] {
        assert!(!coverage(&unsound).contains(&Completeness::Complete));
    }
}

#[test]
fn a_document_after_the_list_is_read_too() {
    let [yaml, json] = lists();
    for (list, joint) in [(yaml, "---\n"), (json, "")] {
        let store = read_files(&[("pods.txt", &[&*list, &list].join(joint))]);
        assert_eq!(names(&store), [first_names(PODS), first_names(PODS)].concat());
    }
}

#[test]
fn items_without_a_kind_take_it_from_the_end_of_the_list() {
    let [yaml, _] = lists();
    let typed = yaml.replace("  kind: Pod\n", "").replace("kind: List", "kind: PodList");
    assert_eq!(names(&read_files(&[("pods.txt", &typed)])), first_names(PODS));
}

#[test]
fn a_list_need_not_fit_the_limit_on_files_held_whole() {
    let limits = Limits { buffered_size: (2 << 20) + 1, ..Limits::default() };
    for list in lists() {
        let store = gather_with(in_memory(&[("pods.txt", &list)]), &limits);
        assert_eq!((names(&store).len(), problems(&store).len()), (PODS, 0));

        let endless = list + &"# more\n".repeat(500_000);
        let store = gather_with(in_memory(&[("pods.txt", &endless)]), &limits);
        assert_eq!(names(&store).len(), PODS);
        assert!(problems(&store)[0].starts_with("pods.txt: The rest of the file is refused"));
    }
}

#[test]
fn nesting_past_the_limit_ends_the_list_at_its_line() {
    let [_, json] = lists();
    let deep = json.replace("\"web-90\",", "\"web-90\", \"a\": [[[[[[[[1]]]]]]]],");
    let limits = Limits { document_depth: 8, ..Limits::default() };
    let store = gather_with(in_memory(&[("pods.txt", &deep)]), &limits);
    assert_eq!(names(&store), first_names(90));
    assert_eq!(
        problems(&store),
        [
            "pods.txt: Not readable as Kubernetes objects: line 907: nested more than 8 deep; raise --max-document-depth, or cut it with `jq 'delpaths([paths | select(length == 50)])' FILE`"
        ]
    );
}
