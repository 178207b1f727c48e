format: 1
rules:
  - id: metallb.pool-off-subnet
    kind: cause
    title: A layer 2 pool lies outside every node's subnet
    about: >-
      In layer 2 mode a node only answers ARP for the address. Clients and routers ask for it only if it lies in their
      own subnet, so from outside nothing arrives. From a node it works, through kube-proxy. Such a pool is right with
      BGP, or where the router has a route or a second subnet for it.
    frequency: common
    uses: [metallb]
    explains: [service.address-silent]
    proofs:
      - confidence: likely
        match:
          pool: metallb.pool
          layer2: {fact: metallb.advertisement, where: "layer2.mode == 'layer2' && (layer2.all_pools || pool.name in layer2.pools)"}
          request: &request {fact: probe.request.lost, where: "pool.ranges.exists(r, r.containsIP(request.ip))"}
          host: {fact: node.address, where: has(host.subnet) && !host.container_bridge && host.ip.family() == request.ip.family()}
        unless_seen:
          near: &near {fact: node.address, where: "has(near.subnet) ? near.subnet.prefixLength() < 32 && near.subnet.containsIP(request.ip) : near.ip.network(24).containsIP(request.ip)"}
          routed: &routed {fact: bgp.neighbour, where: routed.origin == 'metallb'}
        summary: "{request.ip} is announced by ARP, and lies outside the nodes' subnet {host.subnet}."
        nodes: []
      - confidence: possible
        weight: 6
        match:
          pool: metallb.pool
          request: *request
          host: node.address.primary
        unless_seen:
          near: *near
          routed: *routed
        summary: "{request.ip} does not answer, and is not close to the nodes' addresses, such as {host.ip}."
        nodes: []
      - confidence: possible
        weight: 4
        match:
          pool: {fact: metallb.pool, where: "pool.pasted && pool.protocol != 'bgp' && size(pool.ranges) > 0"}
          host: {fact: node.address.primary, where: "pool.ranges.all(r, r.ip().family() == host.ip.family())"}
          report: paste.report
        unless_seen:
          near: {fact: node.address, where: "pool.ranges.exists(r, near.subnet.orValue(near.ip.network(24)).overlaps(r))"}
          routed: *routed
          pending: {fact: symptom, where: "pending.id == 'service.address-pending'"}
        summary: The pool {pool.addresses} is not close to the nodes' addresses, such as {host.ip}.
        nodes: []
      # Clients need not be shown: the pool is announced by ARP where nobody asks for it.
      - confidence: likely
        match:
          pool: {fact: metallb.pool, where: "pool.pasted && size(pool.ranges) > 0 && pool.ranges.all(r, r.ip().family() == 4)"}
          host: {fact: node.address, where: "host.ip.family() == 4 && !host.container_bridge && host.ip.isPrivate() && host.subnet.orValue(host.ip.network(24)).prefixLength() < 32"}
          report: paste.report
        optional:
          layer2: {fact: metallb.advertisement, where: "layer2.mode == 'layer2' && (layer2.all_pools || pool.name in layer2.pools)"}
          speaker: {fact: metallb.announcing, where: speaker.text.contains('layer2')}
        where: has(layer2.name) || has(speaker.text) || pool.protocol == 'layer2'
        unless_seen:
          near: {fact: node.address, where: "pool.ranges.exists(r, has(near.subnet) ? near.subnet.prefixLength() < 32 && near.subnet.overlaps(r) : near.ip.network(string(near.ip).startsWith('192.168.') ? 22 : 16).overlaps(r))"}
          routed: *routed
          bgp: {fact: metallb.advertisement, where: "bgp.mode == 'bgp'"}
          pending: k8s.service.pending
          rejected: metallb.config_rejected
          elsewhere: symptom.not_of_traffic
        summary: The pool {pool.addresses} is announced by ARP, and lies apart from the nodes' addresses, such as {host.ip}.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          product: cluster.uses.metallb
          service: k8s.service.load_balancer_with_address
          host: {fact: node.address, where: "service.pasted && !host.container_bridge && service.external_ips.all(a, a.family() == host.ip.family())"}
          report: paste.report
        unless_seen:
          near: {fact: node.address, where: "service.external_ips.exists(a, near.subnet.orValue(near.ip.network(24)).containsIP(a))"}
          routed: *routed
          elsewhere: symptom.not_of_traffic
        summary: "{service.name} has {service.external_ips}, which is not close to the nodes' addresses, such as {host.ip}."
        nodes: []
    ruled_out:
      - match:
          pool: metallb.pool
          host: {fact: node.address, where: "pool.ranges.exists(r, host.subnet.orValue(host.ip.network(24)).overlaps(r))"}
        summary: The pool lies in a node's subnet.
      - match:
          service: k8s.service.load_balancer_with_address
          host: {fact: node.address, where: "host.subnet.prefixLength() < 32 && service.external_ips.all(a, host.subnet.containsIP(a))"}
        unless_seen: {pool: metallb.pool}
        summary: The address of {service.name} lies in a node's subnet.
      - match:
          routed: *routed
        summary: MetalLB announces by BGP.
      - match:
          open: symptom
        unless_seen:
          product: cluster.uses.metallb
        summary: Nothing shows that MetalLB is in use.
    next:
      - {command: ip -br addr, node: node, why: One of these subnets must hold the pool.}
    fix:
      - Give the pool free addresses of the nodes' subnet, or give the router a route to it over the nodes' network.
    links: ['https://metallb.io/troubleshooting/']
