format: 1
signals:
  - id: kubelet.root_dir_shown
    patterns: ['--root-dir[= ]"?(?<folder>[/$][\w./${}-]*[\w}])']
    source: [binary kubelet 1.34.3]
  - id: kubelet.usual_plugin_folder_shown
    patterns: ['(?:[Pp]ath"?: ?"?|registration-path=|REG_SOCK_PATH: )(?<folder>/var/lib/kubelet/plugins[\w./-]*)']
    source: [binary kubelet 1.34.3]
views:
  - {id: kubelet.root_dir_shown.unusual, about: A pasted flag gives the kubelet another folder than the usual one., fact: kubelet.root_dir_shown, where: "it.pasted && it.folder != '/var/lib/kubelet'"}
  - {id: cluster.uses.own_kubelet_folder, about: A distribution whose kubelet does not use /var/lib/kubelet., fact: cluster.uses, where: "it.name in ['microk8s', 'k0s']"}
rules:
  - id: kubelet.root-dir-mismatch
    kind: cause
    title: A DaemonSet assumes /var/lib/kubelet, and the kubelet uses another folder
    about: >-
      CSI drivers and device plugins reach the kubelet through sockets under its folder, which their charts
      take to be /var/lib/kubelet. MicroK8s, k0s and any kubelet with --root-dir use another. The driver's
      pods then do not start, or run and never register. A link between the two folders hides the difference.
    frequency: rare
    explains: [kubelet.host-path-wrong, storage.csi-driver-not-registered]
    explains_in_subject: [pod.not-starting]
    proofs:
      - confidence: likely
        match:
          missing: {fact: kubelet.host_path_wrong, where: "missing.file.matches('/kubelet/+(plugins_registry|plugins|pods)?/?$')"}
        summary: A pod mounts {missing.file}, which every kubelet makes in its own folder, and {missing.node ?? the node} has none there.
      - confidence: likely
        match:
          unknown: &unknown {fact: failure, where: "unknown.message.matches('list of registered CSI drivers|CSINode \\\\S+ does not contain driver')"}
          kubelet: {fact: host.process, join: {node: unknown.node}, where: "kubelet.program.startsWith('kubel') && !kubelet.flags['root-dir'].matches('^(/var/lib/kubelet/?)?$')"}
          mount: {fact: k8s.mount, where: "mount.volume_type == 'hostPath' && mount.source.startsWith('/var/lib/kubelet/plugins')"}
        summary: "{mount.object} mounts {mount.source}, the kubelet uses {kubelet.flags['root-dir']}, and a CSI driver has not registered."
      - confidence: likely
        match:
          unknown: *unknown
          moved: kubelet.root_dir_shown.unusual
          assumed: {fact: kubelet.usual_plugin_folder_shown, where: assumed.pasted}
        summary: A driver uses {assumed.folder}, the kubelet uses {moved.folder}, and the driver has not registered.
      - confidence: possible
        weight: 6
        match:
          unknown: *unknown
          kubelet: {fact: host.process, join: {node: unknown.node}, where: "kubelet.program.startsWith('kubel') && !kubelet.flags['root-dir'].matches('^(/var/lib/kubelet/?)?$')"}
        summary: A CSI driver has not registered with a kubelet that uses {kubelet.flags['root-dir']}.
      - confidence: possible
        weight: 6
        match:
          unknown: *unknown
          distribution: cluster.uses.own_kubelet_folder
        summary: A CSI driver has not registered, and {distribution.name} keeps the kubelet's folder elsewhere.
      - confidence: likely
        match:
          write: {fact: failure, where: "write.message.matches('MountVolume.*rpc error.*mkdir /var/(snap|lib/k0s)[^:]*: read-only file system')"}
        summary: A CSI driver is asked to mount below the kubelet's folder, which its container does not have.
      - confidence: possible
        weight: 8
        match:
          unknown: *unknown
          moved: kubelet.root_dir_shown.unusual
        summary: A CSI driver has not registered with a kubelet that uses {moved.folder}.
    next:
      - {command: "findmnt -rn -o TARGET | grep -m 3 kubernetes.io~", node: node, why: What stands before /pods is the kubelet's folder.}
    fix:
      - Give the driver's chart the kubelet's real folder. The value is usually called `kubeletDir`, `kubeletPath` or `kubeletRootDir`.
    links: ['https://kubernetes.io/docs/reference/command-line-tools-reference/kubelet/']
