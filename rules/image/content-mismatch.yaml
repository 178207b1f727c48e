format: 1
rules:
  - id: image.content-mismatch
    kind: cause
    title: A proxy or mirror returns other bytes than the image's digest promises
    about: >-
      The runtime checks each manifest and layer against its digest and size. A cache with a damaged copy, or a
      proxy that answers with its own web page, fails that check although TLS and the login succeed. If only one
      node fails, suspect its disk or memory.
    frequency: rare
    explains_in_subject: [pod.image-pull-failing, pod.not-starting]
    instead_of: [image.not-found]
    message:
      patterns:
        - '(?<reason>unexpected commit digest) sha256:'
        - '(?<reason>failed size validation): \d+ != \d+'
        - '(?<reason>unexpected media type text/html)'
        - '(?<reason>wrong diff id) (?:"[^"]+" )?calculated on extraction'
        - '(?<reason>filesystem layer verification failed) for digest'
        - '(?<reason>Digest did not match), expected sha256:'
        - '(?<reason>unexpected commit size) \d+, expected'
      source: [containerd/containerd plugins/content/local/writer.go, containerd/containerd core/metadata/content.go, containerd/containerd core/images/image.go, containerd/containerd core/unpack/unpacker.go, moby/moby daemon/internal/distribution/pull_v2.go, cri-o/cri-o vendor/go.podman.io/image/v5/copy/digesting_reader.go]
      printed_by: [kube, containerd, crio, docker, ctr, crictl, podman, runc]
      summary: What {it.node ?? the node} receives for an image is not what its digest promises ({it.reason}).
      nodes: []
      fires_on:
        - 'Warning  Failed  8s  kubelet  Failed to pull image "example.org/web:2": rpc error: code = NotFound desc = failed to pull and unpack image "example.org/web:2": failed to unpack image on snapshotter overlayfs: unexpected media type text/html for sha256:4f1c: not found'
        - 'Warning  Failed  8s  kubelet  Failed to pull image "example.org/web:2": failed commit on ref "layer-sha256:4f1c": unexpected commit digest sha256:9ab2, expected sha256:4f1c: failed precondition'
      near_misses: ['Warning  Failed  8s  kubelet  Failed to pull image "example.org/web:2": example.org/web:2: not found']
    next:
      - {command: 'curl -sSi https://<registry>/v2/', node: node, why: 'A registry answers with JSON, and a proxy''s page with HTML.'}
    fix:
      - Purge the image from the mirror's cache, or let the registry bypass the proxy. If the registry's own copy is damaged, push it again.
    links: ['https://github.com/containerd/containerd/blob/main/docs/content-flow.md']
