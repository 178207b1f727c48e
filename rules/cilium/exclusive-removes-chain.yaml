format: 1
signals:
  - id: cilium.config_set_aside
    patterns: ['(?<file>[\w.-]*(?:multus|istio|linkerd|kuma)[\w.-]*)\.cilium_bak']
    lasting: true
    source: [cilium/cilium daemon/cmd/cni/config.go]
rules:
  - id: cilium.exclusive-removes-chain
    kind: cause
    title: Cilium sets aside the CNI config of Multus or of a mesh
    about: >-
      By default the agent renames every other file in the CNI folder, and rewrites its own when a mesh's plugin adds
      itself to it. Pods then start without their further interfaces, or without the mesh's redirection. Renaming the
      config of a former main plugin is intended.
    frequency: rare
    uses: [cilium]
    afflicts: [multus, istio, linkerd, ztunnel]
    explains: [pod.sandbox-failing, pod.crash-loop, pod.not-ready, mesh.redirect-not-installed, multus.default-network-not-ready]
    proofs:
      - confidence: likely
        match:
          renamed: {fact: cilium.config_set_aside, where: renamed.pasted}
        unless_seen: &shared
          shared: {fact: config.setting, where: "shared.key in ['cni-exclusive', 'cni.exclusive'] && shared.value == 'false'"}
          back: {fact: host.file, where: "back.name.matches('multus.*\\\\.conf(list)?$')"}
        summary: Cilium has renamed {renamed.file}, so the runtime does not use it.
      - confidence: likely
        match:
          file: {fact: host.file, where: "file.name.matches('(multus|istio|linkerd|kuma).*\\\\.cilium_bak$')"}
        unless_seen: *shared
        summary: Cilium has renamed a config to {file.name}, so the runtime does not use it.
      - confidence: possible
        weight: 7
        risk_without_harm: true
        match:
          exclusive: {fact: config.setting, where: "exclusive.key in ['cni-exclusive', 'cni.exclusive'] && exclusive.value == 'true'"}
          other: {fact: k8s.pod, where: "other.name.matches('multus|^(istio|linkerd|kuma)-cni')"}
        summary: "{exclusive.key} is on, and {other.name} needs its own entry in the CNI folder."
        nodes: []
      - confidence: possible
        weight: 8
        match:
          other: {fact: cluster.uses, where: "other.name in ['multus', 'istio', 'linkerd']"}
          report: paste.report
        optional:
          set: {fact: config.setting, where: "set.pasted && set.key in ['cni-exclusive', 'cni.exclusive'] && set.value == 'true'"}
          picked: {fact: paste.setting, where: "picked.key in ['cni-exclusive', 'cni.exclusive'] && picked.value == 'true'"}
        where: has(set.key) || has(picked.key)
        summary: Cilium is set to keep the CNI folder to itself, and {other.name} may need its own entry there.
        nodes: []
    ruled_out:
      - match:
          shared: {fact: config.setting, where: "shared.key in ['cni-exclusive', 'cni.exclusive'] && shared.value == 'false'"}
        summary: Cilium leaves other CNI configs alone.
      - match: {failure: symptom}
        unless_seen:
          cilium: cluster.uses.cilium
        summary: Nothing shows Cilium.
    next:
      - {command: ls -l /etc/cni/net.d, node: node, why: Files that end in .cilium_bak were set aside.}
    fix:
      - Set the Helm value `cni.exclusive=false`. Restart the agents, then the other plugin's pods, then the pods that need it.
    links: ['https://docs.cilium.io/en/stable/helm-reference/']
