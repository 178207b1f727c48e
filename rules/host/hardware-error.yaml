format: 1
signals:
  - id: host.system_path_unreadable
    patterns: ['(?:stat|open|mkdir|read|write) (?<folder>/(?:etc|run|usr|var))(?:[^:]{0,200}): input/output error']
    source: [binary kubelet 1.34.3]
  - id: kernel.hardware_failed
    lasting: true
    patterns:
      - 'critical medium error, dev (?<part>\w+)'
      - '(?<part>nvme\d+): controller is down; will reset'
      - '\[Hardware Error\]: event severity: fatal'
      - 'not syncing: Fatal (?:local )?machine check'
      - '\[(?<part>sd[a-z]+)\] .{0,12}(?:Sense Key : (?:Medium|Hardware) Error|Add\. Sense: Unrecovered read error)'
      - 'EDAC (?<part>MC\d+): \d+ UE memory'
      - '\[Hardware Error\]: (?:CPU \d+: Machine Check Exception|Uncorrected)'
      - 'Memory failure: \S+ Sending SIGBUS'
    source: [torvalds/linux block/blk-mq.c, torvalds/linux drivers/nvme/host/pci.c, torvalds/linux drivers/firmware/efi/cper.c, torvalds/linux arch/x86/kernel/cpu/mce/core.c]
    unchecked: true
  - id: kernel.disk_error
    patterns: ['I/O error(?:,| on) dev (?<device>(?:sd|vd|xvd)[a-z]+|nvme\d+n\d+|mmcblk\d+)']
    source: [torvalds/linux block/blk-mq.c, torvalds/linux fs/buffer.c]
  - id: smart.disk_failed
    patterns: ['SMART overall-health self-assessment test result: FAILED']
    unchecked: true
  - id: kernel.partition_error
    patterns: ['Buffer I/O error on dev(?:ice)? (?<device>(?:sd|vd|xvd)[a-z]+\d+|nvme\d+n\d+p\d+|mmcblk\d+p\d+)']
    source: [torvalds/linux fs/buffer.c]
rules:
  - id: host.hardware-error
    kind: cause
    title: A node's disk, memory or processor is failing
    about: >-
      The kernel reports sectors that cannot be read, a controller that has stopped, or an error that the
      machine could not correct. Plain I/O errors also come from network volumes that were detached, and
      corrected errors do no harm.
    frequency: rare
    explains_on_node: [node.not-ready, kubelet.not-running, host.rebooted-uncleanly]
    proofs:
      - confidence: likely
        match:
          fault: {fact: kernel.hardware_failed, printed_by: [kernel], where: fault.pasted || fault.age < 3600}
        summary: The kernel on {fault.node ?? the node} reports a failure of {fault.part ?? its hardware}.
      - confidence: possible
        weight: 4
        match:
          error: {fact: kernel.disk_error, printed_by: [kernel], where: error.pasted}
        unless_seen:
          leaving: {fact: kernel.unmount_failed, join: {device: error.device}}
        summary: Requests to {error.device} on {error.node ?? the node} fail.
      - confidence: likely
        match:
          one: {fact: host.system_path_unreadable, where: "one.pasted && !has(one.pod) && !one.text.contains('/kubelet/p')"}
          other: {fact: host.system_path_unreadable, join: {node: one.node}, where: "other.folder != one.folder && !has(other.pod) && !other.text.contains('/kubelet/p')"}
        summary: Files under both {one.folder} and {other.folder} give input/output errors, so the system's disk fails.
      - confidence: likely
        match:
          disk: {fact: smart.disk_failed, where: disk.pasted}
        summary: A disk of {disk.node ?? the node} fails its own health check.
      # Network volumes have no partitions.
      - confidence: likely
        match:
          part: {fact: kernel.partition_error, printed_by: [kernel], where: part.pasted}
        unless_seen:
          remounted: kernel.filesystem_failed
          leaving: kernel.unmount_failed
        summary: Reads or writes on the partition {part.device} of {part.node ?? the node} fail.
    next:
      - {command: 'lsblk -o NAME,TRAN,MODEL,MOUNTPOINT; smartctl -a /dev/<disk>', node: node, why: 'They show whether the disk is local, and its own record of errors.'}
    fix:
      - Drain the node, copy off what exists only there, and replace the part that the kernel or the machine's own log names.
    links: ['https://github.com/torvalds/linux/blob/v6.1/Documentation/admin-guide/ras.rst']
