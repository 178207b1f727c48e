format: 1
views:
  - id: k8s.pod.network_agent
    about: The pod of a main network add-on on a node.
    fact: k8s.pod
    where: >-
      it.name.matches('^(calico-node|kube-flannel(-ds)?(-amd64|-arm64)?|cilium|weave-net|antrea-agent|kindnet|(rke2-)?canal|kube-ovn-cni)-[a-z0-9]{5}$')
      && !it.deleting.orValue(false) && it.status != 'Terminating'
  - id: k8s.workload.network_agent
    about: The DaemonSet of a main network add-on, with ready pods.
    fact: k8s.workload
    where: it.name.matches('^(calico-node|kube-flannel(-ds)?(-amd64|-arm64)?|cilium|weave-net|antrea-agent|kindnet|(rke2-)?canal|kube-ovn-cni)$') && it.ready > 0
rules:
  - id: cni.two-plugins-running
    kind: cause
    title: Two network add-ons run at once
    about: >-
      Each add-on writes its own CNI config, routes and firewall rules. A pod belongs to whichever config sorted first
      when it started, and pods of one add-on may not reach those of the other. It happens when a second is installed
      over the distribution's own. Canal, Cilium chained to another plugin, Multus and a migration have two on purpose.
    frequency: rare
    explains: [network.pod-unreachable, service.api-unreachable, cni.agent-down, pod.sandbox-failing]
    proofs:
      - confidence: possible
        weight: 6
        match:
          one: k8s.pod.network_agent
          other: {fact: k8s.pod.network_agent, where: "other.name.find('^(.{6})') > one.name.find('^(.{6})')"}
          harm: {fact: symptom, where: "harm.id in ['network.pod-unreachable', 'service.api-unreachable', 'service.timeout', 'dns.timeout', 'dns.server-down', 'cni.agent-down', 'pod.sandbox-failing']"}
        summary: Both {one.name} and {other.name} are deployed.
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          one: &one {fact: k8s.pod.network_agent, where: "one.ready && !one.name.startsWith('cilium')"}
          other: &other {fact: k8s.pod.network_agent, join: {node: one.node}, where: "other.ready && !other.name.startsWith('cilium') && other.name.find('^(.{6})') > one.name.find('^(.{6})')"}
        unless_seen: &intended
          intended: {fact: cluster.uses, where: intended.name == 'multus'}
        summary: &both Both {one.name} and {other.name} run, and each sets up the pod network its own way.
        nodes: []
      - confidence: possible
        weight: 6
        match: {one: *one, other: *other, report: paste.report}
        unless_seen: *intended
        summary: *both
        nodes: []
      - confidence: likely
        match: {one: *one, other: *other, report: paste.report}
        where: one.pasted
        unless_seen: &alone
          intended: {fact: cluster.uses, where: intended.name == 'multus'}
          elsewhere: symptom.not_of_traffic
        summary: *both
        nodes: []
      - confidence: likely
        match:
          one: {fact: k8s.workload.network_agent, where: "one.pasted && one.name != 'cilium'"}
          other: {fact: k8s.workload.network_agent, where: "other.name != 'cilium' && other.name.find('^(.{5,6})') > one.name.find('^(.{5,6})')"}
          report: paste.report
        unless_seen: *alone
        summary: *both
        nodes: []
      - confidence: possible
        weight: 7
        match:
          one: {fact: k8s.workload.network_agent, where: one.pasted}
          other: {fact: k8s.workload.network_agent, where: "other.name.find('^(.{5,6})') > one.name.find('^(.{5,6})')"}
          report: paste.report
        summary: Both {one.name} and {other.name} are deployed.
        nodes: []
      # Chained to another plugin, Cilium gives out no addresses.
      - confidence: likely
        match:
          one: {fact: k8s.pod.network_agent, where: "one.pasted && one.ready && one.name.startsWith('cilium')"}
          other: {fact: k8s.pod.network_agent, join: {node: one.node}, where: "other.ready && !other.name.startsWith('cilium')"}
          first: {fact: k8s.pod, where: "first.status == 'Running' && string(first.ip).matches('^10[.](244|42)[.]')"}
          second: {fact: k8s.pod, where: "second.status == 'Running' && string(second.ip).matches('^10[.]0[.]') && !second.ip.network(16).containsIP(one.ip)"}
          report: paste.report
        unless_seen: *alone
        summary: Both {one.name} and {other.name} run, and pods have addresses of both, as {first.ip} and {second.ip}.
        nodes: []
    ruled_out:
      - match:
          open: symptom
        unless_seen:
          agent: k8s.pod.network_agent
        summary: No add-on's pod is listed.
      - match:
          one: k8s.pod.network_agent
        unless_seen:
          other: {fact: k8s.pod.network_agent, where: "other.name.find('^(.{6})') != one.name.find('^(.{6})')"}
        summary: Only one add-on's pods are listed.
    next:
      - {command: kubectl get daemonsets -A, why: Only one main add-on should be among them.}
      - {command: 'ls -l %{CNI_CONFIG}', node: node, why: New pods get the first config.}
    fix:
      - Choose the add-on to keep, and see that its pod is ready on every node.
      - do: Uninstall the other add-on, and move its file out of %{CNI_CONFIG} on every node. Then drain and reboot each node in turn, which clears its devices and starts the pods anew.
        loses: the connections of that add-on's pods, until they are started anew
    links: ['https://kubernetes.io/docs/setup/production-environment/tools/kubeadm/create-cluster-kubeadm/#pod-network']
