format: 1
signals:
  - id: k3s.slow_query
    patterns: ['Slow SQL\b']
    source: [k3s-io/kine pkg/metrics/metrics.go]
  - id: k3s.very_slow_query
    patterns: ['Slow SQL\b.*(?:total time: |duration="?)(?:\d+m[\d.]+|[5-9](?:\.\d+)?|\d\d(?:\.\d+)?)s', 'level=warning msg="Slow SQL']
    source: [k3s-io/kine pkg/metrics/metrics.go]
    unchecked: true
  - id: k3s.database_large
    patterns: ['\b(?<size>(?:[2-9]|\d\d+)(?:[.,]\d)?G|(?:[2-9]|\d\d+)\d{9}) .{0,80}state\.db(?:-wal)?$']
    unchecked: true
rules:
  - id: k3s.datastore-slow
    kind: cause
    title: The SQL datastore behind k3s is slow or uncompacted
    about: >-
      Without etcd, k3s keeps every revision as a row in SQLite or an external database. On a slow disk compaction
      falls behind, the table grows, and queries take longer still, until requests and leases time out. A query of a
      second or two now and then is routine.
    frequency: occasional
    uses: [k3s|rke2|k0s]
    explains: [control-plane.restarting, etcd.unhealthy, apiserver.overloaded]
    instead_of: [etcd.slow-disk]
    proofs:
      - confidence: likely
        match:
          slow: {fact: k3s.very_slow_query, where: slow.pasted}
        summary: Queries to the datastore on {slow.node ?? the server} take five seconds or more.
      - confidence: likely
        match:
          slow: {fact: k3s.slow_query, where: "slow.count >= (slow.pasted ? 2 : 20)"}
          harm: {fact: failure, join: {node: slow.node}, where: "harm.message.matches('Handler timeout|unable to return a response|[Ll]eader ?election lost|(?i:lease|lock).*(deadline|[Tt]imeout)|database is locked|Compact failed')"}
        summary: "{slow.count} queries to the datastore are slow, and requests time out."
      - confidence: likely
        risk_without_harm: true
        match:
          slow: {fact: k3s.very_slow_query, where: slow.count >= 10}
        summary: "{slow.count} queries to the datastore took five seconds or more."
      - confidence: possible
        match:
          slow: {fact: k3s.slow_query, where: slow.pasted}
        summary: Queries to the datastore take over a second.
      - confidence: likely
        match:
          slow: {fact: k3s.slow_query, where: slow.pasted}
          file: {fact: k3s.database_large, join: {node: slow.node}}
        summary: Queries to the datastore are slow, and its file has grown to {file.size}.
      - confidence: likely
        match:
          slow: {fact: k3s.slow_query, where: slow.pasted && slow.count >= 3}
        unless_seen:
          other: {fact: symptom, where: "!other.id.matches('^(api.unreachable|control-plane.restarting|program.error)')"}
        summary: "{slow.count} queries to the datastore take over a second each."
      - confidence: possible
        weight: 6
        match:
          file: {fact: k3s.database_large, where: file.pasted}
        summary: The datastore's file has grown to {file.size}.
    clues:
      - match:
          lost: controller.lease_lost
        summary: A controller cannot renew its lease in time.
    ruled_out:
      - match:
          member: etcd.member
        summary: The cluster uses etcd.
    next:
      - {command: 'ls -lh /var/lib/rancher/%{DISTRIBUTION}/server/db', node: node, for: [rancher], why: A state.db of gigabytes has not been compacted.}
      - {command: ls -lh /var/lib/k0s/db, node: node, for: [k0s], why: A state.db of gigabytes has not been compacted.}
      - {command: iostat -x 5 3, node: node, why: It shows the disk's latency.}
    fix:
      - Move the datastore to an SSD, or give the external database more capacity, and stop whatever writes objects in a loop. A busy cluster is better served by embedded etcd.
    links: ['https://github.com/k3s-io/kine/blob/master/pkg/metrics/metrics.go']
