format: 1
signals:
  - id: cilium.agent_socket_dead
    patterns:
      - '[Uu]nable to connect to Cilium (?:daemon|agent)'
      - 'failed to create cilium agent client after'
      - 'dial unix \S*/cilium/cilium\.sock: connect: (?:no such file|connection refused)'
    source: ['cilium/cilium-cli vendor/github.com/cilium/cilium/pkg/client/client.go']
    unchecked: true
rules:
  - id: cilium.agent-not-serving
    kind: cause
    title: No Cilium agent serves the CNI plugin on a node
    about: >-
      Cilium's plugin only passes each request to the agent's socket on the same node. That fails for some
      seconds after a restart, and for good if the agent is not scheduled there or never finishes starting.
      If the agent crashes, its own last line tells why. If Cilium was uninstalled, its CNI config was left behind.
    frequency: common
    uses: [cilium]
    explains_on_node: [pod.sandbox-failing]
    proofs:
      - confidence: likely
        match:
          call: &call {fact: cilium.agent_socket_dead, printed_by: [cilium, kubelet, containerd, crio, docker, multus]}
        # Where only the end of pods fails, Cilium may be gone on purpose.
        where: call.text.matches('(?i)sandbox|cilium-cni|\\bcni\\b|unable to connect to cilium') && !call.text.contains('destroy network')
        unless_seen:
          # A ready agent may be another node's, and a crashing one has a cause of its own.
          agent: {fact: k8s.pod.cilium_agent, join: {node: call.node}, where: "agent.ready && has(agent.node) && has(call.node) || agent.status.matches('Crash|Error|Image')"}
          # An add-on that a sentence names as the former one does not count.
          other: {fact: cluster.uses, where: "other.role == 'cni' && other.name != 'cilium' && !(other.mentioned_only && other.text.lowerAscii().contains('from ' + other.name))"}
          removal: {fact: paste.command, where: "removal.arguments.exists(a, a in ['uninstall', 'delete']) && (removal.program == 'cilium' || 'cilium' in removal.arguments)"}
        summary: The CNI plugin on {call.node ?? a node} finds no Cilium agent at its socket.
      - confidence: possible
        match:
          call: *call
        summary: Calls to the Cilium agent's socket on {call.node ?? a node} fail.
      - confidence: likely
        match:
          call: *call
          agent: {fact: k8s.pod.cilium_agent, join: {node: call.node}, where: "agent.status.matches('^(Pending|Terminating|Evicted|OutOf)')"}
        where: call.text.matches('(?i)sandbox|cilium-cni')
        summary: The CNI plugin on {call.node ?? a node} finds no Cilium agent at its socket, and {agent.name} is {agent.status}.
    ruled_out:
      - match:
          failure: kubelet.sandbox_failed.at_length
        unless_seen:
          call: cilium.agent_socket_dead
        summary: The sandbox fails with another message.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium, call: cilium.agent_socket_dead}
        summary: Nothing shows Cilium.
    next:
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} get pods -l k8s-app=cilium -o wide', why: Every node needs a ready agent.}
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} logs -l k8s-app=cilium -c cilium-agent --tail 30', why: The last lines tell what an agent waits for.}
    fix:
      - If the node has no agent, correct the DaemonSet's node selector or tolerations. If it has one, mend what its log names.
      - If Cilium was uninstalled, move `/etc/cni/net.d/05-cilium.conflist` out of that folder.
    links: ['https://docs.cilium.io/en/stable/operations/troubleshooting/']
