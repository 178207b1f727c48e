format: 1
rules:
  - id: lb.upgrade-not-passed
    kind: cause
    title: A proxy before the API server drops connection upgrades
    about: >-
      exec, attach, cp and port-forward turn their request into a SPDY or WebSocket stream. A proxy that works at the
      HTTP level strips the Upgrade header, or passes only WebSockets, which kubectl uses by default from 1.30. Plain
      requests work, and the kubelet's port is open. A client of one's own that sends a plain request gets the same
      answer.
    frequency: rare
    explains: [kubelet.api-failing]
    message:
      patterns:
        - '(?:Error from server(?: \(\w+\))?|[Ee]rror|upgrad\w+ connection|"?message"?): ?"?Upgrade request required'
      source: ['kubernetes/apimachinery pkg/util/proxy/upgradeaware.go']
      printed_by: [kubectl, oc, helm, client, runner]
      summary: A request to open a stream reaches the API server without its Upgrade header.
      nodes: []
      fires_on:
        - 'Error from server (BadRequest): Upgrade request required'
        - 'error: error upgrading connection: Upgrade request required'
      near_misses: ['error: unable to upgrade connection: container not found ("cart")']
    ruled_out:
      - match:
          other: kubectl.kubelet_request_failed
        summary: The request gets past the API server.
    next:
      - {command: kubectl cluster-info, why: It shows whether kubectl talks to a proxy or to an API server itself.}
    fix:
      - Balance the API's port by TCP, or have the proxy use HTTP/1.1 and pass the Upgrade and Connection headers.
    links: ['https://kubernetes.io/blog/2024/08/20/websockets-transition/']
