format: 1
signals:
  - id: cilium.mesh_peer_refused
    patterns:
      - '(?<reason>Cilium CA certificates do not match) between clusters'
      - '(?<reason>remote and local cluster have the same, non-unique (?:name|ID))'
      - '(?<reason>(?:local|remote) cluster has the default name)'
      - '(?<reason>Multiple remote clusters have the same name)'
      - '(?<reason>remote cluster has cluster ID \d+ out of acceptable range)'
      - '(?<reason>cannot use default cluster name) \(\S+\) with option'
      - '(?<reason>unexpected cluster ID: got \d+, expected \d+)'
    source: ['cilium/cilium-cli vendor/github.com/cilium/cilium/cilium-cli/clustermesh/clustermesh.go', 'cilium/cilium-cli vendor/github.com/cilium/cilium/pkg/clustermesh/types/option.go', 'cilium/cilium-cli vendor/github.com/cilium/cilium/pkg/clustermesh/store/store.go']
  - id: cilium.mesh_peer_untrusted
    patterns:
      - '(?:\.mesh\.cilium\.io|clustermesh-apiserver).{0,400}(?<reason>certificate signed by unknown authority|tls: bad certificate|tls: unknown certificate authority)'
      - '(?<reason>certificate signed by unknown authority|tls: bad certificate|tls: unknown certificate authority).{0,400}(?:\.mesh\.cilium\.io|(?:subsys|module)=\S*clustermesh)'
      - 'Cannot establish TLS connection to \S+ .{0,80}(?<reason>certificate signed by unknown authority|tls: bad certificate|tls: unknown certificate authority)'
      - 'TLS client authentication failed: .{0,40}(?<reason>tls: bad certificate|tls: unknown certificate authority)'
    unchecked: true
rules:
  - id: cilium.clustermesh-trust-or-id
    kind: cause
    title: Meshed clusters do not trust each other, or share a name or id
    about: >-
      Each installation of Cilium makes its own authority, and is called `default` with the id 0 unless told otherwise.
      A mesh needs a shared authority and a name and id for each cluster. A timeout on port 2379 is a matter of reach instead.
    frequency: rare
    uses: [cilium]
    instead_of: [tls.ca-mismatch]
    proofs:
      - confidence: likely
        match:
          refusal: {fact: cilium.mesh_peer_refused, printed_by: [cilium, clustermesh, kvstoremesh]}
        summary: 'Cilium will not mesh the clusters: "{refusal.reason}".'
        nodes: []
      - confidence: likely
        match:
          refusal: {fact: cilium.mesh_peer_untrusted, printed_by: [cilium, clustermesh, kvstoremesh]}
        summary: 'The connection to a meshed cluster fails with "{refusal.reason}".'
        nodes: []
      - confidence: likely
        match:
          error: {fact: failure, where: "error.pasted && error.text.matches('signed by unknown authority|tls: bad certificate')"}
          asked: {fact: paste.command, where: "asked.prompted && asked.arguments.join(' ').matches('clustermesh (status|connect)|--all-clusters|troubleshoot clustermesh') && asked.line < error.line"}
        unless_seen:
          later: {fact: paste.command, where: later.line > asked.line && later.line < error.line}
        where: "!error.text.contains(':6443')"
        summary: 'The connection to a meshed cluster fails with "{error.reason}".'
        nodes: []
    next:
      - {command: cilium clustermesh status, why: It shows each remote cluster and why it is not connected.}
      - {command: 'kubectl -n %{CILIUM_NAMESPACE} get configmap cilium-config -o yaml | grep -E "cluster-(id|name)"', why: Run it in each cluster. Both must differ.}
    fix:
      - Give all clusters one `cilium-ca` and renew their mesh certificates, or connect them with `--allow-mismatching-ca`.
      - do: Give each cluster its own `cluster.name` and `cluster.id`, and restart its workloads.
        loses: open connections, since every pod's identity changes
    links: ['https://docs.cilium.io/en/stable/network/clustermesh/setup/']
