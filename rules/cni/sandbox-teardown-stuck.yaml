format: 1
signals:
  - id: cni.teardown_failed
    patterns:
      - '(?:KillPodSandbox|StopPodSandbox|FailedKillPod|stop (?:pod )?sandbox|stopping (?:the )?pod sandbox|^rpc error|^error killing pod).{0,400}failed to destroy network for (?:pod )?sandbox \S+ (?<reason>.{1,200})'
      - '[Nn]etworkPlugin cni failed to teardown pod \S+ network: (?<reason>.{1,200})'
    source: ['containerd/containerd internal/cri/server/sandbox_stop.go', 'cri-o/cri-o server/sandbox_network.go', 'Mirantis/cri-dockerd network/plugins.go']
  # A plugin that is missed only as pods end was removed, and is not to be installed again.
  - id: cni.plugin_gone_at_teardown
    patterns: ['(?:KillPodSandbox|StopPodSandbox).{0,400}failed to destroy network for .{0,300}failed to find plugin']
    refines: [cni.plugin_not_found]
    source: ['containerd/containerd internal/cri/server/sandbox_stop.go', 'containernetworking/cni pkg/invoke/find.go']
rules:
  - id: cni.sandbox-teardown-stuck
    kind: cause
    title: Pods cannot end, because the plugin that networked them is gone or failing
    about: >-
      The runtime keeps a sandbox until the CNI plugins have released its network. If the add-on was removed before its
      pods, or its agent is down, that call fails for ever and the pods stay Terminating. No finalizer is involved. What
      the plugin says at the end of the error is the deeper reason.
    frequency: rare
    explains_in_subject: [pod.not-ready]
    instead_of: [calico.cni-token-expired, cni.leftover-config]
    proofs:
      # Where new sandboxes fail too, their cause is this one's as well.
      - confidence: likely
        match:
          stop: {fact: cni.teardown_failed, where: stop.pasted || stop.count > 5 && has(stop.pod)}
        unless_seen:
          start: {fact: kubelet.sandbox_failed, join: {node: stop.node}}
          agent: {fact: symptom, where: "agent.id in ['cni.agent-down', 'service.api-unreachable', 'api.unreachable']"}
        where: "!stop.text.matches('Unauthorized|connection is unauthorized|x509: ')"
        summary: "The runtime on {stop.node ?? a node} cannot release the network of {stop.pod ?? a pod}: {stop.reason}"
      # Calico's account went with it.
      - confidence: likely
        match:
          stop: {fact: cni.teardown_failed, where: "stop.pasted && stop.text.matches('calico|ClusterInformation')"}
        optional:
          other: cluster.uses.cni_but_calico
          removal: {fact: paste.command, where: "removal.arguments.exists(a, a in ['delete', 'uninstall']) && removal.arguments.exists(a, a.matches('calico[.]ya?ml|tigera|^calico$'))"}
        where: has(other.name) || has(removal.program)
        unless_seen:
          start: kubelet.sandbox_failed
          agent: {fact: k8s.pod, where: "agent.name.matches('^(calico-node|(rke2-)?canal)-')"}
          deployed: {fact: k8s.workload, where: "deployed.name.matches('calico-node|canal')"}
        summary: "Calico is gone, and the runtime still needs it to release the network of {stop.pod ?? a pod}."
      - confidence: possible
        weight: 6
        match:
          stop: {fact: cni.teardown_failed, where: stop.pasted}
        unless_seen: {start: kubelet.sandbox_failed}
        summary: "The runtime on {stop.node ?? a node} cannot release the network of {stop.pod ?? a pod}: {stop.reason}"
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          stop: cni.teardown_failed
        summary: No sandbox is seen to fail as it ends.
    next:
      - {command: 'ls -l %{CNI_CONFIG}; %{CRICTL} pods --state notready', node: node, why: It shows which add-on is called and which sandboxes wait for it.}
    fix:
      - Get the add-on running again on {node} until its pods have ended. If it is gone for good, move its file out of %{CNI_CONFIG}, install the new one, and drain and reboot the node.
    links: ['https://kubernetes.io/docs/tasks/administer-cluster/migrating-from-dockershim/troubleshooting-cni-plugin-related-errors/']
