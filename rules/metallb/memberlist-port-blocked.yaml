format: 1
signals:
  - id: memberlist.peer_blocked
    patterns:
      - '(?:[Ff]ailed to join|memberlist: Push/Pull with|memberlist: Failed fallback (?:TCP )?ping).{0,120}(?:dial|read|write) tcp (?:\S+->)?(?<peer>%{IP}):7946: (?:connect: )?(?<reason>i/o timeout|no route to host|connection timed out)'
      - 'memberlist: Was able to connect to \S+ (?:over TCP )?but (?<reason>(?:UDP|other) probes failed)'
    fields: {peer: address}
    source: ['hashicorp/memberlist state.go', 'hashicorp/memberlist memberlist.go']
    unchecked: true
rules:
  - id: metallb.memberlist-port-blocked
    kind: cause
    title: MetalLB's speakers cannot gossip on port 7946
    about: >-
      Speakers learn over TCP and UDP port 7946 which of them are alive, and choose one to announce each address. With
      the port closed each takes the others for dead, so several answer ARP for one address. A peer whose node is down
      gives the same time-outs. A wrong key gives an error about decrypting instead.
    uses: [metallb]
    explains: [service.address-silent]
    explains_in_subject: [network.connection-timeout, network.node-unreachable]
    proofs:
      - confidence: likely
        match:
          # Loki and Mimir gossip on the same port.
          gossip: {fact: memberlist.peer_blocked, where: "gossip.pasted && (gossip.pod.matches('speaker|metallb').orValue(false) || gossip.text.matches('speakerlist|memberDiscovery|Member detection|component.{1,4}Memberlist'))"}
        unless_seen:
          down: &down k8s.node.not_ready
        summary: &summary "The speaker on {gossip.node ?? a node} cannot gossip with {gossip.peer ?? another}: {gossip.reason}."
      - confidence: likely
        risk_without_harm: true
        match:
          gossip: {fact: memberlist.peer_blocked, where: "!gossip.pasted && gossip.count > 3 && gossip.pod.matches('speaker|metallb')"}
        unless_seen:
          down: *down
        summary: *summary
      - confidence: likely
        match:
          gossip: {fact: memberlist.peer_blocked, where: "gossip.pasted && !has(gossip.pod)"}
          product: cluster.uses.metallb
        where: "!gossip.text.matches('memberlist_(logger|client)|loki|mimir')"
        unless_seen:
          down: *down
        summary: *summary
      - confidence: possible
        weight: 6
        match:
          arping: {fact: probe.ping, where: arping.pasted && arping.macs.size() > 1}
          product: cluster.uses.metallb
        summary: Several machines answer ARP for {arping.ip}, as when speakers take each other for dead.
        nodes: []
    clues:
      - weight: 8
        match:
          closed: {fact: firewall.closed_port, where: closed.purpose == 'memberlist'}
        summary: Chain {closed.chain} on {closed.node ?? a node} closes {closed.protocol} port 7946.
      - weight: 6
        match:
          arping: {fact: probe.ping, where: arping.macs.size() > 1}
        summary: Several machines answer ARP for {arping.ip}.
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          product: cluster.uses.metallb
        summary: Nothing shows that MetalLB is in use.
    next:
      - {command: 'nc -vz -w 3 {gossip.peer} 7946', node: node, why: It shows whether the port is open from this node.}
    fix:
      - Allow TCP and UDP port 7946 between all nodes.
    links: ['https://metallb.io/#requirements']
