format: 1
rules:
  - id: kubelet.port-blocked
    kind: cause
    title: The kubelet's port is blocked for the control plane
    about: >-
      The kubelet calls the API server, so its node stays Ready, but `kubectl logs`, `kubectl exec` and
      metrics need the way back to TCP port 10250. A node that registered the wrong address looks the same.
    frequency: rare
    explains: [network.node-unreachable, kubelet.api-failing]
    proofs:
      - confidence: likely
        match:
          flow: {fact: flow, where: "flow.purpose == 'kubelet' && flow.obstacle in ['rule', 'policy'] && flow.tunnel == ''"}
        list:
          peer: {fact: node.address.primary, value: peer.ip}
        summary: "Connections from {flow.from_node} to the kubelet at {flow.target}:{flow.port} die on {flow.node}: {flow.detail}."
      - confidence: likely
        risk_without_harm: true
        match:
          logged: {fact: kernel.port_blocked, where: "logged.protocol == 'TCP' && logged.blocked_port == 10250"}
        summary: The firewall on {logged.node ?? a node} logs that it blocks TCP port 10250 from {logged.source}.
      - confidence: possible
        weight: 5
        match:
          call: {fact: failure, where: "call.pasted && call.message.contains(':10250') && call.message.matches('i/o timeout|connection timed out|no route to host|code 50[23]')"}
        summary: The kubelet's port at {call.target ?? a node} gives no answer.
        nodes: []
    clues:
      - weight: 6
        match:
          shut: {fact: firewall.closed_port, where: "shut.purpose == 'kubelet'"}
        summary: Chain {shut.chain} on {shut.node ?? a node} lets in nothing on TCP port 10250.
      - weight: 6
        match:
          dial: {fact: net.dial_timeout, where: dial.port == 10250}
        summary: Connections to {dial.target}:10250 get no answer at all.
    next:
      - command: nc -vz -w 3 <node address> 10250
        why: Run it on a control plane node. A timeout or "No route to host" while ping works means a filter; a refusal means that nothing listens.
    fix:
      - Allow TCP port 10250 from the control plane to every node, in host firewalls and in security groups.
      - do: >-
          For the nodes seen here, run `iptables -I INPUT -s {peer.filter(ip, ip.family() == 4).join(',')} -p tcp --dport {flow.port} -j ACCEPT`
          on {node}, and make that permanent.
        where: flow.chain == 'INPUT' && flow.table == 'filter' && flow.target.family() == 4 && size(peer) > 1 && size(peer) <= 20
        not_for: [talos]
    links: [https://kubernetes.io/docs/reference/networking/ports-and-protocols/]
