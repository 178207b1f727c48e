format: 1
rules:
  - id: kube-proxy.not-running
    kind: cause
    title: Nothing programs Services on a node
    about: >-
      kube-proxy turns Services into each node's packet rules. Without it, old rules linger and new
      Services or endpoints are unknown there, so cluster addresses fail while pod addresses work.
      k3s and MicroK8s run it inside their own daemon, and Cilium, kube-router, OVN and Calico's eBPF
      data plane can take its place. One that keeps exiting is only a lead: the cause is what makes it exit.
    frequency: common
    afflicts: [kube-proxy]
    explains: [service.timeout, service.refused, service.api-unreachable, dns.timeout]
    explains_in_subject: [pod.crash-loop, pod.not-ready]
    proofs:
      - confidence: likely
        match:
          daemon:
            fact: host.service
            where: "daemon.name in ['kube-proxy', 'snap.kube-proxy.daemon'] && daemon.state == 'inactive' && daemon.load_state.orValue('') != 'not-found'"
        unless_seen:
          proxy: {fact: k8s.pod, join: {node: daemon.node}, where: "proxy.name.matches('^(kube-proxy|cilium|kube-router)-') && proxy.ready"}
          replaced: {fact: cluster.uses, where: "replaced.name in ['cilium', 'kube-router', 'ovn'] && !replaced.mentioned_only"}
        summary: The {daemon.name} unit on {daemon.node ?? the node} is {daemon.state}, so changes to Services do not reach that node.
        subjects: ['node/{daemon.node}']
      - confidence: possible
        weight: 6
        match:
          daemon:
            fact: host.service
            where: "daemon.name in ['kube-proxy', 'snap.kube-proxy.daemon'] && daemon.state in ['failed', 'activating']"
        summary: The {daemon.name} unit on {daemon.node ?? the node} is {daemon.state}, so changes to Services do not reach that node.
        subjects: ['node/{daemon.node}']
      - confidence: possible
        match:
          proxy: {fact: k8s.pod, where: "proxy.name.startsWith('kube-proxy-') && proxy.status in ['CrashLoopBackOff', 'Error', 'RunContainerError']"}
        unless_seen:
          # When the control plane's pods crash as well, the fault is the node's.
          other: {fact: k8s.pod.unsteady, where: other.name.matches('^(etcd|kube-apiserver|kube-scheduler|kube-controller-manager)-')}
        summary: "{proxy.name} on {proxy.node ?? its node} keeps exiting, so nothing programs Services there."
        subjects: ['pod/{proxy.namespace}/{proxy.name}', 'node/{proxy.node}']
      - confidence: likely
        match:
          harm: {fact: symptom, where: "harm.id in ['service.timeout', 'service.api-unreachable', 'service.refused']"}
          api: &api {fact: k8s.pod, where: "api.name.startsWith('kube-apiserver-') && api.namespace == 'kube-system'"}
        absent:
          proxy: &proxy_pod
            fact: k8s.pod
            join: {namespace: api.namespace}
            where: proxy.name.matches('^(kube-proxy|cilium|kube-router|antrea|ovn|kube-ovn|calico-node)')
        unless_seen:
          elsewhere: &elsewhere {fact: k8s.pod, where: "elsewhere.name.matches('^(kube-proxy|cilium|kube-router|antrea|ovn|calico-node)')"}
          daemon: {fact: host.process, where: daemon.program == 'kube-proxy'}
          service: {fact: host.service, where: "service.name.contains('kube-proxy') && service.state == 'active'"}
        summary: Service addresses fail, and kube-system has no kube-proxy pod and nothing that replaces it.
        nodes: []
      - confidence: likely
        match:
          rules: {fact: firewall.owner, where: "rules.owner == 'kube-proxy' && has(rules.node)"}
          api: *api
        absent:
          proxy: *proxy_pod
          daemon: {fact: host.process, join: {node: rules.node}, where: "daemon.program.matches('kube-proxy|kubelite|k3s|hyperkube')"}
        unless_seen:
          elsewhere: *elsewhere
          replaced: {fact: cluster.uses, where: "replaced.name in ['cilium', 'kube-router', 'ovn', 'antrea']"}
        summary: kube-proxy's rules remain on {rules.node}, but it runs neither there nor as a pod, so changes to Services take no effect.
        nodes: []
      - confidence: possible
        match:
          harm: {fact: symptom, where: "harm.id in ['service.timeout', 'service.api-unreachable', 'service.refused', 'dns.timeout']"}
          nat: {fact: firewall.table, where: "nat.name == 'nat' && nat.family == 'ip' && nat.whole && !has(nat.pod)"}
        unless_seen:
          rules: {fact: firewall.owner, join: {node: nat.node}, where: "rules.owner in ['kube-proxy', 'cilium', 'kube-router']"}
        summary: The nat table of {nat.node ?? the node} has none of kube-proxy's chains.
        nodes: [nat.node]
      - confidence: possible
        match:
          set: {fact: k8s.workload, where: "set.name == 'kube-proxy' && set.kind == 'DaemonSet' && set.pasted && (set.ready < set.desired || set.desired == 0)"}
        summary: The kube-proxy DaemonSet has {set.ready} ready pods of {set.desired}.
    clues:
      - weight: -4
        match:
          proxy: {fact: k8s.pod, where: "proxy.name.startsWith('kube-proxy-') && proxy.ready"}
        summary: "{proxy.name} is running."
      - weight: -4
        match:
          rules: {fact: firewall.owner, where: rules.owner == 'kube-proxy'}
        summary: kube-proxy has written its chains on {rules.node ?? the node}.
      - weight: 2
        match:
          harm: symptom.service.api-unreachable
          api: k8s.endpoints.some_api_server
        unless_seen:
          proxy: k8s.pod.kube_proxy
        summary: The API Service has endpoints, and nothing shows a kube-proxy that would lead to them.
    ruled_out:
      - match:
          status: cilium.status.replaces_proxy
        unless_seen:
          proxy: k8s.pod.kube_proxy
        summary: Cilium does kube-proxy's work.
    next:
      - command: kubectl -n kube-system get pods -l k8s-app=kube-proxy -o wide
        not_for: [rancher, microk8s]
        why: Every node needs a running pod.
      - command: "%{KUBE_PROXY_LOG}"
        why: It says why it exits. Where kube-proxy is a unit, read `journalctl -u kube-proxy`.
    fix:
      - do: Where kube-proxy is a systemd unit, run `systemctl enable --now kube-proxy` on {node ?? the node}.
        not_for: [rancher, microk8s, talos, openshift, managed]
      - {do: "Where it is a pod, mend what its log reports.", not_for: [k3s, microk8s]}
      - do: It is part of %{KUBELET_UNIT} on {node ?? the node}. Mend what the log of that unit reports, and see that kube-proxy is not switched off.
        for: [k3s, microk8s]
      - do: With kubeadm, `kubeadm init phase addon kube-proxy --config <kubeadm file of the cluster> --print-manifest` prints its objects. Apply only those that are missing, so that the ConfigMap keeps its settings.
        for: [kubeadm]
    links: ['https://kubernetes.io/docs/tasks/debug/debug-application/debug-service/#is-the-kube-proxy-working']
