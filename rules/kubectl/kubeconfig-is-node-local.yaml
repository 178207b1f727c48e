format: 1
signals:
  - id: kubectl.loopback_refused
    patterns:
      - 'The connection to the server (?:127\.0\.0\.1|localhost):1?6443 was refused'
      - '(?:Unable to connect to the server|cluster unreachable|current server API group list): .{0,100}dial tcp (?:127\.0\.0\.1|\[::1\]):1?6443: connect'
      - '^\W*(?:Error|error): .{0,200}https://(?:127\.0\.0\.1|localhost):1?6443/\S* dial tcp \S+ connect'
    source: [binary kubectl 1.32.4]
    unchecked: true
rules:
  - id: kubectl.kubeconfig-is-node-local
    kind: cause
    title: A kubeconfig copied off a node still points at loopback
    about: >-
      k3s, RKE2, MicroK8s and Canonical Kubernetes write a kubeconfig for use on the server itself, with 127.0.0.1 as
      its address. On any other machine that is refused, though the cluster is well. The same refusal on the server
      means that the API server is down.
    frequency: occasional
    explains: [api.unreachable]
    proofs:
      - confidence: likely
        match:
          refusal: &refusal {fact: kubectl.loopback_refused, where: refusal.pasted}
          copy: {fact: paste.command, where: "(copy.program in ['scp', 'rsync', 'ssh', 'multipass'] || copy.text.matches(' ssh .*>')) && copy.arguments.exists(word, word.matches('(k3s|rke2)[.]yaml|client[.]config|[.]kube/config'))"}
        unless_seen:
          down: &down {fact: host.service.failing, where: "down.name.matches('k3s|rke2|kube|k8s')"}
        summary: The kubeconfig was copied from a node, and the client dials 127.0.0.1 on its own machine.
        nodes: []
      - confidence: likely
        match:
          refusal: *refusal
          listed: {fact: k8s.node.ready, where: listed.control_plane && listed.name != refusal.node}
        unless_seen:
          itself: {fact: k8s.node, where: itself.name == refusal.node && itself.control_plane}
          down: *down
        summary: The client on {refusal.node} dials 127.0.0.1, and the API server is on {listed.name}, which is ready.
        nodes: []
      - confidence: possible
        weight: 0
        match:
          refusal: *refusal
        unless_seen:
          down: *down
          other: {fact: symptom, where: other.id != 'api.unreachable'}
        summary: The client dials 127.0.0.1, which is right only on a server.
        nodes: []
      - confidence: likely
        match:
          refusal: *refusal
          asked: &asked {fact: paste.command, where: "asked.program in ['kubectl', 'helm'] && asked.line < refusal.line && refusal.line - asked.line <= 7"}
          listed: {fact: k8s.node.ready, where: listed.pasted}
          answered: {fact: paste.command, where: "answered.program == 'kubectl' && listed.line - answered.line == 2"}
        where: asked.text.find('^[^ @]*@([A-Za-z0-9.-]+)') != answered.text.find('^[^ @]*@([A-Za-z0-9.-]+)')
        unless_seen:
          down: *down
          itself: {fact: k8s.node, where: "asked.text.contains('@' + itself.name) && itself.control_plane"}
        summary: The cluster answers on one machine, and a client on another dials 127.0.0.1.
        nodes: []
      - confidence: likely
        match:
          refusal: *refusal
          asked: *asked
        optional:
          server: {fact: cluster.uses, where: "server.name in ['k3s', 'rke2', 'microk8s', 'canonical-k8s']"}
          file: {fact: paste.command, where: "file.text.matches('(k3s|rke2)[.]yaml')"}
        # Their servers run only on Linux.
        where: >-
          (refusal.text.contains('connectex') || asked.text.matches('^PS [A-Z]:|@[^ ]*(MacBook|[Mm]ac-?[Mm]ini|iMac|MBP)'))
          && (has(server.name) || has(file.line) || refusal.text.contains(':16443'))
        unless_seen:
          down: *down
          forwarded: {fact: paste.command, where: "forwarded.text.matches('k3d|colima|limactl|rdctl|wsl|rancher-desktop|ssh .*-L')"}
        summary: A client on macOS or Windows dials 127.0.0.1, where no server runs.
        nodes: []
      - confidence: likely
        match:
          refusal: *refusal
          asked: *asked
          unit: {fact: host.service, where: "unit.name.matches('^(k3s|rke2-server|snap.microk8s.daemon-kubelite)$') && unit.state == 'active'"}
        where: asked.text.find('^[^ @]*@([A-Za-z0-9.-]+)') != unit.node
        summary: "{unit.name} runs on {unit.node}, and a client on another machine dials 127.0.0.1."
        nodes: []
    ruled_out:
      - match:
          failing: symptom.api.unreachable
        unless_seen:
          refusal: *refusal
        summary: No client is seen to dial the loopback address.
    next:
      - {command: 'kubectl config view --minify | grep server:', why: It shows the server's address.}
    fix:
      - In the copy, replace 127.0.0.1 with the server's address or name. The API server's certificate must list it.
    links: ['https://kubernetes.io/docs/concepts/configuration/organize-cluster-access-kubeconfig/']
