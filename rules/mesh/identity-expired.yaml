format: 1
signals:
  - id: mesh.certificate_expired
    patterns:
      - '(?:×|\[FAIL\]) (?<what>issuer cert|trust anchors) (?:is|are) within (?:its|their) validity period'
      - '(?<what>issuer certificate) is not valid anymore\. Expired on '
      - '(?:Failed to (?:certify|obtain) identity|CA cert validation failure|failed to verify issuer credentials).{0,300}certificate has expired or is not yet valid(?:$|[^:]|: current time \S+ is after)'
      - '(?:failed to warm certificate|failed to sign CSR).{0,400}certificate has expired (?:at |or is not yet valid: current time \S+ is after)'
      - 'linkerd-identity\S{0,200}.{0,200}invalid peer certificate: (?:Cert)?Expired'
    refines: [x509.expired, x509.outside_validity]
    source:
      - linkerd/linkerd2 pkg/healthcheck/healthcheck.go
      - linkerd/linkerd2 pkg/identity/service.go
      - linkerd/linkerd2 pkg/issuercerts/issuercerts.go
      - linkerd/linkerd2-proxy linkerd/proxy/identity-client/src/certify.rs
      - istio/istio security/pkg/pki/util/generate_cert.go
    unchecked: true
rules:
  - id: mesh.identity-expired
    kind: cause
    title: The mesh's issuer or trust anchor has expired
    about: >-
      A mesh has an authority of its own, and Linkerd's default one lasts a year. After that no proxy gets a
      certificate: new pods never become ready, and running ones fail within a day. The cluster's own
      certificates are not involved, and renewing them does not help.
    frequency: rare
    uses: [istio|linkerd]
    afflicts: [istio, linkerd]
    explains: [mesh.control-plane-unreachable]
    explains_in_subject: [pod.not-ready, pod.probe-failing, pod.crash-loop]
    proofs:
      - confidence: likely
        match:
          expired: mesh.certificate_expired
        summary: The mesh's {expired.what ?? signing certificate} has run out, so proxies get no identity.
        nodes: []
        subjects: ['pod/{expired.namespace}/{expired.pod}']
    next:
      - {command: linkerd check --proxy, why: 'It says which certificate has expired. For Istio, look at the dates in the Secret cacerts or istio-ca-secret.'}
    fix:
      - Issue a new issuer certificate from the same trust anchor, and restart the control plane. If the anchor has expired too, replace both and restart every pod of the mesh.
    links: [https://linkerd.io/2-edge/tasks/replacing_expired_certificates/]
