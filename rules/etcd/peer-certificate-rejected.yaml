format: 1
signals:
  - id: etcd.peer_handshake_failed
    patterns:
      - '(?<reason>tls: \S+ does not match any of DNSNames)'
      - 'rejected connection on peer endpoint.{0,400}?(?<reason>tls: (?:bad certificate|unknown certificate authority|client didn.t provide a certificate)|client certificate authentication failed|x509: certificate (?:signed by unknown authority|specifies an incompatible key usage))'
      - '(?:prober detected unhealthy status|health check for peer \w+ could not connect|failed to reach the peer ?URL|failed to get cluster response|could not get cluster response from|failed to dial \w+ on stream|https://\S+:2380/(?:version|members|raft)).{0,300}?(?<reason>tls: (?:bad certificate|unknown certificate authority)|x509: certificate (?:signed by unknown authority|is valid for [^"]{1,120}|specifies an incompatible key usage)|x509: cannot validate certificate for \S+)'
    source: [etcd-io/etcd server/embed/config_logging.go, etcd-io/etcd client/pkg/transport/listener_tls.go, etcd-io/etcd server/etcdserver/api/rafthttp/probing_status.go]
    unchecked: true
  - id: etcd.handshake_failed
    patterns: ['rejected connection.{0,400}?(?<reason>tls: bad certificate|x509: certificate specifies an incompatible key usage)']
    source: [etcd-io/etcd server/embed/config_logging.go]
rules:
  - id: etcd.peer-certificate-rejected
    kind: cause
    title: etcd members refuse each other's certificates
    about: >-
      A member is both server and client to its peers. Its peer certificate needs both usages, the common authority,
      and the address that its connections come from, which NAT or a second interface changes. The port is open, and
      a rejection that ends in EOF is only a health check.
    frequency: rare
    explains: [etcd.unhealthy, etcd.quorum-lost, etcd.learner-stuck]
    instead_of: [tls.ca-mismatch, tls.san-missing]
    afflicts: [etcd]
    explains_in_subject: [pod.crash-loop, control-plane.restarting]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: etcd.peer_handshake_failed, printed_by: [etcd], where: refusal.pasted || refusal.count > 10}
        unless_seen:
          expired: x509.expired
        summary: "etcd on {refusal.node ?? a node} and a peer fail their handshake: {refusal.reason}."
      - confidence: possible
        weight: 6
        match:
          refusal: {fact: etcd.handshake_failed, printed_by: [etcd], where: "refusal.pasted && !refusal.text.contains('client endpoint')"}
        summary: "etcd rejects a connection, which may be a peer's or a client's: {refusal.reason}."
    next:
      - {command: 'openssl x509 -noout -issuer -dates -ext subjectAltName,extendedKeyUsage -in <peer certificate>', node: node, why: "On each member, it needs the same issuer, both usages, and the member's address."}
    fix:
      - Issue that member a peer certificate from the cluster's etcd authority, for server and client use, with every address that it connects from. Then restart it.
    links: [https://etcd.io/docs/v3.5/op-guide/security/]
