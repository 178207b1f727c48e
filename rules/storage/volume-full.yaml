format: 1
signals:
  - id: program.no_space
    source: ['binary libc.so.6 2.36']
    patterns: ['[Nn]o space left on device']
views:
  - id: program.no_space.for_data
    about: A lack of space that is not one of inotify watches, cgroups, shared memory or images.
    fact: program.no_space
    where: "!it.text.matches('(?i)inotify|watch|cgroup|keyring|shared memory|/dev/shm|semget|layer|bpf|sandbox|/var/lib/(containerd|docker|containers|etcd)')"
rules:
  - id: storage.volume-full
    kind: cause
    title: A pod's own volume is full
    about: >-
      A claim has a filesystem of its own, which fills while the node has room and no disk pressure.
      Databases then refuse to start. It may be out of inodes rather than bytes. Volumes of local-path
      and hostPath share the node's disk instead.
    frequency: rare
    explains_in_subject: [pod.crash-loop, pod.not-ready, pod.probe-failing, storage.volume-not-mounting]
    proofs:
      - confidence: likely
        match:
          write: {fact: program.no_space.for_data, where: has(write.pod) || write.pasted}
          mount:
            fact: k8s.mount
            join: {pod: write.pod, namespace: write.namespace}
            where: >-
              mount.volume_type == 'persistentVolumeClaim'
              && (write.text.contains(mount.mount_path) || !write.text.matches(r'''[ "'=]/\w+/''') && write.container.orValue(mount.container) == mount.container)
        optional:
          owner: {fact: k8s.pod, join: {pod: write.pod, namespace: write.namespace}, where: owner.pod == write.pod}
        unless_seen:
          pressure: &pressure {fact: k8s.node_condition.disk_pressure, join: {node: write.node}}
        summary: "{mount.object} has no room left on the claim {mount.source}, at {mount.mount_path}."
        nodes: []
        subjects: ['{owner.workload}', 'pod/{write.namespace}/{write.pod}', 'persistentvolumeclaim/{mount.namespace}/{mount.source}']
      - confidence: likely
        match:
          write: {fact: program.no_space.for_data, where: "write.text.matches('/globalmount/|/volumes/kubernetes.io~(csi|nfs)/[^/]+/mount/')"}
        summary: A write to a mounted volume fails for lack of space.
        nodes: []
      - confidence: likely
        match:
          disk:
            fact: host.filesystem
            where: >-
              (disk.used_percent >= 99 || disk.inodes_used_percent >= 99)
              && (has(disk.pod) && !disk.mount.matches('^/($|etc|dev|proc|sys|run|host|var/run)') && !disk.device.matches('^(overlay|tmpfs|shm)')
              || disk.device.matches('^/dev/(longhorn/|rbd)') || disk.mount.contains('/globalmount'))
        unless_seen:
          root: {fact: host.filesystem, join: {path: disk.path}, where: root.mount == '/' && root.used_percent >= 99}
        risk_without_harm: true
        summary: &full The volume at {disk.mount} is full.
        nodes: []
        subjects: ['pod/{disk.namespace}/{disk.pod}']
      - confidence: likely
        match:
          write: {fact: program.no_space.for_data, where: write.pasted}
          disk:
            fact: host.filesystem
            where: "(disk.used_percent >= 99 || disk.inodes_used_percent >= 99) && disk.mount != '/' && !disk.mount.startsWith('/etc')"
          root: {fact: host.filesystem, join: {path: disk.path}, where: root.mount == '/' && root.used_percent < 95 && (has(root.pod) || root.device == 'overlay')}
        summary: *full
        nodes: []
        subjects: ['pod/{disk.namespace}/{disk.pod}']
      - confidence: likely
        match:
          write: {fact: program.no_space.for_data, where: "write.pasted && !write.component.orValue('').matches('^(kubelet|containerd|docker|crio)')"}
          disk:
            fact: host.filesystem
            where: >-
              disk.pasted && (disk.used_percent >= 99 || disk.inodes_used_percent >= 99) && disk.device.matches('^/dev/|:/')
              && !disk.mount.matches('^/($|(etc|boot|home|tmp|usr|opt|var|var/log|var/lib)$|etc/|snap|host|var/lib/(docker|container|kubelet|etcd|rancher))')
              && (has(disk.pod) || !has(disk.node) && write.text.contains(disk.mount + '/'))
        unless_seen:
          root: {fact: host.filesystem, join: {path: disk.path}, where: root.mount == '/' && root.used_percent >= 99}
          pressure: *pressure
        summary: *full
        nodes: []
        subjects: ['pod/{disk.namespace}/{disk.pod}']
      - confidence: possible
        weight: 8
        match:
          write:
            fact: program.no_space.for_data
            where: >-
              write.pasted && !write.component.orValue('').matches('kubelet|containerd|docker|crio|etcd')
              && write.text.matches(r'''[ "'=]/(data|bitnami|mnt|prometheus|var/lib/(postgres|mysql|redis|rabbit|mongo|kafka|clickhouse)|var/jenkins|usr/share/elastic)|/data/|pg_wal|postmaster\.pid|could not (write|extend)''')
        unless_seen:
          pressure: *pressure
        summary: A program runs out of space where a volume is usually mounted.
        nodes: []
    next:
      - {command: "kubectl -n {namespace} exec {pod} -- sh -c 'df -h; df -i'", why: It shows which of the pod's filesystems is full.}
      - {command: kubectl get storageclasses, why: It shows whether the class allows expansion.}
    fix:
      - Raise `spec.resources.requests.storage` of {mount.source ?? the claim}. If its class does not allow that, copy the data to a larger claim.
      - Lower the program's retention, so that it does not fill again.
    links: ['https://kubernetes.io/docs/concepts/storage/persistent-volumes/']
