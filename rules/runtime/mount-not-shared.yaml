format: 1
rules:
  - id: runtime.mount-not-shared
    kind: cause
    title: A pod wants mount propagation from a mount that is private
    about: >-
      CSI drivers, network add-ons and node-exporter ask that mounts pass between them and the host. That needs
      a shared mount on the host. systemd makes all mounts shared; OpenRC, WSL and containers do not.
    frequency: rare
    afflicts: [csi, cilium, calico, multus, longhorn, exporter]
    explains_in_subject: [pod.not-starting, pod.crash-loop, cni.agent-down]
    explains_on_node: [cni.not-ready]
    message:
      patterns:
        - 'is mounted on "?(?<mount>[^" ]+)"? but it is not a shared (?:or slave )?mount'
        - 'on "(?<mount>/[^" ]*)" but it is not a shared'
      source: [containerd/containerd internal/cri/opts/spec_linux_opts.go, cri-o/cri-o server/container_create.go, moby/moby daemon/oci_linux.go]
      printed_by: [kube, containerd, crio, docker, ctr, crictl, podman, runc]
      summary: The mount {it.mount} on {it.node ?? the node} is private, and a container asks for propagation from it.
      fires_on:
        - 'Warning  Failed  8s (x7 over 80s)  kubelet  Error: failed to generate container "8be1f0" spec: failed to generate spec: path "/var/lib/kubelet" is mounted on "/var" but it is not a shared mount'
        - 'Error response from daemon: path / is mounted on / but it is not a shared or slave mount'
      near_misses: ['mount: /mnt/data: /dev/sdb1 is mounted on /srv.']
    next:
      - {command: 'findmnt -o TARGET,PROPAGATION {it.mount}', node: node, why: It must say shared.}
    fix:
      - Run `mount --make-rshared {it.mount}` on the node, and have that run at boot before the runtime starts.
    links: ['https://kubernetes.io/docs/concepts/storage/volumes/']
