format: 1
signals:
  - id: ovs.probe_unanswered
    patterns: ['(?<peer>(?:ssl|tcp|unix)\S*): no response to inactivity probe after (?<seconds>[\d.]+) seconds']
    source: [openvswitch/ovs lib/reconnect.c, openvswitch/ovs lib/rconn.c]
  - id: ovs.stalled_for_seconds
    patterns: ['Unreasonably long (?:[3-9]\d{3}|\d{5,})ms poll interval']
    source: [openvswitch/ovs lib/timeval.c]
rules:
  - id: ovn.probe-interval-too-short
    kind: cause
    title: OVN's daemons are too busy to answer keep-alives, and keep reconnecting
    about: >-
      A daemon that computes for longer than the probe interval is taken for dead. Each new connection fetches the whole
      database again, which adds to the load. A lost link gives the same timeouts without long poll intervals.
    frequency: rare
    uses: [ovn]
    explains: [ovn.controller-disconnected, ovn.database-no-leader, ovn.control-plane-not-annotating, pod.sandbox-failing]
    proofs:
      - confidence: likely
        match:
          probe: ovs.probe_unanswered
          stall: {fact: ovs.stalled_for_seconds, where: stall.pasted || stall.count >= 3}
        summary: The connection to {probe.peer} is dropped after {probe.seconds} seconds of silence, and a daemon stalls for seconds at a time.
      - confidence: possible
        match:
          probe: {fact: ovs.probe_unanswered, where: probe.pasted || probe.count >= 5}
        summary: The connection to {probe.peer} is dropped after {probe.seconds} seconds of silence.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {probe: ovs.probe_unanswered, stall: ovs.stalled_for_seconds}
        summary: No OVN daemon is seen to stall.
    next:
      - {command: ovn-sbctl list Connection, why: It shows the database's inactivity_probe.}
    fix:
      - Give the databases and ovn-controller more CPU. Raise `inactivity_probe`, `ovn-remote-probe-interval` and the election timer above the longest stall.
    links: ['https://github.com/openvswitch/ovs/blob/main/Documentation/ref/ovsdb.7.rst']
