format: 1
rules:
  - id: microk8s.dqlite-data-damaged
    kind: cause
    title: dqlite's segments or node files are damaged
    about: >-
      A power cut or a full disk can leave a log segment cut short, or info.yaml and cluster.yaml empty. That node's
      dqlite then exits at every start. Other members are well, and keep their majority if there are enough.
    frequency: rare
    uses: [microk8s|canonical-k8s]
    explains: [api.unreachable, microk8s.dqlite-no-leader]
    explains_on_node: [node.not-ready]
    message:
      patterns:
        - 'raft_start\(\): (?<reason>[^"]{0,160}(?:segment|snapshot|[Cc]hecksum|corrupt|metadata|decompress)[^"]{0,100})'
        - '(?<reason>inconsistent info\.yaml and cluster\.yaml|open cluster\.yaml node store)'
        - '(?:open|read) \S*(?<reason>(?:kubernetes/backend|k8s-dqlite)/(?:localnode|info|cluster)\.yaml: no such file)'
      cleared_by: [apiserver.serving]
      source: [canonical/dqlite src/server.c, canonical/dqlite src/raft/uv_segment.c, canonical/go-dqlite app/app.go]
      unchecked: true
      printed_by: [dqlite, kubelite, apiserver, k8s]
      summary: "dqlite on {it.node ?? a node} cannot load its files: {it.reason}"
      fires_on: ['Mar 04 10:15:01 m1 microk8s.daemon-k8s-dqlite[811]: time="2024-03-04T10:15:01Z" level=fatal msg="Failed to create server" error="start node: raft_start(): io: load closed segment 0000000000041000-0000000000041210: entries batch 3 starting at byte 512: data checksum mismatch"']
      near_misses: ['cp: cannot stat ''/var/snap/microk8s/current/var/kubernetes/backend/localnode.yaml'': No such file or directory']
    next:
      - {command: 'ls -l %{DQLITE_DATA}', node: node, why: It shows empty files and the last segments.}
    fix:
      - Free the disk if it is full, and copy the datastore's folder aside before anything else.
      - do: With a healthy majority elsewhere, remove this node from the cluster and join it again. On a single node, move the named segment and those after it out of the folder, and start it.
        loses: this node's copy of the data, or on a single node the writes in those segments
        backup: tar czf <file on another disk> %{DQLITE_DATA}
    links: ['https://github.com/canonical/go-dqlite/blob/v3/docs/restore-db.md']
