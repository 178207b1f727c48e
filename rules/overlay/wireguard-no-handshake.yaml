format: 1
signals:
  - id: wireguard.handshake_lost
    patterns: ['wireguard: (?<device>cilium_wg\d|wireguard\.cali|wg-v6\.cali|flannel-wg\S*|antrea-wg\d|kilo\d): Handshake for peer \d+ \((?<peer>[^)]+)\) did not complete']
    source: [torvalds/linux drivers/net/wireguard/timers.c]
rules:
  - id: overlay.wireguard-no-handshake
    kind: cause
    title: WireGuard tunnels between nodes never come up
    about: >-
      With encryption on, pod traffic travels to UDP port 51820 for Calico and flannel, or 51871 for Cilium. If that port is
      filtered, or a node announces an address that is behind NAT, no handshake completes and nothing crosses between those
      nodes. A peer that was never sent anything has no handshake either.
    frequency: common
    uses: [wireguard]
    explains: [network.pod-unreachable]
    proofs:
      - confidence: likely
        match:
          peer: {fact: tunnel.peer, where: "!peer.answered && peer.unanswered && peer.pasted"}
        summary: The WireGuard peer {peer.endpoint ?? with no endpoint} has been sent packets, and has never answered.
      - confidence: likely
        risk_without_harm: true
        match:
          peer: {fact: tunnel.peer, where: "!peer.answered && peer.unanswered"}
          member: {fact: node.address, where: "peer.endpoint.startsWith(string(member.ip) + ':')"}
        summary: The WireGuard peer {peer.endpoint} has been sent packets, and has never answered.
      - confidence: likely
        match:
          logged: {fact: kernel.tunnel_port_blocked, where: "logged.port != 6081 && logged.source.isPrivate().orValue(true)"}
        summary: The firewall on {logged.node ?? a node} logs that it blocks UDP port {logged.port} from {logged.source}.
      - confidence: likely
        risk_without_harm: true
        match:
          shut: {fact: firewall.closed_port, where: "shut.purpose == 'wireguard' && (shut.certain || shut.specific)"}
          link: {fact: host.link, join: {node: shut.node}, where: "shut.port == 51871 ? link.name == 'cilium_wg0' : link.name in ['wireguard.cali', 'flannel-wg']"}
        unless_seen: &answered
          working: {fact: tunnel.peer, where: working.answered}
        summary: Chain {shut.chain} on {shut.node ?? the node} lets in no UDP packets to port {shut.port}, which {link.name} uses.
      - confidence: likely
        match:
          lost: {fact: wireguard.handshake_lost, where: lost.pasted || lost.count > 20}
        unless_seen: {down: k8s.node.not_ready}
        summary: The handshake of {lost.device} with {lost.peer} does not complete.
      - confidence: likely
        match:
          link: {fact: host.link, where: "link.pasted && link.name in ['cilium_wg0', 'wireguard.cali', 'flannel-wg'] && link.tx_packets > 20 && link.rx_packets == 0"}
          report: paste.report
        summary: "{link.name} on {link.node ?? a node} has sent {link.tx_packets} packets and received none."
      - confidence: possible
        weight: 7
        match:
          peer: {fact: tunnel.peer, where: "peer.pasted && !peer.answered"}
          report: paste.report
        unless_seen: *answered
        summary: The WireGuard peer {peer.endpoint ?? with no endpoint} has never had a handshake.
    clues:
      - weight: 8
        match:
          link: {fact: host.link, where: "link.name in ['cilium_wg0', 'wireguard.cali', 'flannel-wg'] && link.tx_packets > 0 && link.rx_packets == 0"}
        summary: "{link.name} on {link.node ?? a node} has sent {link.tx_packets} packets and received none."
    ruled_out:
      - match: *answered
        unless_seen:
          silent: {fact: tunnel.peer, where: "!silent.answered"}
        summary: Every WireGuard peer has answered.
      - match: {failure: symptom}
        unless_seen:
          user: {fact: cluster.uses, where: "user.name == 'wireguard'"}
        summary: Nothing shows WireGuard.
    next:
      - {command: wg show, node: node, why: Each peer needs a reachable endpoint and a recent handshake.}
    fix:
      - Allow the port that `wg show` names between all nodes, over UDP. For nodes behind NAT, announce an address that the others can reach.
    links: ['https://docs.tigera.io/calico/latest/network-policy/encrypt-cluster-pod-traffic']
