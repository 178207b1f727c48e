format: 1
signals:
  - id: kubelet.pull_throttled
    patterns: ['pull QPS exceeded']
    source: [binary kubelet 1.34.3]
  - id: runtime.pull_cut_short
    patterns:
      - '(?:[Ff]ailed to pull (?:and unpack )?image|PullImage from image service failed).{0,500}context (?:canceled|deadline exceeded)'
      - 'cancel pulling image \S+ because of no progress in'
    source: [binary kubelet 1.34.3, containerd/containerd internal/cri/server/images/image_pull.go]
rules:
  - id: image.pull-too-slow
    kind: cause
    title: Pulls are cancelled or held back before they finish
    about: >-
      The registry answers, and a large image or a slow link outlasts a limit: the kubelet's request time-out
      under cri-dockerd, or the runtime's for a pull without progress. The kubelet also refuses pulls beyond
      its own rate when many pods start at once. A pull that is cancelled because its pod was deleted is harmless.
    frequency: rare
    explains_in_subject: [pod.image-pull-failing, pod.not-starting]
    proofs:
      - confidence: likely
        match:
          held: {fact: kubelet.pull_throttled, where: held.pasted || held.count > 2}
        unless_seen:
          # Pulls that fail at once use up the rate too.
          answer: {fact: failure, where: "answer.message.matches('[Ff]ailed to pull') && !answer.message.contains('QPS')"}
        summary: The kubelet on {held.node ?? a node} refuses pulls beyond its own rate.
        fix: ['Raise `registryPullQPS` and `registryBurst` in %{KUBELET_CONFIG}, and restart the kubelet.']
      - confidence: likely
        match:
          cut: {fact: runtime.pull_cut_short, printed_by: [kube, containerd, crio, docker, ctr, crictl, podman, runc], where: "(!cut.text.matches('https?://|resolve reference|dial ') || cut.text.matches('/blobs/[^ ]+ context canceled')) && (cut.pasted || has(cut.pod) && cut.count > 1)"}
        unless_seen:
          silent: {fact: registry.no_answer, join: {node: cut.node}}
        summary: A pull on {cut.node ?? a node} is cancelled before it ends.
      - confidence: possible
        match:
          cut: {fact: runtime.pull_cut_short, where: "cut.pasted && !cut.text.matches('resolve reference|dial ')"}
        summary: A pull runs out of time.
    next:
      - {command: 'kubectl get events -A --field-selector reason=Pulled', why: It shows how long the pulls that finished took.}
    fix:
      - Pull the image ahead of time, make it smaller, or serve it from a mirror near the nodes.
      - Raise `runtimeRequestTimeout` in %{KUBELET_CONFIG} for cri-dockerd, or containerd's `image_pull_progress_timeout`.
    links: ['https://kubernetes.io/docs/concepts/containers/images/']
