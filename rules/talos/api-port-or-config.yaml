format: 1
signals:
  - id: talos.api_dial_failed
    patterns:
      - 'Error while dialing:? dial tcp (?<target>%{IP}):(?<port>5000[01]): (?:connect: )?(?<reason>i/o timeout|no route to host|connection refused)'
      - 'Error while dialing:? dial tcp [a-z][\w.-]+:(?<port>5000[01]): (?:connect: )?(?<reason>i/o timeout|no route to host|connection refused)'
    fields: {target: address, port: int}
    unchecked: true
  - id: talos.client_config_wrong
    patterns:
      - '(?<reason>talos config file is empty|failed to determine endpoints)'
      - 'authentication handshake failed: .{0,60}(?<reason>x509: certificate signed by unknown authority).{0,160}candidate authority certificate \\*"talos'
    source: [siderolabs/talos pkg/machinery/client/client.go]
    unchecked: true
  - id: talos.handshake_failed
    patterns: ['rpc error: code = Unavailable desc = .{0,140}(?<reason>x509: certificate signed by unknown authority|tls: (?:certificate required|unknown certificate authority))']
    unchecked: true
rules:
  - id: talos.api-port-or-config
    kind: cause
    title: talosctl or a worker cannot use the Talos API
    about: >-
      talosctl needs port 50000 and the talosconfig that was made with the cluster's secrets; generating the
      configuration again makes new ones. Workers get their certificate from port 50001 of a control plane node.
      Kubernetes may be well meanwhile. A refusal is normal while a node installs or reboots.
    frequency: occasional
    uses: [talos]
    explains: [network.connection-timeout, network.connection-refused, network.node-unreachable]
    instead_of: [tls.ca-mismatch]
    proofs:
      - confidence: likely
        match:
          wrong: {fact: talos.client_config_wrong, where: wrong.pasted}
        summary: "talosctl has no talosconfig for this cluster: {wrong.reason}."
        nodes: []
      - confidence: likely
        match:
          wrong: {fact: talos.handshake_failed, where: wrong.pasted}
          typed: {fact: paste.command, where: typed.program == 'talosctl' && typed.line < wrong.line && wrong.line - typed.line <= 2}
        summary: "talosctl and the node do not trust each other: {wrong.reason}."
        nodes: []
      - confidence: likely
        match:
          dial: {fact: talos.api_dial_failed, where: "dial.pasted && dial.reason != 'connection refused'"}
          talos: {fact: cluster.uses, where: talos.name == 'talos'}
        summary: &summary 'Connections to the Talos API at {dial.target ?? a node}:{dial.port} fail with "{dial.reason}".'
        nodes: []
      - confidence: possible
        weight: 6
        match:
          dial: {fact: talos.api_dial_failed, where: dial.pasted}
        summary: *summary
        nodes: []
      - confidence: possible
        weight: 6
        match:
          call: &call {fact: failure, where: "call.pasted && call.message.matches('error (executing|applying|copying|getting)[^:]*: rpc error: code = Unavailable')"}
          talos: {fact: cluster.uses, where: talos.name == 'talos'}
        summary: talosctl gets no connection to the node's API.
        nodes: []
      - confidence: likely
        match:
          dial: {fact: talos.api_dial_failed, where: "dial.pasted && dial.reason != 'connection refused' && dial.text.matches('error (getting version|applying new configuration|executing bootstrap)|sign API server CSR')"}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          wrong: {fact: talos.handshake_failed, where: "wrong.pasted && !has(wrong.pod) && !wrong.text.matches(':23(79|80)|etcd')"}
        optional:
          talos: {fact: cluster.uses, where: "'talos' == talos.name"}
        where: has(talos.name) || wrong.text.matches('error (getting version|applying new configuration|executing bootstrap)')
        summary: "talosctl and the node do not trust each other: {wrong.reason}."
        nodes: []
      - confidence: likely
        match:
          probe: {fact: probe.request.lost, where: "probe.pasted && probe.port in [50000, 50001] && probe.outcome != 'refused'"}
          talos: {fact: cluster.uses, where: "'talos' == talos.name"}
        summary: "{probe.host} does not answer on port {probe.port} of the Talos API."
        nodes: []
    ruled_out:
      - match:
          failing: symptom
        unless_seen:
          own: {fact: failure, where: "own.port in [50000, 50001]"}
          call: *call
        summary: Nothing is seen to fail on the Talos API's ports.
    next:
      - {command: talosctl config info, why: It shows the context and endpoints in use.}
      - {command: nc -vz -w 3 <node address> 50000, why: A timeout means a filter or a wrong address.}
    fix:
      - Open TCP port 50000 to all nodes, and 50001 from workers to the control plane. Use the control plane nodes' own addresses as endpoints.
      - Point TALOSCONFIG at the file that was generated with the machine configuration that the nodes run.
    links: ['https://github.com/siderolabs/talos/blob/main/pkg/machinery/client/client.go']
