format: 1
rules:
  - id: cilium.policy-denies
    kind: cause
    title: A Cilium policy drops the connection
    about: >-
      A CiliumNetworkPolicy or its cluster-wide form closes a direction for every endpoint that it selects, and a deny
      rule beats every allow rule. `kubectl get networkpolicies` does not list them. Nodes and the API server are
      matched only by entities, not by their addresses.
    frequency: occasional
    uses: [cilium]
    explains: [policy.denies-traffic]
    explains_in_subject: [dns.timeout, service.timeout, service.api-unreachable, network.pod-unreachable, network.connection-timeout]
    proofs:
      - confidence: likely
        match:
          drop: {fact: cni.policy_drop, where: "drop.pasted && drop.text.matches('denylist|POLICY_DENY\\\\b')"}
        summary: A deny rule of a Cilium policy drops traffic from {drop.from ?? a client} to {drop.to ?? its peer}.
        nodes: []
      - confidence: likely
        match:
          drop: {fact: cni.policy_drop, where: drop.pasted}
          policy: {fact: cilium.policy, where: "!policy.for_nodes"}
        unless_seen: {plain: k8s.network_policy}
        summary: Cilium drops traffic from {drop.from ?? a client} to {drop.to ?? its peer} by policy, and the {policy.kind} {policy.name} is in force.
        nodes: []
      - confidence: likely
        match:
          policy: &egress {fact: cilium.policy, where: "policy.pasted && policy.egress && !policy.for_nodes"}
          failure: symptom.dns.timeout
        where: &same (failure.namespace == policy.namespace).orValue(true)
        unless_seen:
          wider: symptom.add_on_down
          allowed: {fact: cilium.policy, where: "'53' in allowed.egress_ports || allowed.egress_entities.exists(e, e in ['all', 'cluster']) || allowed.to_endpoints && size(allowed.egress_ports.orValue([])) == 0"}
        summary: Lookups time out, and the {policy.kind} {policy.name} restricts egress with no rule for port 53.
        nodes: []
      - confidence: likely
        match: {policy: *egress, failure: symptom.service.api-unreachable}
        where: *same
        unless_seen:
          wider: symptom.cni.agent-down
          allowed: {fact: cilium.policy, where: "allowed.egress_entities.exists(e, e in ['all', 'cluster', 'kube-apiserver', 'remote-node', 'host'])"}
        summary: The API server does not answer, and the {policy.kind} {policy.name} restricts egress without the entity `kube-apiserver`.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          policy: {fact: cilium.policy, where: "policy.pasted && !policy.for_nodes"}
          failure: symptom.of_dropped_traffic
        summary: Connections get no answer, and the {policy.kind} {policy.name} restricts some pods.
        nodes: []
      - confidence: likely
        match:
          drop: {fact: cni.policy_drop, where: "drop.pasted && drop.text.matches('Cilium(Clusterwide)?NetworkPolicy')"}
        summary: Cilium names one of its own policies as it drops traffic from {drop.from ?? a client} to {drop.to ?? its peer}.
        nodes: []
      - confidence: likely
        match:
          drop: {fact: cni.policy_drop, where: "drop.pasted && drop.text.matches('Policy denied|policy-verdict|Policy verdict|POLICY_DEN')"}
        absent: {plain: k8s.network_policy}
        summary: Cilium drops traffic from {drop.from ?? a client} to {drop.to ?? its peer} by policy, and there is no plain NetworkPolicy.
        nodes: []
      - confidence: likely
        match:
          policy: {fact: cilium.policy, where: "policy.pasted && policy.denies && !policy.for_nodes"}
          failure: symptom.of_dropped_traffic
        where: *same
        unless_seen: {wider: symptom.add_on_down}
        summary: Connections get no answer, and the {policy.kind} {policy.name} has a deny rule, which beats every rule that allows.
        nodes: []
      - confidence: likely
        match:
          policy: {fact: cilium.policy, where: "policy.pasted && !policy.for_nodes && (policy.ingress || policy.egress)"}
          failure: symptom.of_dropped_traffic
        where: *same
        absent: {plain: k8s.network_policy}
        unless_seen: {wider: symptom.add_on_down}
        summary: Connections get no answer. There is no plain NetworkPolicy, and the {policy.kind} {policy.name} restricts some pods.
        nodes: []
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl get cnp,ccnp -A -o yaml', why: Find those that select the client or the server.}
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} exec ds/cilium -- hubble observe --verdict DROPPED', why: "In the agent of the pod's node, it shows each dropped flow."}
    fix:
      - Allow the peer and its port, or narrow the deny rule. Use `toEntities` for the API server and nodes, and allow port 53 to the DNS pods.
    links: ['https://docs.cilium.io/en/stable/operations/troubleshooting/']
