format: 1
rules:
  - id: microk8s.lost-member-not-removed
    kind: cause
    title: Canonical Kubernetes still counts a machine that is gone
    about: >-
      Removing a node asks that node, on port 6400, to leave. One that was destroyed first cannot answer, so it stays
      a member, and counts against the quorum. The API may be healthy meanwhile.
    frequency: rare
    uses: [canonical-k8s]
    explains: [network.node-unreachable, network.connection-timeout, network.connection-refused]
    message:
      patterns: ['failed to delete cluster member(?: \W?(?<name>%{NAME})\W?)?: .{0,300}:6400\b']
      source: [canonical/k8s-snap docs/canonicalk8s/snap/howto/troubleshooting.md]
      printed_by: [k8s]
      summary: "{it.name ?? A member} cannot be removed, because it does not answer on port 6400."
      nodes: []
      fires_on: ['failed to delete cluster member m3: Post "https://10.0.0.13:6400/core/internal/hooks/pre-remove?target=m3": dial tcp 10.0.0.13:6400: connect: no route to host']
      near_misses: ['Removed m3 from cluster.']
    ruled_out:
      - match:
          failing: symptom
        unless_seen:
          own: microk8s.lost_member_not_removed
        summary: No removal is seen to fail.
    next:
      - {command: k8s status, why: It lists the members that still count.}
    fix:
      - If the machine still exists, start it and remove it again.
      - do: If it is gone for good, run `k8s remove-node --force {it.name}`.
        loses: that node's place in the cluster
    links: ['https://github.com/canonical/k8s-snap/blob/main/docs/canonicalk8s/snap/howto/troubleshooting.md#remove-a-permanently-lost-node-from-the-cluster']
