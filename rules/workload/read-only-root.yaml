format: 1
signals:
  - id: program.read_only_write
    source: ['binary libc.so.6 2.36', 'binary kubelet 1.34.3']
    patterns:
      - '[Rr]ead-only file system(?:: |, \w+ )[''"](?<file>/[^''" ]*)'
      - '(?:^|[\s''"=:]|‘)(?<file>/[\w./@+-]*)[^/]{0,60}[Rr]ead-only file system'
      - '[Rr]ead-only file system(?:: |, \w+ )[''"](?<file>[\w.][^''" ]*)'
      - '\b(?:open|mkdir|touch:|create) (?<file>[\w.][\w./-]*): [Rr]ead-only file system'
  - id: workload.read_only_root_shown
    patterns: ['readOnlyRootFilesystem"?[:=] ?true']
    source: [binary kubectl 1.34.3]
views:
  - id: program.read_only_write.in_container
    about: A refused write that is not to the kernel's files, and not the kubelet's or the runtime's.
    fact: program.read_only_write
    where: >-
      (has(it.pod) || it.pasted) && !it.file.matches('^/(proc|sys|dev|host|opt/cni|var/lib/(kubelet|containerd|docker|etcd|rancher)|var/log/pods)')
      && !it.component.orValue('').matches('^(kubelet|containerd|dockerd|crio|kernel|systemd)')
      && !it.text.matches('rootfs|OCI runtime|failed to generate|can not modify /etc/nginx|MountVolume')
rules:
  - id: workload.read-only-root
    kind: cause
    title: A program writes where its pod makes the filesystem read-only
    about: >-
      With `readOnlyRootFilesystem`, only mounted volumes take writes, so caches, PID files and /tmp fail.
      ConfigMaps and Secrets are always mounted read-only. If the path is on a claim that is meant to be
      writable, its filesystem has turned read-only after an error instead.
    frequency: rare
    explains_in_subject: [pod.crash-loop, pod.not-ready, pod.probe-failing]
    proofs:
      - confidence: likely
        match:
          write: program.read_only_write.in_container
          locked: {fact: k8s.read_only_container, join: {namespace: write.namespace}, where: "(locked.object == write.pod).orValue(true) && locked.container == write.container.orValue(locked.container)"}
        optional:
          owner: {fact: k8s.pod, join: {pod: write.pod, namespace: write.namespace}, where: owner.pod == write.pod}
        where: &failing "has(owner.ready) ? !owner.ready : write.pasted"
        unless_seen: &no_volume
          volume: {fact: k8s.mount, join: {pod: write.pod, namespace: write.namespace}, where: "(write.file + '/').startsWith(volume.mount_path + '/')"}
        summary: &refused "{write.pod ?? A program} writes to {write.file}, and its root filesystem is read-only."
        nodes: []
        subjects: &subjects ['{owner.workload}', 'pod/{write.namespace}/{write.pod}']
      - confidence: likely
        match:
          write: program.read_only_write.in_container
          locked: {fact: k8s.read_only_template, join: {namespace: write.namespace}, where: "write.pod.orValue(locked.object).startsWith(locked.object)"}
        optional:
          owner: {fact: k8s.pod, join: {pod: write.pod, namespace: write.namespace}, where: owner.pod == write.pod}
        where: *failing
        unless_seen: *no_volume
        summary: *refused
        nodes: []
        subjects: *subjects
      - confidence: likely
        match:
          write: program.read_only_write.in_container
          setting: {fact: paste.setting, where: setting.key.endsWith('readOnlyRootFilesystem') && setting.value == 'true'}
        optional:
          owner: {fact: k8s.pod, join: {pod: write.pod, namespace: write.namespace}, where: owner.pod == write.pod}
        where: *failing
        unless_seen: *no_volume
        summary: *refused
        nodes: []
        subjects: *subjects
      - confidence: likely
        match:
          write: program.read_only_write.in_container
          mount:
            fact: k8s.mount
            join: {pod: write.pod, namespace: write.namespace}
            where: "(write.file + '/').startsWith(mount.mount_path + '/') && (mount.read_only || mount.volume_type in ['configMap', 'secret'])"
        optional:
          owner: {fact: k8s.pod, join: {pod: write.pod, namespace: write.namespace}, where: owner.pod == write.pod}
        where: *failing
        summary: "{write.pod ?? A program} writes to {write.file}, and {mount.mount_path} is mounted read-only."
        nodes: []
        subjects: *subjects
      - confidence: likely
        match:
          write: {fact: program.read_only_write.in_container, where: write.pasted}
          shown: {fact: workload.read_only_root_shown, where: shown.pasted}
        optional:
          owner: {fact: k8s.pod, join: {pod: write.pod, namespace: write.namespace}, where: owner.pod == write.pod}
        where: *failing
        unless_seen:
          volume: {fact: k8s.mount, join: {pod: write.pod, namespace: write.namespace}, where: "(write.file + '/').startsWith(volume.mount_path + '/')"}
          # The whole object says which container it is.
          read: k8s.read_only_container
          template: k8s.read_only_template
        summary: *refused
        nodes: []
        subjects: *subjects
      - confidence: possible
        weight: 6
        match:
          write: program.read_only_write.in_container
        optional:
          owner: {fact: k8s.pod, join: {pod: write.pod, namespace: write.namespace}, where: owner.pod == write.pod}
        where: *failing
        unless_seen: *no_volume
        summary: "{write.pod ?? A program} cannot write to {write.file}, which is read-only."
        nodes: []
        subjects: *subjects
    next:
      - {command: "kubectl -n {namespace} get pod {pod} -o jsonpath='{{.spec.containers[*].securityContext}} {{.spec.containers[*].volumeMounts}}'", why: It shows what is read-only.}
    fix:
      - Mount an emptyDir on the folder of {write.file ?? that path}, or tell the program to write elsewhere. Copy a ConfigMap's files there first if it must change them.
    links: ['https://kubernetes.io/docs/tasks/configure-pod-container/security-context/']
