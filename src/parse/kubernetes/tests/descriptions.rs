use super::*;

pub const POD: &str = "\
Name:             till-7d9c5b6f4d-x2k8q
Namespace:        shop
Service Account:  till
Node:             ash/172.20.4.2
Labels:           app=till
                  tier=web
Status:           Running
IP:               10.32.1.7
Controlled By:    ReplicaSet/till-7d9c5b6f4d
Containers:
  main:
    Container ID:  containerd://41c7
    Image:         till:2.1
    Ports:         8080/TCP (http), 53/UDP
    Args:
      --mode=fast
      --password=hunter2
    State:          Waiting
      Reason:       CrashLoopBackOff
    Last State:     Terminated
      Reason:       OOMKilled
      Exit Code:    137
      Started:      Tue, 03 Jun 2025 10:00:00 +0200
      Finished:     Tue, 03 Jun 2025 10:00:20 +0200
    Ready:          False
    Restart Count:  4
    Limits:
      memory:  64Mi
    Liveness:  http-get http://:http/up delay=5s timeout=1s period=10s #success=1 #failure=3
    Environment:
      LEDGER_ADDR:  ledger:7000
      DB_PASSWORD:  <set to the key 'word' in secret 'db'>  Optional: false
      POD:          till-7d9c5b6f4d-x2k8q (v1:metadata.name)
    Mounts:
      /etc/till from settings (ro)
Conditions:
  Type           Status
  Ready          False
  PodScheduled   True
Volumes:
  settings:
    Type:      ConfigMap (a volume populated by a ConfigMap)
    Name:      till-settings
    Optional:  false
Node-Selectors:  disk=ssd
Events:
  Type     Reason   Age               From     Message
  ----     ------   ----              ----     -------
  Warning  BackOff  8s (x9 over 3m)   kubelet  Back-off restarting failed container
";

pub const NODE: &str = "\
Name:               ash
Roles:              <none>
Annotations:        example.org/mac: 0a:1b:2c:3d:4e:5f
Taints:             node.kubernetes.io/unreachable:NoExecute
                    team=red:NoSchedule
Unschedulable:      false
Conditions:
  Type    Status    LastHeartbeatTime                 LastTransitionTime                Reason              Message
  ----    ------    -----------------                 ------------------                ------              -------
  Ready   Unknown   Tue, 03 Jun 2025 10:00:00 +0200   Tue, 03 Jun 2025 10:00:40 +0200   NodeStatusUnknown   Kubelet stopped posting node status.
Addresses:
  InternalIP:  172.20.4.2
Allocatable:
  cpu:   1500m
  pods:  110
System Info:
  Kubelet Version:  v1.28.2
Non-terminated Pods:  (0 in total)
Events:               <none>
";

pub const POLICY: &str = "\
Name:         fence
Namespace:    shop
Spec:
  PodSelector:     app=till
  Allowing ingress traffic:
    <none> (Selected pods are isolated for ingress connectivity)
  Allowing egress traffic:
    To Port: 5432/TCP
    To:
      NamespaceSelector: team=red
      PodSelector: app=db
    ----------
    To Port: <any> (traffic allowed to all ports)
    To:
      IPBlock:
        CIDR: 10.9.0.0/16
  Policy Types: Ingress, Egress
";

#[test]
fn a_pod_gives_the_same_facts_described_flattened_or_as_yaml() {
    let stores = [recognised(POD), recognised(&squeezed(POD)), recognised(documents::POD)];
    for store in &stores {
        assert_eq!(
            rows(
                store,
                "k8s.pod",
                "namespace node status ready restarts host_network labels owner"
            ),
            [
                "shop|ash|CrashLoopBackOff|false|4|false|app=till,tier=web|ReplicaSet/till-7d9c5b6f4d"
            ]
        );
        assert_eq!(
            rows(
                store,
                "k8s.container",
                "name state exit_reason exit_code ran_for memory_limit cpu_request flags env"
            ),
            [
                "main|waiting|OOMKilled|137|20|67108864|0|mode=fast,password=[redacted]|LEDGER_ADDR=ledger:7000"
            ]
        );
        assert_eq!(rows(store, "k8s.container_port", "port protocol"), ["8080|TCP", "53|UDP"]);
        assert_eq!(
            rows(store, "k8s.probe", "probe handler port url_path deadline"),
            ["liveness|http|8080|/up|35"]
        );
        assert_eq!(
            rows(store, "k8s.mount", "mount_path volume_type source read_only"),
            ["/etc/till|configMap|till-settings|true"]
        );
        assert_eq!(
            rows(store, "k8s.reference", "kind name key"),
            ["Secret|db|word", "ConfigMap|till-settings|"]
        );
        assert_eq!(rows(store, "k8s.pod_spec", "service_account node_selector"), ["till|disk=ssd"]);
        assert!(store.of_kind("k8s.container_setting").is_empty());
        assert_eq!(rows(store, "k8s.condition", "condition"), ["Ready"]);
    }
    assert_eq!(
        rows(&stores[1], "k8s.event", "pod node component count"),
        ["till-7d9c5b6f4d-x2k8q|ash|kubelet|9"]
    );
    assert_eq!(rows(&stores[0], "k8s.pod_spec", "dns_policy"), ["unknown"]);
    assert_eq!(rows(&stores[2], "k8s.pod_spec", "dns_policy"), ["ClusterFirst"]);
}

#[test]
fn nodes_are_read_one_after_another() {
    let text = format!("{NODE}\n\n{}", squeezed(&NODE.replace("ash", "elm")));
    let store = recognised(&text);
    let expected = ["ash", "elm"].map(|name| {
        format!("{name}|Unknown|node.kubernetes.io/unreachable:NoExecute, team=red:NoSchedule|1500||example.org/mac=0a:1b:2c:3d:4e:5f")
    });
    assert_eq!(
        rows(&store, "k8s.node", "name ready taints allocatable_cpu pod_cidrs annotations"),
        expected
    );
    assert_eq!(
        rows(&store, "k8s.node_condition", "node heartbeat message")[1],
        "elm|2025-06-03T08:00:00Z|Kubelet stopped posting node status."
    );
}

#[test]
fn a_fragment_gives_what_it_shows() {
    let store = recognised(
        "    Last State:  Terminated\n      Reason:    Error\n      Exit Code: 2\nWhat does that mean?",
    );
    assert_eq!(rows(&store, "k8s.container", "exit_code pod memory_limit"), ["2|unknown|unknown"]);
    assert!(store.of_kind("k8s.pod").is_empty());

    let store = parse_output(
        "kubectl describe pod till-0 -n shop",
        "  Warning  Failed  2m  kubelet, ash  Error: ErrImagePull",
    );
    assert_eq!(rows(&store, "k8s.event", "namespace pod node"), ["shop|till-0|ash"]);
}

#[test]
fn a_service_shows_its_targets_and_endpoints() {
    let store = recognised(
        "Name: till\nNamespace: shop\nSelector: app=till\nType: LoadBalancer\nIP: 10.48.0.21\nPort: web  80/TCP\n\
         TargetPort: http/TCP\nNodePort: web  31080/TCP\nEndpoints:\nExternal Traffic Policy: Local\nEvents: <none>",
    );
    assert_eq!(rows(&store, "k8s.service", "pending external_traffic_policy"), ["true|Local"]);
    assert_eq!(
        rows(&store, "k8s.service_port", "name port target_port node_port"),
        ["web|80|http|31080"]
    );
    assert_eq!(rows(&store, "k8s.endpoints", "ready not_ready"), ["|unknown"]);
}

#[test]
fn a_deployment_shows_its_template() {
    let store = recognised(
        "Name: till\nNamespace: shop\nSelector: app=till\nReplicas: 2 desired | 0 updated | 0 total | 0 available | 2 unavailable\n\
         StrategyType: RollingUpdate\nPod Template:\n  Labels: app=till\n          tier=web\n  Containers:\n   main:\n    Image: till:2.1\n\
         Conditions:\n  Type Status Reason\n  ReplicaFailure True FailedCreate\n  Progressing True NewReplicaSetCreated",
    );
    assert_eq!(
        rows(&store, "k8s.workload", "desired ready template_labels"),
        ["2|0|app=till,tier=web"]
    );
    assert_eq!(
        rows(&store, "k8s.container", "object_kind template pod"),
        ["Deployment|true|unknown"]
    );
    assert_eq!(rows(&store, "k8s.condition", "reason"), ["FailedCreate"]);
}

#[test]
fn a_policy_shows_its_rules() {
    let store = recognised(POLICY);
    assert_eq!(
        rows(&store, "k8s.network_policy", "pod_selector directions"),
        ["app=till|ingress, egress"]
    );
    assert_eq!(
        rows(&store, "k8s.policy_rule", "direction ports cidrs selectors"),
        ["egress|5432/TCP||namespaces team=red pods app=db", "egress||10.9.0.0/16|"]
    );
}

#[test]
fn a_slice_tells_ready_from_unready() {
    let store = recognised(
        "Name: till-b7k2x\nNamespace: shop\nAddressType: IPv4\nPorts:\n  Name Port Protocol\n  web 8080 TCP\nEndpoints:\n  \
         - Addresses: 10.32.1.7\n    Conditions:\n    Ready: true\n  - Addresses: 10.32.1.8\n    Conditions:\n    Ready: false",
    );
    assert_eq!(
        rows(&store, "k8s.endpoint_slice", "service addresses not_ready ports"),
        ["till|10.32.1.7, 10.32.1.8|10.32.1.8|8080"]
    );
}

#[test]
fn a_components_settings_are_cited_by_their_own_lines() {
    let store = recognised(&POD.replace("shop", "kube-system"));
    assert_eq!(
        rows(&store, "k8s.container_setting", "name value line"),
        ["mode|fast|16", "LEDGER_ADDR|ledger:7000|31"]
    );
}
