format: 1
signals:
  - id: kernel.filesystem_failed
    lasting: true
    patterns:
      - 'EXT4-fs \((?<device>[^)]+)\): Remounting filesystem read-only'
      - 'XFS \((?<device>[^)]+)\): .{0,120}Shutting down filesystem'
      - 'BTRFS \w+ \(device (?<device>[^) ]+)[^)]*\): forced readonly'
  - id: host.state_not_writable
    patterns:
      - '(?:open|mkdir|write|remove|chmod) (?<file>/var/(?:lib/(?:kubelet|containerd|docker|etcd|rancher)|log/pods))/[^ ]*: read-only file system'
rules:
  - id: host.filesystem-read-only
    kind: cause
    title: A node's filesystem has stopped taking writes after an error
    about: >-
      After an I/O error or corruption, ext4 and Btrfs turn read-only and XFS shuts down. What already runs may
      go on, while nothing new starts. A read-only /proc/sys is a container's restriction instead, and
      immutable distributions keep /usr read-only by design.
    frequency: rare
    explains_on_node: [node.not-ready, kubelet.failing, kubelet.not-running, runtime.not-running, pod.sandbox-failing, etcd.unhealthy]
    proofs:
      - confidence: likely
        match:
          failure: {fact: kernel.filesystem_failed, where: failure.pasted}
        summary: The kernel on {failure.node ?? the node} stopped writes to {failure.device} after an error.
      - confidence: likely
        match:
          write: {fact: host.state_not_writable, where: "!write.text.matches('/volumes/|/rootfs/|/merged/|/volume-subpaths/') && !has(write.container)"}
        optional:
          failure: {fact: kernel.filesystem_failed, join: {node: write.node}}
        summary: "{write.file} on {write.node ?? the node} is on a filesystem that has become read-only."
    next:
      - {command: "findmnt -O ro -t ext4,xfs,btrfs; dmesg | grep -iE 'i/o error|ext4-fs|xfs|btrfs'", node: node, why: It shows the filesystem and the error that came first.}
    fix:
      - Drain {node ?? the node}, mend or replace the storage behind {failure.device ?? the filesystem}, check it while unmounted, and reboot.
    links: [https://docs.kernel.org/admin-guide/ext4.html]
