format: 1
rules:
  - id: apiserver.oidc-unusable
    kind: cause
    title: The API server cannot use its OIDC issuer
    about: >-
      The API server fetches the issuer's discovery document and keys itself, with the node's resolver and the
      authority that it was given. Until that works, and a token's audience and claims fit, users of the issuer get
      Unauthorized. Certificates and service accounts still get in. An expired token is only the client's affair.
    frequency: rare
    explains: [api.unauthorized]
    instead_of: [tls.ca-mismatch, tls.san-missing]
    message:
      patterns:
        - 'oidc authenticator: initializing plugin: (?<reason>.{1,200})'
        - '(?<reason>oidc: authenticator .{0,120}?not initialized)'
        - 'oidc: verify token: (?<reason>(?:oidc: expected audience|oidc: id token issued by a different|failed to verify signature)[^\]]{0,120})'
        - '(?<reason>oidc: (?:parse username claims|email not verified|required claim)[^\]]{0,80})'
      source: ['binary kube-apiserver 1.34.3']
      printed_by: [apiserver]
      where: it.pasted || it.count > 10
      summary: "The API server cannot accept the issuer's tokens: {it.reason}"
      fires_on:
        - 'E0304 10:15:01.000000       1 oidc.go:335] oidc authenticator: initializing plugin: Get "https://login.example.org/.well-known/openid-configuration": tls: failed to verify certificate: x509: certificate signed by unknown authority'
        - 'E0304 10:15:01.000000       1 authentication.go:73] "Unable to authenticate the request" err="[invalid bearer token, oidc: authenticator not initialized]"'
      near_misses:
        - 'E0304 10:15:01.000000       1 authentication.go:73] "Unable to authenticate the request" err="[invalid bearer token, oidc: verify token: oidc: token is expired]"'
    next:
      - {command: 'curl -sS <issuer URL>/.well-known/openid-configuration', node: node, why: "It must answer from the control plane, with exactly the configured URL as its issuer."}
    fix:
      - In %{APISERVER_FLAGS}, or the authentication configuration that they name, correct the issuer's URL, its authority, the audience or the claim. The issuer's name must resolve without cluster DNS.
    links: [https://kubernetes.io/docs/reference/access-authn-authz/authentication/]
