format: 1
signals:
  - id: mesh.request_denied
    patterns:
      - 'rbac_access_denied_matched_policy\[(?<policy>\S+)\]'
      - '(?:^|desc = |403 |: |")RBAC: access denied'
      - 'policy rejection: (?:allow policies exist, but none allowed|explicitly denied by: (?<policy>[\w./-]+))'
      - 'unauthorized request on route'
      - 'unauthorized connection on (?<policy>[\w./-]+)'
      - 'enforced denied, matched policy (?<policy>\S+)'
      - 'linkerd_app_inbound::policy::\w+: (?:Request|Connection) denied'
    source:
      - istio/ztunnel src/proxy.rs
      - linkerd/linkerd2-proxy linkerd/app/inbound/src/policy/http.rs
      - linkerd/linkerd2-proxy linkerd/app/inbound/src/policy.rs
      - linkerd/linkerd2-proxy linkerd/app/inbound/src/policy/tcp.rs
    unchecked: true
rules:
  - id: mesh.authorization-denies
    kind: cause
    title: A mesh policy refuses the request
    about: >-
      Once any ALLOW policy selects a workload, whatever none allows is refused; the log then names the
      policy "none". A caller without a proxy has no identity, and matches no principal or namespace. This is
      the mesh's own RBAC, and no Role or binding changes it. In a healthy mesh some refusals are meant.
    frequency: common
    proofs:
      - confidence: likely
        match:
          denial: {fact: mesh.request_denied, where: denial.pasted}
        summary: &summary "The mesh's proxy refuses a request by policy: {denial.policy ?? none is named}."
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          denial: {fact: mesh.request_denied, where: denial.count >= 50}
        summary: *summary
        nodes: []
    next:
      - {command: 'kubectl get authorizationpolicies -A -o yaml', why: Those of the server's namespace and of Istio's root namespace apply.}
    fix:
      - If the caller should have access, allow its service account, port and path in a policy for the server, and see that the caller is in the mesh.
    links: ['https://istio.io/latest/docs/reference/config/security/authorization-policy/']
