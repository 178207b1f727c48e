format: 1
signals:
  - id: runc.mount_shape_wrong
    source:
      - opencontainers/runc libcontainer/rootfs_linux.go
      - containers/crun src/libcrun/linux.c
    # The wording of runc before 1.0 is known from reports only.
    unchecked: true
    patterns:
      - 'error mounting "[^" ]+" to rootfs at "(?<target>[^" ]+)".{0,600}not a directory'
      - 'mounting \S+ to rootfs \S+ at .{1,500}not a directory'
      - 'mount `?/[^` ]+`? to `?(?<target>[^` ]+)`?: (?:Not|Is) a directory'
      - '\(via /proc/self/fd/\d+\), flags: \S+ not a directory'
      - 'Are you trying to mount a directory onto a file'
rules:
  - id: workload.mount-shape-wrong
    kind: cause
    title: A folder is mounted on a file, or a file on a folder
    about: >-
      A volume is a folder, so mounting it where the image has a file fails unless `subPath` picks one file.
      A `subPath` that names no key of the ConfigMap or Secret makes the kubelet create an empty folder, and
      so does a hostPath that is missing. The objects themselves exist.
    frequency: rare
    explains_in_subject: [pod.crash-loop, pod.not-starting, pod.not-ready]
    proofs:
      - confidence: likely
        match:
          failure: runc.mount_shape_wrong
        optional:
          owner: {fact: k8s.pod, join: {pod: failure.pod, namespace: failure.namespace}, where: owner.pod == failure.pod}
        summary: What {failure.pod ?? a pod} mounts at {failure.target ?? one path} is a folder where the image has a file, or the reverse.
        nodes: []
        subjects: ['{owner.workload}', 'pod/{failure.namespace}/{failure.pod}']
    next:
      - {command: "kubectl -n {namespace} get pod {pod} -o jsonpath='{{.spec.containers[*].volumeMounts}} {{.spec.volumes}}'", why: Compare each subPath with the keys of its ConfigMap or Secret.}
    fix:
      - To mount one file, give its whole path as `mountPath` and the exact key as `subPath`. For a hostPath, create the file on the node first.
    links: ['https://kubernetes.io/docs/concepts/storage/volumes/']
