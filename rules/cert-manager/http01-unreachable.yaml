format: 1
signals:
  - id: cert_manager.http01_failed
    patterns:
      - '(?<reason>failed to perform self check GET request)(?: .https?://(?<domain>%{NAME}))?'
      - '(?<reason>wrong status code .{1,2}\d{3}.{1,2},) expected'
      - '(?<reason>did not get expected response) (?:"[^"]*" )?when querying endpoint'
      - 'acme: authorization error for (?<domain>%{NAME}): (?<reason>\d+ urn:ietf:params:acme:error:(?:connection|unauthorized)).{0,200}/\.well-known/acme-challenge/'
      - 'Waiting for (?:HTTP|http)-01 challenge propagation: (?<reason>[a-z][a-z ]{3,40})'
    cleared_by: [cert_manager.issued]
    source: [cert-manager/cert-manager pkg/issuer/acme/http/http.go, cert-manager/cert-manager third_party/forked/acme/types.go]
rules:
  - id: cert-manager.http01-unreachable
    kind: cause
    title: The HTTP-01 check cannot fetch its token
    about: >-
      cert-manager fetches the token from the public name on port 80, and then the ACME server does. A 404
      means that another server or ingress class answers. A time-out from inside alone means that the
      router does not loop its own address back. "No such host" means that the name has no record. The
      first few checks fail while the solver starts.
    frequency: very-common
    explains: [cert-manager.certificate-not-ready, ingress.tls-secret-unusable]
    explains_in_subject: [network.connection-timeout, network.connection-refused, dns.name-not-found]
    uses: [cert-manager]
    afflicts: [cert-manager]
    proofs:
      - confidence: likely
        match:
          check: {fact: cert_manager.http01_failed, where: "(check.pasted || check.count >= 30) && !check.text.matches('lookup .*(i/o timeout|server misbehaving|connection refused)')"}
        summary: "The token for {check.domain ?? a certificate} cannot be fetched: {check.text.find('no such host|connection refused|i/o timeout|connection timed out|no route to host|deadline exceeded|EOF').orValue(check.reason)}."
        nodes: []
      - confidence: likely
        match:
          step: {fact: cert_manager.acme_step, where: "step.reason.matches('(?i)http-01 challenge propagation: |acme:error:(connection|unauthorized).*/acme-challenge/') && !step.reason.matches('lookup .*(i/o timeout|server misbehaving|connection refused)')"}
        unless_seen:
          young: {fact: capture, where: "!step.pasted && young.time - step.created < 600"}
        summary: "The challenge for {step.domain ?? a name} does not pass: {step.reason}"
        subjects: ['challenge/{step.namespace}/{step.name}']
    ruled_out:
      - match:
          other: cert_manager.dns01_failed
        summary: The challenge is one of DNS.
      - match:
          other: symptom.of_traffic
        unless_seen:
          waiting: {fact: symptom, where: "waiting.id == 'cert-manager.certificate-not-ready'"}
        summary: No Certificate is seen to wait.
    next:
      - {command: 'kubectl get challenges -A -o wide', why: It gives the address that is fetched and the answer.}
      - {command: 'curl -i http://<domain>/.well-known/acme-challenge/<token>', why: Run it from outside and from a pod. Both must get the token.}
    fix:
      - Point the name at the ingress, open port 80, and give the issuer's solver the controller's `ingressClassName`.
      - If only pods cannot reach the public address, have the cluster's DNS answer with the controller's inner one, or use DNS-01.
    links: ['https://cert-manager.io/docs/troubleshooting/acme/#http01-troubleshooting']
