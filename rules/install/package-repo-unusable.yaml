format: 1
signals:
  - id: install.package_index_failed
    patterns:
      - 'Failed to download metadata for repo .[Kk]ubernetes.'
      - '(?:Failed to fetch|Err:\d+) https?://(?:apt\.kubernetes\.io|pkgs\.k8s\.io|prod-cdn\.packages\.k8s\.io)'
    unchecked: true
rules:
  - id: install.package-repo-unusable
    kind: cause
    title: The Kubernetes package repository is missing or retired, or its key has expired
    about: >-
      apt.kubernetes.io, yum.kubernetes.io and their home at packages.cloud.google.com were shut down in 2024. Their
      successor, pkgs.k8s.io, has one repository for each minor version, and a key whose end date is extended now
      and then. Other repositories update as usual.
    frequency: common
    message:
      patterns:
        - 'The repository .https?://(?<repository>apt\.kubernetes\.io|packages\.cloud\.google\.com/apt)/? kubernetes-\w+ (?:In)?Release. (?:does not have|no longer has|is not signed)'
        - '^(?:\w+: )?Err:\d+ https?://(?<repository>apt\.kubernetes\.io|packages\.cloud\.google\.com/apt)/? kubernetes-'
        - 'Failed to fetch https?://(?<repository>apt\.kubernetes\.io|packages\.cloud\.google\.com/apt)/dists/kubernetes-\S+ 404'
        - '(?:404 for |https://)\S*?(?<repository>packages\.cloud\.google\.com/yum/repos/kubernetes|yum\.kubernetes\.io)\S*repomd\.xml(?: \(IP|$|: \[Errno (?:14\] HTTPS? Error 404|-1))'
        - '(?:EXPKEYSIG|NO_PUBKEY) 234654DA9A296436'
        - 'The repository .https://(?<repository>(?:pkgs|prod-cdn\.packages)\.k8s\.io)/\S+ (?:In)?Release. (?:does not have|is not signed)'
        - 'E: Unable to locate package kube(?:let|adm)\b'
        - 'GPG error: https?://(?<repository>apt\.kubernetes\.io|packages\.cloud\.google\.com/apt)/? kubernetes-'
        - '(?:GPG error:|Failed to fetch|Err:\d+) https://(?<repository>(?:pkgs|prod-cdn\.packages)\.k8s\.io)/.{0,200}(?:EXPKEYSIG|NO_PUBKEY|KEYEXPIRED| 40[34] )'
        - 'EXPKEYSIG \w+ isv:kubernetes'
        - '(?:No match for argument:|No package) kube(?:let|adm)(?: available)?\.?$'
      source: [kubernetes/website content/en/docs/tasks/administer-cluster/kubeadm/change-package-repository.md, binary apt 2.6.1]
      unchecked: true
      printed_by: [apt, dnf, yum]
      where: it.pasted
      summary: The package manager cannot use {it.repository ?? the Kubernetes repository}.
      fires_on:
        - "E: The repository 'https://apt.kubernetes.io kubernetes-xenial Release' does not have a Release file."
        - 'The following signatures were invalid: EXPKEYSIG 234654DA9A296436 isv:kubernetes OBS Project <isv:kubernetes@build.opensuse.org>'
        - '- Status code: 404 for https://packages.cloud.google.com/yum/repos/kubernetes-el7-x86_64/repodata/repomd.xml (IP: 192.0.2.8)'
        - 'E: Unable to locate package kubeadm'
      near_misses:
        - 'Hit:3 https://prod-cdn.packages.k8s.io/repositories/isv:/kubernetes:/core:/stable:/v1.31/deb  InRelease'
    proofs:
      - confidence: possible
        weight: 8
        match:
          failed: {fact: install.package_index_failed, where: failed.pasted}
        summary: The package manager cannot read the Kubernetes repository.
    next:
      - {command: "grep -rs -e k8s.io -e kubernetes /etc/apt/sources.list /etc/apt/sources.list.d /etc/yum.repos.d | sed 's|//[^/]*@|//|'", node: node, why: It shows which repository and key are configured.}
    fix:
      - Point the repository at pkgs.k8s.io for your minor version, and fetch its signing key afresh from there. Do not turn signature checks off.
    links: [https://kubernetes.io/docs/tasks/administer-cluster/kubeadm/change-package-repository/]
