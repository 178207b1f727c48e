format: 1
rules:
  - id: workload.process-exits-cleanly
    kind: cause
    title: A container's program ends at once, without an error
    about: >-
      A container lives as long as its first process. A shell without input, a script that finishes or a
      server that goes into the background exits with 0, and the kubelet restarts it like a crash. A program
      that is told to stop, after a failed probe or a changed sandbox, also exits with 0, but later.
    frequency: rare
    explains_in_subject: [pod.crash-loop, pod.not-ready]
    proofs:
      - confidence: likely
        match:
          ended: &ended
            fact: k8s.container
            where: >-
              !ended.init && ended.exit_code == 0 && ended.exit_reason == 'Completed' && ended.state != 'running'
              && (ended.restarts > 1 || ended.reason == 'CrashLoopBackOff') && ended.ran_for.orValue(0) <= 20
              && !ended.namespace.orValue('').matches('^kube-|-system$') && !ended.object.orValue('').matches('^(kube-|etcd-|coredns|calico|cilium)')
        where: ended.ran_for <= 5
        unless_seen: &not_stopped
          probe: {fact: kubelet.probe_failed, join: {pod: ended.pod, namespace: ended.namespace}, where: probe.probe != 'Readiness'}
          sandbox: {fact: kubelet.sandbox_changed, join: {pod: ended.pod, namespace: ended.namespace}}
          error: {fact: failure, join: {pod: ended.pod, namespace: ended.namespace}, where: "error.source in ['log', 'command'] && error.class != 'vague' && error.component.orValue('') != 'kubelet'"}
        summary: &exits The container {ended.name} of {ended.object ?? a pod} exits with code 0 soon after each start.
        nodes: []
        subjects: &subjects ['{ended.workload}', 'pod/{ended.namespace}/{ended.pod}']
      - confidence: likely
        match:
          ended: *ended
        where: ended.pasted && ended.reason == 'CrashLoopBackOff' && !has(ended.ran_for)
        unless_seen:
          probed: {fact: k8s.probe, join: {pod: ended.pod, namespace: ended.namespace}, where: "!probed.probe.matches('(?i)readiness')"}
          probe: {fact: kubelet.probe_failed, join: {pod: ended.pod, namespace: ended.namespace}}
          sandbox: kubelet.sandbox_changed
          other: {fact: symptom, where: "!(other.id in ['pod.crash-loop', 'pod.not-ready'])"}
          said: {fact: failure, where: "said.source in ['log', 'command'] && said.class != 'vague'"}
        summary: A container of {ended.object ?? a pod} exits with code 0 each time, and nothing is seen to stop it.
        nodes: []
        subjects: *subjects
      - confidence: likely
        match:
          done: {fact: k8s.pod, past: true, where: done.pasted && done.status == 'Completed' && done.restarts > 1 && !done.namespace.orValue('').startsWith('kube-')}
          # No probe fails often enough for that in so short a time.
          young: {fact: k8s.object, past: true, join: {path: done.path, line: done.line}, where: young.age_seconds < 60}
        unless_seen:
          probe: {fact: kubelet.probe_failed, join: {pod: done.pod, namespace: done.namespace}}
          sandbox: kubelet.sandbox_changed
          well: {fact: k8s.pod, join: {name: done.name}, where: well.ready}
        summary: "{done.name} has completed and been restarted {done.restarts} times within {young.age_seconds} s."
        nodes: []
        subjects: ['pod/{done.namespace}/{done.name}']
      - confidence: possible
        weight: 6
        match:
          ended: *ended
        unless_seen: *not_stopped
        summary: *exits
        nodes: []
        subjects: *subjects
    clues:
      - weight: 8
        match:
          done: {fact: k8s.pod, where: done.status == 'Completed' && done.restarts > 1 && done.pasted}
        summary: "{done.name} has completed, and was restarted {done.restarts} times."
      - weight: -3
        match:
          addon: symptom.add_on_down
        summary: An add-on's command comes with it and stays in the foreground.
    ruled_out:
      - match:
          failed: {fact: k8s.container, where: "!failed.ready && failed.exit_code > 0"}
        unless_seen:
          clean: {fact: k8s.container, where: "!clean.init && clean.exit_code == 0 && clean.restarts > 0"}
        summary: The container {failed.name} exits with code {failed.exit_code}.
    next:
      - {command: 'kubectl -n {namespace} logs {pod} --previous', why: It shows what the program did before it ended.}
    fix:
      - Give the container a command that stays in the foreground. If it is meant to run once, make it a Job.
    links: ['https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle/#restart-policy']
