format: 1
signals:
  - id: dqlite.peer_unreachable
    patterns: ['server (?<peer>\S+):(?:19001|9000): dial: .{0,160}(?:no route to host|i/o timeout|connection refused|deadline exceeded)']
    cleared_by: [apiserver.serving]
    refines: [net.dial_no_route, net.dial_timeout, net.dial_refused]
    source: [canonical/go-dqlite internal/protocol/connector.go]
rules:
  - id: microk8s.dqlite-no-leader
    kind: cause
    title: dqlite has lost its majority
    about: >-
      With three or more nodes MicroK8s keeps its data in dqlite, which needs a majority of the voters in
      cluster.yaml. Voters that were switched off, changed their address or are cut off on port 19001 still count.
      No etcd runs. A few such lines at start are normal.
    frequency: occasional
    uses: [microk8s|canonical-k8s]
    explains: [api.unreachable, node.not-ready, control-plane.restarting]
    message:
      patterns: ['no available dqlite leader server found', 'server \S+:(?:19001|9000): no known leader']
      cleared_by: [apiserver.serving]
      source: [canonical/go-dqlite internal/protocol/errors.go, canonical/go-dqlite internal/protocol/connector.go]
      printed_by: [dqlite, kubelite, apiserver, k8s]
      where: it.pasted || it.count > 10
      summary: No dqlite node is the leader, so nothing can be read or written.
      nodes: []
      fires_on: ['Mar 04 10:15:01 m1 microk8s.daemon-k8s-dqlite[811]: time="2024-03-04T10:15:01Z" level=error msg="error in txn: no available dqlite leader server found"']
      near_misses: ['Mar 04 10:15:01 m1 microk8s.daemon-k8s-dqlite[811]: time="2024-03-04T10:15:01Z" level=info msg="Started dqlite"']
    proofs:
      - confidence: likely
        match:
          one: {fact: dqlite.peer_unreachable, where: "(one.pasted || one.count > 10) && !one.peer.startsWith('127.')"}
          other: {fact: dqlite.peer_unreachable, join: {node: one.node}, where: "other.peer != one.peer && !other.peer.startsWith('127.')"}
        unless_seen:
          ready: k8s.node.ready
        summary: dqlite reaches neither {one.peer} nor {other.peer} in its search for a leader.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          one: {fact: dqlite.peer_unreachable, where: one.pasted}
        summary: dqlite does not reach its member {one.peer}.
        nodes: []
    next:
      - {command: 'cat %{DQLITE_DATA}/cluster.yaml', node: node, why: "Of the nodes with role 0, more than half must run at those addresses."}
    fix:
      - Bring the missing voters back at their former addresses, and open their port, 19001 for MicroK8s, between the nodes.
      - do: If they are gone for good, stop all nodes and follow the distribution's procedure for a lost quorum, which reconfigures dqlite with the survivors.
        loses: writes that only the lost nodes had
        backup: tar czf <file on another disk> %{DQLITE_DATA}
    links: ['https://github.com/canonical/k8s-snap/blob/main/docs/canonicalk8s/snap/howto/restore-quorum.md']
