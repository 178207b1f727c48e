format: 1
rules:
  - id: host.several-default-routes
    kind: cause
    title: A node has default routes on two interfaces, and replies may leave by the wrong one
    about: >-
      Without a rule for each source address, all replies to other subnets follow one default route. Those that
      belong to the other interface are dropped upstream, so one of the node's addresses answers only its own
      subnet. Many nodes have such a pair and never use the second address from afar.
    frequency: rare
    explains: [network.node-unreachable, service.address-silent]
    proofs:
      - confidence: possible
        weight: 0
        match:
          first: &first {fact: host.route.over_uplink, where: "!has(first.pod) && first.table == 'main' && first.destination == '0.0.0.0/0'"}
          second: &second {fact: host.route.over_uplink, join: {node: first.node, path: first.path}, where: "second.table == 'main' && second.destination == '0.0.0.0/0' && second.line > first.line && second.device != first.device && second.via != first.via"}
          harm: {fact: symptom, where: "harm.id in ['network.node-unreachable', 'service.address-silent']"}
        unless_seen:
          rule: &rule {fact: host.policy_rule, join: {node: first.node}, where: rule.from.prefixLength() > 0}
        summary: "{first.node ?? The node} has default routes over {first.device} and {second.device}, and no rule for source addresses was seen."
      - confidence: likely
        match:
          first: *first
          second: *second
          request: {fact: probe.request.not_connected, where: "request.outcome == 'timeout' && request.ip == second.source && !has(request.pod)"}
          listed: {fact: host.policy_rule, join: {node: first.node}, where: listed.table == 'main'}
        unless_seen:
          rule: *rule
        summary: "{request.ip} on {second.device} does not answer, and its replies follow the default route over {first.device}."
      - confidence: possible
        weight: 0
        match:
          first: *first
          second: *second
          report: paste.report
        where: first.pasted
        unless_seen:
          rule: *rule
          other: {fact: symptom, where: "other.id != 'network.connection-timeout'"}
        summary: "{first.node ?? The node} has default routes over {first.device} and {second.device}, and no rule for source addresses was seen."
    next:
      - {command: 'ip rule; ip route get <client ip> from <local ip>', node: node, why: The reply must leave by the interface that holds that address.}
    fix:
      - Keep one default route, or give the second interface a table of its own, with a rule for its source address.
    links: ['https://docs.kernel.org/networking/ip-sysctl.html']
