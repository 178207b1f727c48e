format: 1
signals:
  - id: apiserver.storage_unreachable
    patterns:
      - 'error creating storage factory: '
      - 'Unable to create storage backend'
      - 'Error creating leases: '
    cleared_by: [apiserver.serving]
    source: ['binary kube-apiserver 1.34.3']
    unchecked: true
  - id: apiserver.etcd_dial_failed
    patterns:
      - 'createTransport failed to connect to \{\W*(?:Addr\W+)?(?:https?://)?(?<host>%{IP}|%{NAME}):(?<port>\d+).{0,400}?(?<reason>connection refused|no such host|certificate signed by unknown authority|tls: (?:bad certificate|certificate required|unknown certificate authority|first record does not look like a TLS handshake))'
    fields: {port: int}
    cleared_by: [apiserver.serving]
    source: ['binary kube-apiserver 1.34.3']
  - id: apiserver.etcd_setting_unusable
    patterns:
      - '(?<reason>--etcd-servers must be specified)'
      - '(?:storage factory|storage backend|command failed).{0,200}(?<reason>open \S*etcd\S*: no such file or directory)'
    cleared_by: [apiserver.serving]
    source: ['binary kube-apiserver 1.34.3']
  - id: apiserver.etcd_flag_shown
    patterns: ['--etcd-servers=(?<scheme>https?)://(?<host>%{IP}|%{NAME}):(?<port>\d+)']
    fields: {port: int}
    source: [binary kube-apiserver 1.34.3]
  - id: etcd.client_flag_shown
    patterns: ['--listen-client-urls=(?<urls>http\S+)']
    source: [binary etcd 3.4.23]
  - id: apiserver.etcd_address_dumped
    patterns: ['^"Addr": "(?:https?://)?(?<host>127\.0\.0\.1|localhost):2379",$']
    source: [binary kube-apiserver 1.23.6]
  - id: grpc.server_name_dumped
    patterns: ['^"ServerName": "(?<host>%{IP}|%{NAME})(?::2379)?",$']
    source: [binary kube-apiserver 1.23.6]
  - id: etcd.client_spoke_plain
    patterns: ['rejected connection(?: on client endpoint|.{0,40}127\.0\.0\.1:).{0,200}first record does not look like']
    source: [etcd-io/etcd server/embed/config_logging.go]
rules:
  - id: apiserver.etcd-client-misconfigured
    kind: cause
    title: The API server has the wrong address or certificate for a healthy etcd
    about: >-
      The API server waits some twenty seconds for etcd and exits, and clients see only a refused connection. etcd
      runs meanwhile, on another port or scheme than --etcd-servers names, or with another authority than
      --etcd-cafile. A refusal on etcd's own port means that etcd is down, and its log tells why.
    frequency: rare
    explains: [api.unreachable, control-plane.restarting, network.connection-refused]
    instead_of: [tls.ca-mismatch]
    proofs:
      - confidence: likely
        risk_without_harm: true
        match:
          wanted: {fact: k8s.container_setting, where: "wanted.name == 'etcd-servers' && wanted.value.matches('^https?://(127.0.0.1|localhost):[0-9]+$')"}
          offered: {fact: k8s.container_setting, join: {node: wanted.node}, where: "offered.name == 'listen-client-urls'"}
        where: >-
          !offered.value.split(',').exists(url, url.endsWith(wanted.value.find(':[0-9]+$')) && url.startsWith(wanted.value.find('^https?:')))
        unless_seen:
          proxy: {fact: host.listener, join: {node: wanted.node}, where: "proxy.port == int(wanted.value.find(':([0-9]+)$')) && proxy.process.orValue('') != 'etcd'"}
          second: {fact: k8s.container_setting, join: {node: wanted.node}, where: "second.name == 'listen-client-urls' && second.value != offered.value"}
        summary: The API server dials etcd at {wanted.value}, and etcd listens on {offered.value}.
      - confidence: likely
        match:
          dial: {fact: apiserver.etcd_dial_failed, printed_by: [apiserver], where: "dial.reason == 'connection refused' && dial.host in ['127.0.0.1', 'localhost']"}
          gave_up: apiserver.storage_unreachable
          etcd: {fact: host.listener, join: {node: dial.node}, where: etcd.process == 'etcd' && etcd.port == 2379 && dial.port != 2379}
        summary: The API server dials etcd on port {dial.port}, and etcd listens on {etcd.port}.
      - confidence: likely
        match:
          dial: {fact: apiserver.etcd_dial_failed, printed_by: [apiserver], where: "dial.port == 2379 && dial.reason.matches('authority|required|first record') && (dial.pasted || dial.count > 5)"}
        summary: 'The API server reaches etcd at {dial.host}, and the handshake fails with "{dial.reason}".'
      - confidence: likely
        match:
          unusable: {fact: apiserver.etcd_setting_unusable, printed_by: [apiserver]}
        summary: "The API server cannot use its settings for etcd: {unusable.reason}."
      # An expired certificate makes etcd log the same.
      - confidence: possible
        weight: 8
        match:
          gave_up: {fact: apiserver.storage_unreachable, where: gave_up.pasted}
          refusal: {fact: failure, join: {node: gave_up.node}, where: "refusal.message.matches('rejected connection.*(bad certificate|unknown authority|provide a certificate|first record does not look)') && !refusal.message.contains('peer endpoint')"}
        unless_seen:
          expired: x509.expired
          peers: etcd.peer_handshake_failed
          down: {fact: net.dial_refused, where: down.port == 2379}
        summary: The API server gets no connection to etcd, which runs and rejects a client's handshake.
      - confidence: possible
        weight: 8
        match:
          dial: {fact: apiserver.etcd_dial_failed, printed_by: [apiserver], where: "dial.pasted && (dial.port != 2379 || dial.reason != 'connection refused')"}
        optional:
          gave_up: apiserver.storage_unreachable
        where: has(gave_up.line) || dial.port in [2379, 2380]
        summary: 'The API server dials etcd at {dial.host}:{dial.port}, which fails with "{dial.reason}".'
      - confidence: possible
        weight: 0
        match:
          gave_up: apiserver.storage_unreachable
        unless_seen:
          down: {fact: net.dial_refused, where: down.port == 2379 && down.target.isLoopback()}
        summary: The API server exits because it gets no connection to etcd.
      - confidence: likely
        match:
          gave_up: {fact: apiserver.storage_unreachable, where: gave_up.pasted}
          refusal: {fact: failure, join: {node: gave_up.node}, where: "refusal.message.matches('unknown (certificate )?authority|provide a certificate') && refusal.text.matches('rejected connection( on client endpoint|.{0,40}127[.]0[.]0[.]1:)')"}
        unless_seen:
          expired: x509.expired
          down: {fact: net.dial_refused, where: down.port == 2379}
        summary: The API server gets no connection to etcd, which runs and does not accept a client's handshake.
      - confidence: likely
        match:
          dial: {fact: apiserver.etcd_dial_failed, printed_by: [apiserver], where: dial.pasted}
          well: {fact: etcd.health, where: "well.healthy && !well.endpoint.contains(dial.host + ':' + string(dial.port))"}
        optional:
          gave_up: apiserver.storage_unreachable
        where: has(gave_up.line) || dial.port == 2380
        unless_seen:
          ill: {fact: etcd.health, where: "!ill.healthy"}
        summary: etcd is healthy at {well.endpoint}, and the API server dials {dial.host}:{dial.port}.
      - confidence: likely
        match:
          gave_up: {fact: apiserver.storage_unreachable, where: gave_up.pasted}
          dial: {fact: apiserver.etcd_dial_failed, where: "dial.port != 2379 && dial.reason == 'connection refused'"}
          served: {fact: etcd.serving, past: true}
        unless_seen:
          same: {fact: etcd.client_flag_shown, where: "same.urls.contains(':' + string(dial.port))"}
          stopped: etcd.told_to_stop
        where: "!served.text.contains(':' + string(dial.port)) && (served.text.contains(':2379') || dial.port == 2380)"
        summary: The API server dials port {dial.port}, and etcd serves its clients on another.
      - confidence: likely
        match:
          flag: {fact: apiserver.etcd_flag_shown, where: flag.pasted}
          harm: {fact: failure, where: "harm.message.matches('storage (factory|backend)|createTransport|was refused')"}
        optional:
          urls: etcd.client_flag_shown
        where: >-
          flag.port == 2380 || has(urls.urls) && flag.host in ['127.0.0.1', 'localhost']
          && !urls.urls.matches('[$]') && !(urls.urls.contains(':' + string(flag.port)) && urls.urls.contains(flag.scheme + '://'))
        summary: The API server is told to dial {flag.scheme}://{flag.host}:{flag.port}, where etcd serves no clients.
      - confidence: likely
        match:
          dump: {fact: apiserver.etcd_address_dumped, where: dump.pasted}
          distrust: {fact: x509.cluster_authority_unknown, join: {path: dump.path}, where: distrust.line > dump.line && distrust.line - dump.line < 9}
        summary: The API server reaches etcd at {dump.host}, and does not know the authority of its certificate.
      - confidence: likely
        match:
          dump: {fact: grpc.server_name_dumped, where: dump.pasted}
          distrust: {fact: x509.cluster_authority_unknown, join: {path: dump.path}, where: distrust.line > dump.line && distrust.line - dump.line < 8}
          gave_up: {fact: apiserver.storage_unreachable, join: {path: dump.path}}
        summary: The API server reaches etcd at {dump.host}, and does not know the authority of its certificate.
      - confidence: likely
        match:
          gave_up: {fact: apiserver.storage_unreachable, where: gave_up.pasted}
          plain: {fact: etcd.client_spoke_plain, join: {node: gave_up.node}}
        unless_seen:
          down: {fact: net.dial_refused, where: down.port == 2379}
        summary: The API server gets no connection to etcd, which runs and is spoken to without TLS.
    next:
      - {command: "%{ETCDCTL} endpoint health", node: node, why: "If etcd is healthy, the fault is in the API server's settings."}
      - {command: grep -e etcd- -e listen-client /etc/kubernetes/manifests/kube-apiserver.yaml /etc/kubernetes/manifests/etcd.yaml, for: [kubeadm], node: node, why: "Scheme, address, port and authority must agree."}
    fix:
      - In %{APISERVER_FLAGS}, make `--etcd-servers` one of etcd's client URLs, and give `--etcd-cafile`, `--etcd-certfile` and `--etcd-keyfile` files of etcd's own authority.
    links: [https://kubernetes.io/docs/tasks/administer-cluster/configure-upgrade-etcd/]
