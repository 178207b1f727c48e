format: 1
rules:
  - id: image.mirror-config-ignored
    kind: cause
    title: The runtime does not read the mirror settings that were written for it
    about: >-
      containerd 1 reads hosts.toml files only if `config_path` names their folder, and only from a folder that
      is named exactly as the registry. k3s and RKE2 read registries.yaml only as they start. The pull then
      goes to the registry itself. It also does so after a mirror has failed, which the runtime's log shows.
    frequency: rare
    explains_on_node: [image.registry-unreachable, image.registry-plain-http, image.registry-untrusted, image.rate-limited, pod.image-pull-failing]
    proofs:
      - confidence: likely
        match:
          mirror: runtime.registry_host
          unset: {fact: runtime.registry_folder, join: {node: mirror.node}, where: "unset.folders == '' && (unset.table.matches('grpc.v1.cri..registry$') || !has(unset.table) && unset.text.contains('\"\"'))"}
          pull: {fact: kubelet.pull_failed, join: {node: mirror.node}, where: "pull.text.contains(mirror.registry) || mirror.registry == '_default' || mirror.registry == 'docker.io' && !pull.image.matches('^[^/]*[.:][^/]*/')"}
        unless_seen:
          set: {fact: runtime.registry_folder, join: {node: mirror.node}, where: "set.folders != ''"}
        summary: A hosts.toml sends {mirror.registry} to {mirror.host}, and containerd's config_path is empty, so {pull.image} is pulled without it.
      - confidence: likely
        match:
          pull: {fact: kubelet.pull_failed, where: pull.pasted}
          shown:
            fact: paste.command
            where: >-
              shown.program == 'cat' && !shown.quoted && !shown.silent
              && shown.text.matches(r' /etc/rancher/(registries\.ya?ml|(k3s|rke2)/(registries\.yml|registry\.ya?ml))|/certs\.d/([^/ ]+/(host\.toml|hosts\.ya?ml)|hosts\.toml)')
        unless_seen:
          right: {fact: paste.command, where: "right.text.matches('/etc/rancher/(k3s|rke2)/registries[.]yaml|/certs[.]d/[^/ ]+/hosts[.]toml')"}
        summary: The mirrors are written in {shown.text.find('(/[^ ]+ml)')}, which is not a file that the runtime reads.
      - confidence: likely
        match:
          mirror: {fact: runtime.registry_host, where: mirror.pasted}
          empty: {fact: runtime.registry_folder, join: {node: mirror.node}, where: "empty.pasted && empty.text.contains('\"\"') && empty.table.orValue('cri').contains('cri')"}
        unless_seen:
          read: {fact: runtime.registry_folder, where: "read.folders != ''"}
          other: {fact: symptom, where: "!other.id.matches('^(pod[.](image-pull|not-starting|sandbox)|network[.]|dns[.])')"}
        summary: A hosts.toml sends {mirror.registry} to {mirror.host}, and containerd's config_path is empty.
      - confidence: possible
        weight: 6
        match:
          mirror: runtime.registry_host
          pull: {fact: kubelet.pull_failed, join: {node: mirror.node}, where: "pull.pasted && pull.text.matches('https://') && pull.text.contains(mirror.registry) && !pull.text.contains(mirror.host)"}
        summary: A hosts.toml sends {mirror.registry} to {mirror.host}, and the pull of {pull.image} goes elsewhere.
      - confidence: possible
        match:
          mirror: runtime.mirror
          pull: {fact: kubelet.pull_failed, join: {node: mirror.node}, where: "pull.pasted && pull.text.matches('https://') && pull.text.contains(mirror.registry) && !mirror.endpoints.exists(url, pull.text.contains(url))"}
        summary: "{mirror.registry} has a mirror, and the pull of {pull.image} goes elsewhere."
      - confidence: possible
        weight: 6
        match:
          mirror: {fact: runtime.registry_host, where: mirror.pasted}
          unset: {fact: runtime.registry_folder, join: {node: mirror.node}, where: "unset.folders == ''"}
        unless_seen:
          set: {fact: runtime.registry_folder, join: {node: mirror.node}, where: "set.folders != ''"}
        summary: A hosts.toml sends {mirror.registry} to {mirror.host}, and containerd's config_path is empty.
      - confidence: possible
        match:
          pull: {fact: kubelet.pull_failed, where: "pull.pasted && pull.text.matches('https://(registry-1[.]docker[.]io|registry[.]k8s[.]io|quay[.]io|ghcr[.]io)')"}
          shown: {fact: paste.command, where: "shown.text.matches('registries[.]ya?ml|hosts[.]toml')"}
        summary: A file of mirrors is shown, and the pull of {pull.image} goes to the registry itself.
      - confidence: possible
        match:
          sought: {fact: paste.command, where: "sought.filter.matches('registry|config_path')"}
          unset: {fact: runtime.registry_folder, where: "unset.folders == ''"}
        unless_seen:
          read: {fact: runtime.registry_folder, where: "read.folders != ''"}
        summary: containerd's config_path is empty, so it reads no hosts.toml.
    next:
      - {command: "%{CONTAINERD_SETTINGS} | grep -E 'registry|config_path'", node: node, why: The registry table's `config_path` must name the folder with the hosts.toml files.}
    fix:
      - do: Set `config_path` to %{REGISTRY_HOSTS} in the registry table of %{CONTAINERD_CONFIG}, take any `mirrors` tables out, and restart containerd.
      - do: Write the mirrors in /etc/rancher/%{DISTRIBUTION}/registries.yaml on every node, and restart %{RANCHER_UNIT}.
        for: [rancher]
    links: ['https://github.com/containerd/containerd/blob/main/docs/hosts.md']
