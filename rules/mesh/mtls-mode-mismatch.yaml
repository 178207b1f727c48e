format: 1
signals:
  - id: envoy.no_filter_chain
    patterns: [' NR filter_chain_not_found ']
    source: [envoyproxy/envoy docs/root/configuration/http/http_conn_man/response_code_details.rst]
  - id: envoy.peer_not_tls
    patterns: ['TLS[_ ]error:.{0,40}OPENSSL_internal:WRONG_VERSION_NUMBER']
    unchecked: true
  - id: mesh.plaintext_refused
    patterns: ['explicitly denied by: \S+/istio_converted_static_strict', 'direct connections must be mutually authenticated']
    refines: [mesh.request_denied]
    source: [istio/ztunnel src/proxy.rs, linkerd/linkerd2-proxy linkerd/app/inbound/src/direct.rs]
  - id: istio.tls_mode_shown
    patterns:
      - '\bmode: (?<mode>STRICT)\b'
      - '\bmode"?: ?"?(?<mode>DISABLE|ISTIO_MUTUAL)\b'
    unchecked: true
views:
  - {id: mesh.peer_authentication.strict, about: A policy that demands mesh TLS., fact: mesh.peer_authentication, where: "it.mode == 'STRICT'"}
rules:
  - id: mesh.mtls-mode-mismatch
    kind: cause
    title: Only one end of a connection uses the mesh's TLS
    about: >-
      A workload in STRICT mode resets any client that has no proxy, or whose DestinationRule turns TLS off.
      A rule that forces ISTIO_MUTUAL towards a pod without a proxy fails the other way round. A policy
      that denies answers 403 instead. At a gateway, a missing filter chain means an unknown server name.
    frequency: common
    uses: [istio]
    explains: [mesh.upstream-reset]
    proofs:
      - confidence: likely
        match:
          plain: {fact: mesh.plaintext_refused, where: plain.pasted}
        summary: A proxy refuses a client that comes without the mesh's TLS.
        nodes: []
      - confidence: likely
        match:
          chain: {fact: envoy.no_filter_chain, where: "chain.pasted && !chain.pod.orValue('').contains('gateway')"}
          strict: mesh.peer_authentication.strict
        summary: The PeerAuthentication {strict.name} is STRICT, and the proxy turns away a client that comes without mesh TLS.
        nodes: []
      - confidence: likely
        match:
          reset: {fact: envoy.upstream_reset, where: reset.pasted}
          strict: mesh.peer_authentication.strict
          rule: {fact: mesh.destination_rule, where: "rule.tls_mode == 'DISABLE' && rule.pasted"}
        summary: The DestinationRule {rule.name} turns TLS off, and the PeerAuthentication {strict.name} demands it.
        nodes: []
      - confidence: likely
        match:
          garbled: {fact: envoy.peer_not_tls, where: garbled.pasted}
          rule: {fact: mesh.destination_rule, where: "rule.tls_mode == 'ISTIO_MUTUAL'"}
        summary: The DestinationRule {rule.name} forces mesh TLS, and the backend answers in plain text.
        nodes: []
      - confidence: likely
        match:
          strict: {fact: mesh.peer_authentication.strict, where: strict.pasted}
          request: {fact: probe.request, where: "request.outcome == 'reset' && request.tool in ['curl', 'wget'] && request.port != 443"}
        unless_seen:
          hidden: istio.black_hole
          mode: istio.registry_only_shown
        summary: The PeerAuthentication {strict.name} is STRICT, and a plain request is reset, where a client with a proxy would get a status.
        nodes: []
      - confidence: likely
        match:
          reset: {fact: envoy.upstream_reset, where: reset.pasted}
          plain: {fact: istio.tls_mode_shown, where: plain.pasted && plain.mode == 'DISABLE'}
        optional:
          policy: mesh.peer_authentication.strict
          shown: &shown {fact: istio.tls_mode_shown, where: shown.pasted && shown.mode == 'STRICT'}
        where: has(policy.mode) || has(shown.mode)
        summary: One setting turns the mesh's TLS off, another demands it, and connections end before any answer.
        nodes: []
      - confidence: likely
        match:
          garbled: {fact: envoy.peer_not_tls, where: garbled.pasted}
          forced: {fact: istio.tls_mode_shown, where: forced.pasted && forced.mode == 'ISTIO_MUTUAL'}
        summary: A rule forces mesh TLS, and the backend answers in plain text.
        nodes: []
      - confidence: likely
        match:
          shown: *shown
        optional:
          chain: {fact: envoy.no_filter_chain, where: chain.pasted}
          reset: {fact: failure, where: "reset.pasted && reset.message.contains('(56) Recv failure: Connection reset')"}
        where: has(chain.line) || has(reset.line)
        summary: The mesh's mode is STRICT, and a client that comes without its TLS is turned away.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          chain: {fact: envoy.no_filter_chain, where: chain.pasted}
        summary: A proxy has no filter chain for a connection, as when plain text reaches a STRICT workload.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          garbled: {fact: envoy.peer_not_tls, where: garbled.pasted}
        summary: Envoy starts TLS, and the backend answers in plain text.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          strict: {fact: mesh.peer_authentication.strict, where: strict.pasted}
          reset: {fact: failure, where: "reset.class == 'reset' || reset.message.matches('ECONNRESET|Connection reset|Empty reply')"}
        summary: Connections are reset, and the PeerAuthentication {strict.name} is STRICT.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          strict: {fact: mesh.peer_authentication.strict, where: strict.pasted}
          rule: {fact: mesh.destination_rule, where: "rule.tls_mode == 'DISABLE'"}
        summary: The DestinationRule {rule.name} turns TLS off, and the PeerAuthentication {strict.name} demands it.
        nodes: []
      - confidence: possible
        match:
          reset: {fact: envoy.upstream_reset, where: "reset.pasted && reset.reason.matches('termination|reset')"}
          strict: mesh.peer_authentication.strict
        summary: The backend ends the connection, and the PeerAuthentication {strict.name} is STRICT.
        nodes: []
    clues:
      - match:
          strict: mesh.peer_authentication.strict
        summary: The PeerAuthentication {strict.name} is STRICT.
    next:
      - {command: 'kubectl get peerauthentications,destinationrules -A -o yaml', why: The server's mode and the client's TLS setting must agree.}
    fix:
      - Put both ends in the mesh, and take the `tls` setting out of the DestinationRule so that Istio chooses.
      - If a client must stay outside, make only the port that it calls PERMISSIVE. That port then takes plain text from anyone.
    links: [https://istio.io/latest/docs/ops/common-problems/network-issues/]
