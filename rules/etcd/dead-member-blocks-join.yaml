format: 1
signals:
  - id: etcd.addition_refused
    patterns:
      - '(?<reason>etcdserver: (?:unhealthy cluster|re-configuration failed due to not enough started members))'
      - 'rejecting member add(?: request)?; (?<reason>[a-z ]{10,70})'
      - '(?<reason>etcd cluster is not healthy: (?:failed to dial endpoint|context deadline exceeded|dial tcp)[^"]{0,80})'
    cleared_by: [kubeadm.succeeded]
    source: ['binary kubeadm 1.34.3', etcd-io/etcd server/etcdserver/server.go, etcd-io/etcd server/etcdserver/errors/errors.go]
  - id: etcd.join_check_failed
    patterns:
      - 'error execution phase check-etcd: '
      - 'etcd cluster join failed: duplicate node name'
    cleared_by: [kubeadm.succeeded]
    source: [binary kubeadm 1.34.3]
    unchecked: true
rules:
  - id: etcd.dead-member-blocks-join
    kind: cause
    title: A lost member is still listed in etcd, so none can be added
    about: >-
      Deleting a Node or its machine does not remove its etcd member. The cluster keeps its quorum and serves, but
      kubeadm and etcd both refuse a new member while a listed one does not answer. If every listed member runs,
      the joining node cannot reach port 2379.
    frequency: rare
    explains: [kubeadm.failed, etcd.unhealthy, network.node-unreachable, network.connection-timeout, network.connection-refused]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: etcd.addition_refused, where: refusal.pasted || refusal.count > 5}
        unless_seen:
          filter: {fact: firewall.closed_port, where: "filter.purpose.startsWith('etcd')"}
          election: etcd.election_started
          all_well: {fact: etcd.health, where: "all_well.healthy && refusal.reason.contains(all_well.endpoint)"}
        summary: "No member can be added to etcd: {refusal.reason}."
        nodes: []
      - confidence: likely
        match:
          check: {fact: etcd.join_check_failed, where: check.pasted}
          lost: {fact: etcd.member, where: lost.members > 1 && lost.name != ''}
          kept: {fact: etcd.member, where: kept.name != lost.name}
          known: {fact: k8s.node, where: known.name == kept.name}
        unless_seen:
          exists: {fact: k8s.node.ready, where: exists.name == lost.name}
        where: "!has(lost.ip) || !check.text.contains(':2379') || check.text.contains(string(lost.ip) + ':')"
        summary: The check of etcd before a join fails, and its member {lost.name} is no ready Node.
        nodes: []
      - confidence: possible
        weight: 8
        match:
          check: {fact: etcd.join_check_failed, where: "check.pasted && !check.text.contains('x509')"}
        summary: The check of etcd's members before a join fails.
        nodes: []
    ruled_out:
      - match:
          failing: symptom
        unless_seen:
          own: etcd.addition_refused
          check: etcd.join_check_failed
        summary: Nothing is seen to be refused as a member.
    next:
      - {command: "%{ETCD_MEMBERS}", why: "On a healthy member, it shows who is listed. Compare that with the machines that exist."}
      - {command: "%{ETCD_STATUS}", why: It shows which member does not answer.}
    fix:
      - If that member's machine still exists, start its etcd, or open ports 2379 and 2380 to it.
      - do: If it is gone for good, run `%{ETCDCTL} member remove <id>` on a healthy member, and join again.
        loses: that member's place in the cluster
        backup: "%{ETCD_SNAPSHOT}"
    links: [https://etcd.io/docs/v3.5/op-guide/runtime-configuration/]
