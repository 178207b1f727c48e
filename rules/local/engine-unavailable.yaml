format: 1
signals:
  - id: docker.daemon_unavailable
    patterns:
      - '(?<reason>Cannot connect to the Docker daemon) at '
      - '(?<reason>permission denied while trying to connect to the [Dd]ocker (?:daemon|API))'
      - '(?<reason>failed to connect to the docker API) at '
      - '(?<reason>[Cc]annot connect to Podman|unable to connect to Podman socket)'
      - '(?<reason>error during connect): .{0,200}pipe.{1,6}(?:docker_engine|dockerDesktop)'
    source: [kubernetes/minikube pkg/minikube/registry/drvs/docker/docker.go, kubernetes-sigs/kind site/content/docs/user/known-issues.md]
    unchecked: true
  - id: local.engine_check_failed
    patterns:
      - 'Exiting due to (?<code>PROVIDER_(?:DOCKER|PODMAN)_(?:NOT_RUNNING|NOT_FOUND|NEWGRP|ERROR|PIPE_NOT_FOUND|CANNOT_CONNECT|VERSION_EXIT_\d+|INFO_FAILED|DEADLINE_EXCEEDED)|DRV_DOCKER_NOT_RUNNING)'
      - '(?<code>failed to (?:list (?:nodes|clusters)|get docker info)): command "(?:docker|podman|nerdctl) (?:ps|info)'
    source: [kubernetes/minikube pkg/minikube/registry/drvs/docker/docker.go, kubernetes/minikube pkg/minikube/reason/reason.go, kubernetes-sigs/kind pkg/cluster/internal/providers/docker/provider.go]
  - id: local.tool_gave_up
    patterns:
      - 'ERROR: failed to (?:create|delete) cluster'
      - 'Exiting due to (?:DRV_NOT_|PROVIDER_|GUEST_STATUS)'
      - 'Unable to pick a default driver'
      - 'docker failed to (?:get|list) '
    source: [kubernetes/minikube pkg/minikube/reason/reason.go]
    unchecked: true
rules:
  - id: local.engine-unavailable
    kind: cause
    title: kind or minikube cannot use Docker or Podman
    about: >-
      Their nodes are containers, so the engine must run, and the user must be allowed its socket. No node exists yet.
      The same error from a kubelet is about a node's own runtime.
    frequency: common
    instead_of: [runtime.not-running]
    proofs:
      - confidence: likely
        match:
          check: {fact: local.engine_check_failed, where: check.pasted}
        optional:
          engine: docker.daemon_unavailable
        summary: "The container engine cannot be used: {engine.reason.orValue(check.code)}."
        nodes: []
      - confidence: likely
        match:
          engine: {fact: docker.daemon_unavailable, where: "engine.pasted && !engine.component.orValue('').matches('kubelet|cri')"}
          typed: {fact: paste.command, where: "typed.program in ['kind', 'minikube', 'k3d'] && typed.line < engine.line && !('ssh' in typed.arguments) && !('logs' in typed.arguments) && !typed.arguments.exists(word, word.endsWith('none'))"}
        summary: "{typed.program} cannot use the container engine: {engine.reason}."
        nodes: []
      - confidence: possible
        weight: 6
        match:
          desktop: {fact: kubectl.connection_refused, where: desktop.pasted && desktop.host == 'kubernetes.docker.internal'}
        summary: The context is that of Docker Desktop, whose cluster is not running.
        nodes: []
      - confidence: likely
        match:
          engine: {fact: docker.daemon_unavailable, where: engine.pasted}
          tool: {fact: local.tool_gave_up, join: {path: engine.path}, where: engine.line - tool.line < 12 && tool.line - engine.line < 12}
        summary: "The container engine cannot be used: {engine.reason}."
        nodes: []
      - confidence: possible
        weight: 4
        match:
          engine: {fact: docker.daemon_unavailable, where: "engine.pasted && !has(engine.pod) && !has(engine.component) && !engine.text.matches('(?i)kubelet|rpc error|.ERROR [a-z]+.:')"}
        summary: "A client cannot use the container engine: {engine.reason}."
        nodes: []
    next:
      - {command: docker info, why: "Run as the same user, it must show a server. With Podman, run `podman info`."}
    fix:
      - Start Docker, Docker Desktop or the Podman machine, and see that DOCKER_HOST and the Docker context point at it.
      - If permission is denied, add the user to the docker group and log in again. That group is as good as root.
    links: [https://kind.sigs.k8s.io/docs/user/known-issues/]
