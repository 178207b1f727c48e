use super::*;

pub const ALL: &str = "\
NAME                        READY   STATUS             RESTARTS      AGE   IP          NODE     NOMINATED NODE   READINESS GATES
pod/till-7d9c5b6f4d-x2k8q   0/1     CrashLoopBackOff   4 (52s ago)   9m    10.32.1.7   ash      <none>           <none>
pod/vault-0                 0/1     Pending            0             9m    <none>      <none>   <none>           <none>

NAME           TYPE           CLUSTER-IP   EXTERNAL-IP   PORT(S)                AGE   SELECTOR
service/till   LoadBalancer   10.48.0.21   <pending>     80:31080/TCP,53/UDP    9m    app=till,tier=web

NAME                   READY   UP-TO-DATE   AVAILABLE   AGE   CONTAINERS   IMAGES     SELECTOR
deployment.apps/till   0/1     1            0           9m    main         till:2.1   app=till
";

pub const EVENTS: &str = "\
NAMESPACE   LAST SEEN           TYPE      REASON         OBJECT        MESSAGE
shop        40s (x6 over 3m)    Warning   Unhealthy      Pod/till-0    Readiness probe failed: first part
second part of it
default     12m                 Normal    NodeNotReady   node/ash      Node ash status is now: NodeNotReady
Does anybody know why this happens?
";

#[test]
fn several_tables_read_alike_aligned_or_squeezed() {
    for text in [ALL.to_owned(), squeezed(ALL)] {
        for store in [parse_output("kubectl get all -o wide", &text), recognised(&text)] {
            assert_eq!(
                rows(&store, "k8s.pod", "name status restarts restarted_ago ip node scheduled"),
                [
                    "till-7d9c5b6f4d-x2k8q|CrashLoopBackOff|4|52|10.32.1.7|ash|true",
                    "vault-0|Pending|0|unknown|unknown|unknown|false"
                ]
            );
            assert_eq!(
                rows(&store, "k8s.service", "pending selector namespace"),
                ["true|app=till,tier=web|unknown"]
            );
            assert_eq!(
                rows(&store, "k8s.service_port", "port protocol node_port target_port"),
                ["80|TCP|31080|unknown", "53|UDP|unknown|unknown"]
            );
            assert_eq!(rows(&store, "k8s.workload", "kind desired ready"), ["Deployment|1|0"]);
            assert_eq!(
                rows(&store, "k8s.container", "image template env"),
                ["till:2.1|true|unknown"]
            );
        }
    }
}

#[test]
fn a_squeezed_node_keeps_its_operating_system_in_one_cell() {
    let store = recognised(
        "NAME STATUS ROLES AGE VERSION INTERNAL-IP EXTERNAL-IP OS-IMAGE KERNEL-VERSION CONTAINER-RUNTIME
ash Ready,SchedulingDisabled etcd,master 4d v1.28.2 172.20.4.2 <none> Rocky Linux 9.3 (Blue Onyx) 5.14.0 cri-o://1.28.1",
    );
    assert_eq!(
        rows(
            &store,
            "k8s.node",
            "ready unschedulable control_plane internal_ip kernel runtime pod_cidrs"
        ),
        ["True|true|true|172.20.4.2|5.14.0|cri-o://1.28.1|unknown"]
    );
}

#[test]
fn rows_without_a_header_are_known_by_their_shape() {
    let store = recognised(
        "shop till-0 1/1 Running 2 (3h ago) 4d 10.32.1.7 ash <none> <none>
elm NotReady <none> 4d v1.28.2
shop till ClusterIP 10.48.0.21 <none> 80/TCP 4d
till 10.32.1.7:80,10.32.1.8:80 + 3 more... 4d",
    );
    assert_eq!(
        rows(&store, "k8s.pod", "namespace name ip node labels"),
        ["shop|till-0|10.32.1.7|ash|unknown"]
    );
    assert_eq!(rows(&store, "k8s.node", "name ready"), ["elm|False"]);
    assert_eq!(rows(&store, "k8s.service", "cluster_ip selector"), ["10.48.0.21|unknown"]);
    assert_eq!(rows(&store, "k8s.endpoints", "ready ports"), ["10.32.1.7, 10.32.1.8|80"]);
}

#[test]
fn only_a_whole_listing_gives_coverage() {
    let table = "NAME READY STATUS RESTARTS AGE\ntill-0 1/1 Running 0 4d\n";
    let pods = |command, text: &str| covered(&parse_output(command, text), "k8s.pod");
    assert_eq!(pods("kubectl -nshop get po", table), ["shop"]);
    assert_eq!(pods("kubectl get --all-namespaces true pods", table), ["*"]);
    assert_eq!(pods("kubectl get pods", "No resources found in yard namespace."), ["yard"]);
    for command in [
        "kubectl get pods till-0",
        "kubectl get pod/till-0",
        "kubectl get pods -l app=till",
        "kubectl get pods -n $NS",
    ] {
        assert!(pods(command, table).is_empty(), "{command}");
    }
    assert!(pods("kubectl get pods", &format!("{table}...")).is_empty());
    assert!(pods("kubectl get pods", "Unable to connect to the server: EOF").is_empty());
}

#[test]
fn events_are_joined_and_prose_is_not() {
    let store = parse_output("kubectl events -A", EVENTS);
    assert_eq!(
        rows(&store, "k8s.event", "namespace pod node count message"),
        [
            "shop|till-0|unknown|6|Readiness probe failed: first part second part of it",
            "unknown|unknown|ash|1|Node ash status is now: NodeNotReady"
        ]
    );
}

#[test]
fn wide_and_old_event_rows_give_their_source() {
    let store = recognised(
        "3s   Warning   BackOff   pod/till-0   spec.containers{main}   kubelet, ash   Back-off restarting   8m   31   till-0.17a9c
2m 9m 4 till-0 Pod spec.containers{main} Warning BackOff kubelet, ash Back-off restarting
9m 2m 4 {kubelet ash} spec.containers{main} Warning BackOff Back-off restarting",
    );
    let expected =
        ["31", "4", "4"].map(|count| format!("kubelet|ash|main|{count}|Back-off restarting"));
    assert_eq!(rows(&store, "k8s.event", "component node container count message"), expected);
}

#[test]
fn a_pending_claim_has_a_class_and_no_volume() {
    let text = "\
NAME   STATUS    VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   VOLUMEATTRIBUTESCLASS   AGE
logs   Pending                                      quick          <unset>                 4m";
    for text in [text.to_owned(), squeezed(text)] {
        assert_eq!(
            rows(&recognised(&text), "k8s.claim", "phase storage_class access_modes"),
            ["Pending|quick|unknown"]
        );
    }
}

#[test]
fn quotas_say_what_is_used_up() {
    let store = recognised(
        "NAME   AGE   REQUEST                           LIMIT\ncap    4m    pods: 3/3, requests.cpu: 900m/2   limits.memory: 1Gi/2Gi",
    );
    assert_eq!(
        rows(&store, "k8s.quota", "resource full"),
        ["pods|true", "requests.cpu|false", "limits.memory|false"]
    );
}

#[test]
fn chosen_columns_are_read_by_their_paths() {
    let command = "kubectl get nodes -o custom-columns=N:.metadata.name,RANGE:.spec.podCIDR";
    let store = parse_output(command, "N     RANGE\nash   10.32.1.0/24\nelm   <none>\nOdd, no?");
    assert_eq!(
        rows(&store, "k8s.node", "name pod_cidrs ready"),
        ["ash|10.32.1.0/24|unknown", "elm||unknown"]
    );

    let store = parse_output("kubectl get node elm -o jsonpath='{.spec.podCIDR}'", "10.32.2.0/24");
    assert_eq!(rows(&store, "k8s.node", "name pod_cidrs"), ["elm|10.32.2.0/24"]);
}
