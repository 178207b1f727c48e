format: 1
signals:
  - id: modprobe.nothing_for_release
    patterns:
      - 'Module (?<module>\S+) not found in directory (?:/usr)?/lib/modules/(?<release>[\w.+-]*[\w+])'
      - 'could not open moddep file .(?:/usr)?/lib/modules/(?<release>[^/]+)/modules\.dep'
    source: [binary modprobe 30]
  - id: host.module_folder_absent
    patterns: ['cannot access .?(?:/usr)?/lib/modules/(?<release>\d[\w.+-]*[\w+])/?.?: No such file']
    unchecked: true
rules:
  - id: host.modules-of-other-kernel
    kind: cause
    title: An upgrade has removed the running kernel's modules
    about: >-
      Some distributions replace the kernel's package in place. Until the next boot no further module can be
      loaded, so whatever first needs one fails. A container that does not mount /lib/modules gets the same
      error from modprobe, on a healthy node.
    frequency: rare
    explains_on_node: [host.kernel-module-missing, kube-proxy.ipvs-modules-missing]
    proofs:
      - confidence: likely
        match:
          failure: modprobe.nothing_for_release
          installed: {fact: host.module_folders, join: {node: failure.node}}
        unless_seen:
          own: {fact: host.module_folders, join: {node: failure.node}, where: own.releases.contains(failure.release)}
        summary: The kernel {failure.release} is running, and /lib/modules has only others, such as {installed.releases}.
      - confidence: likely
        risk_without_harm: true
        match:
          installed: {fact: host.module_folders, where: "!has(installed.pod)"}
          kernel: {fact: host.kernel, join: {node: installed.node}}
        absent:
          own: {fact: host.module_folders, join: {node: installed.node}, where: own.releases.contains(kernel.release)}
        summary: The kernel {kernel.release} is running, and /lib/modules has only others, such as {installed.releases}.
      - confidence: possible
        weight: 0
        match:
          failure: {fact: modprobe.nothing_for_release, where: "failure.pasted && failure.module in ['overlay', 'br_netfilter', 'veth', 'ip_tables', 'nf_conntrack']"}
        unless_seen:
          installed: {fact: host.module_folders, join: {node: failure.node}}
        summary: Even {failure.module}, which nearly every kernel has, is not found for {failure.release}.
      - confidence: likely
        match:
          failure: modprobe.nothing_for_release
          gone: {fact: host.module_folder_absent, join: {node: failure.node, release: failure.release}, where: "!has(gone.pod)"}
        unless_seen:
          nested: cluster.uses.lxd
        where: "!failure.release.matches('(?i)microsoft|pve|linuxkit')"
        summary: The kernel {failure.release} is running, and /lib/modules has no folder for it.
    next:
      - {command: uname -r; ls /lib/modules, node: node, why: The running release needs a folder there.}
    fix:
      - Drain the node, and reboot it into the installed kernel.
    links: ['https://docs.kernel.org/admin-guide/README.html']
