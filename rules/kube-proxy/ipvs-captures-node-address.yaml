format: 1
rules:
  - id: kube-proxy.ipvs-captures-node-address
    kind: cause
    title: IPVS binds a node's own address as a Service's
    about: >-
      In IPVS mode every node puts each Service's external addresses on kube-ipvs0. If one of them is a
      node's address, the other nodes take it for their own, and what they send to that node never leaves
      them. The iptables mode captures only the Service's ports, and is unharmed.
    frequency: rare
    explains: [node.not-ready, api.unreachable, network.node-unreachable, network.pod-unreachable, bgp.session-down, etcd.unhealthy]
    uses: [proxy-ipvs]
    proofs:
      - confidence: likely
        risk_without_harm: true
        match:
          mode: cluster.uses.ipvs_shown
          service: &service {fact: k8s.service, where: service.external_ips.size() > 0}
          owner: &owner_2 {fact: k8s.node, where: owner.internal_ip in service.external_ips}
          other: &other {fact: k8s.node, where: other.name != owner.name}
        summary: &summary_2 The Service {service.name} has {owner.internal_ip}, the address of {owner.name}, so every other node binds it too.
        nodes: [owner.name]
        subjects: &subjects ['service/{service.namespace}/{service.name}']
      - confidence: likely
        match: {mode: cluster.uses.ipvs_shown, service: *service, owner: *owner_2, other: *other, report: paste.report}
        where: "service.pasted"
        summary: *summary_2
        nodes: [owner.name]
        subjects: *subjects
      - confidence: likely
        risk_without_harm: true
        match:
          bound: &bound {fact: host.address, where: bound.device == 'kube-ipvs0'}
          owner: &owner {fact: k8s.node, join: {internal_ip: bound.ip}, where: owner.internal_ip == bound.ip && owner.name != bound.node}
        summary: &summary "{bound.node} has {bound.ip}, the address of {owner.name}, on kube-ipvs0."
        nodes: [owner.name]
      - confidence: likely
        match: {bound: *bound, owner: *owner, report: paste.report}
        where: "bound.pasted"
        summary: *summary
        nodes: [owner.name]
      # A Service's own address is never asked for on the API server's port.
      - confidence: likely
        match:
          dial: {fact: net.dial_refused, where: dial.port == 6443}
          bound: {fact: host.address, join: {node: dial.node}, where: "bound.device == 'kube-ipvs0' && bound.ip == dial.target"}
        summary: The API server's address, {bound.ip}, stands on kube-ipvs0 of {bound.node ?? a node}, which so refuses itself.
        nodes: []
      - confidence: possible
        weight: 8
        match:
          service: {fact: k8s.service, where: service.pasted && service.external_ips.size() > 0}
          owner: {fact: k8s.node, where: owner.internal_ip in service.external_ips}
          mode: {fact: cluster.uses, where: "mode.name == 'proxy-ipvs'"}
          report: paste.report
        summary: The Service {service.name} has {owner.internal_ip}, the address of {owner.name}, which IPVS binds on every node.
        nodes: [owner.name]
    clues:
      - weight: -6
        match:
          any: symptom
        summary: No Service is seen to have a node's address.
    next:
      - {command: ip -br addr show kube-ipvs0, node: node, why: No address of another node or of the API's load balancer may stand there.}
    fix:
      - Take the node's address out of the Service's `externalIPs` or its load balancer's pool, and use a spare address or a node port.
    links: ['https://kubernetes.io/docs/reference/networking/virtual-ips/#proxy-mode-ipvs']
