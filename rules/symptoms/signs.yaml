format: 1
signals:
  - id: minikube.gave_up
    patterns: ['Exiting due to (?<code>[A-Z][A-Z_0-9]+): ']
    source: [kubernetes/minikube pkg/minikube/exit/exit.go]
  - id: systemd.unit_exited
    patterns:
      - '^(?<name>[\w@.-]+)\.service: [Mm]ain process exited, code=(?:exited, status=[1-9]|dumped)'
      - '^(?<name>[\w@.-]+)\.service: Failed with result'
      - '^Job for (?<name>[\w@.-]+)\.service failed because'
    source: [binary systemd 252.38]
    unchecked: true
rules:
  - id: program.fatal-error
    kind: symptom
    last_resort: true
    title: A program stops with an error
    proofs:
      - match:
          error: {fact: failure, where: "error.fatal && (error.pasted || !error.healthy.orValue(false))"}
        summary: "{error.who ?? A program} stops: {error.reason}"
    next:
      - &whole_log
        command: journalctl --no-pager -n 2000
        node: node
        why: The lines before the error show what led up to it.
      - &pods
        command: kubectl get nodes,pods -A -o wide
        why: It shows what else fails, and where.

  - id: object.condition-failing
    kind: symptom
    last_resort: true
    title: An object says that it is failing
    proofs:
      - match:
          condition: {fact: failure, where: "condition.source in ['condition', 'claim']"}
        summary: "{condition.who ?? An object}: {condition.message}"
        subjects: ['{condition.who}']
    next:
      - &events
        command: kubectl get events -A --sort-by=.lastTimestamp
        why: Its controller says there what it has tried.
      - *pods

  - id: workload.short-of-replicas
    kind: symptom
    last_resort: true
    title: A workload lacks ready replicas
    proofs:
      - match:
          short: {fact: failure, where: short.source == 'workload'}
        summary: "{short.who}: {short.message}."
        subjects: ['{short.who}']
    next:
      - command: kubectl describe pods -n {namespace}
        why: It shows why the pods that exist are not ready.
      - *events

  - id: pod.failing
    kind: symptom
    last_resort: true
    title: A pod or one of its containers is not running
    proofs:
      - match:
          stuck: {fact: failure, where: "stuck.source in ['pod', 'container']"}
        summary: "{stuck.who ?? A pod}: {stuck.message}"
    next:
      - command: kubectl describe pod -n {namespace} {pod}
        why: Its state and events say what it waits for.
      - *pods

  - id: host.unit-failing
    kind: symptom
    last_resort: true
    title: A systemd unit that the cluster needs has failed or is stuck
    about: >-
      Healthy machines often have a failed unit that the cluster does not need. In a bundle those are only listed
      among the errors.
    proofs:
      - match:
          service:
            fact: failure
            where: >-
              service.source == 'unit' && (service.pasted
              || service.who.matches('kube|k3s|k0s|k8s|rke2|containerd|crio|docker|etcd|flannel|calico|cilium|bird|frr|keepalived|haproxy|jujud|openvswitch|ovs|ovn|networkd$|resolved$|NetworkManager$'))
        summary: "{service.who} on {service.node ?? a node}: {service.message}."
    next:
      - command: journalctl -u {service.who} --no-pager -n 200
        node: node
        why: Its last lines say why it stops.

  - id: event.warning-recurs
    kind: symptom
    last_resort: true
    title: A warning event recurs
    proofs:
      - match:
          warning:
            fact: failure
            where: warning.source == 'event' && (warning.pasted || warning.count > 2 && !warning.healthy.orValue(false))
        unless_seen:
          bound:
            fact: k8s.claim
            join: {namespace: warning.namespace}
            where: >-
              bound.phase == 'Bound' && warning.who.matches('^persistentvolumeclaim/') && warning.who.endsWith('/' + bound.name)
              && warning.message.matches('(?i)storage ?class|provision|bind')
        summary: "{warning.who ?? An object} is warned of: {warning.reason}"
        subjects: ['{warning.who}']
    next: [*events, *pods]

  - id: program.error
    kind: symptom
    last_resort: true
    title: A program reports an error, and is not seen to be well
    about: >-
      Healthy programs log errors too. So in a bundle an error counts only if it recurs, is known or is the kubelet's
      about a pod, and its pod, unit or node is not seen to be well.
    proofs:
      - match:
          error:
            fact: failure
            where: >-
              error.source in ['log', 'command'] && !error.fatal
              && (error.pasted || error.source == 'log' && !error.healthy.orValue(false)
              && (!error.collected || error.count > 2 && (error.known || error.component == 'kubelet' && has(error.pod))))
        summary: "{error.who ?? A program} fails: {error.reason}"
    next: [*pods, *whole_log]
