format: 1
signals:
  - id: apt.node_package_upgraded
    patterns:
      - '^Upgrade: (?:.{0,2000}, )?(?<package>containerd(?:\.io)?|docker(?:-ce|\.io)|cri-o|runc|kubelet|systemd|netplan\.io):\w+ \('
      - 'Packages that will be upgraded: (?:.{0,2000} )?(?<package>containerd(?:\.io)?|docker(?:-ce|\.io)|cri-o|runc|kubelet)(?: |$)'
      - '^(?:Upgraded?|Upgrading|Updated):? +(?:: )?(?<package>containerd(?:\.io)?|docker-ce|cri-o|kubelet)-\d'
      - '^Unpacking (?<package>containerd(?:\.io)?|docker(?:-ce|\.io)|cri-o|kubelet) \(\S+\) over \('
    lasting: true
    unchecked: true
  - id: apt.run_started
    patterns: ['^Start-Date: \d{4}-\d\d-\d\d \d\d:\d\d']
    source: [binary apt 2.6.1]
rules:
  - id: host.package-upgrade-restarted
    kind: cause
    title: A package upgrade has changed or restarted the runtime, the kubelet or the network
    about: >-
      Unattended upgrades restart daemons on a node that nobody drained, and may bring a version that does not fit
      the cluster or its configuration. Nodes fail one by one, as each is updated. The time alone is no proof.
    frequency: rare
    explains_on_node: [node.not-ready, kubelet.not-running, runtime.not-running]
    proofs:
      - confidence: possible
        weight: 8
        match:
          upgrade: host.package_upgrade
          down: {fact: k8s.node_condition, join: {node: upgrade.node}, where: "down.condition == 'Ready' && down.status != 'True' && down.since - upgrade.time >= 0 && down.since - upgrade.time < 900"}
        summary: "{upgrade.package} was upgraded to {upgrade.to} at {upgrade.time}, minutes before {down.node} stopped being ready."
      - confidence: possible
        weight: 5
        match:
          upgrade: {fact: host.package_upgrade, where: upgrade.pasted}
        summary: "{upgrade.package} was upgraded to {upgrade.to} at {upgrade.time ?? the time that its log gives}."
      - confidence: possible
        weight: 5
        match:
          logged: {fact: apt.node_package_upgraded, where: logged.pasted}
        summary: The package manager has upgraded {logged.package}.
      - confidence: likely
        match:
          upgrade: {fact: host.package_upgrade, where: "upgrade.pasted && upgrade.package.matches('containerd|docker|cri-o')"}
          dead: {fact: cri.socket_dead, join: {node: upgrade.node}}
        # Both give a time of day, on the node's clock.
        where: &soon >-
          [int(dead.text.find('([0-9]{2}):[0-9]{2}:[0-9]{2}')) * 60 + int(dead.text.find('[0-9]{2}:([0-9]{2}):[0-9]{2}'))
          - int(upgrade.text.find('([0-9]{2}):[0-9]{2}')) * 60 - int(upgrade.text.find('[0-9]{2}:([0-9]{2})'))].exists(minutes, minutes >= -1 && minutes <= 5)
        unless_seen:
          config: runtime.config_unreadable
          library: loader.host_too_old
        summary: "{upgrade.package} was upgraded to {upgrade.to}, and its socket was gone within minutes."
      - confidence: likely
        match:
          logged: {fact: apt.node_package_upgraded, where: "logged.pasted && logged.package.matches('containerd|docker|cri-o')"}
          upgrade: {fact: apt.run_started, where: upgrade.line < logged.line && logged.line - upgrade.line < 5}
          dead: {fact: cri.socket_dead, join: {node: upgrade.node}}
        where: *soon
        unless_seen:
          config: runtime.config_unreadable
          library: loader.host_too_old
        summary: "{logged.package} was upgraded, and its socket was gone within minutes."
        nodes: [dead.node]
      - confidence: likely
        match:
          upgrade: {fact: host.package_upgrade, where: "upgrade.pasted && upgrade.package.matches('containerd|docker|cri-o|kubelet')"}
          down: {fact: k8s.node_condition, join: {node: upgrade.node}, where: "down.condition == 'Ready' && down.status != 'True'"}
        # dpkg gives no zone. In another than UTC, the times are too far apart to prove anything.
        where: >-
          [down.since - upgrade.time.orValue(timestamp(upgrade.text.find('^[0-9-]+') + 'T' + upgrade.text.find('[0-9]{2}:[0-9]{2}:[0-9]{2}') + 'Z'))]
          .exists(seconds, seconds >= 0 && seconds < 300)
        unless_seen:
          reason: {fact: failure, where: "reason.source == 'log' && !reason.message.contains('.sock')"}
        summary: "{upgrade.package} was upgraded to {upgrade.to}, and {down.node} stopped being ready within minutes."
        nodes: [down.node]
    clues:
      - match:
          upgrade: host.package_upgrade
          now: {fact: capture, where: now.time - upgrade.time < 86400}
        weight: 6
        summary: "{upgrade.package} on {upgrade.node ?? the node} was upgraded within the last day."
    next:
      - {command: "grep ' upgrade ' /var/log/dpkg.log | tail -n 30; rpm -qa --last | head -n 30", node: node, why: Compare the times with that of the first failure.}
    fix:
      - Restart the runtime and the kubelet, or go back to the earlier version if they do not start.
      - Hold those packages, with `apt-mark hold <packages>` or `dnf versionlock add <packages>`, and upgrade them on drained nodes.
    links: ['https://github.com/mvo5/unattended-upgrades']
