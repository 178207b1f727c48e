format: 1
signals:
  - id: kubespray.facts_not_cached
    patterns:
      - 'Kubespray does not support ''--limit'' without a populated facts cache'
      - 'The following excluded hosts are not cached'
      - '"?assertion"?: .{0,3}uncached_hosts'
      - '"?msg"?: .{0,200}does not have a fact cache'
    source: [kubernetes-sigs/kubespray roles/kubernetes/preinstall/tasks/0040-verify-settings.yml]
  - id: ansible.address_fact_undefined
    patterns:
      - 'has no attribute ''(?:ansible_(?:default_ipv[46]|hostname|facts)|default_ipv[46]|address|(?:main_)?(?:access_)?ip|etcd_(?:access_)?address)'''
      - 'has no attribute .{1,200}(?:hostvars|fallback_ips)\['
    unchecked: true
  - id: kubespray.cache_check
    patterns: ['TASK \[.{0,120}does not have a fact cache']
    source: [kubernetes-sigs/kubespray roles/kubernetes/preinstall/tasks/0040-verify-settings.yml]
rules:
  - id: kubespray.facts-missing-under-limit
    kind: cause
    title: A limited Kubespray run lacks facts about the other hosts
    about: >-
      Templates name every host's address, and `--limit` gathers facts from the chosen hosts alone. The rest must come
      from the fact cache, which expires. A run without the limit works.
    frequency: occasional
    proofs:
      - confidence: likely
        match:
          check: {fact: kubespray.facts_not_cached, where: check.pasted}
        summary: Kubespray has no cached facts for hosts outside the limit.
        nodes: []
      - confidence: likely
        match:
          undefined: ansible.address_fact_undefined
          run: {fact: paste.command, where: "run.program == 'ansible-playbook' && ('limit' in run.flags || '-l' in run.arguments)"}
        summary: The playbook runs with a limit, and another host's address is undefined.
        nodes: []
      - confidence: possible
        match:
          undefined: {fact: ansible.address_fact_undefined, where: undefined.pasted}
        summary: A host's address is undefined, as it is for one that was left out or has no default route.
        nodes: []
      - confidence: likely
        match:
          task: kubespray.cache_check
          failed: {fact: ansible.task_failed, where: failed.line > task.line && failed.line - task.line <= 3 && failed.path == task.path}
        unless_seen:
          next: {fact: ansible.task_begun, where: next.line > task.line && next.line < failed.line}
        summary: Kubespray has no cached facts for hosts outside the limit.
        nodes: []
      - confidence: likely
        match:
          undefined: {fact: ansible.address_fact_undefined, where: undefined.pasted}
          limit: {fact: paste.setting, where: limit.key == 'limit' && limit.text.contains('--limit')}
        summary: The playbook runs with a limit, and another host's address is undefined.
        nodes: []
    next:
      - {command: "ansible-config dump | grep -E '^CACHE_PLUGIN(_TIMEOUT)?[(]'", why: "It shows which fact cache is used, and how long it lasts."}
    fix:
      - Run `ansible-playbook -b -i <inventory> playbooks/facts.yml` without a limit, and then the limited run again.
    links: ['https://github.com/kubernetes-sigs/kubespray/blob/master/docs/operations/nodes.md']
