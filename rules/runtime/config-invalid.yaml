format: 1
signals:
  - id: runtime.config_unreadable
    patterns:
      - 'failed to load TOML(?::| from) (?:(?<file>/[^: ]+): )?(?<reason>.{1,160})'
      - '(?<reason>failed to unmarshal TOML(?: at row \d+ column \d+)?: .{1,160})'
      - '(?<reason>invalid (?:disabled plugin|plugin key) URI "[^"]*" expect io\.containerd)'
      - '(?<reason>expected containerd config version equal to or less than .{1,24})'
      - 'unable to configure the Docker daemon with file (?<file>[^: ]+):? ?(?<reason>.{0,160})'
      - 'unable to decode configuration (?<file>/\S*crio[^: ]*): (?<reason>.{1,160})'
      - 'Failure unmarshaling TOML.{0,40}error="(?<reason>[^"]{1,160})'
      - '\bcontainerd: (?<reason>(?:Near line \d+|toml: |drop-in config version \d).{1,160})'
      - 'validating (?:runtime|root) config: (?<reason>(?:invalid registries|.{0,120}toml: ).{1,160})'
      - '(?<reason>directives are specified both as a flag and in the configuration file.{0,100})'
    cleared_by: [runtime.booted]
    source: [containerd/containerd cmd/containerd/server/config/config.go, moby/moby daemon/command/daemon.go, cri-o/cri-o pkg/config/config.go]
    unchecked: true
  - id: runtime.booted
    patterns: ['containerd successfully booted in', 'Daemon has completed initialization']
    source: [containerd/containerd cmd/containerd/command/main.go, moby/moby daemon/command/daemon.go]
rules:
  - id: runtime.config-invalid
    kind: cause
    title: The runtime cannot load its configuration
    about: >-
      A repeated table, a stray quote, or a setting that is given both as a flag and in the file stops the
      daemon at once, and again on every restart. Its clients see only a missing socket. If containerd runs and
      answers "unknown service", the file was read and only its CRI section was rejected.
    frequency: rare
    explains_on_node: [runtime.not-running, kubelet.failing]
    proofs:
      - confidence: likely
        match:
          error: {fact: runtime.config_unreadable, printed_by: [kube, containerd, crio, docker, ctr, crictl, podman, runc]}
        summary: "The runtime on {error.node ?? the node} cannot load {error.file ?? its configuration}: {error.reason}"
      - confidence: possible
        weight: 4
        match:
          exit: {fact: systemd.unit_exited, where: "exit.pasted && exit.name in ['containerd', 'crio', 'docker']"}
        summary: The {exit.name} unit exits, as it does over a mistake in its configuration.
      - confidence: possible
        match:
          exit: {fact: runtime.child_exited, where: exit.status == 1}
        summary: containerd on {exit.node ?? the node} exits with status 1, as it does over a mistake in its configuration.
    next:
      - {command: '%{CONTAINERD_LOG}', node: node, why: The last line before each exit names the mistake.}
    fix:
      - Correct what the message names in {error.file ?? the runtime's configuration}, and start the runtime.
      - do: That file is generated, so make the change in %{CONTAINERD_CONFIG}.
        for: [rancher, microk8s]
    links: ['https://github.com/containerd/containerd/blob/main/docs/man/containerd-config.toml.5.md']
