format: 1
signals:
  - id: nginx.upstream_timed_out
    patterns: ['upstream timed out \(110: [\w ]+\) while (?<phase>connecting|reading|sending|SSL)']
    source: [nginx/nginx src/http/ngx_http_upstream.c]
  - id: envoy.response_timed_out
    patterns: ['" 504 UT(?:,\w+)* (?:upstream_)?response_timeout ', '^upstream request timeout']
    source: [envoyproxy/envoy docs/root/configuration/http/http_conn_man/response_code_details.rst]
    unchecked: true
rules:
  - id: ingress.backend-too-slow
    kind: cause
    title: The backend answers after the proxy's time limit
    about: >-
      The proxy reached the backend and sent the request, and no answer came in time: 60 seconds in
      ingress-nginx by default. A time-out "while connecting" points to the pod network or a policy instead.
      So does one that hits only large answers from other nodes.
    frequency: common
    explains: [ingress.timeout]
    proofs:
      - confidence: likely
        match:
          slow: {fact: nginx.upstream_timed_out, where: "slow.pasted && slow.phase == 'reading'"}
        unless_seen: &network
          unreached: {fact: nginx.upstream_timed_out, where: "unreached.phase == 'connecting'"}
          stall: symptom.network.transfer-stalls
        summary: &summary The backend takes the request, and does not answer within the proxy's time limit.
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          slow: {fact: nginx.upstream_timed_out, where: "slow.count >= 10 && slow.phase == 'reading'"}
        unless_seen: *network
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          logged: {fact: ingress.request_logged, where: "logged.pasted && logged.status == 504 && logged.seconds in [60, 120, 180]"}
        unless_seen: *network
        summary: The proxy gives up on {logged.backend} after {logged.seconds} s, as it does when no answer comes.
        nodes: []
      - confidence: possible
        match:
          late: {fact: envoy.response_timed_out, where: late.pasted}
        summary: The route's time limit passes before the backend answers.
        nodes: []
      # A connection that is never made is given up sooner: after three tries of 5 s.
      - confidence: possible
        weight: 6
        match:
          logged: {fact: ingress.request_logged, where: logged.pasted && logged.status == 504 && logged.seconds >= 30}
        unless_seen: *network
        summary: The proxy gives up on {logged.backend} after {logged.seconds} s.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          request: {fact: probe.request.at_edge, where: request.http_status == 504 && request.elapsed_ms >= 29000}
        unless_seen: *network
        summary: "{request.host ?? The ingress} answers 504 after {request.elapsed_ms} ms."
        nodes: []
    ruled_out:
      - match:
          unreached: {fact: nginx.upstream_timed_out, where: "unreached.phase == 'connecting'"}
        summary: The proxy gets no connection to the backend at all.
    next:
      - {command: 'kubectl -n <namespace> logs <backend pod> --tail=100', why: It shows whether the request arrives and what it waits for.}
    fix:
      - Make the backend answer sooner. If the request is meant to take long, raise `nginx.ingress.kubernetes.io/proxy-read-timeout` or the route's timeout, and that of any load balancer in front.
    links: ['https://kubernetes.github.io/ingress-nginx/user-guide/nginx-configuration/annotations/#custom-timeouts']
