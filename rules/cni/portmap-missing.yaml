format: 1
rules:
  - id: cni.portmap-missing
    kind: cause
    title: hostPort does nothing, because the CNI config has no portmap step
    about: >-
      The runtime leaves a pod's hostPort to the network plugins, and ignores it silently if none takes it. Most add-ons
      chain `portmap` for that. Cilium serves host ports itself when it replaces kube-proxy, and OVN-Kubernetes with
      CRI-O needs no such step. Even a host port that works shows no listener on the node.
    frequency: rare
    explains: [network.connection-refused, network.node-unreachable]
    proofs:
      - confidence: likely
        match:
          port: &port {fact: k8s.container_port, where: port.host_port > 0}
          request: &request {fact: probe.request.not_connected, join: {port: port.host_port}}
          target: {fact: address.role.node_or_other, join: {ip: request.ip}}
          spec: {fact: k8s.pod_spec, join: {object: port.object, namespace: port.namespace}, where: "!spec.host_network.orValue(false)"}
          config: {fact: cni.config, where: "config.plugins.exists(p, p.matches('^(bridge|ptp|calico|flannel|weave-net|aws-cni)$')) && config.valid.orValue(false)"}
        unless_seen:
          mapped: &mapped {fact: cni.config, where: "'portmap' in mapped.plugins"}
          own: {fact: cluster.uses, where: "own.name in ['cri-o', 'cilium', 'openshift']"}
        summary: Host port {port.host_port} of {port.object} does not answer, and the CNI config has only {config.plugins}.
      - confidence: possible
        match:
          port: *port
          request: *request
          spec: {fact: k8s.pod_spec, join: {object: port.object, namespace: port.namespace}, where: "!spec.host_network.orValue(false)"}
        unless_seen:
          mapped: *mapped
        summary: Port {port.host_port}, which does not answer, is a host port of {port.object}.
      - confidence: likely
        match:
          port: *port
          request: *request
          config: {fact: cni.config, where: "'cilium-cni' in config.plugins"}
        optional: &kept
          set: config.setting.cilium_keeps_proxy
          picked: paste.setting.cilium_keeps_proxy
          status: cilium.status.keeps_proxy
        where: port.pasted && (has(set.key) || has(picked.key) || has(status.replacement))
        unless_seen:
          mapped: *mapped
          host: &host {fact: k8s.pod_spec, where: host.object == port.object && host.host_network}
        summary: Host port {port.host_port} does not answer. Cilium leaves it to portmap, which the CNI config lacks.
      - confidence: possible
        weight: 7
        match:
          port: *port
          config: {fact: cni.config, where: config.pasted && size(config.plugins) > 0}
          report: paste.report
        where: port.pasted
        unless_seen: {mapped: *mapped, host: *host, elsewhere: symptom.not_of_traffic}
        summary: A pod has the host port {port.host_port}, and the CNI config has only {config.plugins}.
      - confidence: possible
        weight: 7
        match:
          shown: {fact: paste.setting, where: "shown.key == 'hostPort'"}
          config: {fact: cni.config, where: config.pasted && size(config.plugins) > 0}
        unless_seen: {mapped: *mapped, elsewhere: symptom.not_of_traffic}
        summary: A pod has the host port {shown.value}, and the CNI config has only {config.plugins}.
      - confidence: possible
        weight: 6
        match: {port: *port, report: paste.report}
        optional: *kept
        where: port.pasted && (has(set.key) || has(picked.key) || has(status.replacement))
        unless_seen: {mapped: *mapped, host: *host, elsewhere: symptom.not_of_traffic}
        summary: A pod has the host port {port.host_port}, which Cilium leaves to portmap.
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          port: *port
        summary: No pod is seen to have a host port.
      - match:
          mapped: *mapped
        summary: The CNI config has a portmap step.
    next:
      - {command: 'grep -r portmap %{CNI_CONFIG}', node: node, why: The first config must have it.}
    fix:
      - Add `portmap`, with the capability `portMappings`, to the add-on's plugin list. Then recreate the pods.
      - do: With Cilium, you can turn on its kube-proxy replacement instead.
        loses: connections that are open to Services, as Cilium takes them over from kube-proxy
    links: [https://kubernetes.io/docs/setup/production-environment/tools/kubeadm/troubleshooting-kubeadm/]
