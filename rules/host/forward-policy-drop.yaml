format: 1
rules:
  - id: host.forward-policy-drop
    kind: cause
    title: The FORWARD chain drops by default, and nothing accepts the pods' traffic
    about: >-
      Docker since 1.13, and ufw, set the policy of FORWARD to DROP. That is harmless while the network plugin
      adds rules that accept the pod range. Without them a node still answers on its own bridge address,
      but its pods time out to and from other nodes. A firewall that rejects gives "no route to host" instead.
    frequency: common
    explains: [network.pod-unreachable, service.api-unreachable]
    proofs:
      - confidence: confirmed
        match:
          flow: {fact: flow, where: "flow.obstacle == 'policy' && flow.hook == 'forward' && flow.purpose.startsWith('pod-') && flow.certain"}
        optional: &range
          range: {fact: cluster.range, where: "range.role == 'pod' && !range.weak && range.cidr.ip().family() == 4"}
        summary: "Pod traffic from {flow.from_node} to {flow.target} dies on {flow.node}: {flow.detail}."
      - confidence: likely
        match:
          flow: {fact: flow, where: "flow.obstacle == 'policy' && flow.hook == 'forward' && flow.purpose.startsWith('pod-')"}
        optional: *range
        summary: "Pod traffic from {flow.from_node} to {flow.target} dies on {flow.node}: {flow.detail}."
      - confidence: likely
        match:
          chain:
            fact: firewall.chain
            where: >-
              chain.pasted && chain.hook == 'forward' && chain.family != 'ip6' && chain.policy == 'drop' && !chain.catch_all
              && !chain.accepts_pods && chain.hidden_accepts <= 2 && chain.policy_packets.orValue(1) > 0
              && !chain.unseen_chains.exists(name, name == chain.chain || name.matches('^(FLANNEL|cali|CILIUM|WEAVE|CNI|KUBE-ROUTER)'))
        unless_seen:
          passes: {fact: flow.pod_to_pod_delivered, join: {node: chain.node}}
        summary: &policy "{chain.chain} on {chain.node ?? the node} drops by default, and no rule in it accepts the pod range."
      - confidence: likely
        risk_without_harm: true
        match:
          chain:
            fact: firewall.chain
            where: >-
              chain.hook == 'forward' && chain.family != 'ip6' && chain.policy == 'drop' && !chain.catch_all
              && !chain.accepts_pods && chain.hidden_accepts <= 2
              && !chain.unseen_chains.exists(name, name.matches('^(FLANNEL|cali|CILIUM|WEAVE|CNI|KUBE-ROUTER)'))
              && (!(chain.chain in chain.unseen_chains) || chain.pasted)
        unless_seen:
          passes: {fact: flow.pod_to_pod_delivered, join: {node: chain.node}}
          own: {fact: cluster.uses, where: "chain.chain in chain.unseen_chains && own.name in ['calico', 'cilium', 'weave', 'kube-router']"}
        summary: *policy
      - confidence: possible
        weight: -4
        match:
          harm: symptom.egress_reported
        summary: Pods are said to reach nothing outside, as when a FORWARD policy of DROP stops them.
        nodes: []
    clues:
      - match:
          docker: {fact: host.link, where: "docker.name == 'docker0'"}
        summary: Docker, which sets that policy, is installed on {docker.node ?? a node}.
      - match:
          front: {fact: firewall.frontend, where: "front.active && front.routed == 'deny'"}
        summary: ufw on {front.node ?? a node} denies routed packets by default.
    ruled_out:
      - match:
          chain: {fact: firewall.chain, where: "chain.hook == 'forward' && chain.table == 'filter' && chain.family == 'ip' && (chain.policy == 'accept' || chain.accepts_pods)"}
        unless_seen:
          other: {fact: firewall.chain, where: "other.hook == 'forward' && other.policy == 'drop' && !other.accepts_pods"}
        summary: FORWARD on {chain.node ?? the node} lets the pods' traffic through.
    next:
      - {command: iptables-save -c, node: node, why: The policy's counter rises while a pod's ping is lost.}
    fix:
      - >-
        Accept the pod range on {node} with `iptables -A FORWARD -s {range.cidr ?? <pod range>} -j ACCEPT` and
        `iptables -A FORWARD -d {range.cidr ?? <pod range>} -j ACCEPT`, and make that permanent.
      - Under ufw, run `ufw default allow routed`. With flannel, a current release adds these rules itself.
    links: [https://docs.docker.com/engine/network/packet-filtering-firewalls/]
