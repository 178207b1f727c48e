format: 1
rules:
  - id: cilium.fqdn-rule-without-dns
    kind: cause
    title: A toFQDNs rule matches nothing, because lookups do not pass Cilium's proxy
    about: >-
      Cilium learns a name's addresses only by reading the pod's lookups, which it does only where a policy has a
      `dns` rule on port 53. Without one, the name resolves and the connection is dropped as traffic to the world.
    frequency: rare
    uses: [cilium]
    explains: [policy.denies-traffic, cilium.policy-denies]
    explains_in_subject: [network.connection-timeout]
    proofs:
      - confidence: likely
        match:
          policy: &names {fact: cilium.policy, where: size(policy.names) > 0}
          drop: {fact: cni.policy_drop, where: "drop.pasted && drop.text.contains('world')"}
        unless_seen: &no_proxy
          proxied: {fact: cilium.policy, where: size(proxied.dns) > 0}
        summary: &summary The policy {policy.name} allows {policy.names}, and no policy that is shown has a `dns` rule.
        nodes: []
      - confidence: likely
        match:
          policy: *names
          request: {fact: probe.request.not_connected, where: "request.outcome == 'timeout' && (request.host in policy.names || policy.name_patterns.exists(p, request.host.endsWith(p.replace('*', ''))))"}
        unless_seen: *no_proxy
        summary: *summary
        nodes: []
      - confidence: possible
        weight: 8
        risk_without_harm: true
        match: {policy: *names}
        unless_seen: *no_proxy
        summary: *summary
        nodes: []
      - confidence: possible
        weight: 8
        match: {policy: *names, report: paste.report}
        unless_seen: *no_proxy
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          policy: *names
          error: {fact: failure, where: "error.pasted && error.class == 'timeout' && !error.text.contains('lookup ') && policy.names.exists(n, n.contains('.') && error.text.contains(n.replace('*', '')))"}
        unless_seen: *no_proxy
        summary: *summary
        nodes: []
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {policy: *names}
        summary: No policy with `toFQDNs` is shown.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} exec ds/cilium -- cilium-dbg fqdn cache list', why: "In the agent of the pod's node, it lists the names that were learnt."}
    fix:
      - Add an egress rule to the DNS pods on port 53, whose `rules.dns` has the `matchPattern` "*".
    links: ['https://docs.cilium.io/en/stable/security/dns/']
