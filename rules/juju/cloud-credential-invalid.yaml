format: 1
signals:
  - id: juju.model_suspended
    patterns:
      - 'suspended since cloud credential is not valid'
      - 'cloud credential "[^"]+" is not valid'
    unchecked: true
rules:
  - id: juju.cloud-credential-invalid
    kind: cause
    title: The cloud refuses the model's credential
    about: >-
      When the cloud rejects a credential, Juju marks it invalid and suspends every model that uses it. Running
      units go on, and no machine or volume is made or removed.
    frequency: rare
    uses: [juju]
    explains: [juju.machine-stuck]
    proofs:
      - confidence: likely
        match:
          suspended: juju.model_suspended
        summary: Juju has suspended the model, because its cloud credential is not valid.
        nodes: []
    next:
      - {command: juju show-model, why: It names the credential and its state.}
    fix:
      - Give the controller a working credential with `juju update-credential <cloud> <credential>`, or choose another with `juju set-credential`.
    links: ['https://documentation.ubuntu.com/juju/3.6/reference/credential/']
