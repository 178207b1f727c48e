format: 1
signals:
  - id: nginx.size_exceeded
    patterns:
      - '(?<reason>client intended to send too large (?:chunked )?body)'
      - '(?<reason>upstream sent too big header)'
    source: [nginx/nginx src/http/ngx_http_core_module.c, nginx/nginx src/http/ngx_http_upstream.c]
  - id: nginx.size_page
    patterns:
      - '(?:<title>|<h1>|HTTP/1\.1 )(?<reason>413 Request Entity Too Large)'
      - '(?:<title>400 |<center>)(?<reason>Request Header Or Cookie Too Large)'
      - '^(?:HTTP/2(?:\.0)? |Status(?: Code)?: )?(?<reason>413 Request Entity Too Large)$'
      - '(?:status(?: code)?:? |[Ee]rror: )"?(?<reason>413 Request Entity Too Large)'
    source: [nginx/nginx src/http/ngx_http_special_response.c]
rules:
  - id: ingress.size-limit
    kind: cause
    title: A request body or a header exceeds the proxy's limit
    about: >-
      ingress-nginx takes bodies of 1 MB and response headers of 4 kB by default. Uploads then get 413,
      and sign-ins that set large cookies get 502, while small requests pass. An nginx inside the
      application's pod has limits of its own.
    frequency: occasional
    explains: [ingress.bad-gateway]
    proofs:
      - confidence: likely
        match:
          large: {fact: nginx.size_exceeded, where: large.pasted}
        summary: &summary "nginx refuses for size: {large.reason}."
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          large: {fact: nginx.size_exceeded, where: large.count >= 10}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          page: {fact: nginx.size_page, where: page.pasted}
        summary: A proxy answers {page.reason}.
        nodes: []
      - confidence: likely
        match:
          logged: {fact: ingress.request_logged, where: "logged.pasted && logged.status == 413 && logged.text.contains('] - - - -')"}
        summary: The controller itself answers 413 to a request for {logged.backend}.
        nodes: []
      - confidence: likely
        match:
          request: {fact: probe.request.at_edge, where: request.http_status == 413}
          edge: cluster.uses.ingress
        summary: &answers "{request.host ?? The ingress} answers 413."
        nodes: []
      - confidence: possible
        weight: 6
        match:
          request: {fact: probe.request.at_edge, where: request.http_status == 413}
        summary: *answers
        nodes: []
    ruled_out:
      - match:
          refused: {fact: failure, where: "refused.message.contains('while connecting to upstream')"}
        summary: The proxy gets no connection to the backend at all.
    next:
      - {command: 'kubectl get ingresses -A -o yaml | grep -E ''proxy-(body|buffer)-size''', why: It shows which limits have been raised.}
    fix:
      - For a body, raise the annotation `nginx.ingress.kubernetes.io/proxy-body-size`. For a response header, raise `proxy-buffer-size`.
      - For a request header, raise `large-client-header-buffers` in the controller's ConfigMap.
    links: ['https://kubernetes.github.io/ingress-nginx/user-guide/nginx-configuration/annotations/#custom-max-body-size']
