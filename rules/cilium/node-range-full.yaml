format: 1
signals:
  - id: cilium.range_full
    patterns: ['postIpamFailure.{0,60}(?:range is full|all (?:pod )?CIDR ranges are exhausted)', 'via local cilium agent: .{0,80}range is full', 'range is full.{0,200}(?:subsys=(?:ipam|daemon|cilium-cni)|module=agent)']
    source: ['cilium/cilium-cli vendor/github.com/cilium/cilium/api/v1/client/ipam/post_ipam_responses.go']
    unchecked: true
rules:
  - id: cilium.node-range-full
    kind: cause
    title: A node's Cilium pod range has no free address
    about: >-
      The agent hands out addresses from its node's range. The range is too small if about as many pods run
      there as it has addresses. With far fewer pods, the agent still holds addresses of sandboxes that are gone.
    uses: [cilium]
    frequency: rare
    explains_on_node: [pod.sandbox-failing]
    instead_of: [cni.ipam-exhausted]
    proofs:
      - confidence: likely
        match:
          full: {fact: cilium.range_full, printed_by: [cilium, kubelet, containerd, crio, docker, multus]}
        summary: The Cilium agent on {full.node ?? a node} has no free address in its range.
      - confidence: likely
        risk_without_harm: true
        match:
          status: &status {fact: cilium.status, where: status.capacity > 0 && status.allocated >= status.capacity}
        summary: &summary The Cilium agent on {status.node ?? a node} has given out all {status.capacity} addresses.
      - confidence: likely
        match: {status: *status, report: paste.report}
        where: "status.pasted"
        summary: *summary
    ruled_out:
      - match:
          failure: kubelet.sandbox_failed.at_length
        summary: The sandbox fails with another message.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} exec ds/cilium -- cilium-dbg status --all-addresses', why: "In that node's agent, it lists who holds each address."}
    fix:
      - If addresses are held by pods that are gone, restart that node's agent.
      - Otherwise lower the kubelet's `maxPods`, and add nodes. The size of each node's range, `ipam.operator.clusterPoolIPv4MaskSize`, cannot be changed in a running cluster.
    links: ['https://docs.cilium.io/en/stable/network/concepts/ipam/cluster-pool/']
