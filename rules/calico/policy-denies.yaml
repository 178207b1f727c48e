format: 1
rules:
  - id: calico.policy-denies
    kind: cause
    title: A Calico policy drops the connection
    about: >-
      A GlobalNetworkPolicy applies in every namespace, kube-system too, and closes each direction that it names for the
      endpoints that it selects. A tier drops what none of its policies allows or passes on. `kubectl get networkpolicies`
      lists none of Calico's own policies.
    frequency: occasional
    uses: [calico]
    explains: [policy.denies-traffic]
    explains_in_subject: [dns.timeout, service.timeout, service.api-unreachable, network.pod-unreachable, network.connection-timeout]
    proofs:
      - confidence: likely
        match:
          policy: {fact: calico.policy, where: "policy.pasted && 'Egress' in policy.types"}
          failure: symptom.dns.timeout
        where: (failure.namespace == policy.namespace).orValue(true)
        unless_seen:
          wider: symptom.add_on_down
          plain: {fact: k8s.policy_rule, where: plain.direction == 'egress'}
          allowed: {fact: calico.policy, where: "allowed.egress_actions.exists(a, a in ['Allow', 'Pass']) && ('53' in allowed.egress_ports.orValue([]) || size(allowed.egress_ports.orValue([])) == 0)"}
        summary: Lookups time out, and Calico's {policy.kind} {policy.name} restricts egress with no rule for port 53.
        nodes: []
      - confidence: likely
        match:
          policy: {fact: calico.policy, where: "policy.pasted && policy.selector in ['all()', ''] && size(policy.types) > 0"}
          failure: symptom.of_dropped_traffic
        where: (failure.namespace == policy.namespace).orValue(true)
        unless_seen:
          wider: symptom.add_on_down
          plain: k8s.network_policy
          allowed: {fact: calico.policy, where: "allowed.egress_actions.exists(a, a in ['Allow', 'Pass']) || allowed.ingress_actions.exists(a, a in ['Allow', 'Pass'])"}
        summary: Calico's {policy.kind} {policy.name} selects every endpoint for {policy.types}, and no policy that is shown allows anything.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          policy: {fact: calico.policy, where: policy.pasted}
          failure: symptom.of_dropped_traffic
        summary: Connections get no answer, and Calico's {policy.kind} {policy.name} selects {policy.selector}.
        nodes: []
      - confidence: possible
        weight: 2
        match:
          rule: {fact: firewall.rule, where: "rule.packets > 0 && rule.action in ['drop', 'reject'] && (rule.chain.matches('^cali-p[io]-') || rule.chain.matches('^cali-[tf]w-') && rule.comment.contains('no policies passed'))"}
          failure: symptom.of_dropped_traffic
        summary: Calico's policy chain {rule.chain} has dropped {rule.packets} packets.
      - confidence: likely
        match:
          policy: {fact: calico.policy, where: "policy.pasted && policy.selector in ['all()', ''] && 'Egress' in policy.types"}
          request: {fact: probe.request, where: "request.outcome == 'timeout' && has(request.pod) && request.port != 53"}
        where: (request.namespace == policy.namespace).orValue(true)
        unless_seen:
          wider: symptom.add_on_down
          plain: k8s.network_policy
          other: {fact: k8s.object, where: "other.kind.endsWith('NetworkPolicy') && other.name != policy.name"}
          allowed: {fact: calico.policy, where: "size(allowed.egress_actions.orValue([]).filter(a, a in ['Allow', 'Pass'])) > size(allowed.egress_ports.orValue([]).filter(p, p == '53'))"}
        summary: A connection to port {request.port} times out, and Calico's {policy.kind} {policy.name} lets every endpoint send only to port 53.
        nodes: []
      - confidence: likely
        match:
          policy: {fact: calico.policy, where: "policy.pasted && ('Deny' in policy.ingress_actions.orValue([]) && !('Allow' in policy.ingress_actions) || 'Deny' in policy.egress_actions.orValue([]) && !('Allow' in policy.egress_actions))"}
          failure: symptom.of_dropped_traffic
        where: (failure.namespace == policy.namespace).orValue(true)
        unless_seen: {wider: symptom.add_on_down, endpoint: calico.host_endpoint}
        summary: Connections get no answer, and Calico's {policy.kind} {policy.name} has a deny rule for {policy.selector}.
        nodes: []
      - confidence: likely
        match:
          rule: &dropping {fact: firewall.rule, where: "rule.pasted && rule.packets > 0 && rule.action in ['drop', 'reject'] && rule.chain.matches('^cali-p[io]-') && !rule.text.contains('knp.')"}
          failure: symptom.of_dropped_traffic
        summary: &dropped Calico's policy chain {rule.chain} has dropped {rule.packets} packets.
      - confidence: likely
        match: {rule: *dropping, report: paste.report}
        unless_seen: {elsewhere: symptom.not_of_traffic}
        summary: *dropped
      - confidence: possible
        weight: 7
        match:
          policy: {fact: calico.policy, where: policy.pasted}
          report: paste.report
        unless_seen: {elsewhere: symptom.not_of_traffic, endpoint: calico.host_endpoint, failure: symptom.of_dropped_traffic}
        summary: Calico's {policy.kind} {policy.name} selects {policy.selector}, and drops what no policy allows.
        nodes: []
      - confidence: possible
        weight: 5
        match:
          policy: {fact: calico.global_policy, where: policy.pasted}
          failure: symptom.of_dropped_traffic
        summary: Connections get no answer, and the GlobalNetworkPolicy {policy.name} is in force.
        nodes: []
      - confidence: likely
        match:
          policy: {fact: calico.policy, where: policy.pasted && size(policy.types) > 0}
          failure: symptom.of_dropped_traffic
        absent: {plain: k8s.network_policy}
        unless_seen: {wider: symptom.add_on_down, endpoint: calico.host_endpoint}
        summary: Connections get no answer. There is no plain NetworkPolicy, and Calico's {policy.kind} {policy.name} selects {policy.selector}.
        nodes: []
      - confidence: likely
        match:
          rule: {fact: firewall.rule, where: "rule.pasted && rule.packets > 0 && rule.text.contains('no policies passed') && !rule.chain.matches('^cali-[ft]h')"}
        absent: {plain: k8s.network_policy}
        summary: The end of a tier in {rule.chain} has dropped {rule.packets} packets, and there is no plain NetworkPolicy.
      - confidence: possible
        weight: 6
        match:
          rule: {fact: firewall.rule, where: "rule.pasted && rule.packets > 0 && rule.text.contains('no policies passed') && !rule.chain.matches('^cali-[ft]h')"}
          report: paste.report
        summary: The end of a tier in {rule.chain} has dropped {rule.packets} packets.
    clues:
      - weight: 6
        match:
          policy: {fact: k8s.object, where: "policy.kind == 'GlobalNetworkPolicy'"}
        summary: The GlobalNetworkPolicy {policy.name} is in force.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {calico: cluster.uses.calico}
        summary: Nothing shows Calico.
    next:
      - {command: calicoctl get globalnetworkpolicies -o yaml, why: Find those that select the client or the server.}
      - {command: calicoctl get networkpolicies -A -o yaml, why: It lists Calico's namespaced policies.}
    fix:
      - Allow the peer and its port in a policy with a lower `order`. Allow DNS to every pod, and keep system namespaces out of a default deny.
      - In a tier before the default one, end with a `Pass` rule.
    links: ['https://docs.tigera.io/calico/latest/network-policy/get-started/calico-policy/calico-network-policy']
