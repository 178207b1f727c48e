format: 1
facts:
  - id: cert_manager.certificate
    about: A Certificate of cert-manager.
    from: {group: cert-manager.io, kind: Certificate, names: [cert, certs]}
    fields:
      ready: {path: 'status.conditions[type=Ready].status', column: READY}
      issuer: {path: spec.issuerRef.name, column: ISSUER}
      issuer_kind: {path: spec.issuerRef.kind, default: Issuer}
      created: {path: metadata.creationTimestamp, type: time}
    samples:
      - command: kubectl -n shop get certificates
        text: |
          NAME    READY   SECRET      AGE
          front   False   front-tls   4h
        facts: [{name: front, ready: 'False'}]

  - id: cert_manager.issuer
    about: An Issuer or ClusterIssuer.
    from: {group: cert-manager.io, kind: [Issuer, ClusterIssuer]}
    fields:
      ready: {path: 'status.conditions[type=Ready].status', column: READY}
      message: {path: 'status.conditions[type=Ready].message', column: STATUS}
    lists: false
    samples:
      - command: kubectl get clusterissuers
        text: |
          NAME     READY   AGE
          public   False   4h
        facts: [{name: public, ready: 'False'}]

  - id: cert_manager.acme_step
    about: An Order or a Challenge, with the reason for its state.
    from: {group: acme.cert-manager.io, kind: [Challenge, Order]}
    fields:
      state: {path: status.state, column: STATE}
      reason: {path: status.reason, column: REASON}
      domain: {path: spec.dnsName, column: DOMAIN}
      method: {path: spec.type}
      presented: {path: status.presented, type: bool}
      created: {path: metadata.creationTimestamp, type: time}
    collect: kubectl get orders,challenges -A -o yaml
    samples:
      - text: |
          apiVersion: acme.cert-manager.io/v1
          kind: Challenge
          metadata: {name: front-1, namespace: shop}
          spec: {dnsName: shop.example.org}
          status: {state: pending, reason: Waiting}
        facts: [{name: front-1, state: pending, reason: Waiting, domain: shop.example.org}]
