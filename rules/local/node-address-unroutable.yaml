format: 1
signals:
  - id: local.desktop_host
    lasting: true
    patterns:
      - 'minikube v[\d.]+ on (?<system>Darwin|Microsoft Windows)'
      - 'Because you are using a Docker driver on (?<system>darwin|windows)'
      - 'Operating System: (?<system>Docker Desktop)'
      - '^kind v[\d.]+ go[\d.]+ (?<system>darwin|windows)/a[mr]'
      - '^(?:Context: )?(?<system>desktop-linux)(?: \*|$)'
      - 'Server: (?<system>Docker Desktop) \d'
      - 'OS/Arch: (?<system>darwin|windows)/a[mr]'
      - '^(?<system>Darwin) (?:arm64|x86_64|\S+ \S+ Darwin Kernel Version)'
      - '^Client Version: .*Platform:"(?<system>darwin|windows)/'
    source: [kubernetes/minikube cmd/minikube/cmd/start.go, kubernetes/minikube cmd/minikube/cmd/service.go, kubernetes-sigs/kind site/content/docs/user/known-issues.md]
    unchecked: true
views:
  - id: probe.request.to_local_node
    about: An unanswered request from outside a pod to the usual networks of minikube's and kind's containers.
    fact: probe.request
    where: >-
      !has(it.pod) && (it.outcome in ['timeout', 'no-route'] || it.text.contains('(28) Failed to connect'))
      && string(it.ip).matches('^(192[.]168[.](49|58|67)|172[.](18|19|2[0-3])[.](0|255))[.]')
rules:
  - id: local.node-address-unroutable
    kind: cause
    title: The host cannot reach a node that lives in Docker Desktop's virtual machine
    about: >-
      On macOS and Windows, and with Docker Desktop on Linux, containers run in a virtual machine whose networks the
      host has no route to. Node ports, ingresses and balancer addresses of kind and minikube time out from the host,
      and work from inside a node.
    frequency: common
    uses: [minikube|kind]
    explains: [network.node-unreachable, network.connection-timeout, service.address-silent, service.timeout]
    proofs:
      - confidence: likely
        match:
          request: probe.request.to_local_node
          desktop: local.desktop_host
        summary: The host runs {desktop.system}, from which {request.ip} on the engine's own network has no route.
        nodes: []
      - confidence: likely
        match:
          request: probe.request.to_local_node
          inside: {fact: k8s.node, where: "inside.text.contains('linuxkit')"}
        summary: "{inside.name} runs in Docker Desktop's virtual machine, so the host has no route to {request.ip}."
        nodes: []
      - confidence: possible
        weight: 6
        match:
          request: probe.request.to_local_node
        optional:
          local: {fact: cluster.uses, where: "local.name in ['minikube', 'kind']"}
        where: has(local.name) || string(request.ip).startsWith('192.168.49.') || request.port >= 30000 && string(request.ip).startsWith('172.18.0.')
        summary: "{request.ip} is on the engine's own network, which only a Linux host can reach."
        nodes: []
      - confidence: likely
        match:
          request: {fact: probe.request.to_local_node, where: "string(request.ip).startsWith('192.168.49.') || request.port >= 30000 && string(request.ip).startsWith('172.18.0.')"}
          typed: {fact: paste.command, where: "typed.line < request.line && request.line - typed.line < 5 && typed.text.matches('^PS [A-Z]:|^[A-Z]:.*>|@[^ ]*(MacBook|iMac|MBP)')"}
        summary: The host runs macOS or Windows, from which {request.ip} on the engine's own network has no route.
        nodes: []
      - confidence: likely
        match:
          ping: {fact: probe.ping, where: "!has(ping.pod) && ping.received == 0 && string(ping.ip).matches('^(192[.]168[.]49|172[.]18[.]0)[.]')"}
          desktop: local.desktop_host
        summary: The host runs {desktop.system}, from which {ping.ip} on the engine's own network has no route.
        nodes: []
    clues:
      - weight: 6
        match:
          desktop: local.desktop_host
        summary: The host runs {desktop.system}.
    next:
      - {command: docker info, why: An operating system of Docker Desktop means that containers are in a virtual machine.}
    fix:
      - Reach the Service through `kubectl port-forward service/<name> <port>`, `minikube service <name>` or `minikube tunnel`. With kind, publish the port under `extraPortMappings`.
    links: [https://kind.sigs.k8s.io/docs/user/known-issues/]
