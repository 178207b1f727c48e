format: 1
signals:
  - id: kubelet.manifest_copy_shown
    patterns:
      - '^(?:\S*kubernetes/manifests/)(?<name>(?:etcd|kube-(?:apiserver|controller-manager|scheduler))(?:\.yaml[.~_-][\w.-]*|[._-](?:bak|backup|old|orig|copy)[\w.-]*))(?::|$)'
      - '^etcd\.yaml (?:\S+ ){0,5}?(?<name>kube-(?:apiserver|controller-manager|scheduler)(?:\.yaml[.~_-][\w.-]*|[._-](?:bak|backup|old|orig|copy)[\w.-]*))'
    source: [binary kubeadm 1.34.3]
rules:
  - id: control-plane.backup-manifest-shadows
    kind: cause
    title: A copy in the manifests folder overrides the edited file
    about: >-
      The kubelet reads every file there whose name does not start with a dot, whatever its ending. Of two that define
      one pod only one counts, often the copy, so that an edit or an upgrade seems to be ignored.
    frequency: rare
    explains: [kubeadm.upgrade-rolled-back]
    proofs:
      - confidence: likely
        match:
          copy: &copy
            fact: host.file
            where: >-
              copy.folder.endsWith('kubernetes/manifests') && copy.file_type.orValue('file') == 'file'
              && copy.name.matches('^(etcd|kube-(apiserver|controller-manager|scheduler))([.]yaml.+|[._ -]?(bak|bkp|backup|old|orig|copy|save|[0-9]+)[a-z0-9._-]*|[.]yml)$')
          original: &original {fact: host.file, join: {node: copy.node, folder: copy.folder}, where: "original.name == copy.name.find('^(etcd|kube-(?:apiserver|controller-manager|scheduler))') + '.yaml'"}
          running: {fact: host.process, join: {node: copy.node}, where: "running.running && running.whole && running.program + '.yaml' == original.name"}
          wanted: {fact: k8s.container_setting, join: {node: copy.node}, where: "wanted.is_flag && wanted.template && wanted.container == running.program && !(wanted.name in running.flags)"}
        summary: "{running.program} runs without --{wanted.name} of its manifest, and {copy.name} lies beside that."
      - confidence: likely
        risk_without_harm: true
        match:
          copy: *copy
          original: *original
        unless_seen:
          report: paste.report
        summary: &summary "{copy.name} lies beside {original.name} in {copy.folder}, and the kubelet reads both."
      - confidence: possible
        weight: 8
        match:
          copy: *copy
          original: *original
          report: paste.report
        summary: *summary
      - confidence: likely
        match:
          copy: *copy
          original: *original
          typed: {fact: paste.command, where: "typed.program in ['ps', 'pgrep', 'diff', 'kubectl', 'crictl'] && typed.text.contains(original.name.replace('.yaml', ''))"}
        unless_seen:
          failing: failure
        summary: *summary
      - confidence: possible
        weight: 8
        match:
          shown: {fact: kubelet.manifest_copy_shown, where: shown.pasted}
        unless_seen:
          listed: {fact: host.file, where: listed.name == shown.name}
        summary: "{shown.name} lies among the manifests, and the kubelet reads it too."
      - confidence: possible
        weight: 8
        match:
          made: {fact: paste.command, where: "made.program == 'cp' && !made.quoted && made.text.matches('kubernetes/manifests/[a-z-]+[.]yaml([.~_-][a-z0-9.-]* *$|[{],)')"}
        summary: A manifest was copied within its folder, and the kubelet reads the copy too.
    next:
      - {command: "grep -r '^  name:' %{STATIC_PODS}", node: node, why: Each pod must be defined once.}
    fix:
      - Move {copy.name ?? the copy} out of the manifests folder, and restart the kubelet.
    links: [https://kubernetes.io/docs/tasks/configure-pod-container/static-pod/]
