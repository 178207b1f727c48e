format: 1
rules:
  - id: runtime.handler-missing
    kind: cause
    title: A RuntimeClass names a handler that the node lacks
    about: >-
      A RuntimeClass only names a handler. Each node's runtime must declare it, and have its program. Pods
      without the class start as usual. Distributions that generate containerd's configuration undo edits to it.
    frequency: rare
    explains_in_subject: [pod.sandbox-failing, pod.not-starting]
    message:
      patterns:
        - 'no runtime for \W{0,3}(?<handler>[\w.-]+)\W{0,3} is configured'
        - 'runtime "(?<handler>[^"]+)" binary not installed'
        - 'failed to find runtime handler (?<handler>\S+) from runtime list'
        - 'unknown or invalid runtime name: (?<handler>[\w.-]+)'
        - 'RuntimeHandler "(?<handler>[^"]+)" not supported'
        - 'OCI runtime create failed: .{0,400}(?:exec: "|fork/exec \S*/)(?<handler>nvidia-container-runtime[\w.-]*|runsc|crun|runc|kata-runtime)"?: (?:executable file not found|no such file)'
        - 'invalid custom binary path: stat \S*/(?<handler>[\w.-]+): no such file'
      source: [containerd/containerd internal/cri/config/config.go, containerd/containerd core/runtime/v2/shim_manager.go, cri-o/cri-o internal/oci/oci.go, moby/moby daemon/runtime_unix.go, binary kubelet 1.23.6]
      unchecked: true
      printed_by: [kube, containerd, crio, docker, ctr, crictl, podman, runc]
      summary: The runtime on {it.node ?? the node} has no working handler {it.handler}.
      fires_on:
        - 'Warning  FailedCreatePodSandBox  8s (x7 over 80s)  kubelet  Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox runtime: no runtime for "gvisor" is configured'
        - 'Warning  FailedCreatePodSandBox  8s (x7 over 80s)  kubelet  Failed to create pod sandbox: rpc error: code = Unknown desc = failed to start shim: failed to resolve runtime path: runtime "io.containerd.kata.v2" binary not installed "containerd-shim-kata-v2": file does not exist'
      near_misses: ['Error from server (NotFound): runtimeclasses.node.k8s.io "gvisor" not found']
    next:
      - {command: kubectl get runtimeclasses, why: It shows each class's handler.}
      - {command: '%{CONTAINERD_SETTINGS} | grep runtimes', node: node, why: A table under `runtimes` must have that name.}
    fix:
      - Install the handler's program on the node, declare it under `runtimes` in the runtime's configuration, and restart the runtime.
      - Or keep such pods on the nodes that have it, with `scheduling.nodeSelector` in the RuntimeClass.
    links: ['https://kubernetes.io/docs/concepts/containers/runtime-class/']
