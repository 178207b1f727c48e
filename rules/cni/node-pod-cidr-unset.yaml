format: 1
signals:
  - id: cni.agent_stops_without_range
    patterns: ['node\.Spec\.PodCIDRs empty for node', 'Failed to get pod CIDRs? from node spec\. kube-router', 'CIDR string is empty for [Nn]ode']
    source: [cloudnativelabs/kube-router pkg/utils/pod_cidr.go, cloudnativelabs/kube-router pkg/controllers/routing/network_routes_controller.go, antrea-io/antrea pkg/agent/agent.go]
rules:
  - id: cni.node-pod-cidr-unset
    kind: cause
    title: The network add-on needs a pod range on the Node, and none is assigned
    about: >-
      Antrea, kube-router, Canal, and Cilium with `ipam.mode=kubernetes` take pod addresses from the Node's podCIDR. The
      controller manager assigns one only if it was given a cluster range, as by `kubeadm init --pod-network-cidr`. If
      other nodes have one, the range is used up instead. Cilium logs the same for some seconds on a new node, and for
      longer while its operator is down.
    frequency: rare
    explains_on_node: [cni.agent-down, cni.not-ready, pod.sandbox-failing]
    proofs:
      - confidence: likely
        match:
          agent: {fact: cni.agent_lacks_pod_cidr, where: "(agent.pasted || agent.count > 5) && !agent.text.contains('required IPv')"}
        unless_seen: &never_served
          served: &served {fact: k8s.node, where: served.pod_cidrs.size() > 0}
          full: controller_manager.no_cidr_left
          small: {fact: cluster.range, where: small.role == 'pod' && small.cidr.prefixLength() >= 22}
        summary: &summary The network add-on on {agent.node ?? a node} finds no pod range on its Node.
      - confidence: possible
        weight: 6
        match:
          agent: cni.agent_lacks_pod_cidr
        unless_seen:
          served: *served
        summary: *summary
      - confidence: likely
        match: {agent: cni.agent_stops_without_range}
        unless_seen: *never_served
        summary: *summary
      - confidence: likely
        match:
          agent: {fact: cni.agent_lacks_pod_cidr, where: agent.pasted || agent.count > 30}
        optional:
          set: {fact: config.setting, where: "set.product == 'cilium' && set.key in ['ipam', 'ipam.mode', 'k8s-require-ipv4-pod-cidr'] && set.value in ['kubernetes', 'true']"}
          picked: {fact: paste.setting, where: "picked.key in ['ipam', 'ipam.mode', 'mode'] && picked.value == 'kubernetes'"}
        where: has(set.key) || has(picked.key)
        unless_seen: *never_served
        summary: Cilium on {agent.node ?? a node} is set to take its pod range from the Node, and finds none there.
    ruled_out:
      - match:
          served: *served
        summary: Nodes are given pod ranges.
      - match:
          open: symptom
        unless_seen:
          product: {fact: cluster.uses, where: "product.name in ['antrea', 'kube-router', 'cilium']"}
        summary: Nothing shows an add-on that needs the Node's range.
    next:
      - {command: 'kubectl get nodes -o custom-columns=NAME:.metadata.name,PODCIDR:.spec.podCIDR', why: It shows whether any node has a range.}
    fix:
      - Run the controller manager with `--allocate-node-cidrs=true` and a `--cluster-cidr`, and give kube-proxy the same range. The Nodes then get their blocks.
    links: [https://kubernetes.io/docs/reference/command-line-tools-reference/kube-controller-manager/]
