format: 1
signals:
  - id: host.aio_setting_shown
    patterns: ['^(?:/proc/sys/fs/|fs\.)(?<name>aio-nr|aio-max-nr)(?: = |:)(?<events>\d+)$']
    fields: {events: int}
    source: [binary sysctl 4.0.2]
rules:
  - id: host.aio-exhausted
    kind: cause
    title: The kernel's contexts for asynchronous I/O are used up
    about: >-
      fs.aio-max-nr is shared by all of a node's containers. Ceph, dqlite and databases each reserve a part as
      they start, and the one that comes last fails.
    frequency: rare
    afflicts: [ceph, mysql, maria, scylla, redpanda]
    explains_in_subject: [pod.crash-loop]
    message:
      patterns:
        - 'try increasing /proc/sys/fs/aio-max-nr'
        - 'io_setup\b.{0,40}(?:EAGAIN|Resource temporarily unavailable)'
        - 'Could not setup Async I/O: .{0,200}aio-max-nr'
        - 'AIO events user limit exceeded'
      source: [rook/rook Documentation/Troubleshooting/ceph-common-issues.md]
      unchecked: true
      printed_by: [ceph, osd, rook, provision, mysql, maria, scylla, redpanda, dqlite, k8s, lxd, db]
      summary: "{it.pod ?? A program} gets no context for asynchronous I/O on {it.node ?? its node}."
      fires_on: ['bdev(0x5600 /var/lib/ceph/osd/ceph-3/block) _aio_start io_setup(2) failed with EAGAIN; try increasing /proc/sys/fs/aio-max-nr']
      near_misses: ['fs.aio-max-nr = 65536']
    proofs:
      - confidence: likely
        match:
          used: {fact: host.aio_setting_shown, where: used.pasted && used.name == 'aio-nr'}
          limit: {fact: host.aio_setting_shown, join: {node: used.node}, where: limit.name == 'aio-max-nr' && used.events * 100 >= limit.events * 98}
        summary: "{used.events} of {limit.events} contexts for asynchronous I/O are taken on {used.node ?? the node}."
    next:
      - {command: sysctl fs.aio-nr fs.aio-max-nr, node: node, why: The first must stay well below the second.}
    fix:
      - Run `sysctl -w fs.aio-max-nr=1048576` on the node, and keep it in /etc/sysctl.d.
    links: ['https://docs.kernel.org/admin-guide/sysctl/fs.html']
