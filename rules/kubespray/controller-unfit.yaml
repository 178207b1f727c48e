format: 1
signals:
  - id: ansible.collection_too_new
    patterns: ['Collection \S+ does not support Ansible version (?<release>[\d.]+)']
    unchecked: true
rules:
  - id: kubespray.controller-unfit
    kind: cause
    title: The Ansible controller has the wrong version or lacks a library
    about: >-
      Each Kubespray release runs on a narrow range of Ansible, and needs netaddr, jmespath and some collections on
      the machine that runs the playbook. A distribution's own Ansible seldom fits. The nodes are not at fault.
    frequency: common
    message:
      patterns:
        - '(?<reason>Ansible must be between \S+ and [\d.]+)'
        - '(?<reason>Python netaddr is not present)'
        - '(?<reason>Your Jinja version is too old)'
        - '(?<reason>filter requires python.?s?.netaddr)'
        - '(?<reason>Failed to import the required Python library \((?:netaddr|jmespath)\))'
        - '(?<reason>You need to install "jmespath")'
        - "(?<reason>couldn't resolve module/action '(?:community|kubernetes\\.core|ansible\\.(?:posix|utils|netcommon))[\\w.]*')"
        - '(?<reason>[Nn]o filter named .(?:ansible\.utils\.)?ipaddr)'
        - '"?assertion"?: .{0,3}(?<reason>ansible_version\.\w+ is version)'
        - '(?<reason>Could not load \W{1,3}(?:ansible\.(?:utils|netcommon)\.\w+|ipaddr|json_query))'
        - '(?<reason>No module named .(?:netaddr|jmespath|ruamel))'
        - '(?<reason>couldn''t resolve module/action ''kubernetes_sigs[\w.]*'')'
        - '(?<reason>Ansible must be \S+ or higher)'
      source: [kubernetes-sigs/kubespray playbooks/ansible_version.yml]
      unchecked: true
      printed_by: [ansible]
      where: it.pasted
      summary: "The playbook cannot run on this controller: {it.reason}."
      nodes: []
      fires_on:
        - 'fatal: [localhost]: FAILED! => {"changed": false, "msg": "Ansible must be between 2.16.4 and 2.17.0 exclusive - you have 2.12.10"}'
      near_misses:
        - 'TASK [Check that python netaddr is installed] *******'
    proofs:
      - confidence: possible
        weight: 6
        match:
          warning: {fact: ansible.collection_too_new, where: warning.pasted}
        summary: A collection does not support Ansible {warning.release}.
        nodes: []
    next:
      - {command: ansible --version, why: "It shows the version, and which Python it runs on."}
    fix:
      - Make a fresh Python virtual environment, run `pip install -r requirements.txt` from this Kubespray checkout in it, and run the playbook from there.
    links: ['https://github.com/kubernetes-sigs/kubespray/blob/master/docs/ansible/ansible.md']
