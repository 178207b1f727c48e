format: 1
signals:
  - id: kubelet.client_certificate_unreadable
    patterns:
      - 'unable to read client-(?:cert|key) (?<file>\S*kubelet-client-current\.pem) (?:.{0,160}no such file|for \S+ due to .{0,80}>$)'
      - 'could not convert data from "(?<file>\S*kubelet-client-current\.pem)" into cert/key pair'
      - '(?:[Ff]ailed|[Uu]nable) to .{0,200}(?:open|stat) (?<file>\S*kubelet-client-current\.pem): no such file'
    cleared_by: [kubelet.started]
    source: [binary kubelet 1.34.3]
  - id: kubelet.renewal_failed
    patterns:
      - 'Failed while requesting a signed certificate.{0,240}(?:is forbidden|Unauthorized)'
      - '[Cc]ertificate request was not signed'
      - 'Reached backoff limit, still unable to rotate certs'
    source: [binary kubelet 1.34.3]
  - id: kubelet.client_certificate_not_listed
    patterns: ['kubelet-client-current\.pem.?: (?:No such file or directory|broken symbolic link)']
    unchecked: true
rules:
  - id: kubelet.client-rotation-failed
    kind: cause
    title: The kubelet's client certificate is gone, or is not being renewed
    about: >-
      The kubelet renews its own client certificate through a signing request, and keeps it behind the link
      kubelet-client-current.pem. If that file is lost, it falls back to a bootstrap kubeconfig that kubeadm
      deleted long ago, and exits. If nothing approves the request, the certificate runs out.
      `kubeadm certs renew` does not touch this file.
    frequency: occasional
    explains_on_node: [kubelet.failing, kubelet.not-running, kubelet.unregistered]
    proofs:
      - confidence: likely
        match:
          gone: kubelet.client_certificate_unreadable
        summary: The kubelet on {gone.node ?? the node} cannot read its client certificate, {gone.file}.
      - confidence: likely
        risk_without_harm: true
        match:
          request: {fact: k8s.signing_request, where: "request.state == 'Pending' && request.signer.endsWith('client-kubelet')"}
        unless_seen:
          fresh: {fact: k8s.object, join: {name: request.name}, where: fresh.age_seconds < 120}
        summary: The request {request.name} of {request.requestor ?? a kubelet} for a client certificate has not been approved.
        nodes: []
        fix:
          - Check that the request comes from one of your nodes, and run `kubectl certificate approve {request.name}`.
          - The controller manager approves these by itself. See that it runs, and that the bindings for automatic approval still exist.
      - confidence: possible
        weight: 6
        match:
          renewal: {fact: kubelet.renewal_failed, printed_by: [kubelet], where: renewal.pasted || renewal.count > 2}
        unless_seen:
          serving: k8s.signing_request.serving_pending
          unserved: kubelet.no_serving_certificate
        summary: The kubelet on {renewal.node ?? a node} asks for a new certificate, and gets none.
      - confidence: possible
        match:
          bootstrap: kubelet.bootstrap_config_missing
        summary: The kubelet falls back to a bootstrap kubeconfig that is gone, so it has no usable client certificate.
      - confidence: likely
        match:
          request: {fact: k8s.signing_request, where: "request.pasted && request.state == 'Pending' && request.signer.endsWith('client-kubelet') && request.text.matches(' ([0-9]{2,}m|[0-9]+[hd])[0-9hms]* ')"}
          report: paste.report
        unless_seen:
          approver: {fact: k8s.pod, where: "approver.name.startsWith('kube-controller-manager') && !approver.ready"}
        summary: The request {request.name} of {request.requestor ?? a kubelet} for a client certificate has long been waiting for approval.
        nodes: []
      - confidence: likely
        match:
          renewal: {fact: kubelet.renewal_failed, printed_by: [kubelet], where: "renewal.pasted && renewal.text.contains('kube-apiserver-client-kubelet') && renewal.text.contains('not signed')"}
        summary: The kubelet on {renewal.node ?? a node} asks for a new client certificate, and nobody signs it.
      - confidence: likely
        match:
          bootstrap: kubelet.bootstrap_config_missing
          unlisted: {fact: kubelet.client_certificate_not_listed, where: unlisted.pasted}
        summary: The kubelet's client certificate is gone, and so is the bootstrap kubeconfig that it falls back to.
    next:
      - {command: 'openssl x509 -noout -subject -dates -in %{KUBELET_CERTIFICATE}', node: node, why: 'The file must exist, and be valid now.'}
      - {command: kubectl get csr, why: No request for a kubelet's client certificate may stay Pending.}
    fix:
      - Approve the node's pending request, if it has one, with `kubectl certificate approve <request>`.
      - do: Otherwise run `kubeadm kubeconfig user --org system:nodes --client-name system:node:{node}` on a control plane node. Move the node's kubelet.conf and kubelet-client files aside, save the output as its /etc/kubernetes/kubelet.conf, and restart the kubelet. Then point that file at kubelet-client-current.pem again.
        for: [kubeadm]
    links: ['https://kubernetes.io/docs/setup/production-environment/tools/kubeadm/troubleshooting-kubeadm/#kubelet-client-cert']
