format: 1
rules:
  - id: calico.host-endpoint-blocks
    kind: cause
    title: A Calico HostEndpoint closes the node's ports
    about: >-
      A HostEndpoint that no policy or profile allows drops everything but the failsafe ports, such as 22, 179, 2379 and
      6443. So SSH and the API work while the kubelet's port does not. The drop is in a `cali-fh` chain, not in the site's firewall.
    frequency: rare
    uses: [calico]
    explains: [network.node-unreachable, kubelet.api-failing, network.connection-timeout, kubelet.port-blocked, calico.policy-denies]
    proofs:
      - confidence: likely
        match:
          endpoint: &closed {fact: calico.host_endpoint, where: "!('projectcalico-default-allow' in endpoint.profiles.orValue([]))"}
          dial: {fact: net.dial_timeout, where: dial.port == 10250}
        where: endpoint.pasted
        unless_seen:
          elsewhere: {fact: node.address, join: {ip: dial.target}, where: elsewhere.node != endpoint.node}
          allowed: {fact: calico.policy, where: "'Allow' in allowed.ingress_actions && ('10250' in allowed.ingress_ports.orValue([]) || size(allowed.ingress_ports.orValue([])) == 0)"}
        summary: The kubelet at {dial.target} does not answer, and no policy that is shown opens its port on the HostEndpoint {endpoint.name}.
      - confidence: possible
        weight: 7
        match:
          rule: {fact: firewall.rule, where: "rule.packets > 0 && rule.chain.matches('^cali-[ft]h-') && rule.comment.matches('no (policies passed|profiles matched)')"}
          failure: &unanswered {fact: symptom.node_ports_unreachable}
        summary: The host endpoint's chain {rule.chain} has dropped {rule.packets} packets that no policy allows.
      - confidence: possible
        match: {endpoint: *closed, failure: *unanswered}
        summary: The HostEndpoint {endpoint.name} lets in only what a policy allows.
      - confidence: likely
        match:
          endpoint: *closed
          request: {fact: probe.request, where: "request.outcome == 'timeout' && !(request.port in [22, 179, 2379, 2380, 5473, 6443, 6666, 6667]) && request.port < 30000"}
        optional:
          own: {fact: node.address, where: own.ip == request.ip && own.node == endpoint.node}
        where: endpoint.pasted && (has(own.ip) || request.ip in endpoint.ips)
        unless_seen:
          allowed: {fact: calico.policy, where: "'Allow' in allowed.ingress_actions && (string(request.port) in allowed.ingress_ports.orValue([]) || size(allowed.ingress_ports.orValue([])) == 0)"}
        summary: Port {request.port} of {request.ip} does not answer, and no policy that is shown opens it on the HostEndpoint {endpoint.name}.
      - confidence: likely
        match:
          rule: &dropping {fact: firewall.rule, where: "rule.pasted && rule.packets > 0 && rule.action == 'drop' && rule.chain.startsWith('cali-fh-') && !rule.text.contains('INVALID')"}
          failure: *unanswered
        summary: &dropped The host endpoint's chain {rule.chain} has dropped {rule.packets} packets.
      - confidence: possible
        weight: 8
        match: {rule: *dropping, report: paste.report}
        summary: *dropped
      - confidence: possible
        weight: 5
        match: {endpoint: *closed, report: paste.report}
        where: endpoint.pasted
        summary: The HostEndpoint {endpoint.name} lets in only what a policy allows.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {calico: cluster.uses.calico}
        summary: Nothing shows Calico.
    next:
      - {command: calicoctl get hostendpoints -o wide, why: It shows which nodes have one.}
      - {command: iptables-save -c | grep cali-fh-, node: node, why: Rising counters show the drops.}
    fix:
      - Add a GlobalNetworkPolicy that selects the host endpoints, and allows the other nodes and the ports that clients need.
    links: ['https://docs.tigera.io/calico/latest/reference/host-endpoints/connectivity']
