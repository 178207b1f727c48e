format: 1
rules:
  - id: workload.sidecar-keeps-job-alive
    kind: cause
    title: A Job does not end because its sidecar runs on
    about: >-
      A pod completes only when all its containers have. A proxy or log shipper beside the work never
      ends, so the pod stays NotReady, the Job stays active, and a CronJob piles up pods or skips its runs.
      The work itself has succeeded.
    frequency: rare
    explains_in_subject: [pod.not-ready]
    proofs:
      - confidence: likely
        match:
          work: {fact: k8s.container, where: "!work.init && work.state == 'terminated' && work.exit_code == 0 && (work.workload.orValue('').matches('^(cron)?job/') || work.pasted && work.restarts.orValue(0) == 0 && !work.workload.orValue('').matches('^(deployment|statefulset|daemonset)/'))"}
          sidecar: {fact: k8s.container, join: {object: work.object, namespace: work.namespace}, where: "!sidecar.init && sidecar.state == 'running' && (sidecar.name + ' ' + sidecar.image.orValue('')).matches('proxy|sidecar|envoy|agent|fluent|beat|promtail|vector|otel|collector|exporter|daprd')"}
        unless_seen:
          just_ended: {fact: capture, where: "!work.pasted && just_ended.time - work.exited < 120"}
        summary: The container {work.name} of {work.object} has completed, and {sidecar.name} keeps the pod running.
        nodes: []
        subjects: ['{work.workload}', 'pod/{work.namespace}/{work.pod}']
      - confidence: likely
        match:
          half: {fact: k8s.pod, where: half.status == 'NotReady' && half.restarts == 0 && half.pasted}
          job: {fact: k8s.object, where: "job.kind == 'Job' && half.name.startsWith(job.name + '-') && job.age_seconds > 300"}
        summary: One container of {half.name} has completed and another runs on, so the Job {job.name} does not end.
        nodes: []
        subjects: ['pod/{half.namespace}/{half.name}']
      - confidence: possible
        weight: 6
        match:
          half: {fact: k8s.pod, where: half.status == 'NotReady' && half.restarts == 0 && half.pasted}
        summary: "{half.name} is NotReady, which kubectl shows when one container has completed and another runs."
        nodes: []
        subjects: ['pod/{half.namespace}/{half.name}']
    clues:
      - weight: -4
        match:
          other: symptom
        summary: No Job's pod is seen with a completed container beside a running one.
    next:
      - {command: 'kubectl -n {namespace} describe pod {pod}', why: It shows which container has completed and which still runs.}
    fix:
      - 'From Kubernetes 1.29, make the sidecar an init container with `restartPolicy: Always`, which is stopped when the work ends. Otherwise have the work tell it to quit, or do not inject it into Jobs.'
    links: ['https://kubernetes.io/docs/concepts/workloads/pods/sidecar-containers/']
