format: 1
signals:
  # Only packets that open a connection count: firewalls also log the late packets of closed ones.
  - id: kernel.pod_traffic_blocked
    patterns:
      - '(?<label>UFW BLOCK|_REJECT|_DROP)\]?:? ?"?IN=(?<device>cni0|cbr0|cali|flannel|tunl0|vxlan\.calico|weave|kube-bridge|cilium_|lxc[0-9a-f]{12})\S* OUT=.{0,200} DST=(?:10|100|172|192)\.\S+ .{0,120}PROTO=(?:UDP|ICMP|TCP .{0,80}RES=\S+ SYN )'
      - '(?<label>UFW BLOCK|_REJECT|_DROP)\]?:? ?"?IN=(?<device>cni0|cbr0|cali|flannel|tunl0|vxlan\.calico|weave|kube-bridge)\S* OUT=(?:cni0|cbr0|cali|flannel|tunl0|vxlan\.calico|weave|kube-bridge)\S* .{0,160}SRC=\S+ DST=\S+(?: LEN=\d+)?(?: T>)?$'
    unchecked: true
  - id: kernel.port_blocked
    patterns:
      - '(?:UFW BLOCK|_REJECT|_DROP)\]?:? ?"?IN=\S+ OUT= .{0,120}SRC=(?<source>%{IP}) .{0,160}PROTO=(?<protocol>UDP) SPT=\d+ DPT=(?<blocked_port>8472|4789|8285) '
      - '(?:UFW BLOCK|_REJECT|_DROP)\]?:? ?"?IN=\S+ OUT= .{0,120}SRC=(?<source>(?:10|172|192\.168)\.[\d.]+) .{0,160}PROTO=(?<protocol>TCP) SPT=\d+ DPT=(?<blocked_port>179|5473|6443|2379|2380|10250) .{0,60}RES=\S+ SYN '
      - '(?:UFW BLOCK|_REJECT|_DROP)\]?:? ?"?IN=\S+ OUT= .{0,120}SRC=(?<source>(?:10|172|192\.168)\.[\d.]+) .{0,160}PROTO=(?<protocol>4)\b'
    unchecked: true
    fields: {source: address, blocked_port: int}
  - id: kubeadm.firewalld_active
    patterns: ['firewalld is active, please ensure ports']
    source: [binary kubeadm 1.34.3]
rules:
  - id: host.firewall-rejects
    kind: cause
    title: A host firewall blocks the cluster's traffic
    about: >-
      firewalld, ufw and the stock rules of some images know nothing of pod and Service ranges. A closing
      REJECT makes connections fail at once with "no route to host" although the route is there and ping
      may work; ufw makes them time out. kube-proxy's own rejects, for Services without endpoints, are
      no firewall, and where only one port of a tunnel or of Kubernetes is shut that is named instead.
    frequency: very-common
    explains:
      - etcd.quorum-lost
      - kubeadm.endpoint-unreachable
      - network.pod-unreachable
      - network.node-unreachable
      - service.api-unreachable
      - service.timeout
      - api.port-blocked
      - etcd.peer-port-blocked
      - kubelet.port-blocked
    proofs:
      - confidence: confirmed
        match:
          flow:
            fact: flow
            where: >-
              flow.purpose.startsWith('pod-') && flow.tunnel == '' && flow.certain && flow.owner in ['', 'ufw', 'firewalld', 'docker']
              && (flow.obstacle == 'rule' || (flow.obstacle == 'policy' && flow.hook != 'forward'))
              && (flow.purpose != 'pod-to-pod' || !flow.specific)
        unless_seen: &one-port
          port: {fact: flow, join: {node: flow.node}, where: "port.line == flow.line && port.specific && port.purpose in ['api-server', 'kubelet', 'etcd-peer']"}
        summary: &dies "Traffic from {flow.from_node} to {flow.target}:{flow.port} dies on {flow.node}: {flow.detail}."
      - confidence: likely
        match:
          flow:
            fact: flow
            where: >-
              flow.tunnel == '' && flow.owner in ['', 'ufw', 'firewalld', 'docker']
              && (flow.obstacle == 'rule' || (flow.obstacle == 'policy' && flow.hook != 'forward'))
              && (flow.purpose == 'timed-out' ? !(flow.port in [179, 5473]) : flow.purpose != 'bgp' && flow.purpose != 'typha' && !flow.specific)
        unless_seen: *one-port
        summary: *dies
      - confidence: likely
        match:
          chain: {fact: firewall.chain, where: "chain.hook == 'forward' && chain.family != 'ip6' && chain.catch_all && chain.accept_shadowed && !chain.accepts_pods"}
        where: >-
          chain.fallback != 'accept' && !chain.unseen_chains.exists(name, name.matches('^(FLANNEL|cali|CILIUM|WEAVE|CNI|KUBE-ROUTER)'))
        unless_seen: &not-delivered
          passes: {fact: flow.pod_to_pod_delivered, join: {node: chain.node}}
        summary: In {chain.chain} on {chain.node ?? the node}, a rule that {chain.fallback}s everything stands ahead of the rules that accept the pods' traffic.
      - confidence: likely
        risk_without_harm: true
        match:
          chain:
            fact: firewall.chain.rejects_pods
            where: >-
              chain.family != 'ip6'
              && !chain.unseen_chains.exists(name, name.matches('^(FLANNEL|cali|CILIUM|WEAVE|CNI|KUBE-ROUTER)'))
        unless_seen: *not-delivered
        summary: "{chain.chain} on {chain.node ?? the node} ends in a {chain.fallback} with {chain.reject_with}, and accepts no traffic of pods before it."
      - confidence: likely
        match:
          logged: kernel.pod_traffic_blocked
        summary: The firewall on {logged.node ?? a node} logs that it blocks packets from {logged.device}.
      - confidence: likely
        match:
          rule: {fact: firewall.rule, where: "rule.reject_with.endsWith('prohibited') && rule.unconditional"}
          dial: {fact: net.dial_no_route, where: "dial.reason == 'no route to host' && (dial.pasted || dial.node == rule.node) && !(dial.port in [179, 5473])"}
        # A machine that is gone gives the same error.
        unless_seen: &target-up
          lost: {fact: k8s.node, where: lost.internal_ip == dial.target && lost.ready != 'True'}
          silent: {fact: host.neighbour, join: {ip: dial.target}, where: "silent.state in ['FAILED', 'INCOMPLETE']"}
          unanswered: {fact: probe.ping.unreachable, join: {ip: dial.target}}
        summary: Connections to {dial.target}:{dial.port} get "no route to host", which is the answer of the closing REJECT in {rule.chain}.
      - confidence: likely
        match:
          front: {fact: firewall.frontend, where: "front.name == 'firewalld' && front.active"}
          dial: {fact: net.dial_no_route, where: "dial.reason == 'no route to host' && dial.pasted && !(dial.port in [179, 5473])"}
        unless_seen: *target-up
        summary: Connections to {dial.target}:{dial.port} get "no route to host", which is how firewalld, active on {front.node ?? the node}, rejects.
      - confidence: likely
        match:
          service: host.service.firewalld_active
          dial: {fact: net.dial_no_route, where: "dial.reason == 'no route to host' && dial.pasted && !(dial.port in [179, 5473])"}
        unless_seen: *target-up
        summary: Connections to {dial.target}:{dial.port} get "no route to host", which is how firewalld, active on {service.node ?? the node}, rejects.
      - confidence: likely
        match:
          ping: {fact: probe.ping, where: "ping.outcome == 'prohibited'"}
        optional:
          owner: {fact: node.address, join: {ip: ping.reported_by}}
        summary: "{ping.reported_by ?? A host} answers pings to {ping.ip ?? the target} with \"prohibited\", which only a firewall does."
        nodes: [owner.node]
      - confidence: likely
        match:
          seen: {fact: probe.flow, where: "'prohibited' in seen.messages"}
        unless_seen:
          tunnel: {fact: probe.flow, where: "tunnel.destination_port in [179, 5473, 8472, 4789, 6081] || tunnel.protocol == 'ipip'"}
        summary: A capture shows {seen.source_host} answering "prohibited", which only a firewall does.
        nodes: []
      - confidence: possible
        match:
          dial: {fact: net.dial_no_route, where: "dial.reason == 'no route to host'"}
          role: {fact: address.role, join: {ip: dial.target}, where: "role.is_service || role.role == 'node'"}
        summary: Connections to {dial.target}:{dial.port} get "no route to host", which is how a rejecting firewall shows.
        nodes: []
      - confidence: possible
        weight: -2
        match:
          dial: {fact: net.dial_no_route.to_api_server, where: "dial.pasted && dial.reason == 'no route to host'"}
        unless_seen: *target-up
        summary: The API server's port at {dial.target} gives "no route to host", as a rejecting firewall does, or a machine that is gone.
        nodes: []
    clues:
      - weight: 8
        match:
          front: {fact: firewall.frontend, where: "front.active && front.incoming.orValue('deny') != 'allow'"}
        summary: "{front.name} is active on {front.node ?? a node}."
      - weight: 6
        match:
          service: host.service.firewalld_active
        summary: firewalld runs on {service.node ?? a node}.
      - weight: 5
        match:
          warning: kubeadm.firewalld_active
        summary: kubeadm warns that firewalld is active.
      - weight: 6
        match:
          chain: {fact: firewall.chain, where: "chain.hook == 'input' && chain.family != 'ip6' && !chain.accepts_pods"}
        where: chain.fallback != 'accept'
        summary: "{chain.chain} on {chain.node ?? a node} {chain.fallback}s what it does not list, and lists no pod range."
      - weight: 5
        match:
          request: {fact: probe.request, where: "request.outcome == 'no-route'"}
        summary: A connection to {request.host ?? an address} gets "no route to host", which is how a rejecting firewall shows.
      - weight: -4
        match:
          front: {fact: firewall.frontend, where: "!front.active"}
        summary: "{front.name} is not active on {front.node ?? the node}, though rules may have been loaded without it."
      - weight: 4
        match:
          dial: net.dial_no_route.to_api_server
        summary: '"No route to host" is also what a firewall''s closing REJECT gives.'
      - weight: 5
        match:
          dial: {fact: nginx.upstream_not_connected, where: "dial.reason.matches('Host is unreachable|No route to host')"}
        summary: A proxy's connection to {dial.target} fails at once with "{dial.reason}".
    next:
      - {command: iptables-save -c; nft list ruleset, node: node, why: The counter of the rule that refuses the traffic rises with each attempt.}
      - {command: firewall-cmd --list-all-zones; ufw status verbose, node: node, why: They show whether the pod and Service ranges are trusted.}
    fix:
      - Trust the pod and Service ranges for input and forwarding, as with `firewall-cmd --permanent --zone=trusted --add-source=<range>` or `ufw allow from <range>` and `ufw default allow routed`.
      - Open the cluster's ports between the nodes, and in plain iptables rules put all of that ahead of the closing REJECT.
    links:
      - https://kubernetes.io/docs/reference/networking/ports-and-protocols/
      - https://docs.k3s.io/installation/requirements
