format: 1
signals:
  - id: scheduler.pod_preempted
    patterns:
      - 'Preempted by (?:pod |a pod)?(?<by>\S*) on node (?<place>%{NAME})'
      - ': preempting to accommodate a higher priority pod'
      - 'Preempted in order to admit critical pod'
      - '\b[Rr]eason"?: ?"?PreemptionByScheduler'
    source: [binary kube-scheduler 1.34.3, binary kubelet 1.34.3]
rules:
  - id: scheduling.preempted
    kind: cause
    title: Pods of higher priority displace this one
    about: >-
      When a pod finds no room, the scheduler removes pods of lower priority to make some. Their successors
      may then stay Pending. No node is under pressure, unlike with an eviction. A PriorityClass that is the
      global default outranks every pod from before it. Placeholder pods are meant to be displaced.
    frequency: rare
    explains_in_subject: [pod.pending, scheduling.insufficient-resources]
    proofs:
      - confidence: likely
        match:
          victim: {fact: scheduler.pod_preempted, where: "victim.pasted && !victim.pod.orValue('').matches('overprovision|placeholder|balloon|pause')"}
        optional:
          event: {fact: k8s.event, join: {path: victim.path, line: victim.line}}
          successor: {fact: scheduler.no_node_fits, where: "successor.pod.startsWith(victim.pod.find('^(.+-)[a-z0-9]{5}$'))"}
        summary: "{victim.pod ?? A pod} was removed from {victim.place ?? its node} to make room for one of higher priority."
        nodes: []
        subjects: ['{event.workload}', 'pod/{victim.namespace}/{victim.pod}', 'pod/{successor.namespace}/{successor.pod}']
      - confidence: likely
        match:
          event: {fact: k8s.event, past: true, where: "event.reason == 'Preempted' && !event.object.matches('overprovision|placeholder|balloon|pause')"}
          waiting: {fact: k8s.pod.unscheduled, join: {workload: event.workload}, where: waiting.workload == event.workload}
        summary: "{event.object} was removed for a pod of higher priority, and {waiting.name} finds no room."
        nodes: []
        subjects: ['{waiting.workload}', 'pod/{waiting.namespace}/{waiting.pod}']
    ruled_out:
      - match:
          waiting: symptom.pod.pending
        unless_seen:
          victim: {fact: scheduler.pod_preempted, past: true}
        summary: No pod is seen to have been preempted.
    next:
      - {command: kubectl get priorityclasses, why: It shows the priorities and which is the default.}
      - {command: 'kubectl get events -A --field-selector reason=Preempted', why: It shows which pods are displaced.}
    fix:
      - 'Give the workload a fitting `priorityClassName`, set `preemptionPolicy: Never` in the class of the other, or add room.'
    links: [https://kubernetes.io/docs/concepts/scheduling-eviction/pod-priority-preemption/]
