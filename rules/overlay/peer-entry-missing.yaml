format: 1
rules:
  - id: overlay.peer-entry-missing
    kind: cause
    title: A node lacks the route, neighbour or forwarding entry for another node's pods
    about: >-
      For each peer, a VXLAN network plugin adds a route to its pods, a neighbour entry for its tunnel
      address and a forwarding entry that names its host. Some plugins add them only when a node joins, so
      one that a network manager or a restart of the interface has removed stays away, and that one pair
      of nodes is cut off.
    frequency: rare
    uses: [vxlan]
    explains: [network.pod-unreachable]
    proofs:
      - confidence: likely
        match:
          flow:
            fact: flow
            where: >-
              flow.purpose == 'pod-to-pod' && flow.obstacle in ['no-neighbour', 'no-fdb-entry'] && flow.tunnel == ''
              && flow.device.matches('^(flannel|vxlan)') && flow.certain
        summary: "Pods of {flow.from_node} and {flow.to_node} cannot talk, because on {flow.node} {flow.detail}."
      - confidence: likely
        match:
          flow: {fact: flow, where: "flow.purpose == 'pod-to-pod' && flow.obstacle == 'no-route' && flow.tunnel == '' && flow.certain"}
        unless_seen:
          bgp: bgp.peer
          learned: {fact: host.route, where: "learned.protocol == 'bird'"}
          agent: {fact: symptom, where: "agent.id in ['cni.agent-down', 'bgp.session-down']"}
          stale: {fact: flannel.subnet_env, where: "!stale.network.containsIP(flow.target)"}
        summary: "{flow.node} has no route for the traffic between the pods of {flow.from_node} and {flow.to_node}."
    next:
      - {command: ip route; ip neigh; bridge fdb show, node: node, why: Each other node needs one line in each.}
    fix:
      - Restart the network plugin's pod on {node}, which writes all entries again.
      - Keep NetworkManager and systemd-networkd away from the plugin's devices and routes.
    links: [https://github.com/flannel-io/flannel/blob/master/Documentation/troubleshooting.md]
