format: 1
signals:
  - id: api.webhook_call_failed
    patterns: ['[Ii]nternal error occurred: failed calling (?:admission )?webhook "(?<webhook>[^" ]+)": .{0,300}?(?<reason>no endpoints available|service "[^" ]+" not found|connection refused|context deadline exceeded|i/o timeout|no route to host|Client\.Timeout|x509: )']
rules:
  - id: workload.webhook-unreachable
    kind: cause
    title: An admission webhook does not answer, so the API server refuses changes
    about: >-
      A webhook whose failure policy is Fail blocks every request that it covers while it cannot be
      called. Often its product was removed and its configuration left behind, or its pod is down. A
      time-out means instead that the control plane cannot reach pods, which is the network's fault.
    frequency: occasional
    explains: [workload.pods-not-created]
    proofs:
      - confidence: likely
        match:
          call: {fact: api.webhook_call_failed, where: "call.reason.endsWith('not found') && (call.pasted || call.count > 2)"}
        summary: "The API server cannot call the webhook {call.webhook}: {call.reason}."
        nodes: []
      - confidence: possible
        weight: 0
        match:
          call: {fact: api.webhook_call_failed, where: "call.reason in ['no endpoints available', 'connection refused'] && (call.pasted || call.count > 2)"}
        summary: "Nothing serves the webhook {call.webhook}: {call.reason}."
        nodes: []
    next:
      - {command: 'kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations -o yaml | grep -A 4 ''service:''', why: 'It names the Service behind each webhook, whose pod must be ready.'}
    fix:
      - Bring back the pod behind {call.webhook ?? the webhook}. If its product is gone, delete its webhook configuration.
    links: ['https://kubernetes.io/docs/reference/access-authn-authz/extensible-admission-controllers/#failure-policy']
