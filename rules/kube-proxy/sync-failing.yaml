format: 1
views:
  # No signal, so that a line whose reason another signal knows is left to that one. The wordings are kube-proxy 1.34.3's.
  - id: log.error.proxy_sync
    about: kube-proxy fails to load its IPv4 rules, in an excerpt or again and again.
    fact: log.error
    where: >-
      it.template.matches('Failed to execute iptables-restore|nftables sync failed|Failed to ensure chain (exists|jumps)')
      && (it.pasted || it.count > 5) && !it.text.matches('ip6tables|IPv6|ip6 ')
signals:
  - id: kube_proxy.sync_retried
    patterns: ['"Sync failed" (?:ipFamily="?IPv4"? )?retryingTime=', 'Sync failed; retrying in \d']
    source: ['binary kube-proxy 1.23.6', 'binary kube-proxy 1.17.5']
rules:
  - id: kube-proxy.sync-failing
    kind: cause
    title: kube-proxy runs, and cannot load its rules
    about: >-
      The rules are loaded all or nothing, so one that the kernel or the tool rejects freezes every
      Service at its last state, while the pod stays Running. Old Services may work and new ones not. A
      missing module, a held lock or mixed backends is the deeper cause where the error names one.
      One failure that is retried with success is routine.
    frequency: rare
    explains: [service.timeout, service.refused, service.api-unreachable, dns.timeout]
    proofs:
      - confidence: likely
        match:
          failure: log.error.proxy_sync
        unless_seen:
          six: {fact: iptables.extension_unusable, join: {path: failure.path, pod: failure.pod}, where: six.tool == 'ip6tables'}
          module: {fact: kernel.feature_missing, join: {path: failure.path, pod: failure.pod}}
          table: {fact: iptables.legacy_table_missing, join: {path: failure.path, pod: failure.pod}}
          nft: {fact: nft.rule_unsupported, join: {path: failure.path, pod: failure.pod}}
          mixed: {fact: iptables.incompatible_rules, join: {path: failure.path, pod: failure.pod}}
        summary: &fails kube-proxy on {failure.node ?? a node} fails to load its rules.
      - confidence: possible
        weight: 0
        match:
          failure: log.error.proxy_sync
        unless_seen:
          six: {fact: iptables.extension_unusable, join: {path: failure.path, pod: failure.pod}, where: six.tool == 'ip6tables'}
          module: {fact: kernel.feature_missing, join: {path: failure.path, pod: failure.pod}}
        summary: *fails
      # Each of these lines is another signal's, whose rule needs more than the line.
      - confidence: likely
        match:
          failure: {fact: iptables.extension_unusable, where: "failure.tool == 'iptables' && (failure.pasted || failure.count > 5)"}
        unless_seen:
          module: {fact: kernel.feature_missing, join: {path: failure.path, pod: failure.pod}}
        summary: *fails
      - confidence: likely
        match:
          failure: {fact: nft.rule_unsupported, where: "failure.text.contains('nftables sync failed') && failure.text.contains('No such file') && !failure.text.contains('IPv6') && (failure.pasted || failure.count > 5)"}
        summary: *fails
      - confidence: possible
        weight: 5
        match:
          failure: {fact: kube_proxy.sync_retried, where: failure.pasted && failure.count > 1}
        unless_seen:
          six: {fact: failure, join: {path: failure.path}, where: "six.text.matches('ip6tables|IPv6')"}
          six_too: {fact: iptables.extension_unusable, where: six_too.tool == 'ip6tables'}
        summary: *fails
    next:
      - {command: "%{KUBE_PROXY_LOG}", why: The lines after the error quote the rule that was rejected.}
    fix:
      - Act on the rejected line. Load the module that it needs, correct the Service that it names, or use a kernel and a kube-proxy that fit each other. Another proxy mode may do without it.
    links: ['https://kubernetes.io/docs/tasks/debug/debug-application/debug-service/#is-the-kube-proxy-working']
