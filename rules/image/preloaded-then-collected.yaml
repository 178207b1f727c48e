format: 1
signals:
  - id: kubelet.image_collected
    patterns: ['Removing image (?:"[^"]+" )?to free (?:\d+ )?bytes']
    source: [binary kubelet 1.34.3]
rules:
  - id: image.preloaded-then-collected
    kind: cause
    title: Garbage collection has removed images that the node cannot fetch again
    about: >-
      Once the image disk passes 85%, the kubelet removes images that no container uses. Those that were
      imported by hand on a node without a registry do not come back, and a pod that ran before fails at its
      next start.
    frequency: rare
    explains_on_node: [image.registry-unreachable, image.never-pulled, pod.image-pull-failing]
    proofs:
      - confidence: likely
        match:
          pull: {fact: registry.no_answer, where: "pull.reason.matches('no such host|unreachable|misbehaving|resolution|Try again') || pull.pasted"}
          removal: {fact: kubelet.image_collected, past: true, join: {node: pull.node}, where: removal.pasted || removal.age < 86400}
        summary: The kubelet on {removal.node ?? the node} has removed images to free space, and cannot reach a registry to fetch them.
      - confidence: likely
        match:
          absent: kubelet.image_absent
          removal: {fact: kubelet.image_collected, past: true, join: {node: absent.node}, where: removal.pasted || removal.age < 86400}
        summary: The kubelet on {removal.node ?? the node} has removed images to free space, and may not pull {absent.image}.
      - confidence: possible
        match:
          pull: registry.no_answer
          full: {fact: kubelet.image_gc_failed, past: true, join: {node: pull.node}, where: full.pasted}
        summary: The kubelet collects images on a full disk, and cannot reach a registry.
      - confidence: possible
        weight: 8
        match:
          failing: symptom.pod.image-pull-failing
          removal: {fact: kubelet.image_collected, past: true, join: {node: failing.node}, where: removal.pasted}
        summary: A pull fails, and the kubelet on {removal.node ?? the node} has removed images to free space.
    next:
      - {command: '%{CRICTL} images; df -h', node: node, why: 'They show which images are left, and how full the disk is.'}
    fix:
      - Free space on the image disk first, and then import the images again.
      - Pin them with `%{CTR} images label <image> io.cri-containerd.pinned=pinned`, or serve them from a registry at the site.
    links: ['https://kubernetes.io/docs/concepts/scheduling-eviction/node-pressure-eviction/']
