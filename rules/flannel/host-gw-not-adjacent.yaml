format: 1
signals:
  - id: flanneld.gateway_unreachable
    patterns:
      - 'Error adding route to (?<subnet>%{CIDR}) via (?<gateway>%{IP}).{0,40}: network is unreachable'
      - 'Error adding route to \{Ifindex: \d+ Dst: (?<subnet>%{CIDR}) Src: \S+ Gw: (?<gateway>%{IP}).{0,80}network is unreachable'
    fields: {subnet: cidr, gateway: address}
    lasting: true
rules:
  - id: flannel.host-gw-not-adjacent
    kind: cause
    title: flannel routes without a tunnel between nodes that share no subnet
    about: >-
      The host-gw backend makes each node the next hop for its pods, and a next hop must be on a directly
      attached network. The kernel refuses the route to any node behind a router.
    uses: [flannel, unencapsulated]
    frequency: rare
    explains: [network.pod-unreachable]
    proofs:
      - confidence: likely
        match:
          refusal: flanneld.gateway_unreachable
        summary: flannel on {refusal.node ?? a node} cannot route {refusal.subnet} through {refusal.gateway}, which is on no attached network.
    next:
      - command: ip route get {refusal.gateway}
        node: node
        why: A "via" in the answer shows a router between the nodes.
    fix:
      - Set the Backend in kube-flannel-cfg to vxlan, with DirectRouting if nodes of one subnet should skip the tunnel, and restart flannel.
    links: [https://github.com/flannel-io/flannel/blob/master/Documentation/backends.md#host-gw]
