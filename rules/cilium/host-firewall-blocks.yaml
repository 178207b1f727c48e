format: 1
rules:
  - id: cilium.host-firewall-blocks
    kind: cause
    title: A Cilium policy for nodes closes the node's own ports
    about: >-
      With the host firewall on, a cluster-wide policy with a `nodeSelector` closes every port of those nodes that it does
      not allow, also to other nodes. The drop happens in BPF, so iptables and firewalld show nothing.
    frequency: rare
    uses: [cilium]
    explains: [network.node-unreachable, api.unreachable, kubelet.api-failing, network.connection-timeout, policy.denies-traffic, cilium.policy-denies, kubelet.port-blocked, api.port-blocked]
    proofs:
      - confidence: likely
        match:
          policy: &host {fact: cilium.policy, where: policy.for_nodes && policy.ingress}
          dial: {fact: net.dial_timeout, where: "dial.port in [2379, 2380, 4240, 6443, 10250]"}
        unless_seen:
          disabled: &disabled {fact: config.setting, where: "disabled.key in ['enable-host-firewall', 'hostFirewall.enabled'] && disabled.value == 'false'"}
          # kubectl comes from outside the cluster.
          allowed:
            fact: cilium.host_rule
            where: >-
              string(dial.port) in allowed.ports || allowed.port_range || size(allowed.ports) == 0 && (allowed.by_address
              || allowed.entities.exists(e, e == 'all' || (dial.text.contains('Unable to connect to the server') ? e == 'world' : e in ['cluster', 'remote-node', 'kube-apiserver'])))
        summary: Connections to {dial.target}:{dial.port} time out, and the node policy {policy.name} does not allow that port.
        nodes: []
      - confidence: likely
        match:
          policy: *host
          drop: {fact: cni.policy_drop, where: "drop.pasted && drop.text.matches(':\\\\d+ \\\\(host\\\\) (Policy|policy)|->host')"}
        summary: Cilium drops traffic to {drop.to ?? a node} by policy, and {policy.name} selects nodes.
        nodes: []
      - confidence: possible
        weight: 5
        match:
          policy: *host
          failure: symptom.node_ports_unreachable
        unless_seen: {disabled: *disabled}
        summary: The policy {policy.name} restricts what may reach some nodes.
        nodes: []
      # Between two addresses of no pod, only the host's own policy can drop.
      - confidence: likely
        match:
          drop: {fact: cni.policy_drop, where: "drop.pasted && drop.text.matches(r'\\((remote-node|world\\S*|kube-apiserver)\\) (<>|->) \\S+ \\(host\\)|identity (remote-node|world\\S*|kube-apiserver)->host')"}
        summary: Cilium drops traffic from {drop.from ?? another machine} to the node itself by policy.
        nodes: []
    ruled_out:
      - match: {disabled: *disabled}
        summary: Cilium's host firewall is off.
      - match: {failure: symptom}
        unless_seen: {cilium: cluster.uses.cilium}
        summary: Nothing shows Cilium.
    next:
      - {command: kubectl get ccnp -o yaml, why: Those with a nodeSelector apply to the nodes themselves.}
    fix:
      - Allow the entity `cluster`, and the ports that clients outside it need, such as 22 and 6443. Try such policies in audit mode first.
    links: ['https://docs.cilium.io/en/latest/security/policy/host/']
