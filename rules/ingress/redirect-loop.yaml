format: 1
signals:
  - id: http.redirects_exhausted
    patterns:
      - 'Maximum \(\d+\) redirects followed'
      - 'ERR_TOO_MANY_REDIRECTS'
      - 'stopped after 10 redirects'
      - '\d+ redirections exceeded'
      - 'TooManyRedirects: Exceeded \d+ redirects'
      - 'redirected you too many times'
    source: [binary curl 7.88.1, binary kubectl 1.34.3, binary wget 1.21.3]
    unchecked: true
  - id: http.permanent_redirect
    patterns:
      - 'HTTP/1\.1 308 Permanent Redirect'
      - '^(?:< )?HTTP/2 308\b'
      - 'awaiting response\.\.\. 308 '
    source: [nginx/nginx src/http/ngx_http_header_filter_module.c]
    unchecked: true
rules:
  - id: ingress.redirect-loop
    kind: cause
    title: TLS ends before the controller or the backend, which redirects to HTTPS again
    about: >-
      A load balancer or CDN ends TLS and forwards plain HTTP. The controller sees HTTP and answers 308 to
      the same address, for ever. A backend that insists on TLS behind the controller does the same with
      301, 302 or 307. A sign-in page that loses its cookie also loops, between different addresses.
    frequency: occasional
    proofs:
      - confidence: likely
        match:
          gave_up: {fact: http.redirects_exhausted, where: gave_up.pasted}
          edge: cluster.uses.ingress
          request: {fact: probe.request, where: "request.http_status in [307, 308]"}
        summary: "{request.host ?? The ingress} answers {request.http_status} until the client gives up."
        nodes: []
      - confidence: likely
        match:
          again: {fact: http.permanent_redirect, where: again.pasted}
        optional:
          gave_up: {fact: http.redirects_exhausted, where: gave_up.pasted}
          secure: {fact: probe.request, where: secure.http_status == 308 && secure.port == 443}
        where: has(gave_up.line) || again.count > 2 && has(secure.line)
        summary: Each request is answered with 308, which is how ingress-nginx redirects to HTTPS.
        nodes: []
      - confidence: likely
        match:
          gave_up: {fact: http.redirects_exhausted, where: gave_up.pasted}
          logged: {fact: ingress.request_logged, where: "logged.status == 308 && logged.text.contains('] - - - -')"}
        summary: The controller itself redirects requests for {logged.backend} until the client gives up.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          gave_up: {fact: http.redirects_exhausted, where: gave_up.pasted}
          edge: cluster.uses.ingress
        summary: A client is redirected until it gives up.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          logged: {fact: ingress.request_logged, where: logged.pasted && logged.status == 308}
        optional:
          gave_up: {fact: http.redirects_exhausted, where: gave_up.pasted}
        where: has(gave_up.line) || logged.count >= 5
        summary: The controller keeps redirecting requests for {logged.backend} to HTTPS.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          gave_up: {fact: http.redirects_exhausted, where: gave_up.pasted}
        unless_seen:
          other: symptom.beside_ingress
        summary: A client is redirected until it gives up.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          secure: {fact: probe.request, where: secure.http_status == 308 && secure.port == 443}
          edge: cluster.uses.ingress
        summary: "{secure.host ?? The ingress} redirects a request that already uses HTTPS, with the status that ingress-nginx gives plain ones."
        nodes: []
    next:
      - {command: 'curl -skI https://<host>/', why: A Location that equals the address asked for shows the loop.}
    fix:
      - Have the load balancer send X-Forwarded-Proto and set `use-forwarded-headers` in ingress-nginx, or let it reach the controller over HTTPS.
      - If the backend redirects, call it over HTTPS or turn its own redirect off.
    links: ['https://kubernetes.github.io/ingress-nginx/user-guide/nginx-configuration/configmap/#use-forwarded-headers']
