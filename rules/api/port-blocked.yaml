format: 1
rules:
  - id: api.port-blocked
    kind: cause
    title: The API server's port is blocked for other nodes
    about: >-
      The API server runs and answers on its own node, but a firewall stops the other nodes, whose kubelets
      then go silent and which cannot join. A refused connection means that the server is down instead.
    frequency: rare
    explains: [api.unreachable]
    proofs:
      - confidence: likely
        match:
          flow: {fact: flow, where: "flow.purpose == 'api-server' && flow.obstacle in ['rule', 'policy'] && flow.tunnel == ''"}
        list:
          peer: {fact: node.address.primary, value: peer.ip}
        summary: "Connections from {flow.from_node} to the API server at {flow.target}:{flow.port} die on {flow.node}: {flow.detail}."
      - confidence: likely
        risk_without_harm: true
        match:
          logged: {fact: kernel.port_blocked, where: "logged.protocol == 'TCP' && logged.blocked_port == 6443"}
        summary: The firewall on {logged.node ?? a node} logs that it blocks TCP port 6443 from {logged.source}.
    clues:
      - weight: 6
        match:
          shut: {fact: firewall.closed_port, where: "shut.purpose == 'api-server'"}
        summary: Chain {shut.chain} on {shut.node ?? a node} lets in nothing on TCP port 6443.
      - weight: 6
        match:
          dial: {fact: net.dial_timeout, where: dial.port == 6443}
        summary: Connections to {dial.target}:6443 get no answer at all.
    next:
      - command: nc -vz -w 3 <node address> 6443
        why: Run it on a node that cannot connect. A timeout or "No route to host" while ping works means a filter; a refusal means that nothing listens.
    fix:
      - Allow TCP port 6443 from every node to every control plane node, in host firewalls and in security groups.
      - do: >-
          For the nodes seen here, run `iptables -I INPUT -s {peer.filter(ip, ip.family() == 4).join(',')} -p tcp --dport {flow.port} -j ACCEPT`
          on {node}, and make that permanent.
        where: flow.chain == 'INPUT' && flow.table == 'filter' && flow.target.family() == 4 && size(peer) > 1 && size(peer) <= 20
        not_for: [talos]
    links: [https://kubernetes.io/docs/reference/networking/ports-and-protocols/]
