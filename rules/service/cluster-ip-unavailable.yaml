format: 1
signals:
  - id: api.cluster_ip_refused
    source: ['binary kube-apiserver 1.34.3', 'kubernetes/kubernetes pkg/registry/core/service/storage/alloc.go']
    patterns:
      - 'failed to allocate a serviceIP(?: for Service \S+)?: (?<reason>range is full)'
      - '(?<reason>provided IP is already allocated)'
      - 'provided IP (?:\(\S+\) )?(?<reason>is not in the valid range)'
      - 'failed to allocate IP \S+ the (?<reason>provided network does not match the current range)'
  - id: api.cluster_ip_outside_range
    source: ['binary kube-apiserver 1.34.3']
    patterns: ['[Cc]luster IP .{1,160}is not within (?:the service CIDR|any (?:configured )?[Ss]ervice CIDR)']
rules:
  - id: service.cluster-ip-unavailable
    kind: cause
    title: The Service range is full, or lacks the address that is asked for
    about: >-
      A manifest with a fixed `clusterIP`, such as that of a DNS add-on or one exported from another
      cluster, fits only one range and only while the address is free. Services also keep their old
      addresses when the range is changed. The pods' range has no part in this.
    proofs:
      - confidence: confirmed
        match:
          refusal: {fact: api.cluster_ip_refused, where: "(refusal.pasted || refusal.count > 5) && !refusal.text.contains('Unable to perform initial Kubernetes service')"}
        summary: "The API server gives a Service no address: {refusal.reason}."
        nodes: []
      - confidence: likely
        match:
          stray: {fact: api.cluster_ip_outside_range, where: stray.pasted}
        summary: &stray A Service has an address outside the API server's range, which must have been changed.
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          stray: api.cluster_ip_outside_range
        summary: *stray
        nodes: []
    next:
      - {command: kubectl get services -A, why: It shows which addresses are taken.}
      - {command: kubectl get servicecidrs, why: 'From Kubernetes 1.33, it shows the ranges.'}
    fix:
      - Take `clusterIP` and `clusterIPs` out of the manifest, or give a free address in the range.
      - If the range is full, remove Services that are not used, or from Kubernetes 1.33 add a ServiceCIDR.
      - do: Recreate Services that lie outside the range.
        loses: their addresses, and the connections to them
    links: ['https://kubernetes.io/docs/concepts/services-networking/cluster-ip-allocation/']
