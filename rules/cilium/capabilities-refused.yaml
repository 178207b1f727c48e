format: 1
signals:
  - id: runc.capabilities_refused
    patterns: ['unable to apply caps: (?:can.t apply capabilities: )?operation not permitted', 'apply caps: operation not permitted']
    source: [opencontainers/runc libcontainer/init_linux.go, opencontainers/runc libcontainer/capabilities/capabilities.go]
rules:
  - id: cilium.capabilities-refused
    kind: cause
    title: The node withholds a capability that Cilium's pod asks for
    about: >-
      A runtime cannot grant a capability that it lacks itself. Cilium's chart asks for SYS_MODULE, which Talos
      gives to no process, so `clean-cilium-state` or the agent never starts. Pod security admission would
      refuse earlier, when the pod is created.
    uses: [cilium]
    frequency: rare
    afflicts: [cilium]
    explains: [cni.agent-down, cilium.agent-not-serving, cni.not-ready]
    explains_in_subject: [pod.crash-loop, pod.failing, pod.not-starting]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: runc.capabilities_refused, printed_by: [cilium, kubelet, containerd, crio, docker, multus]}
          cilium: cluster.uses.cilium
        where: "!has(refusal.pod) && refusal.pasted || refusal.pod.startsWith('cilium') || refusal.text.contains('cilium')"
        summary: The runtime may not give Cilium's container the capabilities that it asks for.
      - confidence: possible
        match:
          refusal: {fact: runc.capabilities_refused, where: "!has(refusal.pod)"}
        summary: The runtime may not give a container the capabilities that it asks for.
      - confidence: likely
        match:
          refusal: {fact: runc.capabilities_refused, where: "refusal.pasted && !has(refusal.pod)"}
          event: {fact: k8s.event, where: "event.message.matches('clean-cilium-state|cilium-agent|pod cilium-')"}
        summary: The runtime may not give Cilium's container the capabilities that it asks for.
    clues:
      - weight: 10
        match:
          talos: {fact: cluster.uses, where: "talos.name == 'talos'"}
          agent: {fact: k8s.pod.cilium_agent, where: "agent.status.matches('^Init:.*(Crash|Error)')"}
        summary: An init container of {agent.name} fails on Talos, which withholds SYS_MODULE.
    ruled_out:
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium, refusal: runc.capabilities_refused}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} get ds cilium -o yaml | grep -B8 SYS_MODULE', why: It shows which containers ask for it.}
    fix:
      - Leave SYS_MODULE out of the Helm values `securityContext.capabilities.ciliumAgent` and `securityContext.capabilities.cleanCiliumState`.
    links: ['https://docs.cilium.io/en/stable/operations/system_requirements/']
