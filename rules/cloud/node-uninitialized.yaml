format: 1
signals:
  - id: cloud.node_initialized
    patterns: ['Successfully initialized node \S+ with cloud provider']
    source: ['kubernetes/cloud-provider controllers/node/node_controller.go']
  - id: cloud.node_ip_refused
    patterns:
      - 'failed to find kubelet node IP from cloud provider'
      - 'failed to get node address from cloud provider that matches ip'
      - 'provided node ip for node \S+ is not valid'
    cleared_by: [cloud.node_initialized]
    source: ['kubernetes/cloud-provider node/helpers/address.go', 'kubernetes/cloud-provider controllers/node/node_controller.go']
    unchecked: true
  - id: cloud.uninitialized_taint_shown
    patterns: ['\bkey"?: ?"?node\.cloudprovider\.kubernetes\.io/uninitialized']
    source: [kubernetes/cloud-provider api/well_known_taints.go]
  - id: cloud.toleration_shown
    patterns:
      - '^"?tolerations"?:'
      - '\boperator"?: ?"?(?:Exists|Equal)\b'
    source: [binary kubectl 1.34.3]
rules:
  - id: cloud.node-uninitialized
    kind: cause
    title: Nodes wait for a cloud controller that is absent or failing
    about: >-
      A kubelet with `--cloud-provider=external` registers its Node with the taint
      node.cloudprovider.kubernetes.io/uninitialized. The cloud controller manager lifts it once it has filled in the
      provider id and addresses. Until then CoreDNS and other pods stay pending. That is normal for a new node's first
      minute. A toleration would only hide the fault.
    explains: [pod.pending]
    explains_on_node: [kubelet.api-failing]
    instead_of: [scheduling.taint-not-tolerated]
    proofs:
      - confidence: likely
        match:
          waiting: &tainted {fact: k8s.node, where: "waiting.taints.exists(taint, taint.startsWith('node.cloudprovider.kubernetes.io/uninitialized'))"}
        unless_seen:
          just_joined: {fact: capture, where: "!waiting.pasted && just_joined.time - waiting.created < 180"}
          address: cloud.node_ip_refused
        summary: No cloud controller has initialized {waiting.name}.
        nodes: [waiting.name]
      - confidence: likely
        match:
          refusal:
            fact: scheduler.no_node_fits
            where: >-
              refusal.reasons.contains('node.cloudprovider.kubernetes.io/uninitialized')
              && !refusal.reasons.matches("Insufficient|Too many|anti-affinity|free ports|volume")
        unless_seen:
          listed: {fact: k8s.node, where: "!refusal.pasted && has(listed.taints)"}
          address: cloud.node_ip_refused
        summary: "{refusal.pod ?? A pod} waits for nodes that no cloud controller has initialized."
        nodes: []
      - confidence: likely
        match:
          shown: {fact: cloud.uninitialized_taint_shown, where: shown.pasted}
        unless_seen:
          toleration: {fact: cloud.toleration_shown, join: {path: shown.path}}
          asked: {fact: paste.command, where: "asked.text.contains('olerations')"}
          listed: {fact: k8s.node, where: has(listed.taints)}
          address: cloud.node_ip_refused
        summary: A node has the taint that only a cloud controller lifts.
        nodes: []
      # The controller works, and what is wrong is the kubelet's address.
      - confidence: possible
        match:
          address: cloud.node_ip_refused
        summary: The cloud controller leaves a node uninitialized, because the kubelet's `--node-ip` is not one of the instance's addresses.
        nodes: []
        fix:
          - Give the kubelet a `--node-ip` that the cloud lists for the instance, or none, and restart it.
    ruled_out:
      - match:
          other: {fact: scheduler.no_node_fits, where: "!other.reasons.matches('uninitialized|had taints|taint[(]s[)]')"}
        summary: The scheduler gives other reasons.
      - match:
          open: symptom
        unless_seen:
          product: cluster.uses.cloud_or_vmware
          controller: {fact: k8s.pod, where: "controller.name.matches('cloud-controller|cloud-provider')"}
          address: cloud.node_ip_refused
        summary: Nothing shows that the cluster has a cloud provider.
      - match:
          managed: cluster.uses.hosted_control_plane
        summary: The provider runs the cloud controller, and no node is seen to wait for it.
    next:
      - {command: kubectl get pods -A -o wide | grep -E 'cloud-controller|cloud-provider|cloud-node|ccm|cpi', why: 'One must run, and its log tells why it passes over the node.'}
      - {command: 'kubectl get nodes -o custom-columns=NAME:.metadata.name,PROVIDER:.spec.providerID,TAINTS:.spec.taints', why: It shows which nodes wait.}
    fix:
      - Deploy the cloud's controller manager, or mend what its log reports. It must tolerate this taint, and be able to start without cluster DNS.
      - If the cluster is meant to have no cloud provider, drop `--cloud-provider=external` from the kubelets, and run `kubectl taint node {node} node.cloudprovider.kubernetes.io/uninitialized-`.
    links: [https://kubernetes.io/docs/setup/production-environment/tools/kubeadm/troubleshooting-kubeadm/]
