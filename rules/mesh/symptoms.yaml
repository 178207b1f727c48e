format: 1
signals:
  - id: envoy.upstream_reset
    patterns:
      - 'upstream connect error or disconnect/reset before headers(?:\. (?:retried and the latest )?reset reason: (?<reason>[a-z ]+))?'
      - '" 503 U[CF](?:,URX)? upstream_reset_before_response_started\{(?<reason>[a-z_]+)'
      - '" 503 UC(?:,URX)? "-" '
      - '" 503 UF(?:,URX)? "-" '
    unchecked: true
  - id: envoy.no_healthy_upstream
    patterns: ['^no healthy upstream', '" 503 UH no_healthy_upstream ']
    source: [envoyproxy/envoy docs/root/configuration/http/http_conn_man/response_code_details.rst]
    unchecked: true
rules:
  - id: mesh.upstream-reset
    kind: symptom
    title: An Envoy proxy gets no answer from its backend
    phrases:
      - upstream connect error
      - istio|envoy|sidecar + 503
    proofs:
      - match:
          reset: {fact: envoy.upstream_reset, where: reset.pasted}
        summary: "Envoy's connection to the backend ends before any answer: {reset.reason ?? no reason is given}."
    next:
      - {command: 'kubectl -n {namespace} logs {pod} -c istio-proxy --tail=50', why: 'The flags in the access log, at the client and at the server, say which side gave up.'}

  - id: mesh.no-upstream
    kind: symptom
    title: An Envoy proxy has no backend for a request
    phrases:
      - no healthy upstream
    proofs:
      - match:
          none: {fact: envoy.no_healthy_upstream, where: none.pasted}
        summary: Envoy knows no healthy backend for the route.
    next:
      - {command: 'istioctl proxy-config endpoints {pod} -n {namespace}', why: It shows the backends that the proxy knows.}

  - id: mesh.proxy-missing
    kind: symptom
    title: A pod lacks the mesh's proxy
    phrases:
      - sidecar|istio proxy|linkerd proxy + not + inject*
      - istio|linkerd + no sidecar|without sidecar|without a sidecar|without the sidecar + new pod|namespace|label*
    proofs:
      - match:
          missing: {fact: istio.proxy_missing, where: missing.pasted}
        summary: "{missing.reason}."
    next:
      - {command: 'kubectl get namespaces -L istio-injection,istio.io/rev', why: It shows which injector each namespace asks for.}
