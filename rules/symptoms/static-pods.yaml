format: 1
signals:
  - id: etcd.told_to_stop
    patterns: ['received signal; shutting down', 'received terminated signal, shutting down']
    source: [etcd-io/etcd pkg/osutil/interrupt_unix.go, binary etcd 3.4.23]
  - id: kubelet.sandbox_changed
    patterns: ['Pod sandbox changed, it will be killed and re-created']
    source: [binary kubelet 1.34.3]
  - id: controller.lease_lost
    patterns: ['[Ll]eaderelection lost', 'leader election lost', 'failed to renew lease kube-system/']
    source: [binary kube-controller-manager 1.34.3]
    unchecked: true
  - id: kubelet.own_node_missing
    patterns:
      - '(?:kubelet\S*\.go:\d+\]|[Ee]rror getting node"?|failed to get node info:) (?:err=)?"?nodes? "(?<name>%{NAME})" not found'
    source: [binary kubelet 1.34.3]
    cleared_by: [kubelet.registered]
  - id: kubelet.registered
    patterns: ['Successfully registered node']
    source: [binary kubelet 1.34.3]
  - id: kubectl.kubelet_request_failed
    patterns:
      - 'unable to upgrade connection: (?<reason>pod does not exist)'
      - '(?<reason>the server could not find the requested resource) \( ?pods/log'
      - '(?:error dialing backend: |https://\S+:10250/containerLogs/\S+: )(?:dial tcp (?<target>%{IP}):10250: )?(?<reason>[^"]{3,80})'
    source: [binary kubectl 1.34.3]
    fields: {target: address}
  - id: kubectl.log_refused
    patterns: ['^Request log error: (?<reason>.{3,200})']
    source: [binary kubectl 1.34.3]
rules:
  - id: control-plane.restarting
    kind: symptom
    unspecific: true
    title: A control plane component keeps being restarted
    phrases:
      - apiserver|api server|etcd|scheduler|controller manager|control plane + crash*|keeps restarting|keep restarting|restart loop
    explains: [api.unreachable, kubeadm.failed]
    explains_in_subject: [pod.crash-loop, pod.not-ready, pod.probe-failing]
    proofs:
      - match:
          static: {fact: k8s.pod, where: "static.name.matches('^(etcd|kube-apiserver|kube-controller-manager|kube-scheduler)-') && static.namespace.orValue('kube-system') == 'kube-system' && static.status == 'CrashLoopBackOff'"}
        summary: The control plane pod {static.name} keeps exiting.
      - match:
          backoff: {fact: kubelet.restart_backoff, where: "backoff.pod.matches('^(etcd|kube-apiserver|kube-controller-manager|kube-scheduler)-') && backoff.namespace == 'kube-system'"}
        summary: The kubelet keeps restarting {backoff.pod}.
      - match:
          exited: {fact: runtime.container, where: "exited.crashing && exited.container.matches('^(etcd|kube-(apiserver|controller-manager|scheduler))$') && exited.pod.orValue(exited.container).startsWith(exited.container) && exited.namespace.orValue('kube-system') == 'kube-system'"}
        summary: The control plane's {exited.container} keeps exiting.
      - match:
          stop: etcd.told_to_stop.pasted
        summary: etcd is told to stop.
      - match:
          lease: {fact: controller.lease_lost, where: "lease.pasted && lease.component.orValue('kube').matches('^(kube|k3s|rke2)')"}
        summary: "{lease.component ?? A controller} cannot renew its leader lease, and exits."

  - id: kubelet.unregistered
    kind: symptom
    title: A kubelet does not find its own Node
    explains_on_node: [kubeadm.failed]
    explains: [pod.pending]
    proofs:
      - match:
          missing: {fact: kubelet.own_node_missing, where: missing.pasted || missing.count > 20}
        unless_seen:
          listed: {fact: k8s.node, join: {name: missing.name}}
        summary: The kubelet does not find a Node named {missing.name}.
      - match:
          group: {fact: aws.instances_did_not_join, where: group.pasted}
        summary: The instances of an EKS node group have not joined.
      - match:
          empty: {fact: scheduler.no_nodes, where: empty.pasted}
        unless_seen:
          listed: k8s.node
        summary: The scheduler knows no node at all.

  - id: kubelet.api-failing
    kind: symptom
    title: kubectl logs or exec fails at the kubelet
    phrases:
      - kubectl logs|kubectl exec|port forward + not
    proofs:
      - match:
          failure: kubectl.kubelet_request_failed
        unless_seen:
          # That the kubelet is silent says it all.
          lost: {fact: k8s.node, join: {internal_ip: failure.target}, where: "lost.ready == 'Unknown' && failure.reason.contains('refused')"}
        summary: A request that the API server passes to a kubelet fails with "{failure.reason}".
      - match:
          refusal: {fact: kubectl.log_refused, where: "!refusal.reason.matches('waiting to start|rejected our request|not found|[Ff]orbidden|does not allow access')"}
          asked: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: asked.ready}
        unless_seen:
          virtual: {fact: k8s.node, join: {name: asked.node}, where: virtual.runtime == ''}
        summary: The API server cannot get the log of {asked.name}, which is ready, from its kubelet.
        subjects: []
