format: 1
signals:
  - id: mount.device_busy
    source: ['binary mke2fs 1.47.0', 'longhorn/website content/kb/troubleshooting-volume-with-multipath.md']
    patterns:
      - '(?<device>/dev/[\w/.:-]+) is apparently in use by the system'
      - '(?<device>/dev/[\w/.:-]+) already mounted or mount point busy'
  - id: multipath.map_shown
    patterns:
      - '\d+:\d+ \d \S+ 0 mpath\b'
      - '\d+:\d+ \d \S+ 1 mpath\b'
      - '^mpath(?:a |b |c |d |e |f |g |h |i |j |k |l |m )\(\w+\) dm-\d+ '
      - '^mpath(?:n |o |p |q |r |s |t |u |v |w |x |y |z )\(\w+\) dm-\d+ '
    unchecked: true
rules:
  - id: storage.multipath-claims-device
    kind: cause
    title: multipathd has taken the volume's device
    about: >-
      multipathd, which Ubuntu's servers run by default, builds a map over each new SCSI disk. The disk is
      then busy though nothing has mounted it, and can be neither formatted nor mounted. A mount that an
      earlier pod left behind gives the same words; lsblk tells them apart.
    frequency: rare
    explains_in_subject: [storage.volume-not-mounting]
    proofs:
      - confidence: likely
        match:
          busy: {fact: mount.device_busy, where: busy.device.startsWith('/dev/longhorn/')}
        optional:
          owner: {fact: k8s.pod, join: {pod: busy.pod, namespace: busy.namespace}, where: owner.pod == busy.pod}
        unless_seen: &stopped
          stopped: {fact: host.service, join: {node: busy.node}, where: "stopped.name.matches('^multipathd([.]service)?$') && stopped.state == 'inactive'"}
        summary: "{busy.device} is held by something else on {busy.node ?? the node}, which for Longhorn's devices is nearly always multipathd."
        subjects: ['{owner.workload}', 'pod/{busy.namespace}/{busy.pod}']
      - confidence: likely
        match:
          busy: &scsi {fact: mount.device_busy, where: "busy.device.matches('^/dev/(sd|disk/)')"}
          daemon: {fact: host.service, join: {node: busy.node}, where: daemon.name.startsWith('multipathd') && daemon.state == 'active'}
        where: busy.text.matches('Volume|kubelet')
        summary: "{busy.device} is busy on {busy.node ?? the node}, where multipathd runs."
      - confidence: likely
        match:
          busy: *scsi
          map: {fact: multipath.map_shown, join: {node: busy.node}, where: map.pasted}
        summary: "{busy.device} is busy on {busy.node ?? the node}, where multipathd has built a map."
      - confidence: possible
        weight: 6
        match:
          busy: *scsi
        unless_seen: *stopped
        summary: "{busy.device} is held by something else on {busy.node ?? the node}."
    clues:
      - weight: 8
        match:
          failed: {fact: volume.operation_failed, where: failed.text.contains('exit status 32')}
          longhorn: {fact: cluster.uses, where: longhorn.name == 'longhorn' && !failed.text.contains('nfs')}
        summary: A Longhorn volume is attached, and mount refuses it.
    next:
      - {command: lsblk; multipath -ll, node: node, why: A device of type mpath below the volume's disk proves it.}
    fix:
      - Add the volume's devices to the `blacklist` section of /etc/multipath.conf, and restart multipathd. Take care not to list disks that the node really reaches by several paths.
    links: ['https://github.com/longhorn/website/blob/master/content/kb/troubleshooting-volume-with-multipath.md']
