format: 1
signals:
  - id: acme.rate_limited
    patterns:
      - 'acme:error:rateLimited:? (?:Error creating new \w+ :: )?(?::: )?(?<reason>.{1,140})'
      - '(?<reason>too many (?:certificates|failed authorizations|new orders) \(\d+\) (?:already issued|for|from).{0,100})'
    source: [letsencrypt/boulder probs/probs.go, letsencrypt/boulder ratelimits/limiter.go]
    cleared_by: [cert_manager.issued]
    unchecked: true
rules:
  - id: cert-manager.acme-rate-limited
    kind: cause
    title: The ACME server refuses more orders
    about: >-
      Let's Encrypt limits certificates for one set of names, and failed validations. Two Certificates that
      share a Secret, or a cluster that is rebuilt without its Secrets, use the allowance up. "Failed
      authorizations" means that a challenge had been failing before.
    frequency: occasional
    explains: [cert-manager.certificate-not-ready, ingress.tls-secret-unusable]
    proofs:
      - confidence: likely
        match:
          limit: acme.rate_limited
        summary: "The ACME server refuses: {limit.reason}"
        nodes: []
      - confidence: likely
        match:
          step: {fact: cert_manager.acme_step, where: "step.reason.contains('acme:error:rateLimited')"}
        summary: "{step.name}: {step.reason}"
        subjects: ['order/{step.namespace}/{step.name}']
    next:
      - {command: 'kubectl get certificates,certificaterequests -A', why: 'Many requests for one Certificate, or one Secret under two, show what reissues.'}
    fix:
      - Stop whatever reissues, and wait until the time that the message gives. Test against the staging server meanwhile.
    links: [https://letsencrypt.org/docs/rate-limits/]
