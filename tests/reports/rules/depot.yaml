# A made-up storage product, so that the report tests do not depend on the built-in rules.
format: 1
signals:
  - id: depot.frame_too_large
    patterns: ['depot: frame of (?<bytes>\d+) bytes exceeds path to (?<target>%{IP})']
    fields: {bytes: int, target: address}
  - id: depot.replica_behind
    patterns: ['depot: replica (?<target>%{IP}) is behind']
    fields: {target: address}
  - id: depot.mount_stalled
    patterns: ['depot: mount of (?<volume>.+) stalled']
  - id: depot.backup_skipped
    patterns: ['depot: backup skipped']
  - id: depot.lease_lost
    patterns: ['depot: lease lost']
    cleared_by: [depot.lease_renewed]
  - id: depot.lease_renewed
    patterns: ['depot: lease renewed']
  - id: depot.one_copy
    patterns: ['depot: keeping 1 copy']
    lasting: true
  - id: depot.probe_refused
    patterns: ['depot: self-test refused']
rules:
  - id: depot.storage-mtu
    kind: cause
    title: The storage interface is not set for jumbo frames
    frequency: very-common
    explains: [depot.replica-behind]
    proofs:
      - confidence: likely
        match:
          abort: depot.frame_too_large
          link:
            fact: host.link
            join: {node: abort.node}
            where: link.name == 'bond1' && link.mtu < abort.bytes
        summary: bond1 on {link.node} has MTU {link.mtu}, and storage sends {abort.bytes} bytes.
    next:
      - {command: ip link show bond1, node: node, why: Its MTU must be 9000.}
    fix:
      - Run `ip link set bond1 mtu 9000` on {node}, and make it permanent.
    links: ['https://depot.example/mtu']
  - id: depot.disk-slow
    kind: cause
    title: A replica's disk cannot keep up
    frequency: common
    explains: [depot.replica-behind]
    proofs:
      - confidence: possible
        match:
          stall: depot.mount_stalled
        summary: The volume {stall.volume} waits for its disk.
    next:
      - {command: 'echo {stall.volume}', why: 'Names the volume {stall.volume}.'}
      - {command: 'echo {pod}', why: Names its pod.}
    fix:
      - Move `{stall.volume}` to a faster disk.
  - id: depot.cable
    kind: cause
    title: A storage cable drops frames
    explains: [depot.replica-behind]
    proofs: &never
      - confidence: likely
        match:
          link: {fact: host.link, where: "link.name == 'never'"}
        summary: It does.
    next: &counters
      - {command: ip -s link, node: node, why: Errors are counted there.}
    fix: [Replace it.]
  - id: depot.firmware
    kind: cause
    title: The storage card's firmware is too old
    frequency: rare
    explains: [depot.replica-behind]
    proofs: *never
    next: *counters
    fix: [Update it.]
  - id: depot.replica-behind
    kind: symptom
    title: A replica is behind
    explains: [depot.mount-stalled, depot.backup-skipped]
    proofs:
      - confidence: confirmed
        match: {behind: depot.replica_behind}
        summary: The replica at {behind.target} is behind.
  - id: depot.mount-stalled
    kind: symptom
    title: A mount has stalled
    proofs:
      - confidence: confirmed
        match: {stall: depot.mount_stalled}
        summary: The mount of {stall.volume} has stalled.
  - id: depot.backup-skipped
    kind: symptom
    title: Backups are skipped
    proofs:
      - confidence: confirmed
        match: {skip: depot.backup_skipped}
        summary: No backup is taken.
  - id: depot.lease-lost
    kind: symptom
    title: A lease was lost
    proofs:
      - confidence: confirmed
        match: {lost: depot.lease_lost}
        summary: '{lost.node} lost its lease.'
  - id: depot.one-copy
    kind: risk
    title: Data has no second copy
    proofs:
      - confidence: confirmed
        match: {one: depot.one_copy}
        summary: One failed disk would lose data.
    fix: [Keep three copies.]
  - id: depot.self-test
    kind: harmless
    title: The self-test is refused
    proofs:
      - confidence: confirmed
        match: {probe: depot.probe_refused}
        summary: The self-test dials a closed port on purpose.
