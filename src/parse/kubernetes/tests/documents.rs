use super::*;

pub const POD: &str = "\
apiVersion: v1
kind: Pod
metadata:
  labels: {app: till, tier: web}
  name: till-7d9c5b6f4d-x2k8q
  namespace: shop
  ownerReferences:
  - {kind: ReplicaSet, name: till-7d9c5b6f4d}
spec:
  containers:
  - args: [--mode=fast, --password=hunter2]
    env:
    - {name: LEDGER_ADDR, value: 'ledger:7000'}
    - name: DB_PASSWORD
      valueFrom:
        secretKeyRef: {name: db, key: word}
    image: till:2.1
    livenessProbe:
      httpGet: {path: /up, port: http}
      initialDelaySeconds: 5
    name: main
    ports:
    - {containerPort: 8080, name: http}
    - {containerPort: 53, protocol: UDP}
    resources:
      limits: {memory: 64Mi}
    volumeMounts:
    - {mountPath: /etc/till, name: settings, readOnly: true}
  nodeName: ash
  nodeSelector: {disk: ssd}
  serviceAccountName: till
  volumes:
  - configMap: {name: till-settings}
    name: settings
status:
  conditions:
  - {type: Ready, status: 'False'}
  containerStatuses:
  - name: main
    lastState:
      terminated: {reason: OOMKilled, exitCode: 137, startedAt: '2025-06-03T08:00:00Z', finishedAt: '2025-06-03T08:00:20Z'}
    restartCount: 4
    state:
      waiting: {reason: CrashLoopBackOff}
  phase: Running
";

#[test]
fn items_take_their_kind_from_a_typed_list_which_covers_their_namespace() {
    let store = recognised(
        r#"{"kind":"ServiceList","apiVersion":"v1","items":[{"metadata":{"name":"till","namespace":"shop","uid":"1"},"spec":{"ports":[{"port":80}]},"status":{"loadBalancer":{}}}]}
{"kind":"NodeList","apiVersion":"v1","items":[{"metadata":{"name":"ash"},"spec":{},"status":{"addresses":[]}}]}"#,
    );
    assert_eq!(rows(&store, "k8s.service_port", "target_port text"), [r#"80|"port":80"#]);
    assert_eq!(rows(&store, "k8s.node", "name pod_cidrs"), ["ash|"]);
    assert_eq!(
        (covered(&store, "k8s.service"), covered(&store, "k8s.node")),
        (vec!["shop".to_owned()], vec!["*".to_owned()])
    );
}

#[test]
fn an_old_dump_is_known_by_its_links() {
    let store = recognised(
        r#"{"selfLink": "/api/v1/namespaces/shop/pods", "Items": [{"name": "till", "namespace": "shop", "uid": "1",
"selfLink": "/api/v1/namespaces/shop/pods/till", "Spec": {"NodeName": "ash", "SecurityContext": {"HostNetwork": true}},
"Status": {"Phase": "Running", "ContainerStatuses": [{"Name": "main", "State": {"Waiting": null, "Running": {}}}]}}]}"#,
    );
    assert_eq!(rows(&store, "k8s.pod", "name node status host_network"), ["till|ash|Running|true"]);
    assert_eq!(rows(&store, "k8s.container", "state"), ["running"]);
    assert_eq!(covered(&store, "k8s.pod"), ["shop"]);
}

#[test]
fn a_manifest_is_a_template_and_no_pod() {
    let store = recognised(
        "apiVersion: v1\nkind: Pod\nmetadata:\n  name: meter\nspec:\n  hostNetwork: true\n  containers:\n  - name: main",
    );
    assert!(store.of_kind("k8s.pod").is_empty());
    assert_eq!(
        rows(&store, "k8s.pod_spec", "template host_network dns_policy"),
        ["true|true|ClusterFirst"]
    );
}

#[test]
fn what_is_left_out_is_unknown_and_not_a_default() {
    for text in [
        "apiVersion: v1\nkind: Pod\nmetadata:\n  name: meter\nspec:\n  hostNetwork: true\n  ...",
        "apiVersion: v1\nkind: Pod\nmetadata:\nname: meter\nspec:\nhostNetwork: true",
        "spec:\n  hostNetwork: true",
        "hostNetwork: true\ncontainers:\n- name: main",
    ] {
        assert_eq!(
            rows(&recognised(text), "k8s.pod_spec", "host_network dns_policy"),
            ["true|unknown"],
            "{text}"
        );
    }
}

#[test]
fn policy_rules_are_read_without_their_policy() {
    let rule = "- to:\n  - podSelector: {}\n  ports:\n  - port: 5432";
    for text in [rule.to_owned(), format!("egress:\n{rule}")] {
        assert_eq!(
            rows(&recognised(&text), "k8s.policy_rule", "direction ports any_peer"),
            ["egress|5432/TCP|false"],
            "{text}"
        );
    }
}

#[test]
fn a_list_that_is_cut_keeps_its_items_and_covers_nothing() {
    let store = parse_output(
        "kubectl get nodes -o json",
        r#"{"items": [{"metadata": {"name": "ash"}}, {"metadata": {"name": "elm"}, "spec": {"#,
    );
    assert_eq!(rows(&store, "k8s.node", "name pod_cidrs"), ["ash|", "elm|unknown"]);
    assert!(covered(&store, "k8s.node").is_empty());
}

#[test]
fn a_secret_leaves_only_its_name_and_type() {
    let store = recognised(
        "apiVersion: v1\ndata:\n  word: aHVudGVyMg==\nkind: Secret\nmetadata:\n  name: db\n",
    );
    assert_eq!(rows(&store, "k8s.secret", "name secret_type"), ["db|Opaque"]);
    assert!(!format!("{store:?}").contains("aHVudGVyMg"));
}

#[test]
fn the_files_of_a_config_map_are_parsed_where_they_stand() {
    let yaml = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: cfg}\ndata:\n  net-conf.json: |\n    {\"Network\": \"10.32.0.0/16\"}";
    let json = r#"{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "cfg"}, "data": {"net-conf.json": "{\"Network\": \"10.32.0.0/16\"}"}}"#;
    let described = "Name: cfg\nNamespace: net\n\nData\n====\nnet-conf.json:\n----\n{\"Network\": \"10.32.0.0/16\"}\n\nEvents: <none>";
    for (text, line) in [(yaml, 6), (json, 1), (described, 8)] {
        let store = recognised(text);
        assert_eq!(
            rows(&store, "flannel.config", "network line"),
            [format!("10.32.0.0/16|{line}")]
        );
        assert!(text.contains(&rows(&store, "flannel.config", "text")[0]));
    }
}

#[test]
fn an_add_ons_node_is_not_a_kubernetes_node() {
    let store =
        recognised("apiVersion: projectcalico.org/v3\nkind: Node\nmetadata:\n  name: ash\n");
    assert!(store.of_kind("k8s.node").is_empty());
}

#[test]
fn a_nodes_addresses_name_it() {
    let store = recognised(
        "status:\n  addresses:\n  - address: 172.20.4.2\n    type: InternalIP\n  - address: ash\n    type: Hostname",
    );
    assert_eq!(rows(&store, "k8s.node", "name internal_ip pod_cidrs"), ["ash|172.20.4.2|unknown"]);
}

#[test]
fn a_long_list_keeps_every_pod_and_the_details_of_those_in_trouble() {
    let pod = |number: usize| {
        let ready = number != 3005;
        format!(
            r#"{{"metadata":{{"name":"p{number}"}},"spec":{{"containers":[{{"name":"c","volumeMounts":[{{"name":"v","mountPath":"/v"}}]}}]}},"status":{{"containerStatuses":[{{"name":"c","ready":{ready},"restartCount":0}}]}}}}"#
        )
    };
    let text = format!(r#"{{"items":[{}]}}"#, (0..3010).map(pod).collect::<Vec<_>>().join(",\n"));
    let store = parse_output("kubectl get pods -A -o json", &text);
    assert_eq!(store.of_kind("k8s.pod").len(), 3010);
    assert_eq!(rows(&store, "k8s.mount", "pod")[2999..], ["p2999", "p3005"]);
    assert_eq!((covered(&store, "k8s.pod").len(), covered(&store, "k8s.mount").len()), (1, 0));
}
