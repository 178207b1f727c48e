format: 1
signals:
  - id: controller_manager.status_unhealthy
    patterns: ['^controller-manager Unhealthy ']
    source: [binary kubectl 1.34.3]
  - id: scheduler.status_healthy
    patterns: ['^scheduler Healthy ok']
    source: [binary kubectl 1.34.3]
  - id: kubectl.no_replica_set_made
    patterns: ['^NewReplicaSet: <none>']
    source: [binary kubectl 1.34.3]
rules:
  - id: control-plane.controller-manager-down
    kind: cause
    title: No controller manager is working
    about: >-
      The API server accepts everything and nothing follows: Deployments get no ReplicaSets or pods, endpoints go
      stale, and certificates are not issued. With the scheduler down, pods exist and stay Pending. The controller
      manager's own log, or the kubelet's, says why it is gone.
    frequency: occasional
    explains: [workload.short-of-replicas]
    proofs:
      - confidence: likely
        match:
          stale: {fact: k8s.leader_lease, where: stale.name == 'kube-controller-manager'}
          fresh: {fact: k8s.leader_lease, where: fresh.path == stale.path && fresh.renewed - stale.renewed > 120}
        unless_seen:
          # A single server of theirs holds no election.
          embedded: {fact: cluster.uses, where: "embedded.name in ['k3s', 'k0s', 'minikube']"}
        summary: The controller manager last renewed its Lease at {stale.renewed}, and {fresh.name} was renewed at {fresh.renewed}.
        nodes: []
      - confidence: likely
        match:
          stale: {fact: k8s.leader_lease, where: stale.name == 'kube-controller-manager' && stale.pasted}
          now: {fact: host.clock, where: now.time - stale.renewed > 600}
        summary: The controller manager last renewed its Lease at {stale.renewed}, and it is now {now.time}.
        nodes: []
      - confidence: likely
        match:
          server: {fact: k8s.pod.apiserver, where: server.ready && server.namespace == 'kube-system'}
          scheduler: k8s.pod.scheduler_ready
        absent:
          manager: {fact: k8s.pod, join: {namespace: server.namespace}, where: "manager.name.startsWith('kube-controller-manager')"}
        unless_seen:
          # A mirror pod can be missing while its container runs, and people cut rows from what they paste.
          running: {fact: host.process, where: running.program == 'kube-controller-manager' && running.running}
          other: symptom.beneath_any_pod
        optional:
          idle: {fact: k8s.workload, where: idle.desired > 0 && idle.ready == 0}
        where: has(idle.name)
        summary: The API server and the scheduler have pods, the controller manager has none, and {idle.name} gets no replicas.
      - confidence: likely
        match:
          failing: &failing {fact: k8s.pod, where: "failing.name.startsWith('kube-controller-manager-') && failing.status.matches('CrashLoopBackOff|Error|Image')"}
          idle: {fact: k8s.workload, where: idle.kind == 'Deployment' && idle.desired > 0 && idle.ready == 0}
        unless_seen:
          sibling: &sibling {fact: k8s.pod, where: "sibling.name.startsWith('kube-controller-manager-') && sibling.ready || sibling.name.matches('^(etcd|kube-apiserver|kube-scheduler)-') && !sibling.ready"}
          made: {fact: k8s.pod, where: "made.name.startsWith(idle.name + '-')"}
          refused: k8s.event.failed_create
        summary: "{failing.name} is {failing.status}, so nothing creates the pods of {idle.name}."
      # The port is closed too where the program merely binds elsewhere.
      - confidence: possible
        weight: 8
        match:
          closed: &closed {fact: net.dial_refused, where: closed.pasted && closed.port == 10257 && closed.target.isLoopback()}
          idle: {fact: k8s.workload, where: idle.kind == 'Deployment' && idle.desired > 0 && idle.ready == 0}
        unless_seen:
          sibling: *sibling
          scheduler: {fact: net.dial_refused, where: scheduler.port == 10259}
          made: {fact: k8s.pod, where: "made.name.startsWith(idle.name + '-')"}
          refused: k8s.event.failed_create
        summary: Nothing listens on the controller manager's port, and {idle.name} gets no replicas.
      - confidence: possible
        weight: 0
        match:
          failing: *failing
        unless_seen:
          sibling: *sibling
        summary: "{failing.name} is {failing.status}, and no other controller manager is seen to be ready."
      - confidence: likely
        match:
          failing: *failing
          unsigned: &unsigned {fact: k8s.signing_request, where: "unsigned.pasted && unsigned.signer.startsWith('kubernetes.io/') && unsigned.text.matches(' [0-9]+[mhd][0-9hms]* .* Approved *$')"}
        unless_seen:
          sibling: *sibling
        summary: "{failing.name} is {failing.status}, so nothing signs the approved request {unsigned.name}."
      - confidence: likely
        match:
          closed: {fact: controller_manager.status_unhealthy, where: closed.pasted}
          well: scheduler.status_healthy
          untouched: &untouched {fact: k8s.workload, where: "untouched.pasted && untouched.kind == 'Deployment' && untouched.desired > 0 && untouched.ready == 0 && (untouched.text.matches(' 0/[0-9]+ +0 +0 ') || untouched.text.startsWith('Name:'))"}
        unless_seen:
          sibling: *sibling
          made: &made {fact: k8s.pod, where: "made.name.startsWith(untouched.name + '-')"}
          refused: k8s.event.failed_create
        summary: The scheduler answers its health check and the controller manager does not, and {untouched.name} gets no pods.
      - confidence: likely
        match:
          server: {fact: k8s.pod.apiserver, where: server.pasted && server.ready}
          scheduler: k8s.pod.scheduler_ready
          untouched: *untouched
        where: untouched.text.matches(' 0/[0-9]+ +0 +0 ')
        unless_seen:
          manager: {fact: k8s.pod, where: "manager.name.contains('controller-manager')"}
          made: *made
          refused: k8s.event.failed_create
          failed: k8s.condition.replica_failure
          other: symptom.beneath_any_pod
        summary: The control plane's pods are listed without a controller manager, and {untouched.name} gets no pods.
      - confidence: likely
        match:
          stale: {fact: k8s.leader_lease, where: stale.name == 'kube-controller-manager' && stale.pasted}
          idle: {fact: k8s.workload, where: idle.desired > 0 && idle.ready.orValue(0) == 0 && idle.created - stale.renewed > 120}
        summary: The controller manager last renewed its Lease at {stale.renewed}, before {idle.name} was made.
        nodes: []
      - confidence: possible
        weight: 8
        match:
          none: {fact: kubectl.no_replica_set_made, where: none.pasted}
          empty: kubectl.no_replica_exists
        summary: A Deployment has not even a ReplicaSet.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          unsigned: *unsigned
        summary: The request {unsigned.name} is approved, and nothing has issued its certificate.
        nodes: []
      - confidence: possible
        weight: 4
        match:
          lease: &lease {fact: k8s.leader_lease, where: lease.pasted && 'kube-controller-manager' == lease.name}
          untouched: *untouched
        unless_seen:
          made: *made
          refused: k8s.event.failed_create
        summary: "{untouched.name} gets no pods, and the controller manager last renewed its Lease at {lease.renewed}."
        nodes: []
      - confidence: likely
        match:
          failing: *failing
          behind: {fact: k8s.workload, where: "behind.pasted && behind.kind == 'Deployment' && int(behind.text.find(' [0-9]+/[0-9]+ +([0-9]+) ')) < behind.desired"}
        unless_seen:
          sibling: *sibling
          refused: k8s.event.failed_create
        summary: "{failing.name} is {failing.status}, and {behind.name} does not get the pods that it asks for."
      - confidence: likely
        match:
          failing: *failing
          asked: {fact: paste.command, where: "asked.program == 'kubectl' && 'get' in asked.arguments && asked.arguments.exists(word, word.matches('(^|,)(rs|replicasets?)(,|$)'))"}
        unless_seen:
          sibling: *sibling
          made: {fact: k8s.workload, where: made.kind == 'ReplicaSet'}
        summary: "{failing.name} is {failing.status}, and no ReplicaSet is made."
    ruled_out:
      - match:
          well: {fact: k8s.pod, where: "well.name.startsWith('kube-controller-manager-') && well.ready"}
        summary: "{well.name} is ready."
      - match:
          short: symptom.workload.short-of-replicas
        unless_seen:
          failing: *failing
          closed: *closed
          none: kubectl.no_replica_set_made
          unsigned: *unsigned
          lease: *lease
        summary: Nothing points at the controller manager.
    next:
      - {command: kubectl -n kube-system get lease kube-controller-manager -o yaml, why: A working controller manager renews it every few seconds.}
      - {command: kubectl -n kube-system logs -l component=kube-controller-manager --tail=30, for: [kubeadm, rke2], why: It says why it exits.}
    fix:
      - {do: "Mend what its log reports, or restore /etc/kubernetes/manifests/kube-controller-manager.yaml. The kubelet starts it again by itself.", for: [kubeadm]}
      - {do: Mend what the controller manager's log reports., not_for: [kubeadm, managed]}
    links: [https://kubernetes.io/docs/reference/command-line-tools-reference/kube-controller-manager/]
