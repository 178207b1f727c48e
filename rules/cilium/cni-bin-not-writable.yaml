format: 1
signals:
  - id: cilium.bin_copy_denied
    patterns:
      - '(?<file>/hostbin/cilium-[a-z]+|/host/opt/cni/bin/(?:\.?cilium-cni[\w.]*|\.loopback\.new))\W{0,3}: (?<reason>[Pp]ermission denied|[Rr]ead-only file system|Operation not permitted)'
    unchecked: true
rules:
  - id: cilium.cni-bin-not-writable
    kind: cause
    title: Cilium's init containers may not write to the node's CNI folder
    about: >-
      They copy helpers into /opt/cni/bin as root, but without the capability that overrides file permissions.
      So the folder must belong to root. Kubespray gives it to the user `kube`, and unpacking an archive there can
      change its owner too. With an SELinux denial at the same time, the label is at fault.
    frequency: rare
    uses: [cilium]
    afflicts: [cilium]
    explains_on_node: [cni.agent-down, cilium.agent-not-serving, cni.not-ready]
    explains_in_subject: [pod.crash-loop, pod.failing, pod.not-starting]
    instead_of: [workload.volume-permission]
    proofs:
      - confidence: likely
        match:
          copy: {fact: cilium.bin_copy_denied, printed_by: [cilium, mount-cgroup, apply-sysctl, install-cni, kubelet, containerd, crio, docker, multus]}
        unless_seen:
          label: {fact: selinux.denied, join: {node: copy.node}, where: label.program == 'cp'}
        summary: 'Cilium cannot write {copy.file} into the CNI folder of {copy.node ?? a node}: "{copy.reason}".'
      - confidence: likely
        match:
          copy: {fact: failure, where: "copy.class == 'permission' && copy.message.contains('/opt/cni/bin') && copy.pod.startsWith('cilium-')"}
        unless_seen:
          label: {fact: selinux.denied, join: {node: copy.node}, where: label.program == 'cp'}
        summary: "{copy.pod} may not write into the CNI folder of {copy.node ?? its node}."
    clues:
      - weight: 10
        match:
          agent: {fact: k8s.pod.cilium_agent, where: "agent.status in ['Init:CrashLoopBackOff', 'Init:Error']"}
        summary: An init container of {agent.name} fails.
      - weight: -5
        match:
          agent: {fact: k8s.pod.cilium_agent, where: "!agent.status.startsWith('Init')"}
        summary: The init containers of {agent.name} have run.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: ls -ld /opt/cni/bin, node: node, why: Root must own it and be able to write to it.}
    fix:
      - Run `chown root:root /opt/cni/bin` on each node. With Kubespray, also set `kube_owner` to `root`.
      - If the folder is read-only, set the Helm value `cni.binPath` to the one that the runtime uses.
    links: ['https://docs.cilium.io/en/stable/operations/system_requirements/']
