format: 1
rules:
  - id: metallb.wifi-ignores-arp
    kind: cause
    title: A wireless interface stops answering ARP for the address
    about: >-
      Some wireless chips, such as the Raspberry Pi's, pass on ARP requests only for the machine's own addresses. A load
      balancer's address works while clients remember the first announcement, and then falls silent. It comes back while
      tcpdump runs. Wired nodes are not affected.
    frequency: rare
    uses: [metallb]
    explains: [service.address-silent]
    proofs:
      - confidence: possible
        weight: 8
        match:
          silent: symptom.service.address-silent
          pool: metallb.pool
          host: &wireless {fact: host.address, where: "host.device.startsWith('wl') && pool.ranges.exists(r, host.cidr.overlaps(r))"}
        unless_seen:
          listening: {fact: host.link, join: {node: host.node, name: host.device}, where: listening.text.contains('PROMISC')}
        summary: The pool {pool.name} is announced over the wireless interface {host.device}.
        nodes: [host.node]
      - confidence: possible
        weight: 7
        match:
          product: cluster.uses.metallb
          link: {fact: host.link, where: "link.pasted && link.name.startsWith('wl') && link.state.orValue('UP') != 'DOWN' && !link.text.contains('PROMISC')"}
          report: paste.report
        unless_seen:
          wired: {fact: host.address, join: {node: link.node}, where: "wired.device.matches('^(e[nt]|bond)') && wired.ip.family() == 4"}
          pending: k8s.service.pending
          elsewhere: symptom.not_of_traffic
        summary: Addresses are announced over the wireless interface {link.name}.
        nodes: [link.node]
    ruled_out:
      - match:
          link: host.link
        unless_seen:
          wireless: {fact: host.link, where: "wireless.name.startsWith('wl') && wireless.up"}
        summary: No wireless interface is up.
      - match:
          open: symptom
        unless_seen:
          product: cluster.uses.metallb
        summary: Nothing shows that MetalLB is in use.
    next:
      - {command: ip link, node: node, why: It shows whether the interface is wireless and has the flag PROMISC.}
    fix:
      - Use a cable, or run `ip link set {host.device} promisc on` on each node and make that permanent.
    links: ['https://metallb.io/troubleshooting/']
