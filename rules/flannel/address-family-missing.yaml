format: 1
signals:
  - id: flanneld.pod_cidr_family_missing
    patterns: ['missing (?<family>IPv[46]) address on n\.Spec\.PodCIDRs']
    lasting: true
rules:
  - id: flannel.address-family-missing
    kind: cause
    title: flannel is set up for an address family that a Node has no range of
    about: >-
      A Node's pod ranges are fixed when it registers. Turning on IPv6 in flannel afterwards, or without a
      dual-stack cluster range, leaves Nodes that flanneld cannot make a lease for.
    uses: [flannel]
    frequency: rare
    explains: [network.pod-unreachable]
    proofs:
      - confidence: likely
        match:
          failure: flanneld.pod_cidr_family_missing
        summary: flannel has {failure.family} enabled, and a Node has no {failure.family} pod range.
        nodes: []
    clues:
      - weight: -6
        match:
          flannel: {fact: cluster.uses, where: flannel.name == 'flannel'}
        unless_seen:
          range: {fact: cluster.range, where: range.cidr.ip().family() == 6}
        summary: Nothing shows IPv6 in use.
    next:
      - command: kubectl get nodes -o custom-columns=NAME:.metadata.name,PODCIDRS:.spec.podCIDRs
        why: Every Node needs one range of each family that flannel has enabled.
    fix:
      - Give the controller manager a dual-stack `--cluster-cidr`, then delete and register again each Node that has one range. Or turn that family off in net-conf.json.
    links: [https://github.com/flannel-io/flannel/blob/master/Documentation/configuration.md#dual-stack]
