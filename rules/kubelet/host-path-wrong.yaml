format: 1
rules:
  - id: kubelet.host-path-wrong
    kind: cause
    title: A hostPath volume is missing on the node, or is of another type
    about: >-
      A hostPath with a type must exist as that type before the pod starts. Charts often assume another
      runtime's socket or another distribution's folders. Where the node is a container or a virtual machine,
      the path is sought in there.
    frequency: occasional
    explains_in_subject: [pod.not-starting]
    message:
      patterns:
        - 'hostPath type check failed: (?<file>/.{0,200}?)(?: is not a (?<wanted>directory|file|socket file|character device|block device)|(?: is(?: not(?: a)?)?)?$)'
        - 'NewMounter initialization failed for volume \S+ : path "(?<file>[^" ]+)" does not exist'
        - '(?:failed to generate spec: failed to mkdir|error while creating mount source path) \W{1,3}(?<file>/[^"''\\ ]+)\W{1,4} mkdir \S+ read-only file system'
      source: [binary kubelet 1.34.3, containerd/containerd internal/cri/opts/spec_linux_opts.go, moby/moby daemon/volume/mounts/mounts.go]
      printed_by: [kubelet]
      summary: "{it.file} on {it.node ?? the node} is missing, or is no {it.wanted ?? folder that can be made}."
      fires_on:
        - 'Warning  FailedMount  8s (x7 over 40s)  kubelet  MountVolume.SetUp failed for volume "sock" : hostPath type check failed: /var/run/docker.sock is not a socket file'
      near_misses:
        - 'Warning  FailedMount  8s (x7 over 40s)  kubelet  MountVolume.SetUp failed for volume "conf" : configmap "web" not found'
    next:
      - {command: 'ls -ld {it.file}', node: node, why: It shows what is there.}
    fix:
      - Correct the volume's `path` or `type`, or create the path on the node. `DirectoryOrCreate` makes a missing folder.
      - If only some nodes have it, keep the pod on them with a `nodeSelector`.
    links: ['https://kubernetes.io/docs/concepts/storage/volumes/#hostpath']
