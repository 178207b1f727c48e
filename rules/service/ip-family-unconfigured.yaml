format: 1
signals:
  - id: api.family_refused
    source: ['binary kube-apiserver 1.34.3']
    patterns:
      - 'ipFamilies\[\d\]: Invalid value: .{0,40}?(?<family>IPv[46]).{0,24}: not configured on this cluster'
      - '(?<family>IPv[46]) is not configured on this cluster'
      - 'cluster is not configured for (?<family>dual-stack) services'
  - id: apiserver.family_differs
    source: ['binary kube-apiserver 1.34.3']
    patterns: ['service IP family "(?<range>[^" ]+)" must match public address family "(?<address>[^" ]+)"']
  - id: k3s.families_differ
    unchecked: true
    patterns: ['(?<ranges>cluster-cidr: \[[^\]]*\] and (?:service-cidr|node-ip): \[[^\]]*\]), must share the same IP version']
rules:
  - id: service.ip-family-unconfigured
    kind: cause
    title: A Service or a node asks for an address family that the cluster lacks
    about: >-
      A cluster has the families of its Service ranges, whatever addresses its nodes have, and the first
      range must be of the same family as the API server's address. A Service that requires another
      family, or both, is refused.
    frequency: rare
    explains: [control-plane.restarting]
    proofs:
      - confidence: confirmed
        match:
          refusal: {fact: api.family_refused, where: refusal.pasted || refusal.count > 2}
        summary: A Service asks for {refusal.family}, for which the cluster has no Service range.
        nodes: []
      - confidence: confirmed
        match:
          exit: apiserver.family_differs
        summary: The API server stops, as its first Service range, {exit.range}, and its address, {exit.address}, are of different families.
      - confidence: likely
        match:
          exit: k3s.families_differ
        summary: The node stops, as {exit.ranges} are of different families.
    clues:
      - weight: -4
        match:
          other: symptom
        summary: The API server would say so as it stops.
    next:
      - {command: kubectl -n default get service kubernetes -o yaml, why: Its `ipFamilies` shows the cluster's first family.}
    fix:
      - 'Use `ipFamilyPolicy: PreferDualStack` and leave `ipFamilies` out. Or give the Service range, the pod range and each node''s address both families, in the same order.'
    links: ['https://kubernetes.io/docs/concepts/services-networking/dual-stack/']
