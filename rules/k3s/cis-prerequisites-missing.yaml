format: 1
rules:
  - id: k3s.cis-prerequisites-missing
    kind: cause
    title: RKE2's CIS profile is on, and the node has no etcd user
    about: >-
      With a CIS profile, RKE2 runs etcd as the user and group etcd, and a server stops at once where the host lacks
      them. The profile's kernel settings are a separate demand.
    frequency: rare
    uses: [rke2]
    explains_on_node: [node.not-ready, kubelet.not-running, api.unreachable]
    message:
      patterns: ['(?:user: unknown user|group: unknown group) etcd\b']
      cleared_by: [k3s.agent_running]
      source: [rancher/rke2 pkg/cli/cmds/profile_linux.go]
      printed_by: [rke2]
      summary: RKE2 on {it.node ?? this node} finds no user or group named etcd.
      fires_on: ['time="2024-03-04T10:15:01Z" level=fatal msg="missing required: user: unknown user etcd\nmissing required: group: unknown group etcd\n"']
      near_misses: ['time="2024-03-04T10:15:01Z" level=warning msg="not running in CIS mode"']
    clues:
      - weight: -4
        match:
          failing: symptom
        unless_seen:
          own: k3s.cis_prerequisites_missing
        summary: Its own message is not seen.
    ruled_out:
      - match:
          reporting: k8s.node_condition.self_reported
        unless_seen:
          other: {fact: symptom.of_node, where: other.node != reporting.node}
        summary: The kubelet on {reporting.node ?? the node} runs and reports to the API server.
    next:
      - {command: id etcd, node: node, why: Both the user and the group must exist.}
    fix:
      - Run `useradd -r -c "etcd user" -s /sbin/nologin -M etcd -U` on each server, and start rke2-server again.
    links: [https://docs.rke2.io/security/hardening_guide]
