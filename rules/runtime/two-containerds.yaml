format: 1
rules:
  - id: runtime.two-containerds
    kind: cause
    title: Another containerd already uses the paths that the distribution needs
    about: >-
      The k8s snap runs its own containerd at the usual paths, and will not bootstrap or join where Docker or
      another cluster has taken them. A folder that a removed containerd left behind is enough.
    frequency: rare
    uses: [canonical-k8s]
    message:
      patterns: ['required for the containerd(?: socket)? already exists']
      source: [canonical/k8s-snap docs/canonicalk8s/snap/howto/troubleshooting.md]
      printed_by: [k8s]
      summary: The path of containerd's socket on {it.node ?? the node} is taken.
      fires_on: ['The error was: pre-init checks failed for node: The path ''/run/containerd'' required for the containerd socket already exists.']
      near_misses: ['time="2024-03-04T10:15:01Z" level=info msg=serving... address=/run/containerd/containerd.sock']
    proofs:
      - confidence: possible
        weight: 6
        match:
          own: {fact: host.process, where: "own.pasted && own.program == 'containerd' && own.text.contains('/snap/k8s/')"}
          other: {fact: host.process, join: {node: own.node}, where: "other.program == 'containerd' && other.running && !other.text.contains('/snap/k8s/')"}
        summary: Another containerd runs beside that of the k8s snap.
    next:
      - {command: pgrep -a 'containerd|dockerd', node: node, why: It shows whose containerd runs.}
    fix:
      - Set `containerd-base-dir` to another folder in the file that `k8s bootstrap --file <file>` reads.
      - do: Or uninstall the other containerd, if nothing needs it, and move its folder aside.
        loses: the containers and images of that containerd
    links: ['https://github.com/canonical/k8s-snap/blob/main/docs/canonicalk8s/snap/howto/troubleshooting.md#the-path-required-for-the-containerd-socket-already-exists']
