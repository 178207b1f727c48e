format: 1
rules:
  - id: calico.route-reflector-unmatched
    kind: cause
    title: With the BGP mesh off, no node fits the selector for route reflectors
    about: >-
      Without the mesh, nodes peer only with those that a BGPPeer selects by label. If the label is lost or renamed, BIRD
      has no peers and learns no routes. calico-node stays ready, since no session is down.
    frequency: rare
    uses: [calico]
    explains: [bgp.routes-missing, network.pod-unreachable]
    proofs:
      - confidence: likely
        match:
          speaker: &no_mesh {fact: bgp.speaker, where: "!speaker.mesh"}
          peer: {fact: calico.peer_selector, where: has(peer.label)}
          shown: {fact: k8s.node, where: size(shown.labels) > 0}
        unless:
          chosen: {fact: k8s.node, where: "peer.label in chosen.labels && (!has(peer.value) || chosen.labels[peer.label] == peer.value)"}
        unless_seen: &no_session
          session: bgp.peer.up
        summary: The mesh is off, and no Node fits the selector {peer.selector} of the BGPPeer {peer.name}.
        nodes: []
      - confidence: likely
        match:
          speaker: *no_mesh
          peer: calico.peer_selector
          none: {fact: calicoctl.no_peers, where: none.family == '4'}
        unless_seen: *no_session
        summary: The mesh is off, and the selector {peer.selector} of the BGPPeer {peer.name} has given this node no peer.
        nodes: []
      - confidence: likely
        match:
          peer: {fact: calico.peer_selector, where: has(peer.label)}
          search: {fact: paste.command, where: "search.prompted && search.arguments.exists(a, a in ['node', 'nodes', 'no']) && search.arguments.exists(a, a.contains(peer.label))"}
        where: "'get' in search.arguments && search.filter.orValue('') == '' && !search.arguments.exists(a, a.matches('^(-o|--output|--no-headers)'))"
        unless_seen:
          found: {fact: k8s.node, where: found.line > search.line && found.line < search.line + 4}
          session: bgp.peer.up
        summary: A search for Nodes that fit the selector {peer.selector} of the BGPPeer {peer.name} shows none.
        nodes: []
      - confidence: possible
        weight: 8
        match:
          none: {fact: calicoctl.no_peers, where: none.pasted && none.family == '4'}
        optional:
          speaker: *no_mesh
          picked: {fact: paste.setting, where: "picked.key == 'nodeToNodeMeshEnabled' && picked.value == 'false'"}
          peer: calico.peer_selector
          asked: {fact: paste.command, where: "asked.arguments.exists(a, a.lowerAscii().startsWith('bgpconfig'))"}
        where: has(speaker.mesh) || has(picked.key) || has(peer.name) || has(asked.program)
        unless_seen: *no_session
        summary: This node has no BGP peer, and without the mesh only a BGPPeer's selector gives it one.
        nodes: []
      - confidence: possible
        weight: 5
        match: {speaker: *no_mesh, peer: calico.peer_selector, report: paste.report}
        where: peer.pasted
        unless_seen: {session: bgp.peer}
        summary: The mesh is off, so routes come only from nodes that fit {peer.selector}.
        nodes: []
    clues:
      - weight: 6
        match: {speaker: *no_mesh}
        summary: The node-to-node mesh is off.
    ruled_out:
      - match: *no_session
        summary: The session with {session.ip} is established.
      - match: {failure: symptom}
        unless_seen: {speaker: *no_mesh, none: calicoctl.no_peers}
        summary: Nothing shows the mesh to be off.
    next:
      - {command: calicoctl get bgppeers -o yaml, why: It shows the selectors.}
      - {command: kubectl get nodes --show-labels, why: The reflectors must have those labels.}
    fix:
      - Give the reflectors their label again, or change `peerSelector` to one that they have.
    links: ['https://docs.tigera.io/calico/latest/networking/configuring/bgp']
