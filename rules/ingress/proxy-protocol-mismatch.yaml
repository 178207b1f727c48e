format: 1
signals:
  - id: nginx.proxy_header_missing
    patterns: ['while reading PROXY protocol(?:, client: (?<client>%{IP}))?', '\*\d+ broken header: "']
    fields: {client: address}
    source: [nginx/nginx src/core/ngx_proxy_protocol.c, nginx/nginx src/http/ngx_http_request.c]
  - id: nginx.proxy_header_unexpected
    patterns:
      - '"PROXY TCP[46] \S+ \S+ \d+ \d+" 400\b'
      - 'client sent invalid .{0,200}request: "PROXY TCP[46] '
      - 'x0AQUIT\\+x0A.{0,600}" 400 '
    unchecked: true
rules:
  - id: ingress.proxy-protocol-mismatch
    kind: cause
    title: Only one of the load balancer and the controller uses the PROXY protocol
    about: >-
      The PROXY protocol puts the client's address before each connection, and both ends must expect it.
      If only connections from pods lack it, kube-proxy is taking them straight to the controller, past
      the load balancer. An empty broken header is a health check, and does no harm.
    frequency: occasional
    explains: [cert-manager.http01-unreachable]
    proofs:
      - confidence: likely
        match:
          bare: {fact: nginx.proxy_header_missing, where: "bare.pasted && bare.text.contains('broken header') && !bare.text.contains('header: \"\"')"}
        summary: &missing The controller expects the PROXY protocol, and connections from {bare.client ?? clients} come without it.
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          bare: {fact: nginx.proxy_header_missing, where: "bare.count >= 10 && bare.text.contains('broken header') && !bare.text.contains('header: \"\"')"}
        summary: *missing
        nodes: []
      - confidence: likely
        match:
          extra: {fact: nginx.proxy_header_unexpected, where: extra.pasted || extra.count >= 10}
        summary: The load balancer sends the PROXY protocol, and the controller takes it for a bad request.
        nodes: []
    next:
      - {command: 'kubectl -n %{NGINX_NAMESPACE} get configmaps,services -o yaml | grep -iE "proxy-?protocol[a-z0-9-]*:"', why: The controller's setting and the load balancer's annotation must agree.}
    fix:
      - Turn the protocol on or off at both ends. In ingress-nginx it is `use-proxy-protocol` in the ConfigMap.
      - 'If only pods fail, have the load balancer publish a host name or `ipMode: Proxy`, so that their traffic passes through it.'
    links: ['https://kubernetes.github.io/ingress-nginx/user-guide/nginx-configuration/configmap/#use-proxy-protocol']
