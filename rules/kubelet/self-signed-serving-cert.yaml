format: 1
signals:
  - id: kubelet.own_authority_shown
    patterns: ['(?:issuer=CN ?= ?|issuer= ?/CN=|Issuer: CN ?= ?)(?<host>[\w.-]+)-ca@1\d{9}']
    source: [kubernetes/client-go util/cert/cert.go]
rules:
  - id: kubelet.self-signed-serving-cert
    kind: cause
    title: Clients cannot verify the certificate that the kubelet signed for itself
    about: >-
      Unless serverTLSBootstrap is on, a kubelet serves with a certificate of its own making, which names only
      its host. metrics-server, Prometheus and an API server with --kubelet-certificate-authority refuse it.
      Renewing the cluster's certificates changes nothing. "tls: internal error" means that the kubelet has
      asked for a certificate, and has none yet.
    frequency: common
    explains: [tls.san-missing, apiserver.aggregated-api-down]
    afflicts: [metrics-server]
    explains_in_subject: [pod.not-ready, pod.probe-failing, pod.crash-loop, kubelet.api-failing]
    message:
      patterns:
        - 'https://(?<host>[^/ ]+):10250/.{0,200}x509: (?:cannot validate certificate for \S+ because it doesn.{1,3}t contain any IP SANs|certificate signed by unknown authority)'
        - '(?:Failed to scrape node|unable to fully scrape metrics|unable to fetch metrics from|error dialing backend|(?:reach|query|from|to) (?:the )?[Kk]ubelet).{0,300}x509: cannot validate certificate for (?<host>\S+) because it doesn.{1,3}t contain any IP SANs'
        - 'Failed to scrape node" err="(?:tls: failed to verify certificate: )?x509: certificate signed by unknown authority" node="(?<host>[^"]+)"'
      source: [binary kubelet 1.34.3, kubernetes-sigs/metrics-server pkg/scraper/scraper.go]
      refines: [x509.cluster_authority_unknown]
      printed_by: [metrics, kube, prometheus, agent, collector, beat, alloy]
      summary: The certificate of the kubelet at {it.host} cannot be verified, as is usual for one that it signed itself.
      nodes: []
      fires_on:
        - 'E0304 10:15:01.000000 1 scraper.go:149] "Failed to scrape node" err="x509: cannot validate certificate for 10.8.0.12 because it doesn''t contain any IP SANs" node="elm-2"'
        - 'E0304 10:15:01.000000 1 scraper.go:149] "Failed to scrape node" err="Get \"https://10.8.0.12:10250/metrics/resource\": tls: failed to verify certificate: x509: cannot validate certificate for 10.8.0.12 because it doesn''t contain any IP SANs" node="elm-2"'
        - 'E0304 10:15:01.000000 1 manager.go:111] unable to fully collect metrics: unable to fetch metrics from Kubelet elm-2 (elm-2): Get https://elm-2:10250/stats/summary: x509: certificate signed by unknown authority'
      near_misses:
        - 'E0304 10:15:01.000000 1 scraper.go:149] "Failed to scrape node" err="Get \"https://10.8.0.12:10250/metrics/resource\": remote error: tls: internal error" node="elm-2"'
    proofs:
      - confidence: possible
        weight: -4
        match:
          top: {fact: client.no_metrics_api, where: top.pasted}
        unless_seen:
          deeper: symptom.beneath_any_pod
          said: {fact: failure, where: "said.message.matches('scrape|missing response')"}
        summary: There are no metrics, which is most often because metrics-server cannot verify the kubelets.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          own: {fact: kubelet.own_authority_shown, where: "own.pasted && !own.host.matches('^(k3s|rke2|etcd|dynamiclistener|localhost)')"}
        summary: The kubelet of {own.host} serves with a certificate that it signed itself.
        nodes: []
    next:
      - {command: 'openssl x509 -noout -issuer -ext subjectAltName -in /var/lib/kubelet/pki/kubelet.crt', node: node, why: An issuer that is named after the host is the kubelet's own.}
    fix:
      - Set `serverTLSBootstrap` to true in %{KUBELET_CONFIG}, restart each kubelet, and approve its request with `kubectl certificate approve <request>`. Renewals need approval too.
      - On a test cluster, give metrics-server `--kubelet-insecure-tls` instead. It then checks no kubelet's identity.
    links: ['https://kubernetes.io/docs/tasks/administer-cluster/kubeadm/kubeadm-certs/#kubelet-serving-certs']
