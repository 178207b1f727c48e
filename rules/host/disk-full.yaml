format: 1
signals:
  - id: host.write_no_space
    patterns:
      - '(?:write|mkdir|open|sync|create|symlink|rename|mkdirat|link|fallocate|truncate) (?<file>/(?:var|run|tmp|etc|home|opt|data|mnt|usr|root|snap|srv)[^ :]*): no space left on device'
      - '(?:failed to (?:register layer|extract layer|copy|write)|[Ee]rror processing tar file|cannot create temp|failed to save (?:Raft|state|snapshot)).{0,300}[Nn]o space left on device'
    source: [binary kubeadm 1.34.3]
  - id: kubelet.disk_pressure
    patterns:
      - '(?:[Aa]ttempting to reclaim|must evict pod\(s\) to reclaim)"? (?:resourceName=")?(?<resource>ephemeral-storage|nodefs\w*|imagefs\w*|inodes)'
      - 'The node was low on resource: \[?(?<resource>ephemeral-storage|nodefs\w*|imagefs\w*|inodes|DiskPressure)'
      - 'node had condition: \[DiskPressure'
      - 'status is now: NodeHasDiskPressure'
    source: [binary kubelet 1.34.3]
    cleared_by: [kubelet.disk_relieved]
  - id: kubelet.disk_relieved
    patterns: ['status is now: NodeHasNoDiskPressure']
    source: [binary kubelet 1.34.3]
  - id: kubelet.image_gc_failed
    patterns: ['[Ff]ailed to garbage collect required amount of images']
    source: [binary kubelet 1.34.3]
rules:
  - id: host.disk-full
    kind: cause
    title: A node's filesystem is out of space or inodes
    about: >-
      The kubelet evicts pods and taints the node well before a disk is full, by default at 10% free for its
      own files, 15% for images and 5% of inodes. "No space left" from `inotify_add_watch` is a limit on
      watches, and etcd's "database space exceeded" is its own quota; neither concerns the disk. An
      application's failed write may be to its own volume.
    frequency: common
    explains: [scheduling.taint-not-tolerated, pod.pending]
    explains_on_node:
      [pod.evicted, node.not-ready, kubelet.failing, kubelet.not-running, runtime.not-running, pod.image-pull-failing, pod.sandbox-failing, etcd.unhealthy]
    proofs:
      - confidence: likely
        match:
          pressure: k8s.node_condition.disk_pressure
        optional:
          disk: {fact: host.filesystem, join: {node: pressure.node}, where: disk.used_percent >= 85 || disk.inodes_used_percent >= 95}
        summary: The kubelet on {pressure.node ?? the node} reports that {disk.mount ?? a filesystem} is short of space or inodes.
        subjects: ['node/{pressure.node}']
      - confidence: likely
        match:
          tainted: {fact: k8s.node, where: "tainted.taints.exists(taint, taint.startsWith('node.kubernetes.io/disk-pressure'))"}
        summary: Node {tainted.name} is tainted for disk pressure.
        subjects: ['node/{tainted.name}']
      - confidence: likely
        match:
          eviction: kubelet.disk_pressure
        optional:
          root: {fact: host.filesystem, where: "root.node == eviction.node && root.mount == '/' && !has(root.pod)"}
          tight: {fact: host.filesystem, join: {node: eviction.node}, where: tight.used_percent >= 80 || tight.inodes_used_percent >= 90}
        # Under pressure the kubelet says so every ten seconds.
        where: eviction.pasted || eviction.age.orValue(0) <= 30 || eviction.component.orValue('') != 'kubelet' || !has(root.mount) || has(tight.mount)
        unless_seen:
          relieved: {fact: k8s.node_condition, join: {node: eviction.node}, where: "relieved.condition == 'DiskPressure' && relieved.status == 'False' && !eviction.pasted"}
        summary: The kubelet on {eviction.node ?? a node} evicts pods to reclaim {eviction.resource ?? disk space}.
      - confidence: likely
        match:
          refusal: {fact: scheduler.no_node_fits, where: "refusal.reasons.matches('disk-pressure|disk pressure|DiskPressure')"}
        summary: The scheduler passes over nodes that are short of disk space.
        nodes: []
      - confidence: likely
        match:
          write: &write {fact: host.write_no_space, where: "!write.text.matches('/cgroup|keyring|/globalmount|/volumes/kubernetes.io~(csi|nfs)')"}
        where: >-
          write.file.matches('^/(var/(lib/(kubelet|containerd|containers|docker|etcd|rancher|cni|calico)|log/(pods|containers)|snap)|run/(containerd|crio|k3s)|etc/(cni|kubernetes)|opt/cni)')
          || write.text.matches('(?i)layer|tar file|pull|image|sandbox|failed to save (Raft|state)')
          || !has(write.pod) && write.component.matches('^(kubelet|containerd|dockerd|crio|k3s|rke2|etcd)')
        unless_seen: &no_claim
          inside: {fact: k8s.mount, join: {pod: write.pod}, where: "has(write.pod) && inside.volume_type == 'persistentVolumeClaim' && write.file.startsWith(inside.mount_path)"}
        summary: &refused Writing {write.file ?? an image or a state file} on {write.node ?? a node} fails for lack of space.
      - confidence: possible
        weight: 6
        match:
          write: *write
        unless_seen: *no_claim
        summary: *refused
      - confidence: likely
        risk_without_harm: true
        match:
          disk:
            fact: host.filesystem
            where: >-
              (disk.used_percent >= 95 || disk.inodes_used_percent >= 96) && !has(disk.pod)
              && disk.mount.matches('^/(var(/(log|snap|lib(/(kubelet|containerd|containers|docker|etcd|rancher))?))?|run|sysroot)?$')
        summary: "{disk.mount} on {disk.node ?? the node} has nearly no {disk.used_percent.orValue(0) >= 95 ? 'space' : 'inodes'} left."
      - confidence: likely
        risk_without_harm: true
        match:
          cleanup: {fact: kubelet.image_gc_failed, where: cleanup.pasted}
        unless_seen:
          unrelated: {fact: symptom, where: "!(unrelated.id in ['pod.evicted', 'pod.pending', 'node.not-ready'])"}
        summary: The image filesystem of {cleanup.node ?? a node} is over its threshold, and removing images does not free enough.
      - confidence: possible
        weight: 6
        risk_without_harm: true
        match:
          cleanup: kubelet.image_gc_failed
        summary: The kubelet on {cleanup.node ?? a node} finds its image filesystem over the threshold, and cannot free enough.
      - confidence: likely
        match:
          full:
            fact: host.filesystem
            where: >-
              full.pasted && full.used_percent == 100 && !has(full.pod) && !full.device.matches('composefs|loop|^/dev/root')
              && full.mount.matches('^/(var(/lib(/(kubelet|containerd|containers|docker|etcd|rancher))?)?)?$')
          failing: {fact: failure, where: failing.pasted}
        summary: "{full.mount} on {full.node ?? the node} is full."
    clues:
      - weight: -5
        match:
          other: symptom
        unless_seen:
          typical: {fact: symptom, where: "typical.id in ['pod.evicted']"}
        summary: No pod was evicted, which a filling disk causes first.
    next:
      - {command: df -h; df -i, node: node, why: It shows which filesystem is short of space or of inodes.}
      - {command: du -xh --max-depth=3 /var | sort -h | tail -20, node: node, why: It shows what fills it.}
    fix:
      - Grow the disk of {node ?? the node}, or move large files off it. The taint goes about five minutes after there is room.
      - Give pods that write much an `ephemeral-storage` limit or a volume.
      - do: If old logs fill it, run `journalctl --vacuum-size=500M`.
        not_for: [talos]
        loses: the older part of the journal, with any evidence in it
        backup: journalctl -o export | gzip > <file on another disk>
      - do: If images fill it and all can be pulled again, run `%{CRICTL} rmi --prune`.
        loses: every image that no container uses, and one that was loaded by hand, as at an airgapped site, cannot be pulled back
        backup: "%{CTR} images export <file on another disk> <images to keep>"
    links: [https://kubernetes.io/docs/concepts/scheduling-eviction/node-pressure-eviction/]
