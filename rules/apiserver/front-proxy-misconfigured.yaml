format: 1
signals:
  - id: apiserver.front_proxy_unset
    patterns:
      - 'x509: subject with cn=(?<name>\S+) is not in the allowed list'
      - 'missing content for CA bundle "client-ca::kube-system::extension-apiserver-authentication::requestheader-client-ca-file'
      - "[Cc]luster doesn't provide requestheader-client-ca-file"
      - 'extension-apiserver-authentication.{0,60}(?:does not contain|missing|has no) .{0,20}requestheader-client-ca-file'
      - 'missing requestheader-client-ca-file'
      - 'requestheader-client-ca-file\W{0,3} (?:not found|is missing|is empty)'
    source: ['binary kube-apiserver 1.34.3']
    unchecked: true
  - id: apiserver.client_certificate_unknown
    patterns: ['Unable to authenticate the request.{0,160}x509: certificate signed by unknown authority']
    source: [kubernetes-sigs/metrics-server KNOWN_ISSUES.md]
  - id: apiserver.extension_refuses_proxy
    patterns: ['bad status from https://\S+/apis/(?<group>[a-z0-9.-]+)/\S+ (?<status>40[13])']
    source: ['binary kube-apiserver 1.34.3']
  - id: apiserver.proxy_taken_for_user
    patterns: ['User "(?<user>front-proxy-client|aggregator|system:auth-proxy|kube-apiserver-proxy-client)" cannot \w+ ']
    refines: [api.user_forbidden, api.person_forbidden]
    source: [binary kube-apiserver 1.34.3]
rules:
  - id: apiserver.front-proxy-misconfigured
    kind: cause
    title: Extension API servers cannot authenticate the API server
    about: >-
      The API server passes requests to an extension with its front-proxy certificate, and publishes that certificate's
      authority and allowed names in the extension-apiserver-authentication ConfigMap. Where the flags are missing or
      disagree, the extension is reached and answers 401 or 403. A timeout is a network fault.
    frequency: occasional
    explains: [apiserver.aggregated-api-down]
    instead_of: [tls.ca-mismatch]
    proofs:
      - confidence: likely
        match:
          unset: {fact: apiserver.front_proxy_unset, where: "(unset.pasted || unset.count > 10) && !unset.component.orValue('').matches('scheduler|controller-manager')"}
        unless_seen:
          # The scheduler and the controller manager give this notice too, and work.
          other: {fact: symptom, where: "unset.text.contains('Cluster doesn') && !other.id.matches('^(program|object|event)[.]|^api.unauthorized')"}
        summary: "{unset.component ?? An extension API server} has no front-proxy authority, or does not allow the proxy's name."
        nodes: []
      - confidence: likely
        match:
          unknown: {fact: apiserver.client_certificate_unknown, where: "unknown.pasted || unknown.count > 10"}
          refused: apiserver.extension_refuses_proxy
        summary: The extension for {refused.group} does not know the authority of the API server's proxy certificate.
        nodes: []
      - confidence: likely
        match:
          unknown: {fact: apiserver.client_certificate_unknown, where: "(unknown.pasted || unknown.count > 10) && (unknown.pod.orValue('') + unknown.component.orValue('')).matches('metrics|adapter')"}
        summary: "{unknown.pod ?? An extension API server} does not know the authority of the API server's proxy certificate."
        nodes: []
      - confidence: possible
        weight: 6
        match:
          refused: {fact: apiserver.extension_refuses_proxy, where: refused.pasted || refused.count > 10}
        summary: The extension for {refused.group} is reached, and answers the API server with {refused.status}.
        nodes: []
      - confidence: possible
        weight: 6
        match:
          unknown: apiserver.client_certificate_unknown
          lost: apiserver.group_undiscovered
        summary: Discovery of {lost.group} fails, and a server does not know a client's certificate.
        nodes: []
      - confidence: likely
        match:
          taken: {fact: apiserver.proxy_taken_for_user, where: taken.pasted || taken.count > 10}
        summary: An extension takes the API server's proxy certificate, {taken.user}, for an ordinary user's.
        nodes: []
      - confidence: likely
        match:
          unknown: {fact: apiserver.client_certificate_unknown, where: "unknown.pasted && !has(unknown.pod) && !has(unknown.component)"}
          typed: {fact: paste.command, where: "typed.program == 'kubectl' && typed.arguments.exists(word, word.matches('^top$|metrics[.]k8s[.]io|^apiservices?$'))"}
        unless_seen:
          down: {fact: symptom.beneath_any_pod, where: down.id != 'api.unauthorized'}
        summary: Requests for an extension's API fail, and a server does not know the authority of its client's certificate.
        nodes: []
      - confidence: possible
        weight: 8
        match:
          published: &published {fact: k8s.config_map, where: "published.pasted && published.name == 'extension-apiserver-authentication' && 'client-ca-file' in published.keys && !('requestheader-client-ca-file' in published.keys)"}
        summary: &unpublished The API server publishes no requestheader-client-ca-file.
        nodes: []
      - confidence: likely
        match:
          published: *published
          refusal: {fact: failure, where: "refusal.message.matches('Unable to authenticate the request|bad status from|metrics[.]k8s[.]io|requestheader')"}
        summary: *unpublished
        nodes: []
      - confidence: possible
        weight: 6
        match:
          nameless: {fact: failure, where: "nameless.pasted && nameless.message.matches('metrics[.]k8s[.]io.* is forbidden: User .system:anonymous')"}
        summary: An extension takes requests that the API server passes on for anonymous ones.
        nodes: []
      - confidence: likely
        match:
          refused: {fact: apiserver.extension_refuses_proxy, where: refused.pasted && refused.status == '401'}
          own: {fact: failure, where: "own.message.matches('Unable to authenticate the request.*x509') && !own.message.contains('expired')"}
        summary: The extension for {refused.group} is reached, and does not accept the API server's proxy certificate.
        nodes: []
    next:
      - {command: kubectl -n kube-system describe configmap extension-apiserver-authentication, why: "It must hold requestheader-client-ca-file, and the allowed names."}
    fix:
      - In %{APISERVER_FLAGS}, set `--requestheader-client-ca-file`, and a `--proxy-client-cert-file` and `--proxy-client-key-file` that it signed, alike on every control plane node. The certificate's name must be in `--requestheader-allowed-names`. Then restart the extension's pods.
    links: [https://kubernetes.io/docs/tasks/extend-kubernetes/configure-aggregation-layer/]
