format: 1
products:
  - id: aws
    role: platform
    words: [aws, ec2]
    programs: [aws-node-termination]
    signs:
      - {fact: ingress.object, has: {class|legacy_class: alb}}
      - {fact: k8s.node, has: {provider_id: 'aws*'}}
      - {fact: juju.model, has: {cloud: 'aws*'}}
      - {fact: host.resolv_conf, has: {inherited_search: '*ec2.internal|*.compute.internal'}, leftover: true}
    public:
      domains: [aws.com, k8s.aws, public.ecr.aws]
      providers: [amazonaws.com]

  - id: eks
    role: distribution
    implies: [aws]
    words: [eks]
    related_words: [eksctl, aws-auth]
    signs:
      - {fact: k8s.config_map, has: {name: aws-auth}}
      - {fact: k8s.node, has: {release: '*eks*'}}
      - {fact: k8s.version, has: {release: '*eks*'}}
      - {fact: k8s.node, has: {labels|annotations: 'eks.amazonaws.com/*'}}
    numbered_as: kubernetes
    ranges:
      - {cidr: 10.100.0.0/16, role: service, doubtful: true}
    advice:
      groups: [managed]

  - id: azure
    role: platform
    words: [azure]
    signs:
      - {fact: host.link, has: {mac: '00:0d:3a:*'}}
      # Azure's own virtual address.
      - {fact: host.route, has: {destination: 168.63.129.16/*}}
      - {fact: k8s.node, has: {provider_id: 'azure*'}}
      - {fact: juju.model, has: {cloud: 'azure*'}}
      - {fact: host.resolv_conf, has: {inherited_search: '*internal.cloudapp.net'}, leftover: true}
    public:
      providers: [azmk8s.io, azure.com, azurecr.io, cloudapp.net]

  - id: aks
    role: distribution
    implies: [azure]
    words: [aks]
    signs:
      - {fact: k8s.node, has: {labels|annotations: 'kubernetes.azure.com/*'}}
    numbered_as: kubernetes
    advice:
      groups: [managed]

  - id: gcp
    role: platform
    words: [gcp, gce]
    signs:
      - {fact: host.link, has: {mac: '42:01:0a:*'}}
      - {fact: k8s.node, has: {provider_id: 'gce*|google*'}}
      - {fact: juju.model, has: {cloud: 'gce*|google*'}}
      - {fact: host.resolv_conf, has: {inherited_search: '*google.internal'}, leftover: true}

  - id: gke
    role: distribution
    implies: [gcp]
    words: [gke]
    signs:
      - {fact: k8s.node, has: {release: '*gke*'}}
      - {fact: k8s.version, has: {release: '*gke*'}}
      - {fact: k8s.node, has: {labels|annotations: 'cloud.google.com/gke-*'}}
    numbered_as: kubernetes
    advice:
      groups: [managed]
    public:
      domains: [gke.io]

  - id: ip-masq-agent
    words: [ip-masq-agent]
    programs: [ip-masq-agent, azure-ip-masq-agent]
    namespaces: [ip-masq-agent]

  - id: openstack
    role: platform
    words: [openstack]
    related_words: [neutron]
    programs: [openstack-integrator, openstack-cloud-controller-manager]
    signs:
      - {fact: host.link, has: {mac: 'fa:16:3e:*'}}
      - {fact: k8s.node, has: {provider_id: 'openstack*'}}
      - {fact: juju.model, has: {cloud: 'openstack*'}}
      - {fact: host.resolv_conf, has: {inherited_search: 'openstacklocal|novalocal'}, leftover: true}
    host_domains: [novalocal, openstacklocal]
    public:
      domains: [openstack.org]

  - id: vmware
    role: platform
    words: [vmware, vsphere, esxi]
    related_words: [vmxnet3]
    signs:
      - {fact: host.link, has: {mac: '00:50:56:*|00:0c:29:*'}}
      - {fact: k8s.node, has: {provider_id: 'vsphere*'}}
      - {fact: juju.model, has: {cloud: 'vsphere*'}}
    public:
      domains: [vmware.com]

  - id: virtualbox
    role: platform
    words: [virtualbox]
    related_words: [vagrant]
    signs:
      - {fact: host.link, has: {mac: '08:00:27:*'}}
    public:
      names: [vagrant]
