format: 1
signals:
  - id: konnectivity.no_agent
    patterns:
      - '(?:Error from server|dialing backend|https?://\S+|rpc error|dial failure|[Ff]ailed to get a backend|upgrading connection|error trying to reach service).{0,200}No agent available'
      - 'No SSH tunnels currently open'
    source: ['kubernetes-sigs/apiserver-network-proxy pkg/server/backend_manager.go']
    unchecked: true
  - id: konnectivity.agent_cannot_connect
    patterns: ['"cannot connect once" err=']
    source: ['kubernetes-sigs/apiserver-network-proxy pkg/agent/clientset.go']
rules:
  - id: cloud.tunnel-agent-down
    kind: cause
    title: The control plane's tunnel to the nodes has no connected agent
    about: >-
      On GKE, AKS, k0s and hosted control planes, the API server reaches kubelets, webhooks and aggregated APIs through
      a tunnel that konnectivity agents open from the nodes. With no agent connected, logs, exec and webhooks all fail
      while `kubectl get` works. The agents are not scheduled, or a firewall or policy keeps them from the server, often
      on port 8132. The kubelet's own port is not at fault.
    explains: [kubelet.api-failing, workload.webhook-unreachable, webhook.control-plane-cannot-reach-pods]
    instead_of: [kubelet.port-blocked]
    explains_in_subject: [network.connection-timeout]
    proofs:
      - confidence: likely
        match:
          call: {fact: konnectivity.no_agent, where: call.pasted || call.count > 5}
        summary: The API server has no tunnel agent through which to reach the nodes.
        nodes: []
      - confidence: likely
        match:
          agent: {fact: konnectivity.agent_cannot_connect, where: "agent.pasted && agent.text.matches(':8132: (i/o timeout|connect: (no route|connection timed out))')"}
        unless_seen:
          other: {fact: symptom, where: "!(other.id in ['kubelet.api-failing', 'network.connection-timeout', 'network.node-unreachable', 'webhook.call-failing'])"}
        summary: A tunnel agent gets no answer from its server on port 8132.
      - confidence: possible
        weight: 6
        match:
          agent: {fact: konnectivity.agent_cannot_connect, where: agent.pasted}
        summary: A tunnel agent cannot connect to its server.
    clues:
      - weight: 8
        match:
          agent: {fact: k8s.pod, where: "agent.name.matches('^(konnectivity-agent|tunnelfront|aks-link)') && !agent.ready"}
        summary: "{agent.name} is not ready."
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          product: {fact: cluster.uses, where: "product.name in ['gke', 'aks', 'k0s']"}
          agent: {fact: k8s.pod, where: agent.name.startsWith('konnectivity')}
          log: konnectivity.agent_cannot_connect
        summary: Nothing shows that the control plane uses a tunnel.
    next:
      - {command: kubectl -n kube-system get pods -o wide | grep konnectivity, why: At least one agent must be running.}
      - {command: '%{CRICTL} ps -a --name konnectivity', node: node, why: The agent's log has to be read on its node.}
    fix:
      - Give the agents a node whose taints they tolerate, and let them through firewalls and network policies to the control plane. With several control plane nodes, they must reach every one.
    links: [https://github.com/kubernetes-sigs/apiserver-network-proxy]
