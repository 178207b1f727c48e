format: 1
rules:
  - id: kubeadm.control-plane-certs-missing
    kind: cause
    title: A joining control plane node has no shared certificates
    about: >-
      A further control plane node needs the cluster's authorities and service account key. kubeadm fetches them from
      the kubeadm-certs Secret, which lasts two hours and opens only with the key of the last upload. The join token
      is valid, or the join would have stopped earlier.
    frequency: rare
    uses: [kubeadm]
    explains: [kubeadm.failed]
    message:
      patterns:
        - '(?<reason>Secret "kubeadm-certs" was not found)'
        - '(?<reason>secrets "kubeadm-certs" is forbidden)'
        - '(?<reason>error decoding (?:secret data with provided key|certificate key))'
        - '(?<reason>the Secret does not include the required certificate or key)'
        - '(?<reason>failure loading (?:certificate for (?:front-proxy |etcd )?CA|key for service account)): (?:.{0,200}no such file|couldn.t load the [a-z ]+ file \S*$)'
        - 'error downloading the secret: (?<reason>secrets? "kubeadm-certs" not found)'
      cleared_by: [kubeadm.succeeded]
      source: ['binary kubeadm 1.34.3']
      printed_by: [kubeadm]
      summary: "kubeadm cannot get the control plane's certificates: {it.reason}."
      fires_on:
        - 'error execution phase control-plane-prepare/download-certs: error downloading certs: error downloading the secret: Secret "kubeadm-certs" was not found in the "kube-system" Namespace. This Secret might have expired.'
        - 'error execution phase control-plane-prepare/download-certs: error downloading certs: error decoding secret data with provided key: cipher: message authentication failed'
      near_misses:
        - '[download-certs] Downloading the certificates in Secret "kubeadm-certs" in the "kube-system" Namespace'
    ruled_out:
      - match:
          failure: kubeadm.phase_failed
        unless_seen:
          own: kubeadm.control_plane_certs_missing
        summary: kubeadm would have said so.
    next:
      - {command: kubectl -n kube-system get secret kubeadm-certs, why: It must exist and be under two hours old.}
    fix:
      - On a working control plane node, run `kubeadm init phase upload-certs --upload-certs`. Join again with `--control-plane`, and give the key that it prints to `--certificate-key`.
    links: [https://kubernetes.io/docs/setup/production-environment/tools/kubeadm/high-availability/]
