format: 1
signals:
  - id: kernel.tunnel_port_blocked
    patterns:
      - '(?:UFW BLOCK|_REJECT|_DROP)\]?:? ?"?IN=\S+ OUT= .{0,120}SRC=(?<source>%{IP}) .{0,160}PROTO=UDP SPT=\d+ DPT=(?<port>6081|5182[01]|51871) '
    fields: {source: address, port: int}
    unchecked: true
rules:
  - id: overlay.geneve-port-blocked
    kind: cause
    title: The UDP port of the Geneve tunnel is blocked between nodes
    about: >-
      OVN and Antrea, and Cilium if so set, carry pod traffic inside UDP to port 6081. Firewalls that were opened for an
      earlier VXLAN add-on often miss it. Nodes reach each other and pods on one node do too, but nothing crosses between nodes.
    frequency: common
    uses: [geneve|ovn|antrea]
    explains: [network.pod-unreachable]
    proofs:
      - confidence: likely
        match:
          shut: &shut {fact: firewall.closed_port, where: "shut.purpose == 'geneve' && (shut.certain || shut.specific)"}
          user: &user {fact: cluster.uses, where: "user.name in ['geneve', 'ovn', 'antrea']"}
        risk_without_harm: true
        unless_seen:
          arrives: &arrives {fact: host.link, join: {node: shut.node}, where: "arrives.name.matches('^(genev_sys|cilium_geneve)') && arrives.rx_packets > 0 && !shut.specific"}
        summary: &summary Chain {shut.chain} on {shut.node ?? the node} lets in no UDP packets to port 6081.
      - confidence: likely
        match: {shut: *shut, user: *user, report: paste.report}
        where: "shut.pasted"
        unless_seen: {arrives: *arrives, elsewhere: symptom.not_of_traffic}
        summary: *summary
      - confidence: likely
        match:
          shut: {fact: firewall.closed_port, where: "shut.purpose == 'geneve' && shut.specific && shut.packets > 0"}
        summary: A rule in chain {shut.chain} on {shut.node ?? the node} has stopped {shut.packets} packets to UDP port 6081.
      - confidence: likely
        match:
          logged: {fact: kernel.tunnel_port_blocked, where: "logged.port == 6081 && logged.source.isPrivate().orValue(true)"}
        summary: The firewall on {logged.node ?? a node} logs that it blocks UDP port 6081 from {logged.source}.
      - confidence: likely
        match:
          sent: &sent {fact: probe.flow, where: "sent.protocol == 'udp' && sent.destination_port == 6081 && !sent.inner"}
          silent: {fact: probe.capture, where: "silent.packets == 0 && silent.filter.matches('6081|geneve')"}
        unless_seen: &unanswered
          answer: {fact: probe.flow, join: {source_host: sent.destination_host, destination_host: sent.source_host}}
        summary: Packets to UDP port 6081 leave for {sent.destination_host}, and a capture on {silent.node ?? the other node} sees none.
        nodes: [silent.node]
      - confidence: likely
        match:
          link: {fact: host.link, where: "link.pasted && link.name.matches('^(genev_sys|cilium_geneve)') && link.tx_packets > 100 && link.rx_packets == 0"}
          report: paste.report
        unless_seen: {elsewhere: symptom.not_of_traffic}
        summary: "{link.name} on {link.node ?? a node} has sent {link.tx_packets} packets and received none."
      - confidence: likely
        match:
          sent: *sent
          answer: {fact: probe.flow, join: {source_host: sent.destination_host, destination_host: sent.source_host}, where: "'prohibited' in answer.messages"}
        summary: "{sent.destination_host} answers packets to UDP port 6081 by saying that they are prohibited."
        nodes: []
      - confidence: likely
        match:
          front: &closed {fact: firewall.frontend, where: "front.pasted && front.active && 'geneve' in front.closed"}
          user: *user
          harm: symptom.network.pod-unreachable
        # A firewall that was never opened for the cluster stops more than the tunnel.
        where: "'10250/tcp' in front.open_ports"
        summary: &closes "{front.name} is active on {front.node ?? a node} and does not open UDP port 6081."
      - confidence: possible
        weight: 8
        match: {front: *closed, user: *user, report: paste.report}
        summary: *closes
      - confidence: possible
        weight: 8
        match: {sent: *sent, report: paste.report}
        unless_seen: *unanswered
        summary: A capture shows tunnel packets to {sent.destination_host} and none from it.
        nodes: []
      - confidence: possible
        weight: 7
        match:
          silent: {fact: probe.capture, where: "silent.pasted && silent.packets == 0 && silent.filter.matches('6081|geneve')"}
        summary: A capture on {silent.node ?? a node} sees no packet of the tunnel.
    clues:
      - weight: 12
        match:
          link: {fact: host.link, where: "link.name.matches('^(genev_sys|cilium_geneve)') && link.tx_packets > 100 && link.rx_packets == 0"}
        summary: "{link.name} on {link.node ?? a node} has sent {link.tx_packets} packets and received none."
      - weight: 6
        match:
          front: {fact: firewall.frontend, where: "front.active && 'geneve' in front.closed"}
          user: *user
        summary: "{front.name} is active on {front.node ?? a node} and does not open UDP port 6081."
      - weight: 5
        match: {sent: *sent}
        unless_seen: *unanswered
        summary: A capture shows tunnel packets to {sent.destination_host} and none from it.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {user: *user, sent: *sent}
        summary: Nothing shows a Geneve tunnel.
    next:
      - {command: tcpdump -ni any -c 20 udp port 6081, why: Run it on two nodes while a pod on one pings a pod on the other.}
    fix:
      - Allow UDP port 6081 between all nodes, in host firewalls and in security groups.
    links: ['https://docs.cilium.io/en/stable/network/concepts/routing/']
