format: 1
signals:
  - id: kubeadm.version_not_fetched
    lasting: true
    patterns: ['could not fetch a Kubernetes version from the internet', 'unable to (?:get URL|fetch file\. URL:) "https://(?:dl\.k8s\.io|storage\.googleapis\.com/kubernetes-release)/release/(?:stable|latest)']
    source: ['binary kubeadm 1.34.3']
rules:
  - id: kubeadm.version-lookup-offline
    kind: cause
    title: kubeadm asks the internet which version to install
    about: >-
      Without kubernetesVersion, kubeadm looks up the newest release. Offline it warns and takes its own version, for
      which the mirror or the loaded images may have no tags. Old releases stop at once. The warning alone is harmless.
    frequency: rare
    uses: [kubeadm]
    explains: [kubeadm.failed, image.not-found]
    proofs:
      - confidence: likely
        match:
          lookup: {fact: kubeadm.version_not_fetched, where: "lookup.pasted && !lookup.text.contains('from the internet')"}
        summary: kubeadm stops because it cannot look up a version.
      - confidence: possible
        weight: 6
        match:
          lookup: kubeadm.version_not_fetched
          pull: {fact: kubeadm.preflight_error, where: "pull.check.startsWith('Image')"}
        summary: kubeadm could not look up a version, took its own, and cannot pull the images for that.
      - confidence: likely
        match:
          lookup: {fact: kubeadm.version_not_fetched, where: lookup.pasted}
          absent: {fact: registry.no_such_image, where: "absent.text.matches('/kube-(apiserver|controller-manager|scheduler|proxy):v')"}
        summary: kubeadm could not look up a version and took its own, for which the registry has no images.
    ruled_out:
      - match:
          failure: kubeadm.phase_failed
        unless_seen:
          own: kubeadm.version_not_fetched
        summary: kubeadm would have said so.
    next:
      - {command: kubeadm config images list, node: node, why: These tags must be in the mirror or on the node.}
    fix:
      - Set `kubernetesVersion` in kubeadm's configuration, or `--kubernetes-version`, to the version whose images you have.
    links: [https://kubernetes.io/docs/reference/setup-tools/kubeadm/kubeadm-init/]
