format: 1
signals:
  - id: etcd.peer_round_trip
    patterns: ['prober (?:found|detected) .{0,240}\brtt"?[:=] ?"?(?<rtt>[1-9]\d\d(?:\.\d+)?ms|[1-9][\d.]*s)\b']
    source: [etcd-io/etcd server/etcdserver/api/rafthttp/probing_status.go]
  - id: ping.slow_round_trip
    patterns: ['min/avg/max\S* = [\d.]+/(?<milliseconds>\d{3,})\.']
    fields: {milliseconds: int}
    source: [binary ping 20221126]
rules:
  - id: etcd.peer-latency
    kind: cause
    title: The network between etcd members is too slow for its timers
    about: >-
      The leader sends a heartbeat every 100 ms, and a follower calls an election after a second without one.
      Members in distant sites, or on a congested link, then change leaders again and again. etcd has no warning of
      its own for this, but its prober's lines give the round trip. Slow syncs mean the disk.
    frequency: rare
    explains: [etcd.unhealthy]
    proofs:
      - confidence: likely
        match:
          trip: {fact: etcd.peer_round_trip, printed_by: [etcd]}
          changes: {fact: etcd.leader_elected, past: true, where: changes.count >= 2}
        unless_seen:
          disk: etcd.slow_sync
          down: etcd.peer_unreachable
        summary: A round trip to a peer takes {trip.rtt}, and the leader keeps changing.
        nodes: []
      - confidence: possible
        match:
          trip: {fact: etcd.peer_round_trip, printed_by: [etcd], where: trip.pasted}
        summary: A round trip to a peer takes {trip.rtt}.
        nodes: []
      - confidence: likely
        match:
          trip: {fact: etcd.peer_round_trip, printed_by: [etcd], where: trip.pasted}
          election: {fact: etcd.election_started, past: true}
        unless_seen:
          disk: etcd.slow_sync
          down: etcd.peer_unreachable
        summary: A round trip to a peer takes {trip.rtt}, and members call elections.
        nodes: []
      - confidence: possible
        weight: 8
        match:
          ping: {fact: ping.slow_round_trip, where: ping.pasted}
        optional:
          election: {fact: etcd.election_started, past: true}
          elected: {fact: etcd.leader_elected, past: true}
          late: etcd.late_heartbeat
        where: has(election.line) || has(elected.line) || has(late.line)
        summary: A ping takes {ping.milliseconds} ms, and etcd's leadership is unsteady.
        nodes: []
    clues:
      - match:
          changes: {fact: etcd.leader_elected, past: true, where: changes.count >= 3}
        unless_seen:
          disk: etcd.slow_sync
        summary: The leader keeps changing, and no sync is slow.
    ruled_out:
      - match:
          only: {fact: etcd.member, where: only.members == 1}
        summary: etcd has one member.
    next:
      - {command: 'curl -s http://127.0.0.1:2381/metrics | grep etcd_network_peer_round_trip', node: node, why: Round trips should stay far below the heartbeat interval.}
    fix:
      - Keep the members in one region. Otherwise set `--heartbeat-interval` near the round trip and `--election-timeout` to ten times that, alike on all members.
    links: [https://etcd.io/docs/v3.5/tuning/]
