format: 1
rules:
  - id: image.format-unsupported
    kind: cause
    title: The runtime does not read the image's format
    about: >-
      containerd 2 and recent Docker refuse images with a schema 1 manifest, so an old image stops being pulled
      after a node's upgrade. An old runtime knows no zstd layers, and none runs a Helm chart or another
      artifact. The tag exists, and the registry answers.
    frequency: rare
    explains_in_subject: [pod.image-pull-failing, pod.not-starting]
    instead_of: [image.not-found]
    message:
      patterns:
        - 'media type "(?<format>[^"]+)" is no longer supported since containerd'
        - 'Pulling (?<format>Schema 1) images have been deprecated and disabled'
        - '(?<format>schema 1) (?:not supported|support has been removed|has been removed)'
        - 'manifest version 2, (?<format>schema 1) support is disabled by default'
        - 'failed to get stream processor for (?<format>\S+): no processor for media-type'
        - 'unsupported docker v2s2 media type: "(?<format>[^"]+)"'
        - 'unsupported image-specific operation on artifact with type "(?<format>[^"]+)"'
        - 'unsupported (?:diff |manifest )?media ?type:? "?(?<format>\w+/vnd\.[\w.+-]+)'
      source:
        - containerd/containerd client/pull.go
        - containerd/containerd core/images/image.go
        - containerd/containerd core/diff/stream.go
        - moby/moby daemon/internal/distribution/errors.go
        - cri-o/cri-o vendor/go.podman.io/image/v5/manifest/manifest.go
        - containerd/containerd plugins/diff/walking/differ.go
      unchecked: true
      printed_by: [kube, containerd, crio, docker, ctr, crictl, podman, runc]
      summary: The runtime does not read the image's format, {it.format}.
      nodes: []
      fires_on:
        - 'Warning  Failed  8s  kubelet  Failed to pull image "example.org/old:1": rpc error: code = Unimplemented desc = failed to pull and unpack image "example.org/old:1": not implemented: media type "application/vnd.docker.distribution.manifest.v1+prettyjws" is no longer supported since containerd v2.1, please rebuild the image'
      near_misses: ['Warning  Failed  8s  kubelet  Failed to pull image "example.org/old:1": no match for platform in manifest: not found']
    next:
      - {command: 'skopeo inspect --raw docker://<image>', why: It shows the schema's version and the layers' media types.}
    fix:
      - Use a newer tag, or build and push the image again with a current tool.
      - If its layers are too new for the runtime, upgrade that, or push them compressed with gzip.
    links: ['https://github.com/containerd/containerd/blob/main/docs/containerd-2.0.md#docker-schema-1-image-support-is-disabled-by-default']
