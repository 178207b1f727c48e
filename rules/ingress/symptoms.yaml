format: 1
signals:
  - id: nginx.upstream_hung_up
    patterns: ['upstream prematurely closed connection.{0,400}upstream: "(?<scheme>[a-z]+)://[^/"]+:(?<port>\d+)']
    source: [nginx/nginx src/http/ngx_http_upstream.c]
    fields: {port: int}
  - id: nginx.error_page
    patterns:
      - '<(?:title|h1)>(?<status>404|502|503|504) (?:Not Found|Bad Gateway|Service Temporarily Unavailable|Gateway Time-out)</'
      - '(?<status>503) Service Temporarily Unavailable'
    fields: {status: int}
    source: [nginx/nginx src/http/ngx_http_special_response.c]
  - id: ingress.request_logged
    patterns: ['(?:HTTP/1\.1|HTTP/2\.0)" (?<status>308|413|502|503|504) \d+ ".{0,600}" \d+ (?<seconds>\d+)\.\d{3} \[(?<backend>[\w.-]+)\] \[']
    fields: {status: int, seconds: int}
    source: [kubernetes/ingress-nginx docs/user-guide/nginx-configuration/log-format.md]
  - id: ingress.default_backend_answered
    patterns: ['^default backend - 404', '" 404 \d+ .{0,400}\[upstream-default-backend\]']
    source: [kubernetes/ingress-nginx docs/examples/multi-tls/README.md, kubernetes/ingress-nginx internal/ingress/controller/controller.go]
  - id: ingress.no_active_endpoint
    patterns: ['Service "(?<home>[a-z0-9-]+)/(?<service>%{NAME})" does not have any active Endpoint']
    source: [kubernetes/ingress-nginx internal/ingress/controller/controller.go]
  - id: ingress.default_certificate_served
    patterns:
      - '(?:CN ?= ?|Common Name(?: \(CN\))?:? |(?i:subject|issuer|issued (?:to|by)): )(?<certificate>Kubernetes Ingress Controller Fake Certificate|TRAEFIK DEFAULT CERT)'
      - 'certificate is valid for (?<certificate>ingress\.local), not '
      - 'certificate is valid for [0-9a-f.]+\.(?<certificate>traefik\.default), not '
    refines: [x509.name_not_listed]
    source: [kubernetes/ingress-nginx internal/net/ssl/ssl.go, traefik/traefik pkg/tls/generate/generate.go]
  - id: nginx.upstream_not_connected
    patterns: ['(?:connect\(\) failed|upstream timed out) \(\d+: (?<reason>[A-Za-z ]+)\) while connecting to upstream.{0,600}upstream: "\w+://(?<target>%{IP}):(?<port>\d+)']
    fields: {target: address, port: int}
    source: [nginx/nginx src/http/ngx_http_upstream.c]
views:
  - {id: probe.request.at_edge, about: A request to an HTTP port or a node port that got an answer., fact: probe.request, where: "has(it.http_status) && (it.port in [80, 443] || it.port >= 30000)"}
rules:
  - id: ingress.not-found
    kind: symptom
    title: An ingress answers 404
    phrases:
      - ingress|traefik|gateway api|httproute + 404
      - default backend 404
    proofs:
      - match:
          answer: {fact: ingress.default_backend_answered, where: answer.pasted}
        summary: The controller's default backend answers 404.
      - match:
          request: {fact: probe.request.at_edge, where: request.http_status == 404}
          edge: cluster.uses.ingress
        summary: "{request.host ?? The ingress} answers 404."
      - match:
          page: {fact: nginx.error_page, where: page.pasted && page.status == 404}
          edge: cluster.uses.ingress
        summary: The ingress answers 404.
    next:
      - &ingresses {command: 'kubectl get ingresses,ingressclasses -A -o yaml', why: 'It shows each host, path, class and backend.'}

  - id: ingress.bad-gateway
    kind: symptom
    title: An ingress answers 502
    phrases:
      - ingress|traefik|gateway api|httproute + 502|bad gateway
    proofs:
      - match:
          request: {fact: probe.request.at_edge, where: request.http_status == 502}
          edge: cluster.uses.ingress
        summary: "{request.host ?? The ingress} answers 502."
      - match:
          page: {fact: nginx.error_page, where: page.pasted && page.status == 502}
          edge: cluster.uses.ingress
        summary: The ingress answers 502.
      - match:
          logged: {fact: ingress.request_logged, where: logged.pasted && logged.status == 502}
        summary: The ingress answers 502 for {logged.backend}.
      - match:
          closed: {fact: nginx.upstream_hung_up, where: closed.pasted}
        summary: The backend on port {closed.port} hangs up on the proxy.
      - match:
          dial: {fact: nginx.upstream_not_connected, where: "dial.pasted && dial.reason == 'Connection refused'"}
        summary: The backend at {dial.target} refuses the proxy on port {dial.port}.
    next:
      - &log {command: 'kubectl -n %{NGINX_NAMESPACE} logs <controller pod> --tail=100', why: Its error lines say what the backend did.}

  - id: ingress.unavailable
    kind: symptom
    title: An ingress has no backend for a request
    phrases:
      - ingress|traefik|gateway api|httproute + 503|temporarily unavailable
    proofs:
      - match:
          request: {fact: probe.request.at_edge, where: request.http_status == 503}
          edge: cluster.uses.ingress
        summary: "{request.host ?? The ingress} answers 503."
      - match:
          page: {fact: nginx.error_page, where: page.pasted && page.status == 503}
          edge: cluster.uses.ingress
        summary: The ingress answers 503.
      - match:
          logged: {fact: ingress.request_logged, where: logged.pasted && logged.status == 503}
        summary: The ingress answers 503 for {logged.backend}.
      - match:
          empty: {fact: ingress.no_active_endpoint, where: "empty.pasted && !empty.service.startsWith('cm-acme-http-solver-')"}
        summary: The controller finds no ready endpoint of {empty.home}/{empty.service}.
        subjects: ['service/{empty.home}/{empty.service}']
    next:
      - {command: 'kubectl get ingresses,services,endpoints -A', why: Each backend needs a Service with a ready endpoint.}

  - id: ingress.timeout
    kind: symptom
    title: An ingress answers 504
    phrases:
      - ingress|traefik|gateway api|httproute + 504|gateway timeout|gateway time out
    proofs:
      - match:
          request: {fact: probe.request.at_edge, where: request.http_status == 504}
          edge: cluster.uses.ingress
        summary: "{request.host ?? The ingress} answers 504."
      - match:
          page: {fact: nginx.error_page, where: page.pasted && page.status == 504}
          edge: cluster.uses.ingress
        summary: The ingress answers 504.
      - match:
          logged: {fact: ingress.request_logged, where: logged.pasted && logged.status == 504}
        summary: The ingress answers 504 for {logged.backend}.
    next: [*log]

  - id: ingress.no-address
    kind: symptom
    title: An Ingress has no address
    about: Some controllers work without ever publishing an address, so this counts only in an excerpt that shows no other trouble.
    phrases:
      - ingress + no address|no ip|no external ip|without an address|empty address
      - ingress + address + empty|blank|missing
      - ingress + not + get|getting|assigned + address|ip
    last_resort: true
    proofs:
      - match:
          bare: ingress.object.pasted_without_address
        summary: No controller has given the Ingress {bare.name} an address.
        subjects: ['ingress/{bare.namespace}/{bare.name}']
    next: [*ingresses]

  - id: ingress.default-certificate
    kind: symptom
    title: An ingress shows its own placeholder certificate
    phrases:
      - fake certificate|traefik default cert*
      - ingress|traefik + default certificate|default ssl certificate|self signed
    proofs:
      - match:
          shown: {fact: ingress.default_certificate_served, where: shown.pasted}
        summary: Clients are shown the controller's own certificate, {shown.certificate}.
    next: [*ingresses]
