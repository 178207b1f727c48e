format: 1
signals:
  - id: apiserver.kubelet_access_forbidden
    patterns: ['User "(?<user>(?:system:)?(?:kube-)?apiserver[\w-]*)" cannot \w+ resource "nodes/(?:proxy|log)"']
    refines: [api.user_forbidden, api.person_forbidden]
    source: [binary kube-apiserver 1.34.3]
rules:
  - id: apiserver.kubelet-client-unauthorized
    kind: cause
    title: The API server may not call kubelets
    about: >-
      For logs, exec and port-forward the API server is a client of the kubelet. Without a client certificate it is
      anonymous there, and with one its user needs the system:kubelet-api-admin role. Port 10250 answers, and the
      refusal names the API server's user, not the person's.
    frequency: rare
    explains: [kubelet.api-failing, api.unauthorized]
    message:
      patterns:
        - 'Forbidden \(user=(?<user>[^, ]+), verb=\w+, resource=nodes, subresource(?:\(s\))?=\[?[a-z ]*proxy'
        - 'unable to upgrade connection: Unauthorized'
        - 'the server has asked for the client to provide credentials \( ?pods/log'
      source: ['binary kubelet 1.34.3', binary kubectl 1.32.4]
      printed_by: [kubectl, apiserver, kubelet, oc]
      where: "!it.user.orValue('').startsWith('system:serviceaccount:') && (it.text.matches('pods/log|upgrad') || it.user.contains('apiserver') || it.user == 'system:anonymous')"
      summary: A kubelet refuses the API server, which it knows as {it.user ?? nobody}.
      nodes: []
      fires_on:
        - 'Error from server (Forbidden): Forbidden (user=kube-apiserver, verb=get, resource=nodes, subresource=proxy) ( pods/log web-0)'
        - 'error: unable to upgrade connection: Forbidden (user=system:anonymous, verb=create, resource=nodes, subresource(s)=[proxy])'
        - 'error: You must be logged in to the server (the server has asked for the client to provide credentials ( pods/log web-0))'
      near_misses:
        - 'Forbidden (user=system:serviceaccount:watch:scraper, verb=get, resource=nodes, subresource=proxy)'
    proofs:
      - confidence: possible
        weight: 8
        match:
          refusal: {fact: apiserver.kubelet_client_unauthorized, where: "refusal.pasted && !refusal.user.startsWith('system:serviceaccount:')"}
        summary: A kubelet refuses {refusal.user}, which may be the API server's user.
        nodes: []
      - confidence: likely
        match:
          forbidden: apiserver.kubelet_access_forbidden
        summary: The API server's user, {forbidden.user}, may not call kubelets.
        nodes: []
    next:
      - {command: 'kubectl auth can-i get nodes --subresource=proxy --as <user>', why: "The API server's user at the kubelet must be allowed."}
    fix:
      - Set `--kubelet-client-certificate` and `--kubelet-client-key` in %{APISERVER_FLAGS} to a valid certificate of the authority in the kubelets' `clientCAFile`.
      - Create a ClusterRoleBinding that gives the ClusterRole `system:kubelet-api-admin` to the user that the certificate names. Never bind system:anonymous.
    links: [https://kubernetes.io/docs/reference/access-authn-authz/kubelet-authn-authz/]
