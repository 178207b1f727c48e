format: 1
rules:
  - id: etcd.peer-port-blocked
    kind: cause
    title: etcd members cannot reach each other's peer port
    about: >-
      Members replicate over TCP port 2380, apart from the port that clients use. A member that its peers
      cannot reach falls behind or never joins, and with too many such members there is no quorum.
    frequency: rare
    explains: [etcd.unhealthy, etcd.quorum-lost]
    proofs:
      - confidence: likely
        match:
          flow: {fact: flow, where: "flow.purpose == 'etcd-peer' && flow.obstacle in ['rule', 'policy'] && flow.tunnel == ''"}
        summary: "Connections from {flow.from_node} to etcd at {flow.target}:{flow.port} die on {flow.node}: {flow.detail}."
      - confidence: likely
        risk_without_harm: true
        match:
          logged: {fact: kernel.port_blocked, where: "logged.protocol == 'TCP' && logged.blocked_port == 2380"}
        summary: The firewall on {logged.node ?? a node} logs that it blocks TCP port 2380 from {logged.source}.
    clues:
      - weight: 6
        match:
          shut: {fact: firewall.closed_port, where: "shut.purpose == 'etcd-peer'"}
        summary: Chain {shut.chain} on {shut.node ?? a node} lets in nothing on TCP port 2380.
      - weight: 6
        match:
          dial: {fact: net.dial_timeout, where: dial.port == 2380}
        summary: Connections to {dial.target}:2380 get no answer at all.
    next:
      - command: nc -vz -w 3 <node address> 2380
        why: Run it on another member. A timeout or "No route to host" while ping works means a filter; a refusal means that nothing listens.
    fix:
      - Allow TCP port 2380 between all members, in host firewalls and in security groups.
    links: [https://kubernetes.io/docs/reference/networking/ports-and-protocols/]
