format: 1
signals:
  - id: cert_manager.issuer_unusable
    patterns:
      - '(?<reason>Referenced "(?:Cluster)?Issuer" not found(?:: \S+ "[^" ]+" not found)?)'
      - '(?<reason>Referenced issuer does not have a Ready status condition)'
      - '(?<reason>Failed to (?:register|verify|update) ACME account:.{0,160})'
      - '(?<reason>Error initializing issuer: .{1,160})'
      - '(?<reason>Error getting keypair for CA issuer: .{1,160})'
      - '(?<reason>ACME client for issuer not initialised)'
      - '(?<reason>failed to (?:register an|verify|update) ACME account.{0,160})'
      - '(?:[Rr]eason"?: ?"?|Warning )(?<reason>Err(?:RegisterACMEAccount|VerifyACMEAccount|InitIssuer|GetKeyPair))\b'
      - '(?:[Rr]eason"?: ?"?|Normal |Warning )(?<reason>IssuerNot(?:Found|Ready))\b'
    cleared_by: [cert_manager.issued]
    source:
      - cert-manager/cert-manager pkg/controller/certificaterequests/sync.go
      - cert-manager/cert-manager pkg/controller/issuers/sync.go
      - cert-manager/cert-manager pkg/issuer/acme/setup.go
      - cert-manager/cert-manager pkg/issuer/ca/setup.go
      - cert-manager/cert-manager pkg/acme/accounts/registry.go
  - id: cert_manager.issued
    patterns: ['The certificate has been successfully issued', 'Certificate fetched from issuer successfully', 'Signing CA verified', 'verified existing registration with ACME server']
    source:
      - cert-manager/cert-manager pkg/controller/certificates/issuing/issuing_controller.go
      - cert-manager/cert-manager pkg/controller/certificaterequests/util/reporter.go
      - cert-manager/cert-manager pkg/issuer/ca/setup.go
      - cert-manager/cert-manager pkg/issuer/acme/setup.go
rules:
  - id: cert-manager.issuer-not-ready
    kind: cause
    title: A Certificate's issuer is absent, of the wrong kind or not ready
    about: >-
      A reference means an Issuer in the same namespace unless its kind says ClusterIssuer. An issuer that
      exists may lack its Secret, or be refused an ACME account. No Order is made meanwhile. If the issuer
      cannot look up or reach its server, the fault is the network's.
    frequency: common
    explains: [cert-manager.certificate-not-ready, ingress.tls-secret-unusable]
    proofs:
      - confidence: likely
        match:
          unusable: {fact: cert_manager.issuer_unusable, where: "unusable.pasted && !unusable.text.matches('dial tcp|lookup |deadline exceeded|[tT]imeout|rateLimited')"}
        unless_seen:
          unreached: &unreached {fact: cert_manager.issuer_unusable, where: "unreached.text.matches('dial tcp|lookup |deadline exceeded|[tT]imeout')"}
          well: {fact: cert_manager.issuer, where: "well.ready == 'True' && !unusable.reason.matches('Issuer\" not found|IssuerNotFound')"}
        summary: &summary "cert-manager cannot use the issuer: {unusable.reason}"
        nodes: []
      - confidence: likely
        match:
          issuer: &unready {fact: cert_manager.issuer, where: "issuer.ready == 'False' && !issuer.message.orValue('').matches('dial tcp|lookup |deadline exceeded|[tT]imeout|rateLimited')"}
          waiting: {fact: cert_manager.certificate, where: "waiting.ready == 'False' && waiting.issuer.orValue(issuer.name) == issuer.name"}
        unless_seen:
          unreached: *unreached
        summary: "The issuer {issuer.name} is not ready: {issuer.message ?? no reason is shown}."
        subjects: ['certificate/{waiting.namespace}/{waiting.name}']
      - confidence: likely
        match:
          request: {fact: k8s.condition, where: "request.object_kind == 'CertificateRequest' && request.message.matches('^Referenced \"(Cluster)?Issuer\" not found')"}
        summary: "{request.object} waits: {request.message}"
        subjects: ['certificaterequest/{request.namespace}/{request.object}']
      - confidence: likely
        match:
          issuer: *unready
        where: issuer.pasted
        unless_seen:
          unreached: *unreached
          other: symptom.beside_ingress
          limited: acme.rate_limited
        summary: "The issuer {issuer.name} is not ready: {issuer.message ?? no reason is shown}."
        nodes: []
      - confidence: possible
        weight: 0
        match:
          unusable: {fact: cert_manager.issuer_unusable, where: unusable.pasted || unusable.count >= 10}
        unless_seen:
          traffic: symptom.of_traffic
        summary: *summary
        nodes: []
    ruled_out:
      - match:
          step: cert_manager.acme_step
        summary: The issuer has made {step.name}, so it works.
    next:
      - {command: 'kubectl get clusterissuers,issuers -A -o wide', why: 'It shows the kind, namespace and state of each issuer.'}
    fix:
      - Give `issuerRef` the issuer's name and kind. On an Ingress, a ClusterIssuer needs the annotation `cert-manager.io/cluster-issuer`.
      - Mend what the issuer's status reports. A ClusterIssuer reads its Secrets from %{CERT_MANAGER_NAMESPACE}.
    links: [https://cert-manager.io/docs/troubleshooting/]
