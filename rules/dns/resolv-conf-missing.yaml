format: 1
signals:
  - id: kubelet.resolv_conf_missing
    patterns:
      - 'open (?<file>/(?:etc|run|var/run|var/snap|opt|usr|srv|var/lib/(?:kubelet|rancher/\w+/agent/etc))/[\w./-]*resolv[\w.-]*\.conf): no such file or directory'
    source: [binary kubelet 1.34.3]
rules:
  - id: dns.resolv-conf-missing
    kind: cause
    title: The kubelet's resolvConf names a file that this node does not have
    about: >-
      The kubelet reads this file for every sandbox, so no pod starts, not even on the host's network.
      kubeadm picks systemd-resolved's file on the first node and hands that setting to all others, which
      breaks those of another distribution or with systemd-resolved turned off.
    explains_on_node:
      [pod.sandbox-failing, cni.not-ready, kubeadm.failed, api.unreachable, cni.not-installed, flannel.not-running,
       calico.node-not-running, kube-proxy.not-running]
    proofs:
      - confidence: confirmed
        match:
          error:
            fact: kubelet.resolv_conf_missing
            where: >-
              !error.file.matches('/(containers|sandboxes|netns)/')
              && (error.text.matches('(?i)sandbox|resolv conf file|ResolvConf|syncing pod') || error.component == 'kubelet')
        optional:
          flag: {fact: host.process, join: {node: error.node}, where: "flag.program == 'kubelet' && 'resolv-conf' in flag.flags"}
        unless_seen:
          # The kubelet does not take its warnings back, and retries a sandbox more often than this.
          corrected:
            fact: kubelet.config
            where: >-
              corrected.node == error.node && corrected.resolv_conf != error.file
              && !has(flag.program) && error.age > 30
        summary: The kubelet on {error.node ?? a node} cannot create sandboxes, because {error.file} does not exist.
      - confidence: likely
        match:
          error: {fact: kubelet.resolv_conf_missing, where: "error.pasted && error.file.contains('/systemd/resolve/')"}
        summary: "{error.file} does not exist on {error.node ?? a node}, and the kubelet needs it for every pod."
      - confidence: possible
        weight: 6
        risk_without_harm: true
        match:
          config: {fact: kubelet.config, where: config.resolv_conf.startsWith('/run/systemd/resolve/')}
          resolved: {fact: host.service, join: {node: config.node}, where: resolved.name == 'systemd-resolved' && resolved.state != 'active'}
        summary: The kubelet on {config.node ?? a node} reads {config.resolv_conf}, and systemd-resolved, which writes it, is {resolved.state}.
    clues:
      - weight: -4
        match:
          failure: symptom
        unless_seen:
          stuck: symptom.pod.not-starting
        summary: No pod is seen to wait for its sandbox.
    ruled_out:
      - match:
          failure: kubelet.sandbox_failed
        unless_seen:
          error: kubelet.resolv_conf_missing
        summary: Sandboxes fail with another message.
    next:
      - command: "%{KUBELET_SETTINGS} | grep -e resolvConf -e resolv-conf; ls -lL /etc/resolv.conf /run/systemd/resolve/resolv.conf"
        why: The file that is named must exist on this node.
    fix:
      - On {node ?? that node}, set `resolvConf` in %{KUBELET_CONFIG} to a file that lists real servers, and restart the kubelet.
      - Or bring {error.file ?? the file} back, as `systemctl enable --now systemd-resolved` does for systemd's.
    links: [https://kubernetes.io/docs/tasks/administer-cluster/dns-debugging-resolution/#known-issues]
