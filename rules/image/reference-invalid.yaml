format: 1
rules:
  - id: image.reference-invalid
    kind: cause
    title: The image's name is not one that can be pulled
    about: >-
      The kubelet parses an image's name before any registry is asked. Capitals, blanks and variables that
      nothing expanded, such as `${TAG}` in a manifest, make it invalid. CRI-O also refuses a name without a
      registry where several could be meant.
    frequency: common
    explains_in_subject: [pod.image-pull-failing]
    message:
      patterns:
        - 'Failed to apply default image tag "(?<image>[^"]*)"'
        - 'short name mode is enforcing, but image name (?<image>\S+) returns ambiguous list'
        - 'couldn.t parse image (?:name|reference) "(?<image>[^"]*)": '
        - 'short-name "(?<image>[^"]+)" did not resolve to an alias'
      unchecked: true
      source: [binary kubelet 1.34.3, cri-o/cri-o internal/storage/image.go]
      printed_by: [kube, crio, k3s, rke2]
      summary: "{it.image} is no full and valid name of an image."
      nodes: []
      fires_on:
        - 'couldn''t parse image reference "example.org/Web": invalid reference format: repository name must be lowercase'
        - 'Failed to pull image "redis:7": short-name "redis:7" did not resolve to an alias and no unqualified-search registries are defined'
        - 'Failed to apply default image tag "example.org/${TEAM}/web": couldn''t parse image name: invalid reference format'
        - 'Failed to inspect image "": short name mode is enforcing, but image name redis:7 returns ambiguous list'
      near_misses: ['Failed to pull image "example.org/shop/web:2": context canceled']
    proofs:
      - confidence: likely
        match:
          pod: {fact: k8s.pod, where: "pod.status.endsWith('InvalidImageName')"}
        summary: The kubelet cannot parse the name of an image of {pod.name}.
        nodes: []
        subjects: ['{pod.workload}', 'pod/{pod.namespace}/{pod.name}']
      - confidence: likely
        match:
          waiting: {fact: k8s.container, where: waiting.reason == 'InvalidImageName'}
        summary: The kubelet cannot parse the name of {waiting.image ?? an image}.
        nodes: []
        subjects: ['{waiting.workload}', 'pod/{waiting.namespace}/{waiting.pod}']
      - confidence: likely
        match:
          told: {fact: failure, where: "told.pasted && told.message.matches('Error: InvalidImageName|with InvalidImageName|(pull|inspect) image.*invalid reference format')"}
        summary: The kubelet cannot parse the name of an image.
        nodes: []
    ruled_out:
      - match:
          pull: {fact: kubelet.pull_failed, where: "pull.text.contains('://')"}
        unless_seen:
          other: {fact: symptom.pod.image-pull-failing, where: other.pod != pull.pod}
        summary: A registry was asked, so the name was understood.
    next:
      - command: kubectl get pods -A -o custom-columns=NAMESPACE:.metadata.namespace,NAME:.metadata.name,IMAGES:.spec.containers[*].image
        why: It shows each name as the cluster holds it.
    fix:
      - Write the name in the workload as `REGISTRY/REPOSITORY:TAG`, in lower case, and expand variables before the manifest is applied.
    links: [https://kubernetes.io/docs/concepts/containers/images/]
