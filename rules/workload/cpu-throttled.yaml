format: 1
rules:
  - id: workload.cpu-throttled
    kind: cause
    title: A CPU limit makes a container miss its probes
    about: >-
      A container that has used its quota is paused for the rest of each tenth of a second, however idle
      the node is. It then starts slowly and answers late, and a liveness probe kills it. Some throttling is
      usual under any limit; a refused connection or an error status is not its sign.
    frequency: rare
    explains_in_subject: [pod.probe-failing]
    proofs:
      - confidence: likely
        match:
          cpu: &cpu {fact: cgroup.cpu, where: "cpu.periods > 100 && cpu.periods - cpu.throttled < cpu.throttled + cpu.throttled + cpu.throttled"}
          late: {fact: kubelet.probe_failed, join: {pod: cpu.pod, namespace: cpu.namespace}, where: "late.text.matches('deadline exceeded|Timeout|timed out|timeout') && (has(cpu.pod) || cpu.pasted)"}
        summary: "{late.pod ?? A container} was throttled in {cpu.throttled} of {cpu.periods} periods, and its probes time out."
        nodes: []
        subjects: ['pod/{late.namespace}/{late.pod}']
      - confidence: possible
        weight: 6
        match:
          cpu: *cpu
        where: cpu.pasted
        summary: A container was throttled in {cpu.throttled} of {cpu.periods} periods.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          late: {fact: kubelet.probe_failed, where: "late.pasted && late.text.matches('deadline exceeded|Client.Timeout|timed out')"}
          small: {fact: paste.setting, where: "small.key.endsWith('cpu') && small.value.matches('^([0-9]{1,2}|100)m$')"}
        summary: Probes time out, and a CPU setting is only {small.value}.
        nodes: []
    clues:
      - weight: 7
        match:
          late: {fact: kubelet.probe_failed, where: "late.text.matches('deadline exceeded|Timeout|timed out')"}
          limited: {fact: k8s.container, join: {pod: late.pod, namespace: late.namespace}, where: "limited.limits['cpu'].matches('^(1?[0-9]{1,2}|200|250)m$')"}
        summary: Probes time out, and {limited.name} may use only {limited.limits['cpu']} of CPU.
    ruled_out:
      - match:
          free: {fact: cgroup.cpu, where: free.pasted && free.throttled == 0}
        unless_seen:
          held: {fact: cgroup.cpu, where: held.throttled > 0}
        summary: The container has never been throttled.
    next:
      - {command: 'kubectl -n {namespace} exec {pod} -- cat /sys/fs/cgroup/cpu.stat /sys/fs/cgroup/cpu/cpu.stat', why: Compare nr_throttled with nr_periods. Only one of the files exists.}
    fix:
      - Raise or remove the container's CPU limit, and keep a request that fits its use.
    links: ['https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/']
