format: 1
signals:
  - id: client.token_missing
    source: ['binary kubelet 1.34.3']
    # The wordings of clients in other languages than Go were not checked.
    unchecked: true
    patterns:
      - 'secrets/kubernetes\.io/serviceaccount/(?:token|ca\.crt|namespace)\W{1,4}[Nn]o such file or directory'
      - '[Nn]o such file or directory\W{1,4}(?:open .|@ \w+ - )?/(?:var/)?run/secrets/kubernetes\.io/serviceaccount/'
      - 'Service token file does not exist'
      - '(?:NoSuchFileException|FileNotFoundException|Could not find (?:file|a part of the path))\W{1,4}/(?:var/)?run/secrets/kubernetes\.io/serviceaccount'
      - '/run/secrets/kubernetes\.io(?:/serviceaccount)?/?\W{1,4}No such file or directory'
rules:
  - id: workload.token-not-mounted
    kind: cause
    title: A pod that calls the API has no service account token
    about: >-
      With `automountServiceAccountToken: false` on the pod or on its account, the files that a client
      needs are not there, and no request is ever sent. Static pods never get them, and nor does a program
      outside a pod. A token that is there and lacks rights gives "forbidden" instead.
    frequency: rare
    explains_in_subject: [pod.crash-loop, pod.not-ready, pod.probe-failing]
    proofs:
      - confidence: likely
        match:
          missing:
            fact: client.token_missing
            where: >-
              !missing.text.matches(r'(?i)delegated auth|falling back|fall back|\bW\d{4} |level=(warn|info|debug)|\bwarn(ing)?\b')
              && !missing.component.orValue('').matches('^(kubelet|kube-(apiserver|scheduler|controller-manager))')
        optional:
          owner: {fact: k8s.pod, join: {pod: missing.pod, namespace: missing.namespace}, where: owner.pod == missing.pod}
        where: "has(owner.ready) ? !owner.ready : missing.pasted"
        summary: "{missing.pod ?? A program} finds no service account token to call the API with."
        nodes: []
        subjects: ['{owner.workload}', 'pod/{missing.namespace}/{missing.pod}']
    next:
      - {command: 'kubectl -n {namespace} get pods,serviceaccounts -o yaml | grep -E "^    name:|automountServiceAccountToken:"', why: The pod's own setting wins over its account's.}
    fix:
      - 'Set `automountServiceAccountToken: true` in the pod''s template. Outside a pod, give the program a kubeconfig.'
    links: ['https://kubernetes.io/docs/tasks/configure-pod-container/configure-service-account/']
