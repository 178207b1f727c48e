format: 1
signals:
  - id: kubespray.inventory_check
    patterns:
      - 'TASK \[(?:[\w/. -]+ : )?(?<check>(?:Stop if (?:even number of etcd|ip var|access_ip|bad hostname|known booleans|unsupported (?:version|options)|either kube|\S+ group is empty|download_localhost|\w+_enabled is)|Guarantee that enough network|Check that (?:kube_|ipv[46] IP range|IP range)|Check \w*cloud_provider value|Fail if removed variables)[^\]]*)\]'
    source: [kubernetes-sigs/kubespray roles/validate_inventory/tasks/main.yml, kubernetes-sigs/kubespray roles/kubernetes/preinstall/tasks/0040-verify-settings.yml]
  - id: ansible.task_failed
    patterns:
      - 'fatal: \[(?<host>[^\] ]+)[^\]]*\]: FAILED!'
      - '^failed: \[(?<host>[^\] ]+)[^\]]*\] \(item='
    unchecked: true
  - id: kubespray.assertion_failed
    patterns:
      - '"?assertion"?: .{0,3}(?<check>groups.{0,80}is not divisibleby 2|\(?ip in ansible_(?:facts\W+)?all_ipv4_addresses|inventory_hostname is match)'
      - '(?<check>Removed variables present: \w+|Group .etcd. cannot be empty in external etcd mode|Do not schedule more pods on a node than inet addresses|kube_pods_subnet\w* cannot be the same network segment|kube_\w+ = \S+ is not a valid network range|The current release of Kubespray only support newer version)'
      - '(?<check>IPv4: .{1,200} do not contain ''[^'']+'')'
    source: [kubernetes-sigs/kubespray roles/validate_inventory/tasks/main.yml, kubernetes-sigs/kubespray roles/kubernetes/preinstall/tasks/0040-verify-settings.yml]
  - id: ansible.task_begun
    patterns:
      - '^TASK \[.*\] \*\*\*\*\*\*'
      - '^TASK \[kubernetes'
    unfolded: true
    unchecked: true
rules:
  - id: kubespray.inventory-invalid
    kind: cause
    title: The inventory fails Kubespray's own checks
    about: >-
      Kubespray tests the inventory before it changes a host, and the failed task's name states the fault. Usual are
      an even number of etcd hosts, an `ip` that is a public address and not on the host, and ranges that are too
      small or overlap.
    frequency: common
    proofs:
      - confidence: likely
        match:
          task: kubespray.inventory_check
          failed: {fact: ansible.task_failed, where: failed.path == task.path && failed.line > task.line && failed.line - task.line <= 16}
        unless_seen:
          later: {fact: ansible.task_begun, where: later.path == task.path && later.line > task.line && later.line < failed.line}
        summary: 'The check "{task.check}" fails for {failed.host}.'
        nodes: []
      - confidence: likely
        match:
          assertion: {fact: kubespray.assertion_failed, where: assertion.pasted}
        summary: "A check of the inventory fails: {assertion.check}"
        nodes: []
    next:
      - {command: ansible-inventory -i <inventory> --graph, why: It shows the groups as Ansible reads them.}
    fix:
      - Correct the host, group or variable that the check names, and run the playbook again. Keep the number of etcd hosts odd, and put an address that the host does not hold in `access_ip`.
    links: ['https://github.com/kubernetes-sigs/kubespray/blob/master/docs/ansible/inventory.md']
