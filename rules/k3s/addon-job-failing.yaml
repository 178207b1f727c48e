format: 1
signals:
  - id: k3s.helm_job_ran
    patterns: ['^\+ helm(?:_v3)? (?:install|upgrade) ']
    source: [k3s-io/klipper-helm entry]
  - id: k3s.chart_refused
    patterns:
      - '^Error: (?:INSTALLATION|UPGRADE) FAILED: (?<reason>.{1,200})'
      - '^Error: (?<reason>failed to parse /config/values.{1,160})'
    unchecked: true
rules:
  - id: k3s.addon-job-failing
    kind: cause
    title: A bundled chart's install Job fails, so the add-on never appears
    about: >-
      k3s and RKE2 install their add-ons, the pod network among them, with helm-install Jobs. A wrong value in a
      HelmChartConfig, or objects that another install owns, make the Job fail again and again. A few restarts while
      it waits for its CRDs are normal, and a Job that cannot reach the API server has a network fault.
    frequency: common
    uses: [k3s|rke2]
    afflicts: [helm-install]
    explains: [cni.not-installed, dns.not-deployed]
    explains_in_subject: [pod.crash-loop]
    instead_of: [helm.ownership-conflict]
    proofs:
      - confidence: likely
        match:
          error: {fact: k3s.chart_refused, where: "!error.reason.matches('unreachable|dial tcp|Required CRDs are missing|deadline')"}
        optional:
          ran: k3s.helm_job_ran
          job: {fact: k8s.pod, where: "job.name.startsWith('helm-install-') && job.status.matches('CrashLoopBackOff|Error')"}
          asked: {fact: paste.command, where: "'logs' in asked.arguments && asked.arguments.exists(word, word.contains('helm-install-'))"}
        where: "error.pod.orValue('').startsWith('helm-install-') || !has(error.pod) && (has(ran.line) || has(job.name) || has(asked.line))"
        summary: "The install Job's Helm fails: {error.reason}"
        nodes: []
        subjects: ['pod/{error.namespace}/{error.pod}', 'pod/{job.namespace}/{job.name}']
      - confidence: possible
        weight: 6
        match:
          job: {fact: k8s.pod, where: "job.name.startsWith('helm-install-') && job.status.matches('CrashLoopBackOff|Error') && job.restarts > 3"}
        unless_seen:
          api: symptom.api_unreachable
          other: {fact: k8s.pod, where: "other.namespace == job.namespace && !other.name.startsWith('helm-install-') && other.status == 'CrashLoopBackOff'"}
        summary: "{job.name} has failed {job.restarts} times."
        nodes: []
        subjects: ['pod/{job.namespace}/{job.name}']
    ruled_out:
      - match:
          failing: symptom
        unless_seen:
          job: {fact: k8s.pod, where: "job.name.startsWith('helm-install-') && job.status.matches('CrashLoopBackOff|Error')"}
        summary: No install Job is seen to fail.
    next:
      - {command: 'kubectl -n kube-system logs {job.name} --tail=20', why: Helm's error is on its last lines.}
      - {command: kubectl get helmchartconfigs -A, why: It shows which charts were given values.}
    fix:
      - Correct `valuesContent` of the chart's HelmChartConfig, in its file in the server's manifests folder if it has one.
      - do: If you install that add-on yourself, list the bundled one under `disable`.
        loses: whatever the bundled add-on still serves, since it is uninstalled
    links: [https://docs.rke2.io/add-ons/helm]
