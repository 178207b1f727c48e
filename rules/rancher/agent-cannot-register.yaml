format: 1
signals:
  - id: rancher.tunnel_dialled
    patterns: ['wss://(?<server>[^/ ]+)/v3/connect']
    unchecked: true
rules:
  - id: rancher.agent-cannot-register
    kind: cause
    title: Rancher's agent cannot reach or trust its server
    about: >-
      The agent in a downstream cluster dials Rancher's server-url from a pod, so the name must resolve through the
      cluster's DNS, and a node's /etc/hosts does not count. It then checks the server's certificate against the
      authority that Rancher publishes. If other names fail in pods too, mend DNS first.
    frequency: rare
    afflicts: [cattle-cluster-agent, cattle-node-agent]
    explains_in_subject: [pod.crash-loop, dns.name-not-found]
    instead_of: [tls.ca-mismatch]
    message:
      patterns:
        - '(?<reason>https://\S+/ping is not accessible(?: \([^)]{1,120}\))?)'
        - '(?<reason>Configured cacerts checksum) .{0,80}does not match'
        - '(?<reason>Certificate chain is not complete), please check if all needed intermediate'
        - '(?<reason>Strict CA verification is enabled but encountered error finding root CA)'
        - '(?<reason>Failed to pull the cacert from the rancher server settings)'
        - '(?<reason>Server certificate does not contain correct DNS and/or IP address entries)'
        - '(?<reason>CATTLE_CA_CHECKSUM is set but there is no CA certificate configured)'
        - '\d{3} (?<reason>received while (?:testing Rancher connection|downloading Rancher connection information))'
        - 'level=fatal msg="error while connecting to Kubernetes cluster(?: with nullified CA data)?: (?<reason>Get .{1,200})'
        - '(?<reason>Issuer of last certificate found in chain) .{0,200}does not match with CA certificate'
      refines: [x509.cluster_authority_unknown]
      source: [rancher/rancher package/run.sh, rancher/system-agent install.sh, rancher/system-agent pkg/k8splan/watcher.go]
      unchecked: true
      printed_by: [cattle, rancher, cluster-register, agent]
      summary: "Rancher's agent stops: {it.reason}"
      nodes: []
      fires_on:
        - 'ERROR: https://rancher.example.org/ping is not accessible (Could not resolve host: rancher.example.org)'
        - 'ERROR: Configured cacerts checksum (4be1) does not match given --ca-checksum (77aa)'
      near_misses:
        - 'INFO: https://rancher.example.org/ping is accessible'
    proofs:
      - confidence: likely
        match:
          tunnel: {fact: rancher.tunnel_dialled, where: tunnel.pasted}
          dial: {fact: failure, join: {path: tunnel.path}, where: "dial.text.contains('Failed to connect to proxy') && dial.line - tunnel.line < 4 && dial.text.matches('x509|no such host|i/o timeout|connection refused|no route')"}
        unless_seen:
          dns: {fact: symptom, where: "dns.id in ['dns.server-down', 'dns.timeout']"}
        summary: "Rancher's agent cannot open its tunnel to {tunnel.server}: {dial.reason}"
        nodes: []
      - confidence: possible
        weight: 6
        match:
          crashing: {fact: k8s.pod, where: "crashing.name.startsWith('cattle-cluster-agent') && crashing.status in ['CrashLoopBackOff', 'Error']"}
        unless_seen:
          deeper: symptom.beneath_any_pod
        summary: "{crashing.name} keeps exiting, as it does when it cannot reach or trust Rancher."
        nodes: []
    ruled_out:
      - match:
          failing: symptom
        unless_seen:
          own: rancher.agent_cannot_register
          agent: {fact: k8s.pod, where: "agent.name.matches('^cattle-(cluster|node)-agent') && !agent.ready"}
        summary: No agent of Rancher's is seen to fail.
    next:
      - {command: kubectl -n cattle-system logs -l app=cattle-cluster-agent --tail=30, why: "It shows the URL, the resolver and the certificate that the agent sees."}
    fix:
      - Make Rancher's server-url resolve in the downstream cluster's DNS, and open its port to the pods and nodes.
      - For a certificate error, have the server send its whole chain, and make Rancher's `cacerts` and `agent-tls-mode` settings fit it. Then apply the registration manifest again.
    links: ['https://ranchermanager.docs.rancher.com/reference-guides/rancher-manager-architecture/communicating-with-downstream-user-clusters']
