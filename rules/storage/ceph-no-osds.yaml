format: 1
signals:
  - id: ceph.too_few_osds
    source: ['binary ceph-mon 16.2.15']
    patterns: ['OSD count (?<osds>\d+) < osd_pool_default_size (?<wanted>\d+)', 'osd: (?<osds>0) osds: 0 up']
    fields: {osds: int, wanted: int}
  - id: rook.no_device_matched
    source: ['rook/rook pkg/daemon/ceph/osd/daemon.go']
    patterns: ['skipping OSD configuration as no devices matched the storage settings']
  - id: rook.device_skipped
    source: ['rook/rook pkg/daemon/ceph/osd/daemon.go', 'rook/rook pkg/daemon/ceph/osd/volume.go']
    patterns:
      - 'skipping device "(?<device>[^" ]+)"(?: because it|:) (?<reason>contains a filesystem.{0,30}|\[.{1,120})'
      - 'osd\.\d+: "(?<device>[^" ]+)" (?<reason>belonging to a different ceph cluster)'
rules:
  - id: storage.ceph-no-osds
    kind: cause
    title: Rook has found no clean disk for Ceph
    about: >-
      Rook takes only raw disks and partitions with no filesystem and no trace of an earlier Ceph. With none,
      the monitors run and nothing can be stored, so claims stay pending. Every node skips its system disk,
      and a node without spare disks is no fault while others have OSDs.
    frequency: common
    uses: [ceph]
    explains: [storage.claim-unbound, storage.operation-stuck]
    proofs:
      - confidence: likely
        match:
          health: {fact: ceph.too_few_osds, where: health.osds == 0}
        optional:
          skipped: rook.device_skipped
        summary: Ceph has no OSD, so it can store nothing.
        nodes: []
      - confidence: likely
        match:
          none: {fact: rook.no_device_matched, where: none.pasted}
        optional:
          skipped: rook.device_skipped
        unless_seen: &no_osd
          osd: {fact: k8s.pod, where: "osd.name.matches('^rook-ceph-osd-[0-9]')"}
        summary: Rook finds no disk that it may use on {none.node ?? a node}.
      - confidence: likely
        match:
          check: {fact: ceph.health_check, where: check.message.startsWith('OSD count 0 ')}
        summary: Ceph has no OSD, so it can store nothing.
        nodes: []
      - confidence: likely
        match:
          skipped: {fact: rook.device_skipped, where: skipped.pasted}
          few: ceph.too_few_osds
        summary: "Ceph has only {few.osds} OSDs, and Rook passes over {skipped.device}: {skipped.reason}"
      - confidence: possible
        weight: 6
        match:
          skipped: {fact: rook.device_skipped, where: skipped.pasted}
        unless_seen: *no_osd
        summary: "Rook passes over {skipped.device}: {skipped.reason}"
      - confidence: possible
        risk_without_harm: true
        match:
          health: ceph.too_few_osds
        summary: Ceph has {health.osds} OSDs, and its pools want {health.wanted} copies by default.
        nodes: []
    next:
      - {command: 'kubectl -n %{ROOK_NAMESPACE} logs -l app=rook-ceph-osd-prepare --tail=-1 | grep -i skipping', why: It gives the reason for each disk.}
      - {command: lsblk -f, node: node, why: A disk that Rook can use has no FSTYPE.}
    fix:
      - Give the nodes empty disks, see that the CephCluster's `storage` selects them, and restart Rook's operator.
      - do: To reuse a disk whose data nobody needs, run `wipefs -a <device>`. One that held an OSD needs the whole clean-up in Rook's teardown guide.
        loses: everything on that disk
        backup: dd if=<device> of=<file on another disk> bs=4M
    links: ['https://github.com/rook/rook/blob/master/Documentation/Troubleshooting/ceph-common-issues.md']
