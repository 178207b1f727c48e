format: 1
signals:
  - id: k3s.token_refused
    patterns:
      - 'bootstrap data already found and encrypted with different token'
      - '/v1-(?:k3s|rke2)/(?:config|server-bootstrap|readyz)\S*: 401 Unauthorized'
      - 'failed to retrieve configuration from server: (?:not authorized|401 Unauthorized)'
    cleared_by: [kubelet.started]
rules:
  - id: k3s.token-mismatch
    kind: cause
    title: k3s or RKE2 is given another token than the cluster's
    about: >-
      The token both admits nodes and encrypts the cluster's keys in the datastore. A server that is
      reinstalled or restored without it makes up a new one, which opens nothing.
    frequency: occasional
    uses: [k3s|rke2]
    explains_on_node: [node.not-ready, kubelet.not-running, api.unreachable]
    proofs:
      - confidence: likely
        match:
          refusal: k3s.token_refused
        summary: The token on {refusal.node ?? this node} is not the one that the cluster was made with.
    next:
      - {command: sha256sum /var/lib/rancher/*/server/token, why: "On the first server, it identifies the right token without showing it."}
    fix:
      - Set `token` in config.yaml to the content of the first server's /var/lib/rancher/k3s/server/token, or RKE2's, and restart the service.
    links: [https://docs.k3s.io/cli/token]
