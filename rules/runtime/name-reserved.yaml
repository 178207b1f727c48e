format: 1
signals:
  - id: runtime.name_held
    patterns:
      - 'failed to reserve (?<what>container|sandbox) name'
      - 'error reserving (?<what>ctr|pod) name \S+ for id'
      - '[Kk]ubelet may be retrying requests that are timing out in CRI-O'
      - 'Conflict\. The (?<what>container) name "/k8s_\S+ is already in use by container'
    source: [containerd/containerd internal/cri/server/container_create.go, containerd/containerd internal/cri/server/sandbox_run.go, cri-o/cri-o internal/lib/container_server.go, cri-o/cri-o server/utils.go, moby/moby daemon/errors.go]
rules:
  - id: runtime.name-reserved
    kind: cause
    title: An earlier call to create the container has timed out, and still holds its name
    about: >-
      The kubelet gives up on a slow call and tries again, while the runtime still works on the first. The
      retry finds the name taken. A saturated disk usually lies behind it, or a volume with many files to
      relabel. The same words while containerd starts mean damaged records.
    frequency: rare
    explains_in_subject: [pod.sandbox-failing, pod.not-starting]
    proofs:
      - confidence: likely
        match:
          held: {fact: runtime.name_held, printed_by: [kube, containerd, crio, docker, ctr, crictl, podman, runc], where: "!held.text.matches('recover state|run CRI service') && (held.pasted || held.count > 2)"}
        summary: The runtime on {held.node ?? the node} still holds the name from an earlier call that has not ended.
    next:
      - {command: cat /proc/pressure/io, node: node, why: A high share of stalled time shows a saturated disk.}
      - {command: '%{CONTAINERD_LOG}', node: node, why: It shows what the first call waits for.}
    fix:
      - Take load off the runtime's disk, or give it a faster one. Then restart the runtime, which frees the name.
    links: ['https://github.com/containerd/containerd/blob/main/internal/cri/server/container_create.go']
