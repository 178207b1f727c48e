format: 1
rules:
  - id: overlay.vxlan-port-blocked
    kind: cause
    title: The UDP port of the VXLAN tunnel is blocked between nodes
    about: >-
      Pod traffic between nodes travels inside UDP, to port 8472 for flannel and Cilium and 4789 for
      Calico. Where a host firewall, a security group or the hypervisor drops that port, nodes reach each
      other and pods on one node do too, but nothing crosses between nodes, not even a ping. If pings
      cross and TCP does not, suspect checksum offload; if only large packets are lost, the MTU.
    frequency: very-common
    uses: [vxlan]
    explains: [network.pod-unreachable]
    proofs:
      - confidence: confirmed
        match:
          flow: {fact: flow, where: "flow.tunnel == 'vxlan' && flow.obstacle in ['rule', 'policy'] && flow.certain"}
        list: &peers
          peer: {fact: node.address.primary, value: peer.ip}
        summary: "VXLAN packets to UDP port {flow.tunnel_port} die on {flow.node}: {flow.detail}."
        fix: &open
          - Allow UDP port {flow.tunnel_port} from every other node in chain {flow.chain} on {node}, ahead of what drops it. A rule for TCP does not cover it.
          - do: >-
              For the nodes seen here, run `iptables -I INPUT -s {peer.filter(ip, ip.family() == 4).join(',')} -p udp --dport {flow.tunnel_port} -j ACCEPT`
              on {node}, and make that permanent.
            where: flow.chain == 'INPUT' && flow.table == 'filter' && flow.target.family() == 4 && size(peer) > 1 && size(peer) <= 20
            not_for: [talos]
      - confidence: likely
        match:
          flow: {fact: flow, where: "flow.tunnel == 'vxlan' && flow.obstacle in ['rule', 'policy']"}
        list: *peers
        summary: "VXLAN packets to UDP port {flow.tunnel_port} die on {flow.node}: {flow.detail}."
        fix: *open
      - confidence: likely
        match:
          shut: {fact: firewall.closed_port, where: "shut.purpose == 'vxlan' && (shut.certain || shut.specific)"}
          route:
            fact: host.route
            join: {node: shut.node}
            where: >-
              has(route.via) && (shut.port == 8472 ? route.device.startsWith('flannel.') : route.device == 'vxlan.calico')
        unless_seen:
          moved: {fact: host.link, join: {node: shut.node, name: route.device}, where: moved.vxlan_port != shut.port}
          passes: {fact: flow, join: {node: shut.node}, where: "passes.carried_by == 'vxlan' && passes.verdict == 'delivered'"}
          wall: {fact: firewall.chain.rejects_pods, join: {node: shut.node}}
        summary: Chain {shut.chain} on {shut.node ?? the node} lets in no UDP packets to port {shut.port}, which {route.device} uses.
      - confidence: likely
        match:
          shut: {fact: firewall.closed_port, where: "shut.purpose == 'vxlan' && shut.specific && shut.packets > 0"}
        unless_seen:
          passes: {fact: flow, join: {node: shut.node}, where: "passes.carried_by == 'vxlan' && passes.verdict == 'delivered'"}
        summary: A rule in chain {shut.chain} on {shut.node ?? the node} has stopped {shut.packets} packets to UDP port {shut.port}.
      - confidence: likely
        match:
          logged: {fact: kernel.port_blocked, where: "logged.protocol == 'UDP' && logged.blocked_port in [8472, 4789, 8285]"}
        list:
          owners: {fact: node.address, join: {ip: logged.source}, value: owners.ip}
        # Scanners on the internet try these ports on every public address.
        where: logged.source.isPrivate().orValue(true) || logged.count > 2 || size(owners) > 0
        summary: The firewall on {logged.node ?? a node} logs that it blocks UDP port {logged.blocked_port} from {logged.source}.
      - confidence: likely
        match:
          sent: {fact: probe.flow, where: "sent.protocol == 'udp' && sent.destination_port in [8472, 4789, 8285] && !sent.inner"}
          silent:
            fact: probe.capture
            where: silent.packets == 0 && silent.filter.matches('\\b(8472|4789|8285|otv|vxlan)\\b')
        unless_seen:
          answer: {fact: probe.flow, join: {source_host: sent.destination_host, destination_host: sent.source_host}}
        summary: >-
          Packets to UDP port {sent.destination_port} leave for {sent.destination_host}, and a capture on
          {silent.node ?? the other node} sees none.
        nodes: [silent.node]
      - confidence: likely
        match:
          front: {fact: firewall.frontend, where: "front.active && 'vxlan-8472' in front.closed && '8472/tcp' in front.open_ports && size(front.trusted_sources.orValue([])) == 0"}
        summary: "{front.name} on {front.node ?? the node} opens port 8472 for TCP only, and VXLAN is UDP."
    clues:
      - match:
          front: {fact: firewall.frontend, where: "front.active && 'vxlan-8472' in front.closed && 'vxlan-4789' in front.closed"}
        summary: "{front.name} is active on {front.node ?? a node} and opens neither UDP port 8472 nor 4789."
      - match:
          shut: {fact: firewall.closed_port, where: "shut.purpose == 'vxlan' && shut.port == 8472"}
        summary: Chain {shut.chain} on {shut.node ?? a node} shows no rule that lets in UDP port {shut.port}.
      - weight: 8
        match:
          link: {fact: host.link, where: "link.name.matches('^(flannel\\\\.|vxlan\\\\.calico|cilium_vxlan)') && link.tx_packets > 0 && link.rx_packets == 0"}
        summary: "{link.name} on {link.node ?? a node} has sent {link.tx_packets} packets and received none."
      - weight: 5
        match:
          sent: {fact: probe.flow, where: "sent.protocol == 'udp' && sent.destination_port in [8472, 4789, 8285] && !sent.inner"}
        unless_seen:
          answer: {fact: probe.flow, join: {source_host: sent.destination_host, destination_host: sent.source_host}}
        summary: A capture shows tunnel packets to {sent.destination_host} and none from it.
      - weight: -6
        match:
          ping: probe.ping.answered
          role: {fact: address.role.pod, join: {ip: ping.ip}}
        unless_seen:
          lost: {fact: probe.ping, where: "lost.outcome == 'lost' && lost.ip != ping.ip"}
        summary: The pod address {ping.ip} answers pings.
    ruled_out:
      - match:
          only: k8s.node
        absent:
          other: {fact: k8s.node, where: other.name != only.name}
        summary: "{only.name} is the only node, so nothing is tunnelled."
    next:
      - command: tcpdump -ni any -c 20 udp port 8472 or udp port 4789
        why: Run it on two nodes while a pod on one pings a pod on the other. Packets that leave one and miss the other are dropped on the way.
      - command: iptables-save -c; nft list ruleset; ip -d link
        node: node
        why: With these, the host's own firewall can be replayed.
    fix:
      - Allow the tunnel's UDP port (8472 for flannel and Cilium, 4789 for Calico) between all nodes, in host firewalls and in security groups.
      - do: Under VMware NSX, which takes port 8472 for itself, move the tunnel to another port.
        loses: connections that are open between pods, while the nodes change over
    links:
      - https://github.com/flannel-io/flannel/blob/master/Documentation/troubleshooting.md
      - https://docs.tigera.io/calico/latest/getting-started/kubernetes/requirements#network-requirements
