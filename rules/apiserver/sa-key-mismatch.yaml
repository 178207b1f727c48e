format: 1
signals:
  - id: apiserver.token_key_sum
    patterns: ['\b(?<sum>[0-9a-f]{6})[0-9a-f.]{0,58} \S*(?:pki/|kubernetes/ssl/)(?<file>sa\.pub|sa\.key)\b']
    source: ['binary kubeadm 1.34.3']
  - id: apiserver.token_key_unknown
    patterns: ['invalid bearer token, .{0,60}invalid signature, no keys found']
    source: ['binary kube-apiserver 1.34.3']
  - id: apiserver.issuer_flag_shown
    patterns: ['--service-account-issuer=(?<issuer>[^ ",]+)']
    source: [binary kube-apiserver 1.34.3]
rules:
  - id: apiserver.sa-key-mismatch
    kind: cause
    title: Control plane nodes sign and verify tokens with different keys or issuers
    about: >-
      A service account token from one API server must be accepted by all. Where a node made its own sa.key, or has
      another issuer, pods are refused on some requests and served on others. Tokens of an earlier cluster fail on
      every API server alike.
    frequency: rare
    explains: [api.unauthorized]
    proofs:
      - confidence: likely
        match:
          one: apiserver.token_key_sum
          other: {fact: apiserver.token_key_sum, join: {file: one.file}, where: other.sum != one.sum}
        summary: The control plane nodes hold different copies of {one.file}.
        nodes: [one.node, other.node]
      - confidence: likely
        risk_without_harm: true
        match:
          one: {fact: k8s.container_setting, where: one.name == 'service-account-issuer'}
          other: {fact: k8s.container_setting, join: {name: one.name}, where: other.value != one.value && other.node != one.node}
        unless_seen:
          also: {fact: k8s.container_setting, join: {name: one.name, node: other.node, value: one.value}}
        summary: The API server on {one.node} issues tokens as {one.value}, which the one on {other.node} does not accept.
        nodes: [one.node, other.node]
      - confidence: possible
        weight: 4
        match:
          unknown: {fact: apiserver.token_key_unknown, where: unknown.pasted}
        summary: &other_key An API server sees tokens that another key signed.
      - confidence: possible
        weight: 0
        match:
          signature: {fact: apiserver.token_signature_invalid, where: signature.pasted}
        unless_seen:
          reset: paste.command.kubeadm_reset
        summary: *other_key
      - confidence: likely
        match:
          one: {fact: apiserver.issuer_flag_shown, where: one.pasted && one.count == 1}
          other: {fact: apiserver.issuer_flag_shown, where: "other.count == 1 && other.issuer != one.issuer && (other.node != one.node || !other.text.matches('^[ -]*service-account'))"}
          refusal: &refusal {fact: failure, where: "refusal.pasted && refusal.message.matches('invalid bearer token.{0,3}$|cryptographic primitive|no keys found')"}
        unless_seen:
          both: {fact: apiserver.issuer_flag_shown, where: both.issuer == one.issuer && both.node == other.node && both.line != one.line}
        summary: One API server issues tokens as {one.issuer} and another as {other.issuer}, and tokens are refused.
        nodes: [one.node, other.node]
      - confidence: possible
        weight: -2
        match:
          refusal: *refusal
        unless_seen:
          reset: paste.command.kubeadm_reset
        summary: An API server refuses tokens as invalid.
    clues:
      - weight: 1
        match:
          api: k8s.endpoints.several_api_servers
        summary: The cluster has several API servers.
    ruled_out:
      - match:
          one: {fact: apiserver.token_key_sum, where: one.count > 1}
        unless_seen:
          other: {fact: apiserver.token_key_sum, join: {file: one.file}, where: other.sum != one.sum}
        summary: The copies of {one.file} are the same.
    next:
      - {command: sha256sum /etc/kubernetes/pki/sa.pub, for: [kubeadm], node: node, why: It must be the same on every control plane node.}
      - {command: kubectl get --raw /openid/v1/jwks, why: "Asked of each API server in turn, it must list the same keys."}
    fix:
      - First add every node's public key as a further `--service-account-key-file` on all API servers, so that no token is refused. Then give them all one signing key and one `--service-account-issuer`.
    links: [https://kubernetes.io/docs/reference/access-authn-authz/service-accounts-admin/]
