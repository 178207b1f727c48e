format: 1
rules:
  - id: runtime.snapshot-or-blob-missing
    kind: cause
    title: The node's image store has lost a layer
    about: >-
      The runtime's records list a layer whose files are gone, after a crash, a full disk or a clean-up by hand.
      It takes the image to be present, so pulling again changes nothing. Other nodes run the same image, and the
      daemon itself starts. "Not found" here is about the node, not the registry.
    frequency: rare
    explains_in_subject: [pod.not-starting, pod.sandbox-failing, pod.image-pull-failing]
    instead_of: [image.not-found]
    message:
      patterns:
        - '(?<loss>failed to get reader from content store): .{0,260}not found'
        - 'blob sha256:\w+ expected at \S+ (?<loss>blob not found)'
        - '(?:create containerd container|error unpacking image|get image from containerd|[Ff]ailed to inspect image|pull and unpack image|get sandbox image|CreateContainer within|CreateContainerError).{0,300}: (?<loss>blob not found)'
        - '(?<loss>parent snapshot) \S+ does not exist'
        - '(?<loss>missing parent) "[^"]+" bucket'
        - '(?:create containerd container|error unpacking image|get image from containerd|get image config|CreateContainer within).{0,200}(?<loss>content digest) sha256:\w+: not found'
        - 'failed to (?<loss>stat parent): stat \S+/snapshots/\d+/fs: no such file'
        - '(?:CreateContainerError|pod sandbox|[Ff]ailed to pull image|creating container|Error:|starting daemon).{0,400}(?<loss>layer not known|layer does not exist)'
        - '(?<loss>readlink) /var/lib/(?:docker/overlay2|containers/storage/overlay)\S*: (?:invalid argument|no such file)'
        - '(?:create containerd (?:container|task)|error unpacking image|pull and unpack image).{0,400}/(?<loss>snapshots)(?:/\d+/fs)?: no such file'
      source: [containerd/containerd core/diff/apply/apply.go, containerd/containerd core/metadata/snapshot.go, containerd/containerd core/snapshots/storage/bolt.go, containerd/containerd plugins/content/local/store.go, moby/moby daemon/internal/layer/layer.go, kubernetes/node-problem-detector config/docker-monitor.json]
      unchecked: true
      printed_by: [kube, containerd, crio, docker, ctr, crictl, podman, runc]
      where: it.pasted || has(it.pod) || it.count > 5
      summary: The runtime on {it.node ?? the node} lacks a layer that its records list ({it.loss}).
      fires_on:
        - 'Warning  Failed  8s  kubelet  Error: failed to get image from containerd "sha256:4f1c": blob not found: not found'
        - 'Warning  Failed  8s (x7 over 80s)  kubelet  Error: failed to create containerd container: error unpacking image: failed to extract layer sha256:4f1c: failed to get reader from content store: content digest sha256:9ab2: not found'
        - 'Warning  FailedCreatePodSandBox  8s (x7 over 80s)  kubelet  Failed to create pod sandbox: rpc error: code = NotFound desc = failed to create containerd container: parent snapshot sha256:4f1c does not exist: not found'
      near_misses:
        - 'Warning  Failed  8s  kubelet  Failed to pull image "example.org/web:2": rpc error: code = NotFound desc = failed to resolve reference "example.org/web:2": example.org/web:2: not found'
    next:
      - {command: '%{CTR} images check', node: node, why: It shows which images are incomplete.}
    fix:
      - Free the disk if it is full, and restart the runtime. See that the image can be pulled or imported again.
      - do: If it still fails, remove the image from the node with `%{CRICTL} rmi <image>`, and let it be pulled or imported again. If a blob is missing, export it on a healthy node instead.
        loses: the node's copy of the image, which an airgapped site must import again
        backup: "%{CTR} images export <file on another disk> <image>"
      - do: If many images are affected, drain the node, stop the runtime, move its data folder aside, and start it.
        loses: every image and container on the node
    links: ['https://github.com/containerd/containerd/blob/main/docs/content-flow.md']
