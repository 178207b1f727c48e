format: 1
rules:
  - id: cloud.masquerade-range-wrong
    kind: cause
    title: Pod addresses leave unmasqueraded to a network that cannot answer them
    about: >-
      ip-masq-agent lets pods keep their addresses towards the ranges on its list, by default all private ones. A peered
      or on-site network in such a range may have no route back to the pods, or admit only the nodes. The node itself
      then reaches the target, and its pods time out.
    frequency: rare
    explains: [network.connection-timeout]
    proofs:
      - confidence: possible
        weight: 8
        match:
          config: cloud.unmasqueraded
          dial: {fact: net.dial_timeout, where: "config.ranges.exists(r, r.containsIP(dial.target))"}
          target: {fact: address.role.other, join: {ip: dial.target}}
        summary: "{dial.target} does not answer, and pods keep their own addresses towards it."
        nodes: []
      - confidence: possible
        weight: 8
        match:
          config: cloud.unmasqueraded
          request: &lost {fact: probe.request.lost, where: "config.ranges.exists(r, r.containsIP(request.ip))"}
          target: {fact: address.role.other, join: {ip: request.ip}}
        summary: "{request.ip} does not answer, and pods keep their own addresses towards it."
        nodes: []
      - confidence: likely
        match:
          config: cloud.unmasqueraded
          request: *lost
          target: {fact: address.role.other, join: {ip: request.ip}}
          direct: {fact: probe.request, join: {ip: request.ip, port: request.port}, where: "direct.outcome == 'answered' && !has(direct.pod) && has(request.pod)"}
        summary: "{request.ip} answers the node and not {request.pod}, which keeps its own address towards it."
        nodes: []
      - confidence: possible
        match:
          config: {fact: cloud.unmasqueraded, where: config.pasted}
          harm: {fact: failure, where: "harm.class == 'timeout' && !has(harm.ip)"}
        summary: A connection times out, and pods keep their own addresses towards {config.ranges}.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          chain: {fact: firewall.rule, where: chain.pasted && chain.chain.startsWith('IP-MASQ')}
          target: {fact: address.role.other, where: "target.ip.isPrivate() && target.text.matches('(?i)time|100% packet loss')"}
        summary: "{target.ip} does not answer, and by default the chain {chain.chain} lets pods keep their own addresses towards private ones."
        nodes: []
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          config: cloud.unmasqueraded
          chain: {fact: firewall.rule, where: chain.chain.startsWith('IP-MASQ')}
          product: {fact: cluster.uses, where: "product.name in ['gke', 'aks', 'ip-masq-agent']"}
        summary: Nothing shows that ip-masq-agent is in use.
    next:
      - {command: iptables-save -t nat | grep IP-MASQ, node: node, why: Traffic to the ranges with RETURN keeps the pod's address.}
    fix:
      - Narrow `nonMasqueradeCIDRs` to the cluster's own ranges, or give the other network a route and firewall rules for the pod range.
    links: [https://github.com/kubernetes-sigs/ip-masq-agent/blob/master/README.md]
