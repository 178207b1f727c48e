format: 1
signals:
  - id: ceph.full
    source: ['binary ceph-mon 16.2.15']
    patterns:
      - '\b[1-9]\d* full osd\(s\)'
      - '\b[1-9]\d* pool\(s\) full'
      - '(?:^"?|\[ERR\] )OSD_FULL\b'
    cleared_by: [ceph.room_again]
  - id: ceph.room_again
    source: ['binary ceph-mon 16.2.15']
    patterns: ['Health check cleared: OSD_FULL']
  - id: ceph.monitors_silent
    source: ['rook/rook Documentation/Troubleshooting/ceph-common-issues.md']
    patterns: ['monclient\(hunting\): authenticate timed out', 'errno 110\] (?:RADOS timed out \()?error connecting to the cluster']
  - id: ceph.monitors_down
    patterns: ['\b(?<down>\d+)/(?<total>\d+) mons down']
    fields: {down: int, total: int}
    unchecked: true
facts:
  - id: ceph.health_check
    about: A health check of Ceph that fails, in the status of a CephCluster.
    from: {group: ceph.rook.io, kind: CephCluster, each: 'status.ceph.details.*'}
    fields:
      message: {required: true}
    cite: message
    lists: false
    beside: [object.held]
    samples:
      - text: |
          apiVersion: ceph.rook.io/v1
          kind: CephCluster
          metadata: {name: store}
          status:
            ceph:
              details:
                OSD_FULL: {message: 1 full osd(s), severity: HEALTH_ERR}
        facts: [{name: store, message: 1 full osd(s)}]
rules:
  - id: storage.ceph-full-or-no-quorum
    kind: cause
    title: Ceph blocks I/O because it is full or its monitors have no majority
    about: >-
      One full OSD stops writes to every pool on it. Without a majority of monitors nothing answers at
      all, not even `ceph status`. So a status that shows MON_DOWN comes from a cluster that still has
      its majority, and like "nearfull" it blocks nothing.
    frequency: rare
    uses: [ceph]
    explains: [storage.volume-not-mounting, storage.operation-stuck, storage.server-unreachable, storage.claim-unbound]
    proofs:
      - confidence: likely
        match:
          full: {fact: ceph.full, where: "!full.text.contains('cleared')"}
        summary: Ceph has a full OSD or pool, and takes no writes there.
        nodes: []
        fix: &room
          - Add OSDs, or raise the quota of a pool that has one. To make room first, raise the limit a little with `ceph osd set-full-ratio 0.96`, remove data that is not needed, and set it back.
      - confidence: likely
        match:
          down: &down {fact: k8s.pod, where: "down.name.matches('^rook-ceph-mon-[a-z]+-') && !down.name.contains('canary') && !down.ready && !down.deleting.orValue(false)"}
          silence: ceph.monitors_silent
        list: &monitors
          lost: {fact: k8s.pod, where: "lost.name.matches('^rook-ceph-mon-[a-z]+-') && !lost.ready", value: lost.name}
          well: {fact: k8s.pod, where: "well.name.matches('^rook-ceph-mon-[a-z]+-') && well.ready", value: well.name}
        where: lost.size() >= well.size()
        summary: &lost "Ceph's monitors have no majority, as these are not ready: {lost}."
        nodes: []
      - confidence: likely
        match:
          health: {fact: ceph.monitors_down, where: health.pasted && health.down + health.down >= health.total}
        summary: "{health.down} of Ceph's {health.total} monitors are down, which leaves no majority."
        nodes: []
      - confidence: likely
        match:
          check: {fact: ceph.health_check, where: "check.message.matches('^[0-9]+ (full osd|pool.s. full)')"}
        summary: "Ceph takes no more writes: {check.message}."
        nodes: []
        fix: *room
      - confidence: likely
        match:
          check: {fact: ceph.health_check, where: "check.message.matches('^(1/2|2/[34]|[34]/5) mons down')"}
        summary: "Ceph's monitors have no majority: {check.message}."
        nodes: []
      - confidence: possible
        weight: 6
        match:
          down: *down
        list: *monitors
        where: lost.size() >= well.size() && lost.size() > 1
        summary: *lost
        nodes: []
      - confidence: possible
        weight: 6
        match:
          silence: {fact: ceph.monitors_silent, where: silence.pasted || silence.count > 3}
        summary: No monitor of Ceph answers. They have no majority, or cannot be reached.
        nodes: []
    next:
      - {command: 'kubectl -n %{ROOK_NAMESPACE} get pods -l app=rook-ceph-mon -o wide', why: More than half must be ready.}
      - {command: 'kubectl -n %{ROOK_NAMESPACE} exec deploy/rook-ceph-tools -- ceph health detail', why: 'It names what is full, and hangs without a majority.'}
    fix:
      - Bring back the nodes or disks of the monitors that are down. Do not delete their data. If they are gone for good, follow Rook's guide to restoring a quorum from one that is left.
    links: ['https://github.com/rook/rook/blob/master/Documentation/Troubleshooting/ceph-common-issues.md']
