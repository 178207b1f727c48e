format: 1
signals:
  - id: tls.plain_record_received
    patterns: ['Unrecognized SSL message, plaintext connection']
    unchecked: true
  - id: nginx.upstream_other_protocol
    patterns:
      - '(?<reason>upstream sent no valid HTTP/1\.0 header)'
      - '(?<reason>upstream sent too large http2 frame): 4740180'
      - '(?<reason>wrong version number|unknown protocol|packet length too long).{0,80} while SSL handshaking to upstream'
      - '(?:500 Internal Server Error|502 Bad Gateway).{0,20}(?:error=|caused by: )"?tls: (?<reason>first record does not look like a TLS handshake)'
      - '(?<reason>upstream sent unexpected http2 frame|upstream sent invalid http2)'
    source: [nginx/nginx src/http/modules/ngx_http_proxy_module.c, nginx/nginx src/http/modules/ngx_http_grpc_module.c, nginx/nginx src/http/ngx_http_upstream.c]
    unchecked: true
  - id: http.plain_request_to_tls
    patterns: ['^Client sent an HTTP request to an HTTPS server', 'The plain HTTP request was sent to HTTPS port']
    source: [binary kube-apiserver 1.34.3, nginx/nginx src/http/ngx_http_special_response.c]
  - id: tls.plain_client_logged
    patterns: ['TLS handshake error from \S+ (?:client sent an HTTP request to an HTTPS server|tls: first record does not look like a TLS handshake)']
    source: [binary kubectl 1.34.3]
rules:
  - id: ingress.backend-protocol-mismatch
    kind: cause
    title: The controller speaks HTTP to a TLS or gRPC backend, or the reverse
    about: >-
      A controller ends TLS and calls the backend in plain HTTP/1.1 unless it is told otherwise, whatever
      the port's number. A backend that expects TLS or gRPC then answers 400 or hangs up. A client that
      itself dials a TLS port with http:// gets the same 400, and so does a load balancer that ends TLS
      and forwards to the controller's HTTPS port.
    frequency: occasional
    explains: [ingress.bad-gateway]
    proofs:
      - confidence: likely
        match:
          garbled: {fact: nginx.upstream_other_protocol, where: garbled.pasted || garbled.count >= 10}
        summary: "The proxy and its backend speak different protocols: {garbled.reason}."
        nodes: []
      - confidence: likely
        match:
          refusal: {fact: http.plain_request_to_tls, where: refusal.pasted}
          edge: cluster.uses.ingress
        unless_seen:
          direct: {fact: probe.request, where: "direct.line <= refusal.line && refusal.line - direct.line < 12 && direct.port in [443, 6443, 8443, 10250]"}
          command: {fact: paste.command, where: "command.program == 'curl' && command.arguments.exists(word, word.matches('^(http://)?[^/]+:[0-9]*443'))"}
        summary: A request through the ingress reaches a TLS port as plain HTTP.
        nodes: []
      - confidence: likely
        match:
          refusal: {fact: http.plain_request_to_tls, where: refusal.pasted}
          secure: {fact: paste.command, where: "secure.program == 'curl' && secure.arguments.exists(word, word.startsWith('https://')) && secure.line < refusal.line && refusal.line - secure.line < 12"}
        unless_seen:
          plain: {fact: paste.command, where: "plain.program == 'curl' && plain.line > secure.line && plain.line < refusal.line"}
        summary: The client uses HTTPS, and a proxy passes its request to a TLS port as plain HTTP.
        nodes: []
      - confidence: likely
        match:
          closed: {fact: nginx.upstream_hung_up, where: closed.scheme == 'http' && closed.pasted}
          backend: tls.plain_record_received
        summary: The proxy calls port {closed.port} in plain HTTP, and the backend expects TLS.
        nodes: []
      - confidence: likely
        match:
          backend: {fact: tls.plain_client_logged, where: backend.pasted}
          edge: cluster.uses.ingress
        unless_seen:
          other: symptom.beside_ingress
          scraper: {fact: paste.command, where: "scraper.program == 'curl' && scraper.text.matches('http://[^/ ]+:[0-9]*443')"}
        summary: A backend that expects TLS is called in plain HTTP.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          backend: {fact: tls.plain_client_logged, where: backend.pasted}
        unless_seen:
          other: symptom.beside_ingress
        summary: A server that expects TLS is called in plain HTTP.
        nodes: []
      - confidence: possible
        match:
          closed: {fact: nginx.upstream_hung_up, where: "closed.scheme == 'http' && string(closed.port).endsWith('443') && closed.pasted"}
        summary: The proxy calls port {closed.port} in plain HTTP, and the backend hangs up.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          gave_up: {fact: http.redirects_exhausted, where: gave_up.pasted}
          backend: {fact: k8s.ingress_backend, where: "backend.port in ['443', '8443', 'https']"}
        summary: "{backend.service} may be called in plain HTTP, and redirect each request to HTTPS."
        nodes: []
      - confidence: possible
        match:
          refusal: {fact: http.plain_request_to_tls, where: refusal.pasted}
        unless_seen:
          typed: {fact: paste.command, where: "typed.program == 'curl'"}
          other: symptom.beside_ingress
        summary: A request reaches a TLS port as plain HTTP.
        nodes: []
    clues:
      - weight: 6
        match:
          backend: {fact: k8s.ingress_backend, where: "backend.port in ['443', '8443', 'https', 'grpc']"}
          front: {fact: ingress.object, join: {name: backend.ingress}, where: "front.backend_protocol.orValue('HTTP') == 'HTTP' && front.passthrough.orValue('') != 'true'"}
        summary: The Ingress {backend.ingress} calls port {backend.port} in plain HTTP.
    ruled_out:
      - match:
          refused: {fact: failure, where: "refused.message.contains('while connecting to upstream')"}
        summary: The proxy gets no connection to the backend at all.
    next:
      - {command: 'curl -skv https://<pod address>:<port>/', why: 'Run it in a pod, and again with http://. It shows what the backend speaks.'}
    fix:
      - For ingress-nginx, set the annotation `nginx.ingress.kubernetes.io/backend-protocol` to HTTP, HTTPS, GRPC or GRPCS, as the backend speaks.
      - If a load balancer in front ends TLS, have it forward to the controller's HTTP port.
    links: ['https://kubernetes.github.io/ingress-nginx/user-guide/nginx-configuration/annotations/#backend-protocol']
